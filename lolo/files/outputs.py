"""The rule for every file that Lolo makes: it replaces only an earlier output of its own kind."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from lolo.files.atomic import write_atomically
from lolo.files.mistakes import FileError
from lolo.files.text import AnyPath


class Output(NamedTuple):
    """A kind of file that Lolo writes."""

    name: str  # as it stands in "this is not ..."
    recognises: Callable[[Path], bool]  # whether a file is one; it may raise FileError for no
    error: type[FileError] = FileError


def check_output(path: AnyPath, kind: Output, inputs: Iterable[AnyPath | None] = ()) -> None:
    """Raises the kind's error if writing there would destroy an input or someone's work. Follows links."""
    file = Path(path)
    if not file.is_file():
        return  # nothing is there, or a device or a pipe, which keeps nothing
    status = file.stat()
    for source in filter(None, inputs):
        with suppress(OSError):
            if os.path.samestat(status, Path(source).stat()):
                raise kind.error.about(path, "this is also an input, so it is kept; choose another name")
    with suppress(FileError):
        if not status.st_size or kind.recognises(file):
            return
    raise kind.error.about(path, f"this is not {kind.name}, so it is kept; choose another name, or delete it")


def write_output(
    path: AnyPath,
    content: str | bytes | Iterable[bytes],
    kind: Output,
    inputs: Iterable[AnyPath | None] = (),
) -> None:
    """Raises the kind's error, or OSError."""
    check_output(path, kind, inputs)
    write_atomically(path, content)
