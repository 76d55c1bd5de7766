"""Plays on in the Little Loop as fast as it can, and counts his travels after each save."""

from lolo import load_pack
from lolo.play.journey import JourneyGame
from lolo.player.campaign import Campaign
from lolo.player.journeys import JourneySaves
from lolo.player.profile import Profile
from lolo.rules.labyrinth import start_journey
from lolo.rules.moves import parse_moves
from tests.journeys import TO_WELL, TO_YARD
from tests.labyrinths import LITTLE_LOOP


def resume(profile):
    pack = load_pack(LITTLE_LOOP)
    saves = JourneySaves(profile, Campaign(profile, pack).progress.folder, pack.labyrinth())
    return saves, JourneyGame(start_journey(pack.labyrinth()), saves.history())


if __name__ == "__main__":
    profile = Profile.open()
    saves, game = resume(profile)
    if not game.actions:
        game.play(parse_moves(f"{TO_YARD} {TO_WELL}"))
    while True:
        game.play("J")
        saves.keep(game)
        assert profile.close()
        print(game.actions.count("J"), flush=True)
