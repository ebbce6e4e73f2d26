"""A player's time in one room: the attempt, the hint timer, and the reward."""

from typing import get_args

from chronodeck.content.rooms.reader import Puzzle
from chronodeck.errors import N_, InputError
from chronodeck.game.commands import puzzles
from chronodeck.game.commands.play import Notice
from chronodeck.game.rooms.index import variant_of
from chronodeck.game.service import Game
from chronodeck.progression.profile import Difficulty
from chronodeck.puzzle.attempt import Attempt
from chronodeck.puzzle.guide import Guide, Hint, moves_in
from chronodeck.puzzle.room_rules import PLAYING, SOLVED

SKIP_STAGE = 4
# States a search may visit in a room of the editor's, where an answer should come quickly.
DRAFT_CAP = 15_000


class RoomVisit:
    """A room that is not the pack's own, such as the editor's, earns nothing."""

    def __init__(self, game: Game, user_id: str, puzzle: Puzzle) -> None:
        self._game = game
        self._user_id = user_id
        self.puzzle = puzzle
        self._is_own = game.rooms.by_id.get(puzzle.id) is puzzle
        profile = game.look(user_id).profile
        self._variant = puzzles.variant_for(profile, puzzle.id)
        room = variant_of(puzzle, self._variant)
        self._guide = game.rooms.guide_to(room) if self._is_own else Guide(room, DRAFT_CAP)
        rooms = game.rooms
        self.par = (
            rooms.par(puzzle, self._variant) if self._is_own else rooms.par_by(puzzle, self._guide)
        )
        self.attempt = Attempt(self._guide.rules)
        self._profile = profile
        self.notices: list[Notice] = []
        self.is_passed = False
        self._nearest = self._guide.distance(self.attempt.state)
        self._ticks_seen = 0
        self._last_hint: tuple[int, Hint] | None = None  # with the moves made by then
        self._stalled = 0.0  # seconds since entering, or since the last progress
        self._counted_at = game.clock()

    @property
    def tick_seconds(self) -> float:
        place = get_args(Difficulty).index(self._profile.difficulty)
        return self._game.pack.world.economy.tick_milliseconds[place] / 1000

    def resume(self) -> None:
        """Time spent away does not count towards a hint."""
        self.attempt.drop_keys()
        self._profile = self._game.look(self._user_id).profile
        self._counted_at = self._game.clock()

    def catch_up(self) -> None:
        """Count the time, note progress, and pay for a room that has just been solved."""
        now = self._game.clock()
        self._stalled += max(0.0, (now - self._counted_at).total_seconds())
        self._counted_at = now
        distance = self._guide.distance(self.attempt.state)
        if len(self.attempt.actions) < self._ticks_seen:
            self._nearest = distance  # after an undo, progress counts from there
        self._ticks_seen = len(self.attempt.actions)
        if distance is not None and (self._nearest is None or distance < self._nearest):
            # The world coming round by itself is no progress of the player's.
            self._stalled = self._stalled if self.attempt.has_just_waited else 0.0
            self._nearest = distance
        if self.is_due_a_reward:
            actions = tuple(self.attempt.actions)
            self._pass(
                puzzles.SolveRoom(room=self.puzzle.id, variant=self._variant, actions=actions)
            )

    @property
    def stage(self) -> int:
        stage = sum(self._stalled >= at for at in self._game.pack.world.economy.hint_seconds)
        may_skip = puzzles.may_skip(self._profile) and self._is_own
        return stage if may_skip else min(stage, SKIP_STAGE - 1)

    @property
    def is_due_a_reward(self) -> bool:
        return self.attempt.state.status == SOLVED and not self.is_passed

    @property
    def needs_a_search(self) -> bool:
        state = self.attempt.state
        return state.status == PLAYING and self.stage > 0 and not self._guide.knows_hint(state)

    def hint(self) -> Hint | None:
        """It keeps its place while the player stands still, though the best plan may shift."""
        state, moves = self.attempt.state, moves_in(self.attempt.actions)
        hint = self._guide.hint(state) if self.stage > 0 and state.status == PLAYING else None
        if hint is not None and self._last_hint is not None:
            moves_then, last = self._last_hint
            hint = last if moves_then == moves and last.deed == hint.deed else hint
        self._last_hint = None if hint is None else (moves, hint)
        return hint

    def skip(self) -> None:
        if self.stage < SKIP_STAGE or self.is_passed:
            raise InputError(N_("No skip is on offer."))
        self._pass(puzzles.SkipRoom(room=self.puzzle.id))

    def _pass(self, command: puzzles.SolveRoom | puzzles.SkipRoom) -> None:
        if self._is_own:
            self.notices = self._game.execute(self._user_id, command).notices
        self.is_passed = True
