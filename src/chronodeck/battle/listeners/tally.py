"""A listener that counts, across many battles, what the hero's deck did."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from chronodeck.battle.model.keywords import Keyword
from chronodeck.battle.model.modifiers import whole_zeros
from chronodeck.battle.model.triggers import SKILL, Trigger
from chronodeck.battle.runtime.arena import Arena
from chronodeck.battle.runtime.fighter import Fighter
from chronodeck.battle.runtime.listener import Listener
from chronodeck.battle.runtime.state import State

Counts = dict[str, dict[str, int]]  # by statistic, and then by what was counted

PLAIN_STRIKE: Final = "0"
NO_SKILL: Final = "other"  # a tier, a synergy or a passive's modifiers


class _ByName:
    """Sums under a few names that recur, found by identity before equality."""

    def __init__(self) -> None:
        self._names = vec[str]()
        self._sums = vec[i64]()

    def add(self, name: str, amount: i64) -> None:
        for place in range(len(self._names)):
            if self._names[place] is name:
                self._sums[place] += amount
                return
        self._add_by_equality(name, amount)

    def _add_by_equality(self, name: str, amount: i64) -> None:
        place = 0
        while place < len(self._names) and self._names[place] != name:
            place += 1
        if place == len(self._names):
            self._names = append(self._names, name)
            self._sums = append(self._sums, 0)
        self._sums[place] += amount

    def counts(self) -> dict[str, int]:
        return {name: self._sums[place] for place, name in enumerate(self._names)}


class Tally(Listener):
    def __init__(self, arena: Arena) -> None:
        super().__init__()
        self._arena = arena
        self._ids = vec[i64]([card.id for card in arena.hero.loadout.cards])
        self._other: i64 = len(self._ids)
        self._source = self._other  # the card that damage and healing now come from
        self._damage_by_card = whole_zeros(self._other + 1)
        self._healing_by_card = whole_zeros(self._other + 1)
        self._damage_by_origin = _ByName()
        self._healing_by_origin = _ByName()
        self._keywords: i64 = len(arena.keywords)
        self._combos = whole_zeros(self._keywords * self._keywords)
        self._turns_on_hero = whole_zeros(self._keywords)
        self._turns_on_monsters = whole_zeros(self._keywords)
        self._counted_in = whole_zeros(self._keywords)  # by keyword: the last count that met it
        self._counts_made: i64 = 0

    def turn_began(self, turn: i64) -> None:
        self._source = self._other
        hero = self._arena.hero
        if hero.state_bits != 0:
            self._counts_made += 1
            self._count_states(hero, self._turns_on_hero)
        self._counts_made += 1
        for monster in self._arena.monsters:
            if monster.state_bits != 0:
                self._count_states(monster, self._turns_on_monsters)

    def _count_states(self, fighter: Fighter, turns: vec[i64]) -> None:
        """Count each keyword once a turn, however many carry it."""
        for state in fighter.states:
            index = state.keyword.index
            if self._counted_in[index] != self._counts_made:
                self._counted_in[index] = self._counts_made
                turns[index] += 1

    def _follow(self, fighter: Fighter, skill: i64) -> None:
        self._source = self._other
        if fighter.is_hero:
            for place in range(self._other):
                if self._ids[place] == skill:
                    self._source = place
                    return

    def skill(self, actor: Fighter, skill: i64, drawn: i64, note: str) -> None:
        # What a row casts counts for the row's owner.
        if self._arena.cause is None:
            self._follow(actor, skill)

    def passive(self, actor: Fighter, skill: i64) -> None:
        self._follow(actor, skill)

    def row_fires(self, holder: Fighter, trigger: Trigger, skill: i64) -> None:
        if trigger.owner_kind == SKILL:
            self._follow(holder, skill)
        elif trigger.waits:
            self._source = self._other

    def state_acts(self, state: State) -> None:
        self._follow(state.source, state.skill)

    def damage(
        self, target: Fighter, amount: i64, absorbed: i64, cause: str, origin: str, critical: bool
    ) -> None:
        if not target.is_hero:
            self._damage_by_card[self._source] += amount
            self._damage_by_origin.add(origin, amount)

    def heal(self, target: Fighter, amount: i64, origin: str) -> None:
        if target.is_hero:
            is_passive = origin == "regeneration" or origin == "kill"
            self._healing_by_card[self._other if is_passive else self._source] += amount
            self._healing_by_origin.add(origin, amount)

    def combo(
        self, actor: Fighter, target: Fighter, opener: Keyword, follower: Keyword, depth: i64
    ) -> None:
        if actor.is_hero:
            self._combos[opener.index * self._keywords + follower.index] += 1

    def counts(self) -> Counts:
        cards = [*[str(id_) for id_ in self._ids], NO_SKILL]
        states = [keyword.name for keyword in self._arena.keywords]
        combos = {
            f"{states[place // self._keywords]}>{states[place % self._keywords]}": count
            for place, count in enumerate(self._combos)
            if count != 0
        }
        return {
            "damage_by_skill": _named(cards, self._damage_by_card),
            "healing_by_skill": _named(cards, self._healing_by_card),
            "damage_by_keyword": self._damage_by_origin.counts(),
            "healing_by_keyword": self._healing_by_origin.counts(),
            "combos": combos,
            "uptime_on_hero": _named(states, self._turns_on_hero),
            "uptime_on_monsters": _named(states, self._turns_on_monsters),
        }


def _named(names: list[str], sums: vec[i64]) -> dict[str, int]:
    return {name: sums[place] for place, name in enumerate(names) if sums[place] != 0}
