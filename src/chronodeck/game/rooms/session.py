"""A player's time in one room: its variant, its par, skipping it, and the reward."""

from chronodeck.content.rooms.reader import Puzzle
from chronodeck.errors import N_, InputError
from chronodeck.game.commands import drafts, puzzles
from chronodeck.game.commands.play import Notice
from chronodeck.game.rooms.index import RoomIndex, variant_of
from chronodeck.game.service import Conflict, Game
from chronodeck.progression.profile import Profile
from chronodeck.puzzle.attempt import Attempt
from chronodeck.puzzle.guide import Guide
from chronodeck.puzzle.room_rules import SOLVED, RoomRules

# States a search may visit in a room of the editor's, where an answer should come quickly.
DRAFT_CAP = 15_000


def next_room(rooms: RoomIndex, profile: Profile) -> str | None:
    """The one in the run's way, or else the first not yet passed, or else the first."""
    unpassed = (id_ for id_ in rooms.by_id if id_ not in profile.rooms)
    return _room_ahead(profile) or next(unpassed, None) or next(iter(rooms.by_id), None)


def visitor(game: Game, user_id: str, room_id: str, in_draft: bool) -> Profile:
    """The player's hero, or the draft's, who enters no room but the one ahead."""
    result = game.look(user_id)
    if not in_draft:
        return result.profile
    hero = result.in_draft(game.pack.world).profile
    if _room_ahead(hero) != room_id:
        raise Conflict(N_("That room is not in the draft's way."))
    return hero


def variant_to_enter(profile: Profile, puzzle: Puzzle, begun: int | None = None) -> int:
    """The variant of an attempt already `begun` stands, unless a run has rolled another."""
    if begun is not None and _room_ahead(profile) != puzzle.id:
        return begun
    return puzzles.variant_for(profile, puzzle.id) % len(puzzle.variants)


def new_attempt(puzzle: Puzzle, variant: int) -> Attempt:
    return Attempt(RoomRules(variant_of(puzzle, variant)))


def _room_ahead(profile: Profile) -> str | None:
    run = profile.active_run
    return run.room_ahead.room if run is not None and run.room_ahead is not None else None


class RoomSession:
    """A room that is not the pack's own, such as the editor's, earns nothing."""

    def __init__(
        self,
        game: Game,
        user_id: str,
        puzzle: Puzzle,
        begun: tuple[int, Attempt] | None = None,
        in_draft: bool = False,
    ) -> None:
        """`begun` is the variant and the attempt to go on with."""
        self._game = game
        self._user_id = user_id
        self._in_draft = in_draft
        self._profile = visitor(game, user_id, puzzle.id, in_draft)
        self.puzzle = puzzle
        variant = variant_to_enter(self._profile, puzzle)
        self.variant, self.attempt = begun or (variant, new_attempt(puzzle, variant))
        self._editor_guide: Guide | None = None
        if game.rooms.by_id.get(puzzle.id) is puzzle:
            self.par = game.rooms.par(puzzle, self.variant)
        else:
            self._editor_guide = Guide(self.attempt.rules.room, DRAFT_CAP)
            self.par = game.rooms.par_by(puzzle, self._editor_guide)
        self.notices: list[Notice] = []
        self.is_passed = False

    def guide(self) -> Guide:
        """It is slow to make, and only the latest are kept."""
        return self._editor_guide or self._game.rooms.guide(self.puzzle.id, self.variant)

    @property
    def may_skip(self) -> bool:
        return self._editor_guide is None and puzzles.may_skip(self._profile) and not self.is_passed

    @property
    def is_due_a_reward(self) -> bool:
        return self.attempt.state.status == SOLVED and not self.is_passed

    def pay_if_solved(self) -> None:
        if self.is_due_a_reward:
            actions = tuple(self.attempt.actions)
            self._pass(
                puzzles.SolveRoom(room=self.puzzle.id, variant=self.variant, actions=actions)
            )

    def skip(self) -> None:
        if not self.may_skip:
            raise InputError(N_("No skip is on offer."))
        self._pass(puzzles.SkipRoom(room=self.puzzle.id))

    def _pass(self, command: puzzles.SolveRoom | puzzles.SkipRoom) -> None:
        if self._editor_guide is None:
            order = drafts.in_draft(command) if self._in_draft else command
            self.notices = self._game.execute(self._user_id, order).notices
        self.is_passed = True
