"""The one room that a player is stepping through."""

from dataclasses import asdict, dataclass

from sqlalchemy import Connection, delete, insert, select

from chronodeck.storage.schema import room_attempt


@dataclass(frozen=True)
class StoredAttempt:
    room_id: str
    variant: int
    actions: list[str]
    serial: int  # rises with every change, so that a stale button can be told


def load_attempt(connection: Connection, user_id: str) -> StoredAttempt | None:
    row = connection.execute(select(room_attempt).filter_by(user_id=user_id)).first()
    return None if row is None else StoredAttempt(row.room_id, row.variant, row.actions, row.serial)


def save_attempt(connection: Connection, user_id: str, attempt: StoredAttempt) -> None:
    connection.execute(delete(room_attempt).filter_by(user_id=user_id))
    connection.execute(insert(room_attempt), asdict(attempt) | {"user_id": user_id})
