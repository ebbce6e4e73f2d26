"""Slow, freeze and the cold residue of a shattered freeze."""

from typing import Final

from chronodeck.battle.model import quantities
from chronodeck.battle.model.elements import ICE
from chronodeck.battle.model.vocabulary import COUNT, FLAG, PERCENT
from chronodeck.battle.runtime import lifecycle
from chronodeck.battle.runtime.arena import Arena
from chronodeck.battle.runtime.keyword import DEBUFF, Keyword
from chronodeck.battle.runtime.keywords.kinds import Disabling, Ticking
from chronodeck.battle.runtime.state import State


class Slow(Keyword):
    def __init__(self) -> None:
        super().__init__("slow", ICE, DEBUFF)
        self.magnitude("speed", PERCENT, "speed {change} while slowed")
        self.pins = self.own("pins", FLAG, "the slowed cannot evade")
        self.chills = self.own("chills", PERCENT, "freeze chance {change} on the slowed")

    def shape(self, state: State) -> None:
        state.bearer.shift(quantities.TEMPO, state.amount())
        if state.numbers.has(self.pins):
            state.bearer.shift(quantities.EVASION, _ALL_EVASION)

    def exposes_to(self, state: State, keyword: Keyword) -> float:
        return state.value(self.chills) if keyword is FREEZE else 0.0


class Numbing(Disabling):
    """A disabling state that may leave its bearer slowed."""

    def __init__(self, name: str, element: int) -> None:
        super().__init__(name, element)
        self.then_slow = self.own("then_slow", COUNT, "turns of slow when {subject} ends: {value}")

    def ended(self, arena: Arena, state: State) -> None:
        turns = state.numbers.count(self.then_slow)
        if turns > 0:
            lifecycle.lay_plainly(arena, state.offspring(SLOW, state.bearer), 1, turns)


class Residue(Ticking):
    def __init__(self) -> None:
        super().__init__("residue", ICE, False)
        self.healing = self.own("healing", PERCENT, "healing {change} under {subject}")

    def shape(self, state: State) -> None:
        state.bearer.shift(quantities.HEALING, state.value(self.healing))


_ALL_EVASION: Final = -1000.0

SLOW: Final = Slow()
FREEZE: Final = Numbing("freeze", ICE)
RESIDUE: Final = Residue()
