"""`check`, and the `mastery` commands."""

import re
from datetime import datetime
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option, Typer

from chronodeck.cli import options as opt
from chronodeck.cli.options import parsed
from chronodeck.cli.output import out, print_findings, print_json, print_table
from chronodeck.content import cells
from chronodeck.content.findings import Findings
from chronodeck.content.loader import inspect_pack, load_mastery, load_pack
from chronodeck.content.progress_tables import MasteryRow
from chronodeck.errors import InputError
from chronodeck.lab import mastery_reports
from chronodeck.lab.table_edits import write_column

mastery = Typer(help="Report on, compare and reprice mastery tables.", no_args_is_help=True)

MasteryPath = Annotated[Path | None, Argument(help="A mastery table. Default: the pack's.")]


def _exit_on_errors(findings: Findings) -> None:
    if findings.errors():
        raise Exit(1)


def check(
    path: Annotated[Path | None, Argument(help="A pack. Default: the bundled one.")] = None,
    pack: opt.PackOption = None,
    lang: opt.Lang = None,
    as_json: opt.AsJson = False,
) -> None:
    """List every error and warning in a pack. Exits 1 if there is an error."""
    loaded = inspect_pack(path or pack)
    world, findings = loaded.world, loaded.findings
    counts = {
        "skills": len(world.books),
        "monsters": len(world.species),
        "dungeons": len(world.dungeons),
    }
    if as_json:
        listed = [finding.to_dict() for finding in findings]
        print_json(counts | {"findings": listed})
    else:
        errors, _ = findings.errors(), opt.language(lang)
        # Errors come last, where a long list leaves them in sight.
        print_findings([*(f for f in findings if f.severity != "error"), *errors], _)
        summary = _(
            "{skills} skills, {monsters} monsters, {dungeons} dungeons; "
            "errors: {errors}, warnings: {warnings}",
            **counts,
            errors=len(errors),
            warnings=len(findings) - len(errors),
        )
        out.print(summary)
    _exit_on_errors(findings)


@mastery.command()
def report(
    file: MasteryPath = None,
    hero_grade: opt.HeroGrade = None,
    pack: opt.PackOption = None,
    as_json: opt.AsJson = False,
) -> None:
    """Show each step's cost and price a point, the totals, and the table's faults."""
    loaded = load_mastery(file, pack)
    grade = loaded.mastery.grade_or_first(hero_grade)
    data = mastery_reports.report(loaded, grade)
    if as_json:
        print_json(data)
    else:
        for node in data["nodes"]:
            steps = (
                (
                    step["grade"],
                    f"{step['value']:g}",
                    f"{step['cost']:,}",
                    f"{step['cumulative']:,}",
                    _show(step["price_per_point"], ",.0f"),
                )
                for step in node["steps"]
            )
            headers = ("Grade", "Value", "Step cost", "Cumulative", "Price a point")
            print_table(f"Node {node['node']}", headers, steps)
        rows = [
            ("Cost", f"{data['cost']:,} G"),
            ("Mastery ratio", f"{data['ratio']:g}"),
            ("Multiplier alone", f"×{data['multiplier']:g}"),
            ("Bonus with all layers", f"{data['all_layers_bonus']:g}"),
            ("Multiplier with all layers", f"×{data['all_layers_multiplier']:g}"),
        ]
        print_table(f"Full mastery at hero grade {grade}", ("", ""), rows)
        print_findings(loaded.findings, opt.language())
    _exit_on_errors(loaded.findings)


