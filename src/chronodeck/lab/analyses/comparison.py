"""Decks or packs on shared seeds, which makes their difference far surer than either."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from chronodeck.battle.series import Ending
from chronodeck.content.pack import LoadedPack
from chronodeck.lab.analyses.intervals import (
    Interval,
    mean_interval,
    paired_interval,
    wilson_interval,
)
from chronodeck.lab.runner import workers
from chronodeck.lab.runner.contest import lone_entrant
from chronodeck.lab.runner.scenario import Scenario

MEASURES = ("win_rate", "mean_turns", "hp_left")
Sums = Counter[str]  # integers, so that they add up alike in any order

_HP_STEPS = 10_000
_FEWEST_TO_BE_CLEAR = 10


@dataclass(frozen=True)
class Side:
    pack: LoadedPack
    scenario: Scenario
    deck: str

    def endings(self, seed: int, first: int, count: int) -> list[Ending]:
        entrant = lone_entrant(self.pack, self.scenario, self.pack.deck(self.deck))
        return entrant.endings(seed, first, count)


def compare(
    sides: Sequence[Side], battles: int, seed: int, executor: workers.Executor
) -> list[dict[str, Any]]:
    """Each of the other sides against the first."""
    starts = workers.batch_starts(battles)
    totals: list[Sums] = [Counter() for _ in sides[1:]]
    for batch in executor.map(partial(_batch, sides, seed, starts), starts):
        for total, sums in zip(totals, batch, strict=True):
            total.update(sums)
    return [differences(total) for total in totals]


def _batch(sides: Sequence[Side], seed: int, starts: range, start: int) -> list[Sums]:
    tries = (seed, start, workers.batch_size(starts, start))
    first = sides[0].endings(*tries)
    return [paired_sums(first, side.endings(*tries)) for side in sides[1:]]


def _columns(endings: Iterable[Ending]) -> Iterable[Sequence[int]]:
    rows = ((won, turns, round(hp * _HP_STEPS) * won) for won, turns, hp, _ in endings)
    return zip(*rows, strict=True)


def paired_sums(one: Sequence[Ending], other: Sequence[Ending]) -> Sums:
    sums = Counter(tries=len(one))
    for name, first, second in zip(MEASURES, _columns(one), _columns(other), strict=True):
        sums[f"{name} a"], sums[f"{name} b"] = sum(first), sum(second)
        sums[f"{name} squares"] = sum((b - a) ** 2 for a, b in zip(first, second, strict=True))
    return sums


def differences(sums: Sums) -> dict[str, Any]:
    """Each is the second side less the first, and is `clear` if its interval leaves out zero."""
    tries = sums["tries"]

    def measure(name: str) -> dict[str, Any]:
        unit = _HP_STEPS if name == "hp_left" else 1
        first, second, squares = (sums[f"{name} {part}"] for part in ("a", "b", "squares"))
        interval: Interval = (paired_interval if name == "win_rate" else mean_interval)(
            second - first, squares, tries
        )
        return {
            "a": first / tries / unit,
            "b": second / tries / unit,
            "difference": (second - first) / tries / unit,
            "ci": (interval[0] / unit, interval[1] / unit),
            "clear": tries >= _FEWEST_TO_BE_CLEAR and (interval[0] > 0 or interval[1] < 0),
        }

    measures = {name: measure(name) for name in MEASURES}
    measures["win_rate"]["b_ci"] = wilson_interval(sums["win_rate b"], tries)
    return measures
