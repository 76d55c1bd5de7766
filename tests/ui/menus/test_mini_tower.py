"""The small tower beside the map, in which a click on a window chooses its room."""

import pytest

from lolo import load_pack
from lolo.files.built_in import built_in_folder
from lolo.player.campaign import Campaign
from lolo.ui.menus.mini_tower import MiniTower
from lolo.ui.toolkit.box import Box

BOX = Box(16, 40, 86, 286)


@pytest.mark.parametrize("wings", [(), (10, 11), range(99)], ids=["none", "two", "all"])
def test_every_floors_windows_can_be_clicked_and_two_wings_stand_at_the_sides(ui, wings):
    pack = load_pack(built_in_folder())
    floors = tuple(floor._replace(wing=number in wings) for number, floor in enumerate(pack.floors))
    tower = MiniTower(Campaign(ui.window.profile, pack._replace(floors=floors)), BOX)
    heights = range(40, 326, 8)
    for row in (0, 10, len(tower.rows) - 1):
        found = {tower.room_at(x, y, row) for x in range(19, 103, 8) for y in heights}
        assert found >= set(tower.rows[row])
    at_the_sides = {tower.room_at(x, y, 0) for x in (BOX.x, BOX.right - 2) for y in heights} - {None}
    assert at_the_sides == {name for number in wings[:2] for name in floors[number].rooms}
