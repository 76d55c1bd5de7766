"""Nothing that was won is ever lost."""

import errno
import os
import random
import shutil
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest
from filelock import FileLock

from lolo.files.home import home_folder
from lolo.files.room.layout import layout_of
from lolo.files.saves import store
from lolo.play.game import Game, History
from lolo.play.input.click_to_walk import Walk
from lolo.player import autosave
from lolo.player import progress as progress_module
from lolo.player.medals import Medal
from lolo.player.profile import Profile
from lolo.player.progress import Progress
from lolo.player.replays import without_idling
from lolo.rules import RULES_VERSION
from lolo.rules.moves import parse_moves
from lolo.rules.state import start
from tests.paths import ROOT, SAMPLES
from tests.player.journey_saver import resume
from tests.player.saver import ROOM
from tests.rooms import sketch

KILLS = int(os.environ.get("LOLO_TEST_KILLS", "5"))
SAMPLE = SAMPLES / "home-1"
EDITED = sketch("@ . C", "door = 2")


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("LOLO_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


def reopen():
    profile = Profile.open()
    return profile, Progress.of(profile, "pack", "pack")


def win(*names):
    profile, progress = reopen()
    for name in names:
        progress.record_win(name, ROOM, "RRU")
    assert profile.close()
    (path,) = profile.home.glob("progress/*/wins.toml")
    return path


def saver(prefix, count=0):
    command = [sys.executable, "-m", "tests.player.saver", prefix, str(count)]
    return subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True)


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


@pytest.fixture
def disk(monkeypatch):
    """Set `disk["full"]` and every write fails part of the way through."""
    state, fsync = {"full": False}, os.fsync

    def maybe_fsync(file):
        if state["full"]:
            os.ftruncate(file, 10)
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        fsync(file)

    monkeypatch.setattr(os, "fsync", maybe_fsync)
    monkeypatch.setattr(autosave, "RETRY_SECONDS", 0.02)
    return state


def test_saves_live_in_the_user_folder_unless_lolo_home_moves_them(monkeypatch, tmp_path):
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    monkeypatch.setenv("LOLO_HOME", "")
    assert home_folder().name == "lolo"
    assert home_folder().is_relative_to(Path.home())
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    monkeypatch.setenv("LOLO_HOME", "~/jeux à moi")
    assert home_folder() == tmp_path / "jeux à moi"


def test_a_new_player_who_changes_nothing_leaves_no_files(home):
    profile, progress = reopen()
    progress.keep("a", layout_of(ROOM), History())
    assert profile.close()
    assert profile.take_notices() == []
    assert not home.exists()


def test_a_win_is_written_unasked_and_off_the_thread_that_draws(home, monkeypatch):
    writers, write = set(), store.write_atomically
    monkeypatch.setattr(
        store, "write_atomically", lambda *a: writers.add(threading.current_thread()) or write(*a)
    )
    reopen()[1].record_win("a", ROOM, "RRU")
    eventually(lambda: list(home.glob("progress/*/wins.toml")))
    assert reopen()[1].best("a", ROOM) == (3, 0, "R2 U")
    assert threading.current_thread() not in writers


def test_the_best_win_is_the_one_with_the_fewest_steps(home):
    profile, progress = reopen()
    for actions in ("RLRRU", "WWRRU", "RRU", "RLRLRRU"):
        progress.record_win("a", ROOM, actions)
    profile.close()
    assert reopen()[1].best("a", ROOM).moves == "R2 U"


def test_a_win_is_watched_without_the_pauses_in_which_nothing_moved():
    room = sketch("@ + S . C", "door = 0")
    assert without_idling(room, parse_moves("W90 R2 W50 S W20 R W400 L W70")) == parse_moves(
        "R2 S W20 R W400 L"
    )


def test_the_room_in_hand_comes_back_with_its_undo_history(home):
    game = Game(start(EDITED), History.of("RRL"))
    game.restart()
    game.undo()
    game.undo()
    profile, progress = reopen()
    progress.keep("a", layout_of(EDITED), game.history)
    profile.close()
    resumed = Game(start(EDITED), reopen()[1].history("a", EDITED))
    assert resumed.actions == "RR"
    assert resumed.redo()
    assert resumed.actions == "RRL"
    assert resumed.redo()
    assert resumed.actions == ""


