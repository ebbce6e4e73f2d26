import json
import os
import shutil
from itertools import count
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings
from sqlalchemy import Engine, event

from chronodeck.cli.main import main
from chronodeck.content.loader import load_pack
from chronodeck.game.rooms.maps import FOLDER_SETTING
from tests.bench import Bench
from tests.player import DATABASE_KINDS, SMALL_PACK, Player, close_games, load_once, open_game
from tools.databases import MariaDB, Postgres, find_program
from tools.install import locked

FIELD_DATA = Path(__file__).parents[2] / "shared" / "field-data"

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"A skipped test fails in CI: {report.longrepr}"
    return report


def pytest_collection_modifyitems(items):
    """The others run while the engine is being compiled."""
    items.sort(key=lambda item: "installed" in item.fixturenames)


@pytest.fixture(autouse=True)
def _own_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("LANG", "C.UTF-8")


@pytest.fixture(scope="session", autouse=True)
def _own_maps(tmp_path_factory):
    """One folder for all processes of the run, so that each room is mapped about once."""
    own = tmp_path_factory.getbasetemp()
    shared = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
    os.environ.setdefault(FOLDER_SETTING, str(shared / "maps"))


@pytest.fixture(scope="session")
def bundled():
    return load_once(None)


@pytest.fixture(scope="session")
def field_path():
    if not FIELD_DATA.is_dir():
        pytest.skip("the field data is not beside the checkout")
    return FIELD_DATA


@pytest.fixture(scope="session")
def field(field_path):
    return load_pack(field_path)


@pytest.fixture(scope="session")
def installed():
    """The script folder of an install from a wheel, once its engine is compiled."""
    if "CHRONODECK_INSTALLED" not in os.environ:
        pytest.skip("`make test` builds the compiled install that this needs")
    scripts = Path(os.environ["CHRONODECK_INSTALLED"])
    for lock in scripts.parent.glob("compiling.lock"):
        with locked(lock):  # free once the compile has ended
            (file,) = scripts.parent.glob("lib/*/site-packages/chronodeck/build.json")
            status = json.loads(file.read_text())
        assert status == {"engine": "compiled"}
    return scripts


@pytest.fixture
def bench(bundled):
    return Bench(bundled.rules, bundled.words)


@pytest.fixture
def write_pack(tmp_path):
    """Writes tables into a folder: `write_pack(skills="id,name,type\\n…")`."""

    def write(folder="pack", **tables):
        path = tmp_path / folder
        path.mkdir(exist_ok=True)
        for name, text in tables.items():
            (path / f"{name}.csv").write_text(text, encoding="utf-8")
        return path

    return write


@pytest.fixture
def player():
    return Player(open_game())


@pytest.fixture(scope="session")
def database_servers():
    """Gives the server of a kind, started on first use."""
    started = {}

    def server(kind):
        if kind not in started:
            made = {"postgres": Postgres, "mariadb": MariaDB}[kind]
            if find_program(made.program) is None:
                pytest.skip(f"{made.program} is not installed")
            started[kind] = made()
        return started[kind]

    yield server
    for each in started.values():
        each.close()


@pytest.fixture
def new_database(database_servers, tmp_path):
    """Makes an empty database of a kind, and gives its `--db`."""
    files = (tmp_path / f"game{number}.db" for number in count())
    yield (
        lambda kind: str(next(files)) if kind == "sqlite" else database_servers(kind).new_database()
    )
    close_games()


@pytest.fixture(params=DATABASE_KINDS)
def any_db(request, new_database):
    return new_database(request.param)


@pytest.fixture
def statements():
    """The SQL that this process sends."""
    sent = []

    def note(_connection, _cursor, statement, *_):
        sent.append(statement)

    event.listen(Engine, "before_cursor_execute", note)
    yield sent
    event.remove(Engine, "before_cursor_execute", note)


@pytest.fixture
def own_pack(tmp_path):
    """A copy of the small pack, to edit."""
    return Path(shutil.copytree(SMALL_PACK, tmp_path / "small"))


@pytest.fixture
def cli(capsys):
    """Runs a command in this process: `cli("deck", …)` gives its code, output and errors."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        captured = capsys.readouterr()
        return Ran(stop.value.code, captured.out, captured.err)

    return run


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)
