import shutil
import signal

import pytest

from tests.labyrinths import LITTLE_LOOP
from tests.project import Project

# A shell ignores Ctrl-C in a background job, and the commands that the tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def project(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Project(tmp_path, capsys)


@pytest.fixture
def loop(tmp_path):
    """A copy of the Little Loop, to edit."""
    return shutil.copytree(LITTLE_LOOP, tmp_path / "loop")
