"""Modifiers as they are written in a cell: `burn.chance +20%; attack +30% if hp <= 50%`."""

import re
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, BeforeValidator, InstanceOf, ValidationInfo

from chronodeck.battle.model import quantities
from chronodeck.battle.model.conditions import Condition
from chronodeck.battle.model.modifiers import Modifier
from chronodeck.battle.model.quantities import Quantity
from chronodeck.content.notation.conditions import parse_conditions, parse_latch
from chronodeck.content.notation.lexicon import lexicon_of
from chronodeck.content.notation.phrases import EXAMPLES, LARGEST_VALUE, clauses
from chronodeck.errors import N_, Message
from chronodeck.tables.cells import Context, context_of, number
from chronodeck.tables.words import quote

SEPARATOR = r"[;\n]|,\s"
_CHANGE = re.compile(
    r"(?P<name>[^\s+\-−×]+) ?(?:(?P<times>[x×*])? ?(?P<value>[+\-−]? ?[\d.,]+) ?(?P<percent>%)?)?",
    re.IGNORECASE,
)
_CONDITION = re.compile(r"(?<![\w.])(if|once|만약|한번) ", re.IGNORECASE)


class Change(NamedTuple):
    """A modifier's text, before its name is looked up."""

    name: str
    unit: str
    value: float


def parse_modifiers(text: object, context: Context) -> tuple[Modifier, ...]:
    return tuple(_modifier(clause, context) for clause in clauses(text, SEPARATOR))


def split_conditions(clause: str, context: Context) -> tuple[str, tuple[Condition, ...]]:
    head, *rest = _CONDITION.split(clause, maxsplit=1)
    if not rest:
        return head, ()
    parse = parse_latch if rest[0].lower() in ("once", "한번") else parse_conditions
    return head.strip(), parse(rest[1], context)


def parse_change(text: str, context: Context) -> Change:
    match = _CHANGE.fullmatch(text)
    if match is None or (match["times"] and match["percent"]):
        raise ValueError(
            Message("{text} is no modifier; write one like 'burn.chance +20%'.", text=quote(text))
        )
    if match["value"] is None:
        return Change(match["name"], quantities.FLAG, 1.0)
    value = number(match["value"], context.decimal_commas)
    if match["percent"]:
        return Change(match["name"], quantities.PERCENT, round(value / 100, 12))
    return Change(match["name"], quantities.FACTOR if match["times"] else quantities.COUNT, value)


def require_fit(change: Change, name: str, unit: str, text: str) -> None:
    if change.unit != unit:
        raise ValueError(
            Message(
                "{text}: {name} is written like {example!r}.",
                text=quote(text),
                name=name,
                example=f"{name} {EXAMPLES[unit]}".strip(),
            )
        )
    if unit == quantities.COUNT and not change.value.is_integer():
        raise ValueError(Message("{value} is not a whole number.", value=quote(text)))
    if abs(change.value) > LARGEST_VALUE or (unit == quantities.FACTOR and change.value <= 0):
        raise ValueError(Message("{text}: the value is out of range.", text=quote(text)))


def _modifier(clause: str, context: Context) -> Modifier:
    head, conditions = split_conditions(clause, context)
    change = parse_change(head, context)
    quantity = lexicon_of(context).quantity(change.name)
    require_fit(change, quantity.name, quantity.unit, clause)
    if conditions:
        _require_live(
            quantity, N_("{name} is settled before a battle, so it cannot have a condition.")
        )
    return Modifier(quantity, change.value, conditions)


def _require_live(quantity: Quantity, wording: str) -> None:
    if quantity.scope != quantities.LIVE:
        raise ValueError(Message(wording, name=quantity.name))


def require_changeable(quantity: Quantity) -> None:
    _require_live(
        quantity, N_("{name} is settled before a battle, so it cannot change during one.")
    )


def unconditional(found: tuple[Modifier, ...]) -> tuple[Modifier, ...]:
    if any(modifier.conditions for modifier in found):
        raise ValueError(Message("These modifiers cannot have a condition."))
    return found


def live(found: tuple[Modifier, ...]) -> tuple[Modifier, ...]:
    for modifier in unconditional(found):
        require_changeable(modifier.quantity)
    return found


def signed(value: object) -> object:
    """`attack 20%` as a debuff is meant to take attack away, and `taken 20%` to add damage."""
    for match in filter(None, map(_CHANGE.fullmatch, clauses(value, SEPARATOR))):
        if match["value"] and not match["times"] and match["value"][0] not in "+-−":
            raise ValueError(
                Message(
                    "{text} could mean more or less; write + or - before it.",
                    text=quote(match[0]),
                )
            )
    return value


def _read(value: object, info: ValidationInfo) -> tuple[Modifier, ...]:
    return parse_modifiers(value, context_of(info))


Modifiers = Annotated[tuple[InstanceOf[Modifier], ...], BeforeValidator(_read)]
PlainModifiers = Annotated[Modifiers, AfterValidator(unconditional)]
LiveModifiers = Annotated[Modifiers, AfterValidator(live)]
Debuff = Annotated[LiveModifiers, BeforeValidator(signed)]
