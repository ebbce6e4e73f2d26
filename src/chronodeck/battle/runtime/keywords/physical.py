"""Stun, bleed, combo and shatter."""

from typing import Final

from mypy_extensions import i64

from chronodeck.battle.model import quantities
from chronodeck.battle.model.elements import PHYSICAL
from chronodeck.battle.model.vocabulary import COUNT, FACTOR, PERCENT, factor
from chronodeck.battle.runtime import lifecycle
from chronodeck.battle.runtime.arena import Arena
from chronodeck.battle.runtime.cast import Cast
from chronodeck.battle.runtime.fighter import Fighter
from chronodeck.battle.runtime.keyword import DEBUFF, HOSTILE_INSTANT, Keyword
from chronodeck.battle.runtime.keywords.ice import FREEZE, Numbing
from chronodeck.battle.runtime.keywords.kinds import Ticking
from chronodeck.battle.runtime.state import State


class Stun(Numbing):
    def __init__(self) -> None:
        super().__init__("stun", PHYSICAL)
        self.daze = self.own("daze", PERCENT, "a concussion follows {subject}: damage {change}")

    def ended(self, arena: Arena, state: State) -> None:
        super().ended(arena, state)
        if state.value(self.daze) != 0.0:
            lifecycle.lay_plainly(arena, state.offspring(CONCUSSION, state.bearer), 1, 0)


class Concussion(Keyword):
    def __init__(self) -> None:
        super().__init__("concussion", PHYSICAL, DEBUFF, False)
        self.summary = "deals less damage"

    def shape(self, state: State) -> None:
        state.bearer.shift(quantities.DAMAGE, state.value(STUN.daze))


class Bleed(Ticking):
    def __init__(self) -> None:
        super().__init__("bleed", PHYSICAL)
        self.gush_at = self.own("gush_at", COUNT, "{subject} gushes from {value} stacks", True)
        self.gush = self.own("gush", FACTOR, "gushing ticks {value}")

    def share(self, state: State) -> float:
        gushes = state.stacks >= state.numbers.count(self.gush_at)
        return state.amount() * (factor(state.value(self.gush)) if gushes else 1.0)


class ComboStacks(Keyword):
    def __init__(self) -> None:
        super().__init__("combo", PHYSICAL, DEBUFF)
        self.magnitude("taken", PERCENT, "a stack a hit; physical damage taken {change} a stack")
        self.finisher = self.own("finisher", PERCENT, "finisher damage {change}")

    def default_stacks(self, cast: Cast) -> i64:
        return max(1, cast.landed)

    def shape(self, state: State) -> None:
        state.bearer.shift(quantities.ELEMENT_TAKEN + PHYSICAL, state.amount())

    def struck(self, state: State, cast: Cast) -> None:
        if cast.chain.openers & self.bit != 0:
            cast.bonus += cast.value(self.finisher)


class Shatter(Keyword):
    def __init__(self) -> None:
        super().__init__("shatter", PHYSICAL, HOSTILE_INSTANT)
        self.consumes = True
        self.multiplier = self.own("multiplier", FACTOR, "ends freeze or stun, for damage {value}")
        self.damage = self.own("damage", PERCENT, "{subject} damage {change}")
        self.sunder = self.own("sunder", PERCENT, "shattering takes {value} of defence for good")

    def prepare(self, cast: Cast) -> None:
        cast.bonus += cast.value(self.damage)
        if _is_brittle(cast.target):
            cast.multiplier = max(cast.multiplier, cast.value(self.multiplier))

    def act(self, cast: Cast, bearer: Fighter) -> None:
        if _is_brittle(bearer):
            bearer.sundered = max(bearer.sundered, cast.value(self.sunder))
            lifecycle.consume(cast.arena, bearer, FREEZE)
            lifecycle.consume(cast.arena, bearer, STUN)


def _is_brittle(fighter: Fighter) -> bool:
    return fighter.has(FREEZE) or fighter.has(STUN)


STUN: Final = Stun()
BLEED: Final = Bleed()
COMBO: Final = ComboStacks()
SHATTER: Final = Shatter()
CONCUSSION: Final = Concussion()
