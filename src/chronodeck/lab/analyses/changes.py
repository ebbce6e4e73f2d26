"""The cells that differ between two versions of a pack, and whether a fight can show each."""

from chronodeck.content.addresses import contents
from chronodeck.content.pack import LoadedPack
from chronodeck.content.stamps import is_read_in_battle
from chronodeck.tables import cells
from chronodeck.tables.words import fold

Change = dict[str, str]

# No battle reads these, but they decide how a run goes.
_RUN_SETTINGS = (
    "run_battles",
    "rest_heal",
    "chest_chance",
    "trap_chance",
    "trap_damage",
    "ambush_chance",
)
_RUN_COLUMNS = ("dungeon", "group", "group_chance", "group_size")  # of a monster


def changed_cells(old: LoadedPack, new: LoadedPack) -> list[Change]:
    before, after = contents(old), contents(new)
    changes = []
    for table, row in before | after:
        one, other = before.get((table, row), {}), after.get((table, row), {})
        changes += [
            {"table": table, "row": row, "column": column, "a": a, "b": b}
            for column in one | other
            if _meant(a := one.get(column, "")) != _meant(b := other.get(column, ""))
            and column != "note"
        ]
    return changes


def _meant(cell: str) -> float | str:
    """1.0 and 1 are the same cell, saved by different programs."""
    try:
        return cells.number(cell)
    except ValueError:
        return cell


def is_measured(pack: LoadedPack, change: Change, has_runs: bool) -> bool:
    """False for a price, a drop or a name, which no fight reads."""
    table, row, column = change["table"], change["row"], change["column"]
    is_run_setting = table == "settings" and fold(row) in map(fold, _RUN_SETTINGS)
    if is_run_setting or (table == "monsters" and column in _RUN_COLUMNS):
        return has_runs
    return is_read_in_battle(pack.snapshot, table, row, column)
