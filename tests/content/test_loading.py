import csv
import io
import unicodedata

import pytest
from openpyxl import Workbook

from chronodeck import InputError, PackError
from chronodeck.battle.fight import Fight
from chronodeck.content.loader import inspect_pack, load_pack
from chronodeck.lab.runner.scenario import Hero, scenario_of

SKILLS = """id,name,type,element,grade,damage_percent,keywords,effect_json
1001,강타,attack,none,D,100,,{}
1101,화염구,attack,fire,D,112.5,burn,"{""status"": {""type"": ""burn"", ""chance"": 30, ""duration"": 2}}"
2001,응급 처치,heal,none,D,0,,"{""heal_percent"": 15}"
"""
FLAT_KOREAN = """아이디,이름,타입,속성,등급,데미지,키워드,확률,지속,회복량
1001,강타,공격,무속성,d,100%,,,,
1101,화염구,공격,화염,D,112.5,화상,30%,2,
2001,응급 처치,회복,없음,D,,,,,15
"""
CELLS = list(csv.reader(io.StringIO(SKILLS)))


def written(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def workbook(**sheets):
    book = Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for cells in rows:
            sheet.append([float(c) if c.replace(".", "").isdigit() else c for c in cells])
    book.remove(book.active)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


SAVED = {
    "bom.csv": SKILLS.encode("utf-8-sig"),
    "cp949.csv": SKILLS.replace("\n", "\r\n").encode("cp949"),
    "utf16.txt": written(CELLS, delimiter="\t").encode("utf-16"),
    "semicolons.csv": written(CELLS, delimiter=";").replace("112.5", "112,5").encode(),
    "titled.csv": written([["My skills"], [], *CELLS[:2], [""] * 8, *CELLS[2:]]).encode(),
    "sloppy.csv": written([[f" {c.upper()} " for c in CELLS[0]], *CELLS[1:]])
    .replace("fire", " Fire")
    .encode(),
    "decomposed.csv": unicodedata.normalize("NFD", SKILLS).encode(),
    "flat.csv": FLAT_KOREAN.encode(),
    "book.xlsx": workbook(Sheet1=CELLS),
}


def errors(path):
    return [(f.file, f.row, f.column) for f in inspect_pack(path).findings.errors()]


def last_hit(path, deck, **options):
    pack = load_pack(path)
    scenario = scenario_of(pack, Hero(attack=1000), options.pop("vs", "dummy"), "", None, True)
    setup = scenario.setup(pack, pack.deck(deck), **options)
    return [
        e.amount
        for e in Fight(pack.catalogue, setup, 0).finish()
        if getattr(e, "cause", "") == "hit"
    ][-1]


@pytest.mark.parametrize("name", SAVED)
def test_a_table_as_people_save_it_loads_as_the_clean_one(tmp_path, write_pack, name):
    (tmp_path / name).write_bytes(SAVED[name])
    assert (
        load_pack(tmp_path / name).catalogue.skills
        == load_pack(write_pack(skills=SKILLS)).catalogue.skills
    )


def test_a_workbook_can_hold_a_whole_pack(tmp_path):
    monsters = [["id", "name", "hp", "attack"], ["1", "Rat", "30", "4"]]
    (tmp_path / "game.xlsx").write_bytes(workbook(스킬=CELLS, Monsters=monsters))
    pack = load_pack(tmp_path / "game.xlsx")
    assert (pack.id, len(pack.catalogue.skills), pack.monsters.find("rat").body.hp) == (
        "game",
        3,
        30,
    )


def test_every_broken_cell_is_named_in_one_go(write_pack):
    path = write_pack(
        skills="id,name,type,element,damage_percent,keywords,effect_json\n"
        "1,a,atack,fire,lots,,\n"
        '2,b,attack,wood,100,brun,"{oops"\n'
        '3,c,attack,,nan,,"{""status"": {""type"": ""burn"", ""chance"": 130}}"\n'
        "4,d,attack,,,,\n4,e,attack,,,,\n",
        monsters="id,name,hp,attack,skills\n1,m,-5,3,\n2,n,9,3,77/1\n",
        combos="from,to,modifiers\nburn,stun,multipler x2\n",
    )
    assert sorted(errors(path)) == [
        ("combos.csv", 2, "modifiers"),
        ("monsters.csv", 2, "hp"),
        ("monsters.csv", 3, "skills"),
        ("skills.csv", 2, "damage_percent"),
        ("skills.csv", 2, "type"),
        ("skills.csv", 3, "effect_json"),
        ("skills.csv", 3, "element"),
        ("skills.csv", 3, "keywords"),
        ("skills.csv", 4, "damage_percent"),
        ("skills.csv", 4, "effect_json"),
        ("skills.csv", 6, "id"),
    ]
    with pytest.raises(PackError, match=r"row 2, column type: 'atack' .* Did you mean 'attack'"):
        load_pack(path)


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ("id,name,type,chance,keywords\n1,a,attack,0.3,burn", "could mean 0.3% or 30%"),
        ("id;name;type;damage_percent\n1;a;attack;1,500", "thousands or a decimal"),
        ("id,name,type,hits\n1,a,attack,5000", "must be 100 or less"),
        ("id,name,type,modifiers\n1,a,passive,attack +15", r"attack \+15%"),
        ("id,name,type,buff\n1,a,buff,max_hp +5%", "settled before a battle"),
        ("id,name,type,effect_json\n1,a,attack," + "[" * 5000, "nested more than"),
        ("id,name,type\n1,a,attack,extra", "more cells than the header"),
        ('id,name,type\n1,"a,attack\n2,b,attack', "Line 2 .* quote left open"),
        ("id,name,type,keywords,value\n1,a,attack,burn,0.3", "could mean 0.3% or 30%"),
        ('id,name,type,effect_json\n1,a,attack,"{""hits"": 2, ""hits"": 3}"', "'hits' twice"),
        ("id,name\n1,a", "needs a column 'type'"),
        ("id,name,type\n", "no skills"),
        ("", "No row of column names"),
    ],
)
def test_a_refusal_names_its_cause(write_pack, table, words):
    with pytest.raises(PackError, match=words):
        load_pack(write_pack(skills=table))


