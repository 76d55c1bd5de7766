"""Has pytest collect each NAME.replay.toml as a test, and a test for each room of a pack.

Every pytest run on a machine with Lolo loads this, so the game is imported only once one of those is found.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from lolo.files.replay.zipped import ZippedFile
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
    # A zip counts only if it is named on the command line, since most zips are not packs.
    if name == "pack.toml" or (name.endswith(".zip") and parent.session.isinitpath(file_path)):
        return PackFile.from_parent(parent, path=file_path)
    return None


class PackFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        from lolo.files.mistakes import FileError, printable
        from lolo.testing.check import find_checks

        for check in find_checks(str(self.path)):
            name = printable(Path(check.file).relative_to(self.path.parent).as_posix()).removeprefix(
                f"{self.path.name}/"
            )
            yield RoomItem.from_parent(self, name=name, check=check)
        if self.path.suffix.lower() == ".zip":
            from lolo.files.replay.zipped import zipped_replays

            with suppress(FileError):  # the test of the pack says why it cannot be read
                for replay in zipped_replays(self.path):
                    yield ReplayItem.from_parent(self, name=printable(replay.name), replay=replay)


class RoomItem(pytest.Item):
    """One room of a pack, or its pack.toml."""

    def __init__(self, *, check: Check, **options: Any) -> None:
        super().__init__(**options)
        self._check = check
        self.add_marker("room")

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
        yield ReplayItem.from_parent(self, name="replay", replay=self.path)


class ReplayItem(pytest.Item):
    def __init__(self, *, replay: Path | ZippedFile, **options: Any) -> None:
        super().__init__(**options)
        self._replay = replay
        self.add_marker("replay")

    def runtest(self) -> None:
        from lolo.testing.report import report
        from lolo.testing.verify import verify

        result = verify(self._replay)
        if not result.ok:
            pytest.fail(report(result), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        from lolo.files.mistakes import printable

        return self.path, 0, f"replay {printable(self._replay.name)}"
