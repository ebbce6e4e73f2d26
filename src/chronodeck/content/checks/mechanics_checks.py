"""Warnings on a pack's own keywords, quantities and trigger rows. Borrowed ones get none."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain

from chronodeck.battle.model import triggers
from chronodeck.battle.model.effects import Payoff
from chronodeck.content.checks import dead_rows, row_loops
from chronodeck.content.checks.usage import Usage
from chronodeck.content.mechanics.keyword_rows import KeywordEntry
from chronodeck.content.mechanics.quantity_table import QuantityRow
from chronodeck.content.mechanics.trigger_table import TriggerEntry
from chronodeck.content.notation.lexicon import Lexicon
from chronodeck.errors import Message
from chronodeck.tables.findings import Findings, Place
from chronodeck.tables.rows import Table

_ROWS_NAMED = 8


def check_mechanics(
    usage: Usage,
    entries: Mapping[str, KeywordEntry],
    quantity_tables: Sequence[Table],
    words: Lexicon,
    findings: Findings,
) -> None:
    # A row with an error may be the very one that applies or reads something.
    is_whole = not findings.errors()
    live = [row for row in usage.rows if row.is_borrowed or _check_row(row, usage, is_whole)]
    # A limit is how a designer says that a loop is meant.
    _check_loops([row for row in live if not row.trigger.limit], usage)
    if is_whole:
        own = {id_: each for id_, each in entries.items() if each.is_new and not each.is_borrowed}
        _check_keywords(own, usage)
        _check_elements(own, usage)
        read = usage.read_slots()
        for name, place, column in _new_quantities(entries, quantity_tables, words, findings):
            if words.quantity(name).slot not in read:
                message = Message(
                    "Nothing reads {name}; use it in a trigger row, or in while or per_stack.",
                    name=name,
                )
                place.warn("unused-quantity", message, column)


def _check_row(row: TriggerEntry, usage: Usage, is_whole: bool) -> bool:
    """Whether it can fire. Only the first reason against is told."""
    elsewhere = dead_rows.faults_in_the_pack(row, usage) if is_whole else ()
    for column, why in chain(dead_rows.faults_of_shape(row, usage), elsewhere):
        row.place.warn("never-fires", Message("It can never fire: {why}", why=why), column)
        return False
    for message in dict.fromkeys(dead_rows.idle_actions(row, usage)):
        row.place.warn("idle-action", message, "do")
    return True


def _check_loops(rows: Sequence[TriggerEntry], usage: Usage) -> None:
    for group in row_loops.loops(rows, usage):
        if own := [row for row in group if not row.is_borrowed]:
            names = [str(row.place.row) for row in own]
            names += dict.fromkeys(row.owner for row in group if row.is_borrowed)
            message = Message(
                "These rows feed each other: {rows}. The chain stops where a row would fire from "
                "its own consequences. If it is meant, give one of them a limit.",
                rows=", ".join(names[:_ROWS_NAMED] + ["…"] * (len(names) > _ROWS_NAMED)),
            )
            own[0].place.warn("trigger-loop", message, "do")


def _check_keywords(own: Mapping[str, KeywordEntry], usage: Usage) -> None:
    needed = _needed_keywords(usage)
    for keyword in (each for each in usage.keywords if each.name in own):
        place = own[keyword.name].place
        if keyword.index not in usage.applied:
            message = Message("No skill or trigger row applies {name}.", name=keyword.name)
            place.warn("unused-keyword", message, "id")
        elif not keyword.hooks and keyword.name not in needed:
            message = Message(
                "{name} does nothing: it has no while, per_stack or trigger row, and no combo or "
                "condition names it.",
                name=keyword.name,
            )
            place.warn("no-effect", message, "id")


def _needed_keywords(usage: Usage) -> set[str]:
    """A keyword that does nothing itself may be a marker for something else."""
    rules = usage.rules
    places = usage.tested_states() | {action.per for action in usage.actions}
    places |= {action.subject for action in usage.actions if action.verb == triggers.REMOVE}
    names = {keyword.name for keyword in usage.keywords if keyword.index in places}
    names |= {e.keyword.name for e in usage.effects if isinstance(e, Payoff) and e.keyword}
    names |= {combo.opener for combo in rules.combos}
    names |= {combo.follower for combo in rules.combos if not combo.wildcard}
    names |= {name for each in rules.synergies for need in each.requires for name in need.subjects}
    return names | rules.tiers_of.keys() | rules.transcendences.keys()


def _check_elements(own: Mapping[str, KeywordEntry], usage: Usage) -> None:
    catalogue, damaging = usage.world.catalogue, (triggers.DAMAGE, triggers.TICK)
    held = {at for each in catalogue.skills.values() for at in dead_rows.elements_of(each, usage)}
    held |= {at for monster in catalogue.monsters.values() for at in monster.elements}
    held |= {action.subject for action in usage.actions if action.verb in damaging}
    for at, name in enumerate(usage.rules.vocabulary.element_names):
        if name in own and at not in held:
            message = Message("No skill or monster has the element {name}.", name=name)
            own[name].place.warn("unused-keyword", message, "id")


def _new_quantities(
    entries: Mapping[str, KeywordEntry], tables: Sequence[Table], words: Lexicon, findings: Findings
) -> Iterator[tuple[str, Place, str]]:
    """Each with the cell that declares it: a row of `quantities`, or a keyword's `modifiers`."""
    listed: dict[str, Place | None] = {}
    for table in tables:
        # What is amiss with its cells has been told already.
        for place, cells in Table(table.sheet, table.grid, Findings()).cells(QuantityRow):
            own = None if table.sheet.lender else replace(place, findings=findings)
            listed.setdefault(words.quantity_name(cells.get("id", "")), own)
    for keyword in words.vocabulary.keywords:
        for name in (words.vocabulary.quantities[slot].name for slot in keyword.own_slots):
            if name not in listed:
                yield name, entries[keyword.name].place_of("modifiers"), "modifiers"
            elif row := listed[name]:
                yield name, row, "id"
