"""The solver, hints and click-to-walk beside a monster that copies every step."""

from random import Random

from lolo import read_room, solve
from lolo.files.room.writing import format_of
from lolo.play.input.click_to_walk import plan_walk
from lolo.rules.geometry import TILE
from lolo.rules.state import start
from lolo.solver.hints import advise

# Only her statue lets Lolo across the upper Medusa's row, and the lower one can stop her too soon.
STATUE = read_room('''
door = 0
map = """
C T # # # #
. T % . T M
. # # . # #
. . # . # #
H @ # & . #
# # # # M #
"""
''')


def follow_hints(actions):
    """The words of each hint on the way to a win."""
    said = []
    while not start(STATUE).after(actions).won:
        advice = advise(STATUE, actions, 60)
        if advice.part is None:
            said.append(advice.verdict)
            actions = actions[: advice.rewind_to]
        else:
            said.append(advice.part.words)
            actions += advice.part.actions
        assert len(said) < 10
    return said


def test_a_room_with_her_needs_format_two():
    assert format_of(STATUE) == 2


def test_the_solver_finds_a_win_that_no_shortest_walk_to_the_heart_gives():
    assert start(STATUE).after("L2").monsters[1].asleep
    assert solve(STATUE, moves="L2", states=50_000).verdict == "unsolvable"
    assert start(STATUE).after(solve(STATUE, states=50_000).moves).won


def test_her_statue_is_not_taken_for_a_gazer():
    room = read_room('door = 0\nmap = """\nC T . T M\n. # . # #\n@ # & # #\n"""')
    assert solve(room, moves="U4", states=50_000).verdict == "solved"
    room = read_room('door = 0\nmap = """\nC T . #\n. # . M\n@ # & #\n"""')
    assert solve(room, moves="U2", states=50_000).verdict == "solved"


def test_hints_lead_to_a_win_in_words_that_suit_her():
    said = follow_hints("")
    assert said[0] == "Take this heart, minding where the Basilisk ends up"
    assert "Lead the Basilisk into the right gaze" in said


def test_hints_rewind_from_a_statue_in_the_wrong_place():
    assert follow_hints("LL")[0] == "unsolvable"


def test_a_click_never_walks_him_into_her_gaze():
    room = read_room('map = """\n@ . . . .\n. . T . .\n. # . . *\n. . . . &\nC . . H .\n"""')
    random, state, refusals = Random(0), start(room), 0
    for _ in range(40):
        walk = plan_walk(state, random.randrange(5 * TILE), random.randrange(5 * TILE))
        refusals += walk.obstacle is not None and "Basilisk" in walk.obstacle.words
        state = state.after(walk.actions)
        assert state.death is None
    assert refusals
    assert state.steps > 20
