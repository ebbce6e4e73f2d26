"""Running tasks in this process, in several, or on a Dask cluster, with the same results."""

import gc
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from multiprocessing import get_context, resource_tracker
from multiprocessing.pool import Pool
from typing import Any, TypeVar

from chronodeck.battle.runtime import engine
from chronodeck.content.limits import require_whole
from chronodeck.errors import InputError, missing_extra

COMPILED = not engine.__file__.endswith(".py")
MOST_BATTLES = 10**9
MOST_WORKERS = 61  # Windows can wait on no more
# The same in every build, so that a run to a given precision stops at the same battle.
BATTLES_A_BATCH = 2000
BATTLES_A_RUN = 20  # what a run through a dungeon costs, in battles

# Below this, starting workers takes longer than the battles do.
_BATTLES_WORTH_WORKERS = 200_000 if COMPILED else 10_000
_OBJECTS_BETWEEN_COLLECTIONS = 50_000
_CONNECT_SECONDS = 10
_TASKS_AHEAD_A_THREAD = 4

T = TypeVar("T")
R = TypeVar("R")
_Map = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]


@dataclass(frozen=True, kw_only=True)
class Workers:
    """Where the work runs: on `count` processes, or on the Dask scheduler at `cluster`.

    With neither, every core is used if that pays. `on_progress` hears the tasks done, and
    the tasks in all, of each step of the work.
    """

    count: int | None = None
    cluster: str | None = None
    on_progress: Callable[[int, int], None] | None = None


@dataclass(frozen=True)
class Executor:
    _map: _Map
    _on_progress: Callable[[int, int], None] | None = None

    def map(self, task: Callable[[T], R], items: Sequence[T]) -> Iterator[R]:
        """Results come in the order of `items`, wherever and whenever they were worked out."""
        for done, result in enumerate(self._map(task, items), 1):
            if self._on_progress is not None:
                self._on_progress(done, len(items))
            yield result


ALONE = Executor(map)


def batch_starts(battles: int) -> range:
    require_whole("--battles", battles, 1, MOST_BATTLES)
    return range(0, battles, BATTLES_A_BATCH)


def batch_size(starts: range, start: int) -> int:
    return min(starts.step, starts.stop - start)


@contextmanager
def executor_for(workers: Workers | None, battles: int) -> Iterator[Executor]:
    """`battles` says roughly how large the work is."""
    workers = workers or Workers()
    count = workers.count
    if workers.cluster is not None:
        if count is not None:
            raise InputError("Give either --workers or --cluster.")
        with _dask_client(workers.cluster) as client:
            yield Executor(partial(_map_on_cluster, client), workers.on_progress)
        return
    if count is None:
        count = min(os.cpu_count() or 1, MOST_WORKERS) if battles >= _BATTLES_WORTH_WORKERS else 1
    require_whole("--workers", count, 1, MOST_WORKERS)
    if count == 1:
        yield Executor(map, workers.on_progress)
        return
    with start_workers(count) as pool:
        yield Executor(pool.imap, workers.on_progress)


def start_workers(count: int) -> Pool:
    """Ctrl-C is held back meanwhile, so that a worker that is still starting never hears it."""
    if sys.platform == "win32":
        return get_context("spawn").Pool(count, _prepare_worker)
    resource_tracker.ensure_running()  # now, since starting it lets the signal through
    held = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        return get_context("spawn").Pool(count, _prepare_worker)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, held)


def _prepare_worker() -> None:
    # Ctrl-C is left to the parent, which ends its workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A search makes engines by the thousand, and would spend a fifth of its time collecting.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


def _dask_client(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError as error:
        raise missing_extra("--cluster", "cluster") from error
    try:
        return Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(
            "No Dask scheduler answers at {address}: {error}", address=address, error=error
        ) from error


def _map_on_cluster(client: Any, task: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """Only a few tasks are out at a time, so memory stays flat and an early stop wastes little."""
    ahead = _TASKS_AHEAD_A_THREAD * max(1, sum(client.nthreads().values()))
    waiting: deque[Any] = deque()
    for item in items:
        waiting.append(client.submit(partial(task, item), key=f"chronodeck-{os.urandom(16).hex()}"))
        if len(waiting) >= ahead:
            yield waiting.popleft().result()
    while waiting:
        yield waiting.popleft().result()
