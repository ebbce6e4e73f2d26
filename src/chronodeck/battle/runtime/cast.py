"""The skill being fired, as effects and keywords see it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from librt.vecs import append, vec
from mypy_extensions import i64

from chronodeck.battle.compile.numbers import Numbers, Offence
from chronodeck.battle.model.modifiers import whole_zeros
from chronodeck.battle.runtime.arena import Arena
from chronodeck.battle.runtime.fighter import Fighter
from chronodeck.battle.runtime.keyword import KEYWORDS, Keyword
from chronodeck.battle.runtime.state import State

if TYPE_CHECKING:
    from chronodeck.battle.compile.card import Card
    from chronodeck.battle.runtime.effects import Effect

_STATES_KEPT: Final = 256


class Chain:
    """The combos that a skill completes on one fighter, decided before it fires."""

    def __init__(self) -> None:
        self.links: i64 = 0  # bits over the card's links
        self.followers: i64 = 0  # keyword bits; wildcard links add none
        self.openers: i64 = 0
        self.depths = whole_zeros(len(KEYWORDS))
        self.opener_stacks = whole_zeros(len(KEYWORDS))

    def clear(self) -> None:
        self.links = 0
        self.followers = 0
        self.openers = 0

    def completes(self, follower: Keyword) -> bool:
        return self.followers & follower.bit != 0

    def depth_of(self, follower: Keyword) -> i64:
        return self.depths[follower.index] if self.completes(follower) else i64(1)


class Cast:
    """Casts never nest, so a battle keeps one of these and fills it anew."""

    def __init__(self, arena: Arena) -> None:
        self.arena = arena
        self.actor = arena.hero
        self.target = arena.hero
        self.card: Card = arena.hero.loadout.plain
        self.numbers: Numbers = self.card.numbers
        self.offence: Offence = self.numbers.offence
        self.own_chain = Chain()
        self.foe_chain = Chain()
        self.area_chains: list[Chain] = []  # one a target, for a skill that has several
        self.chain = self.own_chain
        self.mode = 1.0  # an automatic ultimate's share of full power
        self.attack = 0.0
        self.echoes = False  # casts never nest, so an echo waits until this one is done
        self._states = vec[State]()  # those of earlier battles, to be used again
        self.states_used: i64 = 0
        # The rest concerns the target in hand.
        self.is_exposed = False  # one of its states helps a keyword to land
        self.stood = vec[State]()  # if so, its states before a combo ends any
        self.multiplier = 1.0
        self.bonus = 0.0
        self.crit_chance = 0.0
        self.arcs: i64 = 0
        self.arc_share = 0.0
        self.drain = 0.0
        self.landed: i64 = 0
        self.dealt: i64 = 0
        self.ending: i64 = 0  # keyword bits
        self.owed: list[Effect] = []  # what payoffs have earned

    def value(self, slot: i64) -> float:
        return self.numbers.values[slot]

    def stat(self, slot: i64) -> float:
        """One of the actor's live quantities, for this skill."""
        return self.numbers.values[slot] + self.actor.shifts[slot]

    def potency(self, keyword: Keyword) -> float:
        """What proficiency and the ultimate's mode make of a buff's or a debuff's numbers."""
        if not keyword.takes_potency:
            return 1.0
        return self.mode * (self.card.hostile_scale if keyword.hostile else self.card.support_scale)

    def amount(self, keyword: Keyword) -> float:
        """An instant keyword's main quantity."""
        return self.numbers.values[keyword.main] * self.numbers.scales[keyword.index]

    def new_state(self, keyword: Keyword, bearer: Fighter) -> State:
        if self.states_used < len(self._states):
            state = self._states[self.states_used]
            state.renew(keyword, bearer, self.actor, self.numbers, self.attack)
        else:
            state = State(keyword, bearer, self.actor, self.numbers, self.attack)
            if self.states_used < _STATES_KEPT:
                self._states = append(self._states, state)
        self.states_used += 1
        state.skill = self.card.id
        return state
