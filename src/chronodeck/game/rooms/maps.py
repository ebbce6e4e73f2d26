"""Rooms' maps, made once for a machine and kept in its cache folder."""

import os
import pickle
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from chronodeck.content.rooms.reader import Puzzle
from chronodeck.files import write_whole
from chronodeck.puzzle.room_map import FORMAT, RoomMap, map_room

FOLDER_SETTING = "CHRONODECK_MAPS"
_MAPS_KEPT = 1000  # a designer leaves one behind with every edit


def map_file(puzzle: Puzzle, variant: int) -> Path:
    usual = user_cache_path("chronodeck", appauthor=False) / "maps"
    return Path(os.environ.get(FOLDER_SETTING) or usual) / f"{puzzle.stamp}-{variant}-{FORMAT}.map"


def map_of(puzzle: Puzzle, variant: int) -> RoomMap:
    """Where the cache cannot be read or written, it only takes longer."""
    file = map_file(puzzle, variant)
    with suppress(OSError, EOFError, pickle.UnpicklingError):
        kept: RoomMap = pickle.loads(file.read_bytes())
        return kept
    made = map_room(puzzle.variants[variant])
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        for old in sorted(file.parent.glob("*.map"), key=os.path.getmtime)[:-_MAPS_KEPT]:
            old.unlink()
        write_whole(file, pickle.dumps(made))
    return made
