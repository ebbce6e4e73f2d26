"""The tables of battle rules: grades, combos, density, synergies and proficiency."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, ClassVar

from chronodeck.battle.compile.deck import DISTINCT_EFFECTS
from chronodeck.battle.model.entities import DECK_SIZE
from chronodeck.battle.model.keywords import Keyword
from chronodeck.battle.model.rules import (
    Combo,
    Grade,
    Proficiency,
    Requirement,
    Synergy,
    Tier,
    Transcendence,
)
from chronodeck.battle.model.vocabulary import Vocabulary
from chronodeck.content.notation.lexicon import Lexicon, lexicon_of
from chronodeck.content.notation.modifiers import (
    Modifiers,
    PlainModifiers,
    parse_modifiers,
    unconditional,
)
from chronodeck.content.readers.base_rows import NamedRow, PackRow
from chronodeck.content.readers.cell_types import IN_GOLD, Level, Stacks, Turns
from chronodeck.content.spellings import SKILL_TYPES
from chronodeck.errors import Message, message_of
from chronodeck.tables import cells
from chronodeck.tables.cells import Amount, Chance, Count, Flag, Percent, Text
from chronodeck.tables.findings import Place
from chronodeck.tables.rows import Table, Unique
from chronodeck.tables.words import Words, quote, spelled

_WILDCARDS = ("*", "all", "any", "모든")
_LIKELY_A_PERCENTAGE = 50
_FOLLOWER = "follower."

Element = Annotated[str, cells.word_of("element")]
StateName = Annotated[str, cells.word_of("state")]
EffectName = Annotated[str, cells.word_of("effect")]


class GradeRow(PackRow):
    PEACEFUL: ClassVar = ("drop_weight", "unlock_level", "price", "materials")
    HEADERS: ClassVar = spelled(
        multiplier="기본 위력", drop_weight="드롭 확률", unlock_level="해금 레벨"
    )
    id: Text
    name: Text = ""
    name_en: Text = ""
    multiplier: Amount
    drop_weight: Annotated[cells.Points, cells.NOT_NEGATIVE] = 0
    unlock_level: Level = 1
    price: Annotated[Count, IN_GOLD] = 0
    materials: Count = 0


class ComboRow(PackRow):
    NEEDED: ClassVar = ("modifiers",)
    HEADERS: ClassVar = spelled(
        opener="from/선행/선행 상태", follower="to/후행/후행 효과", min_stacks="최소 스택"
    )
    opener: StateName
    follower: Text
    min_stacks: Stacks = 1
    modifiers: str = ""


class TierRow(PackRow):
    NEEDED: ClassVar = ("modifiers",)
    HEADERS: ClassVar = spelled(exclusive="마스터리")
    keyword: Annotated[str, cells.word_of("keyword")]
    count: Annotated[cells.Whole, cells.between(1, DECK_SIZE)]
    modifiers: Modifiers = ()
    exclusive: Flag = False


class SynergyRow(NamedRow):
    NEEDED: ClassVar = ("modifiers",)
    HEADERS: ClassVar = spelled(requires="조건")
    id: Text
    requires: str
    modifiers: Modifiers = ()


class ProficiencyRow(NamedRow):
    PEACEFUL: ClassVar = ("uses",)
    HEADERS: ClassVar = spelled(
        uses="누적 사용", main="주 효과", bare="단순 스킬", combo="콤보", transcends="초월"
    )
    level: Level
    uses: Count
    main: Percent = 0
    chance: Chance = 0
    turns: Turns = 0
    bare: Percent = 0
    combo: Percent = 0
    transcends: Flag = False


class TranscendenceRow(NamedRow):
    NEEDED: ClassVar = ("modifiers",)
    keyword: EffectName
    modifiers: PlainModifiers = ()


class WheelRow(PackRow):
    HEADERS: ClassVar = spelled(target="대상")
    element: Element
    target: Element
    multiplier: Amount


@dataclass(frozen=True)
class ComboEntry:
    """A row of the combos table, with the combos that it stands for."""

    place: Place
    opener: str
    follower: str | None  # None: a wildcard
    combos: tuple[Combo, ...]


def _doubt_multiplier(multiplier: float, place: Place) -> None:
    if multiplier >= _LIKELY_A_PERCENTAGE:
        message = Message(
            "It multiplies by {multiplier:g}; {multiplier:g}% is {scaled:g}.",
            multiplier=multiplier,
            scaled=multiplier / 100,
        )
        place.warn("odd-number", message, "multiplier")


def read_grades(table: Table) -> dict[str, GradeRow]:
    unique = Unique("id")
    grades = {}
    for place, row in table.rows(GradeRow):
        if unique.admits(row.id, place):
            grades[row.id] = row
            _doubt_multiplier(row.multiplier, place)
    if not grades:
        table.whole().error("empty-table", Message("A pack needs at least one grade."))
    return grades


def grade_of(row: GradeRow) -> Grade:
    names = NamedRow(name=row.name or row.id, name_en=row.name_en or row.id).names
    return Grade(row.id, names, row.multiplier, row.drop_weight, row.unlock_level)


def read_combos(table: Table, words: Lexicon) -> list[ComboEntry]:
    unique = Unique("follower", "duplicate-row")
    entries: list[ComboEntry] = []
    for place, row in table.rows(ComboRow, words):
        column = "follower"
        try:
            is_wild = row.follower.lower() in _WILDCARDS
            follower = None if is_wild else words["effect"].read(row.follower)
            if follower == row.opener:
                raise ValueError(Message("A keyword cannot combo with itself."))
            column = "modifiers"
            combos = tuple(
                _combo(row, keyword, is_wild, table.context(words))
                for keyword in _followers(words.vocabulary, row.opener, follower)
            )
        except ValueError as error:
            place.error("bad-cell", message_of(error), column)
            continue
        if unique.admits(f"{row.opener} → {follower or '*'}", place):
            entries.append(ComboEntry(place, row.opener, follower, combos))
    return entries


def _followers(vocabulary: Vocabulary, opener: str, follower: str | None) -> list[Keyword]:
    if follower is not None:
        return [vocabulary.keyword_by_name[follower]]
    side = vocabulary.keyword_by_name[opener].hostile
    return [k for k in vocabulary.keywords if k.chains and k.hostile == side and k.name != opener]


def _combo(row: ComboRow, follower: Keyword, is_wild: bool, context: cells.Context) -> Combo:
    """`follower.x` means the follower's own quantity x, where it has one."""
    parts, vocabulary = [], lexicon_of(context).vocabulary
    for part in re.split(r"[;\n]", row.modifiers):
        suffix = re.match(rf"\s*{re.escape(_FOLLOWER)}(\w+)", part, re.IGNORECASE)
        if suffix is None:
            parts.append(part)
        elif not (is_wild and _only_others_have(vocabulary, follower, suffix[1])):
            parts.append(f"{follower.name}.{part[suffix.start(1) :]}")
    found = unconditional(parse_modifiers(";".join(parts), context))
    return Combo(row.opener, follower.name, found, row.min_stacks, is_wild)


