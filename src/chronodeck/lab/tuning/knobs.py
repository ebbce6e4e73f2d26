"""What a search may turn: one cell's number, or the factor on a whole column."""

import math
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from chronodeck.battle.model.entities import Name
from chronodeck.content.addresses import Cell, find_cell, find_column, split_address
from chronodeck.content.loader import reload_pack
from chronodeck.content.pack import LoadedPack
from chronodeck.content.write_back import edits_of, with_edits
from chronodeck.errors import N_, InputError
from chronodeck.tables import cells
from chronodeck.tables.editing import Edit
from chronodeck.tables.findings import PackError
from chronodeck.tables.words import fold, is_blank, quote

MOST_KNOBS = 500
_COLUMN, _EACH = "*", ("each", "각각")
_FURTHEST = 100  # with no bounds, a number may become so many times larger or smaller
_FACTOR_STEP = 0.001
_LARGEST = 10**9
_AMOUNT = r"[-+]?\d+(?:\.\d+)?"
_LIMITS = re.compile(rf"(?:({_AMOUNT})?%?\.\.({_AMOUNT})?%?)?(?:/({_AMOUNT})%?)?")
_DIGITS = re.compile(r"[-+−]?[.,]?\d(?:[\d.,]| (?=\d))*(?:[eE][-+]?\d+)?")


@dataclass(frozen=True, eq=False)
class Entry:
    """One number of a table. It is None in a blank cell."""

    address: str
    cell: Cell
    value: float | None
    step: float

    def _beside(self, column: str) -> str:
        snapshot, header = self.cell.snapshot, self.cell.snapshot.header(self.cell.sheet)
        if column not in header:
            return ""
        return snapshot.text(self.cell.sheet, self.cell.row, header.index(column))

    @property
    def row_name(self) -> Name:
        return Name(self._beside("name"), self._beside("name_en") or self._beside("name"))

    @property
    def row_id(self) -> int | None:
        text = self._beside("id")
        return int(cells.number(text, True, whole=True)) if _DIGITS.fullmatch(text) else None

    def scaled(self, factor: float) -> float:
        """A number keeps its sign, so that a small one does not round to nothing."""
        value = self.value or 0.0
        if factor == 1 or value == 0:
            return value
        return math.copysign(max(self.step, _on_grid(abs(value) * factor, self.step)), value)


@dataclass(frozen=True, eq=False)
class Knob:
    address: str
    entries: tuple[Entry, ...]
    is_factor: bool
    start: float
    low: float
    high: float
    step: float
    monster: int | None = None  # if only battles with this monster feel it

    @property
    def _unit(self) -> float:
        return abs(self.start) / 10 or 10 * self.step

    def change(self, value: float) -> float:
        """How far it is turned: much like the log of a ratio, but at home with zero too."""
        return math.asinh(value / self._unit) - math.asinh(self.start / self._unit)

    def turned(self, change: float) -> float:
        """The allowed value that is nearest to that change."""
        change = min(max(change, self.change(self.low)), self.change(self.high))
        return self.nearest(self._unit * math.sinh(change + math.asinh(self.start / self._unit)))

    def nearest(self, value: float) -> float:
        allowed = (self.start, _on_grid(value, self.step))
        closest = min(allowed, key=lambda each: abs(each - value))
        return min(max(closest, self.low), self.high)

    def numbers(self, value: float) -> dict[Entry, float]:
        return {each: each.scaled(value) if self.is_factor else value for each in self.entries}


Setting = Mapping[Knob, float]


def changes_of(setting: Setting) -> dict[Entry, float]:
    numbers = (pair for knob, value in setting.items() for pair in knob.numbers(value).items())
    return {entry: number for entry, number in numbers if number != entry.value}


def edits_for(setting: Setting) -> tuple[Edit, ...]:
    changes = changes_of(setting).items()
    return tuple(edits_of((entry.address, entry.cell, number) for entry, number in changes))


def _on_grid(value: float, step: float) -> float:
    return round(round(value / step) * step, 12)


def find_knobs(
    pack: LoadedPack, texts: Iterable[str], in_play: Mapping[str, Collection[int]]
) -> list[Knob]:
    """Each is an address, perhaps with `=LOW..HIGH/STEP`. `in_play` has the rows of `each`."""
    knobs = [knob for text in texts for knob in _knobs(pack, text, in_play)]
    if len(knobs) > MOST_KNOBS:
        raise InputError(N_("At most {most} cells can be tuned at once."), most=MOST_KNOBS)
    edits_of((each.address, each.cell, 0) for knob in knobs for each in knob.entries)  # none twice
    return knobs


def within_limits(pack: LoadedPack, knobs: Sequence[Knob]) -> list[Knob]:
    """With their bounds drawn in to what the tables accept."""
    lows = _furthest(pack, {knob: knob.low for knob in knobs})
    highs = _furthest(pack, {knob: knob.high for knob in knobs})
    return [replace(knob, low=lows[knob], high=highs[knob]) for knob in knobs]


