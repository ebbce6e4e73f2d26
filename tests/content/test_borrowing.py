"""What a pack borrows, and what a stored battle's stamp covers."""

import csv
import json
import shutil
from contextlib import nullcontext

import pytest

import chronodeck
from chronodeck.content import pack_files
from chronodeck.content.loader import inspect_pack, load_pack
from chronodeck.content.stamps import _first_digest, battle_digest

SKILLS = "id,name,type,keywords,price,source\n1,Slash,attack,burn,10,shop\n"
MONSTERS = "id,name,hp,attack,dungeon,drops\n1,Rat,50,5,1,1\n"
DUNGEONS = "id,name,depths\n1,Cave,1/5/10\n"
GAME = {"skills": SKILLS, "monsters": MONSTERS, "dungeons": DUNGEONS}


@pytest.fixture
def packs(tmp_path, monkeypatch):
    """A copy of the packs that come with Chronodeck, in their place."""
    copy = shutil.copytree(pack_files.PACKS, tmp_path / "packs")
    monkeypatch.setattr(pack_files, "BASE", copy / "base")
    monkeypatch.setattr(pack_files, "BUNDLED", copy / "chronodeck")
    return copy


def test_retuning_the_bundled_game_moves_an_overlay_and_no_other_pack(packs, write_pack):
    (packs / "chronodeck" / "settings.csv").write_text("key,value\nturn_limit,70\nmax_links,2\n")
    (packs / "chronodeck" / "density.csv").write_text("keyword,count,modifiers\n")
    own = load_pack(write_pack("own", **GAME)).rules
    overlay = load_pack(write_pack("overlay", settings="key,value\nmax_links,4\n"))
    assert (own.settings.turn_limit, own.settings.max_links, len(own.tiers)) == (100, 3, 76)
    rules = overlay.rules
    assert (rules.settings.turn_limit, rules.settings.max_links, rules.tiers) == (70, 4, ())
    assert (overlay.id, 1001 in overlay.catalogue.skills) == ("overlay", True)


def test_new_rows_in_the_base_void_no_saved_battle(packs, write_pack):
    path = write_pack(**GAME)
    battle = chronodeck.Battle(chronodeck.load_pack(path).deck("1x10"), 1, seed=1)
    battle.step()
    with (packs / "base" / "density.csv").open("a") as file:
        csv.writer(file).writerow(["curse", 9, "curse.turns +1"])
    resumed = chronodeck.Battle.from_json(chronodeck.load_pack(path), battle.to_json())
    assert resumed.finish() == battle.finish()


def test_what_is_borrowed_is_said_once_and_no_finding_names_its_file(cli, write_pack):
    path = write_pack(**GAME, themes="id,name,modifiers\n")
    report = cli("check", path, "--json").json
    assert {"combos", "promotions", "rooms"} <= set(report["borrowed"])
    assert not {"skills", "themes"} & set(report["borrowed"])
    assert [(f["file"], f["kind"]) for f in report["findings"]] == [
        ("dungeons.csv", "unreachable-promotion")
    ]
    assert "depth 30" in report["findings"][0]["message"]
    assert cli("check", path).out.count("Borrowed: combos, density,") == 1


@pytest.mark.parametrize(
    ("tables", "files"),
    [
        ({"settings": "key,value\npromotion,no\n"}, []),
        ({"promotions": "hero_grade,dungeon_level\n4,0\n5,10\n"}, []),
        ({"promotions": "hero_grade,dungeon_level\n4,0\n5,11\n"}, ["promotions.csv"]),
    ],
)
def test_a_promotion_must_be_within_the_packs_depths(write_pack, tables, files):
    assert [f.file for f in inspect_pack(write_pack(**GAME, **tables)).findings] == files


def test_a_fault_that_a_pack_causes_in_a_borrowed_row_names_the_base(write_pack):
    found = inspect_pack(write_pack(skills=SKILLS, keywords="id,cap\ncombo,2\n")).findings
    assert [(f.file, f.kind) for f in found] == [("base/combos.csv", "impossible-stacks")]


