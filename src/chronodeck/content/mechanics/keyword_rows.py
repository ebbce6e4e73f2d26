"""The keywords table: its rows, each laid cell by cell over the one that it borrows."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, ClassVar

from pydantic import BeforeValidator, Field

from chronodeck.battle.model import quantities
from chronodeck.battle.model.entities import Name
from chronodeck.content.notation import actions
from chronodeck.content.readers.base_rows import NamedRow
from chronodeck.content.readers.cell_types import Colour, Stacks, Turns
from chronodeck.content.spellings import OTHER_NAMES, SKILL_TYPES
from chronodeck.errors import Message, message_of
from chronodeck.tables import cells
from chronodeck.tables.cells import Chance, Context, Text
from chronodeck.tables.findings import Findings, Place
from chronodeck.tables.rows import Table, Unique, validate
from chronodeck.tables.words import Words, is_nothing, nearest, quote, spelled

ELEMENT = "element"
MOST_ELEMENTS = 32
MOST_KEYWORDS = 250

KINDS = Words(
    "keyword kind",
    spelled(element="속성", debuff="디버프", buff="버프", hostile="적대", support="지원"),
)
_TRAITS = Words(
    "trait",
    spelled(
        helper="보조", unscaled="고정", first="먼저", unrenewable="갱신 불가", per_hit="타격마다"
    ),
)
_BLOCKS = Words("thing to block", spelled(debuffs="디버프", attacks="공격", none="없음"))
_ID = re.compile(r"[^\W\d]\w{0,49}")
# Words that mean something else where a keyword may stand, or begin a quantity's name.
_RESERVED = Words(
    "word",
    {quantity.name.partition(".")[0]: () for quantity in quantities.GENERAL if "." in quantity.name}
    | dict.fromkeys(("none", "all", "any", "not", "and", "if", "once", "follower", "finisher"), ())
    | dict.fromkeys(("other", "payoff", "drain", "rewind", "resistance", "damage"), ())
    | {**SKILL_TYPES.spellings, **actions.LINKS.spellings, "distinct_effects": ()},
)


class KeywordRow(NamedRow):
    """The cells that name quantities stay text here, until every keyword is known."""

    PEACEFUL: ClassVar = ("colour", "icon")
    HEADERS: ClassVar = spelled(
        kind="종류",
        cap="상한",
        turns="지속",
        while_="while/지속 효과",
        per_stack="스택당",
        disables="행동 불가",
        blocks="차단",
        traits="특성",
        colour="color/색/색상",
        icon="아이콘",
    )

    id: Text
    art: Text = ""
    name: Text = ""
    kind: Annotated[str, BeforeValidator(KINDS.read)] = ""
    element: Text = "none"
    chance: Chance = 1.0
    turns: Turns = 3
    cap: Stacks = 1
    modifiers: str = ""
    while_: str = ""
    per_stack: str = ""
    disables: str = ""
    blocks: Annotated[str, BeforeValidator(_BLOCKS.read)] = "none"
    traits: Annotated[
        frozenset[str], BeforeValidator(lambda value: [*map(_TRAITS.read, cells.split(value))])
    ] = frozenset()
    colour: Colour = ""
    icon: Annotated[str, Field(max_length=50)] = ""


@dataclass
class KeywordEntry:
    """A keyword as all of its rows have it, with where each cell came from."""

    row: KeywordRow
    place: Place  # its last row
    is_new: bool  # it is not the base's
    title: Name
    spellings: list[str]
    sources: dict[str, tuple[Place, Context]] = field(default_factory=dict)
    is_borrowed: bool = False  # the pack has no row for it
    is_stand_in: bool = False  # for a faulty row

    def place_of(self, column: str) -> Place:
        return self.sources[column][0] if column in self.sources else self.place


def read_keyword_rows(tables: Sequence[Table]) -> dict[str, KeywordEntry]:
    """`tables` begins with the base's."""
    entries: dict[str, KeywordEntry] = {}
    for table in tables:
        unique = Unique("id")
        known = Words("state", {id_: entry.spellings for id_, entry in entries.items()})
        for place, row in _rows(table, known):
            id_ = known.get(row.id) or row.id.lower()
            try:
                _require_sound(id_, row, entries.get(id_), known)
            except ValueError as error:
                place.error("bad-cell", message_of(error), "kind" if id_ in entries else "id")
                continue
            if not unique.admits(id_, place):
                continue
            if id_ not in entries:
                if not _has_room(entries, row, place):
                    break
                names = list(OTHER_NAMES.get(id_, ()))
                is_new = table is not tables[0]
                entries[id_] = KeywordEntry(row, place, is_new, Name(row.id, row.id), names)
            _lay_over(entries[id_], row, place, table.context({}))
            entries[id_].is_borrowed = bool(table.sheet.lender)
            entries[id_].is_stand_in = place.findings is not table.findings
            _doubt_name(id_, row, known, place)
    return entries


