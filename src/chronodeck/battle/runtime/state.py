"""A state on a fighter: a keyword's state or trace, a stat boost or a stat cut."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from chronodeck.battle.compile.keyword_numbers import KeywordNumbers
from chronodeck.battle.compile.numbers import Numbers
from chronodeck.battle.model.conditions import Operand
from chronodeck.battle.model.keywords import Keyword
from chronodeck.battle.model.modifiers import Modifier
from chronodeck.battle.model.quantities import BY_ALL, BY_POWER
from chronodeck.battle.rounding import half_up

if TYPE_CHECKING:
    from chronodeck.battle.runtime.fighter import Fighter

_NO_MODIFIERS: Final[tuple[Modifier, ...]] = ()


class State:
    def __init__(
        self, keyword: Keyword, bearer: Fighter, source: Fighter, numbers: Numbers, attack: float
    ) -> None:
        self.keyword = keyword
        self.bearer = bearer
        self.source = source
        self.numbers = numbers
        self.attack = attack
        self.own: KeywordNumbers = numbers.of(keyword)
        self.scale = self.own.scale
        self.reshapes = self.own.reshapes  # under any numbers that it has had
        self.skill: i64 = 0
        self.stacks: i64 = 1  # zero once it is gone
        self.last_stacks: i64 = 0  # what it had then
        self.cap: i64 = 1
        self.turns: i64 = 0  # its full duration
        self.expires: i64 = 0  # the turn in which its applier's countdown ends it
        self.depth: i64 = 1
        self.pool: i64 = 0  # damage that it can still absorb
        self.reserve: i64 = 0  # a second pool, for when the first is gone
        self.permanent = False  # cannot be removed
        self.strengthened = False
        # Set on stat boosts and cuts, of which a fighter holds one for each `key`.
        self.modifiers = _NO_MODIFIERS
        self.key: i64 = 0

    def renew(
        self, keyword: Keyword, bearer: Fighter, source: Fighter, numbers: Numbers, attack: float
    ) -> None:
        """Become as a new state is, which costs far less than making one."""
        self.keyword = keyword
        self.bearer = bearer
        self.source = source
        self.numbers = numbers
        self.attack = attack
        own = self.own = numbers.of(keyword)
        self.scale = own.scale
        self.reshapes = own.reshapes
        self.stacks = self.cap = self.depth = 1
        self.last_stacks = 0
        self.skill = self.turns = self.expires = self.pool = self.reserve = self.key = 0
        self.permanent = self.strengthened = False
        self.modifiers = _NO_MODIFIERS

    def value(self, slot: i64) -> float:
        return self.numbers.values[slot]

    def scale_of(self, operand: Operand) -> float:
        """What strengthens one of its keyword's numbers, resonance apart."""
        if operand.scaling == BY_ALL:
            return self.scale
        return self.own.scale if operand.scaling == BY_POWER else 1.0

    def measure(self, operand: Operand, count: i64) -> float:
        """One of its keyword's numbers, so many times, with all that strengthens it."""
        size = self.own.size_of(operand, self.numbers.values)
        return self.amount(size, operand.scaling == BY_ALL, count)

    def amount(self, size: float, takes_potency: bool, count: i64) -> float:
        if not takes_potency:
            return size * float(count)
        amount = size * self.scale * float(count)
        return amount * self.bearer.buff_scale if self.keyword.is_buff else amount

    def strengthen(self, share: float) -> None:
        self.scale *= 1.0 + share
        self.pool = min(half_up(float(self.pool) * (1.0 + share)), self.bearer.share_hp)

    def offspring(self, keyword: Keyword, bearer: Fighter) -> State:
        """A new state from the same applier."""
        state = State(keyword, bearer, self.source, self.numbers, self.attack)
        state.skill = self.skill
        return state

    def copy_to(self, bearer: Fighter) -> State:
        state = self.offspring(self.keyword, bearer)
        state.scale = self.scale
        state.stacks = self.stacks
        state.turns = self.turns
        state.depth = self.depth
        state.permanent = self.permanent
        state.modifiers = self.modifiers
        state.key = self.key
        return state
