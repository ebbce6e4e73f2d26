"""Writing a pack for a designer to start from: the small one, or a copy of any other."""

import csv
import re
import shutil
from collections.abc import Callable
from pathlib import Path

from chronodeck.content.export.plain_tables import PlainTable, plain_tables
from chronodeck.content.gallery import read_gallery
from chronodeck.content.loader import load_pack
from chronodeck.content.pack import LoadedPack
from chronodeck.content.pack_files import BASE_ROOMS, BUNDLED, PACKS, is_bundled
from chronodeck.content.rooms.folders import make_rooms_folder, room_files_in
from chronodeck.errors import InputError
from chronodeck.tables.findings import Findings

WORKBOOK = "pack.xlsx"
_STARTER = PACKS / "starter"
_FORMULA = re.compile(r"[=@]|[+-](?![\d.,]*%?$)")


def write_new_pack(
    folder: Path,
    whole: bool,
    as_workbook: bool,
    source: Path | None = None,
    translate: Callable[[str], str] = str,
) -> None:
    """If `whole`, with the tables and rooms that it borrows. `translate` is for notes."""
    if folder.is_file() or any(folder.glob("*")):
        raise InputError("{folder} is not an empty folder, so nothing was written.", folder=folder)
    pack = load_pack(source or (BUNDLED if whole else _STARTER))
    tables = plain_tables(pack, _id_for(pack, folder), whole)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if as_workbook:
            from chronodeck.content.export.workbook import workbook_of

            (folder / WORKBOOK).write_bytes(workbook_of(tables, pack, translate))
        else:
            for name, table in tables.items():
                _write_csv(folder / f"{name}.csv", table)
        _copy_rooms(pack, folder / "rooms", whole)
        gallery = read_gallery(pack, Findings())
        (folder / gallery.folder.name).mkdir()
        for name in gallery.files:
            copy = folder / gallery.folder.name / name
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(gallery.folder / name, copy)
    except OSError as error:
        raise InputError(
            "{folder} cannot be written ({error}).", folder=folder, error=error.strerror
        ) from error
    if source is not None:
        load_pack(folder)  # a value that only the other format allows is told of now


def _copy_rooms(pack: LoadedPack, folder: Path, whole: bool) -> None:
    (make_rooms_folder if pack.borrows_rooms and not whole else Path.mkdir)(folder)
    for file in room_files_in(each for each in pack.room_folders if whole or each != BASE_ROOMS):
        shutil.copyfile(file, folder / file.name)


def _id_for(pack: LoadedPack, folder: Path) -> str:
    """A designer's pack keeps its id, and so its players. A template gets a database of its own."""
    if not is_bundled(pack.snapshot.path):
        return pack.id
    name = folder.resolve().name
    return f"{name}-copy" if name == BUNDLED.name else name[:100]


def _write_csv(path: Path, table: PlainTable) -> None:
    # With the mark, Excel reads Korean rightly. After a space, it takes no text for a formula.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(
            [" " * bool(_FORMULA.match(cell)) + cell for cell in row] for row in table.rows
        )
