"""A pack's targets from easy to hard, and the rung at which decks can be told apart."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache

from chronodeck.content.pack import LoadedPack
from chronodeck.lab.runner.scenario import Hero, Scenario, Target, runnable_dungeons
from chronodeck.lab.search.deck_pool import Ids, Pool
from chronodeck.lab.search.optimiser import Search

ELEMENT_SLOTS = 7
_TELLING_RATE = 0.75
_TRIES = 300


def rungs(pack: LoadedPack) -> list[tuple[int, Target]]:
    """With each one's level: every depth of the dungeons that scale, or dungeons, or monsters."""
    world = pack.world
    dungeons = runnable_dungeons(world)
    if scaling := [dungeon.id for dungeon in dungeons if dungeon.scales]:
        depths = range(1, world.scaling.top_level + 1)
        return [(d, Target(dungeons=tuple((id_, d) for id_ in scaling))) for d in depths]
    found = [(d.depths[0], Target(dungeons=((d.id, d.depths[0]),))) for d in dungeons]
    found = found or [(s.level, Target((id_,))) for id_, s in world.species.items()]
    return sorted(found, key=lambda rung: rung[0])


def on_level(pack: LoadedPack, level: int) -> Target:
    return min(rungs(pack), key=lambda rung: abs(rung[0] - level))[1]


def search_at(pack: LoadedPack, level: int, target: Target, pool: Pool) -> Search:
    return Search(pack, Scenario(Hero(level=level), target), pool)


def telling_rung(pack: LoadedPack, level: int, decks: Sequence[Ids], seed: int) -> Target:
    """Where the best of these decks wins about three times in four."""
    targets = [target for _, target in rungs(pack)]

    @cache
    def best_rate(place: int) -> float:
        search = search_at(pack, level, targets[place], Pool(()))
        best = search.race(decks, 1, 4 * search.first_tries, seed)[0]
        return float(search.measure(_TRIES, seed, best)["win_rate"])

    places = range(len(targets))
    too_hard = bisect_left(places, True, key=lambda place: best_rate(place) < _TELLING_RATE)
    # Dungeons that do not scale are not in strict order of difficulty, so look around.
    near = places[max(0, too_hard - 2) : too_hard + 2]
    return targets[min(near, key=lambda place: abs(best_rate(place) - _TELLING_RATE))]


def element_pools(pack: LoadedPack, skills: Ids) -> list[Pool]:
    held = {name for id_ in skills for name in pack.catalogue.skills[id_].keywords}
    return [
        Pool(skills, keyword=e, keyword_slots=ELEMENT_SLOTS)
        for e in pack.world.materials
        if e in held
    ]
