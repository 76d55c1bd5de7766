"""A game in a labyrinth: undo, restart and travel, and saves that outlast edits."""

import shutil

import pytest

from lolo import load_pack
from lolo.play.game import History
from lolo.play.input.click_to_walk import Walk
from lolo.play.journey import JourneyGame
from lolo.player.campaign import Campaign
from lolo.player.journeys import JourneySaves
from lolo.player.medals import Medal
from lolo.player.profile import Profile
from lolo.rules.geometry import RIGHT
from lolo.rules.labyrinth import Labyrinth, start_journey
from lolo.rules.moves import parse_moves
from tests.journeys import TO_GOAL, TO_HALL, TO_WELL, TO_YARD
from tests.labyrinths import LITTLE_LOOP, edit
from tests.paths import SAMPLES
from tests.rooms import facing, sketch

INTO_HALL = f"{TO_YARD} {TO_WELL} {TO_HALL}"


def game_after(moves, pack=LITTLE_LOOP):
    return JourneyGame(start_journey(load_pack(pack).labyrinth()), History.of(parse_moves(moves)))


def test_a_restart_goes_to_the_door_keeps_the_jewel_and_is_undone_in_one():
    game = game_after(f"{TO_YARD} L2 U2")
    before = game.journey.copy()
    assert game.restart()
    assert (game.journey.room, game.journey.entrance, game.state.tick) == ("yard", RIGHT, 0)
    assert game.journey.cleared == ("gate", "yard")
    assert not game.restart()
    after = game.journey.copy()
    game.undo()
    assert game.journey == before
    game.redo()
    assert game.journey == after


def test_two_travels_are_undone_one_at_a_time_and_replay_alike():
    game = game_after(INTO_HALL)
    game.travel(("yard", RIGHT))
    game.travel(("gate", None))
    replayed = start_journey(game.labyrinth)
    replayed.play(game.actions)
    assert replayed == game.journey
    rooms = []
    for _ in range(3):
        game.undo()
        rooms.append(game.journey.room)
    assert rooms == ["yard", "hall", "well"]


def test_a_restart_after_a_death_goes_to_the_door(loop):
    edit(loop / "yard.toml", ". C S\n@ H .", ". C S\n@ H .\nM . .")
    game = game_after(f"{TO_YARD} D2 W60", loop)
    assert game.state.death
    assert game.restart()
    assert (game.journey.room, game.state.tick, game.state.over) == ("yard", 0, False)


@pytest.fixture
def sit_down(tmp_path):
    """Opens a pack as a new run of the game would, once the last has saved."""
    profiles = []

    def open_pack(path):
        for profile in profiles:
            profile.close()
        profiles.append(Profile(tmp_path / "home"))
        pack = load_pack(path)
        saves = JourneySaves(profiles[-1], Campaign(profiles[-1], pack).progress.folder, pack.labyrinth())
        game = JourneyGame(start_journey(pack.labyrinth()), saves.history())
        return saves, game, " ".join(profiles[-1].take_notices())

    yield open_pack
    profiles[-1].close()


@pytest.fixture
def saved(sit_down, loop):
    saves, game, _ = sit_down(loop)
    game.play(parse_moves(f"{INTO_HALL} R2"))
    game.undo()
    saves.keep(game)
    return game


def test_a_game_resumes_with_its_redo_in_a_renamed_pack(sit_down, loop, saved):
    _, game, told = sit_down(loop.rename(loop.with_name("other")))
    assert (game.history, told) == (saved.history, "")


def test_a_renamed_room_and_an_edit_to_an_unseen_one_change_nothing(sit_down, loop, saved):
    (loop / "yard.toml").rename(loop / "court.toml")
    edit(loop / "pack.toml", "yard", "court")
    edit(loop / "throne.toml", ". C .", "H C .")
    _, game, told = sit_down(loop)
    assert (game.history, told) == (saved.history, "")


def test_an_edit_to_the_room_in_hand_starts_only_that_again(sit_down, loop, saved):
    edit(loop / "hall.toml", ". @ .", "H @ .")
    _, game, told = sit_down(loop)
    assert (game.journey.room, game.state.tick, game.journey.cleared) == ("hall", 0, saved.journey.cleared)
    assert "still cleared" in told


