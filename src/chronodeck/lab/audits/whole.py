"""Every part of the audit that a pack has the tables for."""

from typing import Any

from chronodeck.content.pack import LoadedPack
from chronodeck.lab.audits import claims, demand, dominance, ladder, spikes, worth
from chronodeck.lab.runner.workers import Executor
from chronodeck.lab.search.deck_pool import legal_skills

PARTS = ("worth", "demand", "decks", "spikes", "claims")


def audit(
    pack: LoadedPack,
    parts: list[str],
    levels: list[int],
    effort: float,
    seed: int,
    executor: Executor,
) -> dict[str, Any]:
    data: dict[str, Any] = {}
    can_fight = bool(ladder.rungs(pack) and legal_skills(pack, 1))
    worths = worth.skill_worths(pack, seed, executor) if {"worth", "claims"} & set(parts) else []
    if "worth" in parts:
        data["skills"] = worths
    if "demand" in parts and can_fight:
        data["unwanted"] = demand.unwanted_skills(pack, effort, seed, executor)
    if "decks" in parts and can_fight:
        data["levels"] = dominance.best_decks(pack, levels, effort, seed, executor)
    if "spikes" in parts and can_fight:
        data["monsters"] = spikes.monster_tolls(pack, seed, executor)
        data["dungeons"] = spikes.dungeon_tolls(pack, seed, executor)
    if "claims" in parts:
        data["claims"] = [
            *claims.chain_claims(),
            *claims.proficiency_claims(pack, worths),
            *claims.growth_claims(pack, effort, seed),
        ]
    return data
