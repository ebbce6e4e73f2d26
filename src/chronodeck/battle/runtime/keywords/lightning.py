"""Shock, paralysis and overload."""

from typing import Final

from mypy_extensions import i64

from chronodeck.battle.compile.numbers import Numbers
from chronodeck.battle.model import quantities
from chronodeck.battle.model.elements import LIGHTNING
from chronodeck.battle.model.vocabulary import COUNT, PERCENT
from chronodeck.battle.runtime import health, lifecycle
from chronodeck.battle.runtime.arena import Arena
from chronodeck.battle.runtime.cast import Cast
from chronodeck.battle.runtime.fighter import Fighter
from chronodeck.battle.runtime.keyword import DEBUFF, Keyword
from chronodeck.battle.runtime.keywords.kinds import Disabling
from chronodeck.battle.runtime.state import State


class Shock(Keyword):
    def __init__(self) -> None:
        super().__init__("shock", LIGHTNING, DEBUFF)
        self.arcs = self.own("arcs", COUNT, "neighbours that hits on the shocked arc to: {change}")

    def prepare(self, cast: Cast) -> None:
        # The hit that completes a combo arcs already.
        if cast.chain.completes(self):
            self._conduct(cast, cast.numbers)

    def struck(self, state: State, cast: Cast) -> None:
        self._conduct(cast, state.numbers)

    def _conduct(self, cast: Cast, numbers: Numbers) -> None:
        cast.arcs = max(cast.arcs, numbers.count(self.arcs))
        cast.arc_share = max(cast.arc_share, numbers.values[quantities.ARC_SHARE])


class Paralyze(Disabling):
    def __init__(self) -> None:
        super().__init__("paralyze", LIGHTNING)
        self.summary = ""
        self.hold = self.own("hold", PERCENT, "the paralyzed lose {value} of their turns")
        self.taken = self.own("taken", PERCENT, "damage taken {change} while paralyzed")

    def holds(self, arena: Arena, state: State) -> bool:
        return arena.succeeds(state.value(self.hold))

    def shape(self, state: State) -> None:
        state.bearer.shift(quantities.TAKEN, state.value(self.taken))


class Overload(Keyword):
    def __init__(self) -> None:
        super().__init__("overload", LIGHTNING, DEBUFF)
        self.consumes = True
        self.magnitude(
            "blast",
            PERCENT,
            "consumes shock and paralysis: a blast of {value} of attack a stack",
            True,
        )
        self.surge = self.own("surge", PERCENT, "the blast gains {value} of attack")
        self.per_state = self.own("per_state", PERCENT, "blast {change} for each state consumed")
        self.reach = self.own("reach", COUNT, "neighbours that the blast reaches: {change}")
        self.taken = self.own("taken", PERCENT, "then lightning damage taken {change}")

    def act(self, cast: Cast, bearer: Fighter) -> None:
        arena = cast.arena
        shocks = lifecycle.consume(arena, bearer, SHOCK)
        paralyses = lifecycle.consume(arena, bearer, PARALYZE)
        states: i64 = min(shocks, 1) + min(paralyses, 1)
        share = cast.value(self.surge) + cast.value(self.main) * float(shocks + paralyses)
        share *= cast.numbers.scales[self.index] + cast.value(self.per_state) * float(states)
        health.blast(arena, bearer, cast.attack, share, LIGHTNING, self.name)
        if cast.numbers.has(self.reach):
            for other in arena.neighbours(bearer, cast.numbers.count(self.reach)):
                health.credit(other, cast.actor, cast.numbers)
                health.blast(arena, other, cast.attack, share, LIGHTNING, self.name)

    def shape(self, state: State) -> None:
        state.bearer.shift(quantities.ELEMENT_TAKEN + LIGHTNING, state.value(self.taken))


SHOCK: Final = Shock()
PARALYZE: Final = Paralyze()
OVERLOAD: Final = Overload()
