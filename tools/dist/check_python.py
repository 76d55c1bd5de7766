"""Refuses a Python on which Lolo cannot be installed. Old Pythons must be able to run this file."""

import sys

OLDEST = (3, 11)
NEWEST = (3, 13)  # arcade pins a pymunk that has no wheels for anything later

if not OLDEST <= sys.version_info[:2] <= NEWEST:
    needed = f"{OLDEST[0]}.{OLDEST[1]} to {NEWEST[0]}.{NEWEST[1]}"
    newest = f"{NEWEST[0]}.{NEWEST[1]}"
    # All on one line that begins "error:", since pipx shows no other.
    sys.exit(
        f"error: Lolo needs Python {needed}, and this is {sys.version_info[0]}.{sys.version_info[1]}. "
        f"Name another, with `uv tool install --python {newest} .` (which fetches it), "
        f"`pipx install --python python{newest} .` or `make play PYTHON=python{newest}`."
    )
