"""The solver's map of where Lolo can walk, against walking there in the real engine."""

from lolo.rules.state import run
from lolo.solver.search.spot_map import SpotMap, layout
from tests.random_rooms import STILL_THINGS, random_actions, random_room


def walk_everywhere(state, spot_map):
    """The places that he can come to alive, up to the first change that he makes."""
    places = {(state.lolo.x, state.lolo.y)}
    frontier = [state]
    for here in frontier:
        for action in "UDLR":
            after = here.after(action)
            place = after.lolo.x, after.lolo.y
            if after.death is None and after.framers == here.framers and place not in places:
                places.add(place)
                if layout(after, spot_map) == layout(state, spot_map) and not after.over:
                    frontier.append(after)
    return places


def test_the_survey_reaches_exactly_the_places_that_he_can_walk_to():
    surveyed = 0
    for seed in range(200):
        room = random_room(seed, things=STILL_THINGS, powers=False)
        state = run(room, random_actions(seed, seed % 40))
        if state.over or state.lolo.on_weak_bridge:
            continue
        spot_map = SpotMap(state)
        spot_map.survey(state)
        reached = [spot for spot in spot_map.spots if spot_map.reaches(spot)]
        assert {(spot.x, spot.y) for spot in reached} == walk_everywhere(state, spot_map), seed
        last = state.after(spot_map.walk_to(reached[-1]))
        assert (last.lolo.x, last.lolo.y, last.death) == (reached[-1].x, reached[-1].y, None)
        surveyed += 1
    assert surveyed > 100
