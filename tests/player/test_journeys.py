"""A game in a labyrinth: undo, restart and travel, and saves that outlast edits."""

import shutil

import pytest

from lolo import load_pack
from lolo.play.game import History
from lolo.play.journey import JourneyGame
from lolo.player.campaign import Campaign
from lolo.player.journeys import JourneySaves
from lolo.player.profile import Profile
from lolo.rules.geometry import RIGHT
from lolo.rules.labyrinth import start_journey
from lolo.rules.moves import parse_moves
from tests.journeys import TO_GOAL, TO_HALL, TO_WELL, TO_YARD
from tests.labyrinths import LITTLE_LOOP
from tests.paths import SAMPLES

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


@pytest.fixture
def pack(tmp_path):
    return shutil.copytree(LITTLE_LOOP, tmp_path / "loop")


def edit(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def test_a_restart_after_a_death_goes_to_the_door(pack):
    edit(pack / "yard.toml", ". C S\n@ H .", ". C S\n@ H .\nM . .")
    game = game_after(f"{TO_YARD} D2 W60", pack)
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
def saved(sit_down, pack):
    saves, game, _ = sit_down(pack)
    game.play(parse_moves(f"{INTO_HALL} R2"))
    game.undo()
    saves.keep(game)
    return game


def test_a_game_resumes_with_its_redo_in_a_renamed_pack(sit_down, pack, saved):
    _, game, told = sit_down(pack.rename(pack.with_name("other")))
    assert (game.history, told) == (saved.history, "")


def test_a_renamed_room_and_an_edit_to_an_unseen_one_change_nothing(sit_down, pack, saved):
    (pack / "yard.toml").rename(pack / "court.toml")
    edit(pack / "pack.toml", "yard", "court")
    edit(pack / "throne.toml", ". C .", "H C .")
    _, game, told = sit_down(pack)
    assert (game.history, told) == (saved.history, "")


def test_an_edit_to_the_room_in_hand_starts_only_that_again(sit_down, pack, saved):
    edit(pack / "hall.toml", ". @ .", "H @ .")
    _, game, told = sit_down(pack)
    assert (game.journey.room, game.state.tick, game.journey.cleared) == ("hall", 0, saved.journey.cleared)
    assert "still cleared" in told


def test_the_designers_win_stands_in_for_one_that_an_edit_spoilt(sit_down, pack, saved):
    edit(pack / "yard.toml", "@ H .", "H @ .")
    edit(pack / "yard.toml", "L2 U2 L2 U", "L4 U2 R2 L2 U")
    _, game, _ = sit_down(pack)
    assert (game.journey.cleared, game.state.summary()) == (saved.journey.cleared, saved.state.summary())


def test_rooms_beyond_a_spoilt_one_come_back_when_he_reaches_them(sit_down, pack, saved):
    edit(pack / "yard.toml", "@ H .", "H @ .")
    saves, game, told = sit_down(pack)
    assert game.journey.cleared == ("gate",)
    assert "2 rooms that you cleared" in told
    saves.keep(game)
    saves, game, _ = sit_down(pack)
    game.play(parse_moves("L4 U2 R2 L2 U"))
    assert saves.catch_up(game) == 1
    assert (game.journey.room, game.journey.cleared) == ("well", saved.journey.cleared)


def test_a_win_is_kept_and_the_game_goes_on_from_just_before_it(sit_down, pack):
    saves, game, _ = sit_down(pack)
    game.play(parse_moves(f"{INTO_HALL} {TO_GOAL}"))
    saves.record_win(game)
    saves, resumed, _ = sit_down(pack)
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


def test_a_walk_across_an_edited_room_is_tried_again_once_that_is_cleared(sit_down, pack):
    saves, game, _ = sit_down(pack)
    game.play(parse_moves(f"{TO_YARD} L2 U2 D2 R2 R L L4 U2 U U2 R2"))
    saves.keep(game)
    edit(pack / "yard.toml", ". C S\n@ H .", ". C .\n@ . H\nH . .")
    edit(pack / "yard.toml", "L2 U2 L2 U", "L4 D2 U4 R2 D2 R2 R")
    assert sit_down(pack)[1].journey.cleared == ("gate", "yard", "well")
