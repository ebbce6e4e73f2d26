import itertools
import json
import re

import openpyxl
import pytest

import chronodeck
from chronodeck import Battle, Stats
from chronodeck.api.packs import tables_of
from chronodeck.content.addresses import contents
from chronodeck.content.export.column_notes import NOTES
from chronodeck.content.loader import inspect_pack


@pytest.mark.parametrize("form", [(), ("--xlsx",)])
def test_the_small_pack_is_clean_and_can_be_won(cli, tmp_path, form):
    folder = tmp_path / "내 게임"
    assert cli("pack", "new", folder, *form).code == 0
    pack = inspect_pack(folder)
    assert (pack.id, pack.findings, len(pack.world.books)) == ("내 게임", [], 13)
    runs = cli(
        "simulate",
        "1x5,2x3,3x2",
        "--dungeon",
        1,
        "--pack",
        folder,
        "--battles",
        20,
        "--seed",
        1,
        "--json",
    )
    assert runs.json["win_rate"] > 0.5


@pytest.mark.parametrize("form", [(), ("--xlsx",)])
def test_the_whole_pack_is_the_bundled_game(cli, tmp_path, bundled, form):
    cli("pack", "new", tmp_path / "mine", "--full", *form)
    pack = inspect_pack(tmp_path / "mine")
    assert (pack.findings, pack.room_folders) == ([], (tmp_path / "mine" / "rooms",))
    assert (pack.catalogue.skills, pack.world.economy) == (
        bundled.catalogue.skills,
        bundled.world.economy,
    )
    assert repr(pack.catalogue) == repr(bundled.catalogue)
    assert contents(pack).keys() == contents(bundled).keys()
    assert pack.snapshot.borrowed == []
    own = pack.snapshot.rows("settings", pack.snapshot.layers[-1]["settings"])
    assert {"clear_opens", "run_battles"} <= {key for _, key, _ in own}


def test_nothing_is_written_over(cli, own_pack):
    before = (own_pack / "skills.csv").read_bytes()
    assert (cli("pack", "new", own_pack).code, (own_pack / "skills.csv").read_bytes()) == (
        2,
        before,
    )


def copy_of(cli, source, folder, *options):
    assert cli("pack", "new", folder, "--from", source, *options).code == 0
    return inspect_pack(folder)


def meaning(value):
    """Packs share no objects, and a default of 0 is as good as a written 0.0."""
    return re.sub(r"\.0\b|order=\d+", "", repr(value))


def books(pack):
    return {
        id_: (meaning(book.skill), book.sources, book.labels, book.category, book.price)
        for id_, book in pack.world.books.items()
    }


def test_the_field_tables_become_native_ones_that_fight_the_same_battles(cli, tmp_path, field_path):
    copy = copy_of(cli, field_path, tmp_path / "native")
    old, new = (chronodeck.load_pack(path) for path in (field_path, tmp_path / "native"))
    assert "{" not in (tmp_path / "native" / "skills.csv").read_text("utf-8-sig")
    assert (books(copy), copy.world.species) == (
        books(tables_of(old)),
        tables_of(old).world.species,
    )
    assert meaning(copy.world.dungeons) == meaning(tables_of(old).world.dungeons)
    skills, hero = itertools.cycle(copy.world.books), Stats(attack=40, hp=10**6)
    for monster in copy.world.species:
        code = ",".join(map(str, itertools.islice(skills, 6)))
        battles = [Battle(p.deck(f"{code},1001x4"), monster, hero=hero, seed=1) for p in (old, new)]
        for battle in battles:
            while not battle.over and battle.turn < 6:
                battle.step()
        assert battles[0].events == battles[1].events != []


