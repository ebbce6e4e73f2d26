"""The background job of `tools/install.py`: adds the compiled engine to an install in use."""

import json
import os
import shutil
import sys
import sysconfig
import traceback
from contextlib import suppress
from pathlib import Path

from tools.engine import cache
from tools.install import locked


def deliver(prefix: Path, package: Path, nice: int = 0) -> bool:
    """False if the engine could not be compiled."""
    copy = prefix / "engine-source" / package.name
    with locked(prefix / "queue.lock"):
        with locked(prefix / "install.lock"):
            if json.loads((package / "build.json").read_text("utf-8"))["engine"] == "compiled":
                return True
            cache.write_status(package, engine="compiling")
            shutil.rmtree(copy.parent, ignore_errors=True)
            shutil.copytree(package, copy, ignore=shutil.ignore_patterns("__pycache__"))
        engine, status = _compile(prefix, copy, nice)
        with locked(prefix / "install.lock"):
            # Newer code that was installed meanwhile has its own job, which waits in the queue.
            if _modules(package) == _modules(copy):
                if engine is not None:
                    _attach(engine, prefix / "engines", package)
                cache.write_status(package, **status)
        shutil.rmtree(copy.parent)
    return engine is not None


def _modules(package: Path) -> dict[Path, bytes]:
    return {file.relative_to(package): file.read_bytes() for file in package.rglob("*.py")}


def _compile(prefix: Path, package: Path, nice: int) -> tuple[Path | None, dict[str, str]]:
    try:
        if cache.is_cached(package):
            return cache.compiled_engine(package), {"engine": "compiled"}
        _say("Compiling the engine in the background. The lab is slow for these few minutes.")
        os.nice(nice)
        engine = cache.compiled_engine(package)
        _say("Compiling the engine has finished.")
        return engine, {"engine": "compiled"}
    except cache.NotCompiled as error:
        _say(str(error))
        return None, error.status
    except (OSError, SyntaxError) as error:  # such as a full disk, or an engine that is mid-edit
        log = prefix / "compile.log"
        log.write_text(traceback.format_exc(), "utf-8")
        _say(f"{error}\nCompiling the engine failed, so it stays interpreted. See {log}")
        return None, {"engine": "failed", "log": str(log)}


def _attach(engine: Path, engines: Path, package: Path) -> None:
    """Switches every process that starts from now on to `engine`, and none that has started.

    Files copied into `battle` would reach a running process one import at a time. So they go in
    a folder of their own, which a line in the package's `__init__.py` puts first on its path. A
    process reads that file once, and any reinstall replaces it, which drops the engine too.
    """
    folder, init = engines / engine.parent.name, package / "__init__.py"
    if not folder.is_dir():
        shutil.rmtree(engines, ignore_errors=True)
        Path(shutil.copytree(engine, engines / "part")).rename(folder)
    line = f"__path__.insert(0, {str(folder)!r})  # the compiled engine\n"
    opening, quotes, rest = init.read_text("utf-8").partition('"""\n')  # after the docstring
    cache.replace_text(init, opening + quotes + line + rest)


def _say(text: str) -> None:
    with suppress(OSError):  # the terminal may have been closed
        os.write(sys.stderr.fileno(), f"{text}\n".encode())


if __name__ == "__main__":
    installed = Path(sysconfig.get_path("platlib"), "chronodeck")
    sys.exit(0 if deliver(Path(sys.prefix), installed, int(sys.argv[1])) else 1)
