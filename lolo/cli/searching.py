"""What the commands that search share: a time limit, and progress on a terminal."""

import math
import sys
import time
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Iterator
from contextlib import contextmanager


def add_seconds(parser: ArgumentParser, default: float, what: str) -> None:
    parser.add_argument(
        "--seconds", metavar="N", type=_seconds, default=default, help=f"{what} (default: {default:g})"
    )


def _seconds(word: str) -> float:
    try:
        if 0 < float(word) < math.inf:
            return float(word)
    except ValueError:
        pass
    raise ArgumentTypeError(f"expected a number of seconds above 0, not {word!r}")


@contextmanager
def progress_bar(label: str, seconds: float, unit: str = "states") -> Iterator[Callable[[int], None] | None]:
    """Shows the time used and a count, once a search has gone on long enough to notice."""
    if not sys.stderr.isatty():
        yield None
        return
    from tqdm import tqdm

    layout = "{desc} {bar} {n:.0f}/{total:g} s{postfix}"
    began = time.perf_counter()
    with tqdm(desc=label, total=seconds, bar_format=layout, leave=False, delay=0.3) as bar:

        def show(count: int) -> None:
            bar.set_postfix_str(f"{count:,} {unit}", refresh=False)
            bar.update(min(time.perf_counter() - began, seconds) - bar.n)

        yield show
