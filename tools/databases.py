"""Throwaway PostgreSQL and MariaDB servers on loopback, for tests and the load benchmark."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from itertools import count
from pathlib import Path

from sqlalchemy import NullPool, create_engine
from sqlalchemy.exc import OperationalError

from chronodeck.storage.engines import database_url

_IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0
_START_SECONDS = 60


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def find_program(name: str) -> str | None:
    """Debian keeps database servers off the PATH."""
    folders = [*sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True), "/usr/sbin"]
    return shutil.which(name, path=os.pathsep.join([os.environ["PATH"], *map(str, folders)]))


class Server:
    program: str
    account: str  # neither server runs as root
    address: str
    first_database: str
    stop_signal: int

    def __init__(self) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="chronodeck-db-"))
        self.port = free_port()
        self._user = self.account if _IS_ROOT else None
        self._names = count()
        if self._user:
            shutil.chown(self.folder, self._user)
        subprocess.run(
            self._install(), user=self._user, cwd=self.folder, check=True, capture_output=True
        )
        self.start()

    def _install(self) -> list[str]:
        raise NotImplementedError

    def _command(self) -> list[str]:
        raise NotImplementedError

    def start(self) -> None:
        with (self.folder / "log").open("ab") as log:
            self.process = subprocess.Popen(
                self._command(), user=self._user, cwd=self.folder, stdout=log, stderr=log
            )
        deadline = time.monotonic() + _START_SECONDS
        while True:
            try:
                return self._execute("SELECT 1")
            except OperationalError as error:
                if time.monotonic() > deadline or self.process.poll() is not None:
                    raise RuntimeError((self.folder / "log").read_text()) from error
                time.sleep(0.1)

    def stop(self) -> None:
        """As in a crash, so that the next start has to recover."""
        self.process.send_signal(self.stop_signal)
        self.process.wait()

    def close(self) -> None:
        self.stop()
        shutil.rmtree(self.folder)

    def new_database(self) -> str:
        name = f"game{next(self._names)}"
        self._execute(f"CREATE DATABASE {name}")
        return self._url(name)

    def _url(self, name: str) -> str:
        return f"{self.address}@127.0.0.1:{self.port}/{name}"

    def _execute(self, statement: str) -> None:
        url = database_url(self._url(self.first_database), "")
        with create_engine(url, poolclass=NullPool, isolation_level="AUTOCOMMIT").connect() as link:
            link.exec_driver_sql(statement)


class Postgres(Server):
    program = account = first_database = "postgres"
    address = "postgres://game"
    stop_signal = signal.SIGQUIT

    def _install(self) -> list[str]:
        options = ["--username=game", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"]
        return [str(find_program("initdb")), *options, "data"]

    def _command(self) -> list[str]:
        place = ["-h", "127.0.0.1", "-p", str(self.port), "-k", str(self.folder)]
        return [str(find_program(self.program)), "-D", "data", *place]


class MariaDB(Server):
    program = "mariadbd"
    account = first_database = "mysql"
    address = "mysql://root"
    stop_signal = signal.SIGKILL

    def _install(self) -> list[str]:
        options = ["--auth-root-authentication-method=normal", "--skip-test-db"]
        return [str(find_program("mariadb-install-db")), *self._place(), *options]

    def _command(self) -> list[str]:
        listen = ["--bind-address=127.0.0.1", f"--port={self.port}", f"--socket={self.folder}/s"]
        return [str(find_program(self.program)), *self._place(), *listen]

    def _place(self) -> list[str]:
        # Two servers that share a folder for temporary tables delete each other's.
        folders = [f"--datadir={self.folder}/data", f"--tmpdir={self.folder}"]
        return ["--no-defaults", *folders, "--innodb-log-file-size=8M"]
