"""What differs between SQLite, PostgreSQL and MySQL."""

import hashlib
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from platformdirs import user_data_path
from sqlalchemy import URL, Connection, Engine, StaticPool, create_engine, event, make_url
from sqlalchemy.exc import SQLAlchemyError

from chronodeck.errors import InputError, missing_extra

IN_MEMORY = "sqlite://"

# The longest wait for a connection, a lock or an answer: in play, and in a migration or a backup.
PATIENCE_SECONDS = 3
LONG_PATIENCE_SECONDS = 600

_CONNECT_SECONDS = 10
_CONNECTIONS = 8
_IDLE_SECONDS = 3600  # MySQL drops a connection that has been idle for hours
_SETUP_LOCK = 0x6368726F  # any number that no other program on the server uses
# MySQL's own spelling in a URL, which PyMySQL does not know.
_SSL_MODES: dict[str, dict[str, Any]] = {
    "DISABLED": {"ssl_disabled": True},
    "PREFERRED": {},
    "REQUIRED": {"ssl": {"check_hostname": False, "verify_mode": False}},
    "VERIFY_CA": {"ssl_verify_cert": True},
    "VERIFY_IDENTITY": {"ssl_verify_cert": True, "ssl_verify_identity": True},
}
_DRIVERS = {
    "sqlite": "sqlite",
    "postgres": "postgresql+psycopg",
    "postgresql": "postgresql+psycopg",
    "mysql": "mysql+pymysql",
    "mariadb": "mysql+pymysql",
}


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
        url = make_url(given)
        return url.set(drivername=_DRIVERS[url.drivername.partition("+")[0]])
    except (SQLAlchemyError, ValueError, KeyError) as error:
        raise InputError(
            "--db takes a file, or a URL that starts with sqlite://, postgresql:// or mysql://."
        ) from error


def sqlite_file(url: URL) -> Path | None:
    is_file = url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:")
    return Path(url.database or "") if is_file else None


def require_existing(url: URL) -> None:
    if (file := sqlite_file(url)) is not None and not file.exists():
        raise InputError("There is no database at {file}.", file=file)


def unusable(url: URL, error: Exception) -> InputError:
    """A URL prints without its password."""
    cause = getattr(error, "orig", error)
    name = sqlite_file(url) or url.set(query={})
    return InputError("The database {name} cannot be used: {error}", name=name, error=cause)


def open_engine(
    url: URL, isolation: str = "READ COMMITTED", patience: int = LONG_PATIENCE_SECONDS
) -> Engine:
    """By default, a transaction sees what others commit while it waits for a lock."""
    kind = url.get_backend_name()
    try:
        if kind == "sqlite":
            return _sqlite_engine(url, patience)
        engine = (_mysql_engine if kind == "mysql" else _postgres_engine)(
            url,
            patience,
            isolation_level=isolation,
            pool_size=_CONNECTIONS,
            max_overflow=0,
            pool_recycle=_IDLE_SECONDS,
            pool_timeout=patience,
        )
        engine.connect().close()  # a driver refuses an option that it does not know only now
    except ImportError as error:
        raise missing_extra("This database", "mysql" if kind == "mysql" else "postgres") from error
    except (SQLAlchemyError, OSError, TypeError, ValueError) as error:
        raise unusable(url, error) from error
    return engine


def _postgres_engine(url: URL, patience: int, **options: Any) -> Engine:
    from chronodeck.storage import postgres_deadline

    arguments = {"connect_timeout": min(patience, _CONNECT_SECONDS)}
    engine = create_engine(url, connect_args=arguments, **options)

    @event.listens_for(engine, "do_connect")
    def connect(_dialect: object, _record: object, given: list[Any], named: dict[str, Any]) -> Any:
        return postgres_deadline.connect(patience, *given, **named)

    return engine


def _mysql_engine(url: URL, patience: int, **options: Any) -> Engine:
    query = {name.replace("-", "_"): value for name, value in url.query.items()}
    mode = str(query.pop("ssl_mode", "PREFERRED")).upper()
    if mode not in _SSL_MODES:
        raise ValueError(f"ssl-mode is one of {', '.join(_SSL_MODES)}")
    arguments = _SSL_MODES[mode] | {
        "connect_timeout": min(patience, _CONNECT_SECONDS),
        "read_timeout": patience,
        "write_timeout": patience,
    }
    if mode.startswith("VERIFY") and "ssl_ca" in query:
        arguments["ssl_ca"] = query.pop("ssl_ca")
    return create_engine(url.set(query=query), connect_args=arguments, **options)


def with_snapshots(engine: Engine) -> Engine:
    """The same engine, where all the reads of a transaction see one moment."""
    if engine.dialect.name == "sqlite":
        return engine
    return engine.execution_options(isolation_level="REPEATABLE READ")


def for_long_reading(url: URL, spare: Path) -> URL:
    """A reader of SQLite holds up every writer, so it gets a quick copy at `spare`."""
    if (file := sqlite_file(url)) is None:
        return url
    try:
        with (
            closing(sqlite3.connect(file, timeout=LONG_PATIENCE_SECONDS)) as source,
            closing(sqlite3.connect(spare)) as copy,
        ):
            source.backup(copy)
    except sqlite3.Error as error:
        raise unusable(url, error) from error
    return url.set(database=str(spare))


def _sqlite_engine(url: URL, patience: int) -> Engine:
    arguments = {"timeout": patience, "check_same_thread": False, "isolation_level": None}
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


@contextmanager
def setting_up(engine: Engine) -> Iterator[Connection]:
    """A transaction that no other process's set-up runs beside."""
    kind = engine.dialect.name
    with engine.execution_options(writes=True).connect() as connection:
        if kind == "postgresql":
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_SETUP_LOCK})")
        elif kind == "mysql":
            # Locks are the whole server's, and a name has at most 64 characters.
            name = hashlib.sha256(str(engine.url.database).encode()).hexdigest()
            connection.exec_driver_sql(f"SELECT GET_LOCK('{name}', {LONG_PATIENCE_SECONDS})")
        try:
            yield connection
            connection.commit()
        finally:
            if kind == "mysql":
                connection.invalidate()  # which also gives up the lock
