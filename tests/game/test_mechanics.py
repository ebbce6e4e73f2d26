"""A pack's own elements, keywords and trigger rows, as a player sees them."""

import csv

import pytest
from openpyxl import Workbook, load_workbook

from chronodeck.game.commands import battles, runs
from chronodeck.game.live_pack import LivePack
from chronodeck.game.views.codex import codex_view
from chronodeck.game.views.dungeons import dungeon_views
from chronodeck.game.views.run import run_view
from chronodeck.text.describe import Describer
from chronodeck.text.language import Language
from tests.game.gale import GALE_PACK, gale_copy
from tests.player import Player, open_game


def describer(game, code="en"):
    return Describer(game.pack.catalogue, Language(code), game.pack.world.themes)


def codex(game):
    return codex_view(game, describer(game))


def battle(player, code="en"):
    game = player.game
    return run_view(game.pack.world, game.look(player.name), describer(game, code))["battle"]


def fought(game):
    player = Player(game)
    player.do(runs.Enter(dungeon=1))
    player.do(battles.Finish())
    return player


def contrast(*colours):
    """As WCAG 2 defines it."""

    def luminance(colour):
        shares = [each / 255 for each in bytes.fromhex(colour[1:])]
        r, g, b = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
        return 0.2126 * r + 0.7152 * g + 0.0722 * b

    dark, light = sorted(map(luminance, colours))
    return (light + 0.05) / (dark + 0.05)


@pytest.fixture(scope="module")
def gale():
    return fought(open_game(GALE_PACK))


@pytest.fixture
def workbook(tmp_path):
    book = Workbook()
    book.remove(book.active)
    for file in GALE_PACK.iterdir():
        sheet = book.create_sheet(file.stem)
        for row in csv.reader(file.read_text("utf-8").splitlines()):
            sheet.append([int(cell) if cell.isdecimal() else cell or None for cell in row])
    book.save(tmp_path / "gale.xlsx")
    return tmp_path / "gale.xlsx"


@pytest.mark.parametrize(
    ("name", "symbol", "letters"),
    [
        ("fire", "el-fire", ""),
        ("burn", "kw-burn", ""),
        ("scorch", "kw-burn", ""),
        ("바람", "", "🌀"),
        ("sand", "", "S"),
    ],
)
def test_an_icon_is_a_bundled_one_or_the_packs_text_or_the_names_initial(
    gale, name, symbol, letters
):
    look = codex(gale.game)["looks"][name]
    assert (look["symbol"], look["letters"]) == (symbol, letters)


def test_a_colour_is_kept_unless_it_is_too_dark_to_read(tmp_path):
    dark = ["#000", "#00f", "#f00", "#060", "#777", "#800080"]
    rows = [f"tint{n},,,debuff,,,,{colour}," for n, colour in enumerate(dark)]
    looks = codex(open_game(gale_copy(tmp_path / "pack", keywords=rows)))["looks"]
    assert (looks["바람"]["colour"], looks["wet"]["colour"]) == ("#5fe0b0", "#4aa3ff")
    colours = {look["colour"] for look in looks.values()} - {""}
    assert min(contrast(colour, "#2b2742") for colour in colours) >= 4.5


@pytest.mark.parametrize(
    ("code", "owners"),
    [("en", ["Drum", "Flag", "Wet", "Still time"]), ("ko", ["북", "깃발", "젖음", "멈춘 시간"])],
)
def test_the_log_and_the_recap_name_the_owner_of_a_row(gale, code, owners):
    view = battle(gale, code)
    rows = "\n".join(e["text"] for e in view["log"] if e["event"] in ("rule", "trigger"))
    assert [owner for owner in owners if owner not in rows] == []
    drummed = [e for e in view["log"] if e.get("origin") == "skill:3"]
    assert {e["text"].rpartition(" ")[2] for e in drummed} == {f"({owners[0]})"}
    assert dict(view["recap"]["dealt"])[owners[0]] == sum(e["amount"] for e in drummed)


def test_a_dungeon_tells_of_its_themes_rows(gale):
    (cliff,) = dungeon_views(gale.game.pack.world, gale.profile, describer(gale.game))
    assert "Jinx" in cliff["time"]["effect"]


def test_a_turn_that_fires_too_many_rows_says_so(tmp_path):
    rows = [f"3,turn,,heal self {n}," for n in range(1, 102)]
    player = Player(open_game(gale_copy(tmp_path / "pack", triggers=rows)))
    player.do(runs.Enter(dungeon=1))
    player.do(battles.Step())
    assert [e["text"] for e in battle(player)["log"] if e["event"] == "limit"] == [
        "So many effects have fired that no more do this turn"
    ]


def test_a_workbook_plays_as_its_folder_does(gale, workbook):
    game = open_game(workbook)
    assert codex(game) == codex(gale.game)
    assert battle(fought(game)) == battle(gale)


def test_a_saved_keyword_and_trigger_row_show_under_reload(workbook):
    live = LivePack(open_game(workbook), workbook)
    player = Player(live.game)
    player.do(runs.Enter(dungeon=1))
    player.do(battles.Step())
    book = load_workbook(workbook)
    book["keywords"]["C4"], book["keywords"]["I4"] = "Soaked", "☔"
    book["triggers"]["D2"] = "damage target 777"
    book.save(workbook)
    live.refresh()

    after = codex(live.game)
    assert (after["terms"]["wet"], after["looks"]["wet"]["letters"]) == ("Soaked", "☔")
    assert "777" in next(skill["description"] for skill in after["skills"] if skill["id"] == 3)
    player = Player(live.game)
    assert player.run.battle.restarted
    player.do(battles.Finish())
    assert {e["amount"] for e in battle(player)["log"] if e.get("origin") == "skill:3"} == {777}
