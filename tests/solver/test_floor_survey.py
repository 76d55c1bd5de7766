"""The solver's map of where Lolo can walk, against walking there in the real engine."""

from lolo.rules.state import run
from lolo.solver.search.floor import Floor, layout
from tests.random_rooms import STILL_THINGS, random_actions, random_room


def walk_everywhere(state, floor):
    """The places that he can come to alive, up to the first change that he makes."""
    places = {(state.lolo.x, state.lolo.y)}
    frontier = [state]
    for here in frontier:
        for action in "UDLR":
            after = here.after(action)
            place = after.lolo.x, after.lolo.y
            if after.death is None and after.framers == here.framers and place not in places:
                places.add(place)
                if layout(after, floor) == layout(state, floor) and not after.over:
                    frontier.append(after)
    return places


def test_the_survey_reaches_exactly_the_places_that_he_can_walk_to():
    surveyed = 0
    for seed in range(200):
        room = random_room(seed, things=STILL_THINGS, powers=False)
        state = run(room, random_actions(seed, seed % 40))
        if state.over or state.lolo.on_weak_bridge:
            continue
        floor = Floor(state)
        floor.survey(state)
        reached = [spot for spot in floor.spots if floor.reaches(spot)]
        assert {(spot.x, spot.y) for spot in reached} == walk_everywhere(state, floor), seed
        last = state.after(floor.walk_to(reached[-1]))
        assert (last.lolo.x, last.lolo.y, last.death) == (reached[-1].x, reached[-1].y, None)
        surveyed += 1
    assert surveyed > 100
