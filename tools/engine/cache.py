"""The compiled engines of this user, each under a digest of all that it was made from."""

import ast
import hashlib
import json
import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

ENGINES_KEPT = 10
BUILD = Path(__file__).with_name("build.py")
EXERCISE = Path(__file__).parents[1] / "exercise.py"
_FLAG_VARIABLES = ("CFLAGS", "CPPFLAGS", "LDFLAGS", "LDSHARED", "ARCHFLAGS")
_LOG_LINES_SHOWN = 8


class NotCompiled(Exception):
    """`status` is what `chronodeck.lab.runner.engine_status` reads."""

    def __init__(self, message: str, **status: str) -> None:
        super().__init__(message)
        self.status = status


def write_status(package: Path, **status: str) -> None:
    replace_text(package / "build.json", json.dumps(status))


def replace_text(file: Path, text: str) -> None:
    """A reader finds the old text or the new, never a part."""
    draft = file.with_suffix(".part")
    draft.write_text(text, "utf-8")
    draft.replace(file)


def engine_sources(package: Path) -> list[Path]:
    """The modules of `battle`, and those of the package that they import, however indirectly."""
    found = set((package / "battle").rglob("*.py"))
    unread = list(found)
    while unread:
        for name in _imports(unread.pop(), package):
            module = package.parent.joinpath(*name.split("."))
            for file in (module.with_name(f"{module.name}.py"), module / "__init__.py"):
                # The package's own `__init__` imports everything, and the engine uses none of it.
                if package in module.parents and file.is_file() and file not in found:
                    found.add(file)
                    unread.append(file)
    return sorted(file.relative_to(package) for file in found)


def _imports(file: Path, package: Path) -> Iterator[str]:
    for node in ast.walk(ast.parse(file.read_bytes(), file)):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            above = file.relative_to(package.parent).parts[: -node.level] if node.level else ()
            module = ".".join(filter(None, [*above, node.module]))
            yield from (module, *(f"{module}.{each.name}" for each in node.names))


def _compiler() -> str:
    if sys.platform == "win32":
        return "msvc"  # only setuptools can find it, so the log tells of a missing one
    command = os.environ.get("CC") or sysconfig.get_config_var("CC")
    try:
        return command + subprocess.check_output([*shlex.split(command), "--version"], text=True)
    except (OSError, subprocess.CalledProcessError) as error:
        message = f"There is no C compiler ({command}), so the engine stays interpreted."
        raise NotCompiled(message, engine="no-compiler") from error


def key(package: Path) -> str:
    """Tables are left out: they steer the profile, but the engine is right for any of them."""
    parts = [
        [(file.as_posix(), (package / file).read_bytes()) for file in engine_sources(package)],
        [BUILD.read_bytes(), EXERCISE.read_bytes()],
        [version("mypy"), version("librt"), _compiler()],
        [sys.version, sysconfig.get_platform(), sysconfig.get_config_vars("EXT_SUFFIX", "CFLAGS")],
        [os.environ.get(name) for name in _FLAG_VARIABLES],
    ]
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:20]


def _root() -> Path:
    default = user_cache_path("chronodeck") / "engines"
    root = Path(os.environ.get("CHRONODECK_ENGINE_CACHE") or default)
    try:
        root.mkdir(parents=True, exist_ok=True)
    except OSError:  # packagers often build with no home folder
        root = Path("build", "engines")
    return root.absolute()


def is_cached(package: Path) -> bool:
    return (_root() / key(package) / "engine").is_dir()


def compiled_engine(package: Path) -> Path:
    """A folder to lay over `package`, compiled now unless cached. `package` must not change."""
    entry = _root() / key(package)
    entry.mkdir(parents=True, exist_ok=True)
    os.utime(entry)
    entries = sorted(entry.parent.glob("[0-9a-f]" * len(entry.name)), key=os.path.getmtime)
    for unused in entries[:-ENGINES_KEPT]:
        shutil.rmtree(unused, ignore_errors=True)
    # Whoever comes second waits for the first, and then finds the engine there.
    with FileLock(entry / "lock"):
        if not (entry / "engine").is_dir():
            _compile(package, entry)
    return entry / "engine"


def _compile(package: Path, entry: Path) -> None:
    scratch, log = entry / "scratch", entry / "log"
    shutil.rmtree(scratch, ignore_errors=True)  # what a killed compile left
    whole = shutil.copytree(
        package, scratch / "lib" / package.name, ignore=shutil.ignore_patterns("__pycache__")
    )
    shutil.copy(EXERCISE, scratch / "exercise.py")
    # mypyc sees only the files of the key, so no other can affect what it writes.
    seen = scratch / "src" / package.name
    for file in engine_sources(package):
        (seen / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(package / file, seen / file)
    (seen / "__init__.py").touch()
    with log.open("wb") as output:
        command = [sys.executable, "-P", "-u", BUILD]
        code = subprocess.call(command, cwd=scratch, stdout=output, stderr=output)
    if code != 0:
        shutil.rmtree(scratch)
        ending = "\n".join(log.read_text("utf-8", "replace").splitlines()[-_LOG_LINES_SHOWN:])
        message = f"{ending}\nCompiling the engine failed, so it stays interpreted. See {log}"
        raise NotCompiled(message, engine="failed", log=str(log))
    engine = scratch / "engine"
    engine.mkdir()
    for part in (whole / "battle", *whole.glob("*__mypyc.*")):
        part.rename(engine / part.name)
    engine.rename(entry / "engine")  # last, so that an engine in the cache is always whole
    shutil.rmtree(scratch)
