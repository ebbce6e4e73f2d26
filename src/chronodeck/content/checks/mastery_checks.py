"""Faults that a mastery table can have."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from statistics import median_low

from chronodeck.errors import Message
from chronodeck.progression.mastery import DEFAULT_HERO_GRADE, MasteryStep, Series
from chronodeck.tables.findings import Place

# Prices are whole gold and often rounded, so nearly equal counts as equal.
_TOLERANCE = 0.02
_POINTS = 100

Prices = dict[int, float]  # by rank


def points_gained(series: Series, step: MasteryStep) -> float:
    return round((step.value - series.value(step.node, step.rank - 1)) * _POINTS, 8)


def price_per_point(series: Series, node: int, as_cumulative: bool = False) -> Prices:
    """`as_cumulative` reads each cost as a running total."""
    prices: Prices = {}
    before = 0
    for step in series.steps[node].values():
        points = points_gained(series, step)
        follows = step.rank == 1 or step.rank - 1 in series.steps[node]
        if points > 0 and follows:
            prices[step.rank] = (step.cost - before) / points
        before = step.cost if as_cumulative else 0
    return prices


def check_mastery(steps: Sequence[MasteryStep], table: Place, curve: Prices) -> None:
    """Check every hero grade's series. `curve` is a known price curve, for a table's lone node."""
    reported: set[tuple[str, int]] = set()
    hero_grades = {step.hero_grade for step in steps if step.hero_grade is not None}
    for hero_grade in sorted({*hero_grades, DEFAULT_HERO_GRADE}):
        for kind, step, column, message in _faults(Series(steps, hero_grade), curve):
            if (kind, step.row) not in reported:
                reported.add((kind, step.row))
                place = replace(table, row=step.row, id=step.node)
                (place.warn if kind == "uneven-price" else place.error)(kind, message, column)


def _faults(series: Series, curve: Prices) -> Iterable[tuple[str, MasteryStep, str, str]]:
    sound = []
    for node, steps in series.steps.items():
        before = 0
        for step in steps.values():
            if step.rank > before + 1:
                gap = f"{before + 1}" + (f"–{step.rank - 1}" if step.rank > before + 2 else "")
                yield (
                    "missing-grade",
                    step,
                    "grade",
                    Message("Node {node} has no row for grade {gap}.", node=node, gap=gap),
                )
            if step.cost > 0 and points_gained(series, step) <= 0:
                message = Message(
                    "Grade {grade} of node {node} costs {cost:,} G and adds nothing.",
                    grade=step.rank,
                    node=node,
                    cost=step.cost,
                )
                yield "zero-value", step, "value", message
            before = step.rank
        if _is_cumulative(series, node, curve):
            costs = [step.cost for step in steps.values()]
            message = Message(
                "Node {node}'s costs are running totals, typed where each step's own price "
                "belongs: it would cost {total:,} G in place of {cost:,} G.",
                node=node,
                total=sum(costs),
                cost=costs[-1],
            )
            yield "cumulative-cost", list(steps.values())[1], "cost", message
        else:
            sound.append(node)
    yield from _uneven_prices(series, sound)


def _agree(first: Prices, second: Prices) -> bool:
    shared = first.keys() & second.keys()
    return len(shared) > 1 and all(_is_near(first[rank], second[rank]) for rank in shared)


def _is_near(first: float, second: float) -> bool:
    return abs(first - second) <= _TOLERANCE * max(first, second)


def _is_cumulative(series: Series, node: int, curve: Prices) -> bool:
    """Whether its differences fit another node's prices, or the curve, and its costs do not."""
    typed = price_per_point(series, node)
    differences = price_per_point(series, node, as_cumulative=True)
    others = [price_per_point(series, other) for other in series.nodes if other != node]
    return any(
        _agree(differences, reference) and not _agree(typed, reference)
        for reference in [*others, curve]
    )


def _uneven_prices(series: Series, nodes: list[int]) -> Iterable[tuple[str, MasteryStep, str, str]]:
    prices = {node: price_per_point(series, node) for node in nodes}
    for node, own in prices.items():
        for rank, price in own.items():
            usual = median_low(each[rank] for each in prices.values() if rank in each)
            if not _is_near(price, usual):
                message = Message(
                    "At grade {grade} a point costs {price:,.0f} G in node {node} and "
                    "{usual:,.0f} G in another.",
                    grade=rank,
                    price=price,
                    node=node,
                    usual=usual,
                )
                yield "uneven-price", series.steps[node][rank], "cost", message
