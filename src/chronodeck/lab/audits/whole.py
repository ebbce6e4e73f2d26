"""Every part of the audit that a pack has the tables for."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Any

from chronodeck.content.pack import LoadedPack
from chronodeck.lab.audits import (
    claims,
    demand,
    drafts,
    grades,
    ladder,
    prices,
    spikes,
    standings,
    worth,
)
from chronodeck.lab.campaigns import pace
from chronodeck.lab.runner.scenario import Target, runnable_dungeons
from chronodeck.lab.runner.workers import Executor
from chronodeck.lab.search.deck_pool import Ids, legal_skills
from chronodeck.progression.depths import open_depths

PARTS = ("worth", "demand", "decks", "spikes", "claims", "grades", "campaign", "draft")
QUESTIONS = standings.QUESTIONS  # the parts of `decks`
QUICK_EFFORT = 0.25
_RUNS_FOR_GROWTH = 30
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
    claimed = {aim.figure for aim in pack.aims if "claims" in parts}
    # Roughly how long each step takes, for the progress.
    steps = {
        "worth": 1 if "worth" in parts or "proficiency_gain" in claimed else 0,
        "demand": 4 if "demand" in parts and can_fight else 0,
        **{f"level {level}": 3 * len(questions) for level in request.levels},
        "spikes": 1 if "spikes" in parts and can_fight else 0,
        "campaign": 8 if "campaign" in parts and _is_playable(pack) else 0,
        "draft": 8 if _wants_drafts(pack, parts) else 0,
    }
    on = dict(_shared_out(steps, executor))
    data: dict[str, Any] = {}
    verdicts: list[dict[str, Any]] = []
    worths = worth.skill_worths(pack, seed, on["worth"]) if "worth" in on else []
    if "worth" in parts:
        data |= {"skills": worths, "prices": prices.prices(pack, worths)}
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
    if "campaign" in on:
        # Only an effort below a quick audit's cuts the game short.
        runs = max(2, round(pace.MOST_RUNS * min(1, effort / QUICK_EFFORT) ** 2))
        data["campaign"] = pace.both_players(pack, runs, seed, on["campaign"].tell)
        verdicts += data["campaign"].pop("aims")
    if "draft" in on:
        data["draft"] = drafts.drafter_rates(pack, effort, seed, on["draft"])
        verdicts += drafts.draft_verdicts(pack, data["draft"])
    if "claims" in parts:
        growth = _growth(pack, effort, seed) if "proficiency_runs" in claimed else []
        judged = claims.claim_verdicts(pack, worths, growth)
        data["claims"] = claims.measured_claims(judged)
        verdicts += judged
    return data | ({"aims": verdicts} if verdicts else {})


def _wants_drafts(pack: LoadedPack, parts: Collection[str]) -> bool:
    """They are slow, so a whole audit plays them only for a pack that has an aim for them."""
    is_singled_out = not set(PARTS) <= set(parts)
    has_aim = any(aim.figure in drafts.FIGURES for aim in pack.aims)
    return "draft" in parts and bool(pack.world.draft.battles) and (is_singled_out or has_aim)


def _is_playable(pack: LoadedPack) -> bool:
    world = pack.world
    has_way_in = any(open_depths(world, each, 1, None) for each in runnable_dungeons(world))
    return has_way_in and bool(world.starter_deck)


def _growth(pack: LoadedPack, effort: float, seed: int) -> list[dict[str, Any]]:
    runs = max(2, round(_RUNS_FOR_GROWTH * effort))
    return pace.played(pack, runs, seed, "builder")["proficiency"] if _is_playable(pack) else []


def _shared_out(steps: dict[str, int], executor: Executor) -> Iterator[tuple[str, Executor]]:
    total, ends = sum(steps.values()), pairwise(accumulate(steps.values(), initial=0))
    for name, (start, end) in zip(steps, ends, strict=True):
        if end > start:
            yield name, executor.part(start / total, end / total)
