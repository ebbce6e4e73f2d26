"""Which file holds which of a pack's tables."""

import re
from collections.abc import Container
from dataclasses import replace
from pathlib import Path

from chronodeck.errors import N_, InputError, Message
from chronodeck.tables.sheets import SUFFIXES, Sheet, sheet_names
from chronodeck.tables.words import Words, spelled

PACKS = Path(__file__).parent.parent / "packs"
BASE = PACKS / "base"  # the rule tables and rooms that any pack may borrow
BUNDLED = PACKS / "chronodeck"
CUHABOT = PACKS / "cuhabot"  # states that only skills in CUHAbot's format name
BASE_ROOMS = BASE / "rooms"
KEEP_BUNDLED = "keep-bundled-rooms.txt"
# A pack's own rows are laid over the borrowed ones. Any other table of its own replaces them all.
MERGED_TABLES = ("settings", "keywords", "quantities", "triggers")
CONTENT_TABLES = ("skills", "monsters", "dungeons")
PICTURE_TYPES = {
    ".png": "image/png",
    ".webp": "image/webp",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".svg": "image/svg+xml",
}
# Excel's and macOS's twins of a file, our own backups, a plain read-me, and `_anything`.
_NO_TABLE = re.compile(r"^(~\$|\.|_)|\[_|\.bak_|^readme", re.IGNORECASE)

TABLES = Words(
    "table",
    spelled(
        pack="팩",
        skills="skill/스킬",
        monsters="monster/몬스터",
        dungeons="dungeon/던전",
        grades="등급",
        keywords="키워드",
        quantities="수치",
        triggers="트리거",
        combos="콤보",
        density="밀도",
        synergies="시너지",
        proficiency="숙련도",
        transcendence="초월",
        elements="속성",
        settings="설정",
        hero="영웅",
        scaling="몬스터 성장",
        mastery="마스터리",
        promotions="승급",
        themes="테마",
        quests="퀘스트",
        draft="드래프트",
        aims="설계 목표",
    ),
)


def is_bundled(path: Path) -> bool:
    return path.resolve().is_relative_to(PACKS.resolve())


def is_picture(name: str) -> bool:
    return Path(name).suffix.lower() in PICTURE_TYPES


def own_folder(pack: Path) -> Path:
    return pack if pack.is_dir() else pack.parent


def find_layers(path: Path) -> list[dict[str, Sheet]]:
    """The base's tables, then the bundled game's if the pack has no content, then its own."""
    own = find_tables(path)
    return [*map(lent_tables, _lenders(own)), own]


def _lenders(own: Container[str]) -> list[Path]:
    return [BASE] if "skills" in own else [BASE, BUNDLED]


def lent_tables(lender: Path) -> dict[str, Sheet]:
    tables = find_tables(lender).items()
    return {name: replace(sheet, lender=lender.name) for name, sheet in tables if name != "pack"}


def find_tables(path: Path) -> dict[str, Sheet]:
    """A folder's tables by file name, a workbook's by sheet name, or one skills table alone."""
    if not is_pack(path):
        return {"skills": Sheet(path)}
    tables: dict[str, Sheet] = {}
    for name, sheet in _named_sheets(path):
        table = TABLES.get(name)
        if table in tables:
            raise InputError(
                N_("{first} and {second} are both the {table} table; keep one."),
                first=tables[table].label,
                second=sheet.label,
                table=table,
            )
        if table is not None:
            tables[table] = sheet
    if "skills" not in tables and (not tables or tables.keys() & CONTENT_TABLES):
        strays = ", ".join(list(stray_tables(path, tables))[:3])
        raise InputError(
            N_(
                "{path} has no skills table: skills.csv, .tsv or .xlsx, or a sheet of that "
                "name.{rest}"
            ),
            path=path,
            rest=Message(" Not read: {labels}.", labels=strays) if strays else "",
        )
    return tables


def is_pack(path: Path) -> bool:
    """Whether it holds tables by name, as against being one table."""
    if not path.exists():
        raise InputError(N_("There is no file or folder {path}."), path=path)
    return path.is_dir() or (
        Sheet(path).in_workbook and "skills" in map(TABLES.get, sheet_names(path))
    )


def stray_tables(path: Path, found: Container[str]) -> dict[str, str]:
    """What looks like a table and is not read, for a slip in its name or for its format."""
    misnamed = {
        sheet.label: name
        for name, sheet in (_named_sheets(path) if is_pack(path) else [])
        if TABLES.get(name) is None and not _NO_TABLE.search(sheet.label)
    }
    return misnamed | {
        file.name: file.stem
        for file in sorted(path.glob("*.*"))
        if (table := TABLES.get(file.stem)) and table not in found
        if file.suffix.lower() not in SUFFIXES
    }


def _named_sheets(path: Path) -> list[tuple[str, Sheet]]:
    if not path.is_dir():
        return [(name, Sheet(path, name)) for name in sheet_names(path)]
    files = [f for f in sorted(path.iterdir()) if f.suffix.lower() in SUFFIXES and f.is_file()]
    return [sheet for file in files for sheet in _sheets_of(file)]


def _sheets_of(file: Path) -> list[tuple[str, Sheet]]:
    """A file is the table of its name; but `pack.xlsx` may hold a sheet for each table."""
    sheet = Sheet(file)
    names = sheet_names(file) if sheet.in_workbook and TABLES.get(file.stem) == "pack" else []
    if any(TABLES.get(name) not in (None, "pack") for name in names):
        return [(name, Sheet(file, name)) for name in names]
    return [(file.stem, sheet)]


def own_rooms(pack: Path) -> Path | None:
    """Where a pack's own rooms go. One table alone has no such place."""
    if pack.is_dir() or (TABLES.get(pack.stem) == "pack" and is_pack(pack)):
        return own_folder(pack) / "rooms"  # `pack.xlsx` stands for its folder
    return None


def room_folders(pack: Path) -> tuple[Path, ...]:
    """Of the borrowed rooms, and of the pack's own, which replace those unless they are kept."""
    own = own_rooms(pack)
    if own is None or not own.is_dir():
        return (BASE_ROOMS,)
    return (BASE_ROOMS, own) if (own / KEEP_BUNDLED).is_file() else (own,)
