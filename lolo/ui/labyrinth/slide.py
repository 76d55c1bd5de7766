"""A view of the room that slides to the next when he goes through a door."""

from __future__ import annotations

from lolo.picture.sprite import Scene, Sprite
from lolo.play.journey import SLIDE_SECONDS
from lolo.rules.labyrinth import Journey
from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.painter import Painter
from lolo.ui.toolkit.room_view import LARGEST_SCALE, RoomView, fitted


def without_lolo(scene: Scene) -> Scene:
    marks = [mark for mark in scene.marks if not (isinstance(mark, Sprite) and mark.name.startswith("lolo."))]
    return scene._replace(marks=marks)


class SlidingView(RoomView):
    """Tell it to `follow` the game before each frame. Between rooms that do not touch, it simply cuts."""

    def __init__(self) -> None:
        super().__init__()
        self._old_view = RoomView()
        self._scene: Scene | None = None
        self._old_scene: Scene | None = None
        self._place: tuple[int, int] | None = None
        self._way = (0, 0)
        self._done = 1.0

    @property
    def is_sliding(self) -> bool:
        return self._done < 1

    def follow(self, journey: Journey, seconds: float) -> None:
        before, place = self._place, journey.labyrinth.places[journey.room]
        self._place = place
        self._done += seconds / SLIDE_SECONDS
        if before is not None and before != place:
            self._way = place[0] - before[0], place[1] - before[1]
            self._old_scene = self._scene and without_lolo(self._scene)
            self._done = 0 if sum(map(abs, self._way)) == 1 else 1

    def draw(
        self,
        painter: Painter,
        scene: Scene,
        box: Box,
        *,
        largest: float = LARGEST_SCALE,
        flashes: bool = True,
        shake: bool = True,
    ) -> None:
        self._scene = scene
        if not (self.is_sliding and self._old_scene):
            super().draw(painter, scene, box, largest=largest, flashes=flashes, shake=shake)
            return
        eased = self._done**2 * (3 - 2 * self._done)
        old, new = (fitted(painter, each.box, box, largest) for each in (self._old_scene, scene))
        # The rooms lie wall to wall, and are seen through a frame that turns from the one's into the other's.
        across, down = (
            self._way[0] * (old.width + new.width) / 2,
            self._way[1] * (old.height + new.height) / 2,
        )
        frame = Box(*(was + (will - was) * eased for was, will in zip(old, new, strict=True)))
        self._old_view.prepare(painter, self._old_scene, box, largest)
        self.prepare(painter, scene, box, largest)
        with painter.clip(frame):
            self._old_view.show(painter, old.moved(round(-across * eased), round(-down * eased)))
            self.show(painter, new.moved(round(across - across * eased), round(down - down * eased)))
