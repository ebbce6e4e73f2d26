"""Reading and writing profiles, their ledger and their record of commands."""

from functools import cache
from typing import Any

from sqlalchemy import (
    Connection,
    Executable,
    Table,
    bindparam,
    delete,
    func,
    insert,
    select,
    update,
)

from chronodeck.progression.profile import Profile
from chronodeck.storage import schema
from chronodeck.storage.changes import MAPPINGS, OWN_COLUMNS, Changes, Stored
from chronodeck.storage.one_statement import SqlGuard, write_at_once

# A retry older than this many commands meets the version guard instead.
KEYS_KEPT = 1000
_KEYS_DROPPED_EVERY = 100

# Built once, since building a statement takes longer than running it.
_IS_OWN = schema.user.c.id == bindparam("own")
_USER = select(schema.user).where(_IS_OWN)
_VERSION = select(schema.user.c.version).where(_IS_OWN)
_LOCKED_VERSION = _VERSION.with_for_update()
_UPDATE_USER = update(schema.user).where(_IS_OWN)
_RECALL = select(schema.command).filter_by(
    user_id=bindparam("own"), idempotency_key=bindparam("key")
)


@cache
def _rows_of(table: Table, key: str) -> Executable:
    return select(table).where(table.c.user_id == bindparam("own")).order_by(table.c[key])


@cache
def _statement(verb: str, table: Table, key: str) -> Executable:
    if verb == "insert":
        return insert(table)
    is_row = (table.c.user_id == bindparam("own"), table.c[key] == bindparam("item"))
    return (update(table) if verb == "update" else delete(table)).where(*is_row)


class Profiles:
    """One player's rows, within one transaction."""

    def __init__(self, connection: Connection, user_id: str) -> None:
        self._connection = connection
        self.user_id = user_id
        self._own = {"own": user_id}

    def version(self, lock: bool = False) -> int | None:
        """The lock is what keeps one player's commands in single file, across all processes."""
        query = _LOCKED_VERSION if lock else _VERSION
        version: int | None = self._connection.scalar(query, self._own)
        return version

    def load(self) -> Stored | None:
        """Under the lock, or in a snapshot."""
        row = self._connection.execute(_USER, self._own).mappings().first()
        if row is None:
            return None
        data: dict[str, Any] = {column: row[column] for column in OWN_COLUMNS}
        for field, (table, key, value) in MAPPINGS.items():
            rows = self._connection.execute(_rows_of(table, key), self._own).mappings()
            data[field] = {each[key]: each[value] for each in rows}
        data["deck"] = list(data["deck"].values())
        data["books"] = set(data["books"])
        return Stored(Profile.model_validate(data), row["version"])

    def save(self, changes: Changes) -> None:
        """Under the lock."""
        owner = {"user_id": self.user_id}
        if changes.is_first:
            self._connection.execute(insert(schema.user), changes.user | {"id": self.user_id})
        else:
            self._connection.execute(_UPDATE_USER, changes.user | self._own)
        for write in changes.writes:
            rows = [
                row | (self._own | {"item": row[write.key]} if write.key else owner)
                for row in write.rows
            ]
            self._connection.execute(_statement(write.verb, write.table, write.key), rows)
        self._drop_old_keys(changes.version)

    def save_at_once(self, changes: Changes, guard: SqlGuard) -> bool:
        """For PostgreSQL, with no lock or transaction. False if nothing was saved."""
        if is_saved := write_at_once(self._connection, self.user_id, changes, guard):
            self._drop_old_keys(changes.version)
        return is_saved

    def gold_totals(self) -> tuple[int, int]:
        """All that was earned, and all that was spent."""
        amount = schema.ledger.c.amount
        total = select(func.sum(amount)).where(schema.ledger.c.user_id == self.user_id)
        earned = self._connection.scalar(total.where(amount > 0)) or 0
        return int(earned), -int(self._connection.scalar(total.where(amount < 0)) or 0)

    def recall(self, key: str) -> tuple[str, list[Any]] | None:
        """The digest and the notices of the command that had this idempotency key."""
        row = self._connection.execute(_RECALL, self._own | {"key": key}).first()
        return None if row is None else (row.digest, row.notices)

    def _drop_old_keys(self, version: int) -> None:
        if version % _KEYS_DROPPED_EVERY == 0:
            table = schema.command
            too_old = table.c.version <= version - KEYS_KEPT
            self._connection.execute(delete(table).filter_by(user_id=self.user_id).where(too_old))
