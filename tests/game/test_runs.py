from collections import Counter

import pytest

from chronodeck import InputError
from chronodeck.game.commands import battles, decks, puzzles, runs
from chronodeck.progression.profile import Encounter, Way
from tests.player import Player, open_game


def to_first_crossroads(player):
    player.do(runs.Enter(dungeon=1))
    return player.do(battles.Finish())


def take_way(player, hp=200, **way):
    to_first_crossroads(player)
    way = Way(**{"kind": "path", "encounter": Encounter(monsters=[1])} | way)
    player.has(run=player.run.model_copy(update={"ways": [way], "hp": hp}))
    return player.do(runs.ChooseWay(way=0))


def test_a_run_is_five_battles_that_end_at_the_boss_and_pay_out_at_the_end(player):
    told = player.play_run()
    run = player.run
    assert (run.outcome, run.won, run.battle.encounter.monsters) == ("cleared", 5, [3])
    assert player.profile.gold == sum(each["gold"]["count"] for each in told if "gold" in each)
    assert player.profile.cleared == {1: 1}
    assert 4 in player.profile.books  # a boss always drops, of grade B or better


def test_hp_carries_to_the_next_battle_and_the_bag_does_not(player):
    player.has(deck=[1] * 10)
    take_way(player, hp=123)
    hero = battles.replay(player.game.pack.world, player.run, player.run.battle).engine.arena.hero
    assert (hero.hp, len(hero.bag.remaining()), len(hero.states)) == (123, 10, 0)


def test_retreat_keeps_all_and_is_only_possible_between_battles(player):
    player.do(runs.Enter(dungeon=1))
    with pytest.raises(InputError, match="only between the battles"):
        player.do(runs.Retreat())
    player.do(battles.Finish())
    player.do(runs.Retreat())
    assert (player.profile.gold, player.profile.experience) == (20, 30)


def test_defeat_keeps_half_the_gold_and_all_else(player):
    take_way(player, encounter=Encounter(monsters=[4]))
    before = player.profile
    player.do(battles.Finish())
    after = player.profile
    assert (after.run.outcome, after.gold, after.experience) == ("defeated", 10, 30)
    assert sum(after.uses.values()) > sum(before.uses.values())
    assert after.books == before.books


def test_the_deck_is_locked_during_a_run(player):
    player.do(runs.Enter(dungeon=1))
    with pytest.raises(InputError, match="until the run is over"):
        player.do(decks.SetDeck(deck=[1] * 10))


def test_a_depth_past_the_heros_level_needs_the_one_before(bundled):
    with pytest.raises(InputError, match="Clear depth 3"):
        Player(open_game(bundled)).do(runs.Enter(dungeon=1, depth=5))


def test_a_deep_monster_is_scaled_to_its_depth(bundled):
    player = Player(open_game(bundled)).has(level=100)
    player.do(runs.Enter(dungeon=1, depth=100))
    (foe, *_) = battles.replay(bundled.world, player.run, player.run.battle).engine.arena.monsters
    species = bundled.world.species[foe.loadout.monster.id]
    growth = bundled.world.scaling.rows[100]["hp"] / bundled.world.scaling.at(species.level, "hp")
    assert foe.loadout.body.hp == round(species.monster.body.hp * growth)


def test_uses_count_at_once_and_a_new_level_waits_for_the_next_battle(player):
    player.has(deck=[1] * 10, uses={1: 29})
    player.do(runs.Enter(dungeon=1))
    assert player.do(battles.Step())["proficiency"] == {
        "kind": "proficiency",
        "skill": 1,
        "rank": 2,
    }
    assert (player.profile.uses[1], player.run.battle.proficiency) == (30, {1: 1})
    player.do(battles.Finish())
    player.go_on()
    assert player.run.battle.proficiency == {1: 2}


def test_mastery_and_promotion_raise_the_attack_in_battle(player):
    player.has(mastery={1: 6, 2: 5, 3: 5}, hero_grade=6).do(runs.Enter(dungeon=1))
    fight = battles.replay(player.game.pack.world, player.run, player.run.battle)
    assert fight.engine.setup.hero.attack == pytest.approx(22 * 1.88)


@pytest.mark.parametrize(
    ("deck", "way", "hp"),
    [
        ([1] * 10, {"kind": "rest"}, 200 + 140),
        ([1] * 10, {"trap": True}, 200 - 40),
        ([1] * 9 + [13], {"trap": True}, 200 - 20),
        ([1] * 9 + [11], {"trap": True}, 200),
    ],
)
def test_rests_and_traps(player, deck, way, hp):
    take_way(player.has(deck=deck), **way)
    assert player.run.hp == hp


@pytest.mark.parametrize(
    ("theme", "way", "hp"),
    [
        ("max_hp +100%", {}, 500),
        ("max_hp +100%", {"kind": "rest"}, 500 + 280),
        ("max_hp +100%", {"trap": True}, 500 - 80),
        ("explore.trap_sense 100%", {"trap": True}, 400),
    ],
)
def test_a_theme_holds_between_the_battles_too(own_pack, theme, way, hp):
    (own_pack / "themes.csv").write_text(f"id,name,modifiers\nstill,Still,{theme}\n")
    player = Player(open_game(own_pack))
    take_way(player, hp=500, **way)
    fight = battles.replay(player.game.pack.world, player.run, player.run.battle)
    assert (player.run.hp, fight.engine.arena.hero.hp) == (hp, hp)


