"""Many battles of one scenario, on one core or several."""

import math
import os
import signal
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path
from statistics import NormalDist

from chronodeck.battle import engine
from chronodeck.battle.series import fight_series
from chronodeck.content.loader import load_pack
from chronodeck.content.matchup import require_range
from chronodeck.content.pack import LoadedPack
from chronodeck.lab.scenario import Scenario

MOST_BATTLES = 10**9
MOST_WORKERS = 61  # Windows can wait on no more
COMPILED = not engine.__file__.endswith(".py")

_BATTLES_A_BATCH = 5000 if COMPILED else 250
# Below this, starting workers takes longer than the battles do.
_BATCHES_WORTH_WORKERS = 40
_Z_95 = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Summary:
    battles: int
    wins: int
    actions: int
    win_rate: float
    win_rate_ci: tuple[float, float]
    mean_turns: float
    seed: int
    compiled: bool


def wilson_interval(successes: int, trials: int) -> tuple[float, float]:
    """The 95% score interval of a proportion."""
    rate = successes / trials
    pull = _Z_95**2 / trials
    centre = (rate + pull / 2) / (1 + pull)
    half = _Z_95 * math.sqrt(rate * (1 - rate) / trials + pull / (4 * trials)) / (1 + pull)
    return (centre - half if successes else 0.0, centre + half if successes < trials else 1.0)


def simulate(
    pack: LoadedPack,
    scenario: Scenario,
    battles: int,
    seed: int,
    workers: int | None = None,
    on_progress: Callable[[int], None] | None = None,
) -> Summary:
    """The result depends on the seed alone: batches only add up integers."""
    require_range("--battles", battles, 1, MOST_BATTLES)
    starts = range(0, battles, _BATTLES_A_BATCH)
    if workers is None:
        is_long = len(starts) >= _BATCHES_WORTH_WORKERS
        workers = min(os.cpu_count() or 1, MOST_WORKERS) if is_long else 1
    require_range("--workers", workers, 1, MOST_WORKERS)
    wins = turns = actions = done = 0
    for batch in _batches(pack, scenario, seed, starts, min(workers, len(starts))):
        wins, turns, actions = wins + batch[0], turns + batch[1], actions + batch[2]
        done = min(battles, done + _BATTLES_A_BATCH)
        if on_progress is not None:
            on_progress(done)
    interval = wilson_interval(wins, battles)
    return Summary(
        battles, wins, actions, wins / battles, interval, turns / battles, seed, COMPILED
    )


def _batches(
    pack: LoadedPack, scenario: Scenario, seed: int, starts: range, workers: int
) -> Iterator[tuple[int, int, int]]:
    scenario.setup(pack)  # bad input is refused before any worker starts
    if workers == 1:
        yield from (_batch(pack, scenario, seed, starts.stop, start) for start in starts)
        return
    # Workers leave Ctrl-C to this process, which ends them as it leaves the block.
    with get_context("spawn").Pool(workers, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap_unordered(partial(_worker_batch, scenario, seed, starts.stop), starts)


def _batch(
    pack: LoadedPack, scenario: Scenario, seed: int, battles: int, start: int
) -> tuple[int, int, int]:
    count = min(_BATTLES_A_BATCH, battles - start)
    return fight_series(pack.catalogue, scenario.setup(pack), seed, start, count)


@cache
def _worker_pack(path: Path | None) -> LoadedPack:
    return load_pack(path)


def _worker_batch(scenario: Scenario, seed: int, battles: int, start: int) -> tuple[int, int, int]:
    return _batch(_worker_pack(scenario.pack), scenario, seed, battles, start)
