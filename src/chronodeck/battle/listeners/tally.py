"""A listener that counts, across many battles, what the hero's deck did and what hurt the hero."""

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
THE_HERO: Final = "hero"  # as a cause of its own wounds: costs, recoil, and a theme's rows
_OWN_WOUND: Final = 0  # their place among the wounds
_GUESSES: Final = 256  # a power of two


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


class _Wound:
    """The HP that the hero lost to one skill of one monster in one of its phases."""

    def __init__(self, monster: i64, phase: i64, skill: i64) -> None:
        self.monster = monster
        self.phase = phase
        self.skill = skill
        self.hp: i64 = 0

    def is_from(self, monster: i64, phase: i64, skill: i64) -> bool:
        return self.skill == skill and self.monster == monster and self.phase == phase


class Tally(Listener):
    def __init__(self, arena: Arena) -> None:
        super().__init__()
        self._arena: Final = arena
        self._ids: Final = vec[i64]([card.id for card in arena.hero.loadout.cards])
        self._other: i64 = len(self._ids)
        self._source = self._other  # the card that damage and healing now come from
        self._damage_by_card: Final = whole_zeros(self._other + 1)
        self._healing_by_card: Final = whole_zeros(self._other + 1)
        self._healer = self._other  # the card that the last healing counted for
        self._overkill_by_card: Final = whole_zeros(self._other + 1)
        self._overheal_by_card: Final = whole_zeros(self._other + 1)
        self.dealt: i64 = 0
        self._monster_skill: i64 = 0  # the skill that the monsters' damage now comes from
        self._wounds = vec[_Wound]([_Wound(0, -1, 0)])
        self._guesses: Final = whole_zeros(_GUESSES)  # by hash: the place last found for it
        self._last_wound: i64 = _OWN_WOUND
        self._absorbed: i64 = 0
        self._overkill_taken: i64 = 0
        self._damage_by_origin: Final = _ByName()
        self._healing_by_origin: Final = _ByName()
        self._keywords: i64 = len(arena.keywords)
        self._combos: Final = whole_zeros(self._keywords * self._keywords)
        self._turns_on_hero: Final = whole_zeros(self._keywords)
        self._turns_on_monsters: Final = whole_zeros(self._keywords)
        # By keyword: the last count that met it.
        self._counted_in: Final = whole_zeros(self._keywords)
        self._counts_made: i64 = 0

    def turn_began(self, turn: i64) -> None:
        self._source = self._other
        if self._arena.hero.state_bits != 0:
            self._counts_made += 1
            self._count_states(self._arena.hero, self._turns_on_hero)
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
        else:
            self._monster_skill = skill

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
            self.dealt += amount
        else:
            self._last_wound = self._wound_from(target.last_attacker)
            self._wounds[self._last_wound].hp += amount - absorbed
            self._absorbed += absorbed

    def _wound_from(self, attacker: Fighter | None) -> i64:
        if attacker is None or attacker.is_hero:
            return _OWN_WOUND
        monster, skill, phase = attacker.loadout.monster_id, self._monster_skill, attacker.phase
        hashed = (skill + 37 * monster + 101 * phase) & (_GUESSES - 1)
        if not self._wounds[self._guesses[hashed]].is_from(monster, phase, skill):
            self._guesses[hashed] = self._place_of(monster, phase, skill)
        return self._guesses[hashed]

    def _place_of(self, monster: i64, phase: i64, skill: i64) -> i64:
        for place in range(len(self._wounds)):
            if self._wounds[place].is_from(monster, phase, skill):
                return place
        self._wounds = append(self._wounds, _Wound(monster, phase, skill))
        return len(self._wounds) - 1

    def overkill(self, target: Fighter, amount: i64) -> None:
        if target.is_hero:
            self._wounds[self._last_wound].hp -= amount
            self._overkill_taken += amount
        else:
            self._overkill_by_card[self._source] += amount

    def cost(self, actor: Fighter, amount: i64) -> None:
        if actor.is_hero:
            self._wounds[_OWN_WOUND].hp += amount

    def heal(self, target: Fighter, amount: i64, origin: str) -> None:
        if target.is_hero:
            is_passive = origin == "regeneration" or origin == "kill"
            self._healer = self._other if is_passive else self._source
            self._healing_by_card[self._healer] += amount
            self._healing_by_origin.add(origin, amount)

    def overheal(self, target: Fighter, amount: i64) -> None:
        if target.is_hero:
            self._overheal_by_card[self._healer] += amount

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
        by_monster = {THE_HERO: int(self._wounds[_OWN_WOUND].hp)}
        by_skill: dict[str, int] = {}
        by_phase: dict[str, int] = {}
        for wound in self._wounds[_OWN_WOUND + 1 :]:
            _add(by_monster, str(wound.monster), wound.hp)
            _add(by_skill, f"{wound.monster}:{wound.skill}", wound.hp)
            _add(by_phase, f"{wound.monster}:{wound.phase + 1}", wound.hp)
        return {
            "taken_by_monster": by_monster,
            "taken_by_skill": by_skill,
            "taken_by_phase": by_phase,
            "spared": {"absorbed": self._absorbed, "overkill": self._overkill_taken},
            "overkill_by_skill": _named(cards, self._overkill_by_card),
            "overhealing_by_skill": _named(cards, self._overheal_by_card),
            "damage_by_skill": _named(cards, self._damage_by_card),
            "healing_by_skill": _named(cards, self._healing_by_card),
            "damage_by_keyword": self._damage_by_origin.counts(),
            "healing_by_keyword": self._healing_by_origin.counts(),
            "combos": combos,
            "uptime_on_hero": _named(states, self._turns_on_hero),
            "uptime_on_monsters": _named(states, self._turns_on_monsters),
        }


def _add(sums: dict[str, int], key: str, amount: int) -> None:
    sums[key] = sums.get(key, 0) + amount


def _named(names: list[str], sums: vec[i64]) -> dict[str, int]:
    return {name: sums[place] for place, name in enumerate(names) if sums[place] != 0}
