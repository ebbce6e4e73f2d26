"""Heavy work that a page asks for, in a bounded queue of worker processes."""

import asyncio
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from chronodeck.errors import N_, InputError
from chronodeck.game.accounts.service import TooMany
from chronodeck.text.language import Language
from chronodeck.web.rates import RateLimit
from chronodeck.web.worker import OnProgress, Refused, WorkerPool

MOST_WAITING = 8
QUOTA, QUOTA_MINUTES = 30, 10
LONGEST_SECONDS = 120
SHORT_QUOTA, SHORT_SECONDS = 1200, 10  # for the editor, which asks at every stroke
MOST_BYTES = 512 * 1024**2  # of a job on a shared server
_MOST_WORKERS = 4


class JobQueue:
    """A player has one job at a time and, on a shared server, so many in so long."""

    def __init__(self, is_shared: bool) -> None:
        counts = (QUOTA, SHORT_QUOTA) if is_shared else ()
        self._quotas = {count: RateLimit(count, count / QUOTA_MINUTES / 60) for count in counts}
        self._busy: set[str] = set()
        # Half of the cores stay free for the game itself.
        size = min(max(1, (os.cpu_count() or 1) // 2), _MOST_WORKERS)
        self._free_workers = asyncio.Semaphore(size)
        self._workers = WorkerPool(most_idle=size, most_bytes=MOST_BYTES if is_shared else None)

    @contextmanager
    def _place_for(self, player: str, quota: int) -> Iterator[None]:
        if player in self._busy:
            raise TooMany(N_("Your last request is still being worked on."))
        if len(self._busy) >= MOST_WAITING:
            raise TooMany(N_("The server is busy. Try again in a moment."))
        if quota in self._quotas and not self._quotas[quota].allows(player):
            raise TooMany(
                N_("You can ask this {count} times in {minutes} minutes."),
                count=quota,
                minutes=QUOTA_MINUTES,
            )
        self._busy.add(player)
        try:
            yield
        finally:
            self._busy.discard(player)

    async def run(
        self, player: str, language: Language, job: Callable[[], Any], is_short: bool = False
    ) -> Any:
        quota, seconds = (SHORT_QUOTA, SHORT_SECONDS) if is_short else (QUOTA, LONGEST_SECONDS)
        with self._place_for(player, quota):
            try:
                # A job's time starts only when a worker is free for it.
                async with self._free_workers, asyncio.timeout(seconds):
                    return await self._workers.run(partial(_without_progress, job))
            except TimeoutError:
                raise InputError(N_("That took too long, and was stopped.")) from None
            except Refused as refused:
                raise InputError("{refusal}", refusal=refused.words[language.code]) from None

    def close(self) -> None:
        self._workers.close()


def _without_progress(job: Callable[[], Any], _: OnProgress) -> Any:
    return job()
