"""Proving a room: solvable, each needed skill necessary, and playable by hand."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from chronodeck.puzzle.encodings import Projected, playing_encoding
from chronodeck.puzzle.room import ECHO, Room
from chronodeck.puzzle.room_rules import RoomRules
from chronodeck.puzzle.solver import Answer, Outcome, believed, search, solve
from chronodeck.puzzle.state_graph import StateGraph

_OPPOSITE: dict[Answer, Answer] = {"yes": "no", "no": "yes", "unknown": "unknown"}


@dataclass(frozen=True)
class Proof:
    solvable: Answer
    plan: tuple[str, ...]
    shortest: Answer  # whether no plan is shorter
    needs: dict[str, Answer]
    playable: Answer
    states: int

    def to_dict(self) -> dict[str, Any]:
        return {
            "solvable": self.solvable,
            "ticks": len(self.plan) or None,
            "shortest": self.shortest,
            "needs": self.needs,
            "playable": self.playable,
            "states": self.states,
        }

    @property
    def holds(self) -> bool:
        return all(answer == "yes" for answer in (self.solvable, *self.needs.values()))


def prove(variants: Sequence[Room], needs: Sequence[str], cap: int, exact: bool) -> Proof:
    """A room with seeds has a variant for each, and must hold in all. The plan is the first's."""
    proofs = [_prove_one(room, needs, cap, exact) for room in variants]
    return replace(
        proofs[0],
        solvable=_worst(proof.solvable for proof in proofs),
        needs={skill: _worst(proof.needs[skill] for proof in proofs) for skill in needs},
        playable=_worst(proof.playable for proof in proofs),
        states=max(proof.states for proof in proofs),
    )


def _worst(answers: Iterable[Answer]) -> Answer:
    return min(answers, key=["no", "unknown", "yes"].index)


def _prove_one(room: Room, needs: Sequence[str], cap: int, exact: bool) -> Proof:
    rules = RoomRules(room)
    graph = StateGraph(playing_encoding(rules), cap)
    is_exact = ECHO not in room.skills
    if plan := graph.plan():
        outcome = believed(rules, rules.start(), Outcome("yes", len(graph), plan))
    elif is_exact:
        outcome = Outcome("no" if graph.is_whole else "unknown", len(graph))
    else:
        outcome, is_exact = solve(rules, cap), True
    if exact and not is_exact:
        best = believed(rules, rules.start(), search(Projected(rules), rules.start(), cap))
        if best.answer == "yes":
            outcome, is_exact = best, True

    playable: Answer = "no" if outcome.answer == "no" else "unknown"
    if graph.forgives_late_presses():
        playable = "yes"
    elif graph.is_whole and ECHO not in room.skills:
        playable = "no"

    def is_necessary(skill: str) -> Answer:
        if outcome.answer != "yes":
            return "unknown"  # it means nothing without a plan
        return _OPPOSITE[solve(RoomRules(replace(room, skills=room.skills - {skill})), cap).answer]

    return Proof(
        solvable=outcome.answer,
        plan=outcome.plan,
        shortest="yes" if is_exact and outcome.answer == "yes" else "unknown",
        needs={skill: is_necessary(skill) for skill in needs},
        playable=playable,
        states=len(graph),
    )
