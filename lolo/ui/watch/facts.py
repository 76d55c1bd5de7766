"""The panel left of a replay: how things stand, whether the replay passes, and what differs."""

from __future__ import annotations

from lolo.picture import lettering
from lolo.picture.lettering import LINE
from lolo.picture.sprite import Fill, Mark
from lolo.play.cards import death_message
from lolo.play.playback import Playback
from lolo.testing.verify import ReplayResult, checkpoint_title
from lolo.ui.play.panel import ROW_HEIGHT, draw_divider
from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.painter import Painter
from lolo.ui.watch.differences import PlacedMismatch
from lolo.ui.watch.marks import dotted_frame, folded_corner, solid_frame


def draw_progress(painter: Painter, box: Box, playback: Playback) -> None:
    """All that a player who watches their best win wants to know."""
    state, steps = playback.state, playback.timeline.state_after(len(playback.timeline)).steps
    y = box.y + painter.paragraph(state.room.name, box._replace(height=3 * LINE), "gold") + 6
    facts = {
        "Steps": f"{playback.playable.steps:,} of {steps:,}",
        "Hearts left": str(state.hearts_left),
        "Shots": " and ".join(str(hero.shots) for hero in (state.lolo, state.lala) if hero),
        "Speed": f"{playback.speed / 100:g}×",
    }
    y = _draw_table(painter, box._replace(y=y), facts, LINE + 2)
    if playback.playable.won:
        painter.text("Cleared!", box.x, draw_divider(painter, box, y - 1), "gold")


def _draw_table(painter: Painter, box: Box, facts: dict[str, str], row_height: int) -> float:
    for row, (name, value) in enumerate(facts.items()):
        y = box.y + row * row_height
        width = painter.text(value, box.right, y, "white", align="right")
        painter.text(name, box.x, y, "grey", fit=box.width - width - 3)
    return box.y + len(facts) * row_height


def draw_facts(
    painter: Painter, box: Box, playback: Playback, result: ReplayResult, found: list[PlacedMismatch]
) -> None:
    state = playback.state
    summary = state.summary()
    y = box.y + painter.paragraph(state.room.name, box._replace(height=3 * LINE), "gold") + 6
    facts = {
        "Action": f"{playback.begun:,} of {len(playback.actions):,}",
        "Tick": f"{playback.playable.tick:,}",
        "Speed": f"{playback.speed / 100:g}×",
        "Lolo": "{}, {}".format(*summary["lolo"]),
        "Facing": summary["facing"],
        "Hearts left": str(state.hearts_left),
        "Shots": str(state.lolo.shots),
        "Chest": state.chest,
    }
    if state.lala:
        del facts["Lolo"], facts["Facing"]
        facts["Shots"] = f"{state.lolo.shots} and {state.lala.shots}"
        for hero in (state.lolo, state.lala):
            facts[hero.name.title()] = "has left" if hero.has_left else "{}, {}".format(*summary[hero.name])
        facts["Turn"] = "both" if state.group else state.hero.name.title()
    y = _draw_table(painter, box._replace(y=y), facts, LINE + (2 if result.ok else 0))
    y = draw_divider(painter, box, y - 1)
    words, colour = _result_words(result)
    y += painter.paragraph(words, Box(box.x, y, box.width, 3 * LINE), colour) + 4
    if state.over:
        words, colour = (
            (death_message(state.death, state.room.has_lala), "pink") if state.death else ("Cleared!", "gold")
        )
        y += painter.paragraph(words, Box(box.x, y, box.width, 2 * LINE), colour) + 4
    legend = [
        (any(each.actual for each in found), solid_frame, "Where it is"),
        (any(each.expected for each in found), dotted_frame, "Where it should be"),
        (bool(result.edits.tiles), folded_corner, "Edited tile"),
    ]
    for is_shown, shape, words in legend:
        if is_shown:
            _draw_legend(painter, box.x + 1, y, shape(0, 0), words)
            y += ROW_HEIGHT
    _draw_mismatches(painter, Box(box.x, y, box.width, box.bottom - y), found)


def _result_words(result: ReplayResult) -> tuple[str, str]:
    if result.ok:
        return "As a test, it passes.", "lime"
    if result.difference:
        count = result.difference.action
        return f"It leaves its recording at {f'action {count:,}' if count else 'the start'}.", "pink"
    if result.checkpoints:
        first = result.checkpoints[0]
        return f"It fails at {checkpoint_title(first.number, first.checkpoint)}.", "pink"
    if result.mismatches:
        return f"As a test, it fails on {', '.join(each.key for each in result.mismatches)}.", "pink"
    return "", "grey"


def _draw_legend(painter: Painter, x: float, y: float, marks: list[Mark], words: str) -> None:
    for mark in marks:
        if isinstance(mark, Fill):
            painter.rect(Box(*mark[:4]).moved(x, y), mark.colour, mark.alpha)
    painter.text(words, x + 22, y + 1, "silver")


def _draw_mismatches(painter: Painter, box: Box, found: list[PlacedMismatch]) -> None:
    """As many as fit, and a count of the rest."""
    y = box.y
    for index, each in enumerate(found):
        lines = len(lettering.wrapped(each.words, box.width, 3)) + (index < len(found) - 1)
        if y + lines * LINE > box.bottom:
            painter.text(f"and {len(found) - index:,} more", box.x, y, "grey")
            return
        y += painter.paragraph(each.words, Box(box.x, y, box.width, 3 * LINE), "cream") + 2
