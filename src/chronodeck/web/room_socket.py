"""Playing a room over a WebSocket. The server keeps the clock; messages only queue presses."""

import asyncio
import secrets
import time
from collections import Counter, OrderedDict
from contextlib import suppress
from functools import partial

from fastapi import WebSocket, WebSocketDisconnect
from pydantic import ValidationError
from pydantic_core import to_json
from starlette.status import WS_1013_TRY_AGAIN_LATER

from chronodeck.errors import N_, InputError
from chronodeck.game.rooms.trial import prepare_trial
from chronodeck.game.views.room import MomentView
from chronodeck.play.live_room import LiveRoom, Message, Opening, Progress
from chronodeck.storage.database import Unavailable
from chronodeck.text.language import Language
from chronodeck.web.host import RequestContext
from chronodeck.web.rates import RateLimit

SOCKETS_A_PLAYER = 4
OPENING_SECONDS = 10
IDLE_SECONDS = 600

# A burst, and then so many a second, are read, so a flood only delays its sender.
_MESSAGES = (10, 100.0)
_PAUSE_SECONDS = 0.01
_VISITS_KEPT = 200
_REFUSED, _IDLE, _REPLACED = 4400, 4408, 4409

_Visit = tuple[str, str]  # a hero, and the name that a tab has given itself


class RoomConnections:
    def __init__(self) -> None:
        self._sockets: Counter[str] = Counter()  # by hero
        self._open: dict[_Visit, _Connection] = {}
        # For a client that keeps no progress of its own, the oldest first.
        self._left: OrderedDict[_Visit, Progress] = OrderedDict()

    async def accept(self, socket: WebSocket, context: RequestContext) -> None:
        await socket.accept()
        with suppress(WebSocketDisconnect):
            try:
                await self._admit(socket, context, await context.hero())
            except TimeoutError:
                await socket.close(_IDLE)
            except Unavailable:
                await socket.close(WS_1013_TRY_AGAIN_LATER)
            except ValidationError as error:
                await _refuse(socket, f"Bad message: {error.errors()[0]['msg']}.")
            except InputError as error:
                await _refuse(socket, context.language.error(error))

    async def _admit(self, socket: WebSocket, context: RequestContext, hero: str) -> None:
        if self._sockets[hero] >= SOCKETS_A_PLAYER:
            raise InputError(
                N_("You can have {most} rooms open at once. Close one."), most=SOCKETS_A_PLAYER
            )
        self._sockets[hero] += 1
        try:
            async with asyncio.timeout(OPENING_SECONDS):
                opening = Opening.model_validate_json(await _receive(socket))
            context.language = Language(opening.language)
            await self._play(socket, context, hero, opening)
        finally:
            self._sockets[hero] -= 1
            if not self._sockets[hero]:
                del self._sockets[hero]

    async def _play(
        self, socket: WebSocket, context: RequestContext, hero: str, opening: Opening
    ) -> None:
        visit, host = (hero, opening.visit or secrets.token_hex()), context.host
        left = self._left.pop(visit, None)
        if (earlier := self._open.pop(visit, None)) is not None:
            earlier.is_replaced, left = True, earlier.room.progress()
        opening.progress = opening.progress or left
        trial = None
        if opening.text is not None:
            trial = await host.jobs.run(
                hero, context.language, partial(prepare_trial, opening.text)
            )
        room = await host.for_play.run(
            lambda: LiveRoom(context.game, context.player(opening.hero).hero, opening, trial)
        )
        connection = self._open[visit] = _Connection(socket, context, hero, room)
        try:
            await connection.run()
        finally:
            if self._open.get(visit) is connection:
                del self._open[visit]
                if opening.visit:
                    self._left[visit] = room.progress()
                if len(self._left) > _VISITS_KEPT:
                    self._left.popitem(last=False)


class _Connection:
    def __init__(
        self, socket: WebSocket, context: RequestContext, hero: str, room: LiveRoom
    ) -> None:
        self._socket = socket
        self._context = context
        self._hero = hero
        self.room = room
        self.is_replaced = False
        self._idle_at = time.monotonic() + IDLE_SECONDS
        self._turn = asyncio.Lock()  # of the keys or of the clock, at the room

    async def run(self) -> None:
        await self._send({"layout": self.room.layout()})
        await self._show()
        tasks = [asyncio.create_task(self._listen()), asyncio.create_task(self._keep_time())]
        try:
            ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            await self._turn.acquire()  # so that a reward on its way is paid
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
        await self._socket.close(ended.pop().result())

    async def _listen(self) -> int:
        rate = RateLimit(*_MESSAGES)
        while True:
            text = await _receive(self._socket)
            self._idle_at = time.monotonic() + IDLE_SECONDS
            async with self._turn:
                if (code := self._closing_code()) is not None:
                    return code
                if await self._hear(Message.model_validate_json(text)):
                    await self._show()
            while not rate.allows(self._hero):
                await asyncio.sleep(_PAUSE_SECONDS)

    async def _keep_time(self) -> int:
        tick_at, tick_seconds = time.monotonic(), self.room.session.tick_seconds
        while True:
            # A late tick is not made up for, so the room never rushes.
            tick_at = max(tick_at + tick_seconds, time.monotonic() + _PAUSE_SECONDS)
            await asyncio.sleep(tick_at - time.monotonic())
            async with self._turn:
                if (code := self._closing_code()) is not None:
                    return code
                self.room.tick()
                await self._show()

    def _closing_code(self) -> int | None:
        if self.is_replaced:
            return _REPLACED
        if self._context.host.game is not self._context.game:
            # The pack was read again. The page comes back, to the room as it now is.
            return WS_1013_TRY_AGAIN_LATER
        return _IDLE if time.monotonic() >= self._idle_at else None

    async def _show(self) -> None:
        if (moment := await self._news()) is not None:
            await self._send({"moment": moment})

    async def _send(self, message: dict[str, object]) -> None:
        async with asyncio.timeout(OPENING_SECONDS):  # for a client that has stopped reading
            await self._socket.send_text(to_json(message).decode())

    async def _hear(self, message: Message) -> bool:
        if message.do != "skip":
            return self.room.hear(message)
        await self._require_login()
        return await self._context.host.for_play.run(partial(self.room.hear, message))

    async def _news(self) -> MomentView | None:
        session = self.room.session
        if session.is_due_a_reward:
            await self._require_login()
        elif not session.needs_a_search:  # only those two are worth a thread
            return self.room.news()
        return await self._context.host.for_play.run(self.room.news)

    async def _require_login(self) -> None:
        """It may have ended since the room was entered."""
        await self._context.host.for_play.run(partial(self._context.player, self._hero))


async def _receive(socket: WebSocket) -> str | bytes:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    data: str | bytes = message.get("text") or message.get("bytes") or ""
    return data


async def _refuse(socket: WebSocket, reason: str) -> None:
    await socket.send_json({"error": reason})
    await socket.close(_REFUSED)
