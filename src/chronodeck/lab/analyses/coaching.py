"""A player's own deck, tried with their own hero, books and proficiency."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, Literal

from chronodeck.content.pack import LoadedPack
from chronodeck.lab.analyses import comparison, simulation
from chronodeck.lab.runner.scenario import Hero, scenario_of
from chronodeck.lab.runner.workers import ALONE, COMPILED
from chronodeck.lab.search import optimiser
from chronodeck.lab.search.deck_pool import Pool, legal_skills
from chronodeck.progression.depths import deepest_open
from chronodeck.progression.hero import attack_multiplier, proficiency_levels
from chronodeck.progression.levels import hero_body
from chronodeck.progression.profile import Profile

_RUNS = 1000 if COMPILED else 100
_SEED = 0  # the same question gets the same answer


def search_for(
    pack: LoadedPack, profile: Profile, deck: Sequence[int], dungeon: int, depth: int | None = None
) -> optimiser.Search:
    """Among the player's books, by default at the deepest depth that is open to them."""
    world = pack.world
    for id_ in deck:
        pack.skills.find(id_)
    level = min(profile.level, world.hero.top_level)
    # By its attack, since a stored hero's grade and ranks may have left the tables.
    body = hero_body(world.hero, level, world.hero_evasion, attack_multiplier(world, profile))
    first = world.mastery.multiplier({}, world.mastery.first_hero_grade)
    ultimate: Literal["auto", "manual"] = "manual" if profile.manual_ultimates else "auto"
    hero = Hero(level=level, ultimate=ultimate, attack=body.attack / first)
    owned = [id_ for id_ in legal_skills(pack, profile.level) if id_ in profile.books]
    skills = tuple(sorted({*owned, *deck}))
    pool = Pool(skills, levels=proficiency_levels(world, profile, skills))
    found = world.dungeons.get(dungeon)
    depth = (depth or deepest_open(world, found, profile)) if found and found.scales else None
    return optimiser.Search(pack, scenario_of(pack, hero, "", str(dungeon), depth), pool)


def try_deck(
    pack: LoadedPack, profile: Profile, deck: Sequence[int], dungeon: int
) -> dict[str, Any]:
    search = search_for(pack, profile, deck, dungeon)
    code = search.pool.code(pack, tuple(sorted(deck)))
    data = simulation.simulate(pack, search.scenario, code, _RUNS, _SEED, ALONE)
    kept = ("battles", "win_rate", "win_rate_ci", "turns_a_battle", "lost_to")
    return {key: data[key] for key in kept} | {"depth": search.scenario.target.dungeons[0][1]}


def suggest_swap(
    pack: LoadedPack, profile: Profile, deck: Sequence[int], dungeon: int
) -> dict[str, Any] | None:
    """None unless fresh seeds show that the best swap found is clearly better."""
    search, held = search_for(pack, profile, deck, dungeon), tuple(sorted(deck))
    swapped = optimiser.best_swap(search, held, _SEED)
    if swapped is None:
        return None
    codes = (search.pool.code(pack, each) for each in (held, swapped))
    sides = [comparison.Side(pack, search.scenario, code) for code in codes]
    (change,) = comparison.compare(sides, _RUNS, _SEED, ALONE)
    # At a wall neither deck wins, and only how far they get tells them apart.
    measures = (change[key] for key in ("win_rate", "hp_left", "progress"))
    decisive = next((measure for measure in measures if measure["clear"]), None)
    if decisive is None or decisive["difference"] < 0:
        return None
    (out,), (into,) = Counter(held) - Counter(swapped), Counter(swapped) - Counter(held)
    return {"out": out, "in": into} | change
