"""The figures of the mastery design, with its errata."""

from datetime import datetime

import pytest
from openpyxl import Workbook, load_workbook

import chronodeck
from chronodeck.cli import mastery as mastery_commands

CURVE = [550, 2310, 5445, 10120, 16555, 24970]
NODE_1 = ([0.01, 0.02, 0.03, 0.04, 0.05, 0.06], CURVE)
NODE_2 = ([0.07, 0.14, 0.21, 0.28, 0.35], [3850, 16170, 38115, 70840, 115885])
NODE_3 = ([0.05, 0.10, 0.15, 0.20, 0.25], [2750, 11550, 27225, 50600, 82775])
RUNNING_TOTALS = (NODE_2[0], [3850, 20020, 58135, 128975, 244860])
OLD_NODE_2 = ([0.05, 0.07, 0.10, 0.15, 0.20, 0.30], [2750, 4620, 16335, 50600, 82775, 249700])
FULL = {1: 6, 2: 5, 3: 5}


@pytest.fixture
def table(tmp_path):
    def write(*nodes, name="Mastery.csv", skip=None):
        lines = [
            f"{node},{grade},{value},{cost}"
            for node, columns in enumerate(nodes, 1)
            for grade, (value, cost) in enumerate(zip(*columns, strict=True), 1)
            if (node, grade) != skip
        ]
        (tmp_path / name).write_text("\n".join(["NodeId,Grade,f_Value,l_Cost", *lines, ""]))
        return tmp_path / name

    return write


def test_a_new_hero_has_no_bonus():
    mastery = chronodeck.load_mastery()
    assert (mastery.ratio({}), mastery.final_attack(22, {})) == (0, 22)


def test_each_node_has_its_own_maximum_and_never_reads_as_zero_past_it():
    mastery = chronodeck.load_mastery(hero_grade=6)
    assert [mastery.max_grade(node) for node in mastery.nodes] == [6, 5, 5]
    assert (mastery.next_cost(1, 5), mastery.next_cost(2, 5), mastery.value(2, 6)) == (
        24970,
        None,
        0.35,
    )


def test_the_final_attack_formula():
    mastery = chronodeck.load_mastery(hero_grade=6)
    assert mastery.ratio(FULL) == 0.66
    assert mastery.final_attack(100, FULL, gacha=1.08) == pytest.approx(296)
    with pytest.raises(chronodeck.InputError, match=r"0 to 1\.08"):
        mastery.final_attack(100, FULL, gacha=1.09)


def test_the_report_has_every_step_total_and_price(cli):
    report = cli("mastery", "report", "--hero-grade", 6, "--json").json
    nodes = report["nodes"]
    assert [(n["max_grade"], n["value"], n["cost"]) for n in nodes] == [
        (6, 0.06, 59_950),
        (5, 0.35, 244_860),
        (5, 0.25, 174_900),
    ]
    assert [[step["cost"] for step in n["steps"]] for n in nodes] == [CURVE, NODE_2[1], NODE_3[1]]
    assert [step["cumulative"] for step in nodes[1]["steps"]] == RUNNING_TOTALS[1]
    assert [step["cumulative"] for step in nodes[2]["steps"]] == [2750, 14300, 41525, 92125, 174900]
    for node in nodes:
        assert [step["price_per_point"] for step in node["steps"]] == CURVE[: node["max_grade"]]
    assert (report["ratio"], report["cost"], report["findings"]) == (0.66, 479_710, [])
    assert (report["multiplier"], report["all_layers_multiplier"]) == (1.66, 2.96)
    assert round(2_520_000 / report["cost"], 3) == 5.253


def test_the_default_hero_grade_is_four(cli):
    report = cli("mastery", "report", "--json").json
    assert (report["ratio"], report["cost"]) == (0.30, 126_390)


def test_compare_prints_the_designs_comparisons(cli, table):
    old = table(NODE_1, OLD_NODE_2, NODE_1, name="old.csv")
    longer = table(
        NODE_1,
        ([*NODE_2[0], 0.42], [*NODE_2[1], 174_790]),
        ([*NODE_3[0], 0.30], [*NODE_3[1], 124_850]),
    )
    budgets = ("--budget", "B1=1,056,056", "--budget", "B2=510496")
    rows = cli("mastery", "compare", old, "@4", "@5", "@6", longer, *budgets, "--json").json[
        "tables"
    ]

    def column(key, scale=1, digits=2):
        return [round(row[key] * scale, digits) for row in rows]

    assert column("ratio") == [0.42, 0.30, 0.46, 0.66, 0.78]
    assert column("attack") == [31.24, 28.60, 32.12, 36.52, 39.16]
    assert column("multiplier_change", 100, 1) == [0, -8.5, 2.8, 16.9, 25.4]
    assert column("cost")[:4] == [526_680, 126_390, 244_200, 479_710]
    assert column("cost_change", 100, 1)[:4] == [0, -76.0, -53.6, -8.9]
    shares = [[round(100 * share, 1) for share in row["cost_shares"].values()] for row in rows[1:4]]
    assert shares == [[12.0, 24.8], [23.1, 47.8], [45.4, 94.0]]
    assert column("all_layers_bonus") == [1.72, 1.60, 1.76, 1.96, 2.08]
    assert column("all_layers_bonus_change", 100, 1) == [0, -7.0, 2.3, 14.0, 20.9]
    assert column("all_layers_multiplier_change", 100, 1)[3] == 8.8
    assert column("bonus_to_base_budget")[::3] == [2.69, 3.06]
    assert column("gacha_to_budget")[::3] == [1.69, 1.23]
    assert "+16.9%" in cli("mastery", "compare", old, "@6").out


