"""Loading a pack, or its mastery table alone, from a path or from tables in memory."""

import copyreg
import pickle
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from chronodeck.content.assembly.mastery import read_checked_steps, with_promotions
from chronodeck.content.assembly.opener import TableOpener
from chronodeck.content.assembly.rules import PackSettings
from chronodeck.content.assembly.whole import assemble
from chronodeck.content.cuhabot.skills import CuhabotSkillRow
from chronodeck.content.gallery import read_gallery
from chronodeck.content.mechanics.keyword_rows import KeywordRow, read_keyword_rows
from chronodeck.content.mechanics.quantity_table import QuantityRow
from chronodeck.content.mechanics.vocabulary_reader import read_vocabulary
from chronodeck.content.pack import LoadedPack
from chronodeck.content.pack_files import (
    BUNDLED,
    CUHABOT,
    find_layers,
    find_tables,
    is_pack,
    lent_tables,
    room_folders,
    stray_tables,
)
from chronodeck.content.readers import progress_tables
from chronodeck.content.readers.progress_tables import MasteryRow, UnpricedMasteryRow
from chronodeck.content.readers.settings_table import OtherSettings
from chronodeck.content.readers.skill_table import SkillRow
from chronodeck.content.rooms.folders import read_rooms, warn_of_stray_rooms
from chronodeck.content.snapshot import Snapshot
from chronodeck.errors import Message
from chronodeck.progression.mastery import Mastery
from chronodeck.tables.findings import Findings
from chronodeck.tables.rows import Table
from chronodeck.tables.sheets import Sheet
from chronodeck.tables.words import is_blank

_PACKS_A_WORKER_KEEPS = 64  # a sweep has one for each value


def load_pack(path: Path | None = None) -> LoadedPack:
    return reload_pack(_unread(path))


def reload_pack(snapshot: Snapshot) -> LoadedPack:
    """Only the tables that the snapshot lacks are read from their files."""
    pack = assemble(snapshot)
    pack.findings.raise_errors()
    return pack


@lru_cache(_PACKS_A_WORKER_KEEPS)
def _unpickle_pack(pickled_snapshot: bytes) -> LoadedPack:
    return reload_pack(pickle.loads(pickled_snapshot))


# Compiled objects do not pickle, so a worker is sent the tables and loads them once.
copyreg.pickle(LoadedPack, lambda pack: (_unpickle_pack, (pack.pickled_tables,)))


def _unread(path: Path | None) -> Snapshot:
    path = path or BUNDLED
    layers = find_layers(path)
    snapshot = Snapshot(path, layers, stray_tables(path, layers[-1]))
    if "skills" in layers[-1]:
        skills = TableOpener(snapshot).top("skills", SkillRow, CuhabotSkillRow)
        if skills and skills.is_in_format(CuhabotSkillRow):
            layers.insert(-1, lent_tables(CUHABOT))
    return snapshot


def inspect_pack(path: Path | None = None) -> LoadedPack:
    """As much of a pack as can be read. With errors among its findings, it is not for play."""
    pack = assemble(_unread(path))
    read_rooms(pack.room_folders, pack.findings, pack.world.themes)
    warn_of_stray_rooms(pack.snapshot.path, pack.findings)
    read_gallery(pack, pack.findings)
    return pack


def rooms_of(path: Path | None) -> tuple[Path, ...]:
    """The folders of a pack's rooms, without reading its tables."""
    find_tables(path or BUNDLED)  # which refuses what is no pack
    return room_folders(path or BUNDLED)


@dataclass(frozen=True)
class MasteryFile:
    mastery: Mastery
    findings: Findings
    table: Table
    snapshot: Snapshot

    @property
    def unpriced_rows(self) -> set[int]:
        sheet = self.table.sheet
        column = self.snapshot.header(sheet).index("cost")
        rows = (step.row for step in self.mastery.steps)
        return {row for row in rows if is_blank(self.snapshot.text(sheet, row - 1, column))}


def load_mastery(
    file: Path | None, pack: Path | None = None, unpriced: bool = False
) -> MasteryFile:
    """A mastery table alone, under the promotions of a pack. Faults of design are not raised.

    If it may be `unpriced`, a blank cost reads as 0.
    """
    if file is not None and is_pack(file):
        file, pack = None, file
    snapshot = _unread(pack)
    if file is not None:
        snapshot.layers[-1]["mastery"] = Sheet(file)
    tables = TableOpener(snapshot)
    keywords = read_keyword_rows(tables.merged("keywords", KeywordRow))
    words = read_vocabulary(keywords, tables.merged("quantities", QuantityRow))
    settings = PackSettings(tables, words)
    table = tables.top("mastery", MasteryRow)
    model = UnpricedMasteryRow if unpriced else MasteryRow
    steps = progress_tables.read_mastery(table, model) if table else ()
    if table is not None and not steps and not tables.findings.errors():
        table.whole().error("empty-table", Message("The table has no rows."))
    mastery = with_promotions(tables, steps, settings.read(OtherSettings))
    tables.findings.raise_errors()
    assert table is not None
    tables.findings.clear()
    read_checked_steps(tables, table)
    return MasteryFile(mastery, tables.findings, table, snapshot)
