"""Labyrinths on disk, for the editor's tests and benchmarks."""

from pathlib import Path

from lolo.editor import doors, edits, map_edits
from lolo.editor.brushes import Brush
from lolo.files.room.writing import room_text
from lolo.rules.geometry import DIRECTIONS
from lolo.rules.registry import KINDS


def write_grid(folder: Path, columns: int, rows: int) -> None:
    """Rooms that all differ, with a door in every inner wall."""
    for column in range(columns):
        for row in range(rows):
            number = row * columns + column
            room = map_edits.starter_room(f"Room {number}")
            room = edits.paint(
                room, [(bit, 1) for bit in range(11) if number >> bit & 1], Brush.of(KINDS["tree"])
            )
            sides = [way for way in DIRECTIONS if 0 <= column + way.dx < columns and 0 <= row + way.dy < rows]
            (folder / f"r{number}.toml").write_text(
                room_text(doors.with_doors(room, dict.fromkeys(sides, 5)))
            )
    lines = [" ".join(f"r{row * columns + column}" for column in range(columns)) for row in range(rows)]
    drawing = "\n".join(lines)
    (folder / "pack.toml").write_text(
        f'# My maze\nname = "Grid"\n\n[labyrinth]\nstart = "r0"  # the way in\n'
        f'goal = "r{columns * rows - 1}"\n'
        f'# North is up.\nmap = """\n{drawing}\n"""\n'
    )
