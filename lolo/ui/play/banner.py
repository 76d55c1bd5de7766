"""A line under the room that tells of a win, a death, a refused click and the like."""

from __future__ import annotations

from lolo.picture import lettering
from lolo.play.cards import death_message
from lolo.play.input.controls import Command
from lolo.play.input.safety import held_fast_by
from lolo.play.session import Session
from lolo.rules.bodies import HATCHED
from lolo.ui.play.key_list import KEY_WORDS
from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.painter import Painter, key_width


def news_of(session: Session) -> tuple[str, str, tuple[Command, ...]] | None:
    """What there is to tell before a win: the words, their colour and the commands that help."""
    game, state = session.game, session.game.state
    if state.death and session.animation.game_over_shown:
        return death_message(state.death, game.room.has_lala), "pink", (Command.UNDO, Command.RESTART)
    if session.obstacle:
        return session.obstacle.words, "pink", ()
    if holder := held_fast_by(state):
        way_out = Command.SHOOT if state.hero.shots and not game.two_play else Command.RESTART
        return f"Held fast by {holder.title}", "ice", (way_out, Command.UNDO)
    if session.is_frozen:
        return "Time stands still until you move", "silver", ()
    mimics = [each for each in state.monsters if each.species.mimics and each.form == HATCHED]
    if mimics and all(each.asleep and session.vision.sees(each.rect) for each in mimics):
        return "Stone at last!", "gold", ()
    return None


def draw_banner(
    painter: Painter, room: Box, doors: list[Box], words: str, colour: str, keys: dict[Command, str]
) -> list[tuple[Box, Command]]:
    """One line under the room, or on its bottom wall, clear of the `doors`. Returns what can be clicked."""
    widths = {
        command: key_width(key) + 4 + lettering.width(KEY_WORDS[command]) for command, key in keys.items()
    }
    width = lettering.width(words) + sum(each + 12 for each in widths.values()) + 20
    top = min(room.bottom + 4, painter.bounds.bottom - 28)
    box = Box(room.centre_x - width // 2, top, width, 26).kept_in(painter.bounds)
    for door in doors:
        if box.meets(door):
            beside = (box._replace(x=door.right + 4), box._replace(x=door.x - 4 - width))
            fitting = [each for each in beside if each.kept_in(painter.bounds) == each]
            box = min(fitting, key=lambda each: abs(each.centre_x - room.centre_x), default=box)
    painter.panel(box)
    x = box.x + 10 + painter.text(words, box.x + 10, box.y + 6, colour)
    parts = []
    for command, key in keys.items():
        parts.append((Box(x + 8, box.y, widths[command] + 8, box.height), command))
        x += 12 + painter.key_hint(key, KEY_WORDS[command], x + 12, box.y + 5)
    return parts
