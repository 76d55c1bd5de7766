"""Runs the tests under Wine, against the wheel for Windows. Its arguments are pytest's."""

import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.dist import zig
from tools.dist.paths import HERE, ROOT
from tools.dist.windows_python import make_python
from tools.dist.wine import windows

_LINTERS = ("import-linter", "mypy", "ruff", "types-")
# Or else, as each window closes, Wine waits two seconds for a window manager that is not there.
_UNMANAGED = ("reg", "add", r"HKCU\Software\Wine\X11 Driver", "/v", "Managed", "/d", "N", "/f")


def tools_for_tests() -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return [tool for tool in project["optional-dependencies"]["dev"] if not tool.startswith(_LINTERS)]


def copy_all_but_the_source(stage: Path) -> None:
    """Run from there, no process can import the source in place of the wheel."""
    shutil.copytree(ROOT, stage, ignore=shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "lolo-*.*"))
    shutil.rmtree(stage / "lolo")
    shutil.copytree(ROOT / "lolo" / "packs", stage / "lolo" / "packs")  # replays name these by path


def main() -> int:
    with TemporaryDirectory() as folder, windows() as variables:
        python, stage = Path(folder, "python"), Path(folder, "stage")
        make_python(python, *tools_for_tests())
        zig.cc(*zig.WINDOWS, "-shared", HERE / "bcryptprimitives.c", "-o", python / "bcryptprimitives.dll")
        copy_all_but_the_source(stage)
        subprocess.run(["wine", *_UNMANAGED], env=variables, stdin=subprocess.DEVNULL, check=True)
        # Python under Wine starts only if its three streams are pipes.
        tests = subprocess.Popen(
            ["wine", str(python / "python.exe"), "-u", "-m", "pytest", "-n", "auto", *sys.argv[1:]],
            cwd=stage,
            env={**variables, "LOLO_EXPECT_BUILD": "compiled", "PYGLET_AUDIO": "silent"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        assert tests.stdout
        for line in tests.stdout:
            print(line.decode(errors="replace").rstrip(), flush=True)
        return tests.wait()


if __name__ == "__main__":
    sys.exit(main())