def _only_others_have(vocabulary: Vocabulary, follower: Keyword, suffix: str) -> bool:
    known = vocabulary.quantity_by_name
    if f"{follower.name}.{suffix}" in known:
        return False
    return any(f"{keyword.name}.{suffix}" in known for keyword in vocabulary.keywords)


def read_tiers(table: Table, words: Mapping[str, Words]) -> tuple[Tier, ...]:
    unique = Unique("count", "duplicate-row")
    return tuple(
        Tier(row.keyword, row.count, row.modifiers, row.exclusive)
        for place, row in table.rows(TierRow, words)
        if unique.admits(f"{row.keyword} {row.count}", place)
    )


def read_synergies(table: Table, words: Mapping[str, Words]) -> tuple[Synergy, ...]:
    subjects = Words(
        "keyword or skill type",
        {
            **words["keyword"].spellings,
            **SKILL_TYPES.spellings,
            DISTINCT_EFFECTS: ["효과 종류"],
        },
    )
    unique = Unique("id")
    synergies: list[Synergy] = []
    for place, row in table.rows(SynergyRow, words):
        try:
            parts = [part.strip() for part in re.split(r"[;,&\n]", row.requires) if part.strip()]
            requires = tuple(_requirement(part, subjects) for part in parts)
        except ValueError as error:
            place.error("bad-cell", message_of(error), "requires")
            continue
        if unique.admits(row.id, place):
            synergies.append(Synergy(row.id, row.names, requires, row.modifiers))
    return tuple(synergies)


def _requirement(text: str, subjects: Words) -> Requirement:
    match = re.fullmatch(r"(.+?) ?(\d{1,2})\+?", " ".join(text.split()))
    if match is None:
        raise ValueError(
            Message("{text} is no requirement; write one like 'heal/buff 7'.", text=quote(text))
        )
    return Requirement(tuple(subjects.read(s) for s in match[1].split("/")), int(match[2]))


def read_proficiency(table: Table) -> tuple[Proficiency, ...]:
    rows = sorted(table.rows(ProficiencyRow), key=lambda pair: pair[1].level)
    uses_before = -1
    for expected, (place, row) in enumerate(rows, 1):
        if row.level != expected:
            place.error(
                "bad-cell",
                Message("Level {expected} should come here.", expected=expected),
                "level",
            )
        elif row.uses <= uses_before or (expected == 1 and row.uses != 0):
            place.error(
                "bad-cell", Message("Uses must start at 0 and rise with each level."), "uses"
            )
        uses_before = row.uses
    if not rows:
        table.whole().error("empty-table", Message("A pack needs at least one proficiency level."))
    return tuple(
        Proficiency(
            r.level, r.names, r.uses, r.main, r.chance, r.turns, r.bare, r.combo, r.transcends
        )
        for _, r in rows
    )


def read_transcendences(table: Table, words: Mapping[str, Words]) -> dict[str, Transcendence]:
    unique = Unique("keyword", "duplicate-row")
    return {
        row.keyword: Transcendence(row.keyword, row.names, row.modifiers)
        for place, row in table.rows(TranscendenceRow, words)
        if unique.admits(row.keyword, place)
    }


def read_wheel(table: Table, words: Lexicon) -> dict[tuple[int, int], float]:
    unique = Unique("target", "duplicate-row")
    index = words.element
    wheel = {}
    for place, row in table.rows(WheelRow, words):
        if unique.admits(f"{row.element} → {row.target}", place):
            wheel[index(row.element), index(row.target)] = row.multiplier
            _doubt_multiplier(row.multiplier, place)
    return wheel
