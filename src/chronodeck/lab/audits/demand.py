"""Skills that no good deck wants, among the skills of their own grade and below."""

from functools import partial
from typing import Any

from chronodeck.content.pack import LoadedPack
from chronodeck.lab.analyses.intervals import paired_interval
from chronodeck.lab.audits import ladder
from chronodeck.lab.runner.contest import Contest, Entrant
from chronodeck.lab.runner.workers import Executor
from chronodeck.lab.search.deck_pool import DeckMaker, Ids, Pool, acts_in_battle, legal_skills

LEAST_LOSS = 0.1
_GENERATIONS = 2
_TRIES = 200
_TELLING_RATE = 0.75


def unwanted_skills(
    pack: LoadedPack, effort: float, seed: int, executor: Executor
) -> list[dict[str, Any]]:
    grades = executor.map(partial(_in_grade, pack, effort, seed), list(pack.rules.grades))
    return [entry for entries in grades for entry in entries]


def _in_grade(pack: LoadedPack, effort: float, seed: int, grade: str) -> list[dict[str, Any]]:
    """A skill is unwanted if its best slot clearly costs every good deck that it is tried in."""
    level = min(
        max(pack.rules.grades[grade].unlock_level, ladder.own_levels(pack)[0]),
        pack.world.hero.top_level,
    )
    pool = Pool(legal_skills(pack, level, grade))
    skills = [pack.catalogue.skills[id_] for id_ in pool.skills]
    tested = [skill for skill in skills if skill.grade == grade and acts_in_battle(skill)]
    if not tested:
        return []
    generations = max(1, round(_GENERATIONS * effort))
    tries = max(40, round(_TRIES * min(1, effort)))
    target = ladder.on_level(pack, level)
    elite: list[Ids] = []
    for _ in range(2):
        elite = ladder.search_at(pack, level, target, pool).evolve(generations, elite, seed)
        target = ladder.telling_rung(pack, level, elite[:2], target, _TELLING_RATE, tries, seed)
    good = {"": elite[0]}
    for own in ladder.element_pools(pack, pool.skills):
        if any(own.keyword in skill.keywords for skill in tested):
            search = ladder.search_at(pack, level, target, own)
            good[own.keyword] = search.evolve(generations, elite, seed)[0]

    search = ladder.search_at(pack, level, target, pool)
    contest, maker = Contest(pack, search.scenario), DeckMaker(pack, pool, seed)
    wins: dict[Ids, list[bool]] = {}

    def loss(deck: Ids, id_: int) -> tuple[float, float]:
        """What the skill's best slot costs the deck, and the least that it may cost."""
        swapped = search.race(maker.swaps(deck, [id_]), 1, search.first_tries, seed + 1, contest)[0]
        for each in {deck, swapped} - wins.keys():
            endings = Entrant(contest, pool.slots(pack, each)).endings(seed, 0, tries)
            wins[each] = [ending[0] for ending in endings]
        lost = sum(wins[deck]) - sum(wins[swapped])
        splits = sum(a != b for a, b in zip(wins[deck], wins[swapped], strict=True))
        return lost / tries, paired_interval(lost, splits, tries)[0]

    unwanted = []
    for skill in tested:
        if any(skill.id in deck for deck in good.values()):
            continue
        homes = dict.fromkeys(good[name] for name in ("", *skill.keywords) if name in good)
        cost, at_least = min(loss(deck, skill.id) for deck in homes)
        if at_least > LEAST_LOSS:
            unwanted.append({"skill": skill.id, "grade": grade, "loss": cost})
    return sorted(unwanted, key=lambda entry: -entry["loss"])
