"""Poison, curse, lifesteal and infection."""

from typing import Final

from mypy_extensions import i64

from chronodeck.battle.model import quantities
from chronodeck.battle.model.elements import DARK
from chronodeck.battle.model.vocabulary import COUNT, PERCENT, factor
from chronodeck.battle.rounding import round_up
from chronodeck.battle.runtime import lifecycle
from chronodeck.battle.runtime.arena import Arena
from chronodeck.battle.runtime.cast import Cast
from chronodeck.battle.runtime.fighter import Fighter
from chronodeck.battle.runtime.keyword import DEBUFF, HOSTILE_INSTANT, Keyword
from chronodeck.battle.runtime.keywords.kinds import Wasting
from chronodeck.battle.runtime.state import State


class Poison(Wasting):
    def __init__(self) -> None:
        super().__init__("poison", DARK)
        self.healing = self.own("healing", PERCENT, "healing {change} while poisoned")
        self.stack_healing = self.own(
            "stack_healing", PERCENT, "healing {change} a stack of {subject}"
        )

    def shape(self, state: State) -> None:
        change = state.value(self.healing) + state.value(self.stack_healing) * float(state.stacks)
        state.bearer.shift(quantities.HEALING, change)


class Curse(Keyword):
    def __init__(self) -> None:
        super().__init__("curse", DARK, DEBUFF)
        self.magnitude("defence", PERCENT, "defence {change} while cursed")
        self.healing = self.own("healing", PERCENT, "healing {change} while cursed")
        self.buffs = self.own("buffs", PERCENT, "buffs on the cursed {change}")
        self.shortens = self.own("buff_turns", COUNT, "buffs on the cursed: {change} turns")

    def laid(self, arena: Arena, standing: State, incoming: State) -> None:
        if standing is incoming and standing.value(self.shortens) != 0.0:
            lifecycle.prolong_buffs(arena, standing.bearer, self.buff_turns(standing))

    def shape(self, state: State) -> None:
        state.bearer.shift(quantities.DEFENCE, state.amount())
        state.bearer.shift(quantities.HEALING, state.value(self.healing) * state.scale)

    def buff_scale(self, state: State) -> float:
        return max(0.0, 1.0 + state.value(self.buffs))

    def buff_turns(self, state: State) -> i64:
        return state.numbers.count(self.shortens)


class Lifesteal(Keyword):
    def __init__(self) -> None:
        super().__init__("lifesteal", DARK, HOSTILE_INSTANT)
        self.magnitude("share", PERCENT, "{subject} heals {change} of the damage dealt")

    def act(self, cast: Cast, bearer: Fighter) -> None:
        own = cast.value(self.main) * (1.0 + cast.value(self.power))
        cast.drain = (cast.drain + own) * factor(cast.value(self.factor))


class Infect(Keyword):
    def __init__(self) -> None:
        super().__init__("infect", DARK, DEBUFF)
        self.share = self.own(
            "share", PERCENT, "on death its debuffs pass on at {value} of their stacks", True
        )
        self.reach = self.own("reach", COUNT, "neighbours that {subject} reaches: {change}")
        self.burst = self.own(
            "burst", PERCENT, "its debuffs spread at once, at {value} of their stacks"
        )

    def completed(self, cast: Cast, bearer: Fighter) -> None:
        if cast.numbers.has(self.burst):
            _spread_debuffs(cast.arena, bearer, cast.arena.adjacent(bearer), cast.value(self.burst))

    def bearer_died(self, arena: Arena, state: State) -> None:
        others = arena.neighbours(state.bearer, state.numbers.count(self.reach))
        _spread_debuffs(arena, state.bearer, others, state.value(self.share))


def _spread_debuffs(arena: Arena, bearer: Fighter, others: list[Fighter], share: float) -> None:
    for other in others:
        for state in bearer.states:
            if state.keyword.is_debuff:
                copy = state.copy_to(other)
                stacks = round_up(float(state.stacks) * share)
                lifecycle.lay_plainly(arena, copy, stacks, max(1, state.expires - arena.turn))


POISON: Final = Poison()
CURSE: Final = Curse()
LIFESTEAL: Final = Lifesteal()
INFECT: Final = Infect()
