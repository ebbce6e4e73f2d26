"""An open database, and its transactions."""

import json
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import TypeVar

from sqlalchemy import URL, Connection, select
from sqlalchemy.exc import DBAPIError, IntegrityError, SQLAlchemyError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from chronodeck.content.pack import LoadedPack
from chronodeck.errors import N_, InputError
from chronodeck.storage import engines, schema
from chronodeck.storage.engines import PATIENCE_SECONDS
from chronodeck.storage.pack_copy import require_own_pack, sync_pack
from chronodeck.storage.revisions import migrate, revision_of

T = TypeVar("T")

_PAUSES = (0.0, 0.02, 0.1)  # in seconds, before each further attempt
_NO_ANSWER = N_("The database does not answer. Try again soon.")


class Unavailable(InputError):
    """The game cannot answer just now. A command may be sent again under the same key."""


class Database:
    """Opens only for the pack that it was made for."""

    def __init__(self, url: URL, pack: LoadedPack) -> None:
        self.url = url
        is_sqlite = url.get_backend_name() == "sqlite"
        self.writes_at_once = url.get_backend_name() == "postgresql"
        # SQLite has one writer; a lock queues this process's threads, where its own would poll.
        self._writer = threading.Lock() if is_sqlite else None
        engine = self._engine = engines.open_engine(url, patience=PATIENCE_SECONDS)
        self._for_writes = engine.execution_options(writes=True) if is_sqlite else engine
        self._for_snapshots = engines.with_snapshots(engine)
        # A lone query needs no BEGIN and COMMIT, which would cost twice what it does.
        self._for_queries = (
            engine if is_sqlite else engines.open_engine(url, "AUTOCOMMIT", PATIENCE_SECONDS)
        )
        try:
            self.take_up(pack)
        except InputError:
            self.close()
            raise

    def take_up(self, pack: LoadedPack) -> None:
        """Migrate, and copy what the tables need of this version of the pack."""
        is_in_memory = str(self.url) == engines.IN_MEMORY
        engine = self._engine if is_in_memory else engines.open_engine(self.url)
        try:
            with engines.setting_up(engine) as connection:
                if revision_of(connection) is not None:
                    require_own_pack(connection, pack)
                migrate(connection)
                sync_pack(connection, pack)
        except SQLAlchemyError as error:
            raise engines.unusable(self.url, error) from error
        finally:
            if not is_in_memory:
                engine.dispose()

    def write(self, work: Callable[[Connection], T]) -> T:
        """One transaction, begun again if it lost a race or its connection before the commit."""
        return _attempt(self._writing, work)

    def write_at_once(self, work: Callable[[Connection], T]) -> T:
        """One statement that commits itself. It may be sent again, so it must guard itself."""
        return _attempt(self._for_queries.connect, work)

    def read(self, work: Callable[[Connection], T], snapshot: bool = False) -> T:
        """With `snapshot`, all of its queries see the same moment."""
        return _attempt(self._for_snapshots.begin if snapshot else self._for_queries.connect, work)

    def check(self) -> None:
        """Raises `Unavailable` unless a table can be read."""
        self.read(lambda connection: connection.execute(select(schema.meta)).all())

    @contextmanager
    def _writing(self) -> Iterator[Connection]:
        if self._writer is not None and not self._writer.acquire(timeout=PATIENCE_SECONDS):
            raise Unavailable(_NO_ANSWER)
        try:
            with self._for_writes.begin() as connection:
                yield connection
        finally:
            if self._writer is not None:
                self._writer.release()

    def close(self) -> None:
        self._engine.dispose()
        self._for_queries.dispose()


def _attempt(
    begin: Callable[[], AbstractContextManager[Connection]], work: Callable[[Connection], T]
) -> T:
    pauses, deadline = iter(_PAUSES), time.monotonic() + PATIENCE_SECONDS
    while True:
        is_committing = False
        try:
            with begin() as connection:
                result = work(connection)
                is_committing = True
        except json.JSONDecodeError as error:
            raise _unusable(error) from error
        except (DBAPIError, PoolTimeout) as error:
            # A commit that failed may have happened, so it is never repeated here.
            is_last = is_committing or time.monotonic() >= deadline
            if (pause := None if is_last else next(pauses, None)) is not None:
                time.sleep(pause)
            elif isinstance(error, IntegrityError):
                raise
            elif isinstance(cause := getattr(error, "orig", None), sqlite3.Error):
                raise _unusable(cause) from error
            else:
                # A server's own words may name its address, so they go to the log alone.
                raise Unavailable(_NO_ANSWER) from error
        else:
            return result


def _unusable(cause: Exception) -> Unavailable:
    return Unavailable(N_("The database cannot be used: {cause}."), cause=str(cause))
