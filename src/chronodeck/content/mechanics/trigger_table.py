"""The triggers table: `owner,on,if,do,chance,every,limit`."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, ClassVar

from pydantic import BeforeValidator

from chronodeck.battle.model import triggers
from chronodeck.battle.model.entities import Skill
from chronodeck.battle.model.triggers import KEYWORD, SKILL, THEME, Action, Trigger
from chronodeck.content.lookup import Index
from chronodeck.content.notation.actions import Owner, parse_actions
from chronodeck.content.notation.conditions import parse_conditions
from chronodeck.content.notation.lexicon import Lexicon
from chronodeck.content.readers.base_rows import PackRow
from chronodeck.errors import Message, message_of
from chronodeck.tables import cells
from chronodeck.tables.cells import Chance, Context, Flag, Text
from chronodeck.tables.findings import Place
from chronodeck.tables.rows import Table
from chronodeck.tables.words import Words, quote, spelled, suggestion

MOST_ROWS = 5000
MOST_ROWS_A_KEYWORD = 60  # they are bits of one integer

EVENTS = {
    "start": (triggers.START, "시작"),
    "turn": (triggers.TURN, "턴"),
    "cast": (triggers.CAST, "시전"),
    "foe_cast": (triggers.FOE_CAST, "적 시전"),
    "hit": (triggers.HIT, "적중"),
    "crit": (triggers.CRIT, "치명타"),
    "struck": (triggers.STRUCK, "피격"),
    "evade": (triggers.EVADE, "회피"),
    "healed": (triggers.HEALED, "회복"),
    "combo": (triggers.COMBO, "콤보"),
    "comboed": (triggers.COMBOED, "콤보 피격"),
    "kill": (triggers.KILL, "처치"),
    "death": (triggers.DEATH, "사망"),
    "low_hp": (triggers.LOW_HP, "빈사"),
    "refill": (triggers.REFILL, "리필"),
    "land": (triggers.LAND, "부여"),
    "expire": (triggers.EXPIRE, "만료"),
    "end": (triggers.END, "종료"),
    "break": (triggers.BREAK, "파괴"),
}
_EVENT_WORDS = Words("event", {word: [korean] for word, (_, korean) in EVENTS.items()})
_OWNER_KINDS = Words("kind of owner", spelled(keyword="키워드", skill="스킬", theme="테마"))

# A keyword's rows for these fire at once.
_AT_ONCE = triggers.TURN | triggers.LAND | triggers.EXPIRE | triggers.END | triggers.BREAK
# The events of these carry their owner's name.
_SELF_NAMING = (triggers.DAMAGE, triggers.TICK, triggers.HEAL, triggers.SLAY)

_Times = Annotated[cells.Whole, cells.between(1, 10_000)]


class TriggerRow(PackRow):
    NEEDED: ClassVar = ("on", "do")
    HEADERS: ClassVar = spelled(
        owner="소유자/주인",
        on="event/when/시점/이벤트",
        if_="if/condition/조건",
        do="action/동작/행동",
        every="주기",
        limit="제한/횟수 제한",
        quiet="로그 숨김",
    )

    owner: Text
    on: Annotated[str, BeforeValidator(_EVENT_WORDS.read)] = ""
    if_: str = ""
    do: str = ""
    chance: Chance = 1.0
    every: _Times = 1
    limit: _Times | None = None
    quiet: Flag = False


@dataclass(frozen=True)
class TriggerEntry:
    place: Place
    owner: str  # a keyword's name, or a skill's or a theme's id
    trigger: Trigger
    is_borrowed: bool


class TriggerReader:
    def __init__(
        self,
        lexicon: Lexicon,
        skills: Index[Skill],
        faulty_skills: Collection[int],
        themes: Collection[str],
    ) -> None:
        """`faulty_skills` have errors of their own, which are not told again here."""
        self._lexicon = lexicon
        self._skills = skills
        self._faulty_skills = {str(id_) for id_ in faulty_skills}
        self._themes = Words("theme", dict.fromkeys(themes, ()))

    def read(self, tables: Sequence[Table]) -> list[TriggerEntry]:
        """A table's rows for an owner replace those of the tables before it, for that owner."""
        found: list[TriggerEntry] = []
        for table in tables:
            owners, own = self._read_table(table)
            found = [e for e in found if (e.trigger.owner_kind, e.owner) not in owners] + own
        return [
            replace(entry, trigger=replace(entry.trigger, order=order))
            for order, entry in enumerate(found, 1)
        ]

    def _read_table(self, table: Table) -> tuple[Collection[tuple[str, str]], list[TriggerEntry]]:
        rows_of: Counter[tuple[str, str]] = Counter()
        entries: list[TriggerEntry] = []
        context = table.context(self._lexicon)
        for place, row in table.rows(TriggerRow):
            try:
                kind, owner = self._owner(row.owner, place)
            except ValueError as error:
                # A borrowed row may belong to a theme that the pack's own table leaves out.
                if not table.sheet.lender:
                    place.error("dangling-id", message_of(error), "owner")
                continue
            rows_of[kind, owner] += 1
            if len(entries) >= MOST_ROWS or (
                kind == KEYWORD and rows_of[kind, owner] > MOST_ROWS_A_KEYWORD
            ):
                message = Message(
                    "The table holds {rows:,} rows at most, and {each} for one keyword. This row "
                    "and those after it are not read.",
                    rows=MOST_ROWS,
                    each=MOST_ROWS_A_KEYWORD,
                )
                place.error("too-large", message)
                break
            if trigger := self._trigger(row, kind, owner, place, context):
                entries.append(TriggerEntry(place, owner, trigger, bool(table.sheet.lender)))
        return rows_of, entries

    def _owner(self, text: str, place: Place) -> tuple[str, str]:
        """`theme:decay` says which is meant, where a keyword and a theme share an id."""
        prefix, _, rest = text.partition(":")
        kind = _OWNER_KINDS.get(prefix) if rest else None
        name = rest.strip() if kind else text
        keyword, theme = self._lexicon["state"].get(name), self._themes.get(name)
        if keyword and kind in (None, KEYWORD):
            if theme and kind is None:
                message = Message(
                    "It is read as the keyword; write theme:{id} or keyword:{id}.", id=theme
                )
                place.warn("duplicate-name", message, "owner")
            return KEYWORD, keyword
        if theme and kind in (None, THEME):
            return THEME, theme
        if kind == SKILL or (kind is None and (name[:1].isdigit() or self._skills.knows(name))):
            return SKILL, str(self._skill_id(name))
        if self._lexicon["element"].get(name):
            raise ValueError(
                Message(
                    "An element owns no rows. Give the row to a passive or a theme, with the "
                    "condition 'element {name}'.",
                    name=name,
                )
            )
        states = (each for names in self._lexicon["state"].spellings.values() for each in names)
        hint = suggestion(name, [*states, *self._themes.spellings, *self._skills.names])
        raise ValueError(
            Message("{name} is no keyword, skill id or theme.{hint}", name=quote(name), hint=hint)
        )

    def _skill_id(self, text: str) -> int:
        text = text.removesuffix(".0")
        return int(text) if text in self._faulty_skills else self._skills.find(text).id

    def _trigger(
        self, row: TriggerRow, kind: str, owner: str, place: Place, context: Context
    ) -> Trigger | None:
        """A row with neither an event nor an action only switches the borrowed rows off."""
        keyword = self._lexicon.vocabulary.keyword_by_name[owner] if kind == KEYWORD else None
        column = "if_"
        try:
            conditions = parse_conditions(row.if_, context)
            column = "do"
            actions = parse_actions(row.do, Owner(keyword, self._skill_id), context)
        except ValueError as error:
            place.error("bad-cell", message_of(error), column)
            return None
        if not (row.on and actions):
            if row.on or actions:
                place.error("bad-cell", Message("A value is needed."), "do" if row.on else "on")
            return None
        event = EVENTS[row.on][0]
        return Trigger(
            owner_kind=kind,
            origin=owner if keyword else f"{kind}:{owner}",
            event=event,
            conditions=conditions,
            actions=actions,
            order=0,  # known once the replaced rows are gone
            chance=row.chance,
            every=row.every,
            limit=row.limit or 0,
            announced=not row.quiet and not (keyword and _name_their_owner(actions)),
            waits=not (keyword and event & _AT_ONCE and not _cast(actions)),
        )


def _name_their_owner(actions: tuple[Action, ...]) -> bool:
    return all(action.verb in _SELF_NAMING for action in actions)


def _cast(actions: tuple[Action, ...]) -> bool:
    """Casts never nest, so a row with one always waits."""
    return any(action.verb == triggers.CAST_SKILL for action in actions)


def by_owner(entries: Sequence[TriggerEntry], kind: str) -> dict[str, tuple[Trigger, ...]]:
    found: dict[str, list[Trigger]] = {}
    for entry in entries:
        if entry.trigger.owner_kind == kind:
            found.setdefault(entry.owner, []).append(entry.trigger)
    return {owner: tuple(rows) for owner, rows in found.items()}
