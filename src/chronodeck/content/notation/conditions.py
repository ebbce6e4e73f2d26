"""Conditions as they are written in a cell: `hp <= 50%; not target_has wet 3`."""

import re

from chronodeck.battle.model import conditions, quantities
from chronodeck.battle.model.conditions import Condition, Operand
from chronodeck.battle.model.entities import SKILL_TYPES as TYPES
from chronodeck.content.notation.phrases import Phrase, clauses
from chronodeck.content.readers.cell_types import MOST_STACKS
from chronodeck.content.spellings import SKILL_TYPES
from chronodeck.errors import N_, Message
from chronodeck.tables.cells import Context
from chronodeck.tables.words import Words, spelled

SUBJECTS = Words(
    "condition",
    spelled(
        hp="체력",
        target_hp="대상_체력",
        boss="보스전",
        is_boss="보스임",
        alone="혼자",
        has="보유",
        target_has="대상_보유",
        element="속성",
        type="타입",
        repeated="연속",
    ),
)
_NOT = Words("word", {"not": ["아님"]})

_PLAIN = {
    "boss": conditions.FACING_BOSS,
    "is_boss": conditions.IS_BOSS,
    "alone": conditions.ALONE,
    "repeated": conditions.REPEATED,
}
_COMPARISONS = {
    ("hp", "<="): conditions.HP_AT_MOST,
    ("hp", ">="): conditions.HP_AT_LEAST,
    ("target_hp", "<="): conditions.TARGET_HP_AT_MOST,
}
_HOLDINGS = {"has": conditions.HAS, "target_has": conditions.TARGET_HAS}
_AND = re.compile(" (?:and|그리고) ", re.IGNORECASE)


def parse_conditions(text: object, context: Context) -> tuple[Condition, ...]:
    """Joined by `;` or by `and`."""
    parts = (part for clause in clauses(text) for part in _AND.split(clause))
    return tuple(_condition(Phrase(part, context)) for part in parts)


def parse_latch(text: str, context: Context) -> tuple[Condition, ...]:
    """What follows `once`."""
    match parse_conditions(text, context):
        case (Condition(kind=conditions.HP_AT_MOST, negated=False) as only,):
            return (Condition(conditions.ONCE_HP_AT_MOST, only.operand),)
    raise ValueError(Message("After once comes one condition, such as 'once hp <= 30%'."))


def _condition(phrase: Phrase) -> Condition:
    negated = phrase.skip("not", _NOT)
    kind, operand, subject = _test(phrase)
    # Korean puts it last.
    negated = negated or phrase.skip("not", _NOT)
    phrase.end()
    return Condition(kind, operand, subject, negated)


def _test(phrase: Phrase) -> tuple[int, Operand, int]:
    if "." in phrase.peek():
        quantity = phrase.lexicon.quantity(phrase.take(N_("a condition")))
        return conditions.IS_SET, Operand(slot=quantity.slot), 0
    word = phrase.word(N_("a condition"), SUBJECTS)
    if word in _PLAIN:
        return _PLAIN[word], Operand(), 0
    if word in _HOLDINGS:
        keyword = phrase.lexicon.state(phrase.take(N_("a state")))
        least = phrase.count(N_("stacks"), MOST_STACKS) if phrase.has_number() else Operand(1.0)
        return _HOLDINGS[word], least, keyword.index
    if word == "element":
        element = phrase.lexicon.element(phrase.take(N_("an element")))
        return conditions.OF_ELEMENT, Operand(), element
    if word == "type":
        kind = SKILL_TYPES.read(phrase.take(N_("a skill type")))
        return conditions.OF_TYPE, Operand(), TYPES.index(kind)
    sign = phrase.take(N_("a comparison"))
    if (word, sign) not in _COMPARISONS:
        raise phrase.fault(Message("write 'hp <= 50%', 'hp >= 100%' or 'target_hp <= 30%'."))
    return _COMPARISONS[word, sign], phrase.operand(N_("a share"), quantities.PERCENT)[1], 0
