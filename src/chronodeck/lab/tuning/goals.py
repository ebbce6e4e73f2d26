"""What a designer asks for: a deck against some foes, and the figures that it should reach."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from chronodeck.errors import N_, InputError, Message, message_of
from chronodeck.lab.analyses.comparison import Side
from chronodeck.tables import cells
from chronodeck.tables.words import Words, quote, spelled

SPELLINGS = spelled(
    win_rate="win/wins/clear_rate/승률/클리어율",
    mean_turns="turns/턴/평균 턴",
    hp_left="hp/남은 HP/남은 체력",
)
_MEASURES = Words("measure", SPELLINGS)
SHARE_TOLERANCE = 0.02
TURNS_TOLERANCE = 0.05  # as a share of the turns

# "win_rate=60%", several of those, or the same as a mapping.
Targets = str | Iterable[str] | Mapping[str, str | float]

_NUMBER = r"(\d+(?:[.,]\d+)?|\.\d+)(%?)"
_AROUND = re.compile(rf"{_NUMBER}(?:(?:±|\+-|\+/-){_NUMBER})?")
_BETWEEN = re.compile(rf"{_NUMBER}(?:\.\.|[-–~]){_NUMBER}")
_BEYOND = re.compile(rf"([<>]=?|[≤≥]){_NUMBER}")
_NAMED = re.compile(r"([^=<>≤≥]+)=?(.+)", re.DOTALL)


@dataclass(frozen=True)
class Aim:
    """A measure should lie from `low` to `high`, and as near as can be to `centre`, if given."""

    measure: str
    low: float
    high: float
    centre: float | None = None

    def holds(self, value: float) -> bool:
        return self.low - 1e-9 <= value <= self.high + 1e-9


@dataclass(frozen=True)
class Goal:
    side: Side
    aims: tuple[Aim, ...]
    name: str = ""


def read_aim(measure: str, written: object) -> Aim:
    """`60%`, `60%±3%`, `55%..65%` or `>=50%`. Raises ValueError, as a cell's reader does."""
    text = "".join(str(written).split()).replace("％", "%")
    if match := _AROUND.fullmatch(text):
        centre, *given = _amounts(measure, match.groups())
        is_turns = measure == "mean_turns"
        tolerance = TURNS_TOLERANCE * centre if is_turns else SHARE_TOLERANCE
        if given:
            tolerance = given[0] * (centre / 100 if is_turns and match[4] else 1)
        aim = Aim(measure, round(centre - tolerance, 9), round(centre + tolerance, 9), centre)
    elif match := _BETWEEN.fullmatch(text):
        low, high = sorted(_amounts(measure, match.groups()))
        aim = Aim(measure, low, high)
    elif match := _BEYOND.fullmatch(text):
        (edge,) = _amounts(measure, match.groups()[1:])
        aim = Aim(measure, edge, math.inf) if match[1][0] in ">≥" else Aim(measure, -math.inf, edge)
    else:
        raise ValueError(
            Message(
                "{text} is no target; write one like 60%, 60%±3%, 55%..65% or >=50%.",
                text=quote(written),
            )
        )
    return aim


def _amounts(measure: str, groups: tuple[str | None, ...]) -> list[float]:
    """Shares are in percent if any of them says so, or is too large to be a fraction."""
    amounts = [cells.number(digits) for digits in groups[::2] if digits]
    if measure == "mean_turns":
        if groups[1] or amounts[0] < 1:
            raise ValueError(Message("Turns are a number from 1, such as 8 or 6..10."))
        return amounts
    if any(groups[1::2]) or max(amounts) > 1:
        amounts = [amount / 100 for amount in amounts]
    if max(amounts) > 1:
        raise ValueError(Message("A share is 100% at most."))
    return amounts


def read_targets(targets: Targets) -> tuple[Aim, ...]:
    aims: dict[str, Aim] = {}
    for name, written in _pairs(targets):
        measure = _MEASURES.require(name)
        if measure in aims:
            raise InputError(N_("{measure} has two targets; give one range."), measure=measure)
        try:
            aims[measure] = read_aim(measure, written)
        except ValueError as error:
            raise InputError(message_of(error)) from error
    return tuple(aims.values())


def _pairs(targets: Targets) -> Iterable[tuple[str, object]]:
    if isinstance(targets, Mapping):
        return targets.items()
    texts = [targets] if isinstance(targets, str) else targets
    parts = [part for text in texts for part in re.split(r";|,(?!\d)", text) if part.strip()]
    pairs = []
    for part in parts:
        match = _NAMED.fullmatch(part) if re.search("[=<>≤≥]", part) else None
        if match is None:
            raise InputError(
                N_("{text} names no measure; write a target like win_rate=60%."), text=quote(part)
            )
        pairs.append((match[1], match[2]))
    return pairs
