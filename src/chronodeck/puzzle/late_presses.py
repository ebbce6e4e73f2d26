"""Whether one plan can be followed by someone whose every fresh key press may come late.

It serves rooms with the echo. A late press changes the echo's trail, and a state graph knows only
a few trails; this follows the real ones, along one way.
"""

from collections.abc import Sequence

from chronodeck.puzzle.encodings import Projected
from chronodeck.puzzle.room import ECHO
from chronodeck.puzzle.room_rules import (
    ECHO_COOLDOWN,
    ECHO_TICKS,
    MOVES,
    PLAYING,
    SHIFTS,
    SOLVED,
    WAIT,
    RoomRules,
    RoomState,
)
from chronodeck.puzzle.state_graph import LATEST_PRESS

_MOST_PRESSES = 200  # each is a level of recursion


def can_be_followed(rules: RoomRules, plan: Sequence[str], cap: int) -> bool:
    """The presses are the plan's, but the player may cast its echoes sooner, and wait as needed."""
    presses = [action for action in plan if action != WAIT]
    orders = (_with_echoes_sooner(presses, steps) for steps in range(ECHO_TICKS))
    return len(presses) <= _MOST_PRESSES and any(_forgives(rules, each, cap) for each in orders)


def _with_echoes_sooner(presses: list[str], steps: int) -> list[str]:
    moved: list[str] = []
    for action in presses:
        moved.insert(max(0, len(moved) - steps * (action == ECHO)), action)
    return moved


def _forgives(rules: RoomRules, presses: list[str], cap: int) -> bool:
    encode = Projected(rules).encode
    known: dict[tuple[int, RoomState, bool], bool] = {}

    def is_safe(done: int, state: RoomState, is_held: bool) -> bool:
        if state.status != PLAYING or done == len(presses) or len(known) > cap:
            return state.status == SOLVED
        key = (done, encode(state), is_held)
        if key not in known:
            known[key] = False  # so that waiting in a circle proves nothing
            known[key] = has_safe_press(done, state, is_held)
        return known[key]

    def has_safe_press(done: int, state: RoomState, is_held: bool) -> bool:
        if is_held and after_press(done, state):
            return True
        waited = [state]
        for wait in range(ECHO_COOLDOWN):
            while len(waited) <= wait + LATEST_PRESS:
                waited.append(rules.step(waited[-1], WAIT))
            if all(after_press(done, late) for late in reversed(waited[wait:])):
                return True
        return False

    def after_press(done: int, state: RoomState) -> bool:
        action = presses[done]
        repeats = action in MOVES or action in SHIFTS
        for _ in range(ECHO_COOLDOWN if repeats else 1):  # a held key tries again
            if state.status == PLAYING and action in rules.legal_actions(state):
                is_held = repeats and presses[done + 1 : done + 2] == [action]
                return is_safe(done + 1, rules.advance(state, action), is_held)
            state = rules.step(state, WAIT)
        return False

    return is_safe(0, rules.start(), False)
