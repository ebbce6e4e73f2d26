"""Bless, purify and ward."""

from typing import Final

from chronodeck.battle import health, stats, statuses
from chronodeck.battle.arena import Arena
from chronodeck.battle.cast import Cast
from chronodeck.battle.elements import HOLY
from chronodeck.battle.fighter import Fighter
from chronodeck.battle.keyword import BUFF, SUPPORT_INSTANT, Keyword
from chronodeck.battle.numbers import Numbers
from chronodeck.battle.quantities import COUNT, FLAG, PERCENT
from chronodeck.battle.rounding import half_up
from chronodeck.battle.state import State


class Bless(Keyword):
    def __init__(self) -> None:
        super().__init__("bless", HOLY, BUFF)
        self.magnitude("stats", PERCENT, "attack and defence {change} while blessed")
        self.heal = self.own("heal", PERCENT, "{subject} heals {value} of max HP")

    def act(self, cast: Cast, bearer: Fighter) -> None:
        health.heal_share(cast.arena, bearer, cast.value(self.heal), self.name)

    def shape(self, state: State) -> None:
        change = state.amount() * state.bearer.buff_scale
        state.bearer.shift(stats.ATTACK, change)
        state.bearer.shift(stats.DEFENCE, change)


class Purify(Keyword):
    def __init__(self) -> None:
        super().__init__("purify", HOLY, SUPPORT_INSTANT)
        self.magnitude("count", COUNT, "debuffs that {subject} removes: {change}")
        self.heal = self.own("heal", PERCENT, "each debuff purified heals {value} of max HP")

    def act(self, cast: Cast, bearer: Fighter) -> None:
        self.cleanse(cast.arena, bearer, cast.numbers)

    def cleanse(self, arena: Arena, bearer: Fighter, numbers: Numbers) -> None:
        count = half_up(numbers.values[self.main] * numbers.scales[self.index])
        removed = statuses.strip(arena, bearer, True, count)
        health.heal_share(arena, bearer, numbers.values[self.heal] * float(removed), self.name)


class Ward(Keyword):
    def __init__(self) -> None:
        super().__init__("ward", HOLY, BUFF)
        self.summary = "each stack blocks one debuff"
        self.purifies = self.own("purifies", FLAG, "a {subject} purifies when it breaks")

    def blocks(self, arena: Arena, state: State) -> bool:
        if state.stacks > 1:
            state.stacks -= 1
            statuses.changed(arena, state)
            return True
        statuses.remove(arena, state)
        if state.numbers.has(self.purifies):
            PURIFY.cleanse(arena, state.bearer, state.numbers)
        return True


BLESS: Final = Bless()
PURIFY: Final = Purify()
WARD: Final = Ward()
