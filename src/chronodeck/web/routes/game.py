"""The profile, its commands, the codex and replays."""

from functools import lru_cache
from typing import Annotated

from fastapi import APIRouter, Depends, Header, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field, Json, StrictInt, ValidationError
from pydantic_core import to_json
from starlette.requests import ClientDisconnect

from chronodeck import play
from chronodeck.game.service import Game
from chronodeck.play.commands import SetDeck
from chronodeck.play.players import KEY_PATTERN
from chronodeck.play.requests import CommandBody, Guards
from chronodeck.web.host import Context, RequestContext

router = APIRouter(prefix="/api")

_KEY = "Idempotency-Key"
_Key = Annotated[str | None, Header(alias=_KEY, pattern=KEY_PATTERN)]


class _DeckBody(Guards):
    deck: list[StrictInt]


class _CommandRequest(BaseModel):
    body: Json[CommandBody]
    key: Annotated[str | None, Field(alias=_KEY, pattern=KEY_PATTERN)]


@lru_cache(4)
def _codex(game: Game, language: str) -> bytes:
    return to_json(play.Game(game).codex(language=language))


@router.get("/codex")
def codex(context: Context) -> Response:
    return Response(_codex(context.game, context.language.code), media_type="application/json")


@router.get("/profile")
async def profile(context: Context, ahead: bool = False, working: bool = True) -> Response:
    return await context.respond(lambda: context.player().look(ahead=ahead, working=working))


@router.get("/draft")
async def draft(context: Context) -> Response:
    return await context.respond(lambda: context.player().draft_lobby())


async def _require_login(context: Context) -> None:
    """As a dependency, it refuses a stranger before the body is judged."""
    await context.hero()


@router.put("/deck", dependencies=[Depends(_require_login)])
async def put_deck(body: _DeckBody, context: Context, key: _Key = None) -> Response:
    command = SetDeck(deck=body.deck)

    def equip() -> play.ProfileView:
        player = context.player(body.hero)
        return player.send(command, version=body.version, key=key, working=True).view

    return await context.respond(equip)


@router.get("/deck/preview")
async def preview(
    context: Context,
    skill: Annotated[list[int], Query(default_factory=list)],
    code: str | None = None,
) -> Response:
    return await context.respond(lambda: context.player().preview(skill if code is None else code))


async def command(request: Request) -> Response:
    """Nearly every request is one. A plain route spares it FastAPI's dependency solving."""
    context = RequestContext(request)
    try:
        parts = {"body": await request.body(), _KEY: request.headers.get(_KEY)}
        parsed = _CommandRequest.model_validate(parts)
    except ClientDisconnect:
        return Response(status_code=400)
    except ValidationError as error:
        raise RequestValidationError(error.errors()) from error
    return await context.respond(lambda: parsed.body.send(context.player(), parsed.key))


@router.get("/replay")
async def replay(token: str, turn: int, context: Context) -> Response:
    """Open to anyone: a token names no player."""
    game, language = play.Game(context.game), context.language.code
    return await context.respond(lambda: game.replay(token, turn, language=language))
