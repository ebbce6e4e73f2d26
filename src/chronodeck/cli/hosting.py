"""`play`, `serve`, `bot`, and an operator's commands. What they need loads only when called."""

import errno
import os
import socket
import threading
import webbrowser
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from chronodeck.cli import options as opt
from chronodeck.cli.output import out
from chronodeck.content.limits import require_range
from chronodeck.content.loader import load_pack
from chronodeck.errors import InputError, Message, missing_extra

if TYPE_CHECKING:
    from chronodeck.game.service import Game

_LOOPBACK = "127.0.0.1"


def _listen(host: str, port: int) -> socket.socket:
    require_range("--port", port, 0, 65535)
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except OSError as error:
        cause = Message("cannot be opened ({error})", error=error)
        if error.errno == errno.EADDRINUSE:
            cause = Message("is in use")
        raise InputError(
            "Port {port} {cause}; choose another with --port.", port=port, cause=cause
        ) from error


def _map_rooms(game: "Game") -> None:
    """So that no player waits for it. Other processes do it, and take their memory with them."""
    from chronodeck.game.rooms.maps import map_of
    from chronodeck.lab.runner.workers import MOST_WORKERS, start_workers

    if unmapped := game.rooms.unmapped():
        with start_workers(min(len(unmapped), os.cpu_count() or 1, MOST_WORKERS)) as workers:
            workers.starmap(map_of, unmapped, chunksize=1)


def play(
    port: Annotated[int, Option(help="The port on this machine; 0 picks a free one.")] = 8765,
    db: opt.Database = None,
    pack: opt.PackOption = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the address.")] = False,
    reload: Annotated[
        bool, Option("--reload", help="Pick up the pack's files as they are saved.")
    ] = False,
) -> None:
    """Play in the browser: one player, on this machine, with no login."""
    from chronodeck.game.bootstrap import open_game
    from chronodeck.game.live_pack import LivePack
    from chronodeck.web.host import Host
    from chronodeck.web.servers import create_server

    loaded = load_pack(pack)
    # The port is taken first, so that a refusal leaves no database behind.
    with _listen(_LOOPBACK, port) as listener, closing(open_game(loaded, db)) as game:
        live = LivePack(game, loaded.snapshot.path) if reload else None
        server = create_server(Host(game, live=live))
        address = f"http://{_LOOPBACK}:{listener.getsockname()[1]}/"
        out.print(opt.language()("Chronodeck is at {address} (Ctrl-C stops it)", address=address))
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        server.run([listener])


def serve(
    host: Annotated[str, Option(help="The address to listen on.")] = _LOOPBACK,
    port: int = 8000,
    db: opt.Database = None,
    pack: opt.PackOption = None,
    workers: Annotated[int, Option(help="Server processes.")] = 1,
    proxy: Annotated[
        str, Option(help="The proxies whose X-Forwarded headers count, separated by commas.")
    ] = _LOOPBACK,
) -> None:
    """Host the game for many players, with accounts."""
    from chronodeck.game.bootstrap import open_game
    from chronodeck.web import servers

    require_range("--workers", workers, 1, 256)
    # Faults are told here, once, and not by every worker.
    loaded = load_pack(pack)
    _listen(host, port).close()
    with closing(open_game(loaded, db)) as game:
        _map_rooms(game)
    servers.serve(pack, db, host, port, workers, proxy)


def bot(db: opt.Database = None, pack: opt.PackOption = None) -> None:
    """Run the Discord bot, with the token in DISCORD_TOKEN."""
    token = os.environ.get("DISCORD_TOKEN", "").strip()
    if not token:
        raise InputError("Set DISCORD_TOKEN to the bot's token, from Discord's developer portal.")
    try:
        from chronodeck.bot.client import run_bot
    except ImportError as error:
        raise missing_extra("The bot", "discord") from error
    from chronodeck.game.bootstrap import open_game

    with closing(open_game(load_pack(pack), db)) as game:
        _map_rooms(game)
        run_bot(game, token)


def reset_password(
    name: Annotated[str, Argument(help="The account's name.")],
    db: opt.Database = None,
    pack: opt.PackOption = None,
) -> None:
    """Print a one-time code with which a player sets a new password."""
    from chronodeck.game.accounts.service import OPERATOR_CODE_HOURS, Accounts
    from chronodeck.game.bootstrap import open_game

    with closing(open_game(load_pack(pack), db, must_exist=True)) as game:
        accounts = Accounts(game.database, game.clock)
        code = accounts.reset_code(accounts.named(name), OPERATOR_CODE_HOURS * 3600)
    out.print(
        opt.language()(
            "{code} sets a new password on the login page, once, within {hours} hours.",
            code=code,
            hours=OPERATOR_CODE_HOURS,
        )
    )


def backup(
    file: Annotated[Path, Argument(help="The new file, such as game.backup.gz.")],
    db: opt.Database = None,
    pack: opt.PackOption = None,
) -> None:
    """Write the whole database to one file, even while the game runs."""
    from chronodeck.storage.backups import back_up
    from chronodeck.storage.engines import database_url

    rows = back_up(database_url(db, "" if db else load_pack(pack).id), file)
    out.print(opt.language()("Wrote {rows:,} rows to {file}", rows=rows, file=file))


def restore(
    file: Annotated[Path, Argument(help="A file from `chronodeck backup`.")],
    db: opt.Database = None,
    pack: opt.PackOption = None,
) -> None:
    """Restore a backup into an empty database, of any kind."""
    from chronodeck.storage import backups
    from chronodeck.storage.engines import database_url

    rows = backups.restore(file, database_url(db, "" if db else load_pack(pack).id))
    out.print(opt.language()("Restored {rows:,} rows.", rows=rows))
