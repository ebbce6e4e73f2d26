"""Keeps the bot's own requests under Discord's limit of 50 a second."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

T = TypeVar("T")

REQUESTS_A_SECOND = 40


class Pacer:
    """For DMs and their edits. Answers to an interaction do not count towards the limit."""

    def __init__(self) -> None:
        self._free_at = 0.0

    async def wait(self) -> None:
        now = asyncio.get_running_loop().time()
        turn = max(now, self._free_at)
        self._free_at = turn + 1 / REQUESTS_A_SECOND
        await asyncio.sleep(turn - now)

    def paced(self, request: Callable[..., Awaitable[T]]) -> Callable[..., Awaitable[T]]:
        async def in_turn(**arguments: Any) -> T:
            await self.wait()
            return await request(**arguments)

        return in_turn
