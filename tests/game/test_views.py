import random
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import pytest

from chronodeck import InputError, events
from chronodeck.battle.fight import Fight
from chronodeck.battle.model.entities import Body
from chronodeck.battle.runtime.engine import Setup
from chronodeck.content.loader import load_pack
from chronodeck.events import SkillEvent
from chronodeck.game.commands import battles, decks, raids, runs, town
from chronodeck.game.rooms.session import next_room
from chronodeck.game.views.battle import Detail
from chronodeck.game.views.log import LogEntry
from chronodeck.game.views.notices import NoticeView, notice_views, word_notice
from chronodeck.game.views.profile import ProfileView, profile_view
from chronodeck.game.views.recap import recap_view
from chronodeck.game.views.run import run_view
from chronodeck.text.describe import Describer
from chronodeck.text.language import Language
from tests.player import SMALL_PACK, Player, open_game
from tests.web.view_types import is_of_type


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


def test_a_commands_view_is_of_its_type_and_the_same_as_a_fresh_look(player):
    game = player.has(gold=10**6, books=set(range(1, 14)) - {3, 8}).game
    say, dice = Describer(game.pack.catalogue, Language("en")), random.Random(0)
    for _ in range(400):
        if player.run is not None and player.run.room_ahead is not None:
            player.solve_room()
        try:
            result = game.execute(player.name, any_command(dice))
        except InputError:
            continue
        view = profile_view(game, player.name, result, say, Detail(ahead=True, working=False))
        assert view == profile_view(
            game, player.name, game.look(player.name), say, Detail(True, False)
        )
        assert is_of_type(view, ProfileView)
        assert is_of_type(notice_views(result.notices, game.pack.world, say), list[NoticeView])


def test_a_recap_counts_copies_of_a_monster_as_one_and_tells_how_far_off_a_win_was():
    pack = load_pack(SMALL_PACK)
    ogre = pack.monsters.find("Ogre")
    hero = Body(attack=1, hp=5000, defence=0, speed=1, evasion=0)
    fight = Fight(pack.catalogue, Setup(hero, pack.deck("1x10"), (ogre, ogre)), 1)
    fight.finish()
    assert {e.actor for e in fight.events if isinstance(e, SkillEvent)} >= {0, 1}
    why = recap_view(pack.world, fight, Describer(pack.catalogue, Language("en")))["why"]
    assert why[0] == "Ogre: Plain strike did 100% of the damage to you."
    assert why[1].startswith("The monsters still had 100% of their HP.")


@pytest.mark.parametrize(
    ("kind", "gathered", "text"),
    [
        ("defeated", 0, "Defeated, with nothing to lose"),
        ("defeated", 1, "Defeated: you keep 0 G of 1 G"),
        ("retreated", 0, "You retreat with 0 G"),
    ],
)
def test_the_end_of_a_run_that_brings_no_gold(kind, gathered, text):
    world = load_pack(SMALL_PACK).world
    notice = {"kind": kind, "count": 0, "gathered": gathered}
    assert word_notice(notice, world, Describer(world.catalogue, Language("en"))) == text


def test_a_log_entry_declares_the_fields_of_every_event_and_no_others():
    kinds = events.Event.__subclasses__()
    printed = {key for kind in kinds for key in kind(*[0] * len(fields(kind))).to_dict()}
    assert printed | {"text", "working", "mechanic", "idle"} == LogEntry.__annotations__.keys()


def battle_after(player, command):
    game = player.game
    say = Describer(game.pack.catalogue, Language("en"))
    return run_view(game.pack.world, game.execute(player.name, command), say)["battle"]


def test_a_battle_pauses_once_on_the_turn_that_an_ultimate_comes_ready(player):
    player.has(deck=[2] * 9 + [7], manual_ultimates=True).do(raids.EnterRaid(dungeon=3))
    while not (battle := battle_after(player, battles.Step()))["reservable"]:
        assert not battle["auto_pause"]
        assert battle["ultimates"] == [
            {"id": 7, "label": "🔥 Reserve ultimate", "can_reserve": False}
        ]
    assert (battle["auto_pause"], battle["ultimates"][0]["can_reserve"]) == (True, True)
    battle = battle_after(player, battles.Step())
    assert (battle["auto_pause"], battle["reservable"]) == (False, [7])
    battle = battle_after(player, battles.Reserve(skill=7))
    assert battle["ultimates"] == [{"id": 7, "label": "🔥 Reserved", "can_reserve": False}]


def test_the_price_shown_for_a_lot_is_the_price_paid(own_pack):
    skills = own_pack / "skills.csv"
    skills.write_text(skills.read_text().replace("shop.sale +50%", "shop.sale +20%"))
    player = Player(open_game(own_pack)).has(deck=[1] * 9 + [10], materials={"fire": 25, "ice": 3})
    game = player.game
    say = Describer(game.pack.catalogue, Language("en"))
    lots = profile_view(game, player.name, game.look(player.name), say)["sale_lots"]
    # 8 G each, and a fifth more: 9.6 G, which alone would round to 10.
    assert [tuple(lot.values()) for lot in lots] == [
        ("fire", 10, 96),
        ("fire", 25, 240),
        ("ice", 3, 29),
    ]
    for lot in lots:
        player.has(gold=0, materials={"fire": 25, "ice": 3})
        player.do(town.Sell(element=lot["element"], count=lot["count"]))
        assert player.profile.gold == lot["price"]


def test_the_next_room_is_the_first_not_passed_or_else_the_first(bundled):
    rooms = open_game(bundled).rooms
    ids = list(rooms.by_id)
    assert (next_room(rooms, {ids[0], ids[2]}), next_room(rooms, ids)) == (ids[1], ids[0])


def test_the_type_check_refuses_a_none_or_a_whole_view_in_text(tmp_path):
    plugin = Path(__file__).parents[2] / "tools" / "mypy_text.py"
    (tmp_path / "mypy.ini").write_text(f"[mypy]\nplugins = {plugin}\n")
    program = [
        "from typing import TypedDict",
        "State = TypedDict('State', {'name': str, 'turns': int | None})",
        "state: State",
        "f\"{state['name']}\"",
        "f\"{state['turns']}t\"",
        "'{turns}t'.format(**state)",
    ]
    (tmp_path / "chronodeck").mkdir()
    (tmp_path / "chronodeck" / "__init__.py").touch()
    (tmp_path / "chronodeck" / "bot.py").write_text("\n".join(program))
    command = [sys.executable, "-m", "mypy", "chronodeck/bot.py"]
    said = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False).stdout
    assert [line.split(":")[1] for line in said.splitlines() if "error:" in line] == ["5", "6"]