@mastery.command()
def compare(
    tables: Annotated[
        list[str], Argument(help="FILE, FILE@6 for a hero grade, or @6 for the pack's table.")
    ],
    hero_grade: opt.HeroGrade = None,
    budget: Annotated[
        list[str] | None, Option(help="NAME=GOLD: another system's total, to show costs against.")
    ] = None,
    pack: opt.PackOption = None,
    as_json: opt.AsJson = False,
) -> None:
    """Compare tables with the first: power, cost, and the limit with all layers."""
    loaded = []
    for label in tables:
        match = re.fullmatch(r"(.*)@(\d{1,3})", label)
        name, grade = (match[1], int(match[2])) if match else (label, hero_grade)
        table = load_mastery(Path(name) if name else None, pack).mastery
        loaded.append((label, table, table.grade_or_first(grade)))
    budgets = {
        name: _positive(gold, "--budget")
        for name, _, gold in (each.rpartition("=") for each in budget or ())
    }
    base_attack = load_pack(pack).world.hero.at(1, "attack")
    rows = mastery_reports.compare(loaded, base_attack, budgets)
    if as_json:
        return print_json({"tables": rows})

    def show(title: str, *columns: tuple[str, str, str]) -> None:
        lines = ([r["table"], *(_show(r[key], form) for _, key, form in columns)] for r in rows)
        print_table(title, ["Table", *(header for header, _, _ in columns)], lines)

    show(
        "Mastery alone",
        ("Ratio", "ratio", ".2f"),
        ("Multiplier", "multiplier", ".2f"),
        (f"Attack {base_attack:g}", "attack", ".2f"),
        ("Change", "multiplier_change", "+.1%"),
    )
    for row in rows:
        row |= {f"share of {name}": share for name, share in row["cost_shares"].items()}
    shares = ((f"Of {name}", f"share of {name}", ".1%") for name in budgets)
    show("Cost", ("Gold", "cost", ","), *shares, ("Change", "cost_change", "+.1%"))
    return show(
        "With promotion and gacha at their limits",
        ("Bonus", "all_layers_bonus", ".2f"),
        ("Change", "all_layers_bonus_change", "+.1%"),
        ("Multiplier", "all_layers_multiplier", ".2f"),
        ("Change", "all_layers_multiplier_change", "+.1%"),
        ("Bonus ÷ first's budget", "bonus_to_base_budget", ".2f"),
        ("Gacha ÷ budget", "gacha_to_budget", ".2f"),
    )


@mastery.command()
def reprice(
    file: MasteryPath = None,
    curve: Annotated[
        str, Option(help="Gold a point at each grade, as 550,2310,…. Default: the first node's.")
    ] = "",
    write: Annotated[bool, Option("--write", help="Replace the file, after a backup.")] = False,
    pack: opt.PackOption = None,
    as_json: opt.AsJson = False,
) -> None:
    """Derive every step's cost from a price curve, and show what would change."""
    loaded = load_mastery(file, pack)
    if write and loaded.is_bundled:
        raise InputError("--write needs a table of your own; the bundled one is not changed.")
    prices = [_positive(item, "--curve") for item in cells.split(curve)]
    changes = [r for r in mastery_reports.reprice(loaded.mastery, prices) if r.cost != r.step.cost]
    backup = None
    if write and changes:
        costs = {change.step.row: change.cost for change in changes}
        backup = write_column(loaded.table, MasteryRow, "cost", costs, datetime.now())
    rows = [
        {
            "row": c.step.row,
            "node": c.step.node,
            "grade": c.step.grade,
            "old": c.step.cost,
            "new": c.cost,
        }
        for c in changes
    ]
    if as_json:
        return print_json({"changes": rows, "backup": backup and str(backup)})
    lines = ([*(f"{n:,}" for n in row.values()), f"{row['new'] - row['old']:+,}"] for row in rows)
    print_table("New costs", ("Row", "Node", "Grade", "Old", "New", "Difference"), lines)
    if backup is not None:
        if loaded.table.sheet.in_workbook:
            out.print("If it has formulas, open and save it once: their values were not kept.")
        return out.print(f"Written. The old table is {backup}")
    return out.print("Add --write to save these." if changes else "Every cost is on the curve.")


def _show(value: float | None, form: str) -> str:
    return "–" if value is None else format(value, form)


def _positive(text: str, option: str) -> float:
    value = parsed(option, cells.number, text)
    if value <= 0:
        raise InputError("{option}: {value:g} is not above 0.", option=option, value=value)
    return value
