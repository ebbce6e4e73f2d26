"""Opening a game on a pack and a database."""

from chronodeck.content.pack import LoadedPack
from chronodeck.errors import InputError
from chronodeck.game.reconcile import require_playable
from chronodeck.game.rooms.index import RoomIndex
from chronodeck.game.service import Game
from chronodeck.storage.database import Database
from chronodeck.storage.engines import database_url, require_existing, sqlite_file


def open_game(pack: LoadedPack, db: str | None, must_exist: bool = False) -> Game:
    """The pack is checked first, so that a refusal leaves no database behind."""
    require_playable(pack.world)
    rooms = RoomIndex(pack)
    url = database_url(db, pack.id)
    if url.get_backend_name() == "sqlite" and sqlite_file(url) is None:
        raise InputError("A database in memory would lose every hero; give --db a file.")
    if must_exist:
        require_existing(url)
    return Game(pack, Database(url, pack), rooms=rooms)