def test_the_designers_win_stands_in_for_one_that_an_edit_spoilt(sit_down, loop, saved):
    edit(loop / "yard.toml", "@ H .", "H @ .")
    edit(loop / "yard.toml", "L2 U2 L2 U", "L4 U2 R2 L2 U")
    _, game, _ = sit_down(loop)
    assert (game.journey.cleared, game.state.summary()) == (saved.journey.cleared, saved.state.summary())


def test_rooms_beyond_a_spoilt_one_come_back_when_he_reaches_them(sit_down, loop, saved):
    edit(loop / "yard.toml", "@ H .", "H @ .")
    saves, game, told = sit_down(loop)
    assert game.journey.cleared == ("gate",)
    assert "2 rooms that you cleared" in told
    saves.keep(game)
    saves, game, _ = sit_down(loop)
    game.play(parse_moves("L4 U2 R2 L2 U"))
    assert saves.catch_up(game) == 1
    assert (game.journey.room, game.journey.cleared) == ("well", saved.journey.cleared)


def test_a_win_is_kept_and_the_game_goes_on_from_just_before_it(sit_down, loop):
    saves, game, _ = sit_down(loop)
    game.play(parse_moves(f"{INTO_HALL} {TO_GOAL}"))
    saves.record_win(game)
    saves, resumed, _ = sit_down(loop)
    assert (resumed.journey.room, resumed.journey.over) == ("throne", False)
    assert start_journey(game.labyrinth).after(saves.best.moves).won


def test_the_sample_save_opens(tmp_path):
    profile = Profile(tmp_path)
    labyrinth = load_pack(LITTLE_LOOP).labyrinth()
    saves = JourneySaves(profile, shutil.copytree(SAMPLES / "journey-1", tmp_path / "progress"), labyrinth)
    journey = JourneyGame(start_journey(labyrinth), saves.history()).journey
    assert (journey.room, journey.cleared) == ("yard", ("gate", "yard", "well"))
    assert start_journey(labyrinth).after(saves.best.moves).won
    assert not profile.take_notices()


def test_a_walk_across_an_edited_room_is_tried_again_once_that_is_cleared(sit_down, loop):
    saves, game, _ = sit_down(loop)
    game.play(parse_moves(f"{TO_YARD} L2 U2 D2 R2 R L L4 U2 U U2 R2"))
    saves.keep(game)
    edit(loop / "yard.toml", ". C S\n@ H .", ". C .\n@ . H\nH . .")
    edit(loop / "yard.toml", "L2 U2 L2 U", "L4 D2 U4 R2 D2 R2 R")
    assert sit_down(loop)[1].journey.cleared == ("gate", "yard", "well")


def earned(saves, name):
    return [medal.value for medal, has_it in saves.medals.of(name).items() if has_it]


@pytest.fixture
def with_par(loop):
    edit(loop / "yard.toml", "map =", "par = 7\nmap =")
    return loop


@pytest.mark.parametrize(
    ("detour", "medals"), [("", ["Won", "No hints", "Par"]), ("L R", ["Won", "No hints"])]
)
def test_par_counts_the_steps_from_the_door_to_the_jewel(sit_down, with_par, detour, medals):
    saves, game, _ = sit_down(with_par)
    game.play(parse_moves(f"{TO_YARD} L2"))
    game.restart()
    game.play(parse_moves(f"{detour} {TO_WELL} U2"))
    saves.keep(game)
    assert (saves.medals.par("yard"), saves.medals.par("gate")) == (4, None)
    assert earned(saves, "yard") == earned(sit_down(with_par)[0], "yard") == medals


def test_a_hint_outlasts_undo_and_quitting_and_medals_outlast_starting_afresh(sit_down, loop):
    saves, game, _ = sit_down(loop)
    game.play(parse_moves(TO_YARD))
    saves.note_hint(game)
    game.seek(0)
    saves.keep(game)
    saves, game, _ = sit_down(loop)
    game.play(parse_moves(f"{TO_YARD} {TO_WELL}"))
    saves.keep(game)
    saves.start_afresh()
    saves, game, _ = sit_down(loop)
    assert (earned(saves, "gate"), earned(saves, "yard")) == (["Won", "No hints"], ["Won"])
    game.play(parse_moves(f"{TO_YARD} {TO_WELL}"))
    saves.keep(game)
    assert earned(saves, "yard") == ["Won", "No hints"]