def test_an_edited_room_restarts_and_stays_solved(home):
    win("a")
    profile, progress = reopen()
    progress.keep("a", layout_of(ROOM), History.of("R"))
    profile.close()
    profile, progress = reopen()
    assert progress.history("a", ROOM._replace(name="Renamed", hint="Go right")) == History.of("R")
    assert progress.history("a", EDITED) is None
    assert "starts again" in profile.take_notices()[0]
    assert progress.is_solved("a")
    assert progress.best("a", EDITED) is None
    progress.record_win("a", EDITED, "RRRRU")
    assert progress.best("a", ROOM).steps == 3


def test_a_kill_at_any_moment_loses_nothing(home):
    dice, won = random.Random(7), set()
    for life in range(KILLS):
        with saver(f"life{life}") as game:
            won.add(game.stdout.readline().strip())
            time.sleep(dice.random() * 0.04)
            game.kill()
            won.update(line.strip() for line in game.stdout if line.endswith("\n"))
        profile, progress = reopen()
        assert won <= progress.solved
        assert won <= profile.learned
        assert progress.history("in hand", ROOM).attempts[0].startswith("RL")
        assert profile.settings.speed < 75
        assert profile.take_notices() == []


def test_a_kill_at_any_moment_loses_nothing_of_a_labyrinth(home):
    dice, command = random.Random(7), [sys.executable, "-m", "tests.player.journey_saver"]
    for _ in range(KILLS):
        with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as player:
            saved = [int(player.stdout.readline())]
            time.sleep(dice.random() * 0.04)
            player.kill()
            saved += [int(line) for line in player.stdout if line.endswith("\n")]
        profile = Profile.open()
        saves, game = resume(profile)
        cleared = len(game.journey.cleared)
        assert cleared - saved[-1] in (0, 1)  # a kill may come between save and print
        assert saves.medals.totals[Medal.NO_HINTS] - cleared in (0, 1)  # or between the two files
        assert profile.close()
        assert profile.take_notices() == []


def test_two_copies_at_once_keep_each_others_wins(home):
    with saver("one", 25) as one, saver("two", 25) as two:
        won = set(one.stdout.read().split() + two.stdout.read().split())
    profile, progress = reopen()
    assert len(won) == 50
    assert progress.solved == won == profile.learned


def test_a_save_waits_for_a_reader_to_let_go(home):
    path = win("a")
    profile, progress = reopen()
    with path.open("rb") as reader:  # Windows cannot replace the file meanwhile
        threading.Timer(0.2, reader.close).start()
        progress.record_win("b", ROOM, "RRU")
        assert profile.close()
    assert profile.take_notices() == []
    assert b'"b"' in path.read_bytes()


def test_a_copy_that_hangs_while_saving_only_delays_the_other(home, disk, monkeypatch):
    monkeypatch.setattr(store, "LOCK_SECONDS", 0.01)
    path = win("a")
    profile, progress = reopen()
    with FileLock(path.with_name(".lock")):
        progress.record_win("b", ROOM, "RRU")
        assert not profile.close()
    assert profile.close()
    assert reopen()[1].solved == {"a", "b"}


def test_a_full_disk_is_reported_once_and_saving_catches_up(home, disk):
    path = win("a")
    profile, progress = reopen()
    disk["full"] = True
    progress.record_win("b", ROOM, "RRU")
    profile.change_settings(speed=50)
    assert not profile.close()
    assert not profile.close()
    (notice,) = profile.take_notices()
    assert "Cannot save" in notice
    assert os.strerror(errno.ENOSPC).lower() in notice
    assert reopen()[1].solved == {"a"}
    assert progress.solved == {"a", "b"}
    disk["full"] = False
    eventually(lambda: profile.take_notices() == ["Saving works again, and everything is saved."])
    profile, progress = reopen()
    assert (progress.solved, profile.settings.speed) == ({"a", "b"}, 50)
    assert not list(path.parent.glob(".*.tmp"))


