"""The keywords and quantities tables to a pack's vocabulary."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from chronodeck.battle.model import keywords, quantities
from chronodeck.battle.model.conditions import Operand
from chronodeck.battle.model.elements import Element, Look
from chronodeck.battle.model.entities import Name
from chronodeck.battle.model.keywords import Influence, Keyword
from chronodeck.battle.model.vocabulary import Vocabulary
from chronodeck.content.mechanics import quantity_table
from chronodeck.content.mechanics.keyword_rows import ELEMENT, KeywordEntry
from chronodeck.content.notation import modifiers
from chronodeck.content.notation.influences import parse_influences
from chronodeck.content.notation.lexicon import Lexicon
from chronodeck.content.notation.phrases import Phrase
from chronodeck.content.spellings import OTHER_NAMES
from chronodeck.errors import N_, Message, message_of
from chronodeck.tables import cells
from chronodeck.tables.cells import Context
from chronodeck.tables.rows import Table
from chronodeck.tables.words import YES_OR_NO, Words, is_nothing

_NO_ELEMENT = Element("none", Name("무속성", "No element"), Look())
_BLOCKS = {"none": 0, "debuffs": keywords.BLOCKS_DEBUFFS, "attacks": keywords.BLOCKS_ATTACKS}
_OF_ELEMENTS = {"id", "name", "name_en", "kind", "colour", "icon"}


def read_vocabulary(entries: dict[str, KeywordEntry], quantity_tables: Sequence[Table]) -> Lexicon:
    """In three passes, since a row may name a keyword or a quantity that a later row brings."""
    names = {"none": OTHER_NAMES["none"]} | {id_: each.spellings for id_, each in entries.items()}
    elements = {id_: each for id_, each in entries.items() if each.row.kind == ELEMENT}
    states = {id_: each for id_, each in entries.items() if id_ not in elements}
    vocabulary = Vocabulary([_NO_ELEMENT, *(_element(*each) for each in elements.items())])
    element_words = Words("element", {name: names[name] for name in vocabulary.element_names})
    for id_, entry in states.items():
        vocabulary.add_keyword(_keyword(id_, entry, vocabulary, element_words))
    lexicon = Lexicon(vocabulary, names)

    quantity_table.declare_listed(quantity_tables, lexicon)
    faulty = set()
    for keyword, entry in zip(vocabulary.keywords, states.values(), strict=True):
        faulty.add(keyword.name)
        with _reading(entry, "modifiers", lexicon) as context:
            text = entry.row.modifiers
            quantity_table.declare_named(keyword, text, entry.is_new, context, lexicon)
            faulty.remove(keyword.name)
        if entry.is_new or keyword.main != quantities.NOTHING:
            vocabulary.add_scale(keyword)
    lexicon.half_declared = faulty | {id_ for id_, each in states.items() if each.is_stand_in}

    for keyword, entry in zip(vocabulary.keywords, states.values(), strict=True):
        if keyword.name not in faulty:
            _fill_in(keyword, entry, lexicon)
    return lexicon


@contextmanager
def _reading(entry: KeywordEntry, column: str, lexicon: Lexicon) -> Iterator[Context]:
    """A fault in the cell is reported at the row that gave it."""
    place, context = entry.sources.get(column, (entry.place, Context()))
    try:
        yield replace(context, words=lexicon)
    except ValueError as error:
        place.error("bad-cell", message_of(error), column)


def _element(id_: str, entry: KeywordEntry) -> Element:
    for column in entry.sources.keys() - _OF_ELEMENTS:
        message = Message("An element has only a name, a colour and an icon.")
        entry.place_of(column).warn("unsupported", message, column)
    return Element(id_, entry.title, Look(entry.row.colour, entry.row.icon))


def _keyword(id_: str, entry: KeywordEntry, vocabulary: Vocabulary, elements: Words) -> Keyword:
    row, element = entry.row, "none"
    try:
        element = elements.read(row.element)
    except ValueError as error:
        entry.place_of("element").error("bad-cell", message_of(error), "element")
    keyword = Keyword(
        id_, len(vocabulary.keywords), row.kind, vocabulary.element_names.index(element)
    )
    keyword.title, keyword.look = entry.title, Look(row.colour, row.icon)
    keyword.base_chance, keyword.base_turns, keyword.base_cap = row.chance, row.turns, row.cap
    keyword.chains = "helper" not in row.traits
    keyword.takes_potency = "unscaled" not in row.traits
    keyword.consumes = "first" in row.traits
    keyword.renewable = "unrenewable" not in row.traits
    keyword.per_hit = "per_hit" in row.traits
    keyword.hooks |= _BLOCKS[row.blocks]
    return keyword


def _fill_in(keyword: Keyword, entry: KeywordEntry, lexicon: Lexicon) -> None:
    row = entry.row
    with _reading(entry, "modifiers", lexicon) as context:
        keyword.defaults = modifiers.unconditional(
            modifiers.parse_modifiers(row.modifiers, context)
        )
    influences: list[Influence] = []
    for column, text in (("per_stack", row.per_stack), ("while_", row.while_)):
        with _reading(entry, column, lexicon) as context:
            influences += parse_influences(text, keyword, column == "per_stack", context)
    keyword.set_influences(influences)
    with _reading(entry, "disables", lexicon) as context:
        if (hold := _hold(row.disables, context)) != Operand():
            keyword.set_hold(hold)


def _hold(text: str, context: Context) -> Operand:
    """A chance as any cell writes one, yes or no, or a quantity."""
    if is_nothing(text):
        return Operand()
    if not text[0].isalpha():
        return Operand(cells.chance(text, context))
    if answer := YES_OR_NO.get(text):
        return Operand(float(answer == "yes"))
    phrase = Phrase(text, context)
    _, operand = phrase.operand(N_("a share"), quantities.PERCENT)
    phrase.end()
    return operand
