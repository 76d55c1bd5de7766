"""Marks for tests that need something which some systems lack."""

import signal
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest


def _can_make_links():
    """Windows lets only some users make them, and Wine says that it has made one when it has not."""
    with TemporaryDirectory() as folder:
        link = Path(folder, "link")
        with suppress(OSError):
            link.symlink_to("anything")
        return link.is_symlink()


needs_links = pytest.mark.skipif(not _can_make_links(), reason="no symbolic links can be made here")
needs_alarms = pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="this system has no SIGALRM")
