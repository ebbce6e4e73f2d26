"""Compiles the engine with mypyc when a wheel is built; an editable install stays pure Python."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

GROUP = "chronodeck.engine"
UNIX_FLAGS = [
    "-ffp-contract=off",  # fused multiply-adds would round differently from the interpreter
    "-fvisibility=hidden",  # lets the compiler inline the engine's many small functions
    "-fno-trapping-math",  # lets min and max go without a branch; no result changes
]
# The engine's time is spread thinly over many small functions, so all that ran count as hot.
PROFILED_FLAGS = [
    "-fprofile-use",
    "--param=hot-bb-count-fraction=200000",
    "--param=max-inline-insns-auto=300",
    "--param=inline-unit-growth=80",
    "-fno-reorder-blocks-and-partition",
    "-fno-plt",
    "-Wno-error",
]


def engine_extensions() -> list[Extension]:
    from mypyc.build import mypycify

    sources = sorted(Path("src/chronodeck/battle").rglob("*.py"))
    modules = [path.as_posix() for path in sources if path.name != "__init__.py"]
    # The build environment has only mypy, so the rest of the package is not followed.
    options = ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports"]
    extensions: list[Extension] = mypycify(
        [*options, *modules], opt_level="3", debug_level="0", group_name=GROUP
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
        except (BaseError, CCompilerError, OSError, subprocess.CalledProcessError) as error:
            print(f"warning: the engine stays interpreted: {error}", file=sys.stderr)
            for extension in self.extensions:
                Path(self.get_ext_fullpath(extension.name)).unlink(missing_ok=True)
            self.extensions = []

    def build_extensions(self) -> None:
        """With GCC, builds twice: a profile of the first build makes the second much faster."""
        if not self._uses_gcc():
            super().build_extensions()
            return
        # The other extensions are only doors into this one.
        engine = next(each for each in self.extensions if each.name == f"{GROUP}__mypyc")
        flags = engine.extra_compile_args
        engine.extra_compile_args = [*flags, "-fprofile-generate"]
        engine.extra_link_args = ["-fprofile-generate"]
        super().build_extensions()
        path = os.pathsep.join(filter(None, [self.build_lib, os.environ.get("PYTHONPATH")]))
        exercise = [sys.executable, "-B", "tools/exercise.py"]
        subprocess.run(exercise, env=os.environ | {"PYTHONPATH": path}, check=True)
        engine.extra_compile_args = [*flags, *PROFILED_FLAGS]
        engine.extra_link_args = []
        self.force = self.compiler.force = True
        self.build_extension(engine)

    def _uses_gcc(self) -> bool:
        if sys.platform != "linux":
            return False
        version = subprocess.check_output([*self.compiler.compiler_so, "--version"], text=True)
        return "Free Software Foundation" in version


if "bdist_wheel" in sys.argv:
    # An earlier build's files would end up in this wheel.
    shutil.rmtree("build", ignore_errors=True)
    setup(ext_modules=engine_extensions(), cmdclass={"build_ext": BuildOrInterpret})
else:
    setup()
