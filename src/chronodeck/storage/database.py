"""Opening a database, bringing it up to date, and its transactions."""

import hashlib
import re
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from platformdirs import user_data_path
from sqlalchemy import URL, Connection, Engine, StaticPool, create_engine, event, inspect, make_url
from sqlalchemy.exc import SQLAlchemyError

from chronodeck.content.pack import LoadedPack
from chronodeck.errors import InputError
from chronodeck.storage.pack_copy import sync_pack

IN_MEMORY = "sqlite://"

_MIGRATIONS = Path(__file__).parent / "migrations"
_LOCK_WAIT_SECONDS = 30


def data_folder() -> Path:
    return user_data_path("chronodeck", appauthor=False)


def database_url(given: str | None, pack_id: str) -> URL:
    """`given` is a URL or a SQLite file. By default each pack has a file in the data folder."""
    if given is None:
        name = re.sub(r"[^\w-]", "_", pack_id.lower())[:50]
        if name != pack_id:
            name += "-" + hashlib.sha256(pack_id.encode()).hexdigest()[:8]
        given = str(data_folder() / f"{name}.db")
    if "://" not in given:
        return URL.create("sqlite", database=str(Path(given).expanduser()))
    try:
        return make_url(given)
    except (SQLAlchemyError, ValueError) as error:
        raise InputError("--db takes a URL such as sqlite:///game.db, or a file.") from error


def sqlite_file(url: URL) -> Path | None:
    is_file = url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:")
    return Path(url.database or "") if is_file else None


class Database:
    """Opens only for the pack that it was made for."""

    def __init__(self, url: URL, pack: LoadedPack) -> None:
        self.url = url
        # SQLite has one writer; a lock queues this process's threads, where its own would poll.
        is_sqlite = url.get_backend_name() == "sqlite"
        self._writer: AbstractContextManager[object] = (
            threading.Lock() if is_sqlite else nullcontext()
        )
        try:
            self._engine = (
                _sqlite_engine(url) if is_sqlite else create_engine(url, pool_pre_ping=True)
            )
        except (SQLAlchemyError, ImportError, OSError) as error:
            raise self._unusable(error) from error
        try:
            with self.writing() as connection:
                _migrate(connection)
                sync_pack(connection, pack)
        except SQLAlchemyError as error:
            self.close()
            raise self._unusable(getattr(error, "orig", error)) from error
        except InputError:
            self.close()
            raise

    def _unusable(self, error: object) -> InputError:
        name = sqlite_file(self.url) or self.url
        return InputError("The database {name} cannot be opened: {error}", name=name, error=error)

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        with self._writer, self._engine.execution_options(writes=True).begin() as connection:
            yield connection

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._engine.begin() as connection:
            yield connection

    def close(self) -> None:
        self._engine.dispose()


def _sqlite_engine(url: URL) -> Engine:
    arguments = {"timeout": _LOCK_WAIT_SECONDS, "check_same_thread": False, "isolation_level": None}
    if (file := sqlite_file(url)) is None:
        engine = create_engine(url, connect_args=arguments, poolclass=StaticPool)
    else:
        file.parent.mkdir(parents=True, exist_ok=True)
        engine = create_engine(url, connect_args=arguments, max_overflow=-1)

    @event.listens_for(engine, "connect")
    def enforce_keys(connection: sqlite3.Connection, _: object) -> None:
        connection.execute("PRAGMA foreign_keys = ON")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        # A writer takes the lock first, so that what it reads cannot go stale.
        writes = connection.get_execution_options().get("writes")
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")

    return engine


def _migrate(connection: Connection) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    current = MigrationContext.configure(connection).get_current_revision()
    if current is None and inspect(connection).get_table_names():
        raise InputError("The database holds another program's tables; it was not changed.")
    if current is not None and current not in known:
        raise InputError("The database is from a newer release of Chronodeck; it was not changed.")
    command.upgrade(config, "head")
