"""A room played against a clock, which sets the pace of its ticks and brings on its hints."""

from typing import get_args

from chronodeck.game.rooms.session import Begun, RoomSession
from chronodeck.game.rooms.trial import Trial
from chronodeck.game.service import Game
from chronodeck.progression.profile import Difficulty
from chronodeck.puzzle.guide import Hint, moves_in
from chronodeck.puzzle.room_rules import PLAYING

_SKIP_STAGE = 4


class TimedRoom(RoomSession):
    def __init__(
        self,
        game: Game,
        user_id: str,
        room: str | Trial,
        begun: Begun | None = None,
        in_draft: bool = False,
    ) -> None:
        super().__init__(game, user_id, room, begun, in_draft)
        self._nearest = self.guide.distance(self.attempt.state)
        self._ticks_seen = 0
        self._last_hint: tuple[int, Hint] | None = None  # with the moves made by then
        self._stalled = 0.0  # seconds since entering, or since the last progress
        self._counted_at = game.clock()

    @property
    def tick_seconds(self) -> float:
        place = get_args(Difficulty).index(self._profile.difficulty)
        return self._game.pack.world.economy.tick_milliseconds[place] / 1000

    def catch_up(self) -> None:
        """Count the time, note progress, and pay for a room that has just been solved."""
        now = self._game.clock()
        self._stalled += max(0.0, (now - self._counted_at).total_seconds())
        self._counted_at = now
        distance = self.guide.distance(self.attempt.state)
        if len(self.attempt.actions) < self._ticks_seen:
            self._nearest = distance  # after an undo, progress counts from there
        self._ticks_seen = len(self.attempt.actions)
        if distance is not None and (self._nearest is None or distance < self._nearest):
            # The world coming round by itself is no progress of the player's.
            self._stalled = self._stalled if self.attempt.has_just_waited else 0.0
            self._nearest = distance
        self.pay_if_solved()

    @property
    def stage(self) -> int:
        stage = sum(self._stalled >= at for at in self._game.pack.world.economy.hint_seconds)
        return stage if super().may_skip else min(stage, _SKIP_STAGE - 1)

    @property
    def may_skip(self) -> bool:
        """The skip is the last of the hints."""
        return self.stage >= _SKIP_STAGE

    @property
    def needs_a_search(self) -> bool:
        state = self.attempt.state
        return state.status == PLAYING and self.stage > 0 and not self.guide.is_quick(state)

    def hint(self) -> Hint | None:
        """It keeps its place while the player stands still, though the best plan may shift."""
        state, moves = self.attempt.state, moves_in(self.attempt.actions)
        hint = self.guide.hint(state) if self.stage > 0 and state.status == PLAYING else None
        if hint is not None and self._last_hint is not None:
            moves_then, last = self._last_hint
            hint = last if moves_then == moves and last.deed == hint.deed else hint
        self._last_hint = None if hint is None else (moves, hint)
        return hint
