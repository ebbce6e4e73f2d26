"""The rooms that a player is stepping through."""

from dataclasses import asdict, dataclass

from sqlalchemy import Connection, delete, insert, select

from chronodeck.storage.schema import room_attempt


@dataclass(frozen=True)
class StoredAttempt:
    room_id: str
    variant: int
    actions: list[str]
    serial: int  # new each time that a room is entered or passed, so that old buttons can be told


def load_attempts(connection: Connection, user_id: str) -> list[StoredAttempt]:
    rows = connection.execute(select(room_attempt).filter_by(user_id=user_id))
    return [StoredAttempt(row.room_id, row.variant, row.actions, row.serial) for row in rows]


def save_attempt(connection: Connection, user_id: str, attempt: StoredAttempt) -> None:
    connection.execute(delete(room_attempt).filter_by(user_id=user_id, room_id=attempt.room_id))
    connection.execute(insert(room_attempt), asdict(attempt) | {"user_id": user_id})
