"""Clears the rooms of a large labyrinth as fast as it can, and counts them after each save."""

from itertools import islice

from lolo.play.journey import JourneyGame
from lolo.player.journeys import JourneySaves
from lolo.player.profile import Profile
from lolo.rules.labyrinth import start_journey
from tests.journeys import grid_labyrinth, through_a_grid

SIZE = 25, 25


def resume(profile):
    labyrinth = grid_labyrinth(*SIZE)
    saves = JourneySaves(profile, profile.home / "progress", labyrinth)
    return saves, JourneyGame(start_journey(labyrinth), saves.history())


if __name__ == "__main__":
    profile = Profile.open()
    saves, game = resume(profile)
    for actions in islice(through_a_grid(*SIZE), len(game.journey.cleared), None):
        game.play(actions)
        saves.keep(game)
        assert profile.close()
        print(len(game.journey.cleared), flush=True)
