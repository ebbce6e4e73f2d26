"""Which file holds which of a pack's tables."""

from pathlib import Path

from chronodeck.content.sheets import SUFFIXES, Sheet, sheet_names
from chronodeck.content.words import Words, spelled
from chronodeck.errors import InputError

BUNDLED = Path(__file__).parent.parent / "packs" / "chronodeck"
CONTENT_TABLES = ("skills", "monsters", "dungeons")

TABLES = Words(
    "table",
    spelled(
        pack="팩",
        skills="skill/스킬",
        monsters="monster/몬스터",
        dungeons="dungeon/던전",
        grades="등급",
        keywords="키워드",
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
    ),
)


def find_tables(path: Path) -> dict[str, Sheet]:
    """A folder's tables by file name, a workbook's by sheet name, or one skills table alone."""
    if path.is_dir():
        files = [f for f in sorted(path.iterdir()) if f.suffix.lower() in SUFFIXES and f.is_file()]
        sheets = [sheet for file in files for sheet in _sheets_of(file)]
    elif not path.is_file():
        raise InputError("There is no file or folder {path}.", path=path)
    else:
        names = sheet_names(path) if Sheet(path).in_workbook else []
        if "skills" not in map(TABLES.get, names):
            return {"skills": Sheet(path)}
        sheets = [(name, Sheet(path, name)) for name in names]
    tables: dict[str, Sheet] = {}
    for name, sheet in sheets:
        table = TABLES.get(name)
        if table in tables:
            raise InputError(
                "{first} and {second} are both the {table} table; keep one.",
                first=tables[table].label,
                second=sheet.label,
                table=table,
            )
        if table is not None:
            tables[table] = sheet
    if "skills" not in tables and (not tables or tables.keys() & CONTENT_TABLES):
        raise InputError("{path} has no skills table (skills.csv, .tsv or .xlsx).", path=path)
    return tables


def _sheets_of(file: Path) -> list[tuple[str, Sheet]]:
    """A file is the table of its name; but `pack.xlsx` may hold a sheet for each table."""
    sheet = Sheet(file)
    names = sheet_names(file) if sheet.in_workbook and TABLES.get(file.stem) == "pack" else []
    if any(TABLES.get(name) not in (None, "pack") for name in names):
        return [(name, Sheet(file, name)) for name in names]
    return [(file.stem, sheet)]


def rooms_folder(pack: Path | None) -> Path:
    """The pack's own rooms, or else the bundled ones."""
    return pack / "rooms" if pack is not None and (pack / "rooms").is_dir() else BUNDLED / "rooms"
