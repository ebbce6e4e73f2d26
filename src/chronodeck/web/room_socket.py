"""Playing a room over a WebSocket. The server keeps the clock; messages only queue presses."""

import asyncio
import secrets
from contextlib import suppress
from typing import Annotated, Literal

from fastapi import WebSocket, WebSocketDisconnect
from pydantic import BaseModel, Field, ValidationError

from chronodeck.content.describe import Describer
from chronodeck.content.language import Language
from chronodeck.content.rooms import puzzle_from_text
from chronodeck.errors import InputError
from chronodeck.game.room_visit import RoomVisit
from chronodeck.game.service import Game
from chronodeck.game.views.codex import Json
from chronodeck.game.views.room import layout_view, moment_view
from chronodeck.puzzle.world import ACTIONS

# One message is read each so many seconds, so a flood only delays its sender.
_READ_GAP = 0.01
_VISITS_KEPT = 8
_REFUSED, _REPLACED = 4400, 4409


class _Opening(BaseModel):
    room: str = ""
    text: str | None = None  # a room of the editor's
    language: Literal["en", "ko"] = "en"
    real_time: bool = False
    # Names the visit, so that the same tab resumes it after a dropped connection or a reload.
    visit: Annotated[str, Field(max_length=100)] = ""


class _Message(BaseModel):
    do: Literal["press", "release", "undo", "restart", "skip", "real_time", "step_mode"]
    action: Annotated[str, Field(pattern=f"^({'|'.join(ACTIONS)})$")] | None = None


class RoomHall:
    """Players' latest visits, which outlast a connection and stand still without one."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._links: dict[str, dict[str, _Link]] = {}  # by player and visit, oldest first

    async def host(self, socket: WebSocket, user_id: str) -> None:
        await socket.accept()
        with suppress(WebSocketDisconnect):
            language = Language("en")
            try:
                opening = _Opening.model_validate_json(await _receive(socket))
                language = Language(opening.language)
                await self._play(socket, user_id, opening, language)
            except ValidationError as error:
                await _refuse(socket, f"Bad message: {error.errors()[0]['msg']}.")
            except InputError as error:
                await _refuse(socket, language.error(error))

    async def _play(
        self, socket: WebSocket, user_id: str, opening: _Opening, language: Language
    ) -> None:
        game = self._game
        links = self._links.setdefault(user_id, {})
        earlier = links.pop(opening.visit, None)
        if earlier is None:
            visit = await asyncio.to_thread(self._begin, user_id, opening)
        else:
            earlier.is_replaced = True
            visit = earlier.visit
            await asyncio.to_thread(visit.resume)
        link = _Link(socket, game, visit, Describer(game.pack.catalogue, language))
        links[opening.visit or secrets.token_hex()] = link
        if len(links) > _VISITS_KEPT:
            links.pop(next(iter(links))).is_replaced = True
        await link.run(opening.real_time, paused=earlier is not None)

    def _begin(self, user_id: str, opening: _Opening) -> RoomVisit:
        text = opening.text
        puzzle = self._game.rooms.find(opening.room) if text is None else puzzle_from_text(text)
        return RoomVisit(self._game, user_id, puzzle)


class _Link:
    def __init__(self, socket: WebSocket, game: Game, visit: RoomVisit, say: Describer) -> None:
        self._socket = socket
        self._game = game
        self.visit = visit
        self._say = say
        self._real_time = False
        self._paused = False  # until the next press
        self._shown: Json = {}
        self.is_replaced = False

    async def run(self, real_time: bool, paused: bool) -> None:
        self._real_time, self._paused = real_time, paused
        await self._socket.send_json({"layout": layout_view(self.visit, self._say)})
        loop = asyncio.get_running_loop()
        tick_at = loop.time() + self.visit.tick_seconds
        while not self.is_replaced:
            await self._show()
            try:
                async with asyncio.timeout_at(tick_at):
                    text = await _receive(self._socket)
            except TimeoutError:
                pass
            else:
                await self._obey(_Message.model_validate_json(text))
                await asyncio.sleep(_READ_GAP)
            if loop.time() >= tick_at:
                # A late tick is not made up for, so the room never rushes.
                tick_at = max(tick_at + self.visit.tick_seconds, loop.time() + _READ_GAP)
                if self._real_time and not self._paused and not self.visit.is_passed:
                    self.visit.attempt.tick()
        await self._socket.close(_REPLACED)

    async def _obey(self, message: _Message) -> None:
        attempt = self.visit.attempt
        if self.visit.is_passed or self.is_replaced:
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
            await asyncio.to_thread(self.visit.skip)
        elif message.do in ("real_time", "step_mode"):
            attempt.drop_keys()
            self._real_time = message.do == "real_time"

    async def _show(self) -> None:
        moment = await asyncio.to_thread(self._moment)
        if moment != self._shown:
            self._shown = moment
            await self._socket.send_json({"moment": moment})

    def _moment(self) -> Json:
        self.visit.catch_up()
        moment = moment_view(self.visit, self._game.pack.world, self._say)
        return moment | {"paused": self._real_time and self._paused}


async def _receive(socket: WebSocket) -> str | bytes:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    data: str | bytes = message.get("text") or message.get("bytes") or ""
    return data


async def _refuse(socket: WebSocket, reason: str) -> None:
    await socket.send_json({"error": reason})
    await socket.close(_REFUSED)
