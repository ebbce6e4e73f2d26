"""Tables as studios keep them read as the clean ones, and a slip is never taken for a comment."""

import csv
import io
import re
from zipfile import ZipFile

import pytest
import xlsxwriter

import chronodeck
from chronodeck import InputError
from chronodeck.content.addresses import contents
from chronodeck.content.loader import load_pack
from chronodeck.content.new_pack import write_new_pack
from chronodeck.content.readers.skill_table import SkillRow
from chronodeck.content.stamps import battle_digest
from chronodeck.tables import cells
from chronodeck.tables.findings import Findings
from chronodeck.tables.rows import open_table
from chronodeck.tables.sheets import Sheet

HEADER = "id,name,type,damage_percent,heal_percent\n"
CUT, MEND = "1,Cut,attack,150,\n", "2,Mend,heal,,15\n"
TYPES, LABELS = "int,string,enum,float,float\n", "번호,이름,종류,피해,회복\n"
CLEAN = [(1, "Cut", "attack", 1.5, 0), (2, "Mend", "heal", None, 0.15)]


def read(path):
    """A skills table's rows, and where its findings are."""
    findings = Findings()
    table = open_table(Sheet(path), findings, SkillRow)
    rows = [row for _, row in table.rows(SkillRow)] if table else []
    records = [(r.id, r.name, r.type, r.damage_percent, r.heal_percent) for r in rows]
    return records, findings


@pytest.fixture
def skills(tmp_path):
    def write(text):
        (tmp_path / "skills.csv").write_text(text, encoding="utf-8")
        return read(tmp_path / "skills.csv")

    return write


@pytest.mark.parametrize(
    "text",
    [
        HEADER + TYPES + CUT + MEND,
        TYPES + HEADER + CUT + MEND,
        HEADER + LABELS + TYPES + "both,client,both,server,server\n" + CUT + MEND,
        LABELS + HEADER + "int32,varchar(20),SkillType,float?,list<float>\n" + CUT + MEND,
        HEADER + "고유 키값,화면에 보임,,공격력 대비,최대 체력 대비\n" + TYPES + CUT + MEND,
        HEADER + TYPES + "고유 키값,화면에 보임,,공격력 대비,최대 체력 대비\n" + CUT + MEND,
        HEADER + "스킬 번호,스킬 이름,스킬 종류,얼마나 아픈가,\n" + CUT + MEND,
        f"##var,{HEADER}##type,{TYPES}##,{LABELS},{CUT}##,3,Old,attack,900,\n,{MEND}",
        f",{HEADER},{CUT}#,3,Old,attack,900,\n,{MEND}",
        HEADER
        + "[공격 스킬],,,,\n"
        + CUT
        + "# 3,Old,attack,900,\n// a, b, c, d, e, f\n== Heals ==\n"
        + MEND,
        "#id,name,type,damage_percent,heal_percent,#damage\n1,Cut,attack,150,,900\n" + MEND,
        "n_Id,s_Name,e_Type,f_DamagePercent,fHealPercent\n" + CUT + MEND,
        "SkillId,스킬 이름,Type*,Damage (%),heal_percent:float\n" + CUT + MEND,
        'id(int),"이름\nname",type|enum,데미지%,float:heal\n' + CUT + MEND,
        HEADER + "1.0000000000000002,Cut,attack,149.99999999999997,5.55E-17\n" + MEND,
        HEADER.rstrip() + "," * 16_000 + "\n" + CUT + ",,,,\n" * 60_000 + MEND + "\n" * 9,
    ],
    ids=range(16),
)
def test_it_reads_as_the_clean_table(skills, text):
    assert skills(text) == (CLEAN, [])


@pytest.mark.parametrize(
    "row",
    [
        "3,,,,",
        ",Fireball,,,",
        ",[WIP],,,",
        "Attack skills,,,,",
        "int,Cut,attack,,",
        "int,string,enum,150,",
        "x3,Cut,attack,,",
        "#REF!,Cut,attack,150,",
        "[3],Cut,attack,150,",
        ",#3,attack,,",
    ],
)
@pytest.mark.parametrize("above", ["", TYPES])
def test_a_row_that_is_half_typed_is_an_error_in_the_sheets_own_row(skills, above, row):
    records, findings = skills(f"My skills\n{HEADER}{above}# note\n{row}\n{CUT}{MEND}")
    assert (records, {f.row for f in findings.errors()}) == (CLEAN, {5 if above else 4})


def test_a_name_or_an_index_may_start_with_a_hash(skills):
    assert skills("name,id,type\n#1 Fan,1,heal\n")[0] == [(1, "#1 Fan", "heal", None, 0)]
    assert skills(f"#,{HEADER}#1,{CUT}#2,{MEND}") == (CLEAN, [])


