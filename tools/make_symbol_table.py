"""Rewrites the symbol table of docs/rooms.md. Run it as `python -m tools.make_symbol_table`."""

import re
from pathlib import Path

from lolo.files.room.legend import turning_key
from lolo.rules.registry import KINDS

PAGE = Path(__file__).parents[1] / "docs" / "rooms.md"


def with_symbols(page: str) -> str:
    """The page, with the registry's kinds as the rows of its table."""
    rows = "".join(
        f"| `{' '.join(kind.symbol)}` | `{kind.name}` | `{turning_key(kind)}` |\n".replace(" ``", "")
        for kind in KINDS.values()
    )
    (old,) = re.findall(r"\| Symbol \| Kind .*\n.*\n((?:\|.*\n)+)", page)
    return page.replace(old, rows)


if __name__ == "__main__":
    PAGE.write_text(with_symbols(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
