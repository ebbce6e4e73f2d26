"""`export` and `import`. The game and its database load only when called."""

import sys
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from chronodeck.cli import options as opt
from chronodeck.cli.output import err, out
from chronodeck.content.loader import load_pack
from chronodeck.tables.sheets import read_text
from chronodeck.text.language import Language

if TYPE_CHECKING:
    from chronodeck.game.service import Game

Player = Annotated[str | None, Option(help="An account of a server. Default: the local player.")]


def _hero_id(game: "Game", player: str | None) -> str:
    from chronodeck.game.accounts.service import Accounts
    from chronodeck.game.service import LOCAL_PLAYER

    return Accounts(game.database, game.clock).named(player).hero_id if player else LOCAL_PLAYER


def export_profile(
    file: Annotated[Path | None, Argument(help="Where to write. Default: standard output.")] = None,
    db: opt.Database = None,
    pack: opt.PackOption = None,
    player: Player = None,
    hero: Annotated[str | None, Option(help="A hero's id, such as an archived one's.")] = None,
) -> None:
    """Write the profile as JSON. A file that is already there is backed up first."""
    from chronodeck.files import replace_with_backup
    from chronodeck.game import transfer
    from chronodeck.game.bootstrap import open_game

    with closing(open_game(load_pack(pack), db, must_exist=True)) as game:
        data = transfer.export_profile(game, hero or _hero_id(game, player)).encode() + b"\n"
        if file is None:
            sys.stdout.buffer.write(data)
            sys.stdout.buffer.flush()
        elif backup := replace_with_backup(file, data, game.clock().astimezone()):
            err.print(opt.language()("The file that was there is now {backup}", backup=backup))


def import_profile(
    file: Annotated[Path, Argument(help="A file from `chronodeck export`.")],
    db: opt.Database = None,
    pack: opt.PackOption = None,
    player: Player = None,
) -> None:
    """Replace the profile with an exported one, after backing it up."""
    from chronodeck.game import transfer
    from chronodeck.game.bootstrap import open_game

    loaded = load_pack(pack)
    profile = transfer.read_export(loaded, read_text(file))
    with closing(open_game(loaded, db)) as game:
        backup = transfer.import_profile(game, _hero_id(game, player), profile)
    _ = Language(opt.language().code, loaded.face)
    out.print(
        _(
            "Imported a level {level} hero with {gold}.",
            level=profile.level,
            gold=_.money(profile.gold),
        )
    )
    if backup is not None:
        out.print(_("The profile that it replaced is in {backup}", backup=backup))
