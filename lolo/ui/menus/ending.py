"""What follows the last room of a pack."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Mapping
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from lolo.files.mistakes import plural
from lolo.picture import atlas, lettering
from lolo.player.campaign import Campaign
from lolo.player.medals import Medal
from lolo.rules.registry import MONSTERS
from lolo.ui.play.medals import draw_totals, earned, totals_width
from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.painter import Painter
from lolo.ui.toolkit.screen import Screen
from lolo.ui.toolkit.widgets import Button

if TYPE_CHECKING:
    from lolo.ui.toolkit.window import Window

_CARD = Box(36, 44, 330, 204)
_TOWER_STORY = "It is morning, and a heart shines in the window where the red eyes were."
_CONFETTI = 60


class Ending(NamedTuple):
    """The words on the last screen."""

    heading: str
    story: str
    tally: str
    medals: Counter[Medal] | None = None


def pack_ending(campaign: Campaign) -> Ending:
    pack = campaign.pack
    tally = f"{plural(campaign.solved_count, 'room')} in {plural(campaign.total_steps(), 'step')}"
    medals = Counter(medal for name in campaign.places for medal in earned(campaign.medals(name)))
    wings = [
        floor.name
        for floor in pack.floors
        if floor.wing and not all(map(campaign.progress.is_solved, floor.rooms))
    ]
    left = f" Still to explore: {' and '.join(wings)}." if wings else ""
    if campaign.is_built_in:
        more = " Under Packs lie Lala's road and the Undercroft."
        return Ending("The tower is won", _TOWER_STORY + left + more, tally, medals)
    by = f" by {pack.author}" if pack.author else ""
    return Ending("All done!", f"You have finished {pack.name}{by}.{left}", tally, medals)


class EndingScreen(Screen):
    """`buttons` come before the one that leaves."""

    def __init__(
        self,
        window: Window,
        ending: Ending,
        buttons: Mapping[str, Callable[[], object]],
        on_leave: Callable[[], object],
    ) -> None:
        super().__init__(window)
        self._on_leave = on_leave
        self.heading, self.story, self.tally, self.medals = ending
        pitch = 304 // (len(buttons) + 1)
        for number, (label, action) in enumerate({**buttons, "Title screen": on_leave}.items()):
            self.add(
                Button(label, action, Box(_CARD.x + 16 + number * pitch, _CARD.bottom - 36, pitch - 6, 22))
            )
        dice = Random(0)
        self._confetti = [(dice.random(), dice.random(), 14 + 22 * dice.random()) for _ in range(_CONFETTI)]
        self._cast = [_portrait(species.name) for species in MONSTERS if not species.mimics]

    def on_show(self) -> None:
        self.window.audio.music("ending")

    def on_back(self) -> None:
        self.window.sound("menu_back")
        self._on_leave()

    def draw(self, painter: Painter) -> None:
        clock, sky, centre = self.window.clock, painter.bounds, _CARD.centre_x
        painter.backdrop("backdrop.ending")
        for number, (across, down, speed) in enumerate(self._confetti):
            x = sky.x + across * sky.width + 6 * math.sin(clock * 1.3 + number)
            y = sky.y + (down * sky.height + clock * speed) % sky.height
            painter.sprite("confetti", int(x), int(y), frame=number)
        painter.panel(_CARD)
        inner = _CARD.inset(16, 12)
        painter.text(self.heading, centre, inner.y, "gold", size=2, align="centre")
        story = Box(inner.x, inner.y + 30, inner.width, 48)
        height = len(lettering.wrapped(self.story, story.width, 4)) * lettering.LINE
        painter.paragraph(self.story, story.centred(story.width, height), align="centre")
        painter.text(self.tally, centre, inner.y + 80, "green", align="centre")
        if self.medals is not None:
            draw_totals(painter, self.medals, centre - totals_width(self.medals) // 2, inner.y + 94)
        words = "Thank you for playing. Can you do it in fewer?"
        painter.text(words, centre, inner.y + 110, "silver", align="centre")
        bows = ["lolo.cheer", "lala.cheer", *self._cast]
        for number, name in enumerate(bows):
            hop = max(0, round(4 * math.sin(clock * 4 - number * 0.6)))
            x = centre + (number - len(bows) / 2) * 24 + 4
            painter.sprite(name, x, inner.y + 132 - hop, frame=atlas.frame_at(name, int(clock * 60)))
        super().draw(painter)


def _portrait(species: str) -> str:
    """Any sprite of a monster, and one that faces the player if there is one."""
    names = [name for name in atlas.names() if name.partition(".")[0] == species]
    return next((name for name in names if name.endswith(".down")), names[0])
