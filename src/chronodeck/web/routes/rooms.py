"""Playing rooms, and editing them."""

from datetime import datetime
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Response, WebSocket
from pydantic import BaseModel, Field

from chronodeck.content.rooms.edits import Edit
from chronodeck.content.rooms.folders import save_room
from chronodeck.errors import N_, InputError
from chronodeck.game.views.sketch import proof_view, sketch_view
from chronodeck.puzzle.room import ERAS, PRESENT
from chronodeck.web.host import Context, RequestContext, answer

router = APIRouter(prefix="/api/rooms")

_LAST_TICK = 9999


class _RoomBody(BaseModel):
    text: str


class _SketchBody(_RoomBody):
    edit: Edit | None = None
    era: Annotated[int, Field(ge=0, lt=len(ERAS))] = PRESENT
    tick: Annotated[int, Field(ge=0, le=_LAST_TICK)] = 0


@router.websocket("/play")
async def play_room(socket: WebSocket) -> None:
    await socket.app.state.room_connections.accept(socket, RequestContext(socket))


@router.get("/{room_id}")
async def room_file(room_id: str, context: Context) -> Response:
    await context.hero()
    return answer({"text": context.game.rooms.find(room_id).text})


@router.post("/verify")
async def verify_room(body: _RoomBody, context: Context) -> Response:
    job = partial(proof_view, body.text, context.language.code)
    return answer(await context.host.jobs.run(await context.hero(), context.language, job))


@router.post("/sketch")
async def sketch_room(body: _SketchBody, context: Context) -> Response:
    job = partial(sketch_view, body.text, body.edit, body.era, body.tick, context.language.code)
    jobs = context.host.jobs
    return answer(await jobs.run(await context.hero(), context.language, job, is_short=True))


@router.post("/save")
def save_into_pack(body: _RoomBody, context: Context) -> Response:
    host = context.host
    if host.live is None or not host.owns_pack:
        raise InputError(N_("The bundled pack is not changed. Play a pack of your own for that."))
    file = save_room(context.game.pack.snapshot.path, body.text, datetime.now())
    host.live.refresh()
    return answer({"file": file.name, "faults": [*map(context.language.message, host.live.faults)]})
