"""The cache of engines and the background compile, on a toy package and a stand-in for mypyc."""

import fcntl
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import chronodeck
from chronodeck.lab.runner import engine_status
from chronodeck.text.language import Language
from chronodeck.web.jobs import JobQueue
from tests.bot.discord_world import in_a_loop
from tests.waiting import wait_until
from tools.engine import cache
from tools.engine.deliver import deliver
from tools.install import locked

TOY = {
    "__init__.py": '"""A toy."""\n',
    "battle/__init__.py": "",
    "battle/turn.py": "from chronodeck import events\nFORM = 'interpreted'\n",
    "battle/late.py": "FORM = 'interpreted'\n",
    "events.py": "from .errors import *\n",
    "errors.py": "",
    "server.py": "",
    "web/page.css": "",
    "packs/skills.csv": "",
}
# It counts its runs, then obeys the files beside it.
STAND_IN = """
import pathlib, sys, time
here = pathlib.Path(__file__).parent
with (here / "runs").open("a") as runs:
    runs.write("x")
while (here / "hold").exists():
    time.sleep(0.01)
if (here / "fail").exists():
    sys.exit("turn.c:1: error: out of luck")
for module in pathlib.Path("lib/chronodeck/battle").glob("*.py"):
    module.write_text(module.read_text().replace("interpreted", "compiled"))
"""


class Toy:
    def __init__(self, folder):
        self.folder, self.package = folder, folder / "site" / "chronodeck"
        self.install()

    def install(self, **changes):
        for name, text in (TOY | changes).items():
            (self.package / name).parent.mkdir(parents=True, exist_ok=True)
            (self.package / name).write_text(text)
        cache.write_status(self.package, engine="compiling")

    def deliver(self):
        return deliver(self.folder, self.package)

    def python(self, program):
        command = [sys.executable, "-SBc", program]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        return subprocess.Popen(command, cwd=self.package.parent, **pipes)

    @property
    def form(self):
        process = self.python("from chronodeck.battle import turn; print(turn.FORM, end='')")
        return process.communicate()[0]

    @property
    def compiles(self):
        return len((self.folder / "runs").read_text())


