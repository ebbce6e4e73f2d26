"""Keeps other sites, and oversized requests, away from a server that has no login."""

from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.status import WS_1008_POLICY_VIOLATION
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

LARGEST_BODY = 256 * 1024

_LOCAL_HOSTS = ("127.0.0.1", "localhost", "::1")
_RESPONSE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def _is_local(host: str) -> bool:
    try:
        return "@" not in host and urlsplit(f"//{host}").hostname in _LOCAL_HOSTS
    except ValueError:
        return False


def _refusal(method: str, headers: Headers) -> tuple[int, str] | None:
    host = headers.get("host", "")
    # A foreign name that resolves to this machine must not even read the profile.
    if not _is_local(host):
        return 403, "This game answers only at localhost or 127.0.0.1."
    if method in ("GET", "HEAD"):
        return None
    is_own_origin = headers.get("origin", f"http://{host}") == f"http://{host}"
    if not is_own_origin or headers.get("sec-fetch-site", "none") not in ("same-origin", "none"):
        return 403, "A request from another site's page is refused."
    if "transfer-encoding" in headers:
        return 411, "The request needs a Content-Length."
    if int(headers.get("content-length", 0)) > LARGEST_BODY:
        return 413, f"The request is larger than {LARGEST_BODY} bytes."
    return None


class LocalGuard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_RESPONSE_HEADERS)
            await send(message)

        app = self._app
        if scope["type"] == "http" and (refusal := _refusal(scope["method"], Headers(scope=scope))):
            app = JSONResponse({"detail": refusal[1]}, refusal[0])
        elif scope["type"] == "websocket" and _refusal("POST", Headers(scope=scope)):
            app = WebSocketClose(WS_1008_POLICY_VIOLATION)
        await app(scope, receive, send_with_headers)
