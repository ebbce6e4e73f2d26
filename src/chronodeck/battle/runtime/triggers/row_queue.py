"""The rows that wait for the skill in hand to finish."""

from librt.vecs import append, vec
from mypy_extensions import i64

from chronodeck.battle.runtime.triggers.firing_row import Firing


class RowQueue:
    """Rows leave in table order, and what they raise in turn comes after all of them."""

    def __init__(self) -> None:
        self._rows = vec[Firing]()  # kept when the queue empties, so that adding allocates nothing
        self._next: i64 = 0
        self._wave_end: i64 = 0  # the rows before this place have begun to leave
        self._end: i64 = 0

    def is_empty(self) -> bool:
        return self._end == 0

    def add(self, firing: Firing) -> None:
        place = self._end
        self._end += 1
        if place == len(self._rows):
            self._rows = append(self._rows, firing)
        while place > self._wave_end and self._rows[place - 1].trigger.order > firing.trigger.order:
            self._rows[place] = self._rows[place - 1]
            place -= 1
        self._rows[place] = firing

    def take(self) -> Firing:
        if self._next == self._wave_end:
            self._wave_end = self._end
        firing = self._rows[self._next]
        self._next += 1
        if self._next == self._end:
            self._next = self._wave_end = self._end = 0
        return firing
