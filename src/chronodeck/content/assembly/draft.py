"""A pack's draft: from its table, or else derived."""

from dataclasses import replace

from chronodeck.content.assembly.opener import TableOpener
from chronodeck.content.notation.lexicon import Lexicon
from chronodeck.content.readers.draft_table import (
    DraftRow,
    derive_battles,
    derive_deck,
    read_battles,
)
from chronodeck.errors import Message
from chronodeck.progression.world import DraftBattle, DraftPlan, World
from chronodeck.tables.findings import Place


def read_draft(
    tables: TableOpener, world: World, words: Lexicon, deck: tuple[int, ...]
) -> DraftPlan:
    """A fault in the tables that it names would only be told a second time, so there is none."""
    if tables.faults_in("skills", "monsters", "dungeons", "grades"):
        return DraftPlan()
    stated = _stated_battles(tables, world, words)
    deck = deck or derive_deck(world)
    battles = tuple(derive_battles(world)) if stated is None else stated
    return DraftPlan(deck, battles if deck else ())


def _stated_battles(
    tables: TableOpener, world: World, words: Lexicon
) -> tuple[DraftBattle, ...] | None:
    if not (sheets := tables.snapshot.sheets("draft")):
        return None
    findings, earlier = tables.findings, len(tables.findings)
    table = tables.top("draft", DraftRow)
    if table is None or not table.is_in_format(DraftRow):
        # Many a workbook has a sheet of this name for its designer's sketches.
        findings[earlier:] = [replace(each, severity="warning") for each in findings[earlier:]]
        message = Message("With no column 'dungeon' this is no draft table, so it is not read.")
        Place(findings, sheets[-1].label, {}).warn("unknown-table", message)
        return None
    battles = tuple(read_battles(table, world, words))
    if sheets[-1].lender and findings[earlier:]:
        del findings[earlier:]  # a borrowed draft that does not suit the pack's own rules
        return None
    return battles
