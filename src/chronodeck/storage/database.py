"""An open database, and its transactions."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TypeVar

from sqlalchemy import URL, Connection
from sqlalchemy.exc import IntegrityError, InterfaceError, OperationalError, SQLAlchemyError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from chronodeck.content.pack import LoadedPack
from chronodeck.errors import N_, InputError
from chronodeck.storage import engines
from chronodeck.storage.pack_copy import require_own_pack, sync_pack
from chronodeck.storage.revisions import migrate, revision_of

T = TypeVar("T")

_PAUSES = (0.0, 0.02, 0.1)  # in seconds, before each further attempt
_LOST = (IntegrityError, InterfaceError, OperationalError, PoolTimeout)  # a race, or the connection


class Unavailable(InputError):
    """The database did not answer. A command may be sent again under the same key."""


class Database:
    """Opens only for the pack that it was made for."""

    def __init__(self, url: URL, pack: LoadedPack) -> None:
        self.url = url
        self.writes_at_once = url.get_backend_name() == "postgresql"
        # SQLite has one writer; a lock queues this process's threads, where its own would poll.
        is_sqlite = url.get_backend_name() == "sqlite"
        self._writer: AbstractContextManager[object] = (
            threading.Lock() if is_sqlite else nullcontext()
        )
        self._engine = engines.open_engine(url)
        self._for_writes = (
            self._engine.execution_options(writes=True) if is_sqlite else self._engine
        )
        self._for_snapshots = engines.with_snapshots(self._engine)
        # A lone query needs no BEGIN and COMMIT, which would cost twice what it does.
        self._for_queries = self._engine if is_sqlite else engines.open_engine(url, "AUTOCOMMIT")
        try:
            self.take_up(pack)
        except InputError:
            self.close()
            raise

    def take_up(self, pack: LoadedPack) -> None:
        """Migrate, and copy what the tables need of this version of the pack."""
        try:
            with self._writer, engines.setting_up(self._engine) as connection:
                if revision_of(connection) is not None:
                    require_own_pack(connection, pack)
                migrate(connection)
                sync_pack(connection, pack)
        except SQLAlchemyError as error:
            raise engines.unusable(self.url, error) from error

    def write(self, work: Callable[[Connection], T]) -> T:
        """One transaction, begun again if it lost a race or its connection before the commit."""
        return _attempt(self.writing, work)

    def read(self, work: Callable[[Connection], T], snapshot: bool = False) -> T:
        """With `snapshot`, all of its queries see the same moment."""
        return _attempt((self._for_snapshots if snapshot else self._for_queries).begin, work)

    def try_at_once(self, work: Callable[[Connection], bool]) -> bool:
        """Each statement commits by itself. After False, it may have been written or not."""
        try:
            with self._for_queries.connect() as connection:
                return work(connection)
        except _LOST:
            return False

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        with self._writer, self._for_writes.begin() as connection:
            yield connection

    def close(self) -> None:
        self._engine.dispose()
        self._for_queries.dispose()


def _attempt(
    begin: Callable[[], AbstractContextManager[Connection]], work: Callable[[Connection], T]
) -> T:
    pauses = iter(_PAUSES)
    while True:
        is_committing = False
        try:
            with begin() as connection:
                result = work(connection)
                is_committing = True
        except _LOST as error:
            # A commit that failed may have happened, so it is never repeated here.
            pause = None if is_committing else next(pauses, None)
            if pause is None and isinstance(error, IntegrityError):
                raise
            if pause is None:
                raise Unavailable(N_("The database does not answer. Try again soon.")) from error
            time.sleep(pause)
        else:
            return result
