"""Every state that a room can reach under one encoding, with its distance from the exit."""

from collections import deque

from chronodeck.puzzle.encodings import Encoding
from chronodeck.puzzle.world import MOVES, PLAYING, SHIFTS, SOLVED, WAIT, State

LATEST_PRESS = 2  # ticks

_EXIT, _LOST = 0, 1  # the two places that are no state


class Atlas:
    def __init__(self, encoding: Encoding, cap: int) -> None:
        self.encoding = encoding
        self.start = encoding.encode(encoding.world.start())
        self._places: dict[State, int] = {}
        self._moves: list[dict[str, int]] = [{WAIT: _EXIT}, {WAIT: _LOST}]
        self._sources: list[list[int]] = [[], []]
        self.is_whole = self._explore(cap)
        self._distances = self._measure()

    def __len__(self) -> int:
        return len(self._places)

    def _explore(self, cap: int) -> bool:
        places, sources = self._places, self._sources
        places[self.start] = len(sources)
        sources.append([])
        queue = deque([self.start])
        while queue and len(places) <= cap:
            here = len(self._moves)
            moves = {}
            for action, after in self.encoding.successors(queue.popleft()):
                if after.status != PLAYING:
                    there = _EXIT if after.status == SOLVED else _LOST
                elif (there := places.setdefault(after, len(sources))) == len(sources):
                    sources.append([])
                    queue.append(after)
                moves[action] = there
                sources[there].append(here)
            self._moves.append(moves)
        return not queue

    def _measure(self) -> dict[int, int]:
        distances = {_EXIT: 0}
        queue = deque([_EXIT])
        while queue:
            place = queue.popleft()
            for source in self._sources[place]:
                if source not in distances:
                    distances[source] = distances[place] + 1
                    queue.append(source)
        self._sources = []
        return distances

    def verdict(self, state: State) -> bool | None:
        """Whether an encoded state leads to the exit; None if the atlas cannot tell."""
        place = self._places.get(state)
        if place in self._distances:
            return True
        return False if place is not None and self.is_whole else None

    def distance(self, state: State) -> int | None:
        return self._distances.get(self._places.get(state, _LOST))

    def plan_from(self, state: State) -> tuple[str, ...]:
        """A shortest plan; of several, one that waits and walks before it uses a skill."""
        plan = []
        place = _EXIT if state.status == SOLVED else self._places[state]
        while place != _EXIT:
            closer = self._distances[place] - 1
            steps = [
                (a, p) for a, p in self._moves[place].items() if self._distances.get(p) == closer
            ]
            action, place = steps[0]
            plan.append(action)
        return tuple(plan)

    def forgives_late_presses(self) -> bool:
        """Whether the exit can be reached however late, up to the limit, each fresh press comes.

        A held move or shift key repeats on time, and letting go is no press. This is a game
        against the delays: a place is safe once some choice leads only to safe places.
        """
        safe = {_EXIT}
        safe_holding: dict[str, set[int]] = {action: set() for action in (*MOVES, *SHIFTS)}
        unsure = [place for place in self._distances if place != _EXIT]
        start = self._places[self.start]
        while start not in safe:
            known = len(safe) + sum(map(len, safe_holding.values()))
            for place in unsure:
                self._judge(place, safe, safe_holding)
            if known == len(safe) + sum(map(len, safe_holding.values())):
                return False
            unsure = [place for place in unsure if place not in safe]
        return True

    def _judge(self, place: int, safe: set[int], safe_holding: dict[str, set[int]]) -> None:
        moves = self._moves[place]
        late = [moves]
        for _ in range(LATEST_PRESS):
            waited = late[-1][WAIT]
            late.append(self._moves[waited if waited < len(self._moves) else _LOST])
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
