"""Every state that a room can reach under one encoding, with its distance from the exit."""

from array import array
from collections import deque
from collections.abc import Iterator
from itertools import pairwise

from chronodeck.puzzle.encodings import Encoding
from chronodeck.puzzle.room_rules import ACTIONS, MOVES, PLAYING, SHIFTS, SOLVED, WAIT

LATEST_PRESS = 2  # ticks

_EXIT, _LOST = 0, 1  # the two places that are no state
_FIRST_STATE = 2
_ACTION_CODES = {action: code for code, action in enumerate(ACTIONS)}


class StateGraph:
    def __init__(self, encoding: Encoding, cap: int) -> None:
        self.encoding = encoding
        self._places: dict[tuple[object, ...], int] = {}  # by state, as a plain tuple
        # Place p's moves are the actions and targets from _first_move[p] to _first_move[p + 1].
        self._first_move = array("i", [0, 1, 2])
        self._actions = bytearray([_ACTION_CODES[WAIT]] * 2)
        self._targets = array("i", [_EXIT, _LOST])
        self.is_whole = self._explore(cap)
        self._distances = self._measure()

    def __len__(self) -> int:
        return len(self._places)

    def _explore(self, cap: int) -> bool:
        places = self._places
        start = self.encoding.encode(self.encoding.rules.start())
        places[tuple(start)] = _FIRST_STATE
        queue = deque([start])
        while queue and len(places) <= cap:
            for action, after in self.encoding.successors(queue.popleft()):
                unused = _FIRST_STATE + len(places)
                if after.status != PLAYING:
                    there = _EXIT if after.status == SOLVED else _LOST
                elif (there := places.setdefault(tuple(after), unused)) == unused:
                    queue.append(after)
                self._actions.append(_ACTION_CODES[action])
                self._targets.append(there)
            self._first_move.append(len(self._targets))
        return not queue

    def _measure(self) -> dict[int, int]:
        sources: list[list[int]] = [[] for _ in range(_FIRST_STATE + len(self._places))]
        for place, (first, last) in enumerate(pairwise(self._first_move)):
            for there in self._targets[first:last]:
                sources[there].append(place)
        distances = {_EXIT: 0}
        queue = deque([_EXIT])
        while queue:
            place = queue.popleft()
            for source in sources[place]:
                if source not in distances:
                    distances[source] = distances[place] + 1
                    queue.append(source)
        return distances

    def _moves_from(self, place: int) -> Iterator[tuple[str, int]]:
        moves = range(self._first_move[place], self._first_move[place + 1])
        return ((ACTIONS[self._actions[move]], self._targets[move]) for move in moves)

    def _best_move(self, place: int) -> tuple[str, int]:
        """Of several that lead closer, one that waits or walks before one that uses a skill."""
        closer = self._distances[place] - 1
        return next(
            move for move in self._moves_from(place) if self._distances.get(move[1]) == closer
        )

    def plan(self) -> tuple[str, ...]:
        """A shortest one from the start, or none."""
        plan, place = [], _FIRST_STATE
        while place != _EXIT and place in self._distances:
            action, place = self._best_move(place)
            plan.append(action)
        return tuple(plan)

    @property
    def dead_share(self) -> float:
        """Of its states, those from which it finds no way out."""
        return 1 - (len(self._distances) - 1) / len(self._places)

    def fewest_moves(self) -> int | None:
        """Of any plan in the graph, waits not counted."""
        queue, done = deque([(0, _FIRST_STATE)]), set()
        while queue:
            moves, place = queue.popleft()
            if place == _EXIT:
                return moves
            if place not in done and place in self._distances:
                done.add(place)
                for action, there in self._moves_from(place):
                    (queue.appendleft if action == WAIT else queue.append)(
                        (moves + (action != WAIT), there)
                    )
        return None

    def ways_on(self) -> Iterator[tuple[tuple[object, ...], int | None, str]]:
        """Each state that is judged, with its distance and best action; a dead end has neither."""
        for state, place in self._places.items():
            if place in self._distances:
                yield state, self._distances[place], self._best_move(place)[0]
            elif self.is_whole:
                yield state, None, WAIT

    def forgives_late_presses(self) -> bool:
        """Whether the exit can be reached however late, up to the limit, each fresh press comes.

        A held move or shift key repeats on time, and letting go is no press. This is a game
        against the delays: a place is safe once some choice leads only to safe places.
        """
        every_move = [dict(self._moves_from(place)) for place in range(len(self._first_move) - 1)]
        safe = {_EXIT}
        safe_holding: dict[str, set[int]] = {action: set() for action in (*MOVES, *SHIFTS)}
        unsure = [place for place in self._distances if place != _EXIT]
        while _FIRST_STATE not in safe:
            known = len(safe) + sum(map(len, safe_holding.values()))
            for place in unsure:
                _judge(every_move, place, safe, safe_holding)
            if known == len(safe) + sum(map(len, safe_holding.values())):
                return False
            unsure = [place for place in unsure if place not in safe]
        return True


def _judge(
    every_move: list[dict[str, int]], place: int, safe: set[int], safe_holding: dict[str, set[int]]
) -> None:
    moves = every_move[place]
    late = [moves]
    for _ in range(LATEST_PRESS):
        waited = late[-1][WAIT]
        late.append(every_move[waited if waited < len(every_move) else _LOST])
    for action, there in moves.items():
        held = safe_holding.get(action, safe)
        if there not in safe and there not in held:
            continue
        ends = (each.get(action, each[WAIT]) for each in late)
        if action == WAIT or all(end in safe or end in held for end in ends):
            safe.add(place)
            return
        if held is not safe:
            held.add(place)
