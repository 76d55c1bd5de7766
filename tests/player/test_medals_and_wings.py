import shutil

import pytest

from lolo import load_pack
from lolo.files.pack.reading import built_in_pack
from lolo.player.campaign import Campaign, is_tower_won
from lolo.player.medals import Medal
from lolo.player.new_pieces import new_pieces
from lolo.player.profile import Profile
from lolo.rules.moves import parse_moves
from tests.paths import SAMPLES
from tests.rooms import room_text, sketch

FLOORS = """format = 2
floors = [{ rooms = ["a", "b", "c"] }, { rooms = ["d", "e"], wing = true }, { rooms = ["f"] }]
"""


@pytest.fixture
def campaign(tmp_path):
    (tmp_path / "pack").mkdir()
    (tmp_path / "pack" / "pack.toml").write_text(FLOORS)
    for name, more in zip("abcdef", ["", ".", ". .", "E", "E .", ". E"], strict=True):
        (tmp_path / "pack" / f"{name}.toml").write_text(room_text(f"@ C {more}", "door = 1\npar = 3"))
    return Campaign(Profile(tmp_path / "home"), load_pack(tmp_path / "pack"))


def reopened(campaign):
    campaign.profile.close()
    return Campaign(Profile(campaign.profile.home), load_pack(campaign.pack.folder))


def solve(campaign, names, actions="RRU"):
    for name in names:
        campaign.progress.record_win(f"{name}.toml", campaign.load(f"{name}.toml"), actions)
        campaign.progress.settle_hints(f"{name}.toml")


def earned(campaign, name):
    return {medal for medal, has in campaign.medals(f"{name}.toml").items() if has}


def test_the_climb_passes_a_wing_by_and_leaves_it_open(campaign):
    assert not campaign.is_open("d.toml")
    solve(campaign, "abc")
    assert campaign.after("c.toml") == campaign.after("c.toml", revisit=True) == "f.toml"
    assert not campaign.is_finished
    solve(campaign, "f")
    assert campaign.is_finished and campaign.after("f.toml") is None
    assert campaign.open_unsolved() == ["d.toml", "e.toml"]
    assert campaign.after("d.toml") == "e.toml"


def test_a_piece_is_new_after_a_wing_that_had_it_unless_that_was_played(campaign):
    titles = [[card.title for card in new_pieces(campaign, floor)] for floor in (1, 2, 3)]
    assert titles[0] == [] and titles[1] == titles[2] == ["Framer"]
    solve(campaign, "abcde")
    assert new_pieces(campaign, 3) == []


def test_medals_are_earned_in_different_wins_and_never_lost(campaign):
    campaign.progress.note_hint("a.toml")
    campaign = reopened(campaign)
    solve(campaign, "a", "RLRRU")
    assert earned(campaign, "a") == {Medal.WIN}
    solve(campaign, "a", "RLRRU")
    assert earned(campaign, "a") == {Medal.WIN, Medal.NO_HINTS}
    campaign.progress.note_hint("a.toml")
    solve(campaign, "a")
    assert earned(reopened(campaign), "a") == set(Medal)


def test_the_sample_of_hints_opens_and_follows_a_renamed_room(campaign):
    solve(campaign, "ac")
    campaign.profile.close()
    shutil.copy(SAMPLES / "hints-1.toml", campaign.progress.folder / "hints.toml")
    folder = campaign.pack.folder
    (folder / "a.toml").rename(folder / "z.toml")
    (folder / "pack.toml").write_text(FLOORS.replace('"a"', '"z"'))
    campaign = reopened(campaign)
    solve(campaign, "b")
    assert [Medal.NO_HINTS in earned(campaign, name) for name in "zbc"] == [False, False, True]


def test_whoever_finished_the_twelve_floors_finds_the_eyrie_open(tmp_path):
    tower = Campaign(Profile(tmp_path), built_in_pack())
    *old, eyrie = tower.pack.floors
    for floor in old:
        for name in floor.rooms:
            tower.progress.record_win(name, sketch("@ C"), "")
    assert tower.current_room() == eyrie.rooms[0]
    assert not is_tower_won(tower.profile)


def test_a_win_with_lala_is_read_back(campaign):
    room = sketch("@ C $")
    win = campaign.progress.record_win("two.toml", room, parse_moves("T L T (R|R)"))
    assert reopened(campaign).progress.best("two.toml", room) == win
