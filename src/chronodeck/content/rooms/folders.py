"""A pack's rooms as files: finding them, reading them, and adding one."""

import shutil
from collections.abc import Collection, Iterable
from datetime import datetime
from itertools import count
from pathlib import Path

from chronodeck.content.pack_files import BASE_ROOMS, BUNDLED, KEEP_BUNDLED, own_rooms
from chronodeck.content.rooms.reader import Puzzle, puzzle_from_text, read_puzzle
from chronodeck.errors import N_, InputError, Message, message_of
from chronodeck.files import replace_with_backup
from chronodeck.tables.findings import Findings, Place
from chronodeck.tables.sheets import read_text
from chronodeck.tables.words import quote, suggestion


def room_files_in(paths: Iterable[Path]) -> list[Path]:
    def within(folder: Path) -> list[Path]:
        return [file for file in sorted(folder.glob("*.toml")) if ".bak_" not in file.name]

    return [file for path in paths for file in (within(path) if path.is_dir() else [path])]


def read_puzzles(files: Iterable[Path], findings: Findings) -> list[Puzzle]:
    puzzles = []
    for file in files:
        place = Place(findings, file.name, {})
        try:
            puzzle = read_puzzle(read_text(file), place)
        except InputError as error:
            place.error("unreadable", message_of(error))
            continue
        if puzzle is not None:
            puzzles.append(puzzle)
    return puzzles


def read_rooms(
    folders: Iterable[Path], findings: Findings, themes: Collection[str] = ()
) -> dict[str, Puzzle]:
    """By id, in the order in which they are met. A later folder's replace an earlier one's."""
    rooms: dict[str, Puzzle] = {}
    for folder in folders:
        rooms |= _read_folder(folder, findings, () if folder == BASE_ROOMS else themes)
    return dict(sorted(rooms.items(), key=lambda entry: entry[1].order))


def _read_folder(folder: Path, findings: Findings, themes: Collection[str]) -> dict[str, Puzzle]:
    rooms: dict[str, Puzzle] = {}
    for file in room_files_in([folder]):
        place = Place(findings, file.name, {})
        for puzzle in read_puzzles([file], findings):
            if rooms.setdefault(puzzle.id, puzzle) is not puzzle:
                place.error("duplicate-id", Message("Another room has the id {id}.", id=puzzle.id))
            if themes and puzzle.theme not in ("", *themes):
                hint, theme = suggestion(puzzle.theme, themes), quote(puzzle.theme)
                message = Message("There is no theme {theme}.{hint}", theme=theme, hint=hint)
                place.warn("unknown-theme", message)
    return rooms


def warn_of_stray_rooms(pack: Path, findings: Findings) -> None:
    own = own_rooms(pack)
    for file in room_files_in([own.parent] if own else []):
        if read_puzzles([file], Findings()):
            message = Message("This room is not read. Move it into the pack's rooms folder.")
            Place(findings, file.name, {}).warn("unknown-table", message)


def make_rooms_folder(folder: Path) -> None:
    """One that adds to the bundled rooms."""
    folder.mkdir()
    shutil.copyfile(BUNDLED / "rooms" / KEEP_BUNDLED, folder / KEEP_BUNDLED)


def save_room(pack: Path, text: str, now: datetime) -> Path:
    """In place of the pack's own room of that id, which is backed up."""
    puzzle, folder = puzzle_from_text(text), own_rooms(pack)
    if folder is None:
        raise InputError(N_("A pack of one table has no place for rooms. Put it in a folder."))
    try:
        if not folder.exists():
            make_rooms_folder(folder)
    except OSError as error:
        raise InputError(
            "{folder} cannot be written ({error}).", folder=folder, error=error.strerror
        ) from error
    held = {p.id: f for f in room_files_in([folder]) for p in read_puzzles([f], Findings())}
    names = (folder / f"{puzzle.id}{f'-{n}' if n else ''}.toml" for n in count())
    file = held.get(puzzle.id) or next(name for name in names if not name.exists())
    replace_with_backup(file, text.encode(), now)
    return file
