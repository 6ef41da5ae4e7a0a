"""The build: compiles the engine and the rules with mypyc where a C compiler allows it.

The package is the same without them, only slower. TUSSLE_COMPILE=0 skips the compiler, and
TUSSLE_COMPILE=1 makes its failure an error. An editable install is never compiled.
"""

import os
import shutil
import sys
from pathlib import Path

from setuptools import setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py
from setuptools.errors import BaseError, CCompilerError

SOURCE = Path("src/tussle")
COMPILED = ("model", "engine", "rules", "analysis/tactics")
INNER_LOOPS = (
    *("attempt", "batch", "chances", "forecast", "horizon", "outcomes", "race", "walk"),
    *("duel/graph", "duel/hit_points", "duel/menu", "duel/positions"),
)
# Exceptions, and the modules that look into classes, gain nothing from compiling.
INTERPRETED = ("__init__.py", "messages.py", "codec.py", "schema.py")
WANTED = os.environ.get("TUSSLE_COMPILE")


class BuildPy(build_py):
    """Adds the compiled catalogues and the examples."""

    def run(self):
        super().run()
        if self.editable_mode:
            return
        from babel.messages.mofile import write_mo
        from babel.messages.pofile import read_po

        package = Path(self.build_lib, "tussle")
        for catalogue in package.rglob("*.po"):
            with catalogue.open("rb") as source, catalogue.with_suffix(".mo").open("wb") as built:
                write_mo(built, read_po(source))
        shutil.copytree("examples", package / "data" / "examples", dirs_exist_ok=True)


class BuildExt(build_ext):
    """All the compiled modules or none: one of them alone would not load."""

    def build_extension(self, extension):
        if self.compiler.compiler_type == "unix":
            # Warnings about generated code help nobody, and are slow to look for.
            quiet = ["-w", "-Wno-misleading-indentation"]
            # The rules are many small functions: let them call and inline each other directly.
            direct = ["-fvisibility=hidden", "-finline-small-functions"]
            extension.extra_compile_args = [*extension.extra_compile_args, *quiet, *direct]
        super().build_extension(extension)

    def run(self):
        if self.editable_mode:
            self.extensions = []
            return
        try:
            super().run()
        except (BaseError, CCompilerError, OSError) as error:
            if WANTED == "1":
                raise
            print(f"Installing Tussle as pure Python: {error}", file=sys.stderr)
            for extension in self.extensions:
                Path(self.get_ext_fullpath(extension.name)).unlink(missing_ok=True)
            self.extensions = []


def extensions():
    building = "bdist_wheel" in sys.argv or "build_ext" in sys.argv
    if WANTED == "0" or not building or sys.implementation.name != "cpython":
        return []
    from mypyc.build import mypycify

    paths = [path for folder in COMPILED for path in sorted((SOURCE / folder).rglob("*.py"))]
    paths += [SOURCE / "analysis" / f"{name}.py" for name in INNER_LOOPS]
    modules = [path.as_posix() for path in paths if path.name not in INTERPRETED]
    # The package's own __init__ names every layer, whose libraries the build does not have.
    empty_init = ["--shadow-file", str(SOURCE / "__init__.py"), str(SOURCE / "py.typed")]
    options = ["--config-file=", *empty_init]
    return mypycify(
        [*options, *modules], opt_level="1", debug_level="0", group_name="tussle._compiled"
    )


setup(ext_modules=extensions(), cmdclass={"build_py": BuildPy, "build_ext": BuildExt})
