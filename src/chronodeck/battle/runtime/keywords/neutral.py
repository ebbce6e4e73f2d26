"""Mark, shield and resonance: the keywords of no element."""

from typing import Final

from mypy_extensions import i64

from chronodeck.battle.compile.numbers import Numbers
from chronodeck.battle.model import quantities
from chronodeck.battle.model.elements import NONE
from chronodeck.battle.model.vocabulary import FACTOR, FLAG, PERCENT, factor
from chronodeck.battle.rounding import half_up
from chronodeck.battle.runtime import lifecycle
from chronodeck.battle.runtime.arena import Arena
from chronodeck.battle.runtime.cast import Cast
from chronodeck.battle.runtime.fighter import Fighter
from chronodeck.battle.runtime.keyword import BUFF, Keyword
from chronodeck.battle.runtime.keywords.kinds import Shifting
from chronodeck.battle.runtime.state import State


class Mark(Shifting):
    def __init__(self) -> None:
        super().__init__(
            "mark", NONE, quantities.TAKEN, "taken", "damage taken {change} while marked"
        )
        self.crit = self.own("crit", PERCENT, "critical chance {change} on the marked")

    def struck(self, state: State, cast: Cast) -> None:
        cast.crit_chance += state.value(self.crit)


class Shield(Keyword):
    def __init__(self) -> None:
        super().__init__("shield", NONE, BUFF)
        self.magnitude("size", PERCENT, "a {subject} absorbs {value} of max HP")
        self.overheal = self.own("overheal", FLAG, "healing beyond max HP becomes a {subject}")
        self.catches = self.own("catches", FLAG, "regeneration beyond max HP joins the {subject}")
        self.regrow = self.own("regrow", PERCENT, "a broken {subject} grows back once, at {value}")

    def laid(self, arena: Arena, standing: State, incoming: State) -> None:
        if incoming.pool > 0:
            added = incoming.pool
            held = 0 if standing is incoming else standing.pool
        else:
            added = half_up(incoming.amount() * float(standing.bearer.share_hp))
            held = standing.pool
            standing.reserve = half_up(float(added) * incoming.value(self.regrow))
        standing.pool = min(held + added, standing.bearer.share_hp)

    def absorb(self, arena: Arena, state: State, amount: i64) -> i64:
        absorbed = min(amount, state.pool)
        state.pool -= absorbed
        if state.pool == 0:
            state.pool = state.reserve
            state.reserve = 0
        if state.pool == 0:
            lifecycle.remove(arena, state)
        else:
            lifecycle.changed(arena, state)
        return absorbed

    def wants_overheal(self, numbers: Numbers) -> bool:
        return numbers.has(self.overheal)

    def take_overheal(self, arena: Arena, fighter: Fighter, excess: i64) -> None:
        state = State(self, fighter, fighter, fighter.loadout.numbers, 0.0)
        state.pool = excess
        lifecycle.lay_plainly(arena, state, 1, 0)

    def catch_regeneration(self, arena: Arena, bearer: Fighter, excess: i64) -> None:
        state = bearer.find(self)
        if excess > 0 and state is not None and state.numbers.has(self.catches):
            state.pool = min(state.pool + excess, bearer.share_hp)
            lifecycle.changed(arena, state)


class Resonance(Keyword):
    def __init__(self) -> None:
        super().__init__("resonance", NONE, BUFF)
        self.buffs = self.own("buffs", FACTOR, "buffs {value} under {subject}")

    def buff_scale(self, state: State) -> float:
        # Proficiency and reflux strengthen the gain, not the whole factor.
        return 1.0 + (factor(state.value(self.buffs)) - 1.0) * state.scale


MARK: Final = Mark()
SHIELD: Final = Shield()
RESONANCE: Final = Resonance()
