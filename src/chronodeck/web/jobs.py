"""Heavy work that a page asks for, in a bounded queue of worker processes."""

import asyncio
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing.pool import Pool
from typing import Any

from chronodeck.content.language import Language
from chronodeck.errors import N_, InputError
from chronodeck.game.accounts import TooMany
from chronodeck.lab.workers import start_workers
from chronodeck.web.rates import RateLimit

MOST_WAITING = 8
QUOTA, QUOTA_MINUTES = 30, 10
_LONGEST_SECONDS = 120
_MOST_WORKERS = 4


class JobQueue:
    """A player has one job at a time and, on a shared server, so many in so long."""

    def __init__(self, has_quota: bool) -> None:
        self._quota = RateLimit(QUOTA, QUOTA / QUOTA_MINUTES / 60) if has_quota else None
        self._busy: set[str] = set()
        self._pool: Pool | None = None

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
            if self._pool is None:
                # Half of the cores stay free for the game itself.
                count = min(max(1, (os.cpu_count() or 1) // 2), _MOST_WORKERS)
                self._pool = start_workers(count)
            pool = self._pool
            pending = pool.apply_async(_answer, (job, language.code))
            for _ in range(_LONGEST_SECONDS * 20):
                if pending.ready() or pool is not self._pool:
                    break
                await asyncio.sleep(0.05)
            if not pending.ready():
                # Only ending the workers stops a job.
                if pool is self._pool:
                    self.close()
                raise InputError(N_("That took too long, and was stopped."))
            refusal, result = pending.get()
        if refusal is not None:
            raise InputError("{refusal}", refusal=refusal)
        return result

    def close(self) -> None:
        if self._pool is not None:
            self._pool.terminate()
            self._pool = None


def _answer(job: Callable[[], Any], language: str) -> tuple[str | None, Any]:
    """A refusal crosses back as words, since its values may not pickle."""
    try:
        return None, job()
    except InputError as error:
        return Language(language).error(error), None
