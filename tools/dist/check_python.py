"""Refuses a Python on which Lolo cannot be installed. Old Pythons must be able to run this file."""

import sys

OLDEST = (3, 11)
NEWEST = (3, 13)  # arcade pins a pymunk that has no wheels for anything later

if not OLDEST <= sys.version_info[:2] <= NEWEST:
    needed = f"{OLDEST[0]}.{OLDEST[1]} to {NEWEST[0]}.{NEWEST[1]}"
    newest = f"{NEWEST[0]}.{NEWEST[1]}"
    sys.exit(
        f"Lolo needs Python {needed}, and this is {sys.version_info[0]}.{sys.version_info[1]}. "
        "Name another, with one of:\n"
        f"  uv tool install --python {newest} .    (which fetches that Python)\n"
        f"  pipx install --python python{newest} .\n"
        f"  make play PYTHON=python{newest}"
    )
