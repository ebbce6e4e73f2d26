"""Every part of the audit that a pack has the tables for."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Any

from chronodeck.content.pack import LoadedPack
from chronodeck.lab.audits import claims, demand, grades, ladder, spikes, standings, worth
from chronodeck.lab.runner.scenario import Target
from chronodeck.lab.runner.workers import Executor
from chronodeck.lab.search.deck_pool import Ids, legal_skills

PARTS = ("worth", "demand", "decks", "spikes", "claims", "grades")
QUESTIONS = standings.QUESTIONS  # the parts of `decks`
QUICK_EFFORT = 0.25
_FIGURES = {
    "copies": ("lead",),
    "modest": ("modest_lead", "modest_stalls"),
    "dungeons": ("dungeon_gap",),
    "elements": ("element_gap",),
}


@dataclass(frozen=True)
class Request:
    parts: Collection[str]
    levels: Sequence[int]
    rung: Target | None  # where decks are compared, if that is not to be sought
    decks: Sequence[Ids]  # the designer's own, to start from and to measure
    effort: float
    seed: int


def audit(pack: LoadedPack, request: Request, executor: Executor) -> dict[str, Any]:
    parts, effort, seed = request.parts, request.effort, request.seed
    can_fight = bool(ladder.rungs(pack) and legal_skills(pack, 1))
    questions = [each for each in QUESTIONS if can_fight and {each, "decks"} & set(parts)]
    needs_gain = "claims" in parts and any(a.figure == "proficiency_gain" for a in pack.aims)
    # Roughly how long each step takes, for the progress.
    steps = {
        "worth": 1 if "worth" in parts or needs_gain else 0,
        "demand": 4 if "demand" in parts and can_fight else 0,
        **{f"level {level}": 3 * len(questions) for level in request.levels},
        "spikes": 1 if "spikes" in parts and can_fight else 0,
    }
    on = dict(_shared_out(steps, executor))
    data: dict[str, Any] = {}
    verdicts: list[dict[str, Any]] = []
    worths = worth.skill_worths(pack, seed, on["worth"]) if "worth" in on else []
    if "worth" in parts:
        data["skills"] = worths
    if "demand" in on:
        data["unwanted"] = demand.unwanted_skills(pack, effort, seed, on["demand"])
    figures = ["clear_rate", "turns", *(name for each in questions for name in _FIGURES[each])]
    for level in request.levels if questions else ():
        found = standings.standings(
            pack, level, questions, request.rung, request.decks, effort, seed, on[f"level {level}"]
        )
        data.setdefault("levels", []).append(found)
        verdicts += claims.level_verdicts(pack, found, figures)
    if "spikes" in on:
        data["monsters"] = spikes.monster_tolls(pack, seed, on["spikes"].part(0, 0.3))
        data["dungeons"] = spikes.dungeon_tolls(pack, seed, on["spikes"].part(0.3, 1))
    if "grades" in parts:
        data["grades"] = grades.damage_by_grade(pack)
        verdicts += claims.grade_verdicts(pack, data["grades"])
    if "claims" in parts:
        claimed = claims.claim_verdicts(pack, worths, effort, seed)
        data["claims"] = [
            {
                "claim": e["figure"],
                "subject": e["subject"],
                "claimed": e["claimed"],
                "measured": e["low"],
            }
            for e in claimed
            if e["claimed"] is not None and e["low"] is not None
        ]
        verdicts += claimed
    return data | ({"aims": verdicts} if verdicts else {})


def _shared_out(steps: dict[str, int], executor: Executor) -> Iterator[tuple[str, Executor]]:
    total, ends = sum(steps.values()), pairwise(accumulate(steps.values(), initial=0))
    for name, (start, end) in zip(steps, ends, strict=True):
        if end > start:
            yield name, executor.part(start / total, end / total)
