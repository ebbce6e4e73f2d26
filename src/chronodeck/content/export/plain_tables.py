"""A pack's tables as plain rows: native, with no decoration, and each in one piece."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from chronodeck.battle.compile.deck import applied_states
from chronodeck.content.cuhabot.skills import CuhabotSkillRow
from chronodeck.content.export import from_cuhabot
from chronodeck.content.export.effect_cells import Cells
from chronodeck.content.pack import LoadedPack
from chronodeck.content.pack_files import CUHABOT
from chronodeck.content.readers.base_rows import PackRow
from chronodeck.content.readers.settings_table import EntryRow
from chronodeck.content.readers.world_tables import CuhabotMonsterRow
from chronodeck.tables.findings import Findings
from chronodeck.tables.rows import Table
from chronodeck.tables.sheets import Sheet
from chronodeck.tables.words import fold, is_blank

_GROUPED_BY_DOTS = re.compile(r"([+-]?[1-9]\d{0,2}(?:\.\d{3})+)(,\d+)?")
_CELL_BY_CELL = ("keywords", "settings")


@dataclass(frozen=True)
class PlainTable:
    model: type[PackRow]
    rows: list[list[str]]  # the header first, and all as wide as it


def plain_tables(pack: LoadedPack, id_: str, with_borrowed: bool) -> dict[str, PlainTable]:
    """The rows that CUHAbot's format brings count as the pack's own, where a skill needs them."""
    snapshot, tables = pack.snapshot, {}
    for name in snapshot.tables:
        sheets = [
            s for s in snapshot.sheets(name) if with_borrowed or s.lender in ("", CUHABOT.name)
        ]
        if len(sheets) == 1 and sheets[0].lender != CUHABOT.name:
            tables[name] = _native(_table(pack, sheets[0]), pack)
        elif rows := _merged(pack, name, sheets):
            order = [title for sheet in sheets for title in snapshot.header(sheet)]
            tables[name] = _tabulated(snapshot.models[sheets[0]][0], rows, order)
    own = tables["pack"].rows if "pack" in tables else [[]]
    names = [EntryRow.columns().get(title) or title for title in own[0]]
    entries = (dict(zip(names, row, strict=True)) for row in own[1:])
    others = [entry for entry in entries if fold(entry["key"]) != "id"]
    return tables | {"pack": _tabulated(EntryRow, [{"key": "id", "value": id_}, *others])}


def _table(pack: LoadedPack, sheet: Sheet) -> Table:
    return Table(sheet, pack.snapshot.grids[sheet], Findings())


def _native(table: Table, pack: LoadedPack) -> PlainTable:
    model, written_in = pack.snapshot.models[table.sheet][0], pack.snapshot.model(table.sheet)
    if written_in is CuhabotSkillRow:
        return _tabulated(model, from_cuhabot.native_skills(table, pack), from_cuhabot.SKILL_ORDER)
    if written_in is CuhabotMonsterRow:
        found = from_cuhabot.native_monsters(table, pack)
        rows = ({name: _portable(table, text) for name, text in row.items()} for row in found)
        return _tabulated(model, rows, from_cuhabot.MONSTER_ORDER)
    header = table.grid.rows[table.grid.header]
    body = [row + [""] * (len(header) - len(row)) for _, row in _body(table)]
    kept = [at for at, title in enumerate(header) if title or any(row[at] for row in body)]
    return PlainTable(model, [[row[at] for at in kept] for row in (header, *body)])


def _body(table: Table) -> Iterator[tuple[int, list[str]]]:
    """Each row that holds something, with its number."""
    grid = table.grid
    for number, row in enumerate(grid.rows[grid.header + 1 :], grid.header + 2):
        if any(row) and row != grid.rows[grid.header]:
            yield number, [_portable(table, cell) for cell in row]


def _portable(table: Table, cell: str) -> str:
    """`1.500` is fifteen hundred only in a file that is separated by semicolons."""
    match = table.context({}).decimal_commas and _GROUPED_BY_DOTS.fullmatch(cell)
    return match[1].replace(".", "") + (match[2] or "").replace(",", ".") if match else cell


def _merged(pack: LoadedPack, name: str, sheets: list[Sheet]) -> list[Cells]:
    """A later sheet's rows are laid over an earlier one's, as loading lays them."""
    found: dict[object, Cells] = {}
    in_force = {(row.place.file, row.place.row) for row in pack.trigger_rows}
    applied = applied_states(pack.rules, list(pack.catalogue.skills.values()))
    for sheet in sheets:
        header = pack.snapshot.header(sheet)
        for number, row in _body(_table(pack, sheet)):
            cells = {at: text for at, text in zip(header, row, strict=False) if not is_blank(text)}
            if sheet.lender == CUHABOT.name and cells.get("owner", cells.get("id")) not in applied:
                continue
            if name == "triggers" and cells.get("on") and (sheet.label, number) not in in_force:
                continue
            key = _key(pack, name, cells) or (sheet, number)
            below = found.get(key, {}) if name in _CELL_BY_CELL else {}
            if "name" in cells:
                below.pop("name_en", None)  # a name alone serves both languages
            found[key] = below | cells
    return list(found.values())


def _key(pack: LoadedPack, table: str, cells: Cells) -> str:
    text, words = cells.get("id") or cells.get("key", ""), pack.words
    if table == "keywords":
        return words["state"].get(text) or words["element"].get(text) or text
    return words.quantity_name(text) if table == "quantities" else fold(text)


def _tabulated(
    model: type[PackRow], records: Iterable[Cells], first: Iterable[str] = ()
) -> PlainTable:
    """With the columns that any row fills or that the table needs, and `note` last."""
    rows = list(records)
    needed = [name for name, field in model.model_fields.items() if field.is_required()]
    filled = dict.fromkeys(name for row in rows for name, text in row.items() if text)
    names = dict.fromkeys([*filled, *needed, *model.NEEDED])
    order = dict.fromkeys([*first, *model.model_fields])
    header = sorted((name for name in order | names if name in names), key=lambda n: n == "note")
    titles = [name.rstrip("_") for name in header]
    return PlainTable(model, [titles, *([row.get(name, "") for name in header] for row in rows)])
