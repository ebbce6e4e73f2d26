"""The skill being fired, as effects and keywords see it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from librt.vecs import vec
from mypy_extensions import i64

from chronodeck.battle.compile.card import Card
from chronodeck.battle.compile.numbers import Numbers, Offence
from chronodeck.battle.model.effects import Effect
from chronodeck.battle.model.keywords import Keyword
from chronodeck.battle.model.modifiers import whole_zeros
from chronodeck.battle.runtime.fighter import Fighter
from chronodeck.battle.runtime.state import State

if TYPE_CHECKING:
    from chronodeck.battle.runtime.arena import Arena


class Chain:
    """The combos that a skill completes on one fighter, decided before it fires."""

    def __init__(self, keywords: i64) -> None:
        self.links: i64 = 0  # bits over the card's links
        self.followers: i64 = 0  # keyword bits; wildcard links add none
        self._serial: i64 = 1
        self._completed_in: Final = whole_zeros(keywords)  # by keyword: its last combo's serial
        self.depths: Final = whole_zeros(keywords)
        self.opener_stacks: Final = whole_zeros(keywords)

    def clear(self) -> None:
        self.links = 0
        self.followers = 0
        self._serial += 1

    def complete(self, follower: Keyword) -> None:
        self.followers |= follower.bit
        self._completed_in[follower.index] = self._serial

    def completes(self, follower: Keyword) -> bool:
        if self.followers & follower.bit == 0:
            return False
        return self._completed_in[follower.index] == self._serial

    def depth_of(self, follower: Keyword) -> i64:
        return self.depths[follower.index] if self.completes(follower) else i64(1)


class Cast:
    """Casts never nest, so a battle keeps one of these and fills it anew."""

    def __init__(self, arena: Arena, hero: Fighter) -> None:
        self.arena: Final = arena
        self.actor = hero
        self.target = hero
        self.card: Card = hero.loadout.plain
        self.numbers: Numbers = self.card.numbers
        self.offence: Offence = self.numbers.offence
        self.own_chain: Final = Chain(len(arena.keywords))
        self.foe_chain: Final = Chain(len(arena.keywords))
        self.area_chains: Final[list[Chain]] = []  # one a target, for a skill that has several
        self.chain = self.own_chain
        self.mode = 1.0  # an automatic ultimate's share of full power
        self.attack = 0.0
        self.echoes = False  # casts never nest, so an echo waits until this one is done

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
        self.ending: list[Keyword] = []  # what payoffs have used up
        self.owed: list[Effect] = []  # what payoffs have earned

    def value(self, slot: i64) -> float:
        return self.numbers.values[slot]

    def stat(self, slot: i64) -> float:
        """One of the actor's live quantities, for this skill."""
        return self.numbers.values[slot] + self.actor.shifts[slot]

    def new_state(self, keyword: Keyword, bearer: Fighter) -> State:
        state = self.arena.new_state(keyword, bearer, self.actor, self.numbers, self.attack)
        state.skill = self.card.id
        return state
