"""Puts off a signal that would end the process, until the game has saved."""

from __future__ import annotations

import signal
from collections.abc import Iterable, Iterator
from contextlib import contextmanager


@contextmanager
def deferred(signals: Iterable[int]) -> Iterator[list[int]]:
    """Gives a list of those that have come so far. After the block, the first of them ends the process."""
    heard: list[int] = []
    usual = {
        number: signal.signal(number, lambda number, _: heard.append(number))
        for number in signals
        if signal.getsignal(number) != signal.SIG_IGN  # as under nohup
    }
    try:
        yield heard
    finally:
        for number, handler in usual.items():
            signal.signal(number, handler)
    if heard:
        signal.signal(heard[0], signal.SIG_DFL)
        signal.raise_signal(heard[0])