def test_medals_follow_a_renamed_room_and_a_redrawn_one_loses_its_star(sit_down, with_par, saved):
    sit_down(with_par)[0].start_afresh()
    (with_par / "yard.toml").rename(with_par / "court.toml")
    edit(with_par / "pack.toml", "yard", "court")
    assert earned(sit_down(with_par)[0], "court") == ["Won", "No hints", "Par"]
    (with_par / "court.toml").rename(with_par / "yard.toml")
    edit(with_par / "pack.toml", "court", "yard")
    edit(with_par / "yard.toml", ". C S", ". C #")
    assert earned(sit_down(with_par)[0], "yard") == ["Won", "No hints"]


def test_the_designers_stand_in_earns_no_star(sit_down, with_par, saved):
    edit(with_par / "yard.toml", "@ H .", "H @ .")
    edit(with_par / "yard.toml", "L2 U2 L2 U", "L4 U2 R2 L2 U")
    for _ in range(2):
        saves, game, _ = sit_down(with_par)
        saves.keep(game)
        assert "yard" in game.journey.cleared
        assert saves.medals.of("yard")[Medal.PAR] is False


@pytest.mark.parametrize(
    ("sample", "totals"),
    [
        ("journey-1", {Medal.WIN: 5, Medal.PAR: 1}),  # from before hints were recorded
        ("journey-1-with-medals", {Medal.WIN: 3, Medal.NO_HINTS: 2, Medal.PAR: 1}),
    ],
)
def test_a_sample_save_earns_what_it_shows(tmp_path, with_par, sample, totals):
    folder = shutil.copytree(SAMPLES / sample, tmp_path / "progress")
    profile, labyrinth = Profile(tmp_path), load_pack(with_par).labyrinth()
    for _ in range(2):
        saves = JourneySaves(profile, folder, labyrinth)
        saves.keep(JourneyGame(start_journey(labyrinth), saves.history()))
        assert saves.medals.totals == totals
    assert profile.close()


def test_a_click_is_still_undone_whole_after_resuming(sit_down, loop):
    saves, game, _ = sit_down(loop)
    game.play(parse_moves(TO_YARD))
    game.follow(Walk(game.state, "LLUU"))
    while game.walk:
        game.update(1 / 60)
    saves.keep(game)
    _, game, _ = sit_down(loop)
    game.undo()
    assert game.actions == parse_moves(TO_YARD)


def test_a_win_that_an_edit_spoilt_gives_way_to_a_longer_one_until_the_edit_is_undone(sit_down, loop):
    def win(to_goal):
        saves, _, _ = sit_down(loop)
        game = game_after(f"{INTO_HALL} {to_goal}", loop)
        assert game.journey.won
        saves.record_win(game)
        return game.steps

    first = win(TO_GOAL)
    edit(loop / "throne.toml", ". C .", "C . .")
    assert sit_down(loop)[0].best is None
    second = win(f"{TO_GOAL} L2")
    win(f"{TO_GOAL} R L3")
    assert sit_down(loop)[0].best.steps == second == first + 2
    edit(loop / "throne.toml", "C . .", ". C .")
    assert sit_down(loop)[0].best.steps == first


@pytest.mark.parametrize("goal", ["first", "second"])
def test_being_dragged_to_a_jewel_goes_alike_whether_the_waits_come_at_once_or_singly(goal):
    rooms = {
        "first": sketch("1 C . . @", "doors = { right = 0 }" + facing("moby")),
        "second": sketch("@ C", "doors = { left = 0 }"),
    }
    labyrinth = Labyrinth("Two", rooms, {"first": (0, 0), "second": (1, 0)}, "first", goal)
    at_once, singly = start_journey(labyrinth), start_journey(labyrinth)
    at_once.play("W" * 200)
    for _ in range(200):
        singly.act("W")
    assert (at_once.cleared, at_once.won) == (("first",), goal == "first")
    assert at_once.fingerprint() == singly.fingerprint()
