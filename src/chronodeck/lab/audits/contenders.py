"""The best deck of several kinds at one level, from searches that learn from each other."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random

from chronodeck.battle.model.entities import DECK_SIZE
from chronodeck.battle.rng import nth_seed
from chronodeck.content.pack import LoadedPack
from chronodeck.lab.audits import ladder
from chronodeck.lab.runner.contest import Contest
from chronodeck.lab.runner.scenario import Target
from chronodeck.lab.runner.workers import Executor
from chronodeck.lab.search.combo_decks import Breeder
from chronodeck.lab.search.deck_pool import Ids, Pool, crossings
from chronodeck.lab.search.optimiser import Search

_WAVES = 5  # the searches share their winners, and the depth is found again, after each
_FEWEST_WAVES = 3
_OPEN_SEARCHES = 3  # at least, so that the best deck is sought as hard when little else is
_GENERATIONS = 3
_NEW_DECKS = 64
_BROOD = 36
_ELITE = 3
_RUNG_TRIES = 120
_LEADERS = 2


@dataclass(frozen=True)
class Niche:
    """One kind of deck, whose best is sought."""

    pool: Pool
    dungeon: int | None = None  # judged there alone

    def target(self, rung: Target) -> Target:
        own = tuple(place for place in rung.dungeons if place[0] == self.dungeon)
        return Target(dungeons=own) if own else rung

    def admits(self, pack: LoadedPack, deck: Ids) -> bool:
        keyed = sum(self.pool.keyword in pack.catalogue.skills[id_].keywords for id_ in deck)
        return keyed >= self.pool.keyword_slots and set(deck) <= set(self.pool.skills)


@dataclass(frozen=True)
class Hunt:
    """The first niche is open to every deck. A rung that `is_fixed` is not sought."""

    pack: LoadedPack
    level: int
    niches: tuple[Niche, ...]
    effort: float
    is_fixed: bool = False

    def tries(self, usual: int, least: int) -> int:
        return max(least, round(usual * min(1.0, self.effort) ** 0.5))

    def search(self, niche: Niche, rung: Target) -> Search:
        return ladder.search_at(self.pack, self.level, niche.target(rung), niche.pool)

    def run(
        self, rung: Target, given: Sequence[Ids], seed: int, executor: Executor
    ) -> tuple[Target, list[Ids]]:
        """The telling rung, and the best few decks of every search."""
        islands = [self.niches[0]] * max(0, _OPEN_SEARCHES - len(self.niches)) + list(self.niches)
        waves = max(_FEWEST_WAVES, round(_WAVES * self.effort**0.5))
        elites: list[list[Ids]] = [[] for _ in islands]
        known = list(given)
        # Found with rough decks first, or the first wave would be spent where anything wins.
        rung, known = self.settle(rung, known + self._rough_decks(seed), nth_seed(seed, 0))
        for wave in range(waves):
            seeds = [nth_seed(nth_seed(seed, wave + 1), n) for n in range(len(islands) + 1)]
            breed = partial(self._breed, rung, known, wave / waves, _WAVES * self.effort / waves)
            part = executor.part(wave / waves, (wave + 1) / waves)
            elites = list(part.map(breed, list(zip(islands, elites, seeds, strict=False))))
            rung, known = self.settle(rung, [*given, *(e[0] for e in elites)], seeds[-1])
        return rung, list(dict.fromkeys([*known, *(deck for elite in elites for deck in elite)]))

    def settle(self, rung: Target, decks: Iterable[Ids], seed: int) -> tuple[Target, list[Ids]]:
        """The rung for the best of these decks; and the decks, with the leaders first."""
        decks = list(dict.fromkeys(decks))
        search = self.search(self.niches[0], rung)
        tries = self.tries(8 * search.first_tries, search.first_tries)
        leaders = search.race(decks, _LEADERS, tries, seed)
        if not self.is_fixed:
            rate, tries = ladder.telling_rate(self.pack), self.tries(_RUNG_TRIES, 12)
            rung = ladder.telling_rung(self.pack, self.level, leaders, rung, rate, tries, seed)
        return rung, list(dict.fromkeys([*leaders, *decks]))

    def _rough_decks(self, seed: int) -> list[Ids]:
        """Ten copies of the skills of the highest grade, and some chains."""
        pool, skills = self.niches[0].pool, self.pack.catalogue.skills
        breeder, grades = Breeder(self.pack, pool, seed, ()), list(self.pack.rules.grades)
        count = self.tries(12, 2)
        top = sorted(breeder.choices, key=lambda id_: -grades.index(skills[id_].grade))[:count]
        return [(id_,) * DECK_SIZE for id_ in top] + [breeder.combo_deck() for _ in range(count)]

    def _breed(
        self,
        rung: Target,
        known: list[Ids],
        lateness: float,
        effort: float,
        island: tuple[Niche, list[Ids], int],
    ) -> list[Ids]:
        """One wave of one search. Later waves try fewer new decks, and judge more finely."""
        niche, elite, seed = island
        search, dice = self.search(niche, rung), Random(seed)
        contest = Contest(self.pack, search.scenario)
        breeder = Breeder(self.pack, niche.pool, seed, [*known, *elite * 2] if elite else ())
        generations = max(1, round(_GENERATIONS * effort**0.5))
        size = effort * _GENERATIONS / generations
        decks = [*elite, *map(breeder.adapted, known)]
        if elite:
            mixes = [mix for deck in known for mix in crossings([elite[0], deck])]
            decks += map(breeder.adapted, dice.sample(mixes, min(len(mixes), round(12 * size))))
        makers = (breeder.combo_deck, breeder.combo_deck, breeder.random_deck)
        count = _NEW_DECKS * size * (1 - lateness) ** 2 * (1 if elite else 2)
        decks += [dice.choice(makers)() for _ in range(round(count))]
        tries = search.first_tries * (2 if lateness > 0.5 else 1)
        for generation in range(generations + 1):
            # New seeds each time, so that no deck lives on its luck.
            elite = search.race(decks, _ELITE, tries, nth_seed(seed, generation), contest)
            parents = [elite[0], *elite]
            brood = (parents[n % len(parents)] for n in range(round(_BROOD * size)))
            decks = [*elite, *map(breeder.child, brood)]
        return elite
