"""Two versions of a pack on shared seeds: which decks, monsters and runs a patch moved."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from chronodeck.content.lookup import deck_code
from chronodeck.content.pack import LoadedPack
from chronodeck.errors import N_, InputError
from chronodeck.lab.analyses.changes import changed_cells, is_measured
from chronodeck.lab.analyses.comparison import MEASURES, Sums, differences, paired_sums
from chronodeck.lab.analyses.intervals import widened
from chronodeck.lab.audits.ladder import own_levels
from chronodeck.lab.runner.contest import Contest, Entrant
from chronodeck.lab.runner.scenario import Hero, Scenario, Target, runnable_dungeons
from chronodeck.lab.runner.workers import Executor

Json = dict[str, Any]
Packs = tuple[LoadedPack, LoadedPack]


def shared_deck(old: LoadedPack, new: LoadedPack, code: str) -> str:
    for version, pack in (("old", old), ("new", new)):
        try:
            code = deck_code(pack.deck(code))
        except InputError as error:
            raise InputError(
                "In the {version} pack: {error}", version=version, error=error
            ) from error
    return code


def shared_scenarios(packs: Packs, vs: str, hero: Hero | None) -> list[Scenario]:
    """The monsters of `vs`; or else all of them, and runs at the pack's own levels.

    With no `hero`, each is met by a hero of its own level.
    """
    old, new = packs
    top_level = min(pack.world.hero.top_level for pack in packs)

    def scenario(level: int, target: Target) -> Scenario:
        return Scenario(hero or Hero(level=min(level, top_level)), target)

    ids = [new.monsters.find(monster.id).id for monster, _, _ in old.monsters.entries(vs)]
    ids = ids or [id_ for id_ in old.world.species if id_ in new.world.species]
    if not ids:
        raise InputError(N_("The two packs have no monster in common to fight."))
    levels = {id_: species.level for id_, species in old.world.species.items()}
    kept = {dungeon.id for dungeon in runnable_dungeons(new.world) if not vs}
    places = [
        (dungeon.id, dungeon.deepest_for(level))
        for dungeon in runnable_dungeons(old.world)
        for level in ([hero.level] if hero else own_levels(old))
        if dungeon.id in kept
    ]
    return [
        *(scenario(levels.get(id_, 1), Target((id_,))) for id_ in dict.fromkeys(ids)),
        *(scenario(place[1], Target(dungeons=(place,))) for place in dict.fromkeys(places)),
    ]


def diff(
    packs: Packs,
    decks: Sequence[str],
    scenarios: Sequence[Scenario],
    battles: int,
    seed: int,
    executor: Executor,
) -> Json:
    """Every deck in every scenario."""
    fought = executor.map(partial(_in_one, packs, decks, battles, seed), list(enumerate(scenarios)))
    pairs: list[tuple[Json, Sums]] = []
    runs: list[tuple[Json, Sums]] = []
    for scenario, results in zip(scenarios, fought, strict=True):
        for deck, sums in zip(decks, results, strict=True):
            pairs += [({"deck": deck, "monster": id_}, sums) for id_ in scenario.target.monsters]
            for id_, depth in scenario.target.dungeons:
                runs.append(({"deck": deck, "dungeon": id_, "depth": depth}, sums))
    changes = changed_cells(*packs)
    return {
        "changes": [c | {"measured": is_measured(packs[1], c, bool(runs))} for c in changes],
        "untested": sorted(packs[0].world.books.keys() ^ packs[1].world.books.keys()),
        "decks": _ranked(pairs, "deck"),
        "monsters": _ranked(pairs, "monster"),
        "pairs": [each for each in _ranked(pairs, "deck", "monster") if each["moved"]],
        "dungeons": _ranked(runs, "dungeon", "depth"),
        "runs": [each for each in _ranked(runs, "deck", "dungeon", "depth") if each["moved"]],
    }


def _in_one(
    packs: Packs, decks: Sequence[str], battles: int, seed: int, numbered: tuple[int, Scenario]
) -> list[Sums]:
    place, scenario = numbered
    contests = [Contest(pack, scenario, keeps_rolls=False) for pack in packs]
    results = []
    for number, deck in enumerate(decks):
        # Each pairing has seeds of its own, so that sums over pairings have honest intervals.
        first = (place * len(decks) + number) * battles
        entrants = (Entrant(contest, contest.pack.deck(deck)) for contest in contests)
        results.append(paired_sums(*(each.endings(seed, first, battles) for each in entrants)))
    return results


def _ranked(pairings: Iterable[tuple[Json, Sums]], *keys: str) -> list[Json]:
    """Summed over the pairings that share these keys, with those that moved most first."""
    totals: defaultdict[tuple[Any, ...], Sums] = defaultdict(Counter)
    for subject, sums in pairings:
        totals[tuple(subject[key] for key in keys)].update(sums)
    entries: list[Json] = [
        dict(zip(keys, values, strict=True)) | differences(sums) | {"alike": _is_alike(sums)}
        for values, sums in totals.items()
    ]

    def size(entry: Json) -> float:
        win_rate, turns, hp_left = (entry[name] for name in MEASURES)
        moves = (win_rate["difference"], turns["difference"] / turns["a"], hp_left["difference"])
        return float(sum(map(abs, moves)))

    # Of so many differences, one in twenty would be clear by chance alone.
    changes = sum(entry[name]["difference"] != 0 for entry in entries for name in MEASURES)

    def has_moved(change: Json) -> bool:
        low, high = widened(change["ci"], changes)
        return bool(change["clear"] and (low > 0 or high < 0))

    marked = [
        entry | {"moved": any(has_moved(entry[name]) for name in MEASURES)} for entry in entries
    ]
    return sorted(marked, key=lambda entry: (not entry["moved"], -size(entry)))


def _is_alike(sums: Sums) -> bool:
    """Every try ended the same in both versions, so these fights never met the patch."""
    return not any(sums[f"{name} squares"] for name in (*MEASURES, "progress"))
