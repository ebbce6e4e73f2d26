"""The web application, for one local player or for a community."""

import logging
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any
from urllib.parse import quote

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles

from chronodeck import play
from chronodeck.errors import InputError
from chronodeck.game.accounts.passwords import SHORTEST_PASSWORD
from chronodeck.game.accounts.service import NotLoggedIn, TooMany
from chronodeck.play.requests import status_of
from chronodeck.storage.database import Unavailable
from chronodeck.text.language import catalogue
from chronodeck.web.guard import Guard
from chronodeck.web.host import Context, Host, answer, language_of
from chronodeck.web.room_socket import RoomConnections
from chronodeck.web.routes import accounts, coach, game, lab, rooms
from chronodeck.web.traffic import Traffic

_STATIC = Path(__file__).parent / "static"
_STATUS: dict[type, int] = {NotLoggedIn: 401, TooMany: 429}
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


def create_app(host: Host) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        host.close()

    # Windows takes these from its registry, where they are often wrong.
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)

    is_shared = host.accounts is not None
    app = FastAPI(title="Chronodeck", openapi_url=None, lifespan=lifespan)
    app.state.host = host
    app.state.room_connections = RoomConnections()
    app.add_middleware(Guard, local_only=not is_shared)
    if is_shared:
        app.add_middleware(Traffic)
    app.add_exception_handler(InputError, _refuse)
    app.add_exception_handler(RequestValidationError, _refuse)
    app.add_route("/api/commands", game.command, methods=["POST"])
    for part in (game, coach, rooms, accounts if is_shared else lab):
        app.include_router(part.router)
    app.mount("/static", StaticFiles(directory=_STATIC))

    @app.get("/")
    def page() -> FileResponse:
        return FileResponse(_STATIC / "index.html")

    @app.get("/art/{name:path}")
    def picture(name: str) -> Response:
        try:
            data, media_type = play.Game(host.game).picture(f"art/{quote(name)}")
        except InputError:
            return Response(status_code=404)
        return Response(data, media_type=media_type)

    @app.get("/api/site")
    def site(context: Context) -> Response:
        facts = {
            "shared": is_shared,
            "published": False,
            "reloads": host.reloads,
            "owns_pack": host.owns_pack,
            "shortest_password": SHORTEST_PASSWORD,
            "messages": catalogue(context.language.code),
        }
        return answer(facts)

    @app.get("/health")
    async def health() -> Response:
        await host.for_health.run(host.game.database.check)
        return answer({"status": "ok", "pack": host.game.pack.fingerprint})

    return app


def _refuse(request: Request, error: Exception) -> JSONResponse:
    if type(error) is Unavailable:
        logging.getLogger(__name__).error("database: %s", getattr(error.__cause__, "orig", error))
    if isinstance(error, InputError):
        detail, status = (
            language_of(request).error(error),
            _STATUS.get(type(error), status_of(error)),
        )
    else:
        assert isinstance(error, RequestValidationError)
        faults: list[Any] = list(error.errors())[:5]
        detail = "; ".join(f"{'.'.join(map(str, f['loc']))}: {f['msg']}" for f in faults)
        status = 422
    headers = {"Retry-After": "1"} if isinstance(error, Unavailable) else {}
    return JSONResponse({"detail": detail.encode(errors="replace").decode()}, status, headers)
