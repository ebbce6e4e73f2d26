"""A room played one press at a time and kept in the database, so that it outlasts a restart."""

from dataclasses import dataclass, field, replace

from sqlalchemy import Connection

from chronodeck.content.rooms import Puzzle
from chronodeck.errors import N_, InputError
from chronodeck.game import puzzles
from chronodeck.game.play import Notice
from chronodeck.game.service import Conflict, Game
from chronodeck.puzzle.attempt import Attempt
from chronodeck.puzzle.guide import Guide
from chronodeck.puzzle.world import ACTIONS, SOLVED
from chronodeck.storage.profiles import Profiles
from chronodeck.storage.room_attempts import StoredAttempt, load_attempt, save_attempt

UNDO, RESTART, LOOK, SKIP = "undo", "restart", "look", "skip"


@dataclass(frozen=True)
class SteppedRoom:
    puzzle: Puzzle
    guide: Guide
    attempt: Attempt
    par: int
    serial: int
    may_skip: bool
    is_passed: bool = False
    notices: list[Notice] = field(default_factory=list)


def enter_room(game: Game, user_id: str, room_id: str) -> SteppedRoom:
    """An unfinished attempt at the same room goes on where it stopped."""
    profile = game.look(user_id).profile
    variants = len(game.rooms.find(room_id).variants)
    variant = puzzles.variant_for(profile, room_id) % variants

    def begin(connection: Connection) -> StoredAttempt:
        Profiles(connection, user_id).version(lock=True)
        last = load_attempt(connection, user_id) or StoredAttempt("", 0, [], 0)
        goes_on = (last.room_id, last.variant) == (room_id, variant)
        stored = StoredAttempt(room_id, variant, last.actions if goes_on else [], last.serial + 1)
        save_attempt(connection, user_id, stored)
        return stored

    return _settled(game, user_id, game.database.write(begin), skips=False)


def press(game: Game, user_id: str, serial: int, action: str) -> SteppedRoom:
    def change(connection: Connection) -> StoredAttempt:
        Profiles(connection, user_id).version(lock=True)
        last = load_attempt(connection, user_id)
        if last is None or last.serial != serial:
            raise Conflict(N_("The room has moved on."))
        actions = {UNDO: last.actions[:-1], RESTART: []}.get(action, last.actions)
        stored = replace(last, actions=actions + [action] * (action in ACTIONS), serial=serial + 1)
        save_attempt(connection, user_id, stored)
        return stored

    if action not in (*ACTIONS, UNDO, RESTART, LOOK, SKIP):
        raise InputError("There is no action {action!r}.", action=action)
    return _settled(game, user_id, game.database.write(change), skips=action == SKIP)


def _settled(game: Game, user_id: str, stored: StoredAttempt, skips: bool) -> SteppedRoom:
    puzzle, guide = (
        game.rooms.find(stored.room_id),
        game.rooms.guide(stored.room_id, stored.variant),
    )
    attempt = Attempt(guide.world)
    for action in stored.actions:
        attempt.act(action)
    may_skip = puzzles.may_skip(game.look(user_id).profile)
    room = SteppedRoom(
        puzzle, guide, attempt, game.rooms.par(puzzle, guide), stored.serial, may_skip
    )
    if not skips and attempt.state.status != SOLVED:
        return room
    solution = puzzles.SolveRoom(
        room=puzzle.id, variant=stored.variant, actions=tuple(attempt.actions)
    )
    notices = game.execute(user_id, puzzles.SkipRoom(room=puzzle.id) if skips else solution).notices
    # Only now is it put away, so a crash in between pays on the next visit.
    cleared = replace(stored, actions=[], serial=stored.serial + 1)
    game.database.write(lambda connection: save_attempt(connection, user_id, cleared))
    return replace(room, is_passed=True, notices=notices)
