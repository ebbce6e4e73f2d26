"""Bless, purify and ward."""

from typing import Final

from chronodeck.battle.compile.numbers import Numbers
from chronodeck.battle.model import quantities
from chronodeck.battle.model.elements import HOLY
from chronodeck.battle.model.vocabulary import COUNT, FLAG, PERCENT
from chronodeck.battle.rounding import half_up
from chronodeck.battle.runtime import health, lifecycle
from chronodeck.battle.runtime.arena import Arena
from chronodeck.battle.runtime.cast import Cast
from chronodeck.battle.runtime.fighter import Fighter
from chronodeck.battle.runtime.keyword import BUFF, SUPPORT_INSTANT, Keyword
from chronodeck.battle.runtime.state import State


class Bless(Keyword):
    def __init__(self) -> None:
        super().__init__("bless", HOLY, BUFF)
        self.magnitude("stats", PERCENT, "attack and defence {change} while blessed")
        self.heal = self.own("heal", PERCENT, "{subject} heals {value} of max HP")

    def act(self, cast: Cast, bearer: Fighter) -> None:
        health.heal_share(cast.arena, bearer, cast.value(self.heal), self.name)

    def shape(self, state: State) -> None:
        change = state.amount() * state.bearer.buff_scale
        state.bearer.shift(quantities.ATTACK, change)
        state.bearer.shift(quantities.DEFENCE, change)


class Purify(Keyword):
    def __init__(self) -> None:
        super().__init__("purify", HOLY, SUPPORT_INSTANT)
        self.magnitude("count", COUNT, "debuffs that {subject} removes: {change}")
        self.heal = self.own("heal", PERCENT, "each debuff purified heals {value} of max HP")

    def act(self, cast: Cast, bearer: Fighter) -> None:
        self.cleanse(cast.arena, bearer, cast.numbers)

    def cleanse(self, arena: Arena, bearer: Fighter, numbers: Numbers) -> None:
        count = half_up(numbers.values[self.main] * numbers.scales[self.index])
        removed = lifecycle.strip(arena, bearer, True, count)
        health.heal_share(arena, bearer, numbers.values[self.heal] * float(removed), self.name)


class Ward(Keyword):
    def __init__(self) -> None:
        super().__init__("ward", HOLY, BUFF)
        self.summary = "each stack blocks one debuff"
        self.purifies = self.own("purifies", FLAG, "a {subject} purifies when it breaks")

    def blocks(self, arena: Arena, state: State) -> bool:
        if state.stacks > 1:
            state.stacks -= 1
            lifecycle.changed(arena, state)
            return True
        lifecycle.remove(arena, state)
        if state.numbers.has(self.purifies):
            PURIFY.cleanse(arena, state.bearer, state.numbers)
        return True


BLESS: Final = Bless()
PURIFY: Final = Purify()
WARD: Final = Ward()
