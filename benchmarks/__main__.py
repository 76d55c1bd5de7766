"""Runs the benchmarks and prints their figures as Markdown tables."""

import argparse
import importlib
import pkgutil
import platform
import sys

import benchmarks
from benchmarks.measure import Figure
from lolo.rules import state

TOPICS = [
    module.name
    for module in pkgutil.iter_modules(benchmarks.__path__)
    if module.name not in ("measure", "room_sets") and not module.name.startswith("_")
]


def _row(figure: Figure) -> str:
    target = f"≥ {figure.at_least:g}" if figure.at_least is not None else ""
    target += f"≤ {figure.at_most:g}" if figure.at_most is not None else ""
    value = f"{figure.value:,.0f}" if figure.value >= 100 else f"{figure.value:.3g}"
    return f"| {figure.what} | {value} {figure.unit} | {target}{' **missed**' * figure.missed} |"


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("topics", nargs="*", metavar="TOPIC", help=f"default: all of {', '.join(TOPICS)}")
    topics = parser.parse_args().topics or TOPICS
    if unknown := set(topics) - set(TOPICS):
        parser.error(f"no such topic: {', '.join(sorted(unknown))}")
    build = "plain Python" if str(state.__file__).endswith(".py") else "compiled"
    print(f"Python {platform.python_version()} on {platform.machine()}, {build}")
    missed = 0
    for topic in topics:
        print(f"\n### {topic.capitalize()}\n\n| What | Measured | Target |\n|---|---|---|")
        for figure in importlib.import_module(f"benchmarks.{topic}").figures():
            print(_row(figure), flush=True)
            missed += figure.missed
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
