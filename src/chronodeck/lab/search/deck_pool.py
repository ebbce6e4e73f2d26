"""The decks that a search may try: which are legal, and which lie near a given one."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations_with_replacement, permutations
from random import Random

from chronodeck.battle.model.effects import leaf_effects
from chronodeck.battle.model.entities import DECK_SIZE, PASSIVE, Skill, Slot
from chronodeck.battle.model.quantities import WORLD
from chronodeck.content.lookup import deck_code
from chronodeck.content.pack import LoadedPack
from chronodeck.errors import N_, InputError

Ids = tuple[int, ...]  # a deck, sorted: the order of slots does not matter to the bag
_SLOTS_KEPT = (5, 7)


@dataclass(frozen=True)
class Pool:
    skills: Ids
    pinned: Ids = ()
    levels: Mapping[int, int] = field(default_factory=dict)  # proficiency, where it is not 1
    keyword: str = ""  # at least `keyword_slots` slots must have it
    keyword_slots: int = 0

    def slots(self, pack: LoadedPack, deck: Ids) -> tuple[Slot, ...]:
        return tuple(Slot(pack.catalogue.skills[id_], self.levels.get(id_, 1)) for id_ in deck)

    def code(self, pack: LoadedPack, deck: Ids) -> str:
        return deck_code(self.slots(pack, deck))


def acts_in_battle(skill: Skill) -> bool:
    modifiers = (modifier.quantity for modifier in skill.modifiers)
    is_worldly = skill.type == PASSIVE and all(each.scope == WORLD for each in modifiers)
    return bool(leaf_effects(skill) or skill.triggers) or not is_worldly


def legal_skills(pack: LoadedPack, level: int, max_grade: str | None = None) -> Ids:
    """What a hero of this level may equip; `max_grade` takes the place of the level's locks."""
    grades = list(pack.rules.grades)
    if max_grade is None:
        allowed = [grade for grade in grades if pack.world.is_unlocked(grade, level)]
    else:
        allowed = grades[: grades.index(max_grade) + 1]
    books = pack.world.books.values()
    return tuple(b.skill.id for b in books if b.for_players and b.skill.grade in allowed)


class DeckMaker:
    def __init__(self, pack: LoadedPack, pool: Pool, seed: int) -> None:
        self._pool = pool
        self._random = Random(seed)
        self._skills = pack.catalogue.skills
        useful = [id_ for id_ in pool.skills if acts_in_battle(self._skills[id_])]
        self.choices = sorted(useful or pool.skills)
        self._free = DECK_SIZE - len(pool.pinned)
        self.keyed = [id_ for id_ in self.choices if self._has_keyword(id_)]
        self._keyed_needed = pool.keyword_slots - sum(map(self._has_keyword, pool.pinned))
        grades = pack.rules.grades
        self._liking = {i: grades[self._skills[i].grade].multiplier ** 2 for i in self.choices}
        if self._free < 0:
            raise InputError(N_("More than {most} slots are pinned."), most=DECK_SIZE)
        if self._free > 0 and not self.choices:
            raise InputError(N_("The pool has no skills."))
        if self._keyed_needed > (self._free if self.keyed else 0):
            raise InputError(
                N_("The pool cannot fill {count} slots with {keyword}."),
                count=pool.keyword_slots,
                keyword=pool.keyword,
            )

    def _has_keyword(self, id_: int) -> bool:
        return self._pool.keyword in self._skills[id_].keywords

    def is_legal(self, deck: Ids) -> bool:
        free = self._unpinned(deck)
        is_keyed = sum(map(self._has_keyword, deck)) >= self._pool.keyword_slots
        return is_keyed and len(free) == self._free and set(free) <= set(self._pool.skills)

    def size(self) -> int:
        """How many decks there are, at most."""
        return math.comb(max(1, len(self.choices)) + self._free - 1, self._free)

    def every_deck(self) -> Iterator[Ids]:
        decks = map(self._whole, combinations_with_replacement(self.choices, self._free))
        return filter(self.is_legal, decks)

    def random_deck(self) -> Ids:
        """A few skills in several copies, mostly around one keyword, as good decks tend to be."""
        lead = self._pick(self.keyed or self.choices)
        free: list[int] = []
        while len(free) < self._free:
            skill = self._pick(self._kin(lead) if self._random.random() < 0.7 else self.choices)
            free += [skill] * self._random.randint(1, 4)
        return self._mended(free[: self._free])

    def neighbour(self, deck: Ids, other: Ids) -> Ids:
        """The deck with one skill brought in: for a slot, a few slots or another skill's all."""
        free, dice = self._unpinned(deck), self._random
        sources = (deck, other, self._kin(dice.choice(deck)), self.choices, self.choices)
        newcomer = self._pick(
            [i for i in dice.choice(sources) if i in self._liking] or self.choices
        )
        dice.shuffle(free)
        if dice.random() < 0.25:
            return self._mended([newcomer if id_ == free[0] else id_ for id_ in free])
        count = min(dice.choice((1, 1, 1, 2, 3)), len(free))
        return self._mended([newcomer] * count + free[count:])

    def swaps(self, deck: Ids, newcomers: Sequence[int]) -> list[Ids]:
        """Every legal deck that differs from this one in one slot."""
        found = (
            tuple(sorted((*deck[:place], newcomer, *deck[place + 1 :])))
            for place in map(deck.index, dict.fromkeys(deck))
            for newcomer in newcomers
        )
        return [each for each in dict.fromkeys(found) if each != deck and self.is_legal(each)]

    def _pick(self, ids: Sequence[int]) -> int:
        return self._random.choices(ids, [self._liking[id_] for id_ in ids])[0]

    def _kin(self, id_: int) -> list[int]:
        keyword = self._random.choice(self._skills[id_].keywords or ("",))
        return [i for i in self.choices if keyword in self._skills[i].keywords] or self.choices

    def _unpinned(self, deck: Ids) -> list[int]:
        free = list(deck)
        for id_ in self._pool.pinned:
            if id_ in free:
                free.remove(id_)
        return free

    def _mended(self, free: list[int]) -> Ids:
        """Later slots give way to the keyword that the pool asks for."""
        for place in reversed(range(len(free))):
            keyed = [id_ for id_ in free if self._has_keyword(id_)]
            if len(keyed) < self._keyed_needed and not self._has_keyword(free[place]):
                free[place] = self._pick(keyed or self.keyed)
        return self._whole(free)

    def _whole(self, free: Sequence[int]) -> Ids:
        return tuple(sorted((*self._pool.pinned, *free)))


def crossings(decks: Iterable[Ids]) -> list[Ids]:
    """One deck's core with another's: mixes too far from either for small changes to reach."""
    cores = [sorted(deck, key=lambda id_: (-deck.count(id_), id_)) for deck in decks]
    mixes = (
        tuple(sorted(first[:kept] + second[: DECK_SIZE - kept]))
        for first, second in permutations(cores, 2)
        for kept in _SLOTS_KEPT
    )
    return list(dict.fromkeys(mixes))
