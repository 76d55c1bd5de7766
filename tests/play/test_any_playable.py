"""Undo, playback and films need only the `Playable` protocol, so a game may span several rooms."""

from unittest.mock import Mock

from lolo.picture.exploration import Exploration
from lolo.picture.film import Film, last_scene
from lolo.picture.sprite import box_of
from lolo.play.game import Game, History
from lolo.play.playback import Playback
from lolo.rules.geometry import square
from lolo.rules.state import start
from tests.rooms import sketch

FIRST = sketch("@ C", 'door = 1\nsight = "fog"')
SECOND = sketch("@ # ./. # C", 'sight = "fog"')
ACTIONS = "RRU" + "DD"


class TwoRooms:
    """Winning the first room leads into the second."""

    events = None
    over = won = False

    def __init__(self, current, tick=0):
        self.current, self.tick = current, tick

    @property
    def is_free(self):
        return self.current.is_free

    def copy(self):
        return TwoRooms(self.current.copy(), self.tick)

    def advance(self, action="W"):
        self.current.advance(action)
        self.tick += 1
        if self.current.won:
            self.current = start(SECOND)

    def act(self, action):
        self.advance(action)
        while not self.is_free:
            self.advance()

    def play(self, actions):
        for action in actions:
            self.act(action)


def test_undo_and_redo_go_through_the_door():
    game, rooms = Game(TwoRooms(start(FIRST)), History.of(ACTIONS)), []
    for step in (game.undo, game.undo, game.undo, game.redo):
        step()
        rooms.append(game.room)
    assert rooms == [SECOND, SECOND, FIRST, SECOND]


def test_playback_and_a_film_show_each_room_in_turn():
    game = TwoRooms(start(FIRST))
    playback = Playback(game, ACTIONS, Mock())
    while playback.playing:
        playback.update(0.1)
    assert playback.scene().box == last_scene(game, ACTIONS).box == box_of(SECOND)
    playback.seek(1)
    assert playback.scene().box == box_of(FIRST)
    first, *_, last = Film(game, ACTIONS)
    assert (first.box, last.box) == (box_of(FIRST), box_of(SECOND))


def test_what_was_seen_in_one_room_lifts_no_fog_in_the_next():
    game = TwoRooms(start(FIRST))
    exploration = Exploration(game)
    game.play("RRU")
    vision = exploration.look(game.current, lambda: "RRU")
    assert vision.memory.tiles == Exploration(start(SECOND)).seen("").tiles
    assert not vision.knows(square(32, 0))
