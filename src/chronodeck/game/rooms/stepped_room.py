"""A room played one press at a time and kept in the database, so that it outlasts a restart."""

from dataclasses import replace

from sqlalchemy import Connection

from chronodeck.errors import N_, InputError
from chronodeck.game.commands.play import Conflict
from chronodeck.game.rooms.session import Begun, RoomSession, variant_to_enter, visitor
from chronodeck.game.service import Game
from chronodeck.puzzle.attempt import Attempt
from chronodeck.puzzle.room_rules import ACTIONS
from chronodeck.storage.profiles import Profiles
from chronodeck.storage.room_attempts import StoredAttempt, load_attempts, save_attempt

UNDO, RESTART, HINT, SKIP = "undo", "restart", "hint", "skip"


class SteppedRoom(RoomSession):
    def __init__(self, game: Game, user_id: str, stored: StoredAttempt) -> None:
        begun = Begun(stored.variant, stored.actions)
        super().__init__(game, user_id, stored.room_id, begun, stored.in_draft)
        self.serial = stored.serial  # a press must name it

    def open_actions(self) -> list[str]:
        attempt = self.attempt
        if self.is_passed:
            return []
        return [
            *(attempt.rules.legal_actions(attempt.state) if attempt.is_running else ()),
            *((UNDO, RESTART) if attempt.actions else ()),
            HINT,
            *((SKIP,) if self.may_skip else ()),
        ]


def enter_room(game: Game, user_id: str, room_id: str, in_draft: bool = False) -> SteppedRoom:
    """An unfinished attempt goes on where it stopped."""
    profile, puzzle = visitor(game, user_id, room_id, in_draft), game.rooms.find(room_id)

    def begin(connection: Connection) -> StoredAttempt:
        attempts = _locked_attempts(connection, user_id)
        own = (a for a in attempts if (a.room_id, a.in_draft) == (room_id, in_draft))
        last = next((a for a in own if a.actions), None)
        variant = variant_to_enter(profile, puzzle, last.variant if last else None)
        actions = last.actions if last and last.variant == variant else []
        stored = StoredAttempt(room_id, variant, actions, _next_serial(attempts), in_draft)
        save_attempt(connection, user_id, stored)
        return stored

    return _settled(game, user_id, game.database.write(begin), skips=False)


def press(game: Game, user_id: str, serial: int, action: str) -> SteppedRoom:
    def change(connection: Connection) -> tuple[StoredAttempt, str | None]:
        last = next((a for a in _locked_attempts(connection, user_id) if a.serial == serial), None)
        if last is None:
            raise Conflict(N_("The room has moved on."))
        attempt = Attempt(game.rooms.guide(last.room_id, last.variant).rules, last.actions)
        if action in ACTIONS:
            attempt.act(action)
        elif action in (UNDO, RESTART):
            (attempt.undo if action == UNDO else attempt.restart)()
        stored = replace(last, actions=attempt.actions)
        save_attempt(connection, user_id, stored)
        return stored, attempt.refused

    if action not in (*ACTIONS, UNDO, RESTART, HINT, SKIP):
        raise InputError("There is no action {action!r}.", action=action)
    stored, refused = game.database.write(change)
    room = _settled(game, user_id, stored, skips=action == SKIP)
    room.attempt.refused = refused  # what is stored holds it as a wait
    return room


def _locked_attempts(connection: Connection, user_id: str) -> list[StoredAttempt]:
    Profiles(connection, user_id).version(lock=True)
    return load_attempts(connection, user_id)


def _next_serial(attempts: list[StoredAttempt]) -> int:
    return max((attempt.serial for attempt in attempts), default=0) + 1


def _settled(game: Game, user_id: str, stored: StoredAttempt, skips: bool) -> SteppedRoom:
    room = SteppedRoom(game, user_id, stored)
    (room.skip if skips else room.pay_if_solved)()

    def put_away(connection: Connection) -> None:
        serial = _next_serial(_locked_attempts(connection, user_id))
        save_attempt(connection, user_id, replace(stored, actions=[], serial=serial))

    # Only once it is paid, so that after a crash in between, the next entry pays.
    if room.is_passed:
        game.database.write(put_away)
    return room
