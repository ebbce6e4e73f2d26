"""A room played one press at a time and kept in the database, so that it outlasts a restart."""

from dataclasses import dataclass, field, replace

from sqlalchemy import Connection

from chronodeck.content.rooms.reader import Puzzle
from chronodeck.errors import N_, InputError
from chronodeck.game.commands import puzzles
from chronodeck.game.commands.play import Notice
from chronodeck.game.rooms.index import variant_of
from chronodeck.game.service import Conflict, Game
from chronodeck.puzzle.attempt import Attempt
from chronodeck.puzzle.room_rules import ACTIONS, SOLVED, RoomRules
from chronodeck.storage.profiles import Profiles
from chronodeck.storage.room_attempts import StoredAttempt, load_attempts, save_attempt

UNDO, RESTART, LOOK, SKIP = "undo", "restart", "look", "skip"


@dataclass(frozen=True)
class SteppedRoom:
    puzzle: Puzzle
    variant: int
    attempt: Attempt
    par: int
    serial: int
    may_skip: bool
    is_passed: bool = False
    notices: list[Notice] = field(default_factory=list)


def enter_room(game: Game, user_id: str, room_id: str) -> SteppedRoom:
    """An unfinished attempt goes on where it stopped, unless a run has rolled another variant."""
    profile = game.look(user_id).profile
    variant = puzzles.variant_for(profile, room_id) % len(game.rooms.find(room_id).variants)
    ahead = profile.active_run.room_ahead if profile.active_run else None
    is_ahead = ahead is not None and ahead.room == room_id

    def begin(connection: Connection) -> StoredAttempt:
        attempts = _locked_attempts(connection, user_id)
        stored = StoredAttempt(room_id, variant, [], _next_serial(attempts))
        for last in attempts:
            if (
                last.room_id == room_id
                and last.actions
                and (last.variant == variant or not is_ahead)
            ):
                stored = replace(last, serial=stored.serial)
        save_attempt(connection, user_id, stored)
        return stored

    stored = game.database.write(begin)
    return _settled(game, user_id, stored, _replayed(game, stored), skips=False)


def press(game: Game, user_id: str, serial: int, action: str) -> SteppedRoom:
    def change(connection: Connection) -> tuple[StoredAttempt, Attempt]:
        last = next((a for a in _locked_attempts(connection, user_id) if a.serial == serial), None)
        if last is None:
            raise Conflict(N_("The room has moved on."))
        attempt = _replayed(game, last)
        if action in ACTIONS:
            attempt.act(action)
        elif action in (UNDO, RESTART):
            (attempt.undo if action == UNDO else attempt.restart)()
        stored = replace(last, actions=attempt.actions)
        save_attempt(connection, user_id, stored)
        return stored, attempt

    if action not in (*ACTIONS, UNDO, RESTART, LOOK, SKIP):
        raise InputError("There is no action {action!r}.", action=action)
    return _settled(game, user_id, *game.database.write(change), skips=action == SKIP)


def _locked_attempts(connection: Connection, user_id: str) -> list[StoredAttempt]:
    Profiles(connection, user_id).version(lock=True)
    return load_attempts(connection, user_id)


def _next_serial(attempts: list[StoredAttempt]) -> int:
    return max((attempt.serial for attempt in attempts), default=0) + 1


def _replayed(game: Game, stored: StoredAttempt) -> Attempt:
    attempt = Attempt(RoomRules(variant_of(game.rooms.find(stored.room_id), stored.variant)))
    for action in stored.actions:
        attempt.act(action)
    return attempt


def _settled(
    game: Game, user_id: str, stored: StoredAttempt, attempt: Attempt, skips: bool
) -> SteppedRoom:
    puzzle = game.rooms.find(stored.room_id)
    par = game.rooms.par(puzzle, stored.variant)
    may_skip = puzzles.may_skip(game.look(user_id).profile)
    room = SteppedRoom(puzzle, stored.variant, attempt, par, stored.serial, may_skip)
    if not skips and attempt.state.status != SOLVED:
        return room
    solution = puzzles.SolveRoom(
        room=puzzle.id, variant=stored.variant, actions=tuple(attempt.actions)
    )
    notices = game.execute(user_id, puzzles.SkipRoom(room=puzzle.id) if skips else solution).notices

    # Only now, so that after a crash in between, the next visit pays.
    def put_away(connection: Connection) -> None:
        serial = _next_serial(_locked_attempts(connection, user_id))
        save_attempt(connection, user_id, replace(stored, actions=[], serial=serial))

    game.database.write(put_away)
    return replace(room, is_passed=True, notices=notices)
