"""Processes that each do one job at a time, and can be ended in the middle of one."""

import asyncio
import gc
import multiprocessing
import pickle
import signal
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from typing import Any, cast

from chronodeck.errors import N_, InputError
from chronodeck.lab.runner.engine_status import why_slow
from chronodeck.lab.runner.workers import start_process
from chronodeck.text.language import LANGUAGES, Language

OnProgress = Callable[[int, int], None]
Work = Callable[[OnProgress], Any]
_Outcome = tuple[Exception | None, Any]  # a failure, or else a result

IDLE_SECONDS = 20  # then a worker ends, which gives back all that its jobs took
_SECONDS_TO_END = 1


class Refused(Exception):
    """An `InputError` crosses back as words, in every language, since its values may not pickle."""

    def __init__(self, words: dict[str, str]) -> None:
        super().__init__(words)
        self.words = words

    @classmethod
    def of(cls, error: InputError) -> "Refused":
        return cls({code: Language(code).error(error) for code in LANGUAGES})


class _Worker:
    def __init__(self, most_bytes: int | None) -> None:
        self.retirement: asyncio.TimerHandle | None = None
        self._is_slow = why_slow() is not None
        self._pipe, theirs = multiprocessing.Pipe()
        with theirs:
            self._process = start_process(partial(_serve, most_bytes=most_bytes), theirs)

    @property
    def is_worth_keeping(self) -> bool:
        """A worker keeps the engine that it started with, and a compiled one may have come."""
        return self._process.is_alive() and not (self._is_slow and why_slow() is None)

    def run(self, work: Work, on_progress: Callable[[float], None]) -> _Outcome:
        """Waits for the outcome, and tells meanwhile what share is done."""
        try:
            self._pipe.send(work)
            while isinstance(message := self._pipe.recv(), float):
                on_progress(message)
        except (EOFError, OSError):
            lost = InputError(N_("The work ended early. It may have run out of memory."))
            return Refused.of(lost), None
        return cast(_Outcome, message)

    def end(self) -> None:
        """It is asked first, so that it can end the processes that it has started."""
        self._process.terminate()
        self._process.join(_SECONDS_TO_END)
        self._process.kill()
        self._process.join()


class WorkerPool:
    """Keeps idle workers, since starting one takes longer than most jobs do."""

    def __init__(self, most_idle: int, most_bytes: int | None = None) -> None:
        self._most_bytes = most_bytes
        self._most_idle = most_idle
        self._idle: list[_Worker] = []
        self._busy: set[_Worker] = set()

    async def run(self, work: Work, on_progress: Callable[[float], None] = lambda _: None) -> Any:
        """Cancelling this ends the work's process, and no other."""
        while self._idle and not self._idle[-1].is_worth_keeping:
            self._idle.pop().end()
        worker = self._idle.pop() if self._idle else _Worker(self._most_bytes)
        if worker.retirement is not None:
            worker.retirement.cancel()
        self._busy.add(worker)
        try:
            failure, result = await asyncio.to_thread(worker.run, work, on_progress)
        except asyncio.CancelledError:
            await asyncio.to_thread(worker.end)
            raise
        finally:
            self._busy.discard(worker)
        self._idle.append(worker)
        worker.retirement = asyncio.get_running_loop().call_later(
            IDLE_SECONDS, self._retire, worker
        )
        if len(self._idle) > self._most_idle:
            await asyncio.to_thread(self._idle.pop(0).end)
        if failure is not None:
            raise failure
        return result

    def _retire(self, worker: _Worker) -> None:
        if worker in self._idle:
            self._idle.remove(worker)
            asyncio.get_running_loop().run_in_executor(None, worker.end)

    def close(self) -> None:
        for worker in (*self._idle, *self._busy):
            worker.end()
        self._idle.clear()


def _serve(pipe: Connection, most_bytes: int | None) -> None:
    if most_bytes is not None and sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (most_bytes, most_bytes))
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    # It was started as a daemon so as to end with the server, but may need workers of its own.
    multiprocessing.current_process().daemon = False
    with suppress(EOFError, BrokenPipeError):
        while True:
            pipe.send(_outcome(pipe.recv_bytes(), lambda done, total: pipe.send(done / total)))


def _outcome(pickled_work: bytes, on_progress: OnProgress) -> _Outcome:
    try:
        return None, pickle.loads(pickled_work)(on_progress)
    except InputError as error:
        return Refused.of(error), None
    except MemoryError:
        pass  # answered below, once what it took has been let go
    except Exception:
        return RuntimeError(traceback.format_exc()), None
    gc.collect()
    return Refused.of(InputError(N_("That needs too much memory, and was stopped."))), None
