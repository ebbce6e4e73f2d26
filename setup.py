"""Compiles the engine with mypyc when a wheel is built; an editable install stays pure Python."""

import shutil
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

UNIX_FLAGS = [
    "-ffp-contract=off",  # fused multiply-adds would round differently from the interpreter
    "-fvisibility=hidden",  # lets the compiler inline the engine's many small functions
]


def engine_extensions() -> list[Extension]:
    from mypyc.build import mypycify

    sources = sorted(Path("src/chronodeck/battle").rglob("*.py"))
    modules = [path.as_posix() for path in sources if path.name != "__init__.py"]
    # The build environment has only mypy, so the rest of the package is not followed.
    options = ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports"]
    extensions: list[Extension] = mypycify(
        [*options, *modules], opt_level="3", debug_level="0", group_name="chronodeck.engine"
    )
    if sys.platform != "win32":
        for extension in extensions:
            extension.extra_compile_args = [*extension.extra_compile_args, *UNIX_FLAGS]
    return extensions


class BuildOrInterpret(build_ext):
    """Without a C compiler, the install goes on with the interpreted engine."""

    def run(self) -> None:
        try:
            super().run()
        except (BaseError, CCompilerError, OSError) as error:
            print(f"warning: the engine stays interpreted: {error}", file=sys.stderr)
            for extension in self.extensions:
                Path(self.get_ext_fullpath(extension.name)).unlink(missing_ok=True)
            self.extensions = []


if "bdist_wheel" in sys.argv:
    # An earlier build's files would end up in this wheel.
    shutil.rmtree("build", ignore_errors=True)
    setup(ext_modules=engine_extensions(), cmdclass={"build_ext": BuildOrInterpret})
else:
    setup()
