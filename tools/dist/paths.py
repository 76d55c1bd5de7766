"""Where the Makefile puts what it fetches and builds."""

from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
DIST = ROOT / "dist"
WINDOWS_PYTHON = ROOT / ".venv-windows"
WINDOWS_WHEEL = "*-win_amd64.whl"


def built(pattern: str) -> Path:
    """The one file in dist/ with such a name."""
    (path,) = DIST.glob(pattern)
    return path
