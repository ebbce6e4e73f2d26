"""Breadth-first search over `RoomRules.step`. A search that hits its cap says unknown, never no."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from chronodeck.puzzle.encodings import (
    Encoding,
    Free,
    Projected,
    Tour,
    playing_encoding,
    tours_in,
    walks,
)
from chronodeck.puzzle.room import ECHO
from chronodeck.puzzle.room_rules import PLAYING, SOLVED, RoomRules, RoomState
from chronodeck.puzzle.state_graph import StateGraph

DEFAULT_CAP = 200_000

Answer = Literal["yes", "no", "unknown"]
OPPOSITE: dict[Answer, Answer] = {"yes": "no", "no": "yes", "unknown": "unknown"}


@dataclass(frozen=True)
class Outcome:
    answer: Answer
    states: int
    plan: tuple[str, ...] = ()
    end: RoomState | None = None


def search(
    encoding: Encoding,
    start: RoomState,
    cap: int,
    verdict: Callable[[RoomState], bool | None] = lambda _: None,
) -> Outcome:
    """`verdict` may know that a state leads to the exit (True) or cannot (False)."""
    start = encoding.encode(start)
    came_from: dict[RoomState, tuple[RoomState, str] | None] = {start: None}
    queue = deque([start])
    while queue:
        state = queue.popleft()
        known = verdict(state) if state.status == PLAYING else state.status == SOLVED
        if known:
            return Outcome("yes", len(came_from), _path_to(state, came_from), state)
        if known is not None:
            continue
        if len(came_from) > cap:
            return Outcome("unknown", len(came_from))
        for action, after in encoding.successors(state):
            if after not in came_from and after.status in (PLAYING, SOLVED):
                came_from[after] = (state, action)
                queue.append(after)
    return Outcome("no", len(came_from))


def _path_to(
    state: RoomState, came_from: dict[RoomState, tuple[RoomState, str] | None]
) -> tuple[str, ...]:
    actions = []
    while (before := came_from[state]) is not None:
        state, action = before
        actions.append(action)
    return tuple(reversed(actions))


def trace(rules: RoomRules, start: RoomState, plan: Sequence[str]) -> list[RoomState]:
    """The start, and the state after each action."""
    states = [start]
    for action in plan:
        states.append(rules.step(states[-1], action))
    return states


def believed(rules: RoomRules, start: RoomState, outcome: Outcome) -> Outcome:
    """A plan counts only once the real engine has replayed it."""
    if outcome.answer == "yes" and trace(rules, start, outcome.plan)[-1].status != SOLVED:
        raise AssertionError(f"The solver's plan does not solve the room: {outcome.plan}")
    return outcome


def solve(rules: RoomRules, cap: int = DEFAULT_CAP) -> Outcome:
    start = rules.start()
    outcome = search(playing_encoding(rules), start, cap)
    if outcome.answer != "yes" and ECHO in rules.room.skills:
        outcome = search(Free(rules), start, cap)
        if outcome.answer != "no":
            outcome = _search_walks(rules, cap) or search(Projected(rules), start, cap)
    return believed(rules, start, outcome)


def _search_walks(rules: RoomRules, cap: int) -> Outcome | None:
    """A few at a time, since each multiplies the states that the others must be tried from."""
    for tours in walks(rules):
        outcome = search(playing_encoding(rules, tours), rules.start(), cap)
        if outcome.answer == "yes":
            return outcome
    return None


def steps_of(rules: RoomRules, plan: Sequence[str]) -> list[tuple[RoomState, str]]:
    """Each action, after the state that it is taken in."""
    return list(zip(trace(rules, rules.start(), plan), plan, strict=False))


class Survey(NamedTuple):
    graph: StateGraph  # of the cheapest encoding that holds a plan, if any does
    tours: tuple[Tour, ...]
    outcome: Outcome


def survey(rules: RoomRules, cap: int) -> Survey:
    graph = StateGraph(playing_encoding(rules), cap)
    if plan := graph.plan():
        return Survey(graph, (), believed(rules, rules.start(), Outcome("yes", len(graph), plan)))
    if ECHO not in rules.room.skills:
        return Survey(graph, (), Outcome("no" if graph.is_whole else "unknown", len(graph)))
    outcome = solve(rules, cap)
    if tours := tours_in(rules, steps_of(rules, outcome.plan)):
        graph = StateGraph(playing_encoding(rules, tours), cap)
    return Survey(graph, tours, outcome)
