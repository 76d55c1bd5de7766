"""Measures the tower and writes docs/tower.md with its picture.

Run it as a script, `.venv/bin/python tools/make_tower_page.py`, so that it uses the compiled build.
"""

from pathlib import Path

from PIL import Image

from lolo.files.pack.model import Pack
from lolo.files.pack.reading import load_pack
from lolo.picture import atlas
from lolo.picture.film import last_scene
from lolo.picture.stills import paint
from lolo.rules.moves import parse_moves
from lolo.rules.room import Room
from lolo.rules.state import start
from lolo.solver.budget import Budget
from lolo.solver.review.timing import MOST_DELAY, timing
from lolo.solver.search.deeds import list_deeds
from lolo.solver.search.options import ARRIVE
from lolo.solver.solve import solve

ROOT = Path(__file__).parents[1]
PAGE = ROOT / "docs" / "tower.md"
PICTURE = ROOT / "docs" / "pictures" / "tower.png"
SECONDS = 60
GAP = 8

TEXT = """\
# The tower

The game's {rooms} rooms, each 11 × 11, stand on {floors} floors. This page gives away no solution. The rooms'
files in `puzzles/` do: each opens with a comment that states its idea, and stores its solution.

## How a floor is built

A floor has its own colours and brings in one or two pieces. It teaches them in a safe room, twists them, and
ends by combining them with earlier ones. Medusa and half-step cover run through the whole tower. The order of
difficulty is model-labelled: no person's play was measured.

| Floor | Brings in |
|---|---|
{lessons}

![Every room at its start, a floor to a row, with the dark and the fog lifted](pictures/tower.png)

`tests/tower/` plays every stored solution, on time and late. It also checks that no two rooms are near copies
under any mirror or rotation, that every piece and power is in two rooms or more, and that from floor 3 on no
room is won by walking straight to its hearts.

## The rooms

- **Steps**: the par, in half-tile steps. It is the shortest win found that needs no tight timing.
- **Deeds**: its pushes, shots, powers, steps on or off a raft, Leepers put to sleep and Basilisks turned to
  stone. Leading a monster about is no deed.
- **States**: how many [`lolo solve`](solver.md#lolo-solve) searches before it finds a win. The count does not
  depend on the machine. It is only a rough guide to depth: a lucky search makes a hard room look easy.
- **Slack**: the longest delay, in ticks, that a player can add at any one new key and still win by the same
  deeds, keys that can be held early aside. Every delay up to {delays} is tried; a second is 60 ticks.

`.venv/bin/python tools/make_tower_page.py` measures the rooms and writes this page.

| Floor | Room | Steps | Deeds | States | Slack |
|---|---|--:|--:|--:|--:|
{rows}
"""
LESSONS = (
    "framers, Medusa's gaze and half cover",
    "magic shots and eggs",
    "rafts, currents and bridges",
    "Gol and arrows",
    "Skull and holes",
    "Leeper and sand",
    "the hammer, the bridge power and lava",
    "Moby and crumbling bridges",
    "Don Medusa and the arrow power",
    "Alma, flowers and Rocky",
    "darkness, lamps and stairs",
    "fog",
    "the Basilisk",
)


def row(place: str, room: Room) -> str:
    actions = parse_moves(room.solution)
    steps = start(room).after(actions).lolo.steps
    deeds = sum(deed.what != ARRIVE for deed in list_deeds(start(room), actions))
    result = solve(room, SECONDS, alone=True)
    states = f"{result.states:,}" if result.verdict == "solved" else f"not solved in {SECONDS} s"
    ticks = timing(start(room), actions, Budget(SECONDS)).slack
    return f"| {place} | {room.name} | {steps} | {deeds} | {states} | {ticks} |"


def page(tower: Pack) -> str:
    floors = list(enumerate(tower.floors, 1))
    return TEXT.format(
        rooms=len(tower.rooms),
        floors=len(floors),
        delays=MOST_DELAY,
        lessons="\n".join(
            f"| {number}. {floor.name} | {lesson} |"
            for (number, floor), lesson in zip(floors, LESSONS, strict=True)
        ),
        rows="\n".join(
            row(f"{number}-{place}", tower.load(path))
            for number, floor in floors
            for place, path in enumerate(floor.rooms, 1)
        ),
    )


def contact_sheet(tower: Pack) -> Image.Image:
    """A floor to a row, where `lolo render` would fill a square."""
    cards = {}
    for y, floor in enumerate(tower.floors):
        for x, path in enumerate(floor.rooms):
            room = tower.load(path)._replace(sight="lit")
            cards[x, y] = paint(last_scene(start(room), "", floor.theme, False)), room.name
    side = cards[0, 0][0].width
    across, down = side + GAP, side + atlas.font_metrics().height + GAP
    size = GAP + across * len(tower.floors[0].rooms), GAP + down * len(tower.floors)
    sheet = Image.new("RGB", size, atlas.colour("night"))
    for (x, y), (picture, name) in cards.items():
        left, top = GAP + x * across, GAP + y * down
        caption = atlas.text_image(name, atlas.colour("white"))
        sheet.paste(picture, (left, top))
        sheet.paste(caption, (left + (side - caption.width) // 2, top + side + 1), caption)
    return sheet.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)


if __name__ == "__main__":
    pack = load_pack(ROOT / "puzzles")
    contact_sheet(pack).save(PICTURE, optimize=True)
    PAGE.write_text(page(pack), encoding="utf-8")
