"""The profile, its commands, the codex and replays."""

import asyncio
from functools import lru_cache
from typing import Annotated

from fastapi import APIRouter, Depends, Header, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field, Json, StrictInt, ValidationError
from pydantic_core import to_json
from starlette.requests import ClientDisconnect

from chronodeck.battle.model.entities import DECK_SIZE
from chronodeck.game import replays
from chronodeck.game.commands.decks import SetDeck
from chronodeck.game.service import AnyCommand, Game
from chronodeck.game.views.changes import (
    BattleChanges,
    DraftChanges,
    ProfileChanges,
    profile_changes,
)
from chronodeck.game.views.codex import codex_view
from chronodeck.game.views.draft import draft_lobby
from chronodeck.game.views.notices import notice_views
from chronodeck.game.views.profile import ProfileView, profile_view
from chronodeck.game.views.run import replay_view
from chronodeck.progression.hero import proficiency_levels, slots_of
from chronodeck.text.deck_report import DeckReport, deck_report
from chronodeck.text.describe import Describer
from chronodeck.text.language import Language
from chronodeck.web.host import Context, RequestContext, answer

router = APIRouter(prefix="/api")

_KEY, _KEY_PATTERN = "Idempotency-Key", "^[!-~]{1,100}$"
_Key = Annotated[str | None, Header(alias=_KEY, pattern=_KEY_PATTERN)]


class _DeckBody(BaseModel):
    deck: list[StrictInt]
    version: int | None = None


class _CommandBody(BaseModel):
    command: AnyCommand
    version: int | None = None
    changes_only: bool = False  # for a page that has the profile's view at `version`


class _CommandRequest(BaseModel):
    body: Json[_CommandBody]
    key: Annotated[str | None, Field(alias=_KEY, pattern=_KEY_PATTERN)]


class DeckPreview(DeckReport):
    deck: list[int]


@lru_cache(4)
def _codex(game: Game, code: str) -> bytes:
    say = Describer(game.pack.catalogue, Language(code), game.pack.world.themes)
    return to_json(codex_view(game.pack.world, game.rooms, say))


@router.get("/codex")
def codex(context: Context) -> Response:
    return Response(_codex(context.game, context.language.code), media_type="application/json")


@router.get("/profile")
def profile(context: Context) -> Response:
    player = context.player()
    return answer(profile_view(context.game, player, context.game.look(player), context.say))


@router.get("/draft")
def draft(context: Context) -> Response:
    game, player = context.game, context.player()
    return answer(draft_lobby(game, player, game.look(player).profile, context.say))


def _player(context: Context) -> str:
    """As a dependency, it refuses a stranger before the body is judged."""
    return context.player()


@router.put("/deck")
def put_deck(
    body: _DeckBody, context: Context, player: Annotated[str, Depends(_player)], key: _Key = None
) -> Response:
    result = context.game.execute(player, SetDeck(deck=body.deck), key, body.version)
    return answer(profile_view(context.game, player, result, context.say))


@router.get("/deck/preview")
def preview(
    context: Context,
    skill: Annotated[list[int], Query(max_length=DECK_SIZE, default_factory=list)],
    code: str | None = None,
) -> Response:
    """A draft of up to ten skills, or a share code, at the player's own proficiency."""
    pack, held = context.game.pack, context.game.look(context.player()).profile
    ids = skill if code is None else [s.skill.id for s in pack.deck(code) if s.skill]
    slots = slots_of(pack.world, ids, proficiency_levels(pack.world, held, ids))
    view: DeckPreview = {**deck_report(pack, slots, context.say), "deck": ids}
    return answer(view)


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
    loop = asyncio.get_running_loop()
    return await loop.run_in_executor(
        context.host.threads, _run_command, parsed.body, parsed.key, context
    )


def _run_command(body: _CommandBody, key: str | None, context: RequestContext) -> Response:
    game = context.game
    player, result = context.execute(body.command, key, body.version)
    view: ProfileView | ProfileChanges | BattleChanges | DraftChanges
    if body.changes_only and body.version is not None and result.before is not None:
        view = profile_changes(game, player, result, context.say, result.before)
    else:
        view = profile_view(game, player, result, context.say)
    return answer(
        {"notices": notice_views(result.notices, game.pack.world, context.say), "profile": view}
    )


@router.get("/replay")
def replay(token: str, turn: int, context: Context) -> Response:
    """Open to anyone: a token names no player."""
    run, record = replays.read_token(context.game.pack, token)
    return answer(replay_view(context.game.pack.world, run, record, turn, context.say))
