"""What a site needs from npm and PyPI, fetched as the user has those set up, and cached."""

import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path

from platformdirs import user_cache_path

from chronodeck.errors import N_, InputError

PYODIDE = "314.0.8"
CDN = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE}/full/"
STDLIB = "python_stdlib.zip"
RUNTIME_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", STDLIB)
_TARGET = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")


def runtime() -> Path | None:
    """The folder of Pyodide's files, or None without npm and Node."""
    npm = shutil.which("npm")
    if npm is None or shutil.which("node") is None:
        return None

    def fetch(folder: Path) -> None:
        run([npm, "pack", "--silent", f"pyodide@{PYODIDE}"], folder)
        (archive,) = folder.glob("*.tgz")
        with tarfile.open(archive) as package:
            for name in RUNTIME_FILES:
                member = package.extractfile(f"package/{name}")
                (folder / name).write_bytes(member.read() if member else b"")
        archive.unlink()

    return _cached(f"pyodide-{PYODIDE}", fetch)


def wheel(name: str) -> Path:
    """The browser's build of a compiled package, at the version that is installed here."""
    wanted = f"{name}=={version(name)}"
    download = [
        sys.executable,
        "-m",
        "pip",
        "download",
        "--quiet",
        "--no-deps",
        "--only-binary=:all:",
    ]
    folder = _cached(f"{wanted}-{_TARGET[1]}", lambda to: run([*download, *_TARGET, wanted], to))
    return next(folder.glob("*.whl"))


def _cached(name: str, fetch: Callable[[Path], None]) -> Path:
    kept = user_cache_path("chronodeck", appauthor=False) / "publish" / name
    if not kept.is_dir():
        kept.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=kept.parent) as scratch:
            draft = Path(scratch) / name
            draft.mkdir()
            fetch(draft)
            if not kept.is_dir():  # another process may have been quicker
                draft.rename(kept)
    return kept


def run(command: list[str], folder: Path) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, errors="replace", check=False)
    if done.returncode != 0:
        raise InputError(
            N_("This step failed: {command}\n{output}"),
            command=" ".join(command),
            output=(done.stderr or done.stdout).strip()[-2000:],
        )
