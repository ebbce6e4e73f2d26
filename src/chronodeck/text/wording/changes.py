"""A change to a quantity, in the quantity's own wording."""

import re

from chronodeck.battle.model import effects, quantities
from chronodeck.battle.model.entities import Name
from chronodeck.battle.model.quantities import Quantity
from chronodeck.content.mechanics.quantity_table import UNWORDED, UNWORDED_FLAG
from chronodeck.text.language import with_particles
from chronodeck.text.wording.conditions import quantity_name
from chronodeck.text.wording.terms import Terms, percent


def is_worded(quantity: Quantity) -> bool:
    return bool(quantity.korean) or quantity.wording not in (UNWORDED, UNWORDED_FLAG)


def figures(unit: str, value: float, terms: Terms, whole: bool = False) -> tuple[str, str]:
    """As a value and as a change. A `whole` count is all there is, and not an addition."""
    if unit == quantities.PERCENT:
        return percent(value), percent(value, "+")
    if unit == quantities.FACTOR:
        return f"×{value:g}", f"×{value:g}"
    if value >= effects.EVERY:
        return terms.language("all"), terms.language("all")
    return f"{value:g}", f"{value:g}" if whole else f"{value:+g}"


def changed(quantity: Quantity, value: float, terms: Terms, whole: bool = False) -> str:
    return filled_in(quantity, *figures(quantity.unit, value, terms, whole), terms)


def filled_in(quantity: Quantity, value: str, change: str, terms: Terms) -> str:
    if not is_worded(quantity):
        name = quantity_name(quantity, terms)
        return name if quantity.unit == quantities.FLAG else f"{name} {change}"
    owner, _dot, part = quantity.name.partition(".")
    values = {"subject": terms.term(owner), "part": part, "value": value, "change": change}
    if not quantity.korean:
        return terms.language(quantity.wording, **values)
    # A designer wrote it, so it is no format string.
    wording = with_particles(terms.language.name(Name(quantity.korean, quantity.wording)), values)
    return re.sub(r"{(\w+)}", lambda found: values.get(found[1], found[0]), wording)
