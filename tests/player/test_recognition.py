"""Progress follows a room or a pack that is renamed or moved, and no other."""

import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest

from lolo import load_pack
from lolo.files.room.layout import layout_of
from lolo.play.game import History
from lolo.player.campaign import Campaign, last_pack
from lolo.player.profile import Profile
from tests.paths import SAMPLES
from tests.rooms import room_text


def write_room(path, length, title=""):
    path.parent.mkdir(parents=True, exist_ok=True)
    more = f'name = "{title or f"Hall {length}"}"\ndoor = {length}'
    path.write_text(room_text(f"@{'.' * (length - 1)}C", more))


def make_pack(folder, lengths=(1, 2, 3, 4, 5)):
    for name, length in zip("abcde", lengths, strict=False):
        write_room(folder / f"{name}.toml", length)
    return folder


class Player:
    """Starts the game afresh for everything that it does."""

    def __init__(self, home):
        self.home = home

    @contextmanager
    def playing(self, folder):
        profile = Profile(self.home)
        yield Campaign(profile, load_pack(folder))
        assert profile.close()
        assert profile.take_notices() == []

    def win(self, folder, *names):
        with self.playing(folder) as campaign:
            for name in names:
                room = campaign.load(f"{name}.toml")
                campaign.progress.record_win(f"{name}.toml", room, "RR" * (room.width - 1) + "U")
                campaign.progress.keep(f"{name}.toml", layout_of(room), History())

    def leave(self, folder, name, actions):
        with self.playing(folder) as campaign:
            campaign.enter(f"{name}.toml")
            layout = layout_of(campaign.load(f"{name}.toml"))
            campaign.progress.keep(f"{name}.toml", layout, History.of(actions))

    def sees(self, folder):
        """For each room that has any: its best steps, "solved" without them, or its unfinished game."""
        seen = {}
        with self.playing(folder) as campaign:
            for name in campaign.places:
                room, progress = campaign.load(name), campaign.progress
                if room and (history := progress.history(name, room)):
                    seen[name[:-5]] = history.attempts[0]
                elif progress.is_solved(name):
                    best = room and progress.best(name, room)
                    seen[name[:-5]] = best.steps if best else "solved"
        return seen

    def forget_records(self):
        """Release 1.0 kept none."""
        for path in self.home.glob("progress/*/about*.toml"):
            path.unlink()


@pytest.fixture
def player(tmp_path):
    return Player(tmp_path / "home")


@pytest.fixture
def pack(player, tmp_path):
    folder = make_pack(tmp_path / "pack")
    player.win(folder, "a", "b")
    player.leave(folder, "c", "RL")
    return folder


@pytest.fixture(params=["with records", "from release 1.0"])
def any_release(request, player, pack):
    if request.param != "with records":
        player.forget_records()


PLAYED = {"a": 3, "b": 5, "c": "RL"}


@pytest.mark.usefixtures("any_release")
@pytest.mark.parametrize(
    ("renames", "seen"),
    [
        ("a:z c:y", {"z": 3, "b": 5, "y": "RL"}),
        ("a:up/a c:up/c", {"up/a": 3, "b": 5, "up/c": "RL"}),
        ("a:x b:a x:b", {"b": 3, "a": 5, "c": "RL"}),
        ("a:x e:a x:e", {"e": 3, "b": 5, "c": "RL"}),
        ("e:f d:e c:d b:c a:b", {"b": 3, "c": 5, "d": "RL"}),
    ],
)
def test_wins_and_games_follow_their_rooms(player, pack, renames, seen):
    (pack / "up").mkdir()
    for old, new in (each.split(":") for each in renames.split()):
        (pack / f"{old}.toml").rename(pack / f"{new}.toml")
    assert player.sees(pack) == seen
    assert player.sees(pack) == seen


def test_a_room_that_is_renamed_and_edited_at_once_stays_solved(player, pack):
    (pack / "a.toml").unlink()
    write_room(pack / "z.toml", 9, "Hall 1")
    assert player.sees(pack) == {"z": "solved", "b": 5, "c": "RL"}


def test_a_win_does_not_pass_to_a_twin_that_was_there_all_along(player, tmp_path):
    pack = make_pack(tmp_path / "twins", (1, 1, 1))
    player.win(pack, "a")
    (pack / "a.toml").rename(tmp_path / "away.toml")
    assert player.sees(pack) == {}
    (tmp_path / "away.toml").rename(pack / "z.toml")
    assert player.sees(pack) == {"z": 3}


