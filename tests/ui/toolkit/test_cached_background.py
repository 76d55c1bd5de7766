"""A kept background looks like the one that was drawn."""

import pytest

from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.cached_background import CachedBackground
from lolo.ui.toolkit.screen import Screen


class Sky(Screen):
    def __init__(self, window):
        super().__init__(window)
        self.colour, self.drawings, self.shift = "gold", 0, 0
        self.background = CachedBackground(self._draw_sky)

    def _draw_sky(self, painter):
        self.drawings += 1
        painter.backdrop("backdrop.title")
        painter.rect(Box(10, 20, 90, 30), self.colour)

    def draw(self, painter):
        with painter.shifted(0, self.shift):
            self.background.draw(painter, self.colour)
        painter.text("Over it", 20, 25, "ink")


@pytest.mark.parametrize("size", [(1280, 720), (1341, 751)])
def test_it_is_kept_pixel_for_pixel_until_its_key_changes(ui, size):
    ui.resize(*size)
    sky = Sky(ui.window)
    ui.show(sky)
    gold = ui.screenshot()
    sky.colour, sky.drawings = "rose", 0
    drawn, *kept = (ui.screenshot() for _ in range(4))
    assert kept == [drawn] * 3
    assert drawn != gold
    assert sky.drawings == 2


def test_it_moves_with_a_screen_that_slides(ui):
    sky = Sky(ui.window)
    ui.show(sky)
    *_, still = (ui.screenshot() for _ in range(3))
    sky.shift = 100
    assert ui.screenshot().getpixel((190, 250)) == still.getpixel((190, 50))
