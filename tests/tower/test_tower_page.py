"""docs/tower.md lists the rooms as they are."""

import re

from lolo.files.pack.reading import built_in_pack
from lolo.rules.state import run
from tests.doc_examples import DOCS


def test_the_table_gives_each_rooms_place_name_and_steps():
    tower = built_in_pack()
    rooms = []
    for number, floor in enumerate(tower.floors, 1):
        for place, room in enumerate(map(tower.load, floor.rooms), 1):
            steps = run(room, room.solution).lolo.steps
            rooms.append((f"{number}-{place}", room.name, str(steps)))
    page = (DOCS / "tower.md").read_text(encoding="utf-8")
    table = re.findall(r"^\| (\d+-\d) \| (.+?) \| (\d+) \|", page, re.MULTILINE)
    assert table == rooms, "run tools/make_tower_page.py"
