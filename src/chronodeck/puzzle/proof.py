"""Proving a room: solvable, each needed skill necessary, and playable by hand."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from chronodeck.puzzle.critique import Critique, critique_of, critique_to_dict
from chronodeck.puzzle.encodings import Projected
from chronodeck.puzzle.late_presses import can_be_followed
from chronodeck.puzzle.room import ECHO, Room
from chronodeck.puzzle.room_rules import RoomRules
from chronodeck.puzzle.solver import (
    OPPOSITE,
    Answer,
    Survey,
    believed,
    search,
    solve,
    survey,
)


@dataclass(frozen=True)
class Proof:
    solvable: Answer
    plan: tuple[str, ...]
    shortest: Answer  # whether no plan is shorter
    needs: dict[str, Answer]
    playable: Answer
    states: int
    critique: Critique | None = None

    def to_dict(self) -> dict[str, Any]:
        return {
            "solvable": self.solvable,
            "ticks": len(self.plan) or None,
            "shortest": self.shortest,
            "needs": self.needs,
            "playable": self.playable,
            "states": self.states,
        } | critique_to_dict(self.critique)

    @property
    def holds(self) -> bool:
        return all(answer == "yes" for answer in (self.solvable, *self.needs.values()))


def prove(variants: Sequence[Room], needs: Sequence[str], cap: int, exact: bool) -> Proof:
    """A room with seeds has a variant for each, and must hold in all. The plan is the first's."""
    every = [RoomRules(room) for room in variants]
    surveys = [survey(rules, cap) for rules in every]
    proofs = [_prove_one(r, s, needs, cap, exact) for r, s in zip(every, surveys, strict=True)]
    solvable = _worst(proof.solvable for proof in proofs)
    return replace(
        proofs[0],
        solvable=solvable,
        needs={skill: _worst(proof.needs[skill] for proof in proofs) for skill in needs},
        playable=_worst(proof.playable for proof in proofs),
        states=max(proof.states for proof in proofs),
        critique=critique_of(every, surveys, cap) if solvable == "yes" else None,
    )


def _worst(answers: Iterable[Answer]) -> Answer:
    return min(answers, key=["no", "unknown", "yes"].index)


def _prove_one(
    rules: RoomRules, found: Survey, needs: Sequence[str], cap: int, exact: bool
) -> Proof:
    room, graph, outcome = rules.room, found.graph, found.outcome
    is_exact = ECHO not in room.skills
    if exact and not is_exact:
        best = believed(rules, rules.start(), search(Projected(rules), rules.start(), cap))
        if best.answer == "yes":
            outcome, is_exact = best, True

    def is_necessary(skill: str) -> Answer:
        if outcome.answer != "yes":
            return "unknown"  # it means nothing without a plan
        return OPPOSITE[solve(RoomRules(replace(room, skills=room.skills - {skill})), cap).answer]

    return Proof(
        solvable=outcome.answer,
        plan=outcome.plan,
        shortest="yes" if is_exact and outcome.answer == "yes" else "unknown",
        needs={skill: is_necessary(skill) for skill in needs},
        playable=_playable(rules, found, cap),
        states=len(graph),
    )


def _playable(rules: RoomRules, found: Survey, cap: int) -> Answer:
    if found.outcome.answer != "yes":
        return found.outcome.answer
    if found.graph.forgives_late_presses():
        return "yes"
    if ECHO not in rules.room.skills:
        return "no" if found.graph.is_whole else "unknown"
    return "yes" if can_be_followed(rules, found.outcome.plan, cap) else "unknown"
