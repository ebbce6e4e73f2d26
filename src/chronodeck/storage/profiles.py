"""Reading and writing profiles, their ledger and their record of commands."""

from functools import cache
from typing import Any

from pydantic import ValidationError
from sqlalchemy import (
    Connection,
    Executable,
    Table,
    bindparam,
    delete,
    exists,
    func,
    insert,
    select,
    update,
)

from chronodeck.errors import N_, InputError
from chronodeck.progression.profile import Profile
from chronodeck.storage import one_statement, schema
from chronodeck.storage.changes import MAPPINGS, OWN_COLUMNS, Changes, Stored

# Of older commands, a retry meets the version guard instead, and the ledger keeps only the sums.
COMMANDS_KEPT = 1000
_FORGETS_EVERY = 100  # commands

# Built once, since building a statement takes longer than running it.
_IS_OWN = schema.user.c.id == bindparam("own")
_USER = select(schema.user).where(_IS_OWN)
_VERSION = select(schema.user.c.version).where(_IS_OWN)
_LOCKED_VERSION = _VERSION.with_for_update()
_INSERT_USER = insert(schema.user).values(
    is_ranked=exists().where(schema.account.c.hero_id == bindparam("own"))
)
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


def _is_time_to_forget(version: int) -> bool:
    return version % _FORGETS_EVERY == 0 and version > COMMANDS_KEPT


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
        try:
            return Stored(Profile.model_validate(data), row["version"])
        except ValidationError as error:
            field = ".".join(map(str, error.errors()[0]["loc"]))
            raise InputError(N_("The stored hero is damaged ({field})."), field=field) from error

    def save(self, changes: Changes) -> None:
        """Under the lock."""
        owner = {"user_id": self.user_id}
        if changes.is_first:
            self._connection.execute(_INSERT_USER, changes.user | self._own | {"id": self.user_id})
        else:
            self._connection.execute(_UPDATE_USER, changes.user | self._own)
        for write in changes.writes:
            rows = [
                row | (self._own | {"item": row[write.key]} if write.key else owner)
                for row in write.rows
            ]
            self._connection.execute(_statement(write.verb, write.table, write.key), rows)
        if _is_time_to_forget(changes.version):
            self._forget_up_to(changes.version - COMMANDS_KEPT)

    def save_at_once(self, changes: Changes, key: str) -> bool:
        """With no lock or transaction, on PostgreSQL. False if it takes `save` after all."""
        return not _is_time_to_forget(changes.version) and one_statement.write(
            self._connection, self.user_id, changes, key
        )

    def gold_totals(self, up_to: int | None = None) -> tuple[int, int]:
        """All that was earned, and all that was spent, by default up to the latest version."""
        ledger = schema.ledger.c
        total = select(func.sum(ledger.amount)).where(ledger.user_id == self.user_id)
        total = total if up_to is None else total.where(ledger.version <= up_to)
        earned = self._connection.scalar(total.where(ledger.amount > 0)) or 0
        return int(earned), -int(self._connection.scalar(total.where(ledger.amount < 0)) or 0)

    def recall(self, key: str) -> tuple[str, list[Any]] | None:
        """The digest and the notices of the command that had this idempotency key."""
        row = self._connection.execute(_RECALL, self._own | {"key": key}).first()
        return None if row is None else (row.digest, row.notices)

    def _forget_up_to(self, version: int) -> None:
        earned, spent = self.gold_totals(version)
        for table in (schema.command, schema.ledger):
            own = delete(table).filter_by(user_id=self.user_id)
            self._connection.execute(own.where(table.c.version <= version))
        summary = {"user_id": self.user_id, "version": version, "reason": "earlier"}
        rows = [summary | {"entry": n, "amount": total} for n, total in enumerate((earned, -spent))]
        self._connection.execute(insert(schema.ledger), rows)
