"""Each pass of `make test` names the build that it means to test, in LOLO_EXPECT_BUILD."""

import os
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

import pytest

from lolo.rules import state

ROOT = Path(__file__).parents[1]
EXPECTED = os.environ.get("LOLO_EXPECT_BUILD")


@pytest.mark.skipif(not EXPECTED, reason="no build was named")
def test_the_build_under_test_is_the_one_named():
    module = Path(state.__file__).resolve()
    assert module.is_relative_to(Path(sys.prefix).resolve()) == (EXPECTED != "plain")
    if EXPECTED != "installed":
        assert (module.suffix == ".py") == (EXPECTED == "plain")


def test_a_subprocess_gets_the_same_build():
    code = "from lolo.rules import state; print(state.__file__)"
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True, check=True)
    assert Path(done.stdout.strip()).samefile(state.__file__)


def test_every_package_is_shipped():
    """The build finds a package by its __init__.py."""
    folders = {path.parent for path in Path(str(files("lolo"))).rglob("*.py")}
    assert [folder for folder in folders if not (folder / "__init__.py").exists()] == []
