"""Playing rooms, and the editor's verifier."""

from functools import partial
from typing import Any

from fastapi import APIRouter, Response, WebSocket
from pydantic import BaseModel

from chronodeck.content.rooms.reader import puzzle_from_text
from chronodeck.game.rooms.trial import TRIAL_CAP
from chronodeck.puzzle.proof import prove
from chronodeck.text.room_words import SKILL_NAMES, action_name
from chronodeck.web.host import Context, RequestContext, answer

router = APIRouter(prefix="/api/rooms")


class _RoomBody(BaseModel):
    text: str


@router.websocket("/play")
async def play_room(socket: WebSocket) -> None:
    await socket.app.state.room_connections.accept(socket, RequestContext(socket))


@router.get("/{room_id}")
async def room_file(room_id: str, context: Context) -> Response:
    await context.hero()
    return answer({"text": context.game.rooms.find(room_id).text})


@router.post("/verify")
async def verify_room(body: _RoomBody, context: Context) -> Response:
    player = await context.hero()
    proof = await context.host.jobs.run(player, context.language, partial(_proof, body.text))
    names = {skill: context.language(SKILL_NAMES[skill]) for skill in proof["needs"]}
    plan = [action_name(action, context.language) for action in proof["plan"]]
    return answer(proof | {"names": names, "plan": plan})


def _proof(text: str) -> dict[str, Any]:
    puzzle = puzzle_from_text(text)
    proof = prove(puzzle.variants, puzzle.needs, TRIAL_CAP, exact=False)
    return {"id": puzzle.id, "plan": proof.plan} | proof.to_dict()