def keyword_errors(write_pack, keywords, **others):
    path = write_pack(
        skills="id,name,type,keywords\n1,Splash,attack,wet\n", keywords=keywords, **others
    )
    found = chronodeck.check_pack(path)
    return [(f.file, f.row, f.column) for f in found if f.severity == "error"]


def test_a_colour_in_the_first_column_is_no_comment(write_pack):
    rows = "colour,id,kind\n#4aa3ff,wet,debuff\n# note\n##4aa3ff,wet,buff\n#4aa3f,dry,buff\n#fff\n"
    assert keyword_errors(write_pack, rows) == [
        ("keywords.csv", 5, "colour"),
        ("keywords.csv", 6, "id"),
    ]


@pytest.mark.parametrize(
    ("row", "column"),
    [
        ("wet,debuff,#DIV/0!,wet.tick 5%", "turns"),
        ("wet,#N/A,3,wet.tick 5%", "kind"),
        ("wet,debuff,3,#DIV/0!", "modifiers"),
        ("wet,debuff,3,wet.tick five", "modifiers"),
    ],
)
def test_a_faulty_keyword_is_not_reported_again_where_it_is_used(write_pack, row, column):
    triggers = "owner,on,do\nwet,turn,damage self wet.tick of attack\n"
    errors = keyword_errors(write_pack, f"id,kind,turns,modifiers\n{row}\n", triggers=triggers)
    assert errors == [("keywords.csv", 2, column)]


@pytest.mark.parametrize("title", ["Damage (x)", "Damage (max)", "cooldown (sec)", "Name (string)"])
def test_a_header_in_another_unit_or_said_twice_is_not_read(skills, title):
    records, findings = skills(f"id,name,type,{title}\n1,Cut,attack,2\n")
    assert records == [(1, "Cut", "attack", None, 0)]
    assert [(f.kind, f.column) for f in findings] == [("unknown-column", title)]


def test_a_finding_names_the_column_as_it_was_typed(skills):
    (finding,) = skills("id,name,type,f_Damage (%)\n1,Cut,attack,lots\n")[1]
    assert finding.column == "f_Damage (%)"


def test_a_percent_sign_in_the_header_is_the_unit_of_its_numbers(tmp_path):
    (tmp_path / "m.csv").write_text("NodeId,Grade,Value (%),Cost (G)\n1,1,0.5,550\n1,2,7,900\n")
    mastery = chronodeck.load_mastery(tmp_path / "m.csv")
    assert (mastery.value(1, 1), mastery.value(1, 2)) == (0.005, 0.07)


def test_only_noise_is_rounded_away():
    assert [
        cells.number(t) for t in ("0.30000000000000004", "0.3333333333333", "999999999999")
    ] == [
        0.3,
        0.3333333333333,
        999_999_999_999,
    ]
    with pytest.raises(ValueError, match="not a whole number"):
        cells.number("1.000001", whole=True)


def test_every_kind_of_table_may_be_kept_so(tmp_path):
    write_new_pack(tmp_path / "game", whole=True, as_workbook=False)
    clean = load_pack(tmp_path / "game")
    for file in (tmp_path / "game").glob("*.csv"):
        header, *rows = csv.reader(io.StringIO(file.read_text("utf-8-sig")))
        with file.open("w", encoding="utf-8", newline="") as out:
            csv.writer(out).writerows(
                [
                    ["##", *(f"s_{title}:string" for title in header)],
                    ["", *["string"] * len(header)],
                    ["", *(f"The {title} of it" for title in header)],
                    ["", "[Section]"],
                    ["#", *rows[0]],
                    *(["", *row] for row in rows),
                ]
            )
    kept = load_pack(tmp_path / "game")
    assert [*contents(kept).values()] == [*contents(clean).values()]
    assert battle_digest(kept) == battle_digest(clean)
    assert len(kept.findings) == len(clean.findings)


def test_a_repeated_bad_value_is_one_finding_with_its_rows(write_pack):
    grades = ["일반"] * 3 + ["희귀", "일반", "D"]
    rows = "".join(f"{n},s{n},attack,{grade}\n" for n, grade in enumerate(grades, 1))
    path = write_pack(
        skills="id,name,type,grade\n" + rows, monsters="id,name,hp,attack,skills\n1,Rat,9,1,2/5\n"
    )
    common, rare = (each for each in chronodeck.check_pack(path) if each.severity == "error")
    assert (common.row, common.rows, rare.row) == (2, (2, 3, 4, 6), 5)
    assert re.fullmatch(
        r"'일반' is no grade.* The grades table defines them.* 4 rows: 2–4, 6\.", common.message
    )


