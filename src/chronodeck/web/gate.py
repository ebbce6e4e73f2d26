"""Threads for work that may wait, behind a short queue. Past that, the server refuses at once."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from chronodeck.errors import N_
from chronodeck.storage.database import Unavailable

T = TypeVar("T")

_LONGEST_WAIT_SECONDS = 2


class Busy(Unavailable):
    def __init__(self) -> None:
        super().__init__(N_("The server is busy. Try again in a moment."))


class Gate:
    """It belongs to one event loop."""

    def __init__(self, threads: int, most_waiting: int) -> None:
        self._threads = ThreadPoolExecutor(threads)
        self._places = threads + most_waiting

    async def run(self, work: Callable[[], T]) -> T:
        if self._places == 0:
            raise Busy
        deadline = time.monotonic() + _LONGEST_WAIT_SECONDS

        def in_time() -> T:
            if time.monotonic() > deadline:
                raise Busy
            return work()

        self._places -= 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, in_time)
        finally:
            self._places += 1

    def close(self) -> None:
        self._threads.shutdown()
