import random
from collections import Counter

import pytest

from chronodeck import InputError
from chronodeck.battle.fight import Fight
from chronodeck.battle.model.entities import Body
from chronodeck.battle.runtime.engine import Setup
from chronodeck.content.loader import load_pack
from chronodeck.events import SkillEvent
from chronodeck.game.commands import battles, decks, raids, runs, town
from chronodeck.game.views.notices import word_notice
from chronodeck.game.views.profile import profile_view
from chronodeck.game.views.recap import recap_view
from chronodeck.text.describe import Describer
from chronodeck.text.language import Language
from tests.player import SMALL_PACK


def with_changes(held, news):
    run = news["run"] and (held["run"] or {}) | news["run"]
    if run and (news["run"].get("battle") or {}).get("log_continues"):
        log = held["run"]["battle"]["log"] + run["battle"]["log"]
        run["battle"] = run["battle"] | {"log": log, "log_continues": False}
    return held | news | {"run": run}


def any_command(dice):
    return dice.choice(
        [
            *[battles.Step()] * 6,
            *[runs.ChooseWay(way=0), runs.Enter(dungeon=1), runs.Leave()] * 2,
            battles.Finish(),
            battles.Aim(position=0),
            raids.EnterRaid(dungeon=3),
            runs.Retreat() if dice.random() < 0.2 else town.Promote(),
            town.Buy(skill=dice.randint(1, 13)),
            town.BuyMastery(node=dice.randint(1, 3)),
            town.ClaimQuest(quest=dice.randint(1, 6)),
            decks.SetDeck(deck=[1] * 8 + [dice.randint(1, 13)] * 2),
        ]
    )


@pytest.mark.parametrize("seed", range(3))
def test_a_page_that_is_sent_only_changes_holds_the_whole_view(player, seed):
    game = player.has(gold=10**6, books=set(range(1, 14)) - {3, 8}).game
    say, dice, sent = Describer(game.pack.catalogue, Language("en")), random.Random(seed), Counter()

    def whole():
        return profile_view(game, player.name, game.look(player.name), say)

    held = whole()
    for _ in range(500):
        if player.run is not None and player.run.room_ahead is not None:
            player.solve_room()
            held = whole()
        try:
            result = game.execute(player.name, any_command(dice))
        except InputError:
            continue
        news = profile_view(game, player.name, result, say, result.before)
        sent.update(news.keys())
        held, expected = with_changes(held, news), whole()
        if player.run is not None and player.run.open_battle is not None:
            expected["books"] = held["books"]  # uses are counted up when the battle ends
        assert held == expected
    for part in ("books", "dungeons", "mastery", "quests", "raids", "shop"):
        assert 0 < sent[part] < sent["version"], part


def test_a_recap_counts_copies_of_a_monster_as_one_and_tells_how_far_off_a_win_was():
    pack = load_pack(SMALL_PACK)
    ogre = pack.monsters.find("Ogre")
    hero = Body(attack=1, hp=5000, defence=0, speed=1, evasion=0)
    fight = Fight(pack.catalogue, Setup(hero, pack.deck("1x10"), (ogre, ogre)), 1)
    fight.finish()
    assert {e.actor for e in fight.events if isinstance(e, SkillEvent)} >= {0, 1}
    why = recap_view(fight, Describer(pack.catalogue, Language("en")))["why"]
    assert why[0] == "Ogre: Plain strike did 100% of the damage to you."
    assert why[1].startswith("The monsters still had 100% of their HP.")


@pytest.mark.parametrize(
    ("kind", "gathered", "text"),
    [
        ("defeated", 0, "Defeated, with no gold to lose"),
        ("defeated", 1, "Defeated: you keep 0 G of 1 G"),
        ("retreated", 0, "You retreat with 0 G"),
    ],
)
def test_the_end_of_a_run_that_brings_no_gold(kind, gathered, text):
    world = load_pack(SMALL_PACK).world
    notice = {"kind": kind, "count": 0, "gathered": gathered}
    assert word_notice(notice, world, Describer(world.catalogue, Language("en"))) == text
