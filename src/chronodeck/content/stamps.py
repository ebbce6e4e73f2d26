"""Whether a stored battle was played with this pack.

A battle is stored with the version of the rules, and a digest of the pack's own cells that a
battle can read. Borrowed rows are no part of it: a change to one that moves a battle is listed in
`battle.corrections`.
"""

import hashlib
import json
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from chronodeck.battle.corrections import RULES_VERSION, is_corrected_since, skills_in
from chronodeck.battle.model.effects import Apply, leaf_effects
from chronodeck.battle.model.rules import Catalogue
from chronodeck.battle.runtime.engine import Setup
from chronodeck.content.pack import LoadedPack
from chronodeck.content.pack_files import BASE, CUHABOT, MERGED_TABLES
from chronodeck.content.readers.mechanic_cells import MechanicCells
from chronodeck.content.readers.settings_table import PEACEFUL_SETTINGS
from chronodeck.content.snapshot import Snapshot
from chronodeck.tables.sheets import Sheet
from chronodeck.tables.words import fold, is_blank

_PROSE: tuple[str, ...] = ("name", "name_en", "description", "description_en", "note", "art")
_PROSE += tuple(MechanicCells.HEADERS)
_PEACEFUL_TABLES = ("pack", "quests", "mastery", "promotions", "draft", "aims")
_PEACEFUL_KEYS = frozenset(map(fold, PEACEFUL_SETTINGS))
_PACKS_KEPT = 4


def is_of_pack(pack: LoadedPack, rules: int, digest: str) -> bool:
    """Whether this pack, under that version of the rules, had this digest."""
    expected = _first_digest(pack) if rules == 1 else battle_digest(pack)
    return 1 <= rules <= RULES_VERSION and digest == expected


def plays_differently(pack: LoadedPack, rules: int, catalogue: Catalogue, setup: Setup) -> bool:
    """Whether this battle has changed since that version of the rules."""
    if is_corrected_since(rules, catalogue, setup):
        return True
    # Rules 1 did not act on the states that CUHAbot's format brings.
    snapshot = pack.snapshot
    sheets = [s for s in snapshot.sheets("keywords") if rules == 1 and s.lender == CUHABOT.name]
    brought = {id_ for sheet in sheets for _, id_, _ in snapshot.rows("keywords", sheet)}
    effects = (effect for skill in skills_in(catalogue, setup) for effect in leaf_effects(skill))
    return any(isinstance(each, Apply) and each.keyword.name in brought for each in effects)


@lru_cache(_PACKS_KEPT)
def battle_digest(pack: LoadedPack) -> str:
    snapshot = pack.snapshot
    tables = {
        table: [row for sheet in own for row in _battle_rows(snapshot, table, sheet)]
        for table, own in _own_sheets(snapshot)
        if own
    }
    # An empty table of a pack's own switches the borrowed one off, unless the two are merged.
    tables = {table: rows for table, rows in tables.items() if rows or table not in MERGED_TABLES}
    scaling = [id_ for id_, dungeon in pack.world.dungeons.items() if dungeon.scales]
    return _digest([tables, scaling])


def is_read_in_battle(snapshot: Snapshot, table: str, key: str, column: str) -> bool:
    unread = (name for sheet in snapshot.sheets(table) for name in snapshot.model(sheet).PEACEFUL)
    is_peaceful = table in _PEACEFUL_TABLES or _is_peaceful_row(table, key)
    return not is_peaceful and column not in (*_PROSE, *unread)


def _is_peaceful_row(table: str, key: str) -> bool:
    return table == "settings" and fold(key) in _PEACEFUL_KEYS


def _own_sheets(snapshot: Snapshot) -> Iterator[tuple[str, list[Sheet]]]:
    for table in snapshot.tables:
        if table not in _PEACEFUL_TABLES:
            sheets = snapshot.sheets(table)
            yield table, [each for each in sheets if each.lender not in (BASE.name, CUHABOT.name)]


def _battle_rows(snapshot: Snapshot, table: str, sheet: Sheet) -> Iterator[dict[str, str]]:
    grid, model = snapshot.grids[sheet], snapshot.model(sheet)
    header = [model.columns().get(title) for title in grid.rows[grid.header]]
    unread = (None, *_PROSE, *model.PEACEFUL)
    for row in grid.rows[grid.header + 1 :]:
        named = zip(header, row, strict=False)
        cells = {str(name): text for name, text in named if not (name in unread or is_blank(text))}
        # A row that only renames or recolours a borrowed keyword leaves nothing but its id.
        is_bare = table == "keywords" and cells.keys() == {"id"}
        if cells and not is_bare and not _is_peaceful_row(table, cells.get("key", "")):
            yield cells


@lru_cache(_PACKS_KEPT)
def _first_digest(pack: LoadedPack) -> str:
    """Under rules 1 it covered every cell but prose, the borrowed ones as they then stood."""
    snapshot = pack.snapshot
    base = json.loads(Path(__file__).with_name("first_base.json").read_bytes())
    rows: dict[tuple[str, str], dict[str, str]] = {}
    for table, own in _own_sheets(snapshot):
        if not own or table in MERGED_TABLES:
            rows |= {(table, key): cells for key, cells in base.get(table, {}).items()}
        for _, key, cells in (row for sheet in own for row in snapshot.rows(table, sheet)):
            rows[table, key] = {name: text for name, text in cells.items() if name not in _PROSE}
    return _digest(list(rows.items()))


def _digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]
