"""What each stat is worth: the deck with one modifier more, against itself, on shared seeds."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from chronodeck.battle.compile.deck import applied_states, skills_of
from chronodeck.lab.analyses.comparison import Side, Sums, differences, sums_against_first
from chronodeck.lab.analyses.intervals import Interval, ratio_interval
from chronodeck.lab.runner.scenario import with_modifier
from chronodeck.lab.runner.workers import Executor

REFERENCE = "attack +10%"
_USUAL = (
    *(REFERENCE, "max_hp +10%", "defence +10%", "speed +10%", "crit.chance +10%"),
    *("crit.damage +10%", "pierce 10%", "accuracy +10%", "evasion +10%", "taken -10%"),
    "healing +10%",
)
_SATURATED = 0.05  # a win rate this near to 0% or 100% has little room to move


def usual_stats(side: Side) -> list[str]:
    """Those of every hero, and then those of this deck's elements and states."""
    rules = side.pack.rules
    skills = skills_of(list(side.pack.deck(side.deck)))
    held = {name for skill in skills for name in skill.keywords}
    names = [f"{element}.damage" for element in side.pack.world.materials if element in held]
    for state in sorted(applied_states(rules, skills)):
        names += [f"{state}.chance", f"{state}.power"]
    return [*_USUAL, *(f"{n} +10%" for n in names if n in rules.vocabulary.quantity_by_name)]


def weights(
    side: Side, stats: Sequence[str], battles: int, seed: int, executor: Executor
) -> dict[str, Any]:
    """`relative` is a multiple of the first stat's worth."""
    heroes = (with_modifier(side.scenario.hero, stat) for stat in stats)
    sides = [side, *(replace(side, scenario=replace(side.scenario, hero=h)) for h in heroes)]
    sums = sums_against_first(sides, battles, seed, executor)
    results = list(map(differences, sums))
    base = {name: measure["a"] for name, measure in results[0].items()}
    measure = _telling_measure(base)
    entries = []
    for stat, own, result in zip(stats, sums, results, strict=True):
        relative, ends = None, None
        if results[0][measure]["clear"]:
            relative, ends = _relative(own, sums[0], measure)
        of_wins = {key: result["win_rate"][key] for key in ("difference", "ci", "clear")}
        entries.append(
            {"modifier": stat, **of_wins, "relative": relative, "relative_ci": ends, **result}
        )
    better = -1 if measure == "mean_turns" else 1
    entries.sort(key=lambda entry: -better * entry[measure]["difference"])
    return {"measure": measure, "reference": stats[0], "base": base, "weights": entries}


def _telling_measure(base: dict[str, float]) -> str:
    """The win rate, or else the nearest thing to it that has room to move."""
    if "damage_a_turn" in base:
        return "damage_a_turn"
    if base["win_rate"] < _SATURATED:
        return "progress"
    if base["win_rate"] <= 1 - _SATURATED:
        return "win_rate"
    return "hp_left" if base["hp_left"] <= 1 - _SATURATED else "mean_turns"


def _relative(own: Sums, reference: Sums, measure: str) -> tuple[float, Interval]:
    above, below = (each[f"{measure} b"] - each[f"{measure} a"] for each in (own, reference))
    squares = own[f"{measure} squares"], reference[f"{measure} squares"]
    ends = ratio_interval((above, below), squares, own[f"{measure} products"], own["tries"])
    return above / below + 0.0, ends