@pytest.mark.parametrize(
    ("nodes", "skip", "found", "code"),
    [
        ((NODE_1, RUNNING_TOTALS, NODE_3), None, [("cumulative-cost", 2)], 1),
        ((RUNNING_TOTALS,), None, [("cumulative-cost", 1)], 1),
        (
            (([0.1, 0.2, 0.3], [100, 300, 500]), ([0.1, 0.2, 0.3], [100, 400, 900])),
            None,
            [("cumulative-cost", 2)],
            1,
        ),
        ((NODE_1, ([*NODE_2[0], 0], [*NODE_2[1], 9])), None, [("zero-value", 2)], 1),
        ((NODE_1, ([*NODE_2[0], 0.35], [*NODE_2[1], 9])), None, [("zero-value", 2)], 1),
        ((NODE_1, NODE_2), (2, 3), [("missing-grade", 2)], 1),
        (
            (NODE_1, NODE_2, (NODE_3[0], [2750, 20_000, 27225, 50600, 82775])),
            None,
            [("uneven-price", 3)],
            0,
        ),
        ((NODE_1, OLD_NODE_2, NODE_1), None, [], 0),
    ],
)
def test_the_report_finds_a_tables_faults(cli, table, nodes, skip, found, code):
    ran = cli("mastery", "report", table(*nodes, skip=skip), "--json")
    assert ([(f["kind"], f["id"]) for f in ran.json["findings"]], ran.code) == (found, code)


def test_running_totals_typed_as_steps_come_to_455_840(cli, table):
    assert (
        cli("mastery", "report", table(NODE_1, RUNNING_TOTALS), "--json").json["nodes"][1]["cost"]
        == 455_840
    )


def test_reprice_writes_only_when_told_and_never_over_a_backup(cli, table, monkeypatch):
    monkeypatch.setattr(
        mastery_commands,
        "datetime",
        type("Frozen", (), {"now": lambda: datetime(2026, 8, 23, 9, 5)}),
    )
    path = table(NODE_1, RUNNING_TOTALS)
    faulty = path.read_bytes()
    assert [c["new"] for c in cli("mastery", "reprice", path, "--json").json["changes"]] == NODE_2[
        1
    ][1:]
    assert path.read_bytes() == faulty
    cli("mastery", "reprice", path, "--write")
    mended = path.read_bytes()
    assert mended == table(NODE_1, NODE_2, name="clean.csv").read_bytes()
    cli("mastery", "reprice", path, "--curve", "1,2,3,4,5,6", "--write")
    backups = {file.name: file.read_bytes() for file in path.parent.glob("*.bak_*")}
    assert backups == {
        "Mastery.csv.bak_20260823_0905.csv": faulty,
        "Mastery.csv.bak_20260823_0905_2.csv": mended,
    }


def test_reprice_keeps_a_files_encoding_separator_and_other_columns(cli, tmp_path):
    text = "마스터리 가격표\r\n노드;단계;수치;비용;비고\r\n1;1;0,07;{};첫 번째 단계입니다\r\n"
    (tmp_path / "m.csv").write_bytes(text.format(1).encode("cp949"))
    cli("mastery", "reprice", tmp_path / "m.csv", "--curve", "550", "--write")
    assert (tmp_path / "m.csv").read_bytes() == text.format(3850).encode("cp949")


def test_reprice_edits_a_workbook_in_place(cli, tmp_path):
    book = Workbook()
    for place, cells in enumerate([["NodeId", "Grade", "f_Value", "l_Cost"], [1, 1, 0.07, 1]], 3):
        for column, value in enumerate(cells, 2):
            book.active.cell(place, column, value)
    book.create_sheet("Notes")["A1"] = "=1+1"
    book.save(tmp_path / "m.xlsx")
    cli("mastery", "reprice", tmp_path / "m.xlsx", "--curve", "550", "--write")
    saved = load_workbook(tmp_path / "m.xlsx")
    assert (saved.active["E4"].value, saved["Notes"]["A1"].value) == (3850, "=1+1")
