"""An enemy that leaves its post for the cell where it was taunted, waits there, and goes back."""

from collections import deque
from collections.abc import Container, Sequence

from chronodeck.puzzle.room import PIT, WALL, Chase, Frame, Room

_WAYS = ((0, -1), (0, 1), (-1, 0), (1, 0))

_Errand = tuple[int, int, int]  # where it is, where it is bound, and how long it has been there


def lasting_floor(room: Room) -> set[int]:
    return {cell for cell, terrain in enumerate(room.terrain) if terrain not in (WALL, PIT)}


def walking_distances(room: Room, ground: Container[int], start: int, most: int) -> dict[int, int]:
    distances, queue = {start: 0}, deque([start])
    while queue and distances[cell := queue.popleft()] < most:
        for near in (room.offset(cell, *way) for way in _WAYS):
            if near is not None and near in ground and near not in distances:
                distances[near] = distances[cell] + 1
                queue.append(near)
    return distances


def chase_of(
    room: Room, post: int, spots: Sequence[tuple[int, int]], lingers: int
) -> tuple[tuple[Frame, ...], Chase]:
    """`spots` are the cells from which it can be taunted, each with its sensor's bit."""
    ground = [post, *(cell for cell, _ in spots)]
    far = {goal: walking_distances(room, ground, goal, len(ground)) for goal in ground}

    def following(errand: _Errand) -> _Errand:
        cell, goal, waited = errand
        if cell != goal:
            near = (each for each in ground if far[cell][each] == 1)
            return min(near, key=far[goal].__getitem__), goal, 0
        if goal == post:
            return errand
        return (cell, goal, waited + 1) if waited < lingers else following((cell, post, 0))

    errands = [(cell, goal, 0) for goal in ground for cell in ground]
    errands += [(cell, cell, waited) for cell in ground[1:] for waited in range(1, lingers + 1)]
    frame_of = {errand: frame for frame, errand in enumerate(errands)}
    bodies = {cell: Frame(solid=frozenset([cell]), hazard=frozenset([cell])) for cell in ground}
    lured = ((bit, tuple(frame_of[cell, spot, 0] for cell, _, _ in errands)) for spot, bit in spots)
    chase = Chase(tuple(frame_of[following(errand)] for errand in errands), tuple(lured))
    return tuple(bodies[cell] for cell, _, _ in errands), chase
