"""Puts the compiled engine into a wheel; an editable install stays pure Python."""

import os
import shutil
import sys
from pathlib import Path

from setuptools import Distribution, setup
from setuptools.command.build_ext import build_ext

sys.path.insert(0, str(Path(__file__).parent))
from tools.engine import cache


class PlatformWheel(Distribution):
    def has_ext_modules(self) -> bool:
        return True


class AddEngine(build_ext):
    """If the engine cannot be compiled, the wheel is interpreted and records why."""

    def run(self) -> None:
        package = Path(self.build_lib, "chronodeck")
        # `make play` serves first, and adds the engine afterwards.
        if os.environ.get("CHRONODECK_COMPILE") == "later":
            cache.write_status(package, engine="compiling")
            return
        try:
            shutil.copytree(cache.compiled_engine(package), package, dirs_exist_ok=True)
        except cache.NotCompiled as error:
            print(f"warning: {error}", file=sys.stderr)
            cache.write_status(package, **error.status)
        else:
            cache.write_status(package, engine="compiled")


if "bdist_wheel" in sys.argv:
    # An earlier build's files would end up in this wheel.
    shutil.rmtree("build", ignore_errors=True)
    setup(distclass=PlatformWheel, cmdclass={"build_ext": AddEngine})
else:
    setup()
