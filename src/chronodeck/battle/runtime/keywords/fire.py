"""Burn, incinerate and combust."""

from typing import Final

from mypy_extensions import i64

from chronodeck.battle.model.elements import FIRE
from chronodeck.battle.model.vocabulary import COUNT, PERCENT
from chronodeck.battle.rounding import half_up
from chronodeck.battle.runtime import health, lifecycle
from chronodeck.battle.runtime.cast import Cast
from chronodeck.battle.runtime.fighter import Fighter
from chronodeck.battle.runtime.keyword import HOSTILE_INSTANT, Keyword
from chronodeck.battle.runtime.keywords.kinds import Ticking

BURN: Final = Ticking("burn", FIRE)


class Incinerate(Keyword):
    def __init__(self) -> None:
        super().__init__("incinerate", FIRE, HOSTILE_INSTANT)
        self.consumes = True
        self.magnitude("count", COUNT, "buffs that {subject} removes: {change}")
        self.per_burn = self.own(
            "per_burn", COUNT, "{subject} removes {value} more of the buffs for each Burn stack"
        )
        self.per_buff = self.own("per_buff", PERCENT, "damage {change} a buff incinerated")

    def prepare(self, cast: Cast) -> None:
        burnt = min(self._reach(cast, cast.target), cast.target.count_states(False))
        cast.bonus += cast.value(self.per_buff) * float(burnt)

    def act(self, cast: Cast, bearer: Fighter) -> None:
        lifecycle.strip(cast.arena, bearer, False, self._reach(cast, bearer))

    def _reach(self, cast: Cast, bearer: Fighter) -> i64:
        extra = cast.numbers.count(self.per_burn) * bearer.stacks_of(BURN)
        return half_up(cast.amount(self)) + extra


class Combust(Keyword):
    def __init__(self) -> None:
        super().__init__("combust", FIRE, HOSTILE_INSTANT)
        self.consumes = True
        self.magnitude(
            "blast", PERCENT, "consumes all burn: a blast of {value} of attack a stack", True
        )
        self.relight = self.own("relight", COUNT, "burn stacks left after {subject}: {value}")
        self.kindle = self.own("kindle", COUNT, "burn stacks spread by {subject}: {value}")

    def act(self, cast: Cast, bearer: Fighter) -> None:
        arena = cast.arena
        stacks = lifecycle.consume(arena, bearer, BURN)
        if stacks == 0:
            return
        health.blast(arena, bearer, cast.attack, cast.amount(self) * float(stacks), FIRE, self.name)
        if cast.numbers.has(self.relight):
            self._ignite(cast, bearer, self.relight)
        if cast.numbers.has(self.kindle):
            for other in arena.adjacent(bearer):
                self._ignite(cast, other, self.kindle)

    def _ignite(self, cast: Cast, bearer: Fighter, stacks_slot: i64) -> None:
        stacks = cast.numbers.count(stacks_slot)
        lifecycle.lay_plainly(cast.arena, cast.new_state(BURN, bearer), stacks, 0)


INCINERATE: Final = Incinerate()
COMBUST: Final = Combust()
