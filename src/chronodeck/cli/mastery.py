"""The `mastery` commands."""

import re
from datetime import datetime
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option, Typer

from chronodeck.cli import options as opt
from chronodeck.cli.options import parsed
from chronodeck.cli.output import out, print_findings, print_json, print_table, print_written
from chronodeck.content.loader import load_mastery, load_pack
from chronodeck.content.pack_files import is_bundled
from chronodeck.content.write_back import write_costs
from chronodeck.errors import InputError
from chronodeck.lab.analyses import mastery_reports
from chronodeck.tables import cells

mastery = Typer(help="Report on, compare and reprice mastery tables.", no_args_is_help=True)

MasteryPath = Annotated[Path | None, Argument(help="A mastery table. Default: the pack's.")]


@mastery.command()
def report(
    file: MasteryPath = None,
    hero_grade: opt.HeroGrade = None,
    pack: opt.PackOption = None,
    lang: opt.Lang = None,
    as_json: opt.AsJson = False,
) -> None:
    """Show each step's cost and price a point, the totals, and the table's faults."""
    loaded = load_mastery(file, pack)
    grade = loaded.mastery.hero_grade_or_first(hero_grade)
    data = mastery_reports.report(loaded, grade)
    if as_json:
        print_json(data)
    else:
        _ = opt.language(lang)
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
            headers = (_("Grade"), _("Value"), _("Step cost"), _("Cumulative"), _("Price a point"))
            print_table(_("Node {node}", node=node["node"]), headers, steps)
        rows = [
            (_("Cost"), f"{data['cost']:,} G"),
            (_("Mastery ratio"), f"{data['ratio']:g}"),
            (_("Multiplier alone"), f"×{data['multiplier']:g}"),
            (_("Bonus with all layers"), f"{data['all_layers_bonus']:g}"),
            (_("Multiplier with all layers"), f"×{data['all_layers_multiplier']:g}"),
        ]
        print_table(_("Full mastery at hero grade {grade}", grade=grade), ("", ""), rows)
        print_findings(loaded.findings, _)
    if loaded.findings.errors():
        raise Exit(1)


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
    lang: opt.Lang = None,
    as_json: opt.AsJson = False,
) -> None:
    """Compare tables with the first: power, cost, and the limit with all layers."""
    loaded = []
    for label in tables:
        match = re.fullmatch(r"(.*)@(\d{1,3})", label)
        name, grade = (match[1], int(match[2])) if match else (label, hero_grade)
        table = load_mastery(Path(name) if name else None, pack).mastery
        loaded.append((label, table, table.hero_grade_or_first(grade)))
    budgets = {
        name: _positive(gold, "--budget")
        for name, _sign, gold in (each.rpartition("=") for each in budget or ())
    }
    base_attack = load_pack(pack).world.hero.at(1, "attack")
    rows = mastery_reports.compare(loaded, base_attack, budgets)
    if as_json:
        return print_json({"tables": rows})
    _ = opt.language(lang)

    def show(title: str, *columns: tuple[str, str, str]) -> None:
        lines = (
            [r["table"], *(_show(r[key], form) for _header, key, form in columns)] for r in rows
        )
        print_table(title, [_("Table"), *(column[0] for column in columns)], lines)

    show(
        _("Mastery alone"),
        (_("Ratio"), "ratio", ".2f"),
        (_("Multiplier"), "multiplier", ".2f"),
        (_("Attack {attack:g}", attack=base_attack), "attack", ".2f"),
        (_("Change"), "multiplier_change", "+.1%"),
    )
    for row in rows:
        row |= {f"share of {name}": share for name, share in row["cost_shares"].items()}
    shares = ((_("Of {name}", name=name), f"share of {name}", ".1%") for name in budgets)
    show(_("Cost"), (_("Gold"), "cost", ","), *shares, (_("Change"), "cost_change", "+.1%"))
    return show(
        _("With promotion and gacha at their limits"),
        (_("Bonus"), "all_layers_bonus", ".2f"),
        (_("Change"), "all_layers_bonus_change", "+.1%"),
        (_("Multiplier"), "all_layers_multiplier", ".2f"),
        (_("Change"), "all_layers_multiplier_change", "+.1%"),
        (_("Bonus ÷ first's budget"), "bonus_to_base_budget", ".2f"),
        (_("Gacha ÷ budget"), "gacha_to_budget", ".2f"),
    )


@mastery.command()
def reprice(
    file: MasteryPath = None,
    curve: Annotated[
        str, Option(help="Gold a point at each grade, as 550,2310,…. Default: the first node's.")
    ] = "",
    write: Annotated[bool, Option("--write", help="Change those cells, after a backup.")] = False,
    pack: opt.PackOption = None,
    lang: opt.Lang = None,
    as_json: opt.AsJson = False,
) -> None:
    """Derive every step's cost from a price curve, and show what would change."""
    loaded = load_mastery(file, pack, unpriced=True)
    if write and is_bundled(loaded.table.sheet.path):
        raise InputError("--write needs a table of your own; the bundled one is not changed.")
    prices = [_positive(item, "--curve") for item in cells.split(curve)]
    changes = mastery_reports.reprice(loaded, prices)
    written = None
    if write and changes:
        costs = {change.step.row: change.cost for change in changes}
        written = write_costs(loaded, costs, datetime.now())
    rows = [
        {"row": c.step.row, "node": c.step.node, "grade": c.step.rank, "old": c.old, "new": c.cost}
        for c in changes
    ]
    if as_json:
        return print_json({"changes": rows, "backup": written and str(written.backups[0])})
    _ = opt.language(lang)
    lines = (
        [*(_show(n, ",") for n in row.values()), f"{change.cost - change.step.cost:+,}"]
        for row, change in zip(rows, changes, strict=True)
    )
    print_table(
        _("New costs"),
        (_("Row"), _("Node"), _("Grade"), _("Old cost"), _("New cost"), _("Difference")),
        lines,
    )
    if written:
        return print_written(written, _)
    return out.print(
        _("Add --write to save these.") if changes else _("Every cost is on the curve.")
    )


def _show(value: float | None, form: str) -> str:
    return "–" if value is None else format(value, form)


def _positive(text: str, option: str) -> float:
    value = parsed(option, cells.number, text)
    if value <= 0:
        raise InputError("{option}: {value:g} is not above 0.", option=option, value=value)
    return value
