"""A game that follows its pack's files as a designer saves them."""

import threading
from contextlib import suppress
from pathlib import Path

from chronodeck.content.loader import load_pack
from chronodeck.content.pack_files import PICTURE_TYPES, own_folder
from chronodeck.errors import InputError, message_of
from chronodeck.game.reconcile import require_playable
from chronodeck.game.rooms.index import RoomIndex
from chronodeck.game.service import Game
from chronodeck.tables.findings import UNREAD, Finding, PackError, located
from chronodeck.tables.sheets import SUFFIXES

_MOST_FAULTS = 20


class LivePack:
    """While the files have faults, the last good pack keeps running."""

    def __init__(self, game: Game, path: Path) -> None:
        self.game = game
        self.edition = 0
        self.faults: list[str] = []
        self._path = path
        self._old_news = set(map(_gist, game.pack.findings))
        self._seen = self._stamps()
        self._lock = threading.Lock()

    def refresh(self) -> None:
        with self._lock:
            stamps = self._stamps()
            # A file that could not be read may have been locked, which its stamp does not show.
            if stamps != self._seen or self.faults:
                self._seen = stamps
                self.faults = self._reload()[:_MOST_FAULTS]

    @property
    def is_behind(self) -> bool:
        """Whether the files have changed since the running pack was read."""
        return bool(self.faults) or self._stamps() != self._seen

    @property
    def warnings(self) -> list[str]:
        """What is not read at all, and whatever else is new since the game was started."""
        findings = [*self.game.pack.findings, *self.game.picture_faults]
        news = [f for f in findings if f.kind in UNREAD or _gist(f) not in self._old_news]
        return [located(finding) for finding in news[:_MOST_FAULTS]]

    def _reload(self) -> list[str]:
        old = self.game
        try:
            pack = load_pack(self._path)
            require_playable(pack.world)
            rooms = RoomIndex(pack)
            old.database.take_up(pack)
        except PackError as error:
            return [located(finding) for finding in error.findings]
        except InputError as error:
            return [message_of(error)]
        self.game = Game(pack, old.database, old.clock, rooms=rooms)
        self.edition += 1
        return []

    def _stamps(self) -> dict[Path, tuple[int, int]]:
        stamps = {}
        folder, kinds = own_folder(self._path), (*SUFFIXES, ".toml", *PICTURE_TYPES)
        beside = [*folder.glob("rooms/*"), *folder.glob("art/**/*")]
        for file in (self._path, *self._path.glob("*"), *beside):
            # Excel keeps a ~$ twin beside an open workbook, and saves by renaming.
            if file.suffix.lower() in kinds and not file.name.startswith("~$"):
                with suppress(OSError):
                    stat = file.stat()
                    stamps[file] = stat.st_mtime_ns, stat.st_size
        return stamps


def _gist(finding: Finding) -> tuple[str, int | None, str]:
    """Without the row, which moves as others are added."""
    return finding.file, finding.id, finding.message
