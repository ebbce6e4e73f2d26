"""Two versions of a pack: which cells changed, and which decks and monsters that moved."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial
from typing import Any

from chronodeck.battle.compile.deck import applied_states
from chronodeck.battle.model.entities import DECK_SIZE, Skill, Slot
from chronodeck.content.addresses import contents
from chronodeck.content.lookup import deck_code
from chronodeck.content.pack import LoadedPack
from chronodeck.errors import InputError
from chronodeck.lab.analyses.comparison import MEASURES, Sums, differences, paired_sums
from chronodeck.lab.analyses.intervals import widened
from chronodeck.lab.runner.contest import Contest, Entrant
from chronodeck.lab.runner.scenario import Hero, Scenario, Target
from chronodeck.lab.runner.workers import Executor
from chronodeck.tables import cells

_MOST_FEATURED = 30
_FEATURED_COPIES = 4
_THEME_SKILLS = 5
_SKILLS_A_STATE = 2


def changed_cells(old: LoadedPack, new: LoadedPack) -> list[dict[str, str]]:
    before, after = contents(old), contents(new)
    changes = []
    for table, row in before | after:
        one, other = before.get((table, row), {}), after.get((table, row), {})
        changes += [
            {"table": table, "row": row, "column": column, "a": a, "b": b}
            for column in one | other
            if _meant(a := one.get(column, "")) != _meant(b := other.get(column, ""))
            and column != "note"
        ]
    return changes


def _meant(cell: str) -> float | str:
    """1.0 and 1 are the same cell, saved by different programs."""
    try:
        return cells.number(cell)
    except ValueError:
        return cell


def shared_deck(old: LoadedPack, new: LoadedPack, code: str) -> str:
    for version, pack in (("old", old), ("new", new)):
        try:
            code = deck_code(pack.deck(code))
        except InputError as error:
            raise InputError(
                "In the {version} pack: {error}", version=version, error=error
            ) from error
    return code


def sample_decks(old: LoadedPack, new: LoadedPack) -> list[str]:
    """The starter deck, a deck around each changed skill, and one for each keyword."""
    grades = list(old.rules.grades)
    books = [b for id_, b in old.world.books.items() if b.for_players and id_ in new.world.books]
    skills = sorted((book.skill for book in books), key=lambda skill: grades.index(skill.grade))
    starter = [old.catalogue.skills[id_] for id_ in old.world.starter_deck]
    decks = [starter]
    featured = _touched_skills(old, new, skills)[:_MOST_FEATURED]
    decks += [([skill] * _FEATURED_COPIES + starter)[:DECK_SIZE] for skill in featured]
    for keyword in sorted({name for skill in skills for name in skill.keywords}):
        theme = [skill for skill in skills if keyword in skill.keywords][:_THEME_SKILLS]
        decks.append(((theme * DECK_SIZE)[:7] + starter + theme * 3)[:DECK_SIZE])
    shared = {skill.id for skill in skills}
    codes = (
        deck_code([Slot(skill) for skill in sorted(deck, key=lambda skill: skill.id)])
        for deck in decks
        if len(deck) == DECK_SIZE and all(skill.id in shared for skill in deck)
    )
    return list(dict.fromkeys(codes))


def _touched_skills(old: LoadedPack, new: LoadedPack, skills: list[Skill]) -> list[Skill]:
    """Those whose cells or rows changed, those that cast one, and two for each changed state."""
    edited: defaultdict[str, set[str]] = defaultdict(set)
    for change in changed_cells(old, new):
        edited[change["table"]].add(re.split(r"[+.]", change["row"])[0])
    ids = edited["skills"] | edited["triggers"]
    found = [
        skill
        for skill in skills
        if ids & {str(skill.id), *(str(id_) for row in skill.triggers for id_ in row.casts())}
    ]
    states = edited["keywords"] | edited["quantities"] | edited["triggers"]
    if states := states & old.rules.vocabulary.keyword_by_name.keys():
        applied = {skill.id: applied_states(old.rules, [skill]) for skill in skills}
        for state in sorted(states):
            found += [skill for skill in skills if state in applied[skill.id]][:_SKILLS_A_STATE]
    return list({skill.id: skill for skill in found}.values())


def shared_monsters(old: LoadedPack, new: LoadedPack, vs: str) -> list[int]:
    if vs:
        ids = [monster.id for monster, _, _ in old.monsters.entries(vs)]
        return [new.monsters.find(id_).id for id_ in dict.fromkeys(ids)]
    ids = [id_ for id_ in old.world.species if id_ in new.world.species]
    if not ids:
        raise InputError("The two packs have no monster in common to fight.")
    return ids


def diff(
    packs: tuple[LoadedPack, LoadedPack],
    decks: Sequence[str],
    monsters: Sequence[int],
    hero: Hero | None,
    battles: int,
    seed: int,
    executor: Executor,
) -> dict[str, Any]:
    """Every deck against every monster. With no `hero`, each is met at its own level."""
    by_deck: defaultdict[str, Sums] = defaultdict(Counter)
    by_monster: defaultdict[int, Sums] = defaultdict(Counter)
    pairs = []
    fight = partial(_against_one, packs, decks, hero, battles, seed)
    for monster, results in zip(
        monsters, executor.map(fight, list(enumerate(monsters))), strict=True
    ):
        for deck, sums in zip(decks, results, strict=True):
            by_deck[deck].update(sums)
            by_monster[monster].update(sums)
            pairs.append({"deck": deck, "monster": monster} | differences(sums))
    return {
        "changes": changed_cells(*packs),
        "untested": sorted(packs[0].world.books.keys() ^ packs[1].world.books.keys()),
        "decks": _ranked([{"deck": deck} | differences(s) for deck, s in by_deck.items()]),
        "monsters": _ranked([{"monster": id_} | differences(s) for id_, s in by_monster.items()]),
        "pairs": [pair for pair in _ranked(pairs) if pair["moved"]],
    }


def _against_one(
    packs: tuple[LoadedPack, LoadedPack],
    decks: Sequence[str],
    hero: Hero | None,
    battles: int,
    seed: int,
    numbered: tuple[int, int],
) -> list[Sums]:
    place, monster = numbered
    if hero is None:
        species = packs[0].world.species.get(monster)
        top_level = min(pack.world.hero.top_level for pack in packs)
        hero = Hero(level=min(species.level if species else 1, top_level))
    contests = [Contest(pack, Scenario(hero, Target((monster,)))) for pack in packs]
    results = []
    for number, deck in enumerate(decks):
        # Each pairing has seeds of its own, so that sums over pairings have honest intervals.
        first = (place * len(decks) + number) * battles
        entrants = (Entrant(contest, contest.pack.deck(deck)) for contest in contests)
        results.append(paired_sums(*(each.endings(seed, first, battles) for each in entrants)))
    return results


def _ranked(entries: list[dict[str, Any]]) -> list[dict[str, Any]]:
    def size(entry: dict[str, Any]) -> float:
        win_rate, turns, hp_left = (entry[name] for name in MEASURES)
        moves = (win_rate["difference"], turns["difference"] / turns["a"], hp_left["difference"])
        return float(sum(map(abs, moves)))

    # Of so many differences, one in twenty would be clear by chance alone.
    changes = sum(entry[name]["difference"] != 0 for entry in entries for name in MEASURES)

    def has_moved(change: dict[str, Any]) -> bool:
        low, high = widened(change["ci"], changes)
        return change["clear"] and (low > 0 or high < 0)

    marked = [
        entry | {"moved": any(has_moved(entry[name]) for name in MEASURES)} for entry in entries
    ]
    return sorted(marked, key=lambda entry: (not entry["moved"], -size(entry)))