def test_a_trap_never_kills(player):
    take_way(player, hp=5, trap=True)
    assert player.run.hp == 1


def test_a_chest_and_a_secret_room_give_their_loot(player):
    told = take_way(player, kind="chest", secret=True)
    assert (told["gold"]["count"], told["materials"]["count"]) == (60, 3)
    assert {"book", "duplicate"} & told.keys()


def test_exploration_passives_change_the_ways():
    def ways(deck):
        found = Counter()
        player = Player(open_game()).has(deck=deck)
        for _ in range(40):
            to_first_crossroads(player)
            for way in player.run.ways:
                found.update(
                    [way.kind, *["secret"] * way.secret, *["ambush"] * way.encounter.ambush]
                )
            player.do(runs.Retreat())
        return found

    plain, scouted = ways([1] * 10), ways([1] * 9 + [11])
    assert (scouted["chest"], scouted["ambush"]) == (40, 0)
    assert scouted["secret"] == 80 - scouted["rest"] < 80
    assert 0 < plain["chest"] < 25
    assert plain["secret"] < 20
    assert min(plain["ambush"], plain["elite"], plain["rest"]) > 0


def test_farming_passives_count_once_however_many_copies(player):
    told = to_first_crossroads(player.has(deck=[1] * 7 + [12] * 3))
    assert [told[kind]["count"] for kind in ("gold", "experience", "materials")] == [30, 60, 2]
    assert "book" in told


def test_a_duplicate_book_turns_into_materials(player):
    told = to_first_crossroads(player.has(deck=[1] * 9 + [12], books=set(range(1, 14))))
    duplicate = told["duplicate"]
    assert duplicate["count"] == {3: 2, 4: 4, 7: 8}[duplicate["skill"]]  # a quarter of 8, 16 or 32


def to_first_room(player):
    to_first_crossroads(player)
    player.go_on()
    player.do(battles.Finish())


def test_a_room_stands_after_the_second_and_fourth_battle(player):
    player.do(runs.Enter(dungeon=1))
    blocked = []
    for _ in range(4):
        player.do(battles.Finish())
        blocked.append(player.run.room_ahead is not None)
        player.go_on()
    assert blocked == [False, True, False, True]


def test_a_new_room_must_be_solved_and_gives_its_card_and_an_edge(player):
    to_first_room(player)
    for command in (runs.ChooseWay(way=0), puzzles.WalkPast(), puzzles.SkipRoom(room="door")):
        with pytest.raises(InputError):
            player.do(command)
    with pytest.raises(InputError, match="does not solve"):
        player.do(puzzles.SolveRoom(room="door", variant=0, actions=("right",) * 9))
    assert player.solve_room()["book"]["skill"] == 9
    player.go_on()
    hero = battles.replay(player.game.pack.world, player.run, player.run.battle).engine.arena.hero
    assert hero.attack_with(hero.offence_with(hero.loadout.numbers).attack) == pytest.approx(
        hero.loadout.body.attack * 1.15
    )
    player.do(battles.Finish())
    player.go_on()
    assert not player.run.battle.edge


def test_over_par_or_walked_past_a_room_gives_no_edge(player):
    to_first_room(player)
    assert "edge" not in player.solve_room(detour=("right", "left") * 5)
    player.do(runs.Retreat())
    to_first_room(player)
    player.do(puzzles.WalkPast())
    player.go_on()
    assert not player.run.battle.edge


def test_a_skip_on_story_still_earns_the_card(player):
    player.do(puzzles.SetDifficulty(difficulty="story"))
    to_first_room(player)
    assert player.do(puzzles.SkipRoom(room="door")).keys() == {"skipped", "book"}
    assert player.run.room_ahead is None


def test_a_dungeons_time_changes_its_battles(player):
    player.has(deck=[9] * 2 + [2] * 8).do(runs.Enter(dungeon=1))
    events = battles.replay(player.game.pack.world, player.run, player.run.battle).finish()
    assert {event.turns for event in events if event.kind == "state" and event.stacks} == {3 + 1}


def test_the_field_pack_is_playable(field):
    player = Player(open_game(field)).has(level=10)
    player.play_run()
    assert (player.run.outcome, player.run.battle.encounter.monsters) == ("cleared", [122])


@pytest.mark.parametrize("dungeon", [1, 2, 3])
def test_a_new_heros_first_battle_shows_a_combo_with_a_blast(bundled, dungeon):
    player = Player(open_game(bundled))
    player.do(runs.Enter(dungeon=dungeon))
    log = battles.replay(bundled.world, player.run, player.run.battle).finish()
    combos = {event.turn for event in log if event.kind == "combo"}
    assert any(e.kind == "damage" and e.cause == "blast" and e.turn in combos for e in log)
    assert log[-1].winner == "hero"


def test_a_first_battle_is_never_changed_for_one_that_is_lost(write_pack):
    pack = write_pack(
        skills="id,name,type,keywords\n1,Ash,attack,incinerate\n2,Boom,attack,combust\n",
        monsters="id,name,hp,attack,dungeon\n1,Rat,1,1,1\n2,Ogre,9000,60,1\n",
        dungeons="id,name\n1,Pit\n",
        pack='key,value\nstarter_deck,"1x5,2x5"\n',
    )
    met = set()
    for seed in range(10):
        player = Player(open_game(pack, seed=seed))
        player.do(runs.Enter(dungeon=1))
        met.update(player.run.battle.encounter.monsters)
    assert met == {1, 2}