def test_a_game_that_has_been_won_since_its_room_was_renamed_does_not_come_back(player, pack):
    (pack / "c.toml").rename(pack / "y.toml")
    player.win(pack, "y")
    (pack / "y.toml").rename(pack / "c.toml")
    assert player.sees(pack) == {"a": 3, "b": 5, "c": 7}


@pytest.mark.usefixtures("any_release")
@pytest.mark.parametrize("place", ["renamed", "games/pack", "games/renamed"])
def test_progress_follows_a_pack_there_and_back(player, pack, tmp_path, place):
    (tmp_path / "games").mkdir()
    moved = pack.rename(tmp_path / place)
    assert player.sees(moved) == PLAYED
    player.win(moved, "c")
    player.leave(moved, "d", "RRL")
    moved.rename(pack)
    assert player.sees(pack) == {"a": 3, "b": 5, "c": 7, "d": "RRL"}


def test_a_pack_is_followed_when_it_is_moved_renamed_within_and_edited_at_once(player, pack, tmp_path):
    moved = pack.rename(tmp_path / "moved")
    (moved / "a.toml").rename(moved / "z.toml")
    write_room(moved / "b.toml", 9)
    assert player.sees(moved) == {"z": 3, "b": "solved", "c": "RL"}


def test_continue_follows_a_pack_into_the_players_folder_and_a_room_to_its_new_name(player, pack):
    (player.home / "packs").mkdir()
    moved = pack.rename(player.home / "packs" / "mine")
    (moved / "c.toml").rename(moved / "dd.toml")
    profile = Profile(player.home)
    assert Campaign(profile, last_pack(profile)).current_room() == "dd.toml"
    assert profile.close()


@pytest.mark.parametrize("place", ["pack", "other/pack", "other"])
def test_another_pack_has_none_of_it_even_in_its_place_and_with_one_of_its_rooms(
    player, pack, tmp_path, place
):
    moved = pack.rename(tmp_path / "moved")
    other = make_pack(tmp_path / place, (1, 6, 7, 8, 9))
    assert player.sees(other) == {}
    player.win(other, "e")
    assert player.sees(moved) == PLAYED
    assert player.sees(other) == {"e": 19}


def test_a_copy_is_a_pack_of_its_own_until_the_original_has_gone(player, pack, tmp_path):
    copy = shutil.copytree(pack, tmp_path / "copy")
    player.win(copy, "e")
    assert (player.sees(pack), player.sees(copy)) == (PLAYED, {"e": 11})
    shutil.rmtree(pack)
    assert player.sees(copy) == {**PLAYED, "e": 11}


def test_a_pack_whose_every_room_is_broken_and_then_edited_keeps_its_marks(player, pack):
    for path in pack.iterdir():
        path.write_text("map = 3")
    assert player.sees(pack) == {"a": "solved", "b": "solved"}
    for length, name in enumerate("abde", 1):
        write_room(pack / f"{name}.toml", length + 10, f"Hall {length}")
    assert player.sees(pack) == {"a": "solved", "b": "solved"}


def test_a_win_that_has_not_reached_the_disk_follows_its_pack_too(tmp_path):
    profile = Profile(tmp_path / "home")
    profile.autosaver.submit = lambda *job: None
    campaign = Campaign(profile, load_pack(make_pack(tmp_path / "pack")))
    campaign.progress.record_win("a.toml", campaign.load("a.toml"), "RRU")
    assert Campaign(profile, load_pack((tmp_path / "pack").rename(tmp_path / "moved"))).solved_count == 1


def test_the_sample_with_a_record_of_its_pack_still_opens(player, tmp_path):
    shutil.copytree(SAMPLES / "home-1-with-records", player.home)
    pack = make_pack(tmp_path / "anywhere")
    (pack / "a.toml").rename(pack / "z.toml")
    assert player.sees(pack) == {"z": 3, "b": 5, "c": "RL"}


def test_progress_follows_a_pack_into_a_zip_and_the_zip_into_the_players_folder(player, pack):
    zipped = Path(shutil.make_archive(pack.with_name("sent"), "zip", pack.parent, pack.name))
    assert player.sees(zipped) == {}
    shutil.rmtree(pack)
    assert player.sees(zipped) == PLAYED
    player.leave(zipped, "d", "R")
    (player.home / "packs").mkdir()
    moved = zipped.rename(player.home / "packs" / "renamed.zip")
    profile = Profile(player.home)
    assert Campaign(profile, last_pack(profile)).current_room() == "d.toml"
    assert profile.close()
    assert player.sees(moved) == {**PLAYED, "d": "R"}
