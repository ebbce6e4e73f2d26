"""The lab's run and the game's, from one seed and with the same choices, are the same run."""

from collections import Counter

import pytest

from chronodeck.battle.rng import nth_seed
from chronodeck.content.loader import load_pack
from chronodeck.game.commands import battles, puzzles, runs
from chronodeck.lab.runner.contest import Contest, Entrant, lone_entrant
from chronodeck.lab.runner.expedition import Runner
from chronodeck.lab.runner.policy import CAUTIOUS, GREEDY, Policy
from chronodeck.lab.runner.scenario import Hero, scenario_of
from chronodeck.progression import run_events as events
from chronodeck.progression.hero import proficiency_levels, slots_of
from tests.player import Player, open_game

SEED = 7
MASTERED = 10**6  # uses, so that no proficiency rises during a run
NOTICES = {"trap", "trap_spotted", "secret", "rest", "chest", "ambush", "gold", "experience"}
NOTICES |= {"materials", "cleared", "defeated"}


def runner_for(pack, slots, level=1, policy=CAUTIOUS):
    contest = Contest(pack, scenario_of(pack, Hero(level=level), "", "1", None))
    return Runner(contest.expeditions[0], slots, policy)


def notices_for(event):
    def collected(spoils):
        counts = [("experience", spoils.experience), ("materials", spoils.materials)]
        return [("gold", spoils.gold), *(each for each in counts if each[1])]

    match event:
        case events.TrapSpotted():
            return [("trap_spotted", None)]
        case events.TrapSprung(damage):
            return [("trap", damage)]
        case events.SecretFound():
            return [("secret", None)]
        case events.Rested(healed):
            return [("rest", healed)]
        case events.ChestOpened(spoils):
            return [("chest", None), *collected(spoils)]
        case events.Ambushed():
            return [("ambush", None)]
        case events.BattleWon(_, spoils):
            return collected(spoils)
        case events.RunEnded(outcome, _, kept):
            return [(outcome, kept)]


def in_the_lab(runner, index):
    steps = list(runner.steps(SEED, index))
    begun = [run.battle for run, _ in steps if run.battle]
    return {
        "battles": [
            (*battle, fight.engine.arena.hero.hp, fight.finish())
            for battle, fight in zip(begun, runner.fights(SEED, index), strict=True)
        ],
        "ways": [list(run.ways) for run, _ in steps if run.ways],
        "told": [each for _, step in steps for event in step for each in notices_for(event)],
        "outcome": steps[-1][0].outcome,
    }


def in_the_game(player, depth, policy):
    seen = {"battles": [], "ways": [], "told": []}

    def do(command):
        notices = player.game.execute(player.name, command).notices
        seen["told"] += [(n["kind"], n.get("count")) for n in notices if n["kind"] in NOTICES]
        return player.run

    run = do(runs.Enter(dungeon=1, depth=depth))
    while True:
        fight = battles.replay(player.game.pack.world, run, run.battle, explains=True)
        hero = fight.engine.arena.hero
        seen["battles"].append((run.battle.encounter, run.battle.seed, hero.hp, fight.finish()))
        run = do(battles.Finish())
        if run.outcome is not None:
            return seen | {"outcome": run.outcome}
        seen["ways"].append(run.ways)
        if run.room_ahead is not None:
            do(puzzles.SkipRoom(room=run.room_ahead.room))
        run = do(runs.ChooseWay(way=policy.pick(run.ways, hero.hp, hero.max_hp)))


def assert_same_runs(pack, deck, count, level=1, policy=CAUTIOUS):
    """Gives how often each kind of thing happened."""
    player, happened = Player(open_game(pack)), Counter()
    player.has(level=level, deck=deck, uses=dict.fromkeys(deck, MASTERED), difficulty="story")
    slots = slots_of(pack.world, deck, proficiency_levels(pack.world, player.profile, deck))
    runner = runner_for(pack, slots, level, policy)
    for index in range(count):
        player.has(seed=nth_seed(SEED, index), rolls=0)
        played = in_the_game(player, level, policy)
        assert in_the_lab(runner, index) == played
        happened.update(kind for kind, _ in played["told"])
    return happened


@pytest.fixture
def themed(own_pack):
    """An eventful dungeon with a hard boss, for a hero who gains no level in it."""

    def pack(theme):
        monsters = own_pack / "monsters.csv"
        monsters.write_text(monsters.read_text().replace("boss,1,120,10", "boss,1,120,80"))
        (own_pack / "themes.csv").write_text(f"id,name,modifiers\nstill,Still,{theme}\n")
        (own_pack / "hero.csv").write_text(
            "level,attack,hp,defence,speed,experience\n1,22,400,6,10,999999\n2,23,410,6,10,1\n"
        )
        (own_pack / "settings.csv").write_text(
            "key,value\ntrap_chance,50%\nsecret_chance,30%\nchest_chance,40%\nambush_chance,30%\n"
        )
        return load_pack(own_pack)

    return pack


@pytest.mark.parametrize("policy", [CAUTIOUS, GREEDY])
def test_every_kind_of_event_and_both_endings_agree(themed, policy):
    happened = assert_same_runs(themed("healing -15%"), [1] * 9 + [12], 8, policy=policy)
    assert happened.keys() == NOTICES - {"trap_spotted"}


def test_runs_agree_under_a_theme_that_doubles_max_hp(themed):
    assert assert_same_runs(themed("max_hp +100%"), [1] * 10, 4).keys() >= {"trap", "rest"}


def test_runs_agree_under_a_theme_that_spots_every_trap(themed):
    happened = assert_same_runs(themed("explore.trap_sense 100%"), [1] * 10, 4)
    assert (happened["trap"], happened["trap_spotted"] > 0) == (0, True)


def test_runs_of_the_bundled_game_agree(bundled):
    assert_same_runs(bundled, [1001] * 4 + [1101] * 3 + [2001] * 2 + [6201], 3, level=100)


def test_rolls_kept_from_other_decks_change_no_run(themed):
    pack = themed("healing -15%")
    scenario = scenario_of(pack, Hero(), "", "1", None)
    contest = Contest(pack, scenario)
    for deck in map(pack.deck, ("1x10", "1x7,2x3", "1x9,11", "1x9,13", "3x10")):
        alone = lone_entrant(pack, scenario, deck).endings(SEED, 0, 15)
        assert Entrant(contest, deck).endings(SEED, 0, 15) == alone


def test_decks_that_choose_alike_meet_the_same_route_whatever_they_find(themed, own_pack):
    with (own_pack / "skills.csv").open("a") as skills:
        skills.write("14,Lucky,passive,,D,,loot.grade_up_two 50%; explore.trap_sense 50%,,,,,\n")
        skills.write("15,Unlucky,passive,,D,,loot.books -100%,,,,,\n")
    pack = themed("max_hp +900%")
    liking = ("chest", "elite", "path", "rest")
    routes = []
    for deck in ("1x10", "1x9,12", "1x9,14", "1x9,15"):
        runner = runner_for(pack, pack.deck(deck), policy=Policy(liking, liking))
        steps = (step for index in range(20) for step in runner.steps(SEED, index))
        routes.append([(run.battle, run.ways) for run, _ in steps])
    assert all(route == routes[0] for route in routes)