def test_a_key_that_is_not_acted_on_is_a_warning(write_pack):
    path = write_pack(skills='id,name,type,effect_json\n1,a,attack,"{""hitz"": 2}"')
    (finding,) = [f for f in load_pack(path).findings if f.file == "skills.csv"]
    assert (finding.kind, finding.id) == ("unsupported", 1)
    assert "Did you mean 'hits'" in finding.message


def test_content_never_mixes_with_the_bundled_packs(write_pack):
    pack = load_pack(write_pack(skills=SKILLS))
    assert (pack.world.species, pack.world.dungeons, len(pack.rules.tiers)) == ({}, {}, 76)
    assert pack.world.starter_deck == (1001,) * 4 + (1101,) * 4 + (2001,) * 2


def test_a_designer_adds_a_combo_and_a_synergy_by_editing_tables(write_pack):
    skills = "id,name,type,keywords\n1,Spark,attack,burn\n2,Chill,attack,slow\n"
    path = write_pack(
        skills=skills,
        combos="from,to,modifiers\n화상,둔화,multiplier x3\n",
        synergies="id,name,requires,modifiers\nsteam,증기,burn 1; slow 1,데미지 +10%\n",
    )
    assert last_hit(path, "1,2x9", order="1,2,2") == 3300


def test_one_setting_can_be_changed_alone(write_pack):
    tables = {
        "skills": "id,name,type,element\n1,Spark,debuff,fire\n2,Hit,attack,fire\n",
        "monsters": "id,name,hp,attack,element,speed\n1,Icicle,99999,0,ice,1\n",
    }
    assert last_hit(write_pack(**tables), "2,1x9", vs="1", order="2", turns=1) == 1000 * 1.35 * 1.5
    off = write_pack(**tables, settings="key,value\nelement_wheel,no\n")
    assert last_hit(off, "2,1x9", vs="1", order="2", turns=1) == 1350


def test_a_packs_id_is_its_folder_unless_it_states_one_and_survives_edits(write_pack):
    before = load_pack(write_pack("mine", skills=SKILLS))
    after = load_pack(write_pack("mine", skills=SKILLS.replace("112.5", "120")))
    assert (before.id, after.id) == ("mine", "mine")
    assert before.fingerprint != after.fingerprint
    assert load_pack(write_pack("mine", pack="key,value\nid,stated\n")).id == "stated"


def test_a_folder_that_is_no_pack_is_refused(tmp_path):
    with pytest.raises(InputError, match="no skills table"):
        load_pack(tmp_path)


def test_a_workbook_cell_in_the_percent_format_means_what_it_shows(tmp_path, write_pack):
    book = Workbook()
    book.active.append(["id", "name", "type", "damage_percent", "keywords", "chance"])
    book.active.append([1, "a", "attack", 1.5, "burn", 1])
    book.active["D2"].number_format = book.active["F2"].number_format = "0%"
    book.save(tmp_path / "skills.xlsx")
    typed = write_pack(
        skills="id,name,type,damage_percent,keywords,chance\n1,a,attack,150,burn,100"
    )
    assert load_pack(tmp_path / "skills.xlsx").catalogue.skills == load_pack(typed).catalogue.skills


def test_a_file_that_is_no_workbook_is_refused(tmp_path):
    (tmp_path / "skills.xlsx").write_text(SKILLS)
    with pytest.raises(InputError, match="no readable workbook"):
        load_pack(tmp_path / "skills.xlsx")


@pytest.mark.parametrize(
    ("table", "kind"),
    [
        ("id,name,type,heal_percent,modifiers\n1,a,heal,10,healing +100%", "unsupported"),
        ("id,name,type,modifiers\n1,a,buff,attack +50%", "no-effect"),
        ("id,name,,type\n1,a,300,attack", "unknown-column"),
    ],
)
def test_what_would_be_dropped_is_warned_of_where_the_skill_is_used(cli, write_pack, table, kind):
    path = write_pack(skills=table)
    (finding,) = [f for f in load_pack(path).findings if f.file == "skills.csv"]
    assert finding.kind == kind
    assert cli("deck", "1x10", "--pack", path, "--json").err == f"warning: {finding}\n"


def test_a_row_of_totals_is_no_grade_and_a_table_of_modifiers_needs_that_column(write_pack):
    skills = "id,name,type\n1,Jab\xa0Jab,attack\n"
    pack = inspect_pack(
        write_pack(skills=skills, grades="id,name,multiplier\nD,D,1\nC,C,1.2\nTotal,,2.2\n")
    )
    assert (list(pack.rules.grades), pack.skills.find(1).name.ko) == (["D", "C"], "Jab Jab")
    faults = inspect_pack(
        write_pack("other", skills=skills, density="keyword,count\nfire,3\n")
    ).findings.errors()
    assert [(fault.kind, fault.column) for fault in faults] == [("missing-column", "modifiers")]


def test_a_dungeons_id_may_be_written_with_a_point(own_pack):
    monsters = own_pack / "monsters.csv"
    monsters.write_text(monsters.read_text().replace(",Pit,", ",2.0,"))
    assert load_pack(own_pack).world.species[4].dungeons == (2,)
