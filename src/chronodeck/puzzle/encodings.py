"""How a search remembers the echo, whose raw trail would make too many states."""

from collections.abc import Iterator

from chronodeck.puzzle.room import ECHO
from chronodeck.puzzle.world import ECHO_TICKS, NOWHERE, State, World

_BLANK = (NOWHERE,) * ECHO_TICKS


class Encoding:
    """Every state as it is: exact, and enough for a room without the echo."""

    def __init__(self, world: World) -> None:
        self.world = world

    def encode(self, state: State) -> State:
        return state

    def successors(self, state: State) -> Iterator[tuple[str, State]]:
        advance = self.world.advance
        for action in self.world.legal_actions(state):
            yield action, advance(state, action)


class Projected(Encoding):
    """Only which plates lay under each position. Exact."""

    def __init__(self, world: World) -> None:
        super().__init__(world)
        first_with = {0: NOWHERE}
        cells = [*range(len(world.room.terrain)), NOWHERE]
        self._marks = [first_with.setdefault(world.plates_under(cell), cell) for cell in cells]
        self._plates = list(first_with.values())

    def encode(self, state: State) -> State:
        echo = [self._marks[cell] for cell in state.echo]
        while echo and echo[-1] == NOWHERE:
            echo.pop()
        return State(*state[:9], self._trail(state), tuple(echo), *state[11:])

    def _trail(self, state: State) -> tuple[int, ...]:
        # What will have left the trail by the end of the cooldown cannot be replayed.
        lost = min(state.echo_cooldown, ECHO_TICKS)
        return (*_BLANK[:lost], *(self._marks[cell] for cell in state.trail[lost:]))

    def _may_cast(self, state: State) -> bool:
        # An echo that presses nothing is a wait, except that it ends a chain of shifts.
        return state.trail != _BLANK or state.shifts > 0

    def successors(self, state: State) -> Iterator[tuple[str, State]]:
        for action in self.world.legal_actions(state):
            if action != ECHO or self._may_cast(state):
                yield action, self.encode(self.world.advance(state, action))


class Still(Projected):
    """Casts only after a whole trail on one plate. Its plans are real, but it may miss some."""

    def _trail(self, state: State) -> tuple[int, ...]:
        marks, trail = self._marks, state.trail
        mark = marks[trail[-1]]
        if mark == NOWHERE:
            return _BLANK
        since = ECHO_TICKS
        while since > state.echo_cooldown and marks[trail[since - 1]] == mark:
            since -= 1
        return _BLANK[:since] + (mark,) * (ECHO_TICKS - since)

    def _may_cast(self, state: State) -> bool:
        return state.trail[0] != NOWHERE


class Free(Projected):
    """The echo presses whichever plate it likes each tick. It misses no plan, but invents some."""

    def encode(self, state: State) -> State:
        return State(*state[:9], _BLANK, _BLANK[: len(state.echo)], *state[11:])

    def successors(self, state: State) -> Iterator[tuple[str, State]]:
        for action in self.world.legal_actions(state):
            if action == ECHO:
                choices = [state._replace(trail=(plate, *_BLANK[1:])) for plate in self._plates]
            elif len(state.echo) > 1:
                ahead = state.echo[2:]
                choices = [state._replace(echo=(NOWHERE, plate, *ahead)) for plate in self._plates]
            else:
                choices = [state]
            for choice in choices:
                yield action, self.encode(self.world.advance(choice, action))


def playing_encoding(world: World) -> Encoding:
    """The cheapest encoding whose plans can be played."""
    return Still(world) if ECHO in world.room.skills else Encoding(world)
