"""Compiles the kernels: every module of the package whose name ends in `kernel.py`.

GRIDWRIGHT_CHECKED=1 builds them with bounds checks, for the tests.
"""

import compileall
import hashlib
import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

SOURCE = Path("src")
SOLVERS = SOURCE / "gridwright" / "_solvers"
HEADERS = sorted([*SOLVERS.rglob("*.h"), *SOLVERS.rglob("*.pxd")])
RUNTIME = "gridwright._solvers.cython_runtime"  # One copy of Cython's support code for all.
CHECKED = os.environ.get("GRIDWRIGHT_CHECKED") == "1"


def kernel(source: Path) -> Extension:
    # The tests compare this digest with the sources, to catch a stale build.
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in [source, *HEADERS]))
    return Extension(
        ".".join(source.relative_to(SOURCE).with_suffix("").parts),
        [source.as_posix()],
        include_dirs=[SOLVERS.as_posix()],
        depends=[header.as_posix() for header in HEADERS],
        define_macros=[
            ("GRIDWRIGHT_DIGEST", f"0x{digest.hexdigest()[:7]}"),
            ("GRIDWRIGHT_CHECKED", str(int(CHECKED))),
        ],
    )


class BuildKernels(build_ext):
    def finalize_options(self) -> None:
        super().finalize_options()
        self.parallel = self.parallel or os.cpu_count()

    def run(self) -> None:
        super().run()
        if self.inplace:
            # pip writes bytecode for a regular install only. Where Python may not write it
            # either, every start would compile the contest path anew.
            compileall.compile_dir(SOURCE, quiet=1)

    def build_extensions(self) -> None:
        if self.compiler.compiler_type != "msvc":
            for extension in self.extensions:
                # Some Pythons build extensions at -O2, where GCC leaves our loops unvectorised.
                extension.extra_compile_args = ["-O1" if CHECKED else "-O3", "-g1"]
        super().build_extensions()


setup(
    cmdclass={"build_ext": BuildKernels},
    ext_modules=cythonize(
        [
            Extension(RUNTIME, ["cython_runtime.c"]),
            *map(kernel, sorted(SOLVERS.rglob("*kernel.py"))),
        ],
        shared_utility_qualified_name=RUNTIME,
        build_dir="build/checked-c" if CHECKED else "build/c",
        include_path=[SOURCE.as_posix()],
        compiler_directives={
            "language_level": 3,
            "boundscheck": CHECKED,
            "initializedcheck": CHECKED,
            "wraparound": False,
            "cdivision": True,
            "auto_pickle": False,
            "show_performance_hints": not CHECKED,
        },
    ),
)
