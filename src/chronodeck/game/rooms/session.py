"""A player's time in one room: its variant, its par, skipping it, and the reward."""

from collections.abc import Container, Sequence
from dataclasses import dataclass

from chronodeck.content.rooms.reader import Puzzle
from chronodeck.errors import N_, InputError
from chronodeck.game.commands import drafts, puzzles
from chronodeck.game.commands.play import Conflict, Notice
from chronodeck.game.rooms.index import RoomIndex
from chronodeck.game.rooms.trial import Trial
from chronodeck.game.service import Game
from chronodeck.progression.profile import Profile
from chronodeck.puzzle.attempt import Attempt
from chronodeck.puzzle.room_rules import SOLVED


def next_room(rooms: RoomIndex, passed: Container[str]) -> str | None:
    """The first not yet passed, or else the first."""
    unpassed = (id_ for id_ in rooms.by_id if id_ not in passed)
    return next(unpassed, None) or next(iter(rooms.by_id), None)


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
        return begun % len(puzzle.variants)
    return puzzles.variant_for(profile, puzzle.id) % len(puzzle.variants)


def _room_ahead(profile: Profile) -> str | None:
    run = profile.active_run
    return run.room_ahead.room if run is not None and run.room_ahead is not None else None


@dataclass(frozen=True)
class Begun:
    """An attempt to go on with."""

    variant: int
    actions: Sequence[str]


class RoomSession:
    """`room` is an id of the pack's, or a trial of the editor's, which earns nothing."""

    def __init__(
        self,
        game: Game,
        user_id: str,
        room: str | Trial,
        begun: Begun | None = None,
        in_draft: bool = False,
    ) -> None:
        self._game = game
        self._user_id = user_id
        self._in_draft = in_draft
        self._is_trial = isinstance(room, Trial)
        self.puzzle = puzzle = room.puzzle if isinstance(room, Trial) else game.rooms.find(room)
        self._profile = visitor(game, user_id, puzzle.id, in_draft)
        self.variant = variant_to_enter(self._profile, puzzle, begun.variant if begun else None)
        self.guide = (
            room.guide() if isinstance(room, Trial) else game.rooms.guide(room, self.variant)
        )
        self.par = game.rooms.par(puzzle, self.guide)
        goes_on = begun is not None and begun.variant == self.variant
        self.attempt = Attempt(self.guide.rules, begun.actions if begun and goes_on else ())
        self.notices: list[Notice] = []
        self.is_passed = False

    @property
    def may_skip(self) -> bool:
        return not self._is_trial and puzzles.may_skip(self._profile) and not self.is_passed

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
        if not self._is_trial:
            order = drafts.in_draft(command) if self._in_draft else command
            self.notices = self._game.execute(self._user_id, order).notices
        self.is_passed = True