def _rows(table: Table, known: Words) -> Iterator[tuple[Place, KeywordRow]]:
    """A faulty new row still declares its words, or each cell that uses one would be an error."""
    for place, typed, is_whole in table.legible(KeywordRow):
        row = validate(KeywordRow, typed, place, table.context({})) if is_whole else None
        if row is not None:
            yield place, row
        if (row is None or not row.kind) and "id" in typed and not known.get(typed["id"]):
            spellings = (each for kind in KINDS.spellings.values() for each in kind)
            kept = {key: text for key, text in typed.items() if key in ("id", "name", "modifiers")}
            kept["kind"] = nearest(typed.get("kind", ""), spellings) or "debuff"
            unheard = replace(place, findings=Findings())
            if stand_in := validate(KeywordRow, kept, unheard, table.context({})):
                yield unheard, stand_in


def _require_sound(id_: str, row: KeywordRow, entry: KeywordEntry | None, known: Words) -> None:
    if entry is not None:
        if row.kind not in ("", entry.row.kind):
            raise ValueError(
                Message(
                    "{id} is of kind {kind} already; choose another id for a new keyword.",
                    id=id_,
                    kind=entry.row.kind,
                )
            )
    elif not row.kind:
        raise ValueError(
            Message(
                "{text} is no state.{hint} A new one needs a kind: {kinds}.",
                text=quote(row.id),
                hint=known.suggest(row.id),
                kinds=", ".join(KINDS.spellings),
            )
        )
    elif not _ID.fullmatch(id_):
        raise ValueError(
            Message("An id is one word of up to 50 letters, digits or _, and starts with a letter.")
        )
    elif _RESERVED.get(id_) or is_nothing(id_):
        raise ValueError(
            Message("{id} means something else in a table; choose another id.", id=id_)
        )


def _has_room(entries: dict[str, KeywordEntry], row: KeywordRow, place: Place) -> bool:
    is_element = row.kind == ELEMENT
    most = MOST_ELEMENTS if is_element else MOST_KEYWORDS
    if sum((entry.row.kind == ELEMENT) == is_element for entry in entries.values()) < most:
        return True
    message = Message(
        "A pack holds {elements} elements and {keywords} other keywords at most, the borrowed "
        "ones included. This row and those after it are not read.",
        elements=MOST_ELEMENTS,
        keywords=MOST_KEYWORDS,
    )
    place.error("too-large", message, "id")
    return False


def _lay_over(entry: KeywordEntry, row: KeywordRow, place: Place, context: Context) -> None:
    given: dict[str, Any] = {key: getattr(row, key) for key in row.model_fields_set}
    entry.row, entry.place = entry.row.model_copy(update=given), place
    entry.sources |= dict.fromkeys(given, (place, context))
    entry.title = Name(row.name or entry.title.ko, row.name_en or row.name or entry.title.en)
    entry.spellings += [entry.title.ko, entry.title.en]


def _doubt_name(id_: str, row: KeywordRow, known: Words, place: Place) -> None:
    for column, name in (("name", row.name), ("name_en", row.name_en)):
        if (other := known.get(name)) not in (None, id_):
            message = Message("{id} has the same name, so only ids tell the two apart.", id=other)
            place.warn("duplicate-name", message, column)
