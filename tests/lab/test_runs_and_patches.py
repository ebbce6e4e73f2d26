import json
import shutil

import pytest

import chronodeck
from chronodeck import InputError, lab
from chronodeck.content.addresses import find_cell
from chronodeck.content.loader import load_pack, reload_pack
from tests.player import SMALL_PACK

ALONE = lab.Workers(count=1)


def patched(own_pack, table, old, new):
    copy = shutil.copytree(own_pack, own_pack.with_name("patched"))
    text = (copy / table).read_text()
    assert old in text
    (copy / table).write_text(text.replace(old, new))
    return chronodeck.load_pack(copy)


def test_a_simulation_names_the_monster_that_its_runs_are_lost_to(own_pack):
    pack = patched(own_pack, "monsters.csv", "Rat King,boss,1,120,10", "Rat King,boss,1,120,80")
    data = lab.simulate("1x10", dungeon="Cellar", pack=pack, battles=60, seed=1, workers=ALONE).data
    assert 0 < data["win_rate"] < 1
    assert data["lost_to"] == pytest.approx({"3": 1 - data["win_rate"]})
    assert data["lost_at"] == pytest.approx({"5": 1 - data["win_rate"]})


def test_a_run_of_a_simulation_replays_battle_by_battle(cli):
    arguments = ("1x7,2x3", "--dungeon", 1, "--pack", SMALL_PACK, "--seed", 3, "--json")
    summary = cli("simulate", *arguments, "--battles", 3).json
    logs = [
        map(json.loads, cli("battle", *arguments, "--index", i).out.splitlines()) for i in range(3)
    ]
    ends = [[event["turn"] for event in log if event["event"] == "end"] for log in logs]
    assert ([len(each) for each in ends], sum(map(sum, ends)) / 3) == (
        [5] * 3,
        summary["mean_turns"],
    )


def test_a_sweep_gives_what_editing_the_file_gives_and_changes_no_file(own_pack, small):
    before = (SMALL_PACK / "skills.csv").read_bytes()
    shared = {"vs": "Rat King", "battles": 40, "seed": 2, "workers": ALONE}
    swept = lab.sweep(
        "Skills:mend:effect_json:heal_percent", [10, 2], "1x5,2x5", pack=small, **shared
    ).data
    edited = patched(own_pack, "skills.csv", '""heal_percent"": 10', '""heal_percent"": 2')
    by_hand = lab.compare(["1x5,2x5"] * 2, pack=edited, **shared).data["against"][0]
    same, lower = (point["hp_left"] for point in swept["points"])
    assert (same["difference"], same["clear"], lower["clear"]) == (0, False, True)
    assert lower["b"] == by_hand["hp_left"]["b"]
    assert (SMALL_PACK / "skills.csv").read_bytes() == before


@pytest.mark.parametrize(
    "cell",
    [
        "keywords:burn:chance",
        "keywords:화상:확률",
        "keywords:burn:modifiers:burn.tick",
        "density:fire+7:modifiers:fire.damage",
        "monsters:3:hp",
    ],
)
def test_a_sweep_reaches_rule_tables_that_the_pack_takes_from_the_bundled_one(small, cell):
    data = lab.sweep(
        cell, [1, 99], "3x10", vs="3", pack=small, battles=20, seed=1, workers=ALONE
    ).data
    low, high = (point["mean_turns"]["b"] for point in data["points"])
    assert low > high if "hp" not in cell else low < high


@pytest.mark.parametrize(
    ("cell", "value", "words"),
    [
        ("skills", 1, "table:row:column"),
        ("skils:1:grade", 1, "Did you mean 'skills'"),
        ("skills:99:grade", 1, "no row “99”"),
        ("skills:1:power", 1, "no column “power”"),
        ("skills:1:effect_json:hits", 1, "no number after “hits”"),
        ("keywords:burn:chance", 120, "cannot be 120"),
        ("settings:turn_limit:value", -1, "cannot be -1"),
        ("grades:D:multiplier", -1, "cannot be -1"),
        ("hero:1:hp", -1, "cannot be -1"),
        ("combos:freeze+shatter:modifiers:multiplier", -1, "cannot be -1"),
    ],
)
def test_a_cell_that_cannot_be_swept_is_named(small, cell, value, words):
    with pytest.raises(InputError, match=words):
        lab.sweep(cell, [value], "1x10", vs="1", pack=small, battles=1)


def test_a_diff_names_what_a_patch_moved_and_nothing_else(own_pack, small):
    new = patched(own_pack, "monsters.csv", "Big Rat,elite,1,90", "Big Rat,elite,1,190")
    data = lab.diff(
        small, new, decks=["1x10", "3x10"], vs="1,2,3", battles=20, seed=1, workers=ALONE
    ).data
    assert data["changes"] == [
        {"table": "monsters", "row": "2", "column": "hp", "a": "90", "b": "190", "measured": True}
    ]
    assert [entry["monster"] for entry in data["monsters"] if entry["moved"]] == [2]
    assert {(pair["deck"], pair["monster"]) for pair in data["pairs"]} == {("1x10", 2), ("3x10", 2)}


