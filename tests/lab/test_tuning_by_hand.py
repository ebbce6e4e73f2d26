"""Every blow is exactly 100 here, so a monster of 500 HP falls on turn 5 and one of 501 on turn 6."""

import subprocess
import sys

import pytest
from openpyxl import load_workbook

import chronodeck
from chronodeck import InputError, lab
from chronodeck.content.loader import load_pack
from chronodeck.lab.analyses.comparison import Side
from chronodeck.lab.runner.scenario import Hero, scenario_of
from chronodeck.lab.tuning.reach import Rows, excerpt

TABLES = {
    "monsters": "id,name,hp,attack\n1,Rat,200,1\n2,Bat,400,1\n3,Cat,50,1\n",
    "hero": "level,attack,hp,defence,speed,experience\n1,100,1000,0,10,9\n2,200,1000,0,10,9\n",
    "settings": "key,value\nvariance,0%\nevasion,0%\nbase_modifiers,crit.chance 0%\n",
}


@pytest.fixture
def folder(plain_pack):
    return plain_pack(**TABLES)


@pytest.fixture
def tune(folder):
    usual = {"decks": "1x10", "vs": "Rat", "battles": 200, "seed": 1}
    return lambda *cells, **options: lab.tune(
        cells, **usual | options, pack=chronodeck.load_pack(folder)
    )


def values(report):
    return [cell["to"] for cell in report.data["cells"]]


def obstacles(report):
    return [each["obstacle"] for each in report.data["bounds"]]


def test_the_change_is_about_the_least_and_none_if_the_target_holds(tune):
    assert values(tune("monsters:1:hp=/50", target="turns>=5.5")) == [550]
    assert values(tune("monsters:1:hp", target="turns<=6")) == [200]


def test_a_bound_or_a_step_in_the_way_is_named(tune):
    bounded = tune("monsters:1:hp=100..450", "monsters:3:hp", target="turns=8")
    assert (bounded.data["met"], bounded.data["decks"][0]["mean_turns"]) == (False, 5)
    assert (400 < values(bounded)[0] <= 450, obstacles(bounded)[1]) == (True, "idle")
    coarse = tune("monsters:1:hp=/400", target="turns=6")
    choices = [choice["cells"][0]["to"] for choice in coarse.data["trade_off"]]
    assert (obstacles(coarse), choices) == (["step"], [400, 800])


def test_a_column_is_scaled_as_a_whole(tune):
    report = tune("monsters:*:hp", vs="Bat", target="turns=12±0.1")
    (scale,) = report.data["scales"]
    assert 1100 / 400 < scale["factor"] <= 1200 / 400
    assert values(report) == pytest.approx([hp * scale["factor"] for hp in (200, 400, 50)], abs=0.5)


def test_a_table_of_targets_is_a_test_and_tunes_a_whole_curve(cli, folder, tmp_path):
    targets = tmp_path / "targets.csv"
    targets.write_text("name,vs,level,turns,win_rate\nFirst,Rat,1,2,\nSecond,Bat,2,7,>=90%\n")
    check = ("tune", "--targets", targets, "--deck", "1x10", "--pack", folder, "--battles", 200)
    failed = cli(*check)
    assert (failed.code, "Targets missed: 1 of 3" in failed.out) == (1, True)
    rat, bat = cli(*check, "monsters:each:hp", "--write", "--json").json["cells"]
    assert (rat["to"], 1200 < bat["to"] <= 1400) == (200, True)
    assert cli(*check).code == 0


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ("vs,turns\nRat,2\nDog,2\n", "row 3.*Dog"),
        ("vs,turns,winrat\nRat,2,50%\n", "winrat"),
        ("vs,turns\nRat,\n", "no target"),
        ("vs,turns\n", "no rows"),
    ],
)
def test_a_faulty_table_of_targets_never_passes(tune, tmp_path, table, words):
    (tmp_path / "targets.csv").write_text(table)
    with pytest.raises(InputError, match=words):
        tune(vs=(), targets=tmp_path / "targets.csv")


def test_a_number_inside_a_trigger_row_is_tuned(tune, folder):
    (folder / "triggers.csv").write_text("owner,on,do\n1,hit,damage target 10% of attack\n")
    (share,) = values(tune("triggers:1:do", vs="Bat", target="turns=2"))
    assert 100 <= share < 300


def test_a_column_that_the_table_lacks_is_tried_but_not_written(cli, folder):
    fight = ("--vs", "Bat", "--pack", folder, "--battles", 200)
    swept = cli("sweep", "monsters:2:defence", "1x10", "--from", 0, "--to", 900, *fight, "--json")
    turns = [point["mean_turns"]["b"] for point in swept.json["points"]]
    assert turns[0] == 4 < turns[-1]
    target = ("--deck", "1x10", "--target", "turns>=5.5", "--write")
    ran = cli("tune", "monsters:2:defence=0..900", *fight, *target)
    assert (ran.code, "is met" in ran.out, "Add an empty one" in ran.err) == (2, True, True)
    assert (folder / "monsters.csv").read_text() == TABLES["monsters"]


def test_a_workbook_holds_targets_and_results_as_numbers_with_a_chart(tune, tmp_path):
    tune("monsters:1:hp=/100", target="turns>=5.5").save_xlsx(tmp_path / "tuned.xlsx")
    cells, turns, _ = load_workbook(tmp_path / "tuned.xlsx").worksheets[:3]
    assert [cell.value for cell in cells[5][2:5]] == [200, 600, 2]
    assert ([cell.value for cell in turns[5][1:5]], len(turns._charts)) == ([5.5, None, 2, 6], 1)


def test_the_excerpt_that_a_search_edits_fights_the_same_battles():
    pack = load_pack()
    bosses = [id_ for id_, species in pack.world.species.items() if species.kind == "boss"]
    deck = ",".join(map(str, pack.world.starter_deck))
    sides = [Side(pack, scenario_of(pack, Hero(level=60), id_, "", None), deck) for id_ in bosses]
    cut = excerpt(pack, sides, Rows(set(), set()))
    assert len(cut.catalogue.skills) < len(pack.catalogue.skills) / 2
    for side in sides:
        assert Side(cut, side.scenario, deck).columns(1, 0, 2) == side.columns(1, 0, 2)


def test_only_a_search_over_several_cells_loads_scipy():
    imports = "import sys, chronodeck.lab, chronodeck.cli.main, chronodeck.web.app"
    check = "assert not {'numpy', 'scipy'} & sys.modules.keys()"
    subprocess.run([sys.executable, "-c", f"{imports}; {check}"], check=True)
