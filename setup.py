"""Compiles the rules and the solver with mypyc. Where that fails, the same source runs as plain Python."""

import os
import shutil
import sys
from pathlib import Path

from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext

# A protocol, or a NamedTuple with methods, gains nothing from being compiled.
# Nor does `labyrinth`, which hands each action to a room.
# `interrupts` works only by being plain Python.
PLAIN = {"__init__.py", "interrupts.py", "labyrinth.py", "playable.py", "room.py"}
HOT = [
    "lolo/rules/**/*.py",
    "lolo/solver/budget.py",
    "lolo/solver/proof/*.py",
    "lolo/solver/search/**/*.py",
    "lolo/solver/shorten/*.py",
]


class OptionalBuild(build_ext):
    def run(self) -> None:
        try:
            super().run()
        except Exception as error:  # each platform's missing compiler raises something different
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
setup(packages=packages, ext_modules=extensions(), cmdclass={"build_ext": OptionalBuild})
