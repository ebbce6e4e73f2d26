"""Keeps other sites' pages, and oversized requests, away."""

from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.status import WS_1008_POLICY_VIOLATION
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

LARGEST_BODY = 256 * 1024

_LOCAL_HOSTS = ("127.0.0.1", "localhost", "::1")
_POLICY = (
    b"default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; "
    b"frame-ancestors 'none'"
)
# Plotly writes its own styles, and only the local player has the lab's charts.
_LOCAL_POLICY = _POLICY + b"; style-src 'self' 'unsafe-inline'"
_PICTURE_POLICY = b"sandbox; default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_RESPONSE_HEADERS = [
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cache-control", b"private, no-cache"),
]


def _is_local(host: str) -> bool:
    try:
        return "@" not in host and urlsplit(f"//{host}").hostname in _LOCAL_HOSTS
    except ValueError:
        return False


class Guard:
    """A browser says where a request comes from, which is what stops a forged one."""

    def __init__(self, app: ASGIApp, local_only: bool) -> None:
        self._app = app
        self._local_only = local_only
        policy = _LOCAL_POLICY if local_only else _POLICY
        self._headers = [(b"content-security-policy", policy), *_RESPONSE_HEADERS]
        # A pack's SVG has styles of its own, and is shown only as an image.
        self._picture_headers = [(b"content-security-policy", _PICTURE_POLICY), *_RESPONSE_HEADERS]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                added = (
                    self._picture_headers if scope["path"].startswith("/art/") else self._headers
                )
                message["headers"] = [*message.get("headers", ()), *added]
            await send(message)

        app = self._app
        if scope["type"] == "http" and (refusal := self._refusal(scope["method"], scope)):
            app = JSONResponse({"detail": refusal[1]}, refusal[0])
        elif scope["type"] == "websocket" and self._refusal("POST", scope):
            app = WebSocketClose(WS_1008_POLICY_VIOLATION)
        await app(scope, receive, send_with_headers)

    def _refusal(self, method: str, scope: Scope) -> tuple[int, str] | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        # With no login, a foreign name that resolves to this machine must not even read.
        if self._local_only and not _is_local(host):
            return 403, "This game answers only at localhost or 127.0.0.1."
        if method in ("GET", "HEAD"):
            return None
        is_own_origin = headers.get("origin") in (None, f"http://{host}", f"https://{host}")
        if not is_own_origin or headers.get("sec-fetch-site", "none") not in (
            "same-origin",
            "none",
        ):
            return 403, "A request from another site's page is refused."
        if "transfer-encoding" in headers:
            return 411, "The request needs a Content-Length."
        if int(headers.get("content-length", 0)) > LARGEST_BODY:
            return 413, f"The request is larger than {LARGEST_BODY} bytes."
        return None
