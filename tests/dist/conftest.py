"""Tests of the very files that `make dist` builds. The Makefile builds each one before it runs them."""

import pytest

from lolo.files.built_in import built_in_folders
from lolo.files.pack.reading import built_in_pack, load_pack

CHECK_BUILT_IN = """
from lolo.cli.main import main
from lolo.files.built_in import built_in_folder, built_in_folders
for folder in [built_in_folder(), *built_in_folders().values()]:
    assert main(["check", str(folder)]) == 0
"""


@pytest.fixture
def check_install():
    """Takes a function that runs an installed Python with some arguments, and gives what it prints."""

    def check(python):
        assert python("-m", "lolo", "--version").strip().endswith("(compiled)")
        packs = [built_in_pack(), *map(load_pack, built_in_folders().values())]
        reports = [line for line in python("-c", CHECK_BUILT_IN).splitlines() if line.startswith("Checked")]
        assert len(reports) == len(packs) > 1
        for pack, report in zip(packs, reports, strict=True):
            assert report.startswith(f"Checked {len(pack.rooms)} rooms")
        assert f"{len(packs[0].rooms)} solutions played to a win" in reports[0]

    return check
