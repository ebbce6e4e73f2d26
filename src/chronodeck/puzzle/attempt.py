"""One attempt at a room: presses, ticks and undo. It is told when a tick is due."""

from collections.abc import Iterable
from dataclasses import dataclass

from chronodeck.puzzle.room import ANCHOR
from chronodeck.puzzle.room_rules import MOVES, PLAYING, SHIFTS, WAIT, RoomRules, RoomState

QUEUED_PRESSES = 2
MOST_TICKS = 20_000
REFUSAL_TICKS = 8  # for so many waits after an illegal action, it is told why


@dataclass(frozen=True)
class _Mark:
    """How things stood before a press."""

    state: RoomState
    anchor: int | None
    ticks: int


class Attempt:
    def __init__(self, rules: RoomRules, actions: Iterable[str] = ()) -> None:
        """`actions` are those of an attempt to go on with; each counts as a press."""
        self.rules = rules
        self.state = rules.start()
        self.anchor: int | None = None  # its cell, which only the picture needs
        self.refused: str | None = None  # the last action but a wait, if it was not legal
        self._refused_at = 0
        self.actions: list[str] = []  # as they took effect, so an illegal one is a wait
        self._marks: list[_Mark] = []
        self._queue: list[str] = []
        self._held: list[str] = []  # the latest repeats
        for action in actions:
            self.act(action)

    @property
    def is_running(self) -> bool:
        return self.state.status == PLAYING and len(self.actions) < MOST_TICKS

    @property
    def has_just_waited(self) -> bool:
        return self.actions[-1:] == [WAIT]

    def press(self, action: str) -> None:
        """In real time: queue a press for the coming ticks."""
        if len(self._queue) < QUEUED_PRESSES:
            self._queue.append(action)
        if action in MOVES or action in SHIFTS:
            self.release(action)
            self._held.append(action)

    def release(self, action: str | None = None) -> None:
        """With no action, every key."""
        self._held = [held for held in self._held if action not in (None, held)]

    def tick(self) -> None:
        if self._queue:
            self.act(self._queue.pop(0))
        else:
            self._advance(self._held[-1] if self._held else WAIT)

    def act(self, action: str) -> None:
        """A press that takes effect now, as in step mode."""
        if self.is_running:
            self._marks.append(_Mark(self.state, self.anchor, len(self.actions)))
            self._advance(action)

    def _advance(self, action: str) -> None:
        if self.is_running:
            is_legal = action in self.rules.legal_actions(self.state)
            if action != WAIT or len(self.actions) > self._refused_at + REFUSAL_TICKS:
                self.refused, self._refused_at = None if is_legal else action, len(self.actions)
            action = action if is_legal else WAIT
            self.anchor = self.state.cell if action == ANCHOR else self.anchor
            self.state = self.rules.step(self.state, action)
            self.actions.append(action)

    def undo(self) -> None:
        """Return to before the last press; with none, to the start."""
        mark = self._marks.pop() if self._marks else _Mark(self.rules.start(), None, 0)
        self.state, self.anchor = mark.state, mark.anchor
        self.refused = None
        del self.actions[mark.ticks :]
        self.drop_keys()

    def restart(self) -> None:
        self._marks.clear()
        self.undo()

    def drop_keys(self) -> None:
        self._queue.clear()
        self.release()
