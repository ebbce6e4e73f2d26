"""`play`, `export`, `import` and `campaign`. The game and its database load only when called."""

import errno
import socket
import sys
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from chronodeck.cli import options as opt
from chronodeck.cli.output import err, out, print_json, print_table, progress
from chronodeck.content.loader import load_pack
from chronodeck.content.matchup import require_range, seed_or_random
from chronodeck.content.pack import LoadedPack
from chronodeck.content.sheets import read_text
from chronodeck.errors import InputError

if TYPE_CHECKING:
    from chronodeck.game.service import Game

_LOOPBACK = "127.0.0.1"


@contextmanager
def _open_game(pack: LoadedPack, db: str | None, must_exist: bool = False) -> Iterator["Game"]:
    from chronodeck.game.room_shelf import RoomShelf
    from chronodeck.game.service import Game
    from chronodeck.game.upkeep import require_playable
    from chronodeck.storage.database import Database, database_url, sqlite_file

    require_playable(pack.world)
    rooms = RoomShelf(pack)
    url = database_url(db, pack.id)
    if must_exist and (file := sqlite_file(url)) is not None and not file.exists():
        raise InputError("There is no database at {file}.", file=file)
    database = Database(url, pack)
    try:
        yield Game(pack, database, rooms=rooms)
    finally:
        database.close()


def _listen(port: int) -> socket.socket:
    require_range("--port", port, 0, 65535)
    try:
        return socket.create_server((_LOOPBACK, port))
    except OSError as error:
        cause = "is in use" if error.errno == errno.EADDRINUSE else f"cannot be opened ({error})"
        raise InputError(
            "Port {port} {cause}; choose another with --port.", port=port, cause=cause
        ) from error


def play(
    port: Annotated[int, Option(help="The port on this machine; 0 picks a free one.")] = 8765,
    db: opt.Database = None,
    pack: opt.PackOption = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the address.")] = False,
) -> None:
    """Play in the browser: one player, on this machine, with no login."""
    from chronodeck.web.app import create_server

    loaded = load_pack(pack)
    # The port is taken first, so that a refusal leaves no database behind.
    with _listen(port) as listener, _open_game(loaded, db) as game:
        server = create_server(game)
        address = f"http://{_LOOPBACK}:{listener.getsockname()[1]}/"
        out.print(f"Chronodeck is at {address} (Ctrl-C stops it)")
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        server.run([listener])


def export_profile(
    file: Annotated[Path | None, Argument(help="Where to write. Default: standard output.")] = None,
    db: opt.Database = None,
    pack: opt.PackOption = None,
) -> None:
    """Write the profile as JSON. A file that is already there is backed up first."""
    from chronodeck.game import transfer
    from chronodeck.game.service import LOCAL_PLAYER
    from chronodeck.storage.files import replace_with_backup

    with _open_game(load_pack(pack), db, must_exist=True) as game:
        data = transfer.export_profile(game, LOCAL_PLAYER).encode() + b"\n"
        if file is None:
            sys.stdout.buffer.write(data)
        elif backup := replace_with_backup(file, data, game.clock().astimezone()):
            err.print(f"The file that was there is now {backup}")


def import_profile(
    file: Annotated[Path, Argument(help="A file from `chronodeck export`.")],
    db: opt.Database = None,
    pack: opt.PackOption = None,
) -> None:
    """Replace the profile with an exported one, after backing it up."""
    from chronodeck.game import transfer
    from chronodeck.game.service import LOCAL_PLAYER

    loaded = load_pack(pack)
    profile = transfer.read_export(loaded, read_text(file))
    with _open_game(loaded, db) as game:
        backup = transfer.import_profile(game, LOCAL_PLAYER, profile)
    out.print(f"Imported a level {profile.level} hero with {profile.gold:,} G.")
    if backup is not None:
        out.print(f"The profile that it replaced is in {backup}")


def campaign(
    pack: opt.PackOption = None,
    seed: opt.Seed = None,
    max_runs: Annotated[int, Option(help="Give up after this many runs.")] = 1000,
    as_json: opt.AsJson = False,
) -> None:
    """Play a new profile to the top level and full mastery, and report its pace."""
    from chronodeck.lab.campaign import Campaign

    loaded = load_pack(pack)
    top_level = loaded.world.hero.top_level
    with progress("Level") as advance:
        game = Campaign(loaded, seed_or_random(seed))
        report = game.play(max_runs, lambda level: advance(level, top_level))
    if as_json:
        return print_json(report)
    columns = {
        "level": ("Level", "d"),
        "runs": ("Runs", "d"),
        "gold_earned": ("Gold earned", ","),
        "turns_a_battle": ("Turns a battle", ".1f"),
        "clear_rate": ("Cleared", ".0%"),
        "books": ("Books", "d"),
        "mastery": ("Mastery", ".2f"),
        "best_proficiency": ("Best proficiency", "d"),
    }
    stages = (
        [format(s[key], form) for key, (_, form) in columns.items()] for s in report["stages"]
    )
    print_table("Along the way", [title for title, _ in columns.values()], stages)
    totals = [
        ("Runs to the top level", report["runs_to_top_level"] or "not reached"),
        ("Runs to full mastery", report["runs_to_full_mastery"] or "not reached"),
        ("Dead end", "yes" if report["dead_end"] else "no"),
        ("Turns an on-level battle", f"{report['turns_a_battle']:.1f}"),
        ("On-level runs cleared", f"{report['clear_rate']:.0%}"),
        *(
            (f"Runs to proficiency {each['level']}, one slot", f"{each['runs_with_one_slot']:.0f}")
            for each in report["proficiency"]
        ),
        ("Seed", report["seed"]),
    ]
    return print_table("In all", ("", ""), totals)
