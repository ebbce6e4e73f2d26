"""How a search remembers the echo, whose raw trail would make too many states."""

from collections.abc import Iterator

from chronodeck.puzzle.room import ECHO
from chronodeck.puzzle.room_rules import ECHO_TICKS, NOWHERE, RoomRules, RoomState

_BLANK = (NOWHERE,) * ECHO_TICKS


class Encoding:
    """Every state as it is: exact, and enough for a room without the echo."""

    def __init__(self, rules: RoomRules) -> None:
        self.rules = rules

    def encode(self, state: RoomState) -> RoomState:
        return state

    def successors(self, state: RoomState) -> Iterator[tuple[str, RoomState]]:
        advance = self.rules.advance
        for action in self.rules.legal_actions(state):
            yield action, advance(state, action)


class Projected(Encoding):
    """Only which plates lay under each position. Exact."""

    def __init__(self, rules: RoomRules) -> None:
        super().__init__(rules)
        first_with = {0: NOWHERE}
        cells = [*range(len(rules.room.terrain)), NOWHERE]
        self._marks = [first_with.setdefault(rules.plates_under(cell), cell) for cell in cells]
        self._plates = list(first_with.values())

    def encode(self, state: RoomState) -> RoomState:
        echo = [self._marks[cell] for cell in state.echo]
        while echo and echo[-1] == NOWHERE:
            echo.pop()
        return RoomState(*state[:9], self._trail(state), tuple(echo), *state[11:])

    def _trail(self, state: RoomState) -> tuple[int, ...]:
        # What will have left the trail by the end of the cooldown cannot be replayed.
        lost = min(state.echo_cooldown, ECHO_TICKS)
        return (*_BLANK[:lost], *(self._marks[cell] for cell in state.trail[lost:]))

    def _may_cast(self, state: RoomState) -> bool:
        # An echo that presses nothing is a wait, except that it ends a chain of shifts.
        return state.trail != _BLANK or state.shifts > 0

    def successors(self, state: RoomState) -> Iterator[tuple[str, RoomState]]:
        for action in self.rules.legal_actions(state):
            if action != ECHO or self._may_cast(state):
                yield action, self.encode(self.rules.advance(state, action))


class Still(Projected):
    """Casts only after a whole trail on one plate. Its plans are real, but it may miss some."""

    def _trail(self, state: RoomState) -> tuple[int, ...]:
        marks, trail = self._marks, state.trail
        mark = marks[trail[-1]]
        if mark == NOWHERE:
            return _BLANK
        since = ECHO_TICKS
        while since > state.echo_cooldown and marks[trail[since - 1]] == mark:
            since -= 1
        return _BLANK[:since] + (mark,) * (ECHO_TICKS - since)

    def _may_cast(self, state: RoomState) -> bool:
        return state.trail[0] != NOWHERE


class Free(Projected):
    """The echo presses whichever plate it likes each tick. It misses no plan, but invents some."""

    def encode(self, state: RoomState) -> RoomState:
        return RoomState(*state[:9], _BLANK, _BLANK[: len(state.echo)], *state[11:])

    def successors(self, state: RoomState) -> Iterator[tuple[str, RoomState]]:
        for action in self.rules.legal_actions(state):
            if action == ECHO:
                choices = [state._replace(trail=(plate, *_BLANK[1:])) for plate in self._plates]
            elif len(state.echo) > 1:
                ahead = state.echo[2:]
                choices = [state._replace(echo=(NOWHERE, plate, *ahead)) for plate in self._plates]
            else:
                choices = [state]
            for choice in choices:
                yield action, self.encode(self.rules.advance(choice, action))


def playing_encoding(rules: RoomRules) -> Encoding:
    """The cheapest encoding whose plans can be played."""
    return Still(rules) if ECHO in rules.room.skills else Encoding(rules)
