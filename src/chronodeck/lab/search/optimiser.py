"""Finding the best deck of a pool, by successive halving on shared seeds."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from chronodeck.battle.rng import nth_seed
from chronodeck.battle.series import Ending
from chronodeck.content.pack import LoadedPack
from chronodeck.lab.analyses.intervals import wilson_interval
from chronodeck.lab.runner.contest import Contest, Entrant, lone_entrant
from chronodeck.lab.runner.scenario import Scenario
from chronodeck.lab.runner.workers import Executor
from chronodeck.lab.search.deck_pool import DeckMaker, Ids, Pool

_ENUMERABLE = 3003  # six skills in ten slots
_ISLANDS = 8
_GENERATIONS = 24
_BROOD = 48
_ELITE = 4
_FINALISTS = 5
_DECKS_A_HEAT = 400
_FIRST_BATTLES = 16
_FIRST_RUNS = 6
_FINAL_TRIES_FACTOR = 16
# Beside a win's 1, these only part decks that win as often as each other.
_HP_WORTH = 0.1
_PROGRESS_WORTH = 0.3
_TURN_COST = 0.0005


def score(endings: Iterable[Ending]) -> float:
    return sum(
        1 + _HP_WORTH * hp - _TURN_COST * turns if won else _PROGRESS_WORTH * progress
        for won, turns, hp, progress in endings
    )


@dataclass(frozen=True)
class Search:
    """Plain values, so that a worker can take any part of the work."""

    pack: LoadedPack
    scenario: Scenario
    pool: Pool

    @property
    def first_tries(self) -> int:
        return _FIRST_RUNS if self.scenario.target.dungeons else _FIRST_BATTLES

    def race(
        self, decks: Iterable[Ids], keep: int, tries: int, seed: int, contest: Contest | None = None
    ) -> list[Ids]:
        """The best `keep`, best first. Each round drops the worse half and doubles the tries."""
        contest = contest or Contest(self.pack, self.scenario)
        entrants = {
            d: Entrant(contest, self.pool.slots(self.pack, d)) for d in dict.fromkeys(decks)
        }
        scores = dict.fromkeys(entrants, 0.0)
        running, done = list(entrants), 0
        while True:
            for deck in running:
                scores[deck] += score(entrants[deck].endings(seed, done, tries - done))
            running.sort(key=lambda deck: -scores[deck])
            if len(running) <= 2 * keep:
                return running[:keep]
            running, done, tries = running[: len(running) // 2], tries, 2 * tries

    def evolve(self, generations: int, founders: Sequence[Ids], seed: int) -> list[Ids]:
        """One island: each generation races the best decks so far against their neighbours."""
        contest = Contest(self.pack, self.scenario)
        maker = DeckMaker(self.pack, self.pool, seed)
        decks = [
            *filter(maker.is_legal, founders),
            *(maker.random_deck() for _ in range(_BROOD * 2)),
        ]
        for generation in range(generations):
            # New seeds each time, so that no deck lives on its luck.
            elite = self.race(decks, _ELITE, self.first_tries, nth_seed(seed, generation), contest)
            parents = [(elite[n % len(elite)], elite[n // 7 % len(elite)]) for n in range(_BROOD)]
            decks = [*elite, *(maker.neighbour(*pair) for pair in parents)]
        return elite

    def measure(self, tries: int, seed: int, deck: Ids) -> dict[str, Any]:
        entrant = lone_entrant(self.pack, self.scenario, self.pool.slots(self.pack, deck))
        endings = entrant.endings(seed, 0, tries)
        wins = sum(ending[0] for ending in endings)
        return {
            "deck": self.pool.code(self.pack, deck),
            "skills": list(deck),
            "win_rate": wins / tries,
            "win_rate_ci": wilson_interval(wins, tries),
            "mean_turns": sum(ending[1] for ending in endings) / tries,
            "hp_left": sum(hp for won, _, hp, _ in endings if won) / tries,
        }

    def final(self, decks: Iterable[Ids], keep: int, seed: int) -> list[Ids]:
        return self.race(decks, keep, self.first_tries * _FINAL_TRIES_FACTOR, seed)


def optimise(
    search: Search, effort: float, battles: int, seed: int, executor: Executor
) -> dict[str, Any]:
    """The order is the search's; the figures come from seeds that it never saw."""
    maker = DeckMaker(search.pack, search.pool, seed)
    is_small = maker.size() <= _ENUMERABLE
    if is_small:
        decks = _heats(search, list(maker.every_deck()), nth_seed(seed, 0), executor)
    else:
        generations = max(1, round(_GENERATIONS * effort))
        decks = []
        # The second wave of islands is founded by the first one's winners.
        for wave, islands in enumerate((_ISLANDS, _ISLANDS // 2), 1):
            seeds = [nth_seed(seed, wave * _ISLANDS + island) for island in range(islands)]
            elites = list(executor.map(partial(search.evolve, generations, decks), seeds))
            decks = [deck for elite in elites for deck in elite]
    best = search.final(decks, _FINALISTS, nth_seed(seed, 1))
    return {
        "pool": len(search.pool.skills),
        "exhaustive": is_small,
        "decks": list(executor.map(partial(search.measure, battles, seed), best)),
    }


def _heats(search: Search, decks: list[Ids], seed: int, executor: Executor) -> list[Ids]:
    heats = [decks[at : at + _DECKS_A_HEAT] for at in range(0, len(decks), _DECKS_A_HEAT)]
    race = partial(search.race, keep=_FINALISTS, tries=search.first_tries * 2, seed=seed)
    return [deck for winners in executor.map(race, heats) for deck in winners]


def best_swap(search: Search, deck: Ids, seed: int) -> Ids | None:
    """The best deck one slot away, from as many candidates as two heats hold."""
    maker = DeckMaker(search.pack, search.pool, seed)
    swaps = maker.swaps(deck, maker.choices)
    if not swaps:
        return None
    if len(swaps) > 2 * _DECKS_A_HEAT:
        near = (maker.neighbour(deck, deck) for _ in range(20 * _DECKS_A_HEAT))
        legal = set(swaps)
        swaps = list(dict.fromkeys(filter(legal.__contains__, near)))[: 2 * _DECKS_A_HEAT]
    return search.race(swaps, 1, search.first_tries, nth_seed(seed, 0))[0]
