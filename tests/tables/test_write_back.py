"""Writing cells changes those cells and nothing else, or changes nothing and lists them."""

import base64
import csv
import io
import pickle
from datetime import datetime
from pathlib import Path
from zipfile import ZipFile

import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from chronodeck import PackError
from chronodeck.content.loader import load_pack
from chronodeck.content.readers.skill_table import SkillRow
from chronodeck.content.write_back import write_back
from chronodeck.tables import delimited
from chronodeck.tables.editing import Edit, NotWritten, Source, write_cells
from chronodeck.tables.rows import columns_of
from chronodeck.tables.sheets import Sheet, read_grid

NOW = datetime(2026, 8, 23, 9, 5)
SLASH = "id,name,type,damage_percent\n1,Slash,attack,100\n"
RAT = "id,name,hp,attack\n1,Rat,30,4\n"
DOT = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)


def write(path, *cells):
    """Sets cells of a lone skills table, given as row, column and value."""
    sheet, columns = Sheet(path), columns_of(SkillRow)
    tables = {sheet: Source(read_grid(sheet, columns), columns)}
    return write_cells([Edit(sheet, *cell) for cell in cells], tables, NOW)


def files(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def parts(path):
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.parametrize(
    ("codec", "mark"),
    [
        ("utf-8", ""),
        ("utf-8", "\ufeff"),
        ("cp949", ""),
        ("utf-16-le", "\ufeff"),
        ("utf-16-be", "\ufeff"),
    ],
)
def test_a_text_file_keeps_every_other_byte(tmp_path, codec, mark):
    text = (
        mark + '스킬 목록입니다\r\n"id", name ,type,damage_percent,note\n\n'
        '1,"강타, ""첫째""\r\n둘째 줄" ,attack, {} ,5" 칼\r"2",화염구,attack,"{}",\r\n3,치유,attack{}'
    )
    path = tmp_path / "skills.csv"
    path.write_bytes(old := text.format("100", "150%", "").encode(codec))
    written = write(path, (3, 3, 120), (4, 3, 162.5), (5, 4, "a, b"))
    assert path.read_bytes() == text.format("120", "162.5%", ',,"a, b"').encode(codec)
    assert [backup.read_bytes() for backup in written.backups] == [old]


@settings(max_examples=60)
@given(
    st.lists(
        st.lists(st.text('a,;"\n 가', max_size=4).map(lambda t: f"x{t}x"), min_size=1, max_size=3),
        min_size=1,
        max_size=4,
    ),
    st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
    st.data(),
)
def test_a_spliced_file_is_what_a_csv_reader_expects(rows, quoting, data):
    text = io.StringIO()
    csv.writer(text, quoting=quoting).writerows(rows)
    row, column = data.draw(st.integers(0, len(rows) - 1)), data.draw(st.integers(0, 4))
    spliced = delimited.spliced(text.getvalue().encode("utf-8-sig"), ",", {(row, column): 'n,"\nw'})
    rows[row] += [""] * (column + 1 - len(rows[row]))
    rows[row][column] = 'n,"\nw'
    assert list(csv.reader(io.StringIO(spliced.decode("utf-8-sig"), newline=""))) == rows


@pytest.mark.parametrize(
    ("table", "old", "values", "new"),
    [
        ("id,name,type,price\n1,A,attack,{}\n", '"3,850 G"', {"price": 4000}, '"4000 G"'),
        ("id;name;type;damage\n1;A;attack;{}\n", "112,5", {"damage": 99.125}, "99,1250"),
        ("id,name,type,Damage (%)\n1,A,attack,{}\n", "150", {"damage": 160}, "160"),
        ("id,name,type,damage\n1,A,attack,{}\n", "", {"damage": 90}, "90"),
        (
            "id,name,type,debuff\n1,A,debuff,{}\n",
            "attack -20%; taken +5%",
            {"debuff:attack": -7.5, "debuff:taken": 100},
            "attack -7.5%; taken +100%",
        ),
    ],
)
def test_a_number_is_written_as_its_neighbours_are(write_pack, table, old, values, new):
    path = write_pack(skills=table.format(old))
    write_back(load_pack(path), {f"skills:1:{cell}": n for cell, n in values.items()}, NOW)
    assert (path / "skills.csv").read_text() == table.format(new)


def book(path, formulas=(), prepare=lambda book, skills: None):
    """Skill 1 shows 150%, skill 2 has no stored damage cell, and Notes is no table."""
    with xlsxwriter.Workbook(path) as made:
        skills, monsters, _ = map(made.add_worksheet, ("skills", "monsters", "My notes"))
        skills.write_row(0, 0, ["id", "name", "type", "damage_percent", "hits", "note"])
        skills.write_row(1, 0, [1, "Slash", "attack"])
        skills.write(1, 3, 1.5, made.add_format({"num_format": "0%", "bold": True}))
        skills.write_row(2, 0, [2, "Jab", "attack", None, 2])
        skills.insert_image("H2", "dot.png", {"image_data": io.BytesIO(DOT)})
        monsters.write_row(0, 0, ["id", "name", "hp", "attack"])
        monsters.write_row(1, 0, [1, "Rat", 30])
        monsters.write_formula("D2", "=2*2", None, 4)
        for sheet, cell, formula in formulas:
            made.get_worksheet_by_name(sheet).write_formula(cell, formula, None, 7)
        prepare(made, skills)
    return path


def test_a_workbook_keeps_its_pictures_styles_formulas_and_other_sheets(tmp_path):
    path = book(tmp_path / "game.xlsx", [("skills", "E2", "=E3+5")])
    before = parts(path)
    write_back(load_pack(path), {"skills:1:damage": 162.5, "skills:2:damage": 80}, NOW)
    after = parts(path)
    assert [name for name in before if before[name] != after[name]] == ["xl/worksheets/sheet1.xml"]
    assert list(before) == list(after)
    sheet = load_workbook(path, data_only=True)["skills"]
    assert [sheet[at].value for at in ("D2", "D3", "E2", "E3")] == [1.625, 80, 7, 2]
    assert (sheet["D2"].number_format, sheet["D2"].font.bold) == ("0%", True)
    assert load_pack(path).catalogue.skills[1].effects[0].ratio == 1.625


def test_text_stays_text_in_a_workbook(tmp_path):
    path = book(tmp_path / "game.xlsx")
    write(path, (1, 1, "=1+1 <b> & 강타"), (2, 5, "007"))
    sheet = load_workbook(path)["skills"]
    assert [(sheet[at].data_type, sheet[at].value) for at in ("B2", "F3")] == [
        ("s", "=1+1 <b> & 강타"),
        ("s", "007"),
    ]


def name_the_cell(book, _):
    book.define_name("Base", "=skills!$D$2")


def name_the_table(_, skills):
    titles = ["id", "name", "type", "damage_percent"]
    skills.add_table("A1:D3", {"name": "Cards", "columns": [{"header": each} for each in titles]})


@pytest.mark.parametrize(
    ("formulas", "prepare"),
    [
        ([("monsters", "C2", "=skills!D2*20")], None),
        ([("monsters", "C2", "=SUM(skills!$D:$D)")], None),
        ([("monsters", "C2", "=SUM('skills:My notes'!D2)")], None),
        ([("monsters", "C2", "='My notes'!A1"), ("My notes", "A1", "=SUM(skills!2:2)")], None),
        ([("monsters", "C2", '=INDIRECT("skills!D"&2)')], None),
        ([("monsters", "C2", "=base*2")], name_the_cell),
        ([("monsters", "C2", "=SUM(Cards[damage_percent])")], name_the_table),
    ],
)
def test_a_formula_that_the_pack_reads_is_never_left_stale(tmp_path, formulas, prepare):
    path = book(tmp_path / "game.xlsx", formulas, *filter(None, [prepare]))
    before = files(tmp_path)
    with pytest.raises(
        NotWritten, match=r"\[skills\] D2: 160% \(the formula in game.xlsx\[monsters\] C2"
    ):
        write_back(load_pack(path), {"skills:1:damage": 160}, NOW)
    assert files(tmp_path) == before


def test_a_formula_that_was_filled_down_depends_on_its_own_row(tmp_path):
    path = book(tmp_path / "game.xlsx", [("skills", "E2", "=D2"), ("skills", "E3", "=D3")])
    stored = parts(path)
    with ZipFile(path, "w") as archive:
        for name, data in stored.items():
            shared = data.replace(b"<f>D2</f>", b'<f t="shared" ref="E2:E3" si="0">D2</f>')
            archive.writestr(name, shared.replace(b"<f>D3</f>", b'<f t="shared" si="0"/>'))
    with pytest.raises(NotWritten, match=r"D3: 80 \(the formula in game.xlsx\[skills\] E3"):
        write_back(load_pack(path), {"skills:2:damage": 80}, NOW)


def test_a_formula_outside_the_tables_keeps_its_value_and_is_named(tmp_path):
    formulas = [("My notes", "A1", "=skills!D2"), ("skills", "F2", "=D2*2")]
    others = [("monsters", "C2", '=LEN("skills!D2")+LOG10(D2)+skills!D3')]
    path = book(tmp_path / "game.xlsx", formulas + others)
    written = write_back(load_pack(path), {"skills:1:damage": 160}, NOW)
    assert sorted(written.stale) == ["game.xlsx[My notes] A1", "game.xlsx[skills] F2"]
    assert b'<f ca="1">skills!D2</f><v>7</v>' in parts(path)["xl/worksheets/sheet3.xml"]


def test_a_formula_or_a_protected_cell_is_not_written_over(tmp_path):
    path = book(tmp_path / "game.xlsx", prepare=lambda _, skills: skills.protect())
    with pytest.raises(NotWritten) as refusal:
        write_back(
            load_pack(path), {"monsters:1:attack": 5, "monsters:1:hp": 31, "skills:2:hits": 3}, NOW
        )
    assert str(pickle.loads(pickle.dumps(refusal.value))).split("\n  ")[1:] == [
        "game.xlsx[monsters] C2: 31",
        "game.xlsx[monsters] D2: 5 (it is a formula)",
        "game.xlsx[skills] E3: 3 (its sheet is protected)",
    ]


@pytest.mark.parametrize(
    ("hinder", "words"),
    [
        (lambda file: file.chmod(0o444), "read-only"),
        (lambda file: file.with_name(".~lock.monsters.csv#").touch(), "is open"),
        (lambda file: file.write_text(RAT + "2,Bat,9,9\n"), "has changed"),
    ],
)
def test_one_file_that_cannot_be_written_stops_them_all(write_pack, hinder, words):
    path = write_pack(skills=SLASH, monsters=RAT)
    pack = load_pack(path)
    hinder(path / "monsters.csv")
    before = files(path)
    with pytest.raises(NotWritten, match=rf"skills.csv D2: 90\n  monsters.csv C2: 40 \(.*{words}"):
        write_back(pack, {"skills:1:damage": 90, "monsters:Rat:hp": 40}, NOW)
    assert files(path) == before


def test_a_failure_half_way_puts_the_first_file_back(write_pack, monkeypatch):
    path, rename = write_pack(skills=SLASH, monsters=RAT), Path.replace

    def locked(self, target):
        if target.name == "monsters.csv":
            raise PermissionError(13, "Permission denied")
        return rename(self, target)

    before = files(path)
    monkeypatch.setattr(Path, "replace", locked)
    with pytest.raises(NotWritten, match="Permission denied"):
        write_back(load_pack(path), {"skills:1:damage": 90, "monsters:1:hp": 40}, NOW)
    assert files(path) == before


def test_a_borrowed_row_and_a_bad_value_are_not_written(write_pack):
    pack = load_pack(path := write_pack(skills=SLASH, monsters=RAT))
    before = files(path)
    with pytest.raises(NotWritten, match=r"base/keywords.csv \w+: 50.*borrowed"):
        write_back(pack, {"keywords:burn:chance": 50}, NOW)
    with pytest.raises(PackError, match="not a whole number"):
        write_back(pack, {"monsters:1:hp": 40.5}, NOW)
    assert files(path) == before


def test_text_that_the_encoding_lacks_is_refused(tmp_path):
    (tmp_path / "skills.csv").write_bytes(
        "id,name,type\n1,강력한 일격입니다,공격\n".encode("cp949")
    )
    with pytest.raises(NotWritten, match="CP949, lacks '🔥'"):
        write(tmp_path / "skills.csv", (1, 1, "🔥"))


def test_reprice_fills_blank_costs(cli, tmp_path):
    text = "NodeId,Grade,f_Value,l_Cost\n1,1,0.01,550\n1,2,0.02,{}\n2,1,0.07,{}\n2,2,0.14{}\n"
    (path := tmp_path / "m.csv").write_text(text.format("", "", ""))
    assert "no price for grade 2" in cli("mastery", "reprice", path, "--write").err
    path.write_text(text.format(2310, "", ""))
    assert cli("mastery", "reprice", path, "--write").code == 0
    assert path.read_text() == text.format(2310, 3850, ",16170")
