"""Running tasks in this process, in several, or on a Dask cluster, with the same results."""

import gc
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from multiprocessing import get_context, parent_process, resource_tracker
from multiprocessing.context import SpawnContext, SpawnProcess
from multiprocessing.pool import Pool
from typing import Any, TypeVar

from chronodeck.battle.runtime import engine
from chronodeck.content.limits import require_whole
from chronodeck.errors import N_, InputError, missing_extra

COMPILED = not engine.__file__.endswith(".py")
MOST_BATTLES = 10**9
MOST_WORKERS = 61  # Windows can wait on no more
# The same in every build, so that a run to a given precision stops at the same battle.
BATTLES_A_BATCH = 2000
BATTLES_A_RUN = 20  # what a run through a dungeon costs, in battles

# Below this, starting workers takes longer than the battles do.
_BATTLES_WORTH_WORKERS = 200_000 if COMPILED else 10_000
_OBJECTS_BETWEEN_COLLECTIONS = 50_000
_SHORTEST_BATCH = 250
_CONNECT_SECONDS = 10
_TASKS_AHEAD_A_THREAD = 4
_MOST_RESTARTS = 3  # in a row, with no task finished between them
_STEPS_OF_A_PART = 1000
_WORKERS_DIE = N_(
    "The workers keep dying on this work. They may be short of memory: try --workers 1."
)

T = TypeVar("T")
R = TypeVar("R")
_Map = Callable[[Callable[[Any], Any], Sequence[Any]], Iterator[Any]]


class Cancelled(Exception):
    """For `on_progress` to raise."""


@dataclass(frozen=True, kw_only=True)
class Workers:
    """Where the work runs: on `count` processes, or on the Dask scheduler at `cluster`.

    With neither, every core is used if that pays. `on_progress` hears how much is done, and of
    how much, after each task. To stop the work it raises `Cancelled`, which ends the workers and
    reaches the caller.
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
            self.tell(done, len(items))
            yield result

    def tell(self, done: int, total: int) -> None:
        if self._on_progress is not None:
            self._on_progress(done, total)

    def part(self, start: float, end: float) -> "Executor":
        """For one step of a longer work, whose progress then runs between these shares of it."""
        whole = self._on_progress
        if whole is None:
            return self

        def on_progress(done: int, total: int) -> None:
            share = start + (end - start) * done / total
            whole(round(share * _STEPS_OF_A_PART), _STEPS_OF_A_PART)

        return replace(self, _on_progress=on_progress)


ALONE = Executor(map)


def batch_starts(battles: int, sides: int = 1) -> range:
    """A batch that is fought by many sides is shorter, so that progress is heard as often."""
    require_whole("--battles", battles, 1, MOST_BATTLES)
    return range(0, battles, max(_SHORTEST_BATCH, BATTLES_A_BATCH // sides))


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
    with closing(_Processes(count)) as processes:
        yield Executor(processes.map, workers.on_progress)


class _Spawner(SpawnContext):
    """Keeps the processes that it makes, since an executor cannot be told to end its own."""

    def __init__(self) -> None:
        self.made: list[SpawnProcess] = []

    def Process(self, *args: Any, **kwargs: Any) -> SpawnProcess:  # type: ignore[override]
        self.made.append(SpawnProcess(*args, **kwargs))
        return self.made[-1]


class _Processes:
    """Local workers. When one is lost they start afresh, and do the unfinished tasks again."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._start()

    def _start(self) -> None:
        self._spawner = _Spawner()
        self._pool = ProcessPoolExecutor(self._count, self._spawner, _prepare_worker)

    def close(self) -> None:
        for process in self._spawner.made:
            if process.pid is not None:
                process.kill()
        self._pool.shutdown()

    def map(self, task: Callable[[T], R], items: Sequence[T]) -> Iterator[R]:
        done = restarts = 0
        while done < len(items):
            try:
                ahead = _TASKS_AHEAD_A_THREAD * self._count
                for result in _in_order(self._submit, task, items[done:], ahead):
                    done, restarts = done + 1, 0
                    yield result
            except BrokenProcessPool as error:
                restarts += 1
                if restarts > _MOST_RESTARTS:
                    raise InputError(_WORKERS_DIE) from error
                self.close()
                self._start()

    def _submit(self, call: Callable[[], R]) -> Future[R]:
        with _holding_ctrl_c():  # this is where workers start
            return self._pool.submit(call)


def _in_order(
    submit: Callable[[Callable[[], R]], Any], task: Callable[[T], R], items: Sequence[T], ahead: int
) -> Iterator[R]:
    """Only a few tasks are out at a time, so memory stays flat and an early stop wastes little."""
    waiting: deque[Any] = deque()
    for item in items:
        waiting.append(submit(partial(task, item)))
        if len(waiting) >= ahead:
            yield waiting.popleft().result()
    while waiting:
        yield waiting.popleft().result()


def start_workers(count: int) -> Pool:
    with _holding_ctrl_c():
        return get_context("spawn").Pool(count, _prepare_worker)


def start_process(target: Callable[[T], None], argument: T) -> SpawnProcess:
    process = SpawnProcess(target=_as_a_worker, args=(target, argument), daemon=True)
    with _holding_ctrl_c():
        process.start()
    return process


def _as_a_worker(target: Callable[[T], None], argument: T) -> None:
    _prepare_worker()
    target(argument)


@contextmanager
def _holding_ctrl_c() -> Iterator[None]:
    """So that a worker that is still starting never hears it."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # now, since starting it lets the signal through
    held = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, held)


def _prepare_worker() -> None:
    # Ctrl-C is left to the parent, which ends its workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    # A search makes engines by the thousand, and would spend a fifth of its time collecting.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)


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


def _map_on_cluster(client: Any, task: Callable[[T], R], items: Sequence[T]) -> Iterator[R]:
    from distributed import KilledWorker

    def submit(call: Callable[[], R]) -> Any:
        return client.submit(call, key=f"chronodeck-{os.urandom(16).hex()}")

    ahead = _TASKS_AHEAD_A_THREAD * max(1, sum(client.nthreads().values()))
    try:
        yield from _in_order(submit, task, items, ahead)
    except KilledWorker as error:
        raise InputError(_WORKERS_DIE) from error