def test_a_diff_finds_decks_for_a_changed_skill_by_itself(own_pack, small):
    new = patched(own_pack, "skills.csv", "5,Trophy,attack,,S", "5,Trophy,attack,,D")
    decks = lab.diff(small, new, vs="3", battles=10, seed=1, workers=ALONE).data["decks"]
    assert {entry["moved"] for entry in decks} == {True, False}
    assert all(5 in small.deck(entry["deck"]).ids for entry in decks if entry["moved"])


def test_a_diff_fights_whole_runs_and_says_which_cells_it_did_not_measure(plain_pack, tmp_path):
    def version(folder, battles, price):
        # Each battle costs exactly 60 of the hero's 400 HP, and no way heals or hurts.
        return chronodeck.load_pack(
            plain_pack(
                folder=folder,
                skills=f"id,name,type,grade,price\n1,Strike,attack,D,{price}\n",
                monsters="id,name,hp,attack,speed,evasion,dungeon\n1,Rat,30,63,10,0,1\n",
                dungeons="id,name,level\n1,Cellar,1\n",
                settings=f"key,value\nrun_battles,{battles}\nrest_heal,0%\ntrap_chance,0%\n"
                "ambush_chance,0%\nevasion,0%\nvariance,0%\nbase_modifiers,none\n",
            )
        )

    packs = version("old", 5, 100), version("new", 9, 200)
    report = lab.diff(*packs, battles=20, seed=1, workers=ALONE)
    (run,) = report.data["dungeons"]
    assert (run["win_rate"]["a"], run["win_rate"]["b"], run["moved"]) == (1, 0, True)
    assert [(entry["alike"], entry["moved"]) for entry in report.data["monsters"]] == [
        (True, False)
    ]
    measured = {c["column"]: c["measured"] for c in report.data["changes"] if c["table"] != "pack"}
    assert measured == {"value": True, "price": False}
    report.save_html(tmp_path / "diff.html")
    assert "With no clear difference" not in (tmp_path / "diff.html").read_text("utf-8")

    battles_only = lab.diff(*packs, vs=1, battles=20, seed=1, workers=ALONE).data
    assert (battles_only["dungeons"], {c["measured"] for c in battles_only["changes"]}) == (
        [],
        {False},
    )


def test_a_diff_builds_a_deck_round_the_combo_that_a_change_feeds(plain_pack):
    def version(folder, chance):
        return chronodeck.load_pack(
            plain_pack(
                folder=folder,
                skills="id,name,type,grade,keywords,chance\n1,Strike,attack,D,,\n"
                f"2,Soak,attack,C,submerge,{chance}\n3,Zap,attack,B,shock,\n",
                combos="from,to,modifiers\nsubmerge,shock,multiplier x9\n",
                monsters="id,name,hp,attack\n1,Bear,600,10\n",
            )
        )

    old = version("old", 100)
    data = lab.diff(old, version("new", 5), battles=30, seed=1, workers=ALONE).data
    moved = [set(old.deck(entry["deck"]).ids) for entry in data["decks"] if entry["moved"]]
    assert moved
    assert all({2, 3} <= ids for ids in moved)


def test_a_diff_prints_what_moved_and_overlooks_how_a_table_was_saved(cli, tmp_path):
    for name, form in (("old", ()), ("new", ("--xlsx",))):
        cli("pack", "new", tmp_path / name, "--full", *form)
    monsters, mastery = tmp_path / "old" / "monsters.csv", tmp_path / "old" / "mastery.csv"
    monsters.write_bytes(
        monsters.read_bytes().replace(b"Wilted Sprout,common,1,", b"Wilted Sprout,common,1,1")
    )
    mastery.write_text("Prices\n\n" + mastery.read_text("utf-8-sig"), "utf-8")
    arguments = (
        "diff",
        tmp_path / "old",
        tmp_path / "new",
        "--deck",
        "1001x10",
        "--vs",
        "1,2",
        "--battles",
        12,
        "--seed",
        1,
    )
    assert {c["table"] for c in cli(*arguments, "--json").json["changes"]} == {"monsters", "pack"}
    assert "Wilted Sprout (1)" in cli(*arguments, "--html", tmp_path / "diff.html").out


def test_a_sweep_keeps_to_a_tables_decimal_commas(write_pack):
    pack = load_pack(write_pack(skills="id;name;type;buff\n1;Cry;buff;attack +12,5%\n"))
    cell = find_cell(pack, "skills:1:buff:attack")
    for value in ("20", "1.125"):
        (shift,) = reload_pack(cell.with_value(value)).skills.find(1).effects
        assert shift.modifiers[0].value == pytest.approx(float(value) / 100)
