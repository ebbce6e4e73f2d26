"""A PostgreSQL connection that gives up on a server that does not answer.

The server's own timeouts are no help once it hangs, and libpq has none for a query.
"""

import time
from collections.abc import Generator
from typing import Any

import psycopg


class ImpatientConnection(psycopg.Connection[Any]):
    patience = 0.0  # seconds

    def wait(self, gen: Generator[Any, Any, Any], *arguments: Any, **options: Any) -> Any:
        return super().wait(self._in_time(gen), *arguments, **options)

    def _in_time(self, steps: Generator[Any, Any, Any]) -> Generator[Any, Any, Any]:
        """psycopg resumes it several times a second, even while nothing arrives."""
        deadline, ready = time.monotonic() + self.patience, None
        try:
            while time.monotonic() < deadline:
                ready = yield steps.send(ready)
        except StopIteration as end:
            return end.value
        self.pgconn.finish()
        raise psycopg.OperationalError(f"no answer in {self.patience:g} s")


def connect(patience: float, *arguments: Any, **options: Any) -> ImpatientConnection:
    connection = ImpatientConnection.connect(*arguments, **options)
    connection.patience = patience
    # A pooler such as PgBouncer makes up a process id, and may lose prepared statements.
    if connection.execute("SELECT pg_backend_pid()").fetchone() != (connection.info.backend_pid,):
        connection.prepare_threshold = None
    connection.commit()
    return connection
