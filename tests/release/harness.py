"""Servers, databases and records, handled the same way when a release is pinned and when it is tested."""

import gzip
import json
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import psycopg
import pymysql
from pymysql.constants.CLIENT import MULTI_STATEMENTS

from tests.player import query
from tools.databases import free_port

STORED = Path(__file__).parent / "stored"
RELEASES = sorted(folder.name for folder in STORED.glob("*/"))
PASSWORD = "only for this test"

_START_SECONDS = 120
_SERVER_FLAGS = {
    "play": ("--no-browser", "--reload"),
    "serve": ("--host", "127.0.0.1", "--workers", "1", "--proxy", "127.0.0.1"),
}


def read_record(file):
    return json.loads(gzip.decompress(file.read_bytes()))


def write_record(file, data):
    file.write_bytes(gzip.compress(json.dumps(data, ensure_ascii=False).encode(), mtime=0))


def server_arguments(command, db, pack, port):
    chosen = () if pack is None else ("--pack", str(pack))
    return [command, "--port", str(port), "--db", str(db), *chosen, *_SERVER_FLAGS[command]]


@contextmanager
def running(command, db, pack=None):
    """A client of `chronodeck play` or `chronodeck serve`."""
    port = free_port()
    arguments = [sys.executable, "-m", "chronodeck", *server_arguments(command, db, pack, port)]
    with (
        tempfile.TemporaryFile("w+") as log,
        subprocess.Popen(arguments, stdout=log, stderr=log) as server,
        httpx.Client(
            base_url=f"http://127.0.0.1:{port}",
            timeout=_START_SECONDS,
            trust_env=False,
            verify=False,
        ) as client,
    ):
        try:
            deadline = time.monotonic() + _START_SECONDS
            while not _is_up(client):
                if server.poll() is not None or time.monotonic() > deadline:
                    log.seek(0)
                    raise RuntimeError(f"`{command}` did not start:\n{log.read()}")
                time.sleep(0.05)
            yield client
        finally:
            server.terminate()


def _is_up(client):
    try:
        return client.get("/health").is_success
    except httpx.TransportError:
        return False


def get(path, session="", **params):
    return {"method": "GET", "url": path, "params": params, "headers": _cookie(session)}


def post(path, body=None, session="", key=None):
    headers = _cookie(session) | ({"Idempotency-Key": key} if key else {})
    return {"method": "POST", "url": path, "json": body, "headers": headers}


def command(type_, session="", key=None, **fields):
    return post("/api/commands", {"command": {"type": type_, **fields}}, session, key)


def _cookie(session):
    return {"Cookie": f"chronodeck={session}"} if session else {}


def send(client, request):
    """A request is plain data, so that it can be stored. Only its own cookie is sent."""
    client.cookies.clear()
    response = client.request(**request)
    assert response.status_code == 200, (request, response.status_code, response.text)
    return response


def load_dump(file, kind, db):
    sql = gzip.decompress(file.read_bytes()).decode()
    if kind == "sqlite":
        with closing(sqlite3.connect(db)) as connection:
            connection.executescript(sql)
    elif kind == "postgres":
        # Lines that start with a backslash are for psql, not for the server.
        lines = (line for line in sql.splitlines() if not line.startswith("\\"))
        with psycopg.connect(db) as connection:
            connection.execute("\n".join(lines))
    else:
        url = urlsplit(db)
        place = {"host": url.hostname, "port": url.port, "user": url.username}
        with pymysql.connect(
            **place, database=url.path[1:], client_flag=MULTI_STATEMENTS, autocommit=True
        ) as connection:
            cursor = connection.cursor()
            cursor.execute(sql)
            while cursor.nextset():
                pass


def rows_of(db, table, columns, key):
    """The same values from each kind of database, by the row's primary key."""
    names = ", ".join(f'"{column}"' for column in columns)
    found = query(db, f'SELECT {names} FROM "{table}"')
    rows = [dict(zip(columns, map(_portable, row), strict=True)) for row in found]
    return sorted(rows, key=lambda row: [row[column] for column in key])


def _portable(value):
    if isinstance(value, str) and value.startswith(("[", "{")):
        return json.loads(value)
    return int(value) if isinstance(value, bool) else value
