"""Builds a compiled wheel in dist/, from the source archive: `python -m tools.dist.wheels linux|windows`."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from tools.dist.paths import DIST, WINDOWS_PYTHON, built


def build_wheel(folder: Path, variables: dict[str, str], *options: str) -> Path:
    """Builds as `pip install` does, but refuses the plain Python that an install would fall back to."""
    pip = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--no-cache-dir"]
    command = [*pip, "--wheel-dir", str(folder), *options, str(built("*.tar.gz"))]
    subprocess.run(command, env={**os.environ, **variables}, check=True)
    (wheel,) = folder.glob("*.whl")
    with ZipFile(wheel) as archive:
        if not any(name.startswith("lolo/_compiled") for name in archive.namelist()):
            sys.exit(f"{wheel.name} was not compiled; PIP_VERBOSE=2 shows why")
    return wheel


def build_for_linux(folder: Path) -> None:
    """With the system's compiler hidden, so that every build also tests an install that has none."""
    wheel = build_wheel(folder, {"PATH": str(folder), "CC": "cc"})
    subprocess.run([sys.executable, "-m", "auditwheel", "repair", "--wheel-dir", DIST, wheel], check=True)


def build_for_windows(folder: Path) -> None:
    variables = {
        "LOLO_WINDOWS_PYTHON": str(WINDOWS_PYTHON),
        "SETUPTOOLS_EXT_SUFFIX": f".cp3{sys.version_info.minor}-win_amd64.pyd",
    }
    wheel = build_wheel(folder, variables, "--config-settings=--build-option=--plat-name=win_amd64")
    shutil.copy(wheel, DIST)


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        {"linux": build_for_linux, "windows": build_for_windows}[sys.argv[1]](Path(temporary))
