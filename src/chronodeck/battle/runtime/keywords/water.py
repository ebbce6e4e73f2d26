"""Erode, submerge, regeneration and reflux."""

from typing import Final

from mypy_extensions import i64

from chronodeck.battle.model import quantities
from chronodeck.battle.model.elements import FIRE, LIGHTNING, WATER
from chronodeck.battle.model.vocabulary import COUNT, FACTOR, FLAG, PERCENT, factor
from chronodeck.battle.runtime import health, lifecycle
from chronodeck.battle.runtime.arena import Arena
from chronodeck.battle.runtime.cast import Cast
from chronodeck.battle.runtime.fighter import Fighter
from chronodeck.battle.runtime.keyword import BUFF, DEBUFF, SUPPORT_INSTANT, Keyword
from chronodeck.battle.runtime.keywords.neutral import SHIELD
from chronodeck.battle.runtime.state import State

_ALL_DEFENCE: Final = -1000.0


class Erode(Keyword):
    def __init__(self) -> None:
        super().__init__("erode", WATER, DEBUFF)
        self.magnitude("defence", PERCENT, "defence {change} a stack of {subject}")
        self.breaks_at = self.own("breaks_at", COUNT, "no defence from {value} stacks", True)

    def shape(self, state: State) -> None:
        is_broken = 0 < state.numbers.count(self.breaks_at) <= state.stacks
        state.bearer.shift(quantities.DEFENCE, _ALL_DEFENCE if is_broken else state.amount())


class Submerge(Keyword):
    def __init__(self) -> None:
        super().__init__("submerge", WATER, DEBUFF)
        self.lightning = self.own("lightning", FACTOR, "lightning {value} on the submerged")
        self.fire = self.own("fire", FACTOR, "fire {value} on the submerged")
        self.replaced = self.own("replaced", FLAG, "in place of {subject}'s own multiplier")

    def element_factor(self, state: State, cast: Cast, element: i64) -> float:
        if element == LIGHTNING and not cast.numbers.has(self.replaced):
            return factor(state.value(self.lightning))
        return factor(state.value(self.fire)) if element == FIRE else 1.0


class Regen(Keyword):
    def __init__(self) -> None:
        super().__init__("regen", WATER, BUFF)
        self.magnitude("heal", PERCENT, "{subject} heals {value} of max HP a stack")
        self.taken = self.own("taken", PERCENT, "damage taken {change} a stack of {subject}")
        self.crisis_hp = self.own("crisis_hp", PERCENT, "{subject} surges at {value} HP", True)
        self.crisis = self.own("crisis", FACTOR, "surging heals {value}")

    def tick(self, arena: Arena, state: State) -> None:
        bearer = state.bearer
        if arena.listener is not None:
            arena.listener.state_acts(state)
        share = state.amount() * bearer.buff_scale
        if bearer.hp_at_most(state.value(self.crisis_hp)):
            share *= factor(state.value(self.crisis))
        SHIELD.catch_regeneration(arena, bearer, health.heal_share(arena, bearer, share, self.name))

    def shape(self, state: State) -> None:
        state.bearer.shift(quantities.TAKEN, state.value(self.taken) * float(state.stacks))


class Reflux(Keyword):
    def __init__(self) -> None:
        super().__init__("reflux", WATER, SUPPORT_INSTANT)
        self.magnitude("boost", PERCENT, "a buff that {subject} resets grows {change}")
        self.count = self.own("count", COUNT, "buffs that {subject} resets: {change}")
        self.extend = self.own("extend", COUNT, "{subject} gives every buff {change} turns")
        self.heal = self.own("heal", PERCENT, "{subject} heals {value} of max HP")

    def act(self, cast: Cast, bearer: Fighter) -> None:
        arena = cast.arena
        buffs = [s for s in bearer.states if s.keyword.is_buff and s.keyword.renewable]
        buffs.sort(key=lambda state: state.expires)
        for buff in buffs[: cast.numbers.count(self.count)]:
            buff.expires = max(buff.expires, arena.turn + buff.turns)
            if not buff.strengthened:
                buff.strengthened = True
                buff.strengthen(cast.amount(self) * cast.potency(self))
            lifecycle.changed(arena, buff)
        if cast.numbers.has(self.extend):
            lifecycle.prolong_buffs(arena, bearer, cast.numbers.count(self.extend))
        health.heal_share(arena, bearer, cast.value(self.heal), self.name)


ERODE: Final = Erode()
SUBMERGE: Final = Submerge()
REGEN: Final = Regen()
REFLUX: Final = Reflux()
