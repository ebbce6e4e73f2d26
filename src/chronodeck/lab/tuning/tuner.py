"""Tuning as a whole: which knobs bear on which goals, the search, and its confirmation."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from chronodeck.content.addresses import split_address
from chronodeck.content.pack import LoadedPack
from chronodeck.lab.analyses.comparison import MEASURES
from chronodeck.lab.runner.scenario import monsters_met
from chronodeck.lab.runner.workers import Executor
from chronodeck.lab.tuning.goals import Aim, Goal
from chronodeck.lab.tuning.knobs import (
    Knob,
    Setting,
    changes_of,
    find_knobs,
    takes_finer_steps,
    within_limits,
)
from chronodeck.lab.tuning.reach import Rows, excerpt, reach
from chronodeck.lab.tuning.solver import Solution, Solver
from chronodeck.lab.tuning.trials import Outcome, Search, Trial, fight, run_together

Json = dict[str, Any]

_MOST_ALTERNATIVES = 6
_TRIES_WHEN_CLOSE = 4  # times as many, where the first cannot tell met from missed


@dataclass
class _Group:
    """Goals, by place, and the knobs that no other goal feels."""

    places: list[int]
    knobs: list[Knob]


def knobs_for(pack: LoadedPack, cells: Iterable[str], goals: Sequence[Goal]) -> list[Knob]:
    sides = [goal.side for goal in goals]
    in_play = {
        "monsters": {id_ for s in sides for id_ in monsters_met(pack, s.scenario.target)},
        "skills": {slot.skill.id for s in sides for slot in pack.deck(s.deck) if slot.skill},
    }
    return find_knobs(pack, cells, in_play)


def tune(
    knobs: Sequence[Knob], goals: Sequence[Goal], battles: int, seed: int, executor: Executor
) -> Json:
    """With no knobs, it only measures. All figures come from seeds that no search saw."""
    knobs, rehearsed = _prepared(knobs, goals)
    groups = _groups(knobs, goals)
    solvers = [Solver(g.knobs, [rehearsed[at] for at in g.places], battles) for g in groups]
    solutions = run_together([each.solve() for each in solvers], seed, executor.part(0, 0.7))
    setting = {knob: knob.start for knob in knobs}
    setting |= {knob: value for each in solutions for knob, value in each.setting.items()}
    (after,) = run_together([_confirm(setting, goals, battles)], seed, executor.part(0.7, 0.85))
    before = after
    if changes_of(setting):
        as_it_is = Trial({}, [goal.side for goal in goals], range(battles))
        [[before]] = fight([[as_it_is]], seed, executor.part(0.85, 0.9))
    decks = [
        _facts(goal) | _verdict(goal, new) | {"before": _figures(old)}
        for goal, old, new in zip(goals, before, after, strict=True)
    ]
    failed = [
        (group, solution)
        for group, solution in zip(groups, solutions, strict=True)
        if not all(decks[place]["met"] for place in group.places)
    ]
    searches = [_trade_off(*each, rehearsed, battles) for each in failed]
    trade_offs = run_together(searches, seed, executor.part(0.9, 1))
    pack, felt = rehearsed[0].side.pack, {knob for group in groups for knob in group.knobs}
    obstacles: dict[Knob, str | None] = {knob: "idle" for knob in knobs if knob not in felt}
    obstacles |= {k: _obstacle(pack, k, found) for group, found in failed for k in group.knobs}
    return {
        "met": all(deck["met"] for deck in decks),
        **_values(setting),
        "bounds": [_bounds(knob) | {"obstacle": obstacles.get(knob)} for knob in knobs],
        "decks": decks,
        "trade_off": [choice for each in trade_offs for choice in each],
    }


def _prepared(knobs: Sequence[Knob], goals: Sequence[Goal]) -> tuple[list[Knob], Sequence[Goal]]:
    """The knobs within what the tables allow, and the goals on the pack that a search edits."""
    if not knobs:
        return [], goals

    def rows_of(table: str) -> set[int]:
        entries = (entry for knob in knobs for entry in knob.entries)
        return {entry.row_id or 0 for entry in entries if split_address(entry.address)[0] == table}

    sides = [goal.side for goal in goals]
    pack = excerpt(sides[0].pack, sides, Rows(rows_of("monsters"), rows_of("skills")))
    return within_limits(pack, knobs), [replace(g, side=replace(g.side, pack=pack)) for g in goals]


def _groups(knobs: Sequence[Knob], goals: Sequence[Goal]) -> list[_Group]:
    felt = [reach(goal.side).monsters for goal in goals]
    groups: list[_Group] = []
    for knob in knobs:
        places = {at for at, ids in enumerate(felt) if knob.monster is None or knob.monster in ids}
        joined = [group for group in groups if places.intersection(group.places)]
        if places:
            groups = [group for group in groups if group not in joined]
            places.update(*(group.places for group in joined))
            groups.append(_Group(sorted(places), [*(k for g in joined for k in g.knobs), knob]))
    return groups


def _confirm(setting: Setting, goals: Sequence[Goal], battles: int) -> Search[list[Outcome]]:
    """On the tries that `simulate` makes of this seed."""
    (outcomes,) = yield [Trial(setting, [goal.side for goal in goals], range(battles))]
    close = [
        at
        for at, goal in enumerate(goals)
        if not all(_is_sure(aim, outcomes[at]) for aim in goal.aims)
    ]
    if close:
        tries = range(battles, _TRIES_WHEN_CLOSE * battles)
        (more,) = yield [Trial(setting, [goals[at].side for at in close], tries)]
        for at, outcome in zip(close, more, strict=True):
            outcomes[at] += outcome
    return outcomes


def _is_sure(aim: Aim, outcome: Outcome) -> bool:
    """Whether its interval lies wholly within the aim, or wholly outside."""
    low, high = outcome.interval(aim.measure)
    return (aim.holds(low) and aim.holds(high)) or high < aim.low or low > aim.high


def _trade_off(
    group: _Group, solution: Solution, goals: Sequence[Goal], battles: int
) -> Search[list[Json]]:
    """Other values, and what each goal gets of them: each demand's own, or both sides of a jump."""
    own = [goals[place] for place in group.places]
    demands = own if len(own) > 1 else [replace(own[0], aims=(aim,)) for aim in own[0].aims]
    settings = []
    if solution.across is not None:
        settings = sorted((solution.setting, solution.across), key=lambda each: [*each.values()])
    elif len(demands) > 1:
        for demand in demands[:_MOST_ALTERNATIVES]:
            alone = yield from Solver(group.knobs, [demand], battles).solve()
            settings += [alone.setting] * (alone.setting not in settings)
    choices = []
    for setting in settings:
        outcomes = yield from _confirm(setting, own, battles)
        results = zip(group.places, own, outcomes, strict=True)
        decks = [{"index": at} | _facts(goal) | _verdict(goal, o) for at, goal, o in results]
        choices.append(_values(setting) | {"decks": decks})
    return choices


