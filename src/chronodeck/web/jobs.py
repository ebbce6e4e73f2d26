"""Heavy work that a page asks for, in a bounded queue of worker processes."""

import asyncio
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing.pool import Pool
from typing import Any

from chronodeck.errors import N_, InputError
from chronodeck.game.accounts.service import TooMany
from chronodeck.lab.runner.engine_status import why_slow
from chronodeck.lab.runner.workers import start_workers
from chronodeck.text.language import Language
from chronodeck.web.rates import RateLimit

MOST_WAITING = 8
QUOTA, QUOTA_MINUTES = 30, 10
_LONGEST_SECONDS = 120
_MOST_WORKERS = 4

_Outcome = tuple[str | None, Any]  # a refusal, or else a result


class JobQueue:
    """A player has one job at a time and, on a shared server, so many in so long."""

    def __init__(self, has_quota: bool) -> None:
        self._quota = RateLimit(QUOTA, QUOTA / QUOTA_MINUTES / 60) if has_quota else None
        self._busy: set[str] = set()
        self._pool: Pool | None = None
        self._pool_is_slow = False
        self._running = 0
        # Half of the cores stay free for the game itself.
        self._size = min(max(1, (os.cpu_count() or 1) // 2), _MOST_WORKERS)
        self._free_workers = asyncio.Semaphore(self._size)

    @contextmanager
    def place_for(self, player: str) -> Iterator[None]:
        if player in self._busy:
            raise TooMany(N_("Your last request is still being worked on."))
        if len(self._busy) >= MOST_WAITING:
            raise TooMany(N_("The server is busy. Try again in a moment."))
        if self._quota is not None and not self._quota.allows(player):
            raise TooMany(
                N_("You can ask this {count} times in {minutes} minutes."),
                count=QUOTA,
                minutes=QUOTA_MINUTES,
            )
        self._busy.add(player)
        try:
            yield
        finally:
            self._busy.discard(player)

    async def run(self, player: str, language: Language, job: Callable[[], Any]) -> Any:
        with self.place_for(player):
            outcome = None
            # A job's time starts only when a worker is free for it.
            async with self._free_workers:
                # A worker keeps the engine that it started with, and a compiled one may have come.
                if self._pool_is_slow and not self._running and why_slow() is None:
                    self.close()
                self._running += 1
                try:
                    while outcome is None:
                        outcome = await self._attempt(job, language.code)
                finally:
                    self._running -= 1
        refusal, result = outcome
        if refusal is not None:
            raise InputError("{refusal}", refusal=refusal)
        return result

    async def _attempt(self, job: Callable[[], Any], language: str) -> _Outcome | None:
        """None if the workers were ended for another job's sake."""
        if self._pool is None:
            self._pool_is_slow = why_slow() is not None
            self._pool = start_workers(self._size)
        pool = self._pool
        pending = pool.apply_async(_answer, (job, language))
        for _ in range(_LONGEST_SECONDS * 20):
            if pending.ready():
                return pending.get()
            await asyncio.sleep(0.05)
            if pool is not self._pool:
                return None
        self.close()  # only ending the workers stops a job
        raise InputError(N_("That took too long, and was stopped."))

    def close(self) -> None:
        if self._pool is not None:
            self._pool.terminate()
            self._pool = None


def _answer(job: Callable[[], Any], language: str) -> _Outcome:
    """A refusal crosses back as words, since its values may not pickle."""
    try:
        return None, job()
    except InputError as error:
        return Language(language).error(error), None
