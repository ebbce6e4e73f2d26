"""Reports on mastery tables: one in full, several side by side, and new prices."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from chronodeck.battle.rounding import half_up
from chronodeck.content.checks.mastery_checks import points_gained, price_per_point
from chronodeck.content.loader import MasteryFile
from chronodeck.errors import InputError
from chronodeck.progression.mastery import Mastery, MasteryStep, Series

Json = dict[str, Any]


def totals(mastery: Mastery, hero_grade: int) -> Json:
    """A series bought in full: alone, and with promotion and gacha at their limits."""
    mastery.require_hero_grade(hero_grade)
    series = mastery.series(hero_grade)
    if not series.nodes:
        raise InputError(
            "The table has no row for hero grade {grade}; try --hero-grade.", grade=hero_grade
        )
    ratio = series.ratio(series.full())
    promotion = max(each.bonus for each in mastery.promotions)
    bonus = round(promotion + ratio + mastery.gacha_cap, 10)
    return {
        "hero_grade": hero_grade,
        "ratio": ratio,
        "cost": series.total_cost(series.full()),
        "multiplier": round(1 + ratio, 10),
        "budget": round(promotion + ratio, 10),
        "all_layers_bonus": bonus,
        "all_layers_multiplier": round(1 + bonus, 10),
    }


def report(loaded: MasteryFile, hero_grade: int) -> Json:
    series = loaded.mastery.series(hero_grade)
    return totals(loaded.mastery, hero_grade) | {
        "nodes": [_node(series, node) for node in series.nodes],
        "findings": [finding.to_dict() for finding in loaded.findings],
    }


def _node(series: Series, node: int) -> Json:
    top = series.max_rank(node)
    prices = price_per_point(series, node)
    return {
        "node": node,
        "max_grade": top,
        "value": series.value(node, top),
        "cost": series.spent(node, top),
        "steps": [
            {
                "grade": rank,
                "value": step.value,
                "cost": step.cost,
                "cumulative": series.spent(node, rank),
                "price_per_point": round(prices[rank], 2) if rank in prices else None,
            }
            for rank, step in series.steps[node].items()
        ],
    }


def compare(
    tables: Sequence[tuple[str, Mastery, int]], base_attack: float, budgets: Mapping[str, float]
) -> list[Json]:
    """Each labelled table at its hero grade, against the first."""
    rows: list[Json] = [
        {"table": label} | totals(mastery, grade) for label, mastery, grade in tables
    ]
    base = rows[0]
    for row, (_, mastery, _) in zip(rows, tables, strict=True):
        row["attack"] = round(base_attack * row["multiplier"], 10)
        for key in ("multiplier", "cost", "all_layers_bonus", "all_layers_multiplier"):
            row[f"{key}_change"] = row[key] / base[key] - 1 if base[key] else None
        row["cost_shares"] = {name: row["cost"] / gold for name, gold in budgets.items()}
        row["bonus_to_base_budget"] = _ratio(row["all_layers_bonus"], base["budget"])
        row["gacha_to_budget"] = _ratio(mastery.gacha_cap, row["budget"])
    return rows


def _ratio(part: float, whole: float) -> float | None:
    return part / whole if whole else None


@dataclass(frozen=True)
class Repricing:
    step: MasteryStep
    old: int | None
    cost: int


def reprice(loaded: MasteryFile, curve: Sequence[float]) -> list[Repricing]:
    """The steps that are off their grade's price a point; with no curve, the first node's."""
    mastery, blank = loaded.mastery, loaded.unpriced_rows
    prices = dict(enumerate(curve, 1))
    if not prices:
        first = mastery.series(mastery.first_hero_grade)
        for node in first.nodes[:1]:
            known = price_per_point(first, node).items()
            prices = {rank: p for rank, p in known if first.steps[node][rank].row not in blank}
    repriced = []
    for step in mastery.steps:
        series = mastery.series(mastery.hero_grade_or_first(step.hero_grade))
        if step.rank > 1 and step.rank - 1 not in series.steps[step.node]:
            raise InputError(
                "Row {row}: node {node} has no grade {grade}, so the step after it has no price.",
                row=step.row,
                node=step.node,
                grade=step.rank - 1,
            )
        if step.rank not in prices:
            raise InputError(
                "Row {row}: the curve has no price for grade {grade}; give one with --curve.",
                row=step.row,
                grade=step.rank,
            )
        cost = half_up(prices[step.rank] * points_gained(series, step))
        repriced.append(Repricing(step, None if step.row in blank else step.cost, cost))
    return [each for each in repriced if each.cost != each.old]
