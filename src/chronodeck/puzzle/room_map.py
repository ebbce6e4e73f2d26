"""A room's states with the way on from each, in a form that is small enough to keep and send."""

from array import array
from bisect import bisect_left
from dataclasses import dataclass
from hashlib import blake2b

from chronodeck.puzzle.encodings import Free, Tour
from chronodeck.puzzle.room import ECHO, Room
from chronodeck.puzzle.room_rules import ACTIONS, RoomRules, RoomState
from chronodeck.puzzle.solver import survey
from chronodeck.puzzle.state_graph import StateGraph

FORMAT = 2  # raise it when the rules, the encodings or these classes change
MAP_CAP = 60_000

_KEY_BYTES = 6  # two of a room's states share a key about once in 100,000 rooms
_DEAD_END = 0


def _key(state: tuple[object, ...]) -> int:
    """The same in every process, which `hash` is not."""
    return int.from_bytes(blake2b(repr(state[:]).encode(), digest_size=_KEY_BYTES).digest())


class Ways:
    """What a state graph has found, by encoded state."""

    def __init__(self, graph: StateGraph, only_dead_ends: bool = False) -> None:
        kept = (each for each in graph.ways_on() if not only_dead_ends or each[1] is None)
        found = sorted((_key(state), far or _DEAD_END, way) for state, far, way in kept)
        self._keys = array("Q", [key for key, _, _ in found])
        self._distances = array("I", [distance for _, distance, _ in found])
        self._actions = bytes([ACTIONS.index(action) for _, _, action in found])

    def _place(self, state: RoomState) -> int | None:
        key = _key(state)
        place = bisect_left(self._keys, key)
        return place if place < len(self._keys) and self._keys[place] == key else None

    def verdict(self, state: RoomState) -> bool | None:
        """Whether it leads to the exit; None if the graph could not tell."""
        place = self._place(state)
        return None if place is None else self._distances[place] != _DEAD_END

    def distance(self, state: RoomState) -> int | None:
        place = self._place(state)
        return None if place is None else self._distances[place] or None

    def best_action(self, state: RoomState) -> str:
        """Of a state that leads to the exit."""
        place = self._place(state)
        assert place is not None
        return ACTIONS[self._actions[place]]


@dataclass(frozen=True)
class RoomMap:
    plan: tuple[str, ...]  # from the start; empty if none was found
    tours: tuple[Tour, ...]
    playing: Ways
    lenient: Ways  # only an echo that may press anything proves a dead end


def map_room(room: Room, cap: int = MAP_CAP) -> RoomMap:
    rules = RoomRules(room)
    graph, tours, outcome = survey(rules, cap)
    playing = Ways(graph)
    lenient = Ways(StateGraph(Free(rules), cap), True) if ECHO in room.skills else playing
    return RoomMap(outcome.plan, tours, playing, lenient)
