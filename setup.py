"""Compiles the rules, the solver and the light with mypyc. Where that fails, they run as plain Python."""

import functools
import os
import runpy
import shutil
import sys
import tempfile
from pathlib import Path

from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext

# By path, since the checkout is not on sys.path during a build.
runpy.run_path("tools/dist/check_python.py")
ZIG = runpy.run_path("tools/dist/zig.py")

WINDOWS_PYTHON = os.environ.get("LOLO_WINDOWS_PYTHON")  # its folder, when building for Windows from Linux

# A protocol, or a NamedTuple with methods, gains nothing from being compiled.
# Nor does `labyrinth`, which hands each action to a room.
# `interrupts` works only by being plain Python.
PLAIN = {"__init__.py", "interrupts.py", "labyrinth.py", "playable.py", "room.py"}
HOT = [
    "lolo/picture/lighting.py",
    "lolo/picture/shadows.py",
    "lolo/rules/**/*.py",
    "lolo/solver/budget.py",
    "lolo/solver/proof/*.py",
    "lolo/solver/search/**/*.py",
    "lolo/solver/shorten/*.py",
]


@functools.cache
def needs_zig() -> bool:
    """Tries the system's compiler, since macOS has a `cc` even where none is installed."""
    if WINDOWS_PYTHON:
        return True
    from distutils.ccompiler import new_compiler  # setuptools' own copy
    from distutils.sysconfig import customize_compiler

    with tempfile.TemporaryDirectory() as folder:
        trial = Path(folder, "trial.c")
        trial.write_text("#include <stdio.h>\n")
        try:
            compiler = new_compiler()
            customize_compiler(compiler)
            compiler.compile([str(trial)], output_dir=folder)
        except Exception:  # each platform's missing compiler raises something different
            return True
    return False


class OptionalBuild(build_ext):
    def build_extension(self, extension: Extension) -> None:
        if needs_zig():
            output = Path(self.get_ext_fullpath(extension.name))
            ZIG["compile_extension"](extension.sources, extension.include_dirs, output, WINDOWS_PYTHON)
        else:
            super().build_extension(extension)

    def run(self) -> None:
        try:
            super().run()
        except Exception as error:  # such as a Python without its headers
            print(f"lolo: not compiled, so it will run as plain Python ({error})", file=sys.stderr)
            # The small module for each source file is useless without the shared library.
            for output in self.get_outputs():
                Path(output).unlink(missing_ok=True)


def extensions() -> list[Extension]:
    # In an editable install, compiled modules would hide edits to their source.
    if os.environ.get("LOLO_PLAIN") or not {"bdist_wheel", "build_ext"} & set(sys.argv):
        return []
    from mypyc.build import mypycify

    sources = sorted(path.as_posix() for hot in HOT for path in Path().glob(hot) if path.name not in PLAIN)
    options = ["--follow-imports=silent", "--ignore-missing-imports"]
    built = mypycify([*options, *sources], opt_level="3", debug_level="0", group_name="lolo._compiled")
    if sys.platform == "linux":
        for extension in built:
            extension.extra_compile_args.append(
                "-fno-semantic-interposition"
            )  # lets small functions be inlined
    return built


# A wheel takes whatever is in build/, where an earlier build may have left files that are since removed.
if "bdist_wheel" in sys.argv:
    shutil.rmtree("build", ignore_errors=True)

packages = [*find_packages(include=["lolo", "lolo.*"]), "lolo.puzzles", "lolo.sprites"]
# An installer runs `egg_info` to ask what the build needs. Zig is 80 MB, so only those who need it get it.
wants_zig = "egg_info" in sys.argv and not os.environ.get("LOLO_PLAIN") and needs_zig()
setup(
    packages=packages,
    ext_modules=extensions(),
    cmdclass={"build_ext": OptionalBuild},
    setup_requires=[ZIG["REQUIREMENT"]] if wants_zig else [],
)
