"""The HTTP routes."""

import mimetypes
import threading
from functools import cache
from pathlib import Path
from typing import Annotated, Any

import uvicorn
from fastapi import Depends, FastAPI, Header, Query, Request, WebSocket
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel, StrictInt

from chronodeck.battle.model import DECK_SIZE
from chronodeck.content.deck_report import deck_report
from chronodeck.content.describe import Describer
from chronodeck.content.language import LANGUAGES, Language, catalogue
from chronodeck.content.rooms import puzzle_from_text
from chronodeck.errors import InputError
from chronodeck.game.decks import SetDeck
from chronodeck.game.notices import word_notice
from chronodeck.game.room_visit import DRAFT_CAP
from chronodeck.game.service import LOCAL_PLAYER, AnyCommand, Conflict, Game
from chronodeck.game.views.codex import Json, codex_view
from chronodeck.game.views.profile import profile_view
from chronodeck.game.views.room import room_entry
from chronodeck.progression.hero import proficiency_levels, slots_of
from chronodeck.puzzle.proof import prove
from chronodeck.web.guard import LARGEST_BODY, LocalGuard
from chronodeck.web.room_socket import RoomHall

_STATIC = Path(__file__).parent / "static"

# Windows takes these from its registry, where they are often wrong.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("image/svg+xml", ".svg")


class _DeckBody(BaseModel):
    deck: list[StrictInt]
    version: int | None = None


class _CommandBody(BaseModel):
    command: AnyCommand
    version: int | None = None


class _RoomBody(BaseModel):
    text: str


def _language(request: Request) -> Language:
    code = request.headers.get("accept-language", "")[:2].lower()
    return Language(code if code in LANGUAGES else "en")


_Language = Annotated[Language, Depends(_language)]
_Key = Annotated[str | None, Header(alias="Idempotency-Key", max_length=100)]


def create_app(game: Game) -> FastAPI:
    app = FastAPI(title="Chronodeck", openapi_url=None)
    app.add_middleware(LocalGuard)
    app.mount("/static", StaticFiles(directory=_STATIC))
    app.add_exception_handler(InputError, _refuse)
    app.add_exception_handler(RequestValidationError, _refuse)
    pack = game.pack
    hall = RoomHall(game)
    one_proof = threading.Lock()

    @cache
    def codex_in(code: str) -> Json:
        say = Describer(pack.catalogue, Language(code))
        rooms = [room_entry(puzzle, say) for puzzle in game.rooms.by_id.values()]
        return codex_view(pack.world, say) | {"rooms": rooms, "messages": catalogue(code)}

    @app.get("/")
    def page() -> FileResponse:
        return FileResponse(_STATIC / "index.html")

    @app.get("/api/codex")
    def codex(language: _Language) -> Json:
        return codex_in(language.code)

    @app.get("/api/profile")
    def profile(language: _Language) -> Json:
        say = Describer(pack.catalogue, language)
        return profile_view(game, LOCAL_PLAYER, game.look(LOCAL_PLAYER), say)

    @app.put("/api/deck")
    def put_deck(body: _DeckBody, language: _Language, key: _Key = None) -> Json:
        result = game.execute(LOCAL_PLAYER, SetDeck(deck=body.deck), key, body.version)
        return profile_view(game, LOCAL_PLAYER, result, Describer(pack.catalogue, language))

    @app.get("/api/deck/preview")
    def preview(
        language: _Language,
        skill: Annotated[list[int], Query(max_length=DECK_SIZE, default_factory=list)],
        code: str | None = None,
    ) -> Json:
        """A draft of up to ten skills, or a share code, at the player's own proficiency."""
        ids = skill if code is None else [s.skill.id for s in pack.deck(code) if s.skill]
        levels = proficiency_levels(pack.world, game.look(LOCAL_PLAYER).profile, ids)
        slots = slots_of(pack.world, ids, levels)
        return deck_report(pack, slots, Describer(pack.catalogue, language)) | {"deck": ids}

    @app.post("/api/commands")
    def command(body: _CommandBody, language: _Language, key: _Key = None) -> Json:
        result = game.execute(LOCAL_PLAYER, body.command, key, body.version)
        say = Describer(pack.catalogue, language)
        return {
            "notices": [n | {"text": word_notice(n, pack.world, say)} for n in result.notices],
            "profile": profile_view(game, LOCAL_PLAYER, result, say),
        }

    @app.websocket("/api/rooms/play")
    async def play_room(socket: WebSocket) -> None:
        await hall.host(socket, LOCAL_PLAYER)

    @app.get("/api/rooms/{room_id}")
    def room_file(room_id: str) -> Json:
        return {"text": game.rooms.find(room_id).text}

    @app.post("/api/rooms/verify")
    def verify_room(body: _RoomBody) -> Json:
        puzzle = puzzle_from_text(body.text)
        with one_proof:
            proof = prove(puzzle.variants, puzzle.needs, DRAFT_CAP, exact=False)
        return {"id": puzzle.id, "plan": proof.plan} | proof.to_dict()

    return app


def create_server(game: Game) -> uvicorn.Server:
    config = uvicorn.Config(
        create_app(game),
        log_level="warning",
        lifespan="off",
        ws="websockets-sansio",
        ws_max_size=LARGEST_BODY,
    )
    return uvicorn.Server(config)


def _refuse(request: Request, error: Exception) -> JSONResponse:
    if isinstance(error, InputError):
        status = 409 if isinstance(error, Conflict) else 422
        return JSONResponse({"detail": _language(request).error(error)}, status)
    assert isinstance(error, RequestValidationError)
    faults: list[Any] = list(error.errors())[:5]
    detail = "; ".join(f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in faults)
    return JSONResponse({"detail": detail.encode(errors="replace").decode()}, 422)
