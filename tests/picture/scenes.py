"""Small rooms, and ways to look at their scenes."""

from lolo.picture.animation import Animation
from lolo.picture.sprite import Sprite
from lolo.picture.stills import paint
from lolo.rules.moves import parse_moves
from lolo.rules.state import start
from tests.rooms import sketch

LEGEND = """
[legend]
1 = { kind = "gol", facing = "right" }
2 = { kind = "moby", facing = "right" }
3 = { kind = "water", current = "right" }
4 = { kind = "don_medusa", facing = "right" }
"""


def room(rows, keys=""):
    return sketch(rows, keys + LEGEND)


def live(room, moves):
    """The state and the animation after playing as the window does, a tick at a time."""
    state, animation = start(room), Animation()
    for action in parse_moves(moves):
        while True:
            animation.advance()
            state.events = []
            state.advance(action)
            animation.on_events(state.events)
            if state.over:
                return state, animation
            if state.is_free:
                break
    return state, animation


def sprites(scene):
    ground = [sprite for layer in scene.ground for sprite in layer]
    return [mark for mark in (*ground, *scene.marks, *scene.above) if isinstance(mark, Sprite)]


def names(scene):
    return {sprite.name for sprite in sprites(scene)}


def places(scene, name):
    """In tiles."""
    return {(sprite.x / 16, sprite.y / 16) for sprite in sprites(scene) if sprite.name.startswith(name)}


def pixels(scene):
    return paint(scene).tobytes()
