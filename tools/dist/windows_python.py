"""Makes, on Linux, a Python for Windows that runs from any folder and has Lolo's wheel installed."""

import shutil
import subprocess
import sys
from pathlib import Path

from tools.dist.paths import WINDOWS_PYTHON, WINDOWS_WHEEL, built

# Windows 10 has these itself, or else nothing here uses them.
_UNUSED = ("api-ms-*", "ucrtbase.dll", "tcl*", "tk*", "_tkinter*", "idlelib", "turtledemo", "ensurepip")
_NOT_COPIED = shutil.ignore_patterns(*_UNUSED, "test", "_test*", "site-packages", "__pycache__")


def make_python(folder: Path, *requirements: str) -> Path:
    """Installs `requirements` too, and returns the folder of installed packages."""
    for name in ("DLLs", "Lib"):
        shutil.copytree(WINDOWS_PYTHON / name, folder / name, ignore=_NOT_COPIED)
    # Beside python.exe, the libraries are found with no change to PATH.
    for pattern in ("python*.exe", "*.dll", "Library/bin/*.dll"):
        for file in WINDOWS_PYTHON.glob(pattern):
            if not _NOT_COPIED("", [file.name]):
                shutil.copy(file, folder)
    packages = folder / "Lib" / "site-packages"
    # pip would choose each package's dependencies for Linux.
    uv = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--link-mode=copy", "--only-binary=:all:"]
    target = [f"--python={sys.executable}", "--python-platform=windows", f"--target={packages}"]
    subprocess.run([*uv, *target, str(built(WINDOWS_WHEEL)), *requirements], check=True)
    shutil.rmtree(packages / "bin")  # commands for Linux
    return packages
