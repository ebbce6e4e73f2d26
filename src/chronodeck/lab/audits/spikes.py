"""Monsters and depths that are far harder than those around them."""

from collections.abc import Callable, Sequence
from functools import partial
from statistics import mean, median
from typing import Any

from chronodeck.content.pack import LoadedPack
from chronodeck.lab.audits import ladder
from chronodeck.lab.runner.contest import Contest, Entrant
from chronodeck.lab.runner.scenario import Hero, Scenario, Target, runnable_dungeons
from chronodeck.lab.runner.workers import Executor
from chronodeck.lab.search.deck_pool import DeckMaker, Ids, Pool, legal_skills

SPIKE = 2.0  # times the toll of its neighbours
_LEAST_RISE = 0.15  # in shares of the hero's HP
_NEIGHBOURS = 6
_ORDINARY_DECKS = 12
_TRIES = 30


def monster_tolls(pack: LoadedPack, seed: int, executor: Executor) -> list[dict[str, Any]]:
    entries: list[dict[str, Any]] = [
        {"monster": id_, "kind": species.kind, "level": species.level}
        for id_, species in pack.world.species.items()
    ]
    targets = [(entry["level"], Target((entry["monster"],))) for entry in entries]
    return _judged(entries, targets, pack, seed, executor, lambda a, b: a["kind"] == b["kind"])


def dungeon_tolls(pack: LoadedPack, seed: int, executor: Executor) -> list[dict[str, Any]]:
    entries = [
        {"dungeon": dungeon.id, "level": depth}
        for dungeon in runnable_dungeons(pack.world)
        for depth in dungeon.depths
    ]
    targets = [(e["level"], Target(dungeons=((e["dungeon"], e["level"]),))) for e in entries]
    return _judged(entries, targets, pack, seed, executor, lambda a, b: True)


def _judged(
    entries: list[dict[str, Any]],
    targets: Sequence[tuple[int, Target]],
    pack: LoadedPack,
    seed: int,
    executor: Executor,
    is_peer: Callable[[dict[str, Any], dict[str, Any]], bool],
) -> list[dict[str, Any]]:
    tolls = executor.map(partial(_toll, pack, seed), targets)
    entries = [entry | toll for entry, toll in zip(entries, tolls, strict=True)]
    for entry in entries:
        peers = [other for other in entries if other is not entry and is_peer(entry, other)]
        peers.sort(key=lambda other: abs(other["level"] - entry["level"]))
        entry["usual"] = usual = median([o["toll"] for o in peers[:_NEIGHBOURS] or [entry]])
        # A toll cannot double once it is over a half, so there the HP that is left must halve.
        is_steep = entry["toll"] > SPIKE * usual or SPIKE * (1 - entry["toll"]) < 1 - usual
        entry["spike"] = is_steep and entry["toll"] > usual + _LEAST_RISE
    return sorted(entries, key=lambda entry: entry["level"])


def _toll(pack: LoadedPack, seed: int, met: tuple[int, Target]) -> dict[str, float]:
    """The share of its HP that a hero of that level loses, all of it in a defeat."""
    level = min(met[0], pack.world.hero.top_level)
    contest, pool = Contest(pack, Scenario(Hero(level=level), met[1])), Pool(())
    endings = [
        ending
        for number, deck in enumerate(_ordinary_decks(pack, level, seed))
        for ending in Entrant(contest, pool.slots(pack, deck)).endings(
            seed, number * _TRIES, _TRIES
        )
    ]
    return {
        "toll": mean(1 - hp if won else 1.0 for won, _, hp, _ in endings),
        "win_rate": mean(float(ending[0]) for ending in endings),
    }


def _ordinary_decks(pack: LoadedPack, level: int, seed: int) -> list[Ids]:
    """Decks with a theme and no tuning. They are the same at every level, as is a yardstick."""
    pool = Pool(legal_skills(pack, 1) or legal_skills(pack, level))
    makers = [
        DeckMaker(pack, each, seed) for each in [pool, *ladder.element_pools(pack, pool.skills)]
    ]
    return [makers[number % len(makers)].random_deck() for number in range(_ORDINARY_DECKS)]
