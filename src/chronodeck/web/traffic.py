"""What a shared server does with every request: limit its rate, and log it as a line of JSON."""

import logging
import time

from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.status import WS_1013_TRY_AGAIN_LATER
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from chronodeck.web.host import SESSION_COOKIE, address_of, language_of
from chronodeck.web.rates import RateLimit

log = logging.getLogger("chronodeck.requests")

# A burst, and then so many a second. An address may be a whole school's.
A_SESSION = (60, 15.0)
AN_ADDRESS = (600, 150.0)


class Traffic:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._sessions = RateLimit(*A_SESSION)
        self._addresses = RateLimit(*AN_ADDRESS)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        connection, began, status = HTTPConnection(scope), time.perf_counter(), 500

        async def send_and_note(message: Message) -> None:
            nonlocal status
            status = message.get("status", 101 if message["type"] == "websocket.accept" else status)
            await send(message)

        try:
            await self._app_for(connection)(scope, receive, send_and_note)
        finally:
            facts = {
                "method": scope.get("method", "SOCKET"),
                "path": scope["path"],
                "status": status,
                "ms": round(1000 * (time.perf_counter() - began), 1),
                "address": address_of(connection),
                "account": scope.get("account"),
            }
            log.info("request", extra={"facts": facts})

    def _app_for(self, connection: HTTPConnection) -> ASGIApp:
        is_api = connection.scope["path"].startswith("/api/")
        session = connection.cookies.get(SESSION_COOKIE, "")[:100]
        # A session that is over its own limit does not use up its neighbours' share.
        is_calm = not (is_api and session) or self._sessions.allows(session)
        if is_calm and self._addresses.allows(address_of(connection)):
            return self._app
        if connection.scope["type"] == "websocket":
            return WebSocketClose(WS_1013_TRY_AGAIN_LATER)
        _ = language_of(connection)
        return JSONResponse(
            {"detail": _("Too many requests. Slow down.")}, 429, {"Retry-After": "1"}
        )
