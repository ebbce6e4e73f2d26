"""A pack's tables, rows and cells, in the designer's own words."""

from collections.abc import Mapping

from chronodeck.battle.model.entities import Name
from chronodeck.content.addresses import Cell, contents, find_cell, split_address
from chronodeck.content.pack import LoadedPack
from chronodeck.content.pack_files import TABLES
from chronodeck.text.describe import Describer


def table_name(table: str, say: Describer) -> str:
    return say.language.name(Name(TABLES.spellings[table][-1], table.capitalize()))


def row_name(table: str, key: str, cells: Mapping[str, str], say: Describer) -> str:
    """A row with no name of its own is called by the cells that tell it apart."""
    korean, english = cells.get("name", ""), cells.get("name_en", "")
    if (korean or english) and table != "quantities":  # whose names are templates
        return say.language.name(Name(korean or english, english or korean))
    first, *rest = key.split("+")
    if table == "triggers" and first.isdecimal():
        first = say.skill_name(int(first))
    return " + ".join(map(say.term, (first, *rest)))


def column_name(cell: Cell) -> str:
    grid = cell.snapshot.grids[cell.sheet]
    return grid.rows[grid.header][cell.column]


def cell_name(address: str, say: Describer, pack: LoadedPack) -> str:
    """`Cave Dragon · hp` for `monsters:4:hp`."""
    table, key, _, within = split_address(address)
    row = row_name(table, key, contents(pack).get((table, key), {}), say)
    return " · ".join(filter(None, (row, column_name(find_cell(pack, address)), within)))
