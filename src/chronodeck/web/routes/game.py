"""The profile, its commands, the codex and replays."""

import asyncio
from functools import lru_cache
from typing import Annotated

from fastapi import APIRouter, Depends, Header, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field, Json, StrictInt, ValidationError
from pydantic_core import to_json
from starlette.requests import ClientDisconnect

from chronodeck.battle.model import DECK_SIZE
from chronodeck.content.deck_report import deck_report
from chronodeck.content.describe import Describer
from chronodeck.content.language import Language
from chronodeck.game import replays
from chronodeck.game.decks import SetDeck
from chronodeck.game.notices import worded
from chronodeck.game.service import AnyCommand, Game
from chronodeck.game.views.codex import codex_view
from chronodeck.game.views.profile import profile_view
from chronodeck.game.views.room import room_entry
from chronodeck.game.views.run import replay_view
from chronodeck.progression.hero import proficiency_levels, slots_of
from chronodeck.web.host import Asker, Asking, answer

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


@lru_cache(4)
def _codex(game: Game, code: str) -> bytes:
    say = Describer(game.pack.catalogue, Language(code))
    rooms = [room_entry(puzzle, say) for puzzle in game.rooms.by_id.values()]
    return to_json(codex_view(game.pack.world, say) | {"rooms": rooms})


@router.get("/codex")
def codex(asker: Asking) -> Response:
    return Response(_codex(asker.game, asker.language.code), media_type="application/json")


@router.get("/profile")
def profile(asker: Asking) -> Response:
    player = asker.player()
    return answer(profile_view(asker.game, player, asker.game.look(player), asker.say))


def _player(asker: Asking) -> str:
    """As a dependency, it refuses a stranger before the body is judged."""
    return asker.player()


@router.put("/deck")
def put_deck(
    body: _DeckBody, asker: Asking, player: Annotated[str, Depends(_player)], key: _Key = None
) -> Response:
    result = asker.game.execute(player, SetDeck(deck=body.deck), key, body.version)
    return answer(profile_view(asker.game, player, result, asker.say))


@router.get("/deck/preview")
def preview(
    asker: Asking,
    skill: Annotated[list[int], Query(max_length=DECK_SIZE, default_factory=list)],
    code: str | None = None,
) -> Response:
    """A draft of up to ten skills, or a share code, at the player's own proficiency."""
    pack, held = asker.game.pack, asker.game.look(asker.player()).profile
    ids = skill if code is None else [s.skill.id for s in pack.deck(code) if s.skill]
    slots = slots_of(pack.world, ids, proficiency_levels(pack.world, held, ids))
    return answer(deck_report(pack, slots, asker.say) | {"deck": ids})


async def command(request: Request) -> Response:
    """Nearly every request is one. A plain route spares it FastAPI's dependency solving."""
    asker = Asker(request)
    try:
        parts = {"body": await request.body(), _KEY: request.headers.get(_KEY)}
        parsed = _CommandRequest.model_validate(parts)
    except ClientDisconnect:
        return Response(status_code=400)
    except ValidationError as error:
        raise RequestValidationError(error.errors()) from error
    loop = asyncio.get_running_loop()
    return await loop.run_in_executor(asker.host.threads, _obey, parsed.body, parsed.key, asker)


def _obey(body: _CommandBody, key: str | None, asker: Asker) -> Response:
    game = asker.game
    player, result = asker.execute(body.command, key, body.version)
    before = result.before if body.changes_only and body.version is not None else None
    view = profile_view(game, player, result, asker.say, before)
    return answer({"notices": worded(result.notices, game.pack.world, asker.say), "profile": view})


@router.get("/replay")
def replay(token: str, turn: int, asker: Asking) -> Response:
    """Open to anyone: a token names no player."""
    run, record = replays.read_token(asker.game.pack, token)
    return answer(replay_view(asker.game.pack.world, run, record, turn, asker.say))