def test_a_home_that_cannot_be_made_is_reported_and_play_goes_on(home, disk):
    home.write_text("a file where the folder should be")
    profile, progress = reopen()
    progress.record_win("a", ROOM, "RRU")
    assert not profile.close()
    assert "Cannot save" in profile.take_notices()[0]
    assert progress.is_solved("a")
    home.unlink()
    assert profile.close()


@pytest.mark.parametrize(
    "damage",
    [
        lambda good: b"",
        lambda good: bytes(len(good)),
        lambda good: good[: len(good) // 2],
        lambda good: b"\xff\xfe" + good,
        lambda good: good.replace(b"steps = 3", b'steps = "3"'),
        lambda good: good.replace(b"R2 U", b"R2 Q"),
        lambda good: b"format = 1\nwins = [1]",
        lambda good: b"wins = " + b"[" * 5000,
    ],
)
def test_a_damaged_file_is_set_aside_and_the_last_good_one_used(home, damage):
    path = win("a", "b")
    damaged = damage(path.read_bytes())
    path.write_bytes(damaged)
    profile, progress = reopen()
    assert progress.solved == {"a", "b"}
    profile.close()
    (notice,) = profile.take_notices()
    assert notice.startswith(f"{path}:")
    assert "set aside" in notice
    assert [each.read_bytes() for each in path.parent.glob("wins.damaged-*.toml")] == [damaged]
    profile, progress = reopen()
    assert (progress.solved, profile.take_notices()) == ({"a", "b"}, [])


def test_a_damaged_file_stays_until_there_is_space_to_set_it_aside(home, disk):
    path = win("a")
    path.write_text("[damaged")
    disk["full"] = True
    profile, _ = reopen()
    assert not profile.close()
    assert path.read_text() == "[damaged"
    disk["full"] = False
    assert profile.close()


def test_a_deleted_or_shortened_file_of_wins_is_made_up_from_its_spare(home):
    path = win("a", "b")
    path.write_text("format = 1\nwins = []")
    assert reopen()[1].solved == {"a", "b"}
    path.unlink()
    assert reopen()[1].solved == {"a", "b"}


def test_no_change_to_one_file_stops_the_game_or_loses_a_win(home):
    shutil.copytree(SAMPLE, home)
    dice = random.Random(1)
    paths = [path for path in sorted(home.rglob("*.toml")) if "spare" not in path.name]
    for _ in range(150):
        path = dice.choice(paths)
        good = path.read_bytes()
        at = dice.randrange(len(good))
        junk = dice.choice([b"", b"9", b"-", b'"', b"\n", b"[", b"\xc3", b"true", b"1.5"])
        path.write_bytes(good[:at] + junk + good[at + dice.randrange(4) :])
        profile = Profile.open()
        profile.autosaver.submit = lambda *job: None
        progress = Progress.of(profile, "pack", "pack")
        Game(start(EDITED), progress.history("b.toml", EDITED))
        assert progress.best("a.toml", ROOM).steps <= 3
        profile.close()
        shutil.rmtree(home)
        shutil.copytree(SAMPLE, home)


@pytest.mark.parametrize("newer", ["format = 2\n[rooms]\nz = 'won'\n", None])
def test_a_file_from_a_newer_version_is_left_alone_and_ours_go_beside_it(home, newer):
    path = win("a")
    newer = newer or path.read_text().replace("format = 1", "format = 2").replace('"a"', '"z"')
    path.write_text(newer)
    profile, progress = reopen()
    progress.record_win("b", ROOM, "RRU")
    assert profile.close()
    (notice,) = profile.take_notices()
    assert "newer Lolo" in notice
    assert path.read_text() == newer
    assert reopen()[1].solved >= {"a", "b"}


@pytest.mark.parametrize(
    "name",
    ["../../../out", "/tmp/out", "C:\\out", "CON", "..", "a\0b", "x" * 5000, "\udcff", 'a"\n[b]', "部屋"],
)
def test_names_from_a_pack_stay_text_and_inside_our_folder(home, tmp_path, name):
    profile = Profile.open()
    progress = Progress.of(profile, name, name)
    progress.record_win(name, ROOM, "RRU")
    progress.keep(name, layout_of(ROOM), History.of("R"))
    profile.enter(name, name)
    assert profile.close()
    written = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert all(path.is_relative_to(home) and str(path.relative_to(home)).isascii() for path in written)
    assert len(list(home.glob("progress/*/unfinished/*.toml"))) == 2
    again = Progress.of(Profile.open(), name, name)
    assert again.is_solved(name)
    assert again.history(name, ROOM) == History.of("R")


def test_the_saves_of_format_1_still_open(home):
    shutil.copytree(SAMPLE, home)
    profile, progress = reopen()
    assert (profile.settings.speed, profile.settings.keys) == (75, {"undo": ("u", "pad b")})
    assert profile.player == ({"walk", "push"}, "tower", "b.toml")
    assert progress.best("a.toml", ROOM) == (3, 0, "R2 U")
    assert progress.history("b.toml", EDITED) == History(("RRL", "RWWR"), 1, 3)
    assert profile.take_notices() == []


def test_wins_and_unfinished_games_outlive_a_version_of_the_rules(home, monkeypatch):
    win("a")
    profile, progress = reopen()
    progress.keep("b", layout_of(EDITED), History(("RRL", "RR"), 1, 1))
    profile.close()
    monkeypatch.setattr(progress_module, "RULES_VERSION", RULES_VERSION + 1)
    profile, progress = reopen()
    progress.record_win("a", ROOM, "RLRRU")
    assert progress.best("a", ROOM) == (3, 0, "R2 U")
    assert progress.history("b", EDITED) == History(("RRL", "RR"), 1, 1)
    assert profile.take_notices() == []


def saved_under_other_rules(home, old, new):
    shutil.copytree(SAMPLE, home)
    for path in home.rglob("*.toml"):
        path.write_text(path.read_text().replace(old, new))
    return reopen()


def test_a_win_that_no_longer_wins_stays_solved_and_gives_way_to_a_longer_one(home):
    profile, progress = saved_under_other_rules(home, '"R2 U"', '"R U2"')
    assert progress.is_solved("a.toml")
    assert progress.best("a.toml", ROOM) is None
    progress.record_win("a.toml", ROOM, "RLRRU")
    profile.close()
    assert reopen()[1].best("a.toml", ROOM).moves == "R L R2 U"


def test_the_steps_of_a_win_under_other_rules_are_counted_again(home):
    _, progress = saved_under_other_rules(home, "steps = 3", "steps = 9")
    assert progress.best("a.toml", ROOM).steps == 3


def test_a_game_that_other_rules_end_early_goes_back_to_before_the_death(home, monkeypatch):
    room = sketch("@ . . C / # # . # / # # M #")
    profile, progress = reopen()
    progress.keep("a", layout_of(room), History.of("R" * 4 + "W" * 99 + "RR"))
    monkeypatch.setattr(progress_module, "RULES_VERSION", RULES_VERSION + 1)
    game = Game(start(room), progress.history("a", room))
    assert (game.actions, game.state.over) == ("RRR", False)
    assert "rules have changed" in profile.take_notices()[0]
    profile.close()


def resumed_after_two_clicks(change=str):
    profile, progress = reopen()
    game = Game(start(EDITED))
    for click in ("RR", "RRLL"):
        game.restart()
        game.follow(Walk(game.state, click))
        while game.walk:
            game.update(1 / 60, time_waits=True)
    progress.keep("a", layout_of(EDITED), game.history)
    assert profile.close()
    (path,) = (each for each in profile.home.glob("progress/*/unfinished/*.toml") if "spare" not in each.name)
    path.write_text(change(path.read_text()))
    return Game(start(EDITED), reopen()[1].history("a", EDITED))


def test_a_click_is_still_undone_and_redone_whole_after_resuming(home):
    game, steps = resumed_after_two_clicks(), []
    for jump in (game.undo, game.undo, game.undo, game.redo):
        jump()
        steps.append((game.history.attempt, game.steps))
    assert steps == [(1, 0), (0, 2), (0, 0), (0, 2)]


def test_clicks_that_make_no_sense_do_not_spoil_a_game(home):
    game = resumed_after_two_clicks(lambda text: text.replace('"1-3"', '"0-999999999 x 2-1 0-999999999"'))
    assert game.steps == 4
    assert game.undo()
    assert game.steps == 0
