"""Playing a room over a WebSocket. The server keeps the clock; messages only queue presses."""

import asyncio
import secrets
from contextlib import nullcontext, suppress
from typing import Annotated, Literal
from weakref import ref

from fastapi import WebSocket, WebSocketDisconnect
from pydantic import BaseModel, Field, ValidationError
from pydantic_core import to_json

from chronodeck.content.rooms.reader import puzzle_from_text
from chronodeck.errors import InputError
from chronodeck.game.rooms.timed_room import TimedRoom
from chronodeck.game.service import Game
from chronodeck.game.views.room import MomentView, layout_view, moment_view
from chronodeck.puzzle.room_rules import ACTIONS
from chronodeck.text.describe import Describer
from chronodeck.text.language import Language
from chronodeck.web.host import RequestContext

# One message is read each so many seconds, so a flood only delays its sender.
_READ_GAP = 0.01
_SESSIONS_KEPT = 4
_RESUMABLE_SECONDS = 600
_REFUSED, _REPLACED = 4400, 4409


class _FirstMessage(BaseModel):
    room: str = ""
    text: str | None = None  # a room of the editor's
    language: Literal["en", "ko"] = "en"
    real_time: bool = False
    in_draft: bool = False
    # Names the session, so that the same tab resumes it after a dropped connection or a reload.
    visit: Annotated[str, Field(max_length=100)] = ""


class _Message(BaseModel):
    do: Literal["press", "release", "undo", "restart", "skip", "real_time", "step_mode"]
    action: Annotated[str, Field(pattern=f"^({'|'.join(ACTIONS)})$")] | None = None


class RoomConnections:
    """Players' latest sessions, which outlast a connection and stand still without one."""

    def __init__(self) -> None:
        self._connections: dict[
            str, dict[str, _Connection]
        ] = {}  # by player and session, oldest first

    async def accept(self, socket: WebSocket, context: RequestContext) -> None:
        await socket.accept()
        with suppress(WebSocketDisconnect):
            language = Language("en")
            try:
                user_id = await asyncio.to_thread(context.player)
                first = _FirstMessage.model_validate_json(await _receive(socket))
                language = Language(first.language)
                await self._play(socket, context, user_id, first, language)
            except ValidationError as error:
                await _refuse(socket, f"Bad message: {error.errors()[0]['msg']}.")
            except InputError as error:
                await _refuse(socket, language.error(error))

    async def _play(
        self,
        socket: WebSocket,
        context: RequestContext,
        user_id: str,
        first: _FirstMessage,
        language: Language,
    ) -> None:
        game = context.game
        earlier = self._connections.get(user_id, {}).pop(first.visit, None)
        if earlier is not None:
            earlier.is_replaced = True
            session = earlier.session
            await asyncio.to_thread(session.resume)
        else:
            # A room of the editor's has to be mapped, which counts as a job.
            with nullcontext() if first.text is None else context.host.jobs.place_for(user_id):
                session = await asyncio.to_thread(_begin, game, user_id, first)
        connection = _Connection(
            socket,
            context,
            session,
            Describer(game.pack.catalogue, language, game.pack.world.themes),
        )
        name = first.visit or secrets.token_hex()
        connections = self._connections.setdefault(user_id, {})
        if name in connections:  # two sockets opened the same session at once
            connections.pop(name).is_replaced = True
        connections[name] = connection
        if len(connections) > _SESSIONS_KEPT:
            connections.pop(next(iter(connections))).is_replaced = True
        try:
            await connection.run(first.real_time, paused=earlier is not None)
        finally:
            asyncio.get_running_loop().call_later(
                _RESUMABLE_SECONDS, self._forget, user_id, name, ref(connection)
            )

    def _forget(self, user_id: str, name: str, connection: "ref[_Connection]") -> None:
        connections = self._connections.get(user_id, {})
        if name in connections and connections[name] is connection():
            del connections[name]
        if not connections:
            self._connections.pop(user_id, None)


def _begin(game: Game, user_id: str, first: _FirstMessage) -> TimedRoom:
    text = first.text
    puzzle = game.rooms.find(first.room) if text is None else puzzle_from_text(text)
    return TimedRoom(game, user_id, puzzle, first.in_draft)


class _Connection:
    def __init__(
        self, socket: WebSocket, context: RequestContext, session: TimedRoom, say: Describer
    ) -> None:
        self._socket = socket
        self._context = context
        self.session = session
        self._say = say
        self._real_time = False
        self._paused = False  # until the next press
        self._shown: MomentView | None = None
        self.is_replaced = False

    async def run(self, real_time: bool, paused: bool) -> None:
        self._real_time, self._paused = real_time, paused
        await self._socket.send_json({"layout": layout_view(self.session, self._say)})
        loop = asyncio.get_running_loop()
        tick_at = loop.time() + self.session.tick_seconds
        has_changed = True
        while not self.is_replaced:
            if has_changed:
                await self._show()
            has_changed = True
            try:
                async with asyncio.timeout_at(tick_at):
                    text = await _receive(self._socket)
            except TimeoutError:
                pass
            else:
                message = _Message.model_validate_json(text)
                await self._handle(message)
                # In real time, a key does nothing until the next tick.
                has_changed = not self._real_time or message.do not in ("press", "release")
                await asyncio.sleep(_READ_GAP)
            if loop.time() >= tick_at:
                has_changed = True
                # A late tick is not made up for, so the room never rushes.
                tick_at = max(tick_at + self.session.tick_seconds, loop.time() + _READ_GAP)
                if self._real_time and not self._paused and not self.session.is_passed:
                    self.session.attempt.tick()
        await self._socket.close(_REPLACED)

    async def _handle(self, message: _Message) -> None:
        attempt = self.session.attempt
        if self.session.is_passed or self.is_replaced:
            return
        if message.do == "press" and message.action is not None:
            self._paused = False
            (attempt.press if self._real_time else attempt.act)(message.action)
        elif message.do == "release":
            attempt.release(message.action)
        elif message.do == "undo":
            attempt.undo()
            self._paused = True
        elif message.do == "restart":
            attempt.restart()
            self._paused = False
        elif message.do == "skip":
            await asyncio.to_thread(self._context.player)
            await asyncio.to_thread(self.session.skip)
        elif message.do in ("real_time", "step_mode"):
            attempt.drop_keys()
            self._real_time = message.do == "real_time"

    async def _show(self) -> None:
        # Only a reward or a hint takes long enough to be worth a thread.
        is_slow = self.session.is_due_a_reward or self.session.needs_a_search
        moment = await asyncio.to_thread(self._moment) if is_slow else self._moment()
        if moment != self._shown:
            self._shown = moment
            await self._socket.send_text(to_json({"moment": moment}).decode())

    def _moment(self) -> MomentView:
        if self.session.is_due_a_reward:
            self._context.player()  # the login may have ended since the room was entered
        self.session.catch_up()
        paused = self._real_time and self._paused
        return moment_view(self.session, self._context.game.pack.world, self._say, paused)


async def _receive(socket: WebSocket) -> str | bytes:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    data: str | bytes = message.get("text") or message.get("bytes") or ""
    return data


async def _refuse(socket: WebSocket, reason: str) -> None:
    await socket.send_json({"error": reason})
    await socket.close(_REFUSED)
