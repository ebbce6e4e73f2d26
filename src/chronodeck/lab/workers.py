"""Running batches of battles in this process or in several, with the same results."""

import os
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from chronodeck.battle import engine
from chronodeck.content.loader import load_pack
from chronodeck.content.matchup import require_range
from chronodeck.content.pack import LoadedPack

COMPILED = not engine.__file__.endswith(".py")
MOST_BATTLES = 10**9
MOST_WORKERS = 61  # Windows can wait on no more
# The same in every build, so that a run to a given precision stops at the same battle.
BATTLES_A_BATCH = 2000

# Below this, starting workers takes longer than the battles do.
_BATTLES_WORTH_WORKERS = 200_000 if COMPILED else 10_000

Progress = Callable[[int], None]
Spread = Callable[[Callable[[int], Any], range], Iterator[Any]]


def batch_starts(battles: int) -> range:
    require_range("--battles", battles, 1, MOST_BATTLES)
    return range(0, battles, BATTLES_A_BATCH)


def batch_size(starts: range, start: int) -> int:
    return min(starts.step, starts.stop - start)


@contextmanager
def spread_over(workers: int | None, battles: int) -> Iterator[Spread]:
    """A `map` that keeps its order. With no number given, every core is used if that pays."""
    if workers is None:
        workers = min(os.cpu_count() or 1, MOST_WORKERS) if battles >= _BATTLES_WORTH_WORKERS else 1
    require_range("--workers", workers, 1, MOST_WORKERS)
    if workers == 1:
        yield map
        return
    # Workers leave Ctrl-C to this process, which ends them as it leaves the block.
    with get_context("spawn").Pool(workers, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield pool.imap


@cache
def pack_at(path: Path | None) -> LoadedPack:
    """A worker is sent a path, since compiled objects do not pickle, and loads it once."""
    return load_pack(path)