@pytest.fixture
def toy(tmp_path, monkeypatch):
    (tmp_path / "build.py").write_text(STAND_IN)
    (tmp_path / "runs").touch()
    monkeypatch.setattr(cache, "BUILD", tmp_path / "build.py")
    monkeypatch.setenv("CHRONODECK_ENGINE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("CC", "echo cc 1.0")
    toy = Toy(tmp_path)
    monkeypatch.setattr(engine_status, "STATUS_FILE", toy.package / "build.json")
    monkeypatch.setattr(engine_status, "COMPILE_LOCK", tmp_path / "compiling.lock")
    yield toy
    (tmp_path / "hold").unlink(missing_ok=True)


@pytest.mark.parametrize(
    ("file", "compiles"),
    [
        *[(file, 1) for file in ("web/page.css", "packs/skills.csv", "server.py", "__init__.py")],
        *[(file, 2) for file in ("battle/turn.py", "battle/new.py", "events.py", "errors.py")],
    ],
)
def test_only_an_edit_to_the_engine_or_its_imports_compiles_it_again(toy, file, compiles):
    toy.deliver()
    toy.install(**{file: TOY.get(file, "") + "# edited\n"})
    assert (toy.deliver(), toy.form, toy.compiles) == (True, "compiled", compiles)


def test_another_compiler_or_other_flags_make_another_engine(toy, monkeypatch):
    keys = {cache.key(toy.package)}
    for name, value in (("CC", "echo cc 2.0"), ("CFLAGS", "-march=native")):
        monkeypatch.setenv(name, value)
        keys.add(cache.key(toy.package))
    cache.BUILD.write_text("FLAGS = []")
    assert len(keys | {cache.key(toy.package)}) == 4


def test_the_real_engine_is_keyed_by_none_of_the_layers_above_it():
    sources = cache.engine_sources(Path(chronodeck.__file__).parent)
    assert {file.parts[0] for file in sources} == {"battle", "errors.py", "events.py"}


def test_the_cache_drops_the_engine_that_was_used_longest_ago(toy, monkeypatch):
    monkeypatch.setattr(cache, "ENGINES_KEPT", 2)
    entries = {}
    for moment, edition in enumerate("abac"):
        toy.install(**{"errors.py": f"# {edition}"})
        entries[edition] = cache.compiled_engine(toy.package).parent
        for entry in entries.values():
            if entry.exists():  # ages them, since a file system's clock may be coarse
                os.utime(entry, (moment, entry.stat().st_mtime - 10))
    assert [edition for edition, entry in entries.items() if entry.exists()] == ["a", "c"]


def test_two_installs_at_once_share_one_compile(toy):
    with ThreadPoolExecutor(2) as threads:
        first, second = threads.map(cache.compiled_engine, [toy.package] * 2)
    assert (first, toy.compiles) == (second, 1)


def test_what_a_killed_compile_left_is_not_taken_for_an_engine(toy):
    left = toy.folder / "cache" / cache.key(toy.package) / "scratch" / "engine" / "battle"
    left.mkdir(parents=True)
    assert not cache.is_cached(toy.package)
    assert (toy.deliver(), toy.form, toy.compiles) == (True, "compiled", 1)


def test_a_process_keeps_the_engine_that_it_started_with(toy):
    running = toy.python(
        "from chronodeck.battle import turn; print(turn.FORM, flush=True); input()\n"
        "from chronodeck.battle import late; print(late.FORM)"
    )
    assert running.stdout.readline() == "interpreted\n"
    toy.deliver()
    assert (running.communicate("\n")[0], toy.form) == ("interpreted\n", "compiled")


def test_a_reinstall_drops_the_compiled_engine(toy):
    toy.deliver()
    toy.install(**{"battle/turn.py": "FORM = 'newer'"})
    assert toy.form == "newer"


def test_an_engine_that_was_edited_while_it_compiled_is_never_used(toy):
    (toy.folder / "hold").touch()
    with ThreadPoolExecutor(1) as thread:
        job = thread.submit(toy.deliver)
        try:
            wait_until(lambda: toy.compiles, "the compile has started")
            toy.install(**{"battle/turn.py": "FORM = 'newer, interpreted'"})
        finally:
            (toy.folder / "hold").unlink()
        job.result()
    assert (toy.form, engine_status.why_slow() is None) == ("newer, interpreted", False)
    toy.deliver()
    assert (toy.form, engine_status.why_slow()) == ("newer, compiled", None)


def test_a_failed_compile_is_told_with_its_log_and_tried_again(toy, capfd):
    (toy.folder / "fail").touch()
    assert (toy.deliver(), toy.form) == (False, "interpreted")
    log = Path(json.loads((toy.package / "build.json").read_text())["log"])
    told = capfd.readouterr().err
    assert "out of luck" in log.read_text()
    assert "out of luck" in told
    assert told.endswith(f"failed, so it stays interpreted. See {log}\n")
    assert engine_status.why_slow().endswith(f"failed. See {log}")
    (toy.folder / "fail").unlink()
    assert (toy.deliver(), toy.form) == (True, "compiled")


def test_an_engine_that_does_not_parse_is_a_failed_compile(toy, capfd):
    toy.install(**{"battle/late.py": "def"})
    assert not toy.deliver()
    assert "late.py" in capfd.readouterr().err
    assert "failed" in engine_status.why_slow()


def test_with_no_compiler_the_terminal_and_the_lab_say_so(toy, monkeypatch, capfd):
    monkeypatch.setenv("CC", "no-such-compiler")
    assert (toy.deliver(), toy.form, toy.compiles) == (False, "interpreted", 0)
    assert "no C compiler (no-such-compiler)" in capfd.readouterr().err
    assert "no C compiler" in engine_status.why_slow()


def test_a_command_tells_a_running_compile_from_a_killed_one_and_from_none(toy, cli):
    def told():
        return cli("simulate", "1001x10", "--vs", 1, "--battles", 1).err

    with locked(engine_status.COMPILE_LOCK, fcntl.LOCK_SH):
        assert "still being compiled" in told()
    assert "interrupted" in told()
    toy.deliver()
    assert told() == ""
    engine_status.STATUS_FILE.unlink()
    assert "editable install" in told()


@in_a_loop
async def test_a_servers_workers_are_renewed_once_when_the_engine_arrives(toy):
    jobs = JobQueue(is_shared=False)

    async def worker():
        return await jobs.run("ada", Language("en"), os.getpid)

    try:
        before = {await worker(), await worker()}
        toy.deliver()
        after = {await worker(), await worker()}
    finally:
        jobs.close()
    assert (len(before), len(after), before == after) == (1, 1, False)
