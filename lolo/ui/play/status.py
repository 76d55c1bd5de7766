"""The panel left of the room: its name, the hearts left, the hero's shots and powers, and the steps."""

from __future__ import annotations

from lolo.files.mistakes import plural
from lolo.picture import lettering
from lolo.picture.lettering import LINE
from lolo.picture.vision import hero_at
from lolo.play.game import Game
from lolo.rules.powers import use as powers
from lolo.ui.play.panel import ROW_HEIGHT, draw_divider
from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.painter import Painter

_MOST_POWERS = 4


def draw_status(
    painter: Painter, box: Box, game: Game, caption: str, show_shots: bool, best: int | None
) -> float:
    """Returns the y at which it ends."""
    state, name = game.state, game.room.name
    y = box.y
    if caption:
        y += painter.paragraph(caption, Box(box.x, y, box.width, 2 * LINE), "grey")
    fits_large = len(name) <= 30 and all(2 * lettering.width(word) <= box.width for word in name.split()[:8])
    size = 2 if fits_large and len(lettering.wrapped(name, box.width / 2)) <= 2 else 1
    y += painter.paragraph(name, Box(box.x, y, box.width, 4 * LINE), "gold", size=size)
    if game.room.author:
        painter.text(f"by {game.room.author}", box.x, y, "grey", fit=box.width)
        y += LINE
    y = draw_divider(painter, box, y)
    if state.hearts_left:
        y = _count(painter, box.x, y, "heart", state.hearts_left, "left")
    else:
        sprite, words = ("jewel", "Go to the exit") if state.has_jewel else ("chest.open", "Take the jewel")
        painter.sprite(sprite, box.x, y, scale=1.5)
        painter.text("Cleared!" if state.won else words, box.x + 30, y + 5, "cream")
        y += 28
    if state.lala:
        y = _draw_heroes(painter, box._replace(y=y), game, show_shots)
    elif show_shots:
        y = _count(
            painter, box.x, y, "icon.shot", state.lolo.shots, "shot" if state.lolo.shots == 1 else "shots"
        )
    y = _draw_powers(painter, box.x, y, game)
    painter.sprite("icon.steps", box.x + 4, y)
    y = draw_steps(painter, box._replace(y=y), plural(game.steps, "step"), game.steps, game.room.par)
    if best is not None:
        y += LINE
        painter.text(f"your best {best:,}", box.right, y + 1, "grey", align="right", fit=box.width)
    return y + ROW_HEIGHT


def draw_steps(painter: Painter, box: Box, words: str, steps: int, par: int | None) -> float:
    """Words about some steps, and their par beside or below them. Returns the y of the last line."""
    y = box.y
    width = painter.text(words, box.x + 30, y + 1, "silver")
    if par is not None:
        words = f"par {par:,}"
        y += LINE * (30 + width + 6 + lettering.width(words) > box.width)
        painter.text(
            words, box.right, y + 1, "gold" if steps <= par else "grey", align="right", fit=box.width
        )
    return y


def _draw_heroes(painter: Painter, box: Box, game: Game, show_shots: bool) -> float:
    """A row for each, with a frame round the one whose turn it is."""
    state, y = game.state, box.y
    for hero in (hero_at(state, 0), hero_at(state, 1)):
        has_left = hero.has_left or state.won
        has_turn = hero is state.hero and not (game.two_play or has_left)
        if has_turn:
            row = Box(box.x - 1, y - 2, box.width + 1, ROW_HEIGHT)
            painter.rect(row, "dusk")
            painter.outline(row, "gold")
        painter.sprite(hero.name, box.x + 4, y, alpha=90 if has_left else 255)
        words = hero.name.title() + (" has left" if has_left else "'s turn" if has_turn else "")
        painter.text(words, box.x + 30, y + 1, "gold" if has_turn else "grey" if has_left else "silver")
        if show_shots and not has_left:
            colour = "white" if hero.shots else "grey"
            width = painter.text(str(hero.shots), box.right - 4, y + 1, colour, align="right")
            painter.sprite("icon.shot", box.right - 20 - width, y, alpha=255 if hero.shots else 110)
        y += ROW_HEIGHT + 1
    return y + 3


def _count(painter: Painter, x: float, y: float, sprite: str, count: int, noun: str) -> float:
    painter.sprite(sprite, x, y, scale=1.5, alpha=255 if count else 110)
    width = painter.text(str(count), x + 30, y - 1, "white" if count else "grey", size=2)
    painter.text(noun, x + 35 + width, y + 9, "silver")
    return y + 28


def _draw_powers(painter: Painter, x: float, y: float, game: Game) -> float:
    state = game.state
    rows = []
    for index, power in enumerate(state.room.powers):
        needed = power.hearts - state.hearts_taken
        if powers.is_ready(state, index):
            rows.append((0, power.kind, f"{state.setup.power_kinds[index].title} ready", "lime"))
        elif needed > 0:
            rows.append((needed, power.kind, f"in {plural(needed, 'heart')}", "silver"))
        else:
            rows.append((1_000_000, power.kind, "used", "grey"))
    if len(rows) > _MOST_POWERS:
        rows.sort()
    for needed, kind, words, colour in rows[:_MOST_POWERS]:
        painter.sprite(f"icon.{kind}", x + 4, y, alpha=70 if words == "used" else 170 if needed else 255)
        painter.text(words, x + 30, y + 1, colour)
        y += ROW_HEIGHT
    if len(rows) > _MOST_POWERS:
        painter.text(f"and {len(rows) - _MOST_POWERS} more", x + 30, y - 3, "grey")
        y += LINE
    return y
