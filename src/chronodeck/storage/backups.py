"""A whole database as one file, which restores into any kind of database.

The file is gzipped JSON, a value a line: a header, then each table's name and columns followed by
its rows, and last the number of rows. Tables are read as the database has them, so a backup never
migrates anything.
"""

import gzip
import json
import os
import tempfile
import zlib
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby, islice
from pathlib import Path
from typing import IO, Any

from sqlalchemy import JSON, URL, Boolean, Column, Connection, Engine, MetaData, Table, func, select
from sqlalchemy.exc import SQLAlchemyError

from chronodeck.errors import InputError, Message, message_of
from chronodeck.storage import engines, schema
from chronodeck.storage.revisions import VERSION_TABLE, known_revisions, migrate, revision_of

FORMAT = 2  # the first had no count at its end
_KIND = "chronodeck-backup"
_ROWS_AT_ONCE = 2000
# MySQL may have been told to keep the names of tables in lower case.
_NAMES = {name.lower(): name for name in schema.metadata.tables}


def back_up(url: URL, file: Path) -> int:
    """Safe while the game runs. Returns the number of rows."""
    if file.exists():
        raise InputError("{file} is there already; a backup never replaces a file.", file=file)
    engines.require_existing(url)
    try:
        with (
            tempfile.TemporaryDirectory(dir=file.parent) as folder,
            _opened(engines.for_long_reading(url, Path(folder) / f"{file.name}.db")) as engine,
            engines.with_snapshots(engine).begin() as connection,
        ):
            draft = Path(folder) / file.name
            draft.touch(mode=0o600)  # it holds password hashes
            with draft.open("wb") as raw:
                with gzip.open(raw, "wt", encoding="utf-8") as lines:
                    count = _dump(connection, lines)
                raw.flush()
                os.fsync(raw.fileno())
            draft.replace(file)
    except OSError as error:
        raise InputError(
            "{file} cannot be written ({error}).", file=file, error=error.strerror
        ) from error
    return count


def restore(file: Path, url: URL) -> int:
    """Into an empty database only. Returns the number of rows."""
    deque(_entries(file), maxlen=0)  # a damaged file is found out before any table is made
    entries = _entries(file)
    header = next(entries)
    with _opened(url) as engine, engines.setting_up(engine) as connection:
        if revision_of(connection) is not None:
            raise InputError("A backup restores into an empty database; this one was not changed.")
        migrate(connection, header["revision"])
        count = _load(connection, entries)
        migrate(connection)
    return count


@contextmanager
def _opened(url: URL) -> Iterator[Engine]:
    engine = engines.open_engine(url)
    try:
        yield engine
    except SQLAlchemyError as error:
        raise engines.unusable(url, error) from error
    finally:
        engine.dispose()


def _tables(connection: Connection) -> dict[str, Table]:
    """Those that others refer to come first."""
    metadata = MetaData()
    metadata.reflect(connection, only=lambda name, _: name != VERSION_TABLE)
    for table in metadata.sorted_tables:
        for column in table.c:
            if isinstance(column.type, JSON):
                column.type = JSON(none_as_null=True)
    return {_known_as(table.name): table for table in metadata.sorted_tables}


def _known_as(name: str) -> str:
    return _NAMES.get(name.lower(), name)


def _dump(connection: Connection, lines: IO[str]) -> int:
    revision = revision_of(connection)
    if revision is None:
        raise InputError("The database is empty.")
    print(json.dumps({"kind": _KIND, "format": FORMAT, "revision": revision}), file=lines)
    count = 0
    for name, table in _tables(connection).items():
        print(json.dumps({"table": name, "columns": table.c.keys()}), file=lines)
        rows = select(table).order_by(*table.primary_key).execution_options(yield_per=_ROWS_AT_ONCE)
        for row in connection.execute(rows):
            print(json.dumps(list(map(_portable, table.c, row))), file=lines)
            count += 1
    print(json.dumps({"rows": count}), file=lines)
    return count


def _portable(column: Column[Any], value: object) -> object:
    """JSON goes as text, which is all that MariaDB knows it as."""
    return json.dumps(value) if isinstance(column.type, JSON) and value is not None else value


def _native(column: Column[Any], value: Any) -> object:
    if value is not None and isinstance(column.type, JSON):
        return json.loads(value)
    return bool(value) if value is not None and isinstance(column.type, Boolean) else value


def _entries(file: Path) -> Iterator[Any]:
    try:
        with gzip.open(file, "rt", encoding="utf-8") as lines:
            header = json.loads(next(lines, "{}"))
            if not isinstance(header, dict) or header.get("kind") != _KIND:
                raise ValueError(Message("it has no backup's header"))
            is_known = header["format"] <= FORMAT and header["revision"] in known_revisions()
            if is_known:
                yield header
                yield from _up_to_the_count(map(json.loads, lines), header["format"] > 1)
    except (OSError, EOFError, KeyError, TypeError, ValueError, zlib.error) as error:
        raise InputError(
            "{file} is no whole backup: {error}.", file=file, error=message_of(error)
        ) from error
    if not is_known:
        raise InputError("The backup is from a newer release of Chronodeck.")


def _up_to_the_count(entries: Iterator[Any], has_count: bool) -> Iterator[Any]:
    rows, columns = 0, None
    for entry in entries:
        if isinstance(entry, list):
            rows += 1
            if len(entry) != columns:
                raise ValueError(Message("a row does not fit its table"))
        elif entry == {"rows": rows}:
            return
        elif "rows" in entry:
            raise ValueError(Message("some of its rows are missing"))
        else:
            columns = len(entry["columns"])
        yield entry
    if has_count:
        raise ValueError(Message("its end is missing"))


def _load(connection: Connection, entries: Iterator[Any]) -> int:
    tables = _tables(connection)
    count, unread = 0, set(tables)
    for is_heading, group in groupby(entries, key=lambda entry: isinstance(entry, dict)):
        if is_heading:
            for heading in group:
                name = _known_as(heading["table"])
                if name not in unread or not set(heading["columns"]) <= set(tables[name].c.keys()):
                    raise InputError("The backup's table {name} is not Chronodeck's.", name=name)
                unread.remove(name)
                table = tables[name]
                columns = [table.c[each] for each in heading["columns"]]
            continue
        while rows := list(islice(group, _ROWS_AT_ONCE)):
            values = [
                {c.name: _native(c, v) for c, v in zip(columns, r, strict=True)} for r in rows
            ]
            connection.execute(table.insert(), values)
            count += len(rows)
        _advance_serial(connection, table)
    if unread:
        raise InputError("The backup is not whole: it has no table {name}.", name=min(unread))
    return count


def _advance_serial(connection: Connection, table: Table) -> None:
    """PostgreSQL alone does not count on from the ids that were written."""
    serial = table.autoincrement_column
    if connection.dialect.name == "postgresql" and serial is not None:
        sequence = func.pg_get_serial_sequence(f'"{table.name}"', serial.name)
        connection.execute(select(func.setval(sequence, func.max(serial))))
