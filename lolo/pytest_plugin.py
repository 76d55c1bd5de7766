"""Has pytest collect each NAME.replay.toml as a test.

Every pytest run on a machine with Lolo loads this, so the game is imported only when a replay is run.
"""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

import pytest


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "replay: a Lolo replay, collected from a NAME.replay.toml file")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.name.startswith("."):
        return None
    # The suffix is spelt out here, as importing it would load the file readers.
    is_replay = file_path.name.lower().endswith(".replay.toml")
    return ReplayFile.from_parent(parent, path=file_path) if is_replay else None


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
