"""How a search remembers the echo, whose raw trail would make too many states."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, islice

from chronodeck.puzzle.enemies import lasting_floor, walking_distances
from chronodeck.puzzle.room import ECHO
from chronodeck.puzzle.room_rules import ECHO_TICKS, NOWHERE, RoomRules, RoomState

Tour = tuple[int, ...]  # a whole trail, as the plates under it; it begins on one

_BLANK = (NOWHERE,) * ECHO_TICKS
_MOST_PAIRS = 15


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
        cells = [*rules.positions, NOWHERE]
        self._marks = [first_with.setdefault(rules.plates_under(cell), cell) for cell in cells]
        self._plates = list(first_with.values())

    @property
    def plates(self) -> list[int]:
        """One cell for each."""
        return self._plates[1:]

    def marked(self, cells: Iterable[int]) -> tuple[int, ...]:
        return tuple([self._marks[cell] for cell in cells])

    def encode(self, state: RoomState) -> RoomState:
        echo = [self._marks[cell] for cell in state.echo]
        while echo and echo[-1] == NOWHERE:
            echo.pop()
        return RoomState(*state[:9], self._trail(state), tuple(echo), *state[11:])

    def _trail(self, state: RoomState) -> tuple[int, ...]:
        # What will have left the trail by the end of the cooldown cannot be replayed.
        lost = min(state.echo_cooldown, ECHO_TICKS)
        return _BLANK[:lost] + self.marked(state.trail[lost:])

    def _may_cast(self, state: RoomState) -> bool:
        # An echo that presses nothing is a wait, except that it ends a chain of shifts.
        return state.trail != _BLANK or state.shifts > 0

    def successors(self, state: RoomState) -> Iterator[tuple[str, RoomState]]:
        for action in self.rules.legal_actions(state):
            if action != ECHO or self._may_cast(state):
                yield action, self.encode(self.rules.advance(state, action))


class Rehearsed(Projected):
    """Casts only after standing on one plate, or after one of the given tours.

    Its plans are real, but it may miss some.
    """

    def __init__(self, rules: RoomRules, tours: Iterable[Tour] = ()) -> None:
        super().__init__(rules)
        every = [*(_stay(rules, plate, ECHO_TICKS) for plate in self.plates), *tours]
        self._beginnings = {tour[:count] for tour in every for count in range(1, ECHO_TICKS + 1)}

    def _trail(self, state: RoomState) -> tuple[int, ...]:
        trail = self.marked(state.trail)
        for since in range(state.echo_cooldown, ECHO_TICKS):
            if trail[since] != NOWHERE and trail[since:] in self._beginnings:
                return _BLANK[:since] + trail[since:]
        return _BLANK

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


def _stay(rules: RoomRules, plate: int, ticks: int) -> Tour:
    """A taunt is made once, and then there is time to get away."""
    return (plate, *_BLANK[: ticks - 1]) if rules.is_taunting(plate) else (plate,) * ticks


def walks(rules: RoomRules) -> Iterator[list[Tour]]:
    """For each two plates, the tours that go straight from either to the other."""
    for one, other in islice(combinations(Projected(rules).plates, 2), _MOST_PAIRS):
        if tours := [*_tours(rules, one, other), *_tours(rules, other, one)]:
            yield tours


def _tours(rules: RoomRules, first: int, second: int) -> Iterator[Tour]:
    """One for each split of the time that the walk leaves."""
    machines = rules.room.machines
    bridged = {cell for machine in machines for frame in machine.frames for cell in frame.floor}
    posts = {cell for machine in machines if machine.chase for cell in machine.frames[0].solid}
    ground = (lasting_floor(rules.room) | bridged) - posts
    far = walking_distances(rules.room, ground, rules.cell_of(first), ECHO_TICKS)
    between = far.get(rules.cell_of(second), ECHO_TICKS) - 1 + rules.is_taunting(second)
    spare = ECHO_TICKS - between
    for ticks in range(1, min(spare, 2) if rules.is_taunting(first) else spare):
        if between >= 0:
            walk = (*_stay(rules, first, ticks), *_BLANK[:between])
            yield walk + _stay(rules, second, spare - ticks)


def tours_in(rules: RoomRules, steps: Sequence[tuple[RoomState, str]]) -> tuple[Tour, ...]:
    """Those that a plan's echoes repeat."""
    trails = (Projected(rules).marked(state.trail) for state, action in steps if action == ECHO)
    return tuple(dict.fromkeys(trail for trail in trails if trail[0] != NOWHERE))


def playing_encoding(rules: RoomRules, tours: Iterable[Tour] = ()) -> Encoding:
    """The cheapest encoding whose plans can be played."""
    return Rehearsed(rules, tours) if ECHO in rules.room.skills else Encoding(rules)
