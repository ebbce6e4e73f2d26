"""Modifiers as they are written in a cell: `burn.chance +20%; attack +30% if hp <= 50%`."""

import re
from collections.abc import Mapping
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, InstanceOf, ValidationInfo

from chronodeck.battle.model import modifiers, vocabulary
from chronodeck.battle.model.modifiers import Modifier
from chronodeck.battle.model.vocabulary import BY_NAME, QUANTITIES, Quantity
from chronodeck.content.spellings import ELEMENTS
from chronodeck.errors import N_, Message
from chronodeck.tables.cells import Context, context_of, number
from chronodeck.tables.words import Words, is_nothing, quote, spelled, suggestion

LARGEST_VALUE = 1000.0

_MODIFIER = re.compile(
    r"(?P<name>[^\s+\-−×]+)\s*(?:(?P<times>[x×*])?\s*(?P<value>[+\-−]?\s*[\d.,]+)\s*(?P<percent>%)?)?"
    r"(?:\s*\b(?P<condition>(?:if|once)\s.+))?",
    re.IGNORECASE,
)
_CONDITIONS = {
    "ifhp<=": modifiers.HP_AT_MOST,
    "ifhp>=": modifiers.HP_AT_LEAST,
    "oncehp<=": modifiers.ONCE_HP_AT_MOST,
    "iftarget_hp<=": modifiers.TARGET_HP_AT_MOST,
}
_PLAIN_CONDITIONS = {"ifboss": modifiers.FACING_BOSS, "ifalone": modifiers.ALONE}
_PARTS = Words(
    "quantity",
    spelled(
        attack="공격력",
        defence="방어력/defense",
        speed="속도",
        evasion="회피/회피율",
        accuracy="명중",
        damage="데미지/피해",
        taken="받는피해",
        healing="회복/회복량",
        crit="치명타",
        chance="확률",
        turns="지속/턴",
        stacks="스택",
        cap="상한",
        power="효과/위력",
        multiplier="배율",
    ),
)
_EXAMPLES = {
    vocabulary.PERCENT: "+15%",
    vocabulary.COUNT: "+1",
    vocabulary.FACTOR: "x2",
    vocabulary.FLAG: "",
}


def parse_modifiers(text: object, context: Context) -> tuple[Modifier, ...]:
    return tuple(_parse_one(part, context) for part in _parts(text))


def _parts(text: object) -> list[str]:
    parts = text if isinstance(text, list) else re.split(r"[;\n]|,\s+", str(text))
    return [str(part).strip() for part in parts if not is_nothing(str(part))]


def _parse_one(text: str, context: Context) -> Modifier:
    match = _MODIFIER.fullmatch(text)
    if match is None:
        raise ValueError(
            Message("{text} is no modifier; write one like 'burn.chance +20%'.", text=quote(text))
        )
    entry = _quantity(match["name"], context.words)
    if match["value"] is None:
        unit, value = vocabulary.FLAG, 1.0
    elif match["percent"]:
        unit, value = (
            vocabulary.PERCENT,
            round(number(match["value"], context.decimal_commas) / 100, 12),
        )
    else:
        unit = vocabulary.FACTOR if match["times"] else vocabulary.COUNT
        value = number(
            match["value"], context.decimal_commas, whole=unit == vocabulary.COUNT == entry.unit
        )
    if unit != entry.unit or (match["times"] and match["percent"]):
        example = f"{entry.name} {_EXAMPLES[entry.unit]}".strip()
        raise ValueError(
            Message(
                "{text}: {name} is written like {example!r}.",
                text=quote(text),
                name=entry.name,
                example=example,
            )
        )
    if abs(value) > LARGEST_VALUE or (unit == vocabulary.FACTOR and value <= 0):
        raise ValueError(Message("{text}: the value is out of range.", text=quote(text)))
    if match["condition"] is None:
        return Modifier(entry.slot, value)
    _require_live(entry, N_("{name} is settled before a battle, so it cannot have a condition."))
    return Modifier(entry.slot, value, *_condition(match["condition"]))


def _quantity(name: str, words: Mapping[str, Words]) -> Quantity:
    if name.lower() in BY_NAME:
        return BY_NAME[name.lower()]
    subject, dot, suffix = name.lower().partition(".")
    keyword = words["state"].get(subject) if dot and "state" in words else None
    subject = keyword or (dot and ELEMENTS.get(subject)) or _PARTS.get(subject) or subject
    entry = BY_NAME.get(f"{subject}{dot}{_PARTS.get(suffix) or suffix}")
    if entry is None:
        raise ValueError(
            Message(
                "{name} is no quantity.{hint}", name=quote(name), hint=suggestion(name, BY_NAME)
            )
        )
    return entry


def _condition(text: str) -> tuple[int, float]:
    compact = "".join(text.lower().split()).replace("≤", "<=").replace("≥", ">=")
    if compact in _PLAIN_CONDITIONS:
        return _PLAIN_CONDITIONS[compact], 0.0
    for prefix, condition in _CONDITIONS.items():
        if compact.startswith(prefix) and compact.endswith("%"):
            return condition, number(compact[len(prefix) : -1]) / 100
    raise ValueError(
        Message(
            "{text} is no condition; use 'if hp <= 50%', 'if hp >= 100%', 'once hp <= "
            "30%', 'if target_hp <= 30%', 'if boss' or 'if alone'.",
            text=quote(text),
        )
    )


def _require_live(entry: Quantity, wording: str) -> None:
    if entry.scope != vocabulary.LIVE:
        raise ValueError(Message(wording, name=entry.name))


def unconditional(found: tuple[Modifier, ...]) -> tuple[Modifier, ...]:
    if any(modifier.condition != modifiers.ALWAYS for modifier in found):
        raise ValueError(Message("Only passives, tiers and synergies can have conditions."))
    return found


def live(found: tuple[Modifier, ...]) -> tuple[Modifier, ...]:
    for modifier in unconditional(found):
        _require_live(
            QUANTITIES[modifier.slot],
            N_("{name} is settled before a battle, so it cannot change during one."),
        )
    return found


def _signed(value: object) -> object:
    """`attack 20%` as a debuff is meant to take attack away, and `taken 20%` to add damage."""
    for match in filter(None, map(_MODIFIER.fullmatch, _parts(value))):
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
Debuff = Annotated[LiveModifiers, BeforeValidator(_signed)]