def test_a_converted_skill_uses_columns_where_it_can_and_keeps_what_is_not_read(
    cli, tmp_path, write_pack
):
    def config(*components):
        return json.dumps({"components": components}).replace('"', '""')

    hit, burn = {"tag": "attack", "ad_ratio": 1.5}, {"tag": "status", "type": "burn", "chance": 0.3}
    taunt, odd = {"tag": "debuff", "stat": "taunt"}, {"tag": "dance"}
    source = write_pack(
        skills="ID,이름,카테고리,효과,cooldown,config\n"
        f'1,불,attack,뜨겁다,3,"{config(hit, burn)}"\n'
        f'2,도발,attack,,,"{config(hit, hit | {"element": "ice"}, taunt, odd)}"\n',
        monsters='ID,이름,HP,Attack,속성,페이즈,skill_ids\n1,용,90,9,🔥 화염,(HP 60%/30%),"[1,1,2]"\n',
    )
    copy = copy_of(cli, source, tmp_path / "native")
    rows = contents(copy)
    assert rows["skills", "1"].items() >= {
        *{"damage_percent": "150", "status": "burn", "chance": "30", "graded": "no"}.items(),
        ("note", "효과: 뜨겁다\ncooldown: 3"),
    }
    assert rows["skills", "2"]["effect_steps"] == "hit 150% element ice; apply taunt chance 100%"
    assert "dance" in rows["skills", "2"]["note"]
    assert [rows["monsters", "1"][column] for column in ("element", "phases", "skills")] == [
        *("fire", "60% | 30%", "1x2; 2")
    ]
    assert (("keywords", "taunt") in rows, ("keywords", "charm") in rows) == (True, False)
    assert (copy.id, books(copy)) == ("pack", books(inspect_pack(source)))


@pytest.mark.parametrize("options", [(), ("--full",), ("--xlsx", "--full")])
def test_a_copy_of_a_studios_pack_means_the_same(cli, tmp_path, write_pack, options):
    source = write_pack(
        skills="n_Id;s_Name;Type;Damage (%);keywords;price\nint;string;enum;float;string;int\n"
        "1;=1+1;attack;12,5;burn/wet;1.500\n# 2;Old;attack;;;\n3;007;heal;;;\n",
        keywords="아이디,종류,턴,이름\n화상,,9,불붙음\nwet,debuff,2,\n",
        triggers="owner,on,do\nburn,turn,damage self 7\nbleed,,\n",
        settings="key,value\nEvasion,12%\nvariance,\n",
        pack="항목,값\nid,studio\nstarter_deck,1x10\n",
    )
    (source / "rooms").mkdir()
    old, new = inspect_pack(source), copy_of(cli, source, tmp_path / "copy", *options)

    def keywords(pack):
        states = pack.rules.vocabulary.keywords
        return [(k.title, k.base_turns, k.base_cap, meaning(k.triggers)) for k in states]

    assert (books(new), keywords(new)) == (books(old), keywords(old))
    assert (new.world.books[1].price, new.world.hero_evasion) == (1500, 0.12)
    assert meaning(new.rules) == meaning(old.rules)
    assert (new.id, new.world.starter_deck, new.borrows_rooms) == ("studio", (1,) * 10, False)
    assert ("combos" in new.snapshot.borrowed) == (not options)
    if "--xlsx" not in options:
        assert ", =1+1," in (tmp_path / "copy" / "skills.csv").read_text("utf-8-sig")


def test_a_pack_with_errors_is_not_copied(cli, tmp_path, write_pack):
    ran = cli(
        "pack", "new", tmp_path / "copy", "--from", write_pack(skills="id,name,type\n1,A,?\n")
    )
    assert (ran.code, (tmp_path / "copy").exists(), "row 2" in ran.err) == (2, False, True)


def test_a_workbook_explains_each_header_and_offers_the_known_words(cli, tmp_path):
    cli("pack", "new", tmp_path, "--xlsx", "--lang", "ko")
    book = openpyxl.load_workbook(tmp_path / "pack.xlsx")

    def offered(table, title):
        cell = next(cell for cell in book[table][1] if cell.value == title).offset(500)
        rules = book[table].data_validations.dataValidation
        (area,) = (rule.formula1 for rule in rules if cell.coordinate in rule)
        return [cell.value for (cell,) in book["_lists"][area.partition("!")[2].replace("$", "")]]

    assert offered("skills", "type") == ["attack", "heal", "buff", "debuff", "ultimate", "passive"]
    assert offered("skills", "grade")[:3] == ["D", "C", "B"]
    assert {"wet", "burn"} <= set(offered("skills", "keywords"))
    assert "struck" in offered("triggers", "on")
    assert "공격력의 퍼센트" in book["skills"]["G1"].comment.text
    assert all(
        cell.comment for sheet in book if sheet.sheet_state == "visible" for cell in sheet[1]
    )


def test_every_column_of_every_table_has_a_note(bundled):
    snapshot = bundled.snapshot
    unexplained = [
        (table, column)
        for table in snapshot.tables
        for column in snapshot.models[snapshot.sheets(table)[-1]][0].model_fields
        if column not in NOTES.get(table, {}) | NOTES[""]
    ]
    assert unexplained == []
