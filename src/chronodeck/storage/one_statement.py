"""PostgreSQL takes a command's changes as one statement: one round trip instead of six or more."""

from functools import lru_cache
from typing import Any, NamedTuple

from pydantic_core import to_json
from sqlalchemy import Connection

from chronodeck.storage import schema
from chronodeck.storage.changes import OWN_COLUMNS, Changes

_Shape = tuple[str, str, str, tuple[str, ...]]  # a write's verb, table, key and columns


class SqlGuard(NamedTuple):
    """A query that must find a row. `own` is the hero's id."""

    sql: str
    values: dict[str, Any]


def write_at_once(connection: Connection, user_id: str, changes: Changes, guard: SqlGuard) -> bool:
    """Nothing is written unless the guard holds, and the hero is at the version before."""
    shapes = tuple((w.verb, w.table.name, w.key, tuple(w.rows[0])) for w in changes.writes)
    rows = [[changes.user], *(write.rows for write in changes.writes)]
    values = guard.values | {"own": user_id, "rows": to_json(rows).decode()}
    return connection.exec_driver_sql(_statement(shapes, guard.sql), values).rowcount == 1


@lru_cache(256)
def _statement(shapes: tuple[_Shape, ...], guard: str) -> str:
    """Its names come from the schema alone. Every write waits for the hero's row to be saved."""
    user = schema.user.name
    saved = f"""
        UPDATE "{user}" t SET {_assignments(("version", *sorted(OWN_COLUMNS)))}
        FROM {_given(user, 0)} WHERE t.id = %(own)s AND t.version = r.version - 1
        AND EXISTS ({guard}) RETURNING 1"""
    writes = "".join(f", w{n} AS ({_write(n, *shape)})" for n, shape in enumerate(shapes, 1))
    return f"WITH saved AS ({saved}){writes} SELECT FROM saved"


def _write(place: int, verb: str, table: str, key: str, columns: tuple[str, ...]) -> str:
    given = f"{_given(table, place)} WHERE EXISTS (SELECT FROM saved)"
    if verb == "insert":
        names = ", ".join(f'"{column}"' for column in columns)
        return f'INSERT INTO "{table}" (user_id, {names}) SELECT %(own)s, {names} FROM {given}'
    matched = f'{given} AND t.user_id = %(own)s AND t."{key}" = r."{key}"'
    if verb == "update":
        return f'UPDATE "{table}" t SET {_assignments(columns)} FROM {matched}'
    return f'DELETE FROM "{table}" t USING {matched}'


def _given(table: str, place: int) -> str:
    return f'json_populate_recordset(NULL::"{table}", %(rows)s::json -> {place}) r'


def _assignments(columns: tuple[str, ...]) -> str:
    return ", ".join(f'"{column}" = r."{column}"' for column in columns)
