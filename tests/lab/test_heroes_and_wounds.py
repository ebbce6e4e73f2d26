import pytest
from openpyxl import load_workbook

import chronodeck
from chronodeck import InputError, Monster, Stats, lab
from tests.player import SMALL_PACK

MONSTERS = "id,name,type,hp,attack,skills,phases\n1,Troll,boss,450,10,,50%: bag 3x10\n"
HERO = Stats(attack=100, hp=400)


@pytest.fixture
def duel(plain_pack):
    return chronodeck.load_pack(plain_pack(monsters=MONSTERS))


def steady(pack, deck, vs, hero=HERO):
    return lab.simulate(deck, vs=vs, hero=hero, steady=True, battles=2, pack=pack).data


def test_wounds_are_told_by_monster_skill_and_phase_with_overkill_apart(duel):
    # Five hits of 100 fell 450 HP. The troll strikes twice, and from 150 HP on crushes twice.
    data = steady(duel, "1x10", "Troll")
    assert (data["taken"], data["taken_by_monster"]) == (80, {"1": 80})
    assert data["taken_by_skill"] == {"1:3": 60, "1:0": 20}
    assert data["taken_by_phase"] == {"1:2": 60, "1:1": 20}
    assert (data["damage_by_skill"], data["overkill_by_skill"]) == ({"1": 500}, {"1": 50})


def test_overhealing_and_the_overkill_of_the_last_blow_are_apart(duel):
    # Each turn mends 40 and loses 150: 250, 140, 30, and then 70 meets a blow of 150.
    data = steady(duel, "2x10", [Monster("Ogre: the elder", Stats(attack=150, hp=1))])
    assert (data["healing_by_skill"], data["overhealing_by_skill"]) == ({"2": 160}, {"2": 40})
    assert (data["taken_by_monster"], data["overkill_taken"]) == ({"Ogre: the elder": 520}, 80)


def test_a_runs_wounds_and_traps_account_for_all_the_hp_lost(plain_pack):
    tables = {
        "monsters": "id,name,hp,attack,dungeon\n1,Rat,150,10,Cellar\n",
        "dungeons": "id,name\n1,Cellar\n",
        "settings": "key,value\ntrap_chance,100%\nrest_heal,0%\nambush_chance,0%\n",
    }
    pack = chronodeck.load_pack(plain_pack(**tables))
    hero = Stats(attack=100, hp=1000)
    data = lab.simulate(
        "1x10", dungeon=1, hero=hero, steady=True, battles=1, pack=pack, seed=1
    ).data
    assert data["taken_by_monster"]["1"] == 5 * 10
    assert data["taken_by_monster"]["traps"] in (100, 200, 300, 400)
    assert data["hp_percent_left"] == {str(int(1000 - data["taken"]) // 10): 1}


def test_ones_own_hero_and_monsters_serve_in_every_question(duel, tmp_path):
    shared = {
        "vs": [Monster("Imp", Stats(attack=1, hp=90), skills=["Crush"]), "Troll"],
        "hero": HERO,
    }
    reports = [
        lab.simulate("1x10", **shared, battles=5, pack=duel),
        lab.compare(["1x10", "3x10"], **shared, battles=5, pack=duel),
        lab.sweep("skills:1:damage_percent", [50], "1x10", **shared, battles=5, pack=duel),
        lab.optimise(**shared, pool=[3], battles=5, pack=duel),
    ]
    for number, report in enumerate(reports):
        assert report.data["monsters"] == ["Imp", 1]
        report.save_xlsx(tmp_path / f"{number}.xlsx", language="ko")
    assert lab.diff(duel, duel, hero=HERO, battles=2).data["changes"] == []
    with pytest.raises(InputError, match="id or a name"):
        lab.diff(duel, duel, vs=shared["vs"])
    with pytest.raises(InputError, match="Hero or a Stats"):
        lab.simulate("1x10", vs=1, hero=5, pack=duel)


def test_modifiers_reach_the_hero_in_a_battle_and_in_a_run(cli, plain_pack):
    pack = plain_pack(
        monsters="id,name,hp,attack,dungeon\n1,Rat,99,9,1\n", dungeons="id,name\n1,Cellar\n"
    )
    shared = ("--pack", pack, "--steady", "--battles", 1, "--seed", 1, "--json")
    gifts = ("--modifier", "attack +50%", "--modifier", "공격력 +50%; damage +10%")
    data = cli("simulate", "1x10", "--vs", "dummy", "--attack", 100, *gifts, *shared).json
    assert data["damage_a_turn"] == 220
    safe = ("--modifier", "invulnerable; explore.trap_sense 100%")
    assert cli("simulate", "1x10", "--dungeon", "Cellar", *safe, *shared).json["taken"] == 0
    refused = cli("compare", "1x10", "3x10", "--vs", 1, "--modifier", "atack +5%", *shared[:2])
    assert (refused.code, "Did you mean 'attack'" in refused.err) == (2, True)


def test_against_the_dummy_decks_are_compared_by_damage(cli):
    arguments = ("compare", "1x10", "2x10", "--vs", "dummy", "--pack", SMALL_PACK, "--battles", 10)
    assert "Win rate" not in cli(*arguments).out
    damage = cli(*arguments, "--json").json["against"][0]["damage_a_turn"]
    assert (damage["b"], damage["difference"] < 0, damage["clear"]) == (0, True, True)


def test_an_empty_grade_and_a_vanishing_budget_are_refused(cli):
    assert cli("optimise", "--vs", 1, "--max-grade=", "--pack", SMALL_PACK).code == 2
    tiny = cli("mastery", "compare", "@4", "@6", "--json", "--budget", "x=1e-320")
    assert (tiny.code, tiny.out, "not above 0" in tiny.err) == (2, "", True)


def test_a_workbook_has_numbers_for_intervals_and_a_chart_of_them(small, tmp_path):
    report = lab.compare(["1x10", "2x10"], vs="Rat King", battles=20, pack=small, seed=1)
    report.save_xlsx(tmp_path / "decks.xlsx")
    book = load_workbook(tmp_path / "decks.xlsx")
    sheet, measure = book.worksheets[0], report.data["against"][0]["win_rate"]
    figures = [measure["b"], measure["difference"], *measure["ci"]]
    assert [cell.value for cell in sheet[6][1:5]] == pytest.approx(figures)
    (chart,) = sheet._charts
    name, place = chart.series[0].val.numRef.f.split("!")
    assert book[name][place.replace("$", "")].value == measure["difference"]
