"""Decks or packs on shared seeds, which makes their difference far surer than either."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from operator import mul, sub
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
# Integers, so that they add up alike in any order.
Sums = Counter[str]
Columns = dict[str, Sequence[int]]  # each measure of each try, in steps

_SHARE_STEPS = 10_000
STEPS = {
    "win_rate": 1,
    "mean_turns": 1,
    "hp_left": _SHARE_STEPS,
    "progress": _SHARE_STEPS,  # the share of the foes' HP taken, or of the run got through
    "damage_a_turn": 100,  # only against the dummy
}
_FEWEST_TO_BE_CLEAR = 10


@dataclass(frozen=True)
class Side:
    pack: LoadedPack
    scenario: Scenario
    deck: str

    def columns(self, seed: int, first: int, count: int) -> Columns:
        entrant = lone_entrant(self.pack, self.scenario, self.pack.deck(self.deck))
        if not self.scenario.target.has_dummy:
            return _columns(entrant.endings(seed, first, count))
        fought = entrant.endings_with_damage(seed, first, count)
        rates = [dealt * STEPS["damage_a_turn"] // ending[1] for ending, dealt in fought]
        return _columns([ending for ending, _ in fought]) | {"damage_a_turn": rates}


def compare(
    sides: Sequence[Side], battles: int, seed: int, executor: workers.Executor
) -> list[dict[str, Any]]:
    """Each of the other sides against the first."""
    return list(map(differences, sums_against_first(sides, battles, seed, executor)))


def sums_against_first(
    sides: Sequence[Side], battles: int, seed: int, executor: workers.Executor
) -> list[Sums]:
    starts = workers.batch_starts(battles, len(sides))
    totals: list[Sums] = [Counter() for _ in sides[1:]]
    for batch in executor.map(partial(_batch, sides, seed, starts), starts):
        for total, sums in zip(totals, batch, strict=True):
            total.update(sums)
    return totals


def _batch(sides: Sequence[Side], seed: int, starts: range, start: int) -> list[Sums]:
    tries = (seed, start, workers.batch_size(starts, start))
    first, *others = (side.columns(*tries) for side in sides)
    gains = [{name: list(map(sub, other[name], first[name])) for name in first} for other in others]
    batch = [_sums(first, gain) for gain in gains]
    for sums, gain in zip(batch, gains, strict=True):
        # These tell how surely one side's gain is known as a multiple of the second side's.
        sums.update(
            {f"{name} products": sum(map(mul, gain[name], gains[0][name])) for name in gain}
        )
    return batch


def _columns(endings: Sequence[Ending]) -> Columns:
    won, turns, hp, progress = zip(*endings, strict=True)
    return {
        "win_rate": won,
        "mean_turns": turns,
        "hp_left": [round(share * _SHARE_STEPS) for share in map(mul, hp, won)],
        "progress": [round(share * _SHARE_STEPS) for share in progress],
    }


def _sums(first: Columns, gains: Mapping[str, Sequence[int]]) -> Sums:
    sums = Counter(tries=len(first["win_rate"]))
    for name, gain in gains.items():
        sums[f"{name} a"] = sum(first[name])
        sums[f"{name} b"] = sums[f"{name} a"] + sum(gain)
        sums[f"{name} squares"] = sum(map(mul, gain, gain))
    return sums


def paired_sums(one: Sequence[Ending], other: Sequence[Ending]) -> Sums:
    first, second = _columns(one), _columns(other)
    return _sums(first, {name: list(map(sub, second[name], first[name])) for name in first})


def differences(sums: Sums) -> dict[str, Any]:
    """Each is the second side less the first, and is `clear` if its interval leaves out zero."""
    tries = sums["tries"]

    def measure(name: str) -> dict[str, Any]:
        unit = STEPS[name]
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

    measures = {name: measure(name) for name in STEPS if f"{name} a" in sums}
    measures["win_rate"]["b_ci"] = wilson_interval(sums["win_rate b"], tries)
    return measures
