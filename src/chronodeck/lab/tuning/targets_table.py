"""A table of targets: each row is a deck against some foes, and what it should reach."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, ClassVar

from pydantic import BeforeValidator, InstanceOf, ValidationInfo

from chronodeck.content.lookup import deck_code
from chronodeck.content.pack import LoadedPack
from chronodeck.content.readers.base_rows import PackRow
from chronodeck.errors import InputError, Message, message_of
from chronodeck.lab.analyses.comparison import MEASURES, Side
from chronodeck.lab.runner.scenario import Hero, scenario_of, with_modifier
from chronodeck.lab.tuning.goals import SPELLINGS, Aim, Goal, read_aim
from chronodeck.tables.cells import Text, Whole
from chronodeck.tables.findings import Findings
from chronodeck.tables.rows import open_table
from chronodeck.tables.sheets import Sheet, sheet_names
from chronodeck.tables.words import Words, spelled

_SHEET = Words("table", spelled(targets="target/목표"))


def _aim(value: object, info: ValidationInfo) -> Aim:
    return read_aim(str(info.field_name), value)


_Aim = Annotated[InstanceOf[Aim] | None, BeforeValidator(_aim)]


class _TargetRow(PackRow):
    HEADERS: ClassVar = SPELLINGS | spelled(
        deck="덱",
        vs="monster/monsters/foes/상대/몬스터",
        dungeon="던전",
        depth="깊이",
        modifiers="modifier",
        mastery="마스터리",
    )
    name: Text = ""
    deck: str = ""
    vs: str = ""
    dungeon: str = ""
    depth: Whole | None = None
    level: Whole | None = None
    modifiers: str = ""
    mastery: str = ""
    win_rate: _Aim = None
    mean_turns: _Aim = None
    hp_left: _Aim = None


def read_goals(
    path: Path, pack: LoadedPack, decks: Sequence[str], hero: Hero, aims: Sequence[Aim]
) -> list[Goal]:
    """A blank cell takes the decks, the hero or the aims that are given here."""
    findings = Findings()
    table = open_table(_sheet_of(path), findings, _TargetRow)
    goals: list[Goal] = []
    for place, row in table.rows(_TargetRow) if table else ():
        try:
            goals += _goals(row, pack, decks, hero, aims)
        except InputError as error:
            place.error("bad-row", message_of(error))
    if table and not goals and not findings.errors():
        table.whole().error("empty-table", Message("The table has no rows."))
    # A column that is not read may be a target, and a test that skips one would pass in silence.
    unread = (each for each in findings if each.kind == "unknown-column")
    Findings([*findings, *(replace(each, severity="error") for each in unread)]).raise_errors()
    return goals


def _sheet_of(path: Path) -> Sheet:
    """In a workbook, the sheet named for targets, or else the first."""
    names = sheet_names(path) if Sheet(path).in_workbook else []
    return Sheet(path, next(filter(_SHEET.get, names), None))


def _goals(
    row: _TargetRow, pack: LoadedPack, decks: Sequence[str], hero: Hero, aims: Sequence[Aim]
) -> Iterator[Goal]:
    own = [aim for measure in MEASURES if (aim := getattr(row, measure))]
    all_aims = tuple({aim.measure: aim for aim in (*aims, *own)}.values())
    if not all_aims:
        raise InputError(Message("The row has no target: win_rate, turns or hp_left."))
    if not (row.deck or decks):
        raise InputError(Message("The row has no deck, and no --deck is given."))
    level = hero.level if row.level is None else row.level
    hero = replace(hero, level=level, mastery=row.mastery or hero.mastery)
    scenario = scenario_of(pack, with_modifier(hero, row.modifiers), row.vs, row.dungeon, row.depth)
    for deck in [deck_code(pack.deck(row.deck))] if row.deck else decks:
        yield Goal(Side(pack, scenario, deck), all_aims, row.name)
