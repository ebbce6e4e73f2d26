"""Tables that a designer could easily write, and that must not be misread in silence."""

import pickle
import re

import pytest
import xlsxwriter
from openpyxl import Workbook

import chronodeck
from chronodeck import InputError, PackError
from chronodeck.battle.model.effects import Apply
from chronodeck.content.addresses import find_cell
from chronodeck.content.loader import inspect_pack, load_pack, rooms_of
from chronodeck.tables.words import split_names

SLASH = "id,name,type\n1,Slash,attack\n"


def messages(path):
    return [(each.kind, each.message) for each in chronodeck.check_pack(path)]


def test_a_small_clean_pack_has_no_finding(write_pack):
    assert messages(write_pack(skills=SLASH)) == []


def test_a_keywords_row_changes_only_its_filled_cells(write_pack):
    pack = load_pack(write_pack(skills=SLASH, keywords="id,chance,turns\nburn,80,\n"))
    burn = pack.rules.vocabulary.keyword_by_name["burn"]
    assert (burn.title.ko, burn.base_chance, burn.base_turns, burn.base_cap) == ("화상", 0.8, 3, 5)
    assert [modifier.value for modifier in burn.defaults] == [0.15]


def test_a_hyphen_tells_grades_apart(write_pack):
    path = write_pack(
        grades="id,multiplier\nA-,1\nA,2\nA+,3\n",
        skills="id,name,type,grade\n1,One,attack,a-\n2,Two,attack,A\n3,Three,attack,A+\n",
    )
    assert [s.grade for s in load_pack(path).catalogue.skills.values()] == ["A-", "A", "A+"]


def test_spaces_group_thousands_but_join_no_numbers(write_pack):
    path = write_pack(skills="id,name,type,price\n1,Slash,attack,3\u00a0850\n")
    assert load_pack(path).world.books[1].price == 3850
    with pytest.raises(PackError, match="several numbers"):
        load_pack(write_pack(skills=SLASH, dungeons="id,name,depths\n1,Pit,1 5 10\n"))


def test_settings_and_modifiers_follow_a_semicolon_files_separators(write_pack):
    path = write_pack(skills=SLASH, settings="key;value\nmaterial_price;1.000\nelite_reward;1,5\n")
    economy = load_pack(path).world.economy
    assert (economy.material_price, economy.elite_reward) == (1000, 1.5)
    with pytest.raises(PackError, match="thousands or a decimal"):
        load_pack(write_pack(skills="id;name;type;modifiers\n1;Grit;passive;attack +1,125%\n"))


def test_a_misnamed_table_is_told_of_and_an_excel_twin_is_not(write_pack):
    path = write_pack(skills=SLASH, setings="key,value\n", **{"~$skills": ""})
    ((kind, message),) = messages(path)
    assert (kind, "'settings'" in message) == ("unknown-table", True)


def test_json_reads_the_same_in_its_own_column(write_pack):
    status, payoff = (
        '{""type"":""burn"",""chance"":30}',
        '{""keyword"":""burn"",""damage_percent"":90}',
    )
    own = f'id,name,type,status,payoff\n1,Slash,attack,"{status}","{payoff}"\n'
    joint = (
        f'id,name,type,effect_json\n1,Slash,attack,"{{""status"":{status},""payoff"":{payoff}}}"\n'
    )
    texts = [chronodeck.load_pack(write_pack(skills=t)).skill(1).description for t in (own, joint)]
    assert (texts[0] == texts[1], "30% chance" in texts[0], "90%" in texts[0]) == (True,) * 3


def test_a_promotion_bonus_of_eleven_is_ambiguous(write_pack):
    with pytest.raises(PackError, match="11% or 1100%"):
        load_pack(write_pack(skills=SLASH, promotions="hero_grade,bonus\n4,0\n5,11\n"))


def test_a_chance_on_each_hit_opens_a_combo(write_pack):
    path = write_pack(
        skills="id,name,type,keywords,modifiers\n1,Wick,passive,,burn.on_hit 100%\n2,Ash,attack,incinerate,\n",
        combos="from,to,modifiers\nburn,incinerate,multiplier x2\nslow,freeze,multiplier x2\n",
    )
    assert [text for kind, text in messages(path) if kind == "unreachable-combo"] == [
        "No skill of the pack can trigger slow → freeze."
    ]


def test_a_workbook_is_a_pack_for_mastery_and_has_the_rooms_beside_it(cli, tmp_path):
    assert cli("pack", "new", tmp_path / "new", "--full", "--xlsx").code == 0
    book = tmp_path / "new" / "pack.xlsx"
    assert chronodeck.load_mastery(book, hero_grade=6).total_cost({1: 6, 2: 5, 3: 5}) == 479_710
    assert rooms_of(book) == (book.parent / "rooms",)
    with pytest.raises(InputError, match="no file or folder"):
        rooms_of(tmp_path / "typo")


