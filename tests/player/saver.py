"""Wins one room after another as fast as it can, and names each once the game holds it to be saved."""

import itertools
import sys

from lolo.files.room.layout import layout_of
from lolo.play.game import History
from lolo.player.profile import Profile
from lolo.player.progress import Progress
from tests.rooms import sketch

ROOM = sketch("@ C", "door = 1")

if __name__ == "__main__":
    prefix, count = sys.argv[1], int(sys.argv[2])
    profile = Profile.open()
    progress = Progress.of(profile, "pack", "pack")
    for number in range(count) if count else itertools.count():
        progress.record_win(f"{prefix}-{number}", ROOM, "RRU")
        progress.keep("in hand", layout_of(ROOM), History.of("RL" * (number + 1)))
        profile.change_settings(speed=25 + number % 50)
        profile.learn(f"{prefix}-{number}")
        assert profile.close(), profile.take_notices()
        print(f"{prefix}-{number}", flush=True)
