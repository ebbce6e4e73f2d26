"""The rooms that a player is stepping through."""

from dataclasses import asdict, dataclass

from sqlalchemy import Connection, delete, insert, select

from chronodeck.storage.schema import draft_room_attempt, room_attempt

_TABLES = {False: room_attempt, True: draft_room_attempt}


@dataclass(frozen=True)
class StoredAttempt:
    room_id: str
    variant: int
    actions: list[str]
    serial: int  # new each time that a room is entered or passed, so that old buttons can be told
    in_draft: bool = False


def load_attempts(connection: Connection, user_id: str) -> list[StoredAttempt]:
    return [
        StoredAttempt(row.room_id, row.variant, row.actions, row.serial, in_draft)
        for in_draft, table in _TABLES.items()
        for row in connection.execute(select(table).filter_by(user_id=user_id))
    ]


def save_attempt(connection: Connection, user_id: str, attempt: StoredAttempt) -> None:
    row = asdict(attempt) | {"user_id": user_id}
    table = _TABLES[bool(row.pop("in_draft"))]
    connection.execute(delete(table).filter_by(user_id=user_id, room_id=attempt.room_id))
    connection.execute(insert(table), row)
