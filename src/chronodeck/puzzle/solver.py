"""Breadth-first search over `World.step`. A search that hits its cap says unknown, never no."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from chronodeck.puzzle.encodings import Encoding, Free, Projected, playing_encoding
from chronodeck.puzzle.room import ECHO
from chronodeck.puzzle.world import PLAYING, SOLVED, State, World

DEFAULT_CAP = 200_000

Answer = Literal["yes", "no", "unknown"]


@dataclass(frozen=True)
class Outcome:
    answer: Answer
    states: int
    plan: tuple[str, ...] = ()
    end: State | None = None


def search(
    encoding: Encoding,
    start: State,
    cap: int,
    verdict: Callable[[State], bool | None] = lambda _: None,
) -> Outcome:
    """`verdict` may know that a state leads to the exit (True) or cannot (False)."""
    start = encoding.encode(start)
    came_from: dict[State, tuple[State, str] | None] = {start: None}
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


def _path_to(state: State, came_from: dict[State, tuple[State, str] | None]) -> tuple[str, ...]:
    actions = []
    while (before := came_from[state]) is not None:
        state, action = before
        actions.append(action)
    return tuple(reversed(actions))


def trace(world: World, start: State, plan: Sequence[str]) -> list[State]:
    """The start, and the state after each action."""
    states = [start]
    for action in plan:
        states.append(world.step(states[-1], action))
    return states


def believed(world: World, start: State, outcome: Outcome) -> Outcome:
    """A plan counts only once the real engine has replayed it."""
    if outcome.answer == "yes" and trace(world, start, outcome.plan)[-1].status != SOLVED:
        raise AssertionError(f"The solver's plan does not solve the room: {outcome.plan}")
    return outcome


def solve(world: World, cap: int = DEFAULT_CAP) -> Outcome:
    start = world.start()
    outcome = search(playing_encoding(world), start, cap)
    if outcome.answer != "yes" and ECHO in world.room.skills:
        outcome = search(Free(world), start, cap)
        if outcome.answer != "no":
            outcome = search(Projected(world), start, cap)
    return believed(world, start, outcome)