def workbook(path, prepare=lambda book, sheet: None, edit=lambda name, data: data):
    saved = io.BytesIO()
    with xlsxwriter.Workbook(saved) as book:
        sheet = book.add_worksheet("Sheet1")
        sheet.write_row(0, 0, HEADER.strip().split(","))
        sheet.write_row(2, 0, [1, "Cut", "attack"], book.add_format({"bold": True}))
        sheet.write(2, 3, 1.5, book.add_format({"num_format": "0.0%"}))
        sheet.write_row(3, 0, [2, "Mend", "heal", None, 15])
        prepare(book, sheet)
    with ZipFile(saved) as old, ZipFile(path, "w") as new:
        for name in old.namelist():
            if (data := edit(name, old.read(name))) is not None:
                new.writestr(name, data)
    return path


def chart_first(book, _):
    chart = book.add_chart({"type": "bar"})
    chart.add_series({"values": "=Sheet1!$A$3:$A$4"})
    book.add_chartsheet().set_chart(chart)
    book.worksheets_objs.reverse()


def far_blanks(book, sheet):
    for row in (*range(5), 60_000):
        sheet.write_blank(row, 16_383, None, book.add_format({"bold": True}))


def strict(_, data):
    old, new = b"http://schemas.openxmlformats.org/", b"http://purl.oclc.org/ooxml/"
    data = data.replace(old + b"spreadsheetml/2006/main", new + b"spreadsheetml/main")
    return data.replace(
        old + b"officeDocument/2006/relationships", new + b"officeDocument/relationships"
    )


def prefixed(name, data):
    if "worksheets/" not in name:
        return data
    bare = re.sub(rb'(<c) r="[A-C]\d"', rb"\1", data)
    return re.sub(rb"<(/?)(?=\w)", rb"<\1x:", bare).replace(b"xmlns=", b"xmlns:x=")


@pytest.mark.parametrize(
    "odd",
    [
        {"prepare": chart_first},
        {"prepare": far_blanks},
        {"prepare": lambda _, sheet: sheet.merge_range("A2:E2", "Attack skills")},
        {"edit": strict},
        {"edit": prefixed},
        {"edit": lambda _, data: data.replace(b' s="1"', b' s="99"')},
        {"edit": lambda _, data: re.sub(rb"<fill>.*?</fill>", b"<fill/>", data)},
    ],
)
def test_an_odd_workbook_reads_as_the_clean_table(tmp_path, odd):
    assert read(workbook(tmp_path / "skills.xlsx", **odd)) == (CLEAN, [])


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (lambda name, data: data[:400] if "sheet1" in name else data, "no readable workbook"),
        (lambda name, data: None if "sheet1" in name else data, "sheet1.xml is missing"),
        (
            lambda _, data: data.replace(b"<v>15</v>", b"<v>x</v>"),
            "Cell E4 of skills.xlsx is damaged",
        ),
        (
            lambda _, data: data.replace(b"<v>0</v>", b"<v>77</v>"),
            "Cell A1 of skills.xlsx is damaged",
        ),
        (
            lambda _, data: data.replace(b'<row r="4"', b'<row r="4000000000"'),
            "no readable workbook",
        ),
        (lambda _, data: re.sub(rb"<sheet .*?/>", b"", data), "no sheet with cells"),
    ],
)
def test_a_damaged_workbook_gets_a_message(tmp_path, edit, words):
    with pytest.raises(InputError, match=words):
        load_pack(workbook(tmp_path / "skills.xlsx", edit=edit))


def test_any_byte_of_a_workbook_may_be_damaged(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "skills.xlsx") as book:
        book.add_worksheet().write_row(0, 0, ["id", "name", "type"])
    whole, kinds = path.read_bytes(), set()
    for at in range(0, len(whole), 23):
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 0x55]) + whole[at + 1 :])
        kinds.add(tuple(each.kind for each in read(path)[1]))
    assert kinds == {(), ("unreadable",)}


def test_cells_strewn_far_apart_are_refused(tmp_path):
    path = workbook(
        tmp_path / "skills.xlsx", lambda _, sheet: sheet.write_column("XFD9", [1] * 125)
    )
    assert "more than 2,000,000 cells" in read(path)[1][0].message


def test_cells_that_would_make_a_pattern_backtrack_are_refused(write_pack):
    """Before they were mended, these took minutes."""
    spaces, digits, quotes = (
        "a" + " " * 19_000 + "!",
        "1" * 19_000 + "!",
        '"""' + '\\""' * 6000 + '"',
    )
    rows = "".join(f"{n},s{n},attack,{spaces},{digits},{quotes}\n" for n in range(1, 21))
    path = write_pack(
        skills="id,name,type,modifiers,damage,effect_json\n" + rows,
        synergies="id,name,requires,modifiers\n" + f"a,A,{spaces},\n" * 20,
        settings=f"key,value\nrecommended,a{digits}\n",
    )
    assert {each.column for each in chronodeck.check_pack(path) if each.severity == "error"} == {
        *("modifiers", "damage", "effect_json", "requires", "value")
    }
