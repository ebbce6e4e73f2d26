"""Which skills feed which, and decks that are built round that."""

from collections.abc import Iterable, Sequence

from chronodeck.battle.compile.deck import applied_states
from chronodeck.battle.model.conditions import HAS, TARGET_HAS
from chronodeck.battle.model.effects import Payoff
from chronodeck.battle.model.entities import DECK_SIZE, Skill
from chronodeck.battle.model.rules import Rules
from chronodeck.content.pack import LoadedPack
from chronodeck.lab.search.deck_pool import DeckMaker, Ids, Pool

_LONGEST_CHAIN = 3


def awaited_states(rules: Rules, skill: Skill) -> list[str]:
    """Those that open its combos, and those that its payoffs, rows and modifiers wait for."""
    names = [c.opener for c in rules.combos if c.follower in skill.keywords and not c.wildcard]
    names += [e.keyword.name for e in skill.effects if isinstance(e, Payoff) and e.keyword]
    tests = [test for row in skill.triggers for test in row.conditions]
    tests += [test for modifier in skill.modifiers for test in modifier.conditions]
    states = (test.subject for test in tests if test.kind in (HAS, TARGET_HAS) and not test.negated)
    return list(dict.fromkeys(names + [rules.vocabulary.keywords[at].name for at in states]))


class Links:
    """Among some skills: what each gives and awaits, and so which opens the way for which."""

    def __init__(self, rules: Rules, skills: Iterable[Skill]) -> None:
        skills = list(skills)
        self.gives = {s.id: applied_states(rules, [s]).union(s.keywords) for s in skills}
        self.awaits = {s.id: awaited_states(rules, s) for s in skills}
        self.openers: dict[int, list[int]] = {s.id: [] for s in skills}
        self.followers: dict[int, list[int]] = {s.id: [] for s in skills}
        for follower, states in self.awaits.items():
            for opener in self.givers(states):
                if opener != follower:
                    self.openers[follower].append(opener)
                    self.followers[opener].append(follower)

    def givers(self, states: Sequence[str]) -> list[int]:
        return [id_ for id_, given in self.gives.items() if not given.isdisjoint(states)]


class Breeder(DeckMaker):
    """Makes decks round combos, and changes them with what has done well in other decks."""

    def __init__(self, pack: LoadedPack, pool: Pool, seed: int, proven: Iterable[Ids]) -> None:
        super().__init__(pack, pool, seed)
        self._links = Links(pack.rules, (self._skills[id_] for id_ in self.choices))
        self._proven = [id_ for deck in proven for id_ in sorted(set(deck)) if id_ in self._liking]
        self._untried: list[int] = []

    def adapted(self, deck: Ids) -> Ids:
        """As much of another pool's deck as this one allows."""
        kept = [id_ for id_ in self._unpinned(deck) if id_ in self._liking][: self._free]
        self._random.shuffle(kept)
        return self._filled(kept)

    def combo_deck(self) -> Ids:
        """A chain of two or three skills in several copies each, and support."""
        dice, links = self._random, self._links
        chain = [self._pick(self.keyed or self.choices)]
        while len(chain) < dice.choice((2, _LONGEST_CHAIN, _LONGEST_CHAIN)):
            ends = [(0, links.openers[chain[0]]), (len(chain), links.followers[chain[-1]])]
            place, linked = dice.choice([end for end in ends if end[1]] or ends)
            chain.insert(place, self._pick(linked or self._kin(chain[0])))
        most = DECK_SIZE // len(chain)
        return self._filled([id_ for id_ in chain for _ in range(dice.randint(2, most))])

    def child(self, deck: Ids) -> Ids:
        """The deck with a skill brought in, or now and then a skill and its partner."""
        dice, free = self._random, self._unpinned(deck)
        dice.shuffle(free)
        newcomer = self._newcomer(deck)
        if dice.random() < 0.25:
            return self._mended([newcomer if id_ == free[0] else id_ for id_ in free])
        added = [newcomer] * dice.choice((1, 1, 1, 2, 2, 3))
        if dice.random() < 0.2 and (partners := self._partners(newcomer)):
            added += [self._pick(partners)] * dice.choice((1, 2))
        return self._mended((added + free)[: self._free])

    def _newcomer(self, deck: Ids) -> int:
        dice = self._random
        member, roll = dice.choice(deck), dice.random()
        if roll < 0.15 and member in self._liking:
            return member
        if roll < 0.45 and self._proven:
            return dice.choice(self._proven)
        if roll < 0.65 and (partners := self._partners(member)):
            return self._pick(partners)
        if roll < 0.8:
            return self._pick(self.keyed or self._kin(member))
        # In turn, so that a skill of a low grade has its chance too.
        self._untried = self._untried or dice.sample(self.choices, len(self.choices))
        return self._untried.pop()

    def _partners(self, id_: int) -> list[int]:
        return self._links.openers.get(id_, []) + self._links.followers.get(id_, [])

    def _filled(self, free: list[int]) -> Ids:
        dice = self._random
        while len(free) < self._free:
            is_proven = self._proven and dice.random() < 0.6
            skill = dice.choice(self._proven) if is_proven else self._pick(self.choices)
            free += [skill] * dice.randint(1, 2)
        return self._mended(free[: self._free])