def _obstacle(pack: LoadedPack, knob: Knob, solution: Solution) -> str | None:
    value = solution.setting[knob]
    if knob in solution.idle:
        return "idle"
    if solution.across is not None and solution.across[knob] != value:
        return "step" if takes_finer_steps(pack, knob, value) else "jump"
    return "bound" if value in (knob.low, knob.high) else None


def _bounds(knob: Knob) -> Json:
    """Of a scaled column, the ends are the factor's, and the step is the cells'."""
    numbers = {"low": knob.low, "high": knob.high, "step": min(e.step for e in knob.entries)}
    return {"cell": knob.address} | {key: _plain(number) for key, number in numbers.items()}


def _values(setting: Setting) -> Json:
    factors = ((knob, value) for knob, value in setting.items() if knob.is_factor)
    return {
        "cells": list(_cells(setting)),
        "scales": [{"cell": knob.address, "factor": value} for knob, value in factors],
    }


def _cells(setting: Setting) -> Iterator[Json]:
    for knob, value in setting.items():
        for entry, number in knob.numbers(value).items():
            yield {
                "cell": entry.address,
                "from": None if entry.value is None else _plain(entry.value),
                "to": _plain(number),
                "name": entry.row_name.ko,
                "name_en": entry.row_name.en,
            }


def _plain(number: float) -> float:
    return int(number) if number == int(number) else number


def _facts(goal: Goal) -> Json:
    scenario = goal.side.scenario
    hero = {"level": scenario.hero.level, "modifiers": scenario.hero.modifiers}
    return {"deck": goal.side.deck, "name": goal.name} | scenario.target.to_dict() | hero


def _figures(outcome: Outcome) -> Json:
    figures: Json = {"battles": outcome.tries}
    for measure in MEASURES:
        figures |= {measure: outcome.value(measure), f"{measure}_ci": outcome.interval(measure)}
    return figures


def _verdict(goal: Goal, outcome: Outcome) -> Json:
    targets = [
        {
            "measure": aim.measure,
            "low": aim.low,
            "high": aim.high,
            "centre": aim.centre,
            "met": aim.holds(outcome.value(aim.measure)),
            "sure": _is_sure(aim, outcome),
        }
        for aim in goal.aims
    ]
    return _figures(outcome) | {"targets": targets, "met": all(each["met"] for each in targets)}
