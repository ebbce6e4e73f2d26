"""The rows of a pack's `aims` table, each beside what was measured."""

from collections.abc import Iterable, Iterator, Mapping
from statistics import median
from typing import Any

from chronodeck.battle.model.entities import ATTACK
from chronodeck.content.pack import LoadedPack
from chronodeck.content.readers.aim_table import DesignAim
from chronodeck.lab.analyses.chain_odds import cards_from_copies, chain_odds

_CLAIMS = ("chain_random", "chain_bag", "proficiency_gain", "proficiency_runs")
_WINDOW, _TURNS = 2, 10

Json = dict[str, Any]


def judged(aim: DesignAim, values: Iterable[float], level: int | None = None) -> Json:
    """An aim holds for each of several decks or grades. With no values it was not measured."""
    values = list(values)
    low, high = min(values, default=None), max(values, default=None)
    return {
        "figure": aim.figure,
        "subject": ",".join(aim.subject),
        "level": level,
        "at_least": aim.at_least,
        "at_most": aim.at_most,
        "claimed": aim.claimed,
        "low": low,
        "high": high,
        "met": None if low is None or high is None else aim.is_met(low, high),
    }


def level_figures(found: Json, counts_modest: bool) -> dict[str, list[float]]:
    copies, modest = ([found[key]] if key in found else [] for key in ("copies", "modest"))
    local, elements = found.get("by_dungeon", []), found["elements"]
    decks = [found["best"], *copies, *(modest if counts_modest else []), *local, *elements]
    return {
        "clear_rate": [found["best"]["win_rate"]],
        "lead": [deck["lead"] for deck in copies],
        "modest_lead": [deck["lead"] for deck in modest],
        "modest_stalls": [deck["stalls"] for deck in modest],
        "dungeon_gap": [away["gap"] for deck in local for away in deck["elsewhere"]],
        "element_gap": [deck["gap"] for deck in elements],
        "turns": [deck["turns_a_battle"] for deck in decks],
    }


def level_verdicts(pack: LoadedPack, found: Json, asked: Iterable[str]) -> Iterator[Json]:
    level = found["level"]
    # The modest deck's turns count only at the levels for which the design wants that deck.
    modest_levels = [n for aim in pack.aims if aim.figure == "modest_lead" for n in aim.levels]
    figures = level_figures(found, level in (modest_levels or [level]))
    for aim in pack.aims:
        # The levels of `clear_rate` say where to audit; it holds wherever decks are compared.
        is_here = aim.figure == "clear_rate" or level in (aim.levels or [level])
        if aim.figure in asked and is_here:
            yield judged(aim, figures[aim.figure], level)


def grade_verdicts(pack: LoadedPack, grades: list[Json]) -> list[Json]:
    drifts = [abs(entry["drift"]) for entry in grades[1:]]
    return [judged(aim, drifts) for aim in pack.aims if aim.figure == "grade_drift"]


def claim_verdicts(pack: LoadedPack, worths: list[Json], growth: list[Json]) -> list[Json]:
    aims = [aim for aim in pack.aims if aim.figure in _CLAIMS]
    runs = {step["level"]: step["runs_with_one_slot"] for step in growth}
    return [judged(aim, _measured(aim, worths, runs)) for aim in aims]


def measured_claims(verdicts: list[Json]) -> list[Json]:
    return [
        {
            "claim": e["figure"],
            "subject": e["subject"],
            "claimed": e["claimed"],
            "measured": e["low"],
        }
        for e in verdicts
        if e["claimed"] is not None and e["low"] is not None
    ]


def _measured(aim: DesignAim, worths: list[Json], runs: Mapping[int, float]) -> list[float]:
    if aim.figure == "proficiency_gain":
        attacks = [entry for entry in worths if entry["type"] == ATTACK and entry["alone"] > 0]
        return [median(e["mastered"] / e["alone"] - 1 for e in attacks)] if attacks else []
    numbers = list(map(int, aim.subject))
    if aim.figure == "proficiency_runs":
        return [runs[level] for level in numbers if level in runs]
    from_bag = aim.figure == "chain_bag"
    return [chain_odds(cards_from_copies(numbers), len(numbers), _WINDOW, _TURNS, from_bag)]
