"""Has pytest collect each NAME.replay.toml as a test, and a test for each room of a pack.

Every pytest run on a machine with Lolo loads this, so the game is imported only once one of those is found.
"""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from lolo.testing.check import Check


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "replay: a Lolo replay, collected from a NAME.replay.toml file")
    config.addinivalue_line("markers", "room: a check of a Lolo room, collected from its pack")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    # The names are spelt out here, as importing them would load the file readers.
    name = file_path.name.lower()
    if name.startswith("."):
        return None
    if name.endswith(".replay.toml"):
        return ReplayFile.from_parent(parent, path=file_path)
    if name == "pack.toml":
        return PackFile.from_parent(parent, path=file_path)
    return None


class PackFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        from lolo.files.mistakes import printable
        from lolo.testing.check import find_checks

        for check in find_checks(str(self.path)):
            name = printable(Path(check.file).relative_to(self.path.parent).as_posix())
            item = RoomItem.from_parent(self, name=name, check=check)
            item.add_marker("room")
            yield item


class RoomItem(pytest.Item):
    """One room of a pack, or its pack.toml."""

    def __init__(self, *, check: Check, **options: Any) -> None:
        super().__init__(**options)
        self._check = check

    def runtest(self) -> None:
        result = self._check()
        if result.mistakes:
            pytest.fail(result.report, pytrace=False)
        if result.is_unproved:
            pytest.skip(f"{self.name}: {result.report}")

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"check {self.name}"


class ReplayFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        item = ReplayItem.from_parent(self, name="replay")
        item.add_marker("replay")
        yield item


class ReplayItem(pytest.Item):
    def runtest(self) -> None:
        from lolo.testing.report import report
        from lolo.testing.verify import verify

        result = verify(self.path)
        if not result.ok:
            pytest.fail(report(result), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        from lolo.files.mistakes import printable

        return self.path, 0, f"replay {printable(self.path.name)}"
