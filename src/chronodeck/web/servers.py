"""Running the application: in this process for `play`, and in several for `serve`."""

import gc
import json
import os
import signal
import socket
import sys
import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from multiprocessing import parent_process
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import uvicorn
from uvicorn.supervisors import Multiprocess

from chronodeck.logs import LOG_CONFIG
from chronodeck.web.guard import LARGEST_BODY

# The application loads only where it runs, so that the workers' supervisor stays small.
if TYPE_CHECKING:
    from fastapi import FastAPI

    from chronodeck.web.host import Host

_SETTINGS = "_CHRONODECK_WORKER"  # how a worker learns its pack and database
_OBJECTS_BETWEEN_COLLECTIONS = 20_000  # a view is thousands, which then go without a collection
_SHARED: dict[str, Any] = {
    "ws": "websockets-sansio",
    "ws_max_size": LARGEST_BODY,
    "ws_per_message_deflate": False,
    "timeout_keep_alive": 75,  # longer than a proxy's, which would meet a closed connection
    "timeout_graceful_shutdown": 5,
    "access_log": False,
    "server_header": False,
}


def create_server(host: "Host") -> uvicorn.Server:
    from chronodeck.web.app import create_app

    return uvicorn.Server(uvicorn.Config(create_app(host), log_level="warning", **_SHARED))


def serve(
    pack: Path | None, db: str | None, host: str, port: int, workers: int, proxies: str
) -> None:
    os.environ[_SETTINGS] = json.dumps({"pack": pack and str(pack), "db": db})
    os.environ.setdefault("MALLOC_ARENA_MAX", "2")  # glibc would keep a heap for every thread
    app = f"{__name__}:{_worker_app.__name__}"
    options: dict[str, Any] = _SHARED | {
        "factory": True,
        "host": host,
        "port": port,
        "workers": workers,
        "forwarded_allow_ips": proxies,
        "log_config": LOG_CONFIG,
        "timeout_worker_healthcheck": 60,
    }
    if workers > 1 and port != 0 and sys.platform == "linux":
        own = cast(socket.socket, _OwnSocket(host, port))
        Multiprocess(uvicorn.Config(app, **options), [own]).run()
    else:
        uvicorn.run(app, **options)


@dataclass(frozen=True)
class _OwnSocket:
    """Arrives in each worker as a socket of its own, among which Linux deals out connections.

    From one shared socket, one worker may take two thirds of them, and fall behind.
    """

    host: str
    port: int

    def __reduce__(self) -> tuple[Callable[[], socket.socket], tuple[()]]:
        family = socket.AF_INET6 if ":" in self.host else socket.AF_INET
        address = (self.host, self.port)
        return partial(socket.create_server, address, family=family, reuse_port=True), ()


def _stop_with_supervisor() -> None:
    """Or else a worker would keep the port after its supervisor was killed."""
    if supervisor := parent_process():
        supervisor.join()
        os.kill(os.getpid(), signal.SIGTERM)


def _worker_app() -> "FastAPI":
    from chronodeck.content.loader import load_pack
    from chronodeck.game.accounts.service import Accounts
    from chronodeck.game.bootstrap import open_game
    from chronodeck.web.app import create_app
    from chronodeck.web.host import Host

    threading.Thread(target=_stop_with_supervisor, daemon=True).start()
    settings = json.loads(os.environ[_SETTINGS])
    game = open_game(load_pack(settings["pack"] and Path(settings["pack"])), settings["db"])
    app = create_app(Host(game, Accounts(game.database, game.clock)))
    # What is loaded now stays, and collecting would stop every request to look it over.
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    return app
