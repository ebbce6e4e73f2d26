"""Brings `.venv` up to date with the checkout, and has the engine compiled in the background.

It runs before anything is installed, so it uses the standard library alone.
"""

import argparse
import fcntl
import hashlib
import os
import subprocess
import sys
import tempfile
import tomllib
import venv
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

CHECKOUT = Path(__file__).parents[1]
_INSTALLED_FROM = (
    *("pyproject.toml", "setup.py", "constraints.txt", "README.md", "LICENSE"),
    *("tools/__init__.py", "tools/exercise.py", "tools/engine/*.py", "src/chronodeck/**/*"),
)


@contextmanager
def locked(file: Path, kind: int = fcntl.LOCK_EX) -> Iterator[IO[str]]:
    """The system frees the lock when its holders end, however they end."""
    with file.open("a") as held:
        fcntl.flock(held, kind)
        yield held


def _sources() -> dict[Path, bytes]:
    files = sorted(file for pattern in _INSTALLED_FROM for file in CHECKOUT.glob(pattern))
    return {
        file.relative_to(CHECKOUT): file.read_bytes()
        for file in files
        if file.is_file() and "__pycache__" not in file.parts
    }


def _install(prefix: Path) -> None:
    # Read once, so that the stamp tells what was installed even if a file is saved meanwhile.
    sources, stamp = _sources(), prefix / "installed"
    digest = hashlib.sha256(repr(sources).encode()).hexdigest()
    if stamp.exists() and stamp.read_text() == digest:
        return
    print("Installing Chronodeck…", file=sys.stderr)
    stamp.unlink(missing_ok=True)
    if not (prefix / "bin" / "pip").exists():
        venv.create(prefix, symlinks=True, with_pip=True)
    pip = [prefix / "bin" / "python", "-m", "pip", "install", "--quiet", "--no-compile"]
    pip += ["--disable-pip-version-check", "--constraint", "constraints.txt"]
    build_needs = tomllib.loads(sources[Path("pyproject.toml")].decode())["build-system"]
    with tempfile.TemporaryDirectory() as copy:
        for file, content in sources.items():
            (copy / file).parent.mkdir(parents=True, exist_ok=True)
            (copy / file).write_bytes(content)
        later = os.environ | {"CHRONODECK_COMPILE": "later"}
        for what in (build_needs["requires"], ["--no-build-isolation", "."]):
            subprocess.run([*pip, *what], cwd=copy, env=later, check=True)
    stamp.write_text(digest)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nice", default="0", help="How far the compile gives way, 0 to 19.")
    parser.add_argument("--wait", action="store_true", help="End when the compile has, as it did.")
    options = parser.parse_args()
    prefix = CHECKOUT / ".venv"
    prefix.mkdir(exist_ok=True)
    # The job inherits this lock, by which the lab and the tests know that it is alive.
    with locked(prefix / "compiling.lock", fcntl.LOCK_SH) as alive:
        with locked(prefix / "install.lock"):
            _install(prefix)
        job = subprocess.Popen(
            [prefix / "bin" / "python", "-m", "tools.engine.deliver", options.nice],
            cwd=CHECKOUT,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            pass_fds=[alive.fileno()],
            process_group=0,  # so that Ctrl-C stops the game, and not the compile
        )
    if options.wait:
        sys.exit(job.wait())


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as error:
        sys.exit(error.returncode)  # pip has said why
    except KeyboardInterrupt:
        sys.exit(130)
