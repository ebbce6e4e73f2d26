"""`chronodeck.play`, used as an embedder would."""

import subprocess
import sys

import pytest

from chronodeck import InputError, play
from chronodeck.play import commands
from tests.player import SMALL_PACK


@pytest.fixture
def game(tmp_path):
    with play.open_game(SMALL_PACK, tmp_path / "game.db") as opened:
        yield opened


def test_importing_chronodeck_loads_no_web_or_database_code():
    code = "import sys, chronodeck; print({'sqlalchemy', 'fastapi', 'discord'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_heroes_are_apart_and_saved(game, tmp_path):
    game.player(42).send({"type": "set_deck", "deck": [1] * 10})
    with play.open_game(SMALL_PACK, tmp_path / "game.db") as again:
        assert [again.player(hero).look()["deck"].count(1) for hero in (42, 43)] == [10, 7]


def test_a_stale_version_is_a_conflict_and_a_repeated_key_counts_once(game):
    ada = game.player("ada")
    version = ada.look()["version"]
    first, again = (ada.send(commands.Enter(dungeon=1), key="once") for _ in range(2))
    assert first.view["version"] == again.view["version"] == version + 1
    with pytest.raises(play.Conflict):
        ada.send(commands.Finish(), version=version)


@pytest.mark.parametrize("command", [{"type": "buy"}, {"type": "solve_room", "room": "door"}, 3])
def test_what_is_no_command_is_refused(game, command):
    with pytest.raises(InputError, match="no command"):
        game.player().send(command)


def test_a_room_is_played_press_by_press_and_gives_its_card(game):
    ada = game.player("ada")
    room = ada.enter_room("door")
    for action in [*["right"] * 5, "anchor", *["left"] * 4, "interact", *["right"] * 6]:
        room = ada.press(room["serial"], action)
    assert (room["passed"], 9 in [book["id"] for book in ada.look()["books"]]) == (True, True)


def test_the_codex_tells_every_way_to_a_book(game):
    codex = game.codex()
    origins = {skill["name"]: skill["origins"] for skill in codex["skills"]}
    assert origins["Curio"] == ["Sold for 50 G while your deck holds Haggler"]
    assert origins["Blaze"][:2] == [
        "Crafted from Fire ×3, Ice ×1",
        "Dropped by Rat King (Cellar, depth 1)",
    ]
    assert origins["Ember"][:2] == [
        "Sold in the shop for 100 G",
        "Dropped by Rat (Cellar, depth 1)",
    ]
    assert {monster["name"]: monster["drops"] for monster in codex["monsters"]}["Rat"] == [3]


def test_every_bundled_book_has_a_way_to_it_and_every_state_an_entry(tmp_path):
    with play.open_game(db=tmp_path / "game.db") as bundled:
        codex = bundled.codex()
    assert [skill["id"] for skill in codex["skills"] if not skill["origins"]] == []
    entries = codex["keywords"] | codex["helper_states"]
    assert {"doom", "blind", "seal", "fester", "root", "decay", "bomb"} <= set(entries)