def test_a_packs_error_crosses_to_another_process(write_pack):
    with pytest.raises(PackError) as raised:
        load_pack(write_pack(skills="id,name,type\n1,Slash,atack\n"))
    copy = pickle.loads(pickle.dumps(raised.value))
    assert (str(copy), copy.findings) == (str(raised.value), raised.value.findings)


def test_a_saved_battle_outlasts_rewording_but_not_a_number(write_pack):
    def pack(name, damage):
        skills = f"id,name,type,damage_percent,note\n1,{name},attack,{damage},{name}\n"
        return chronodeck.load_pack(write_pack(skills=skills))

    battle = chronodeck.Battle(pack("Slash", 100).deck("1x10"), "dummy", seed=1)
    battle.step()
    assert chronodeck.Battle.from_json(pack("Cut", 100), battle.to_json()).turn == 1
    with pytest.raises(InputError):
        chronodeck.Battle.from_json(pack("Slash", 101), battle.to_json())


@pytest.mark.parametrize("price", ["3,850 G", "3850골드", "$3,850", "₩ 3,850", "3850 gold"])
def test_gold_may_carry_its_unit(write_pack, price):
    path = write_pack(
        skills=f'id,name,type,price\n1,Slash,attack,"{price}"\n',
        mastery=f'NodeId,Grade,f_Value,l_Cost\n1,1,0.01,"{price}"\n',
    )
    world = load_pack(path).world
    assert (world.books[1].price, world.mastery.steps[0].cost) == (3850, 3850)


def test_dashes_units_and_line_breaks_read_as_the_clean_table(write_pack):
    header = "id,name,type,element,keywords,duration,heal_percent\n"
    clean = header + "1,Slow Burn,attack,,burn,2,\n2,Cut,attack,,bleed,3,\n"
    typed = header + '1,"Slow\nBurn",attack,-,burn,2턴,N/A\n2,Cut,attack,—,bleed,3 turns,-\n'
    one, other = (load_pack(write_pack(skills=text)).catalogue.skills for text in (clean, typed))
    assert one == other


def test_a_unit_belongs_to_its_own_column(write_pack):
    with pytest.raises(PackError, match="'2 G' is not a number"):
        load_pack(write_pack(skills="id,name,type,keywords,duration\n1,Cut,attack,bleed,2 G\n"))


def test_a_unit_with_no_number_is_quoted_as_typed(write_pack):
    with pytest.raises(PackError, match="'%' is not a number"):
        load_pack(write_pack(skills="id,name,type,damage_percent\n1,Cut,attack,%\n"))


def test_a_name_in_a_list_may_hold_a_comma(write_pack):
    pack = load_pack(write_pack(skills=SLASH + '2,"Slash, Again",attack\n'))
    assert [s.skill.id for s in pack.deck("slash, again x2,Slash x8")] == [2] * 2 + [1] * 8
    assert split_names("Heavy Hit, Run Away, hit, run", ["Hit, Run"]) == [
        "Heavy Hit",
        "Run Away",
        "hit, run",
    ]


def test_a_debuff_says_which_way_it_goes(write_pack):
    table = "id,name,type,debuff,duration\n1,Sap,debuff,{},2\n"
    with pytest.raises(PackError, match="'attack 20%' could mean more or less"):
        load_pack(write_pack(skills=table.format("speed -5%; attack 20%")))
    assert messages(write_pack(skills=table.format("attack -20%; taken +20%"))) == []


@pytest.mark.parametrize(
    ("table", "text", "words"),
    [
        ("skills", "id,name,type,damage_percent\n1,Cut,attack,1.5\n", "×1.5 is 150"),
        ("skills", "id,name,type,buff,duration\n1,Up,buff,attack +5%,0\n", "the default duration"),
        ("skills", "id,name,type,damage,damage_max_percent\n1,Cut,attack,90,50\n", "is below"),
        ("skills", "id,name,type\n1,#REF!,attack\n", "formula gives #REF!"),
        ("skills", "id,name,type,source\n1,Cut,attack,shpo\n", "'shpo' is no source"),
        ("skills", "id,name,type,damge\n1,Cut,attack,90\n", "Did you mean 'damage'?"),
        ("grades", "id,multiplier\nD,120\n", "120% is 1.2"),
        ("elements", "element,target,multiplier\nfire,ice,150\n", "150% is 1.5"),
        ("monsters", "id,name,hp,attack,race\n1,Ghoul,9,1,undaed\n", "Did you mean 'undead'?"),
        ("monsters", "id,name,hp,attack,skills\n1,Rat,9,1,1x12\n", "It lists 12, and 10 at most"),
        ("dungeons", "id,name,depths\n1,Pit,1/5/2010\n", "become a date"),
        ("dungeons", "id,name,depths\n1,Pit,2010-01-05\n", "become a date"),
        ("dungeons", "id,name,level,depths\n1,Pit,30,1/5\n", "the first of them is the entry"),
    ],
)
def test_a_likely_slip_is_named(write_pack, table, text, words):
    found = messages(write_pack(**{"skills": SLASH, table: text}))
    (message,) = [message for kind, message in found if kind != "empty-dungeon"]
    assert words in message


