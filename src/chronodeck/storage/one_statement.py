"""A command's changes as one statement for PostgreSQL, where a transaction takes seven or more."""

from functools import lru_cache

from pydantic_core import to_json
from sqlalchemy import Connection

from chronodeck.storage import schema
from chronodeck.storage.changes import Changes

_Columns = tuple[str, ...]
_Shape = tuple[str, str, str, _Columns]  # a write's verb, table, key and columns


def write(connection: Connection, user_id: str, changes: Changes, key: str) -> bool:
    """Nothing is written unless the hero is at the version before, and has not used the key."""
    shapes = tuple((w.verb, w.table.name, w.key, tuple(w.rows[0])) for w in changes.writes)
    rows = to_json([[changes.user], *(each.rows for each in changes.writes)]).decode()
    statement = _statement(tuple(changes.user), shapes)
    values = {"own": user_id, "key": key, "rows": rows}
    return connection.exec_driver_sql(statement, values).rowcount == 1


@lru_cache(256)
def _statement(columns: _Columns, shapes: tuple[_Shape, ...]) -> str:
    """Its names come from the schema alone. Every write waits for the hero's row to be saved."""
    user, command = schema.user.name, schema.command.name
    saved = f"""
        UPDATE "{user}" t SET {_assignments(columns)} FROM {_given(user, 0)}
        WHERE t.id = %(own)s AND t.version = r.version - 1 AND NOT EXISTS (
            SELECT FROM "{command}" WHERE user_id = %(own)s AND idempotency_key = %(key)s
        ) RETURNING 1"""
    writes = "".join(f", w{n} AS ({_write(n, *shape)})" for n, shape in enumerate(shapes, 1))
    return f"WITH saved AS ({saved}){writes} SELECT FROM saved"


def _write(place: int, verb: str, table: str, key: str, columns: _Columns) -> str:
    given = f"{_given(table, place)} WHERE EXISTS (SELECT FROM saved)"
    if verb == "insert":
        names = ", ".join(f'"{column}"' for column in columns)
        return f'INSERT INTO "{table}" (user_id, {names}) SELECT %(own)s, {names} FROM {given}'
    matched = f'{given} AND t.user_id = %(own)s AND t."{key}" = r."{key}"'
    if verb == "update":
        return f'UPDATE "{table}" t SET {_assignments(columns)} FROM {matched}'
    return f'DELETE FROM "{table}" t USING {matched}'


def _given(table: str, place: int) -> str:
    """The rows of one write, typed as their table is."""
    return f'json_populate_recordset(NULL::"{table}", %(rows)s::json -> {place}) r'


def _assignments(columns: _Columns) -> str:
    return ", ".join(f'"{column}" = r."{column}"' for column in columns)
