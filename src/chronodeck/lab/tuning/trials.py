"""Fighting goals under edited tables, many searches to one reload of the pack."""

from collections import Counter
from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import zip_longest
from math import log
from operator import mul
from typing import TypeVar

from chronodeck.content.loader import reload_pack
from chronodeck.content.pack import LoadedPack
from chronodeck.content.write_back import with_edits
from chronodeck.errors import N_, InputError
from chronodeck.lab.analyses.comparison import MEASURES, STEPS, Side, Sums
from chronodeck.lab.analyses.intervals import Interval, mean_interval, wilson_interval
from chronodeck.lab.runner.workers import BATTLES_A_BATCH, Executor
from chronodeck.lab.tuning.knobs import Setting, edits_for
from chronodeck.tables.editing import Edit
from chronodeck.tables.findings import PackError, located

T = TypeVar("T")

_BATCHES_A_TASK = 5  # of single battles; a task of runs has one
_ROUNDS_TO_HALF = 8  # how many rounds there will be is not known, so progress slows as it goes


@dataclass(frozen=True)
class Outcome:
    sums: Sums

    def __add__(self, other: "Outcome") -> "Outcome":
        return Outcome(self.sums + other.sums)

    @property
    def tries(self) -> int:
        return self.sums["tries"]

    def value(self, measure: str) -> float:
        return self.sums[measure] / self.tries / STEPS[measure]

    def interval(self, measure: str) -> Interval:
        if measure == "win_rate":
            return wilson_interval(self.sums[measure], self.tries)
        low, high = mean_interval(self.sums[measure], self.sums[f"{measure} squares"], self.tries)
        return low / STEPS[measure], high / STEPS[measure]

    @property
    def lead(self) -> float:
        """Where every try is won, or every one lost: by how much, as the log of a ratio."""
        if self.sums["win_rate"] == self.tries:
            return -log(max(1e-3, 1 - self.value("hp_left")))
        return 0.0 if self.sums["win_rate"] else log(max(1e-4, self.value("progress")))


@dataclass(frozen=True)
class Trial:
    setting: Setting
    sides: Sequence[Side]
    tries: range


# It yields the trials that it needs next, is sent each one's outcomes by side, and returns a T.
Search = Generator[list[Trial], list[list[Outcome]], T]


def run_together(searches: Sequence[Search[T]], seed: int, executor: Executor) -> list[T]:
    """No search may turn a knob that another's sides feel, for they share each edited pack."""
    found: dict[int, T] = {}
    replies: dict[int, list[list[Outcome]] | None] = dict.fromkeys(range(len(searches)))
    rounds = 0
    while replies:
        asked: dict[int, list[Trial]] = {}
        for place, reply in replies.items():
            try:
                search = searches[place]
                asked[place] = next(search) if reply is None else search.send(reply)
            except StopIteration as stop:
                found[place] = stop.value
        shares = (1 - 0.5 ** (each / _ROUNDS_TO_HALF) for each in (rounds, rounds + 1))
        outcomes = fight(list(asked.values()), seed, executor.part(*shares))
        replies, rounds = dict(zip(asked, outcomes, strict=True)), rounds + 1
    return [found[place] for place in range(len(searches))]


def fight(
    asked: Sequence[Sequence[Trial]], seed: int, executor: Executor
) -> list[list[list[Outcome]]]:
    """Each asker's outcomes, by trial and side. The nth trials of all askers share one pack."""
    sums: list[list[list[Sums]]] = [[[Counter() for _ in t.sides] for t in own] for own in asked]
    tasks, totals = [], []
    for turn, together in enumerate(zip_longest(*asked)):
        trials = {place: trial for place, trial in enumerate(together) if trial}
        edits = edits_for({k: v for trial in trials.values() for k, v in trial.setting.items()})
        for place, trial in trials.items():
            for side, total in zip(trial.sides, sums[place][turn], strict=True):
                size = BATTLES_A_BATCH * (1 if side.scenario.target.dungeons else _BATCHES_A_TASK)
                for start in range(0, len(trial.tries), size):
                    tasks.append((side, edits, seed, trial.tries[start : start + size]))
                    totals.append(total)
    for total, counted in zip(totals, executor.map(_batch, tasks), strict=True):
        total.update(counted)
    return [[list(map(Outcome, by_side)) for by_side in own] for own in sums]


def _batch(task: tuple[Side, tuple[Edit, ...], int, range]) -> Sums:
    side, edits, seed, tries = task
    if edits:
        side = replace(side, pack=_edited(side.pack, edits))
    columns = side.columns(seed, tries.start, len(tries))
    sums = Counter({name: sum(column) for name, column in columns.items()} | {"tries": len(tries)})
    sums.update({f"{name} squares": sum(map(mul, *[columns[name]] * 2)) for name in MEASURES})
    return sums


@lru_cache(16)
def _edited(pack: LoadedPack, edits: tuple[Edit, ...]) -> LoadedPack:
    try:
        return reload_pack(with_edits(pack.snapshot, edits))
    except PackError as error:
        raise InputError(
            N_("The tables refuse a value that was tried; give other bounds or steps. {fault}"),
            fault=located(error.findings[0]),
        ) from error