@pytest.mark.parametrize(
    ("change", "stands"),
    [
        ({"settings": "key,value\nmaterial_price,9\nRest Heal,50%\n"}, True),
        ({"skills": SKILLS.replace("10,shop", "99,drop")}, True),
        ({"skills": SKILLS.replace("source", "source,mood").replace("shop", "shop,glum")}, True),
        ({"monsters": MONSTERS.replace("1,1\n", "1,\n")}, True),
        ({"dungeons": DUNGEONS.replace("1/5/10", "1/5/10/20")}, True),
        ({"quests": "id,name,goal,count\n"}, True),
        ({"settings": "key,value\nvariance,20%\n"}, False),
        ({"settings": "key,value\nraid_turns,5\n"}, False),
        ({"skills": SKILLS.replace("burn", "bleed")}, False),
        ({"monsters": MONSTERS.replace("50", "51")}, False),
        ({"dungeons": "id,name\n1,Cave\n"}, False),
        ({"density": "keyword,count,modifiers\n"}, False),
    ],
)
def test_a_stamp_covers_just_the_cells_that_a_battle_reads(write_pack, change, stands):
    before, after = write_pack("before", **GAME), write_pack("after", **GAME | change)
    assert (battle_digest(load_pack(before)) == battle_digest(load_pack(after))) == stands


def test_a_correction_voids_only_the_battles_that_use_the_corrected_rule(write_pack):
    path = write_pack(
        skills="""id,name,type,keywords,hp_cost,summon,source,effect_json
1,Slash,attack,,,,,
2,Blood Price,attack,,10,,,
3,Call,buff,,,2,monster,
4,Reap,attack,burn,,,,"{""payoff"": {""keyword"": ""burn""}}"
5,Gather,attack,,,,,"{""payoff"": {""keyword"": ""burn""}}"
""",
        monsters="id,name,hp,attack,skills\n1,Rat,50,5,1\n2,Cultist,50,5,2\n3,Priest,50,5,3\n",
    )
    pack = chronodeck.load_pack(path)

    def resumes(deck, monster):
        saved = json.loads(chronodeck.Battle(pack.deck(deck), monster).to_json())
        saved |= {"rules": 1, "fingerprint": _first_digest(load_pack(path))}
        try:
            return bool(chronodeck.Battle.from_json(pack, json.dumps(saved)))
        except chronodeck.InputError:
            return False

    assert [resumes("1x10", monster) for monster in (1, 2, 3)] == [True, False, False]
    assert [resumes(f"1x9,{skill}", 1) for skill in (2, 4, 5)] == [False, False, True]


@pytest.mark.parametrize(
    ("deck", "own_table", "resumes"),
    [
        ("1x6,2x4", {}, True),
        ("1x5,2x5", {}, False),
        ("1x5,2x5", {"density": "keyword,count,modifiers\nwater,5,regeneration 3%\n"}, True),
        ("1,3x9", {}, True),
        ("3x10", {}, False),
        ("4x5,6x5", {}, True),
        ("1x5,5x5", {}, True),
        ("4x5,5x5", {}, False),
        ("4x5,5x5", {"combos": "from,to,modifiers\nmark,*,amplify x1.5\n"}, True),
    ],
)
def test_a_corrected_row_voids_only_the_battles_that_borrow_and_use_it(
    write_pack, deck, own_table, resumes
):
    skills = """id,name,type,element,keywords
1,Slash,attack,,
2,Splash,attack,water,
3,Ray,attack,holy,
4,Aim,attack,,mark
5,Cut,attack,,bleed
6,Knock,attack,,stun
"""
    path = write_pack(skills=skills, **own_table)
    pack = chronodeck.load_pack(path)
    saved = json.loads(chronodeck.Battle(pack.deck(deck), "dummy").to_json())
    saved |= {"rules": 1, "fingerprint": _first_digest(load_pack(path))}
    with nullcontext() if resumes else pytest.raises(chronodeck.InputError, match="another"):
        chronodeck.Battle.from_json(pack, json.dumps(saved))
