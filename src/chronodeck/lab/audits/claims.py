"""What the skill system's design expects, beside what this pack gives."""

from itertools import pairwise
from statistics import median
from typing import Any

from chronodeck.battle.model.entities import ATTACK
from chronodeck.content.pack import LoadedPack
from chronodeck.errors import InputError
from chronodeck.lab.analyses.chain_odds import cards_from_copies, chain_odds

# The design names no deck or window; these fill the bag as evenly as a chain allows.
_CHAINS = {(3, 3): (0.66, 0.90), (3, 3, 3): (0.18, 0.55), (3, 3, 2, 2): (0.017, 0.05)}
_WINDOW, _TURNS = 2, 10
_RUNS_TO_PROFICIENCY = {2: 4, 3: 13, 4: 40, 5: 93, 6: 200}  # with one slot
_CAMPAIGN_RUNS = 30


def _claim(name: str, subject: str, claimed: float, measured: float) -> dict[str, Any]:
    return {"claim": name, "subject": subject, "claimed": claimed, "measured": measured}


def chain_claims() -> list[dict[str, Any]]:
    return [
        _claim(
            "chain_bag" if from_bag else "chain_random",
            ",".join(map(str, copies)),
            claimed[from_bag],
            chain_odds(cards_from_copies(copies), len(copies), _WINDOW, _TURNS, from_bag),
        )
        for copies, claimed in _CHAINS.items()
        for from_bag in (False, True)
    ]


def proficiency_claims(pack: LoadedPack, worths: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Full proficiency should add to an attack what one grade adds."""
    steps = [b.multiplier / a.multiplier - 1 for a, b in pairwise(pack.rules.grades.values())]
    attacks = [entry for entry in worths if entry["type"] == ATTACK and entry["alone"] > 0]
    if not steps or not attacks:
        return []
    gain = median(entry["mastered"] / entry["alone"] - 1 for entry in attacks)
    return [_claim("proficiency_gain", "", median(steps), gain)]


def growth_claims(pack: LoadedPack, effort: float, seed: int) -> list[dict[str, Any]]:
    from chronodeck.lab.analyses.campaign import Campaign

    try:
        report = Campaign(pack, seed).play(max(2, round(_CAMPAIGN_RUNS * effort)), lambda _: None)
    except InputError:  # a pack that cannot be played has no growth
        return []
    return [
        _claim("proficiency_runs", str(step["level"]), claimed, step["runs_with_one_slot"])
        for step in report["proficiency"]
        if (claimed := _RUNS_TO_PROFICIENCY.get(step["level"]))
    ]