def _knobs(pack: LoadedPack, text: str, in_play: Mapping[str, Collection[int]]) -> Iterator[Knob]:
    address, _, limits = (part.strip() for part in text.partition("="))
    low, high, step = _limits(limits)
    table, row, _, _ = split_address(address)
    if row != _COLUMN and fold(row) not in _EACH:
        entries = [_entry(address, find_cell(pack, address), step)]
    else:
        found = (_entry(*each, step) for each in find_column(pack, address).items())
        entries = [entry for entry in found if entry.value]
        if row != _COLUMN:
            if table not in in_play:
                raise InputError(N_("A row of “each” is for the monsters and skills tables."))
            entries = [entry for entry in entries if entry.row_id in in_play[table]]
        if not entries:
            raise InputError(N_("{cell} names no number."), cell=address)
    if row == _COLUMN:
        yield _bounded(Knob(address, tuple(entries), True, 1, 0, 0, _FACTOR_STEP), low, high)
        return
    for entry in entries:
        start = entry.value
        if start is None:
            if low is None or high is None:
                raise InputError(
                    N_("{cell} is blank, so it needs bounds, such as {cell}=0..100."), cell=address
                )
            start = _on_grid((low + high) / 2, entry.step)
        monster = entry.row_id if table == "monsters" else None
        knob = Knob(entry.address, (entry,), False, start, 0, 0, entry.step, monster)
        yield _bounded(knob, low, high)


def _limits(text: str) -> list[float | None]:
    """The low bound, the high bound and the step."""
    if match := _LIMITS.fullmatch("".join(text.split())):
        limits = [None if each is None else float(each) for each in match.groups()]
        has_step = limits[2] is None or limits[2] >= 1 / _LARGEST
        if has_step and all(abs(each or 0) <= _LARGEST for each in limits):
            return limits
    raise InputError(
        N_("{text} are no bounds; write them like 400..900, or 400..900/10 for steps of 10."),
        text=quote(text),
    )


def value_of(cell: Cell) -> float | None:
    return _entry("", cell, None).value


def _entry(address: str, cell: Cell, step: float | None) -> Entry:
    """A whole number stays whole, and any other keeps at least three digits."""
    text = cell.text[slice(*cell.span)]
    digits = None if is_blank(text) else _DIGITS.search(text)
    if digits is None:
        return Entry(address, cell, None, step or 1)
    has_decimal_commas = cell.snapshot.grids[cell.sheet].delimiter == ";"
    # Only a column of whole numbers can hold a separator before three digits in such a file.
    is_grouped = has_decimal_commas and bool(re.search(r"[.,]\d{3}$", digits[0]))
    try:
        value = cells.number(digits[0], has_decimal_commas, whole=is_grouped)
    except ValueError:
        value = cells.number(digits[0].replace(",", "."))
    if step is None:
        is_whole = value.is_integer() and not (abs(value) < 10 and re.search(r"[.,]", digits[0]))
        step = 1 if is_whole else min(0.1, 10 ** (math.floor(math.log10(abs(value) or 1)) - 2))
    return Entry(address, cell, value, step)


def _bounded(knob: Knob, low: float | None, high: float | None) -> Knob:
    """With its bounds on whole steps, and its start within them."""
    start, step = knob.start, knob.step
    usual = sorted((start / _FURTHEST, start * _FURTHEST)) if start else (0, 10 * _FURTHEST * step)
    lowest = min(usual[0], math.inf if high is None else high) if low is None else low
    highest = max(usual[1], lowest) if high is None else high
    ends = [
        round(math.ceil(lowest / step - 1e-9) * step, 12),
        round(math.floor(highest / step + 1e-9) * step, 12),
        *[start] * (lowest <= start <= highest),
    ]
    ends = [end for end in ends if lowest - 1e-9 <= end <= highest + 1e-9]
    if not ends:
        raise InputError(
            N_("{cell} can take no value from {low:g} to {high:g} in steps of {step:g}."),
            cell=knob.address,
            low=lowest,
            high=highest,
            step=step,
        )
    low, high = min(ends), max(ends)
    return replace(knob, low=low, high=high, start=min(max(start, low), high))


def _loads(pack: LoadedPack, setting: Setting) -> bool:
    return _accepts(pack, edits_for(setting))


def _accepts(pack: LoadedPack, edits: Iterable[Edit]) -> bool:
    try:
        reload_pack(with_edits(pack.snapshot, edits))
    except PackError:
        return False
    return True


def takes_finer_steps(pack: LoadedPack, knob: Knob, value: float) -> bool:
    """Whether its cells may hold a tenth of their step."""
    finer = {each: number + each.step / 10 for each, number in knob.numbers(value).items()}
    return _accepts(pack, edits_of((each.address, each.cell, n) for each, n in finer.items()))


def _furthest(pack: LoadedPack, wanted: Setting) -> dict[Knob, float]:
    """As near to those values as the tables allow: a chance, for one, ends at 100."""
    knobs = list(wanted)
    if not knobs or _loads(pack, wanted):
        return dict(wanted)
    if len(knobs) > 1:
        halves = knobs[: len(knobs) // 2], knobs[len(knobs) // 2 :]
        found = (_furthest(pack, {knob: wanted[knob] for knob in half}) for half in halves)
        return {knob: value for half in found for knob, value in half.items()}
    (knob,) = knobs
    good, bad = knob.start, wanted[knob]
    while (value := _roundest_between(knob, good, bad)) is not None:
        beyond = knob.nearest(value + math.copysign(knob.step, bad - value))
        if not _loads(pack, {knob: value}):
            bad = value
        elif beyond == bad or not _loads(pack, {knob: beyond}):
            return {knob: value}
        else:
            good = beyond
    return {knob: good}


def _roundest_between(knob: Knob, one: float, other: float) -> float | None:
    """Limits are round numbers, so these find one in fewer tries than halves would."""
    low, high = sorted((one, other))
    middle = knob.turned((knob.change(low) + knob.change(high)) / 2)
    candidates: Sequence[float] = (100, 1, 0, float(f"{middle:.1g}"), middle)
    return next((each for each in map(knob.nearest, candidates) if low < each < high), None)
