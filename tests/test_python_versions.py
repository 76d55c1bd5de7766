"""An install refuses just the Pythons that pyproject.toml rules out, and says what to do."""

import runpy
import sys
import tomllib

import pytest
from packaging.specifiers import SpecifierSet

from tests.paths import ROOT


@pytest.mark.parametrize("minor", range(9, 16))
def test_the_check_agrees_with_the_project_and_refuses_in_a_line_that_pipx_shows(minor, monkeypatch):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    refusal = ""
    with monkeypatch.context() as patch:
        patch.setattr(sys, "version_info", (3, minor, 0))
        try:
            runpy.run_path(str(ROOT / "tools" / "dist" / "check_python.py"))
        except SystemExit as stop:
            refusal = stop.code
    if f"3.{minor}" in SpecifierSet(project["requires-python"]):
        assert not refusal
    else:
        assert refusal.startswith("error: ") and "pipx install --python" in refusal.splitlines()[0]
