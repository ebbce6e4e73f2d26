"""The best deck of each element, beside the best deck of all."""

from collections import Counter
from functools import partial
from typing import Any

from chronodeck.battle.rng import nth_seed
from chronodeck.content.pack import LoadedPack
from chronodeck.lab.audits import ladder
from chronodeck.lab.runner.scenario import Target
from chronodeck.lab.runner.workers import Executor
from chronodeck.lab.search.deck_pool import DeckMaker, Ids, Pool, crossings, legal_skills
from chronodeck.lab.search.optimiser import Search

LEVELS = (30, 60, 100)
WIDEST_GAP = 0.15
_GENERATIONS = (2, 4, 5, 5)  # the rung is found again after each wave
_POLISHING_STEPS = 8
_TRIES = 2000


def best_decks(
    pack: LoadedPack, levels: list[int], effort: float, seed: int, executor: Executor
) -> list[dict[str, Any]]:
    pools = {}
    for level in levels:
        skills = legal_skills(pack, level)
        pools[level] = [Pool(skills), *ladder.element_pools(pack, skills)]
    targets = {level: ladder.on_level(pack, level) for level in levels}
    known: dict[int, list[Ids]] = {level: [] for level in levels}
    mixes = dict(known)

    def searches() -> list[tuple[Search, list[Ids]]]:
        return [
            (ladder.search_at(pack, level, targets[level], pool), known[level] + mixes[level])
            for level in levels
            for pool in pools[level]
        ]

    for wave, generations in enumerate(_GENERATIONS):
        islands = searches()
        evolve = partial(_evolve, max(1, round(generations * effort)), nth_seed(seed, wave))
        elites = iter(list(executor.map(evolve, islands)))
        for level in levels:
            winners = [next(elites) for _ in pools[level]]
            known[level] = [deck for elite in winners for deck in elite]
            mixes[level] = crossings(elite[0] for elite in winners)
        found = executor.map(partial(_rung, pack, seed), list(known.items()))
        targets = dict(zip(levels, list(found), strict=True))
    tries = max(100, round(_TRIES * min(1, effort)))
    measured = iter(
        list(
            executor.map(partial(_best, round(_POLISHING_STEPS * effort), tries, seed), searches())
        )
    )
    return [
        _standings(level, targets[level], [next(measured) for _ in pools[level]])
        for level in levels
    ]


def _evolve(generations: int, seed: int, island: tuple[Search, list[Ids]]) -> list[Ids]:
    search, founders = island
    return search.evolve(generations, founders, seed)


def _rung(pack: LoadedPack, seed: int, known: tuple[int, list[Ids]]) -> Target:
    return ladder.telling_rung(pack, *known, seed)


def _best(steps: int, tries: int, seed: int, island: tuple[Search, list[Ids]]) -> dict[str, Any]:
    search, decks = island
    maker = DeckMaker(search.pack, search.pool, seed)
    legal = filter(maker.is_legal, decks)
    best = search.race(legal, 1, 4 * search.first_tries, nth_seed(seed, len(_GENERATIONS)))[0]
    # Besides what has won somewhere, an element's lesser skills, which may fill its seven slots.
    newcomers = sorted({id_ for deck in decks for id_ in deck}.union(maker.keyed))
    best = search.polish(best, newcomers, steps, nth_seed(seed, len(_GENERATIONS) + 1))
    return {"element": search.pool.keyword or None} | search.measure(tries, seed, best)


def _standings(level: int, target: Target, decks: list[dict[str, Any]]) -> dict[str, Any]:
    best = max(decks, key=lambda deck: deck["win_rate"])
    elements = [deck | {"gap": best["win_rate"] - deck["win_rate"]} for deck in decks[1:]]
    behind = [deck["element"] for deck in elements if deck["gap"] > WIDEST_GAP]
    held = Counter(id_ for deck in elements for id_ in set(deck["skills"]))
    return {
        "level": level,
        **target.to_dict(),
        "best": best,
        "elements": elements,
        "behind": behind,
        "dominant": len(behind) > len(elements) / 2,
        "staples": [id_ for id_, n in held.most_common() if n > max(1, 0.7 * len(elements))],
    }