def test_a_blank_setting_keeps_its_default_and_none_empties_it(write_pack, bundled):
    settings = "key,value\nbase_modifiers,\nevasion,-\nrooms_after,없음\n"
    pack = load_pack(write_pack(skills=SLASH, settings=settings))
    assert pack.rules.settings.base_modifiers == bundled.rules.settings.base_modifiers != ()
    assert (pack.world.hero_evasion, pack.world.economy.rooms_after) == (0.05, ())


def test_a_table_that_cannot_be_read_is_not_buried_under_all_that_names_it(write_pack):
    monsters = "id,name,hp,attack,skills,dungeon\n1,Rat,9,1,1,1\n"
    dungeons = "id,name,depths\n1,Pit,one\n"
    path = write_pack(skills="id,name\n1,Cut\n", monsters=monsters, dungeons=dungeons)
    assert [kind for kind, _ in messages(path)] == ["bad-cell", "missing-column"]


def test_a_table_in_a_format_that_is_not_read_is_named(write_pack):
    path = write_pack(skills=SLASH)
    for name in ("combos.ods", "skills.ods"):
        (path / name).touch()
    assert [(each.file, each.kind) for each in chronodeck.check_pack(path)] == [
        ("combos.ods", "unknown-table")
    ]


def test_a_rooms_theme_is_checked(own_pack):
    room = own_pack / "rooms" / "door.toml"
    room.write_text(
        re.sub(r"(?m)^theme.*", "", room.read_text()).replace("map", 'theme = "decy"\nmap', 1)
    )
    assert ("unknown-theme", "There is no theme 'decy'. Did you mean 'decay'?") in messages(
        own_pack
    )


def test_a_recipe_needs_no_times_sign_and_a_keyword_counts_once(write_pack):
    table = "id,name,type,keywords,recipe,source\n1,Cut,attack,burn/화상,fire 10/ice x 2,craft\n"
    book = load_pack(write_pack(skills=table)).world.books[1]
    assert book.recipe == {"fire": 10, "ice": 2}
    assert sum(isinstance(effect, Apply) for effect in book.skill.effects) == 1


def skills_workbook(tmp_path, rows, merged=()):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    book.save(tmp_path / "table.xlsx")
    return tmp_path / "table.xlsx"


def test_cells_merged_downwards_give_each_row_their_value(tmp_path):
    rows = [["My skills"], ["id", "name", "type", "element"], [1, "A", "attack", "fire"]]
    rows += [[2, "B"], [3, "C", "attack"]]
    path = skills_workbook(tmp_path, rows, merged=["A1:D1", "C3:C4", "D3:D4"])
    skills = load_pack(path).catalogue.skills.values()
    assert ["fire" in skill.keywords for skill in skills] == [True, True, False]


def test_a_formula_counts_by_its_saved_value_and_is_refused_without_one(tmp_path):
    rows = [["id", "name", "type", "damage_percent", "note"], [1, "A", "attack", "=45*2", "=1"]]
    (finding,) = chronodeck.check_pack(skills_workbook(tmp_path, rows))
    assert (finding.row, finding.column) == (2, "damage_percent")
    assert "no saved value" in finding.message
    with xlsxwriter.Workbook(tmp_path / "saved.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, rows[0])
        sheet.write_row(1, 0, rows[1][:3])
        sheet.write_formula(1, 3, "=45*2", None, 90)
        sheet.write_row(2, 0, [2, "B", "attack", "=45*2"])
    assert [finding.row for finding in chronodeck.check_pack(tmp_path / "saved.xlsx")] == [3]
    assert inspect_pack(tmp_path / "saved.xlsx").catalogue.skills[1].effects[0].ratio == 0.9


def test_a_merged_cost_is_not_repriced(cli, tmp_path):
    rows = [["NodeId", "Grade", "f_Value", "l_Cost"], [1, 1, 0.01, 7], [2, 1, 0.05]]
    path = skills_workbook(tmp_path, rows, merged=["D2:D3"])
    saved, ran = path.read_bytes(), cli("mastery", "reprice", path, "--write")
    assert (ran.code, "D3: 35 (it is merged" in ran.err) == (2, True)
    assert path.read_bytes() == saved


def test_a_sweep_refuses_a_cell_that_is_not_one_number(write_pack):
    with pytest.raises(InputError, match="not one number: Slash"):
        find_cell(load_pack(write_pack(skills=SLASH)), "skills:1:name")
