"""Compiles `src/chronodeck/battle` into `lib`, in the scratch folder that `cache.py` runs it in.

This file is part of the cache's key, so any edit to it compiles the engine again.
"""

import os
import subprocess
import sys
from pathlib import Path

from mypyc.build import mypycify
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

GROUP = "chronodeck.engine"
UNIX_FLAGS = [
    "-ffp-contract=off",  # fused multiply-adds would round differently from the interpreter
    "-fvisibility=hidden",  # lets the compiler inline the engine's many small functions
    "-fno-trapping-math",  # lets min and max go without a branch; no result changes
]
# The first build only counts branches. A lower -O would change the code that is counted, so it
# skips just the slow passes that GCC runs after it has placed the counters.
COUNTING_FLAGS = [
    "-fprofile-generate",
    "-fno-inline-functions",
    "-fno-inline-functions-called-once",
    "-fno-ipa-cp",
    "-fno-tree-pre",
    "-fno-code-hoisting",
    "-fno-tree-dominator-opts",
    "-fno-tree-loop-optimize",
    "-fno-tree-vectorize",
    "-fno-gcse",
    "-fno-gcse-after-reload",
    "-fno-rerun-cse-after-loop",
    "-fno-cse-follow-jumps",
    "-fno-crossjumping",
    "-fno-dse",
    "-fno-schedule-insns2",
    "-fira-region=one",
    "-Wno-error",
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
    sources = sorted(Path("src/chronodeck/battle").rglob("*.py"))
    modules = [path.as_posix() for path in sources if path.name != "__init__.py"]
    options = ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports"]
    extensions: list[Extension] = mypycify(
        [*options, *modules], opt_level="3", debug_level="0", group_name=GROUP
    )
    if sys.platform != "win32":
        for extension in extensions:
            extension.extra_compile_args = [*extension.extra_compile_args, *UNIX_FLAGS]
    return extensions


class BuildWithProfile(build_ext):
    def build_extensions(self) -> None:
        """With GCC, builds twice: a profile of the first build makes the second much faster."""
        if not self._uses_gcc():
            super().build_extensions()
            return
        # The other extensions are only doors into this one.
        engine = next(each for each in self.extensions if each.name == f"{GROUP}__mypyc")
        flags = engine.extra_compile_args
        engine.extra_compile_args = [*flags, *COUNTING_FLAGS]
        engine.extra_link_args = ["-fprofile-generate"]
        super().build_extensions()
        path = os.pathsep.join(filter(None, [self.build_lib, os.environ.get("PYTHONPATH")]))
        exercise = [sys.executable, "-B", "exercise.py"]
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


if __name__ == "__main__":
    setup(
        packages=[],
        ext_modules=engine_extensions(),
        cmdclass={"build_ext": BuildWithProfile},
        script_args=["build_ext", "--build-lib", "lib"],
    )
