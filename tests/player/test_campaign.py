import pytest

from lolo import load_pack
from lolo.player.campaign import Campaign, RoomInPack, known_packs, last_pack
from lolo.player.profile import Profile
from tests.rooms import room_text


@pytest.fixture
def profile(tmp_path):
    return Profile(tmp_path / "home")


def make_pack(folder, names="abcdef", drawing="@ C"):
    folder.mkdir(parents=True)
    for name in names:
        (folder / f"{name}.toml").write_text(room_text(f"{drawing}", "door = 1"))
    return load_pack(folder)


def solve(campaign, names):
    for name in names:
        campaign.progress.record_win(f"{name}.toml", campaign.load(f"{name}.toml"), "RRU")


def open_rooms(campaign):
    return "".join(name[0] for name in campaign.places if campaign.is_open(name))


def test_the_tunes_take_turns_by_floor():
    assert [RoomInPack(None, floor, 1).tune for floor in (1, 2, 3, 4)] == [
        "tower_1",
        "tower_2",
        "tower_3",
        "tower_1",
    ]


def test_three_unsolved_rooms_are_always_open(profile, tmp_path):
    campaign = Campaign(profile, make_pack(tmp_path / "pack"))
    assert open_rooms(campaign) == "abc"
    solve(campaign, "cd")
    assert open_rooms(campaign) == "abcde"


def test_wins_lead_on_and_then_round_to_what_was_skipped(profile, tmp_path):
    campaign = Campaign(profile, make_pack(tmp_path / "pack"))
    order, name = "", campaign.after("a.toml")
    while name:
        order += name[0]
        solve(campaign, name[0])
        name = campaign.after(name)
    assert order == "bcdefa"
    assert campaign.after("b.toml", revisit=True) == "c.toml"
    assert campaign.total_steps() == 18


def test_a_room_with_a_mistake_holds_no_one_up(profile, tmp_path):
    campaign = Campaign(profile, make_pack(tmp_path / "pack"))
    (tmp_path / "pack" / "a.toml").write_text(room_text("@ ? C"))
    assert campaign.load("a.toml") is None
    assert "a.toml:2:3:" in campaign.broken_rooms["a.toml"]
    assert (open_rooms(campaign), campaign.current_room()) == ("bcd", "b.toml")


def test_continue_leads_to_the_last_room_of_the_last_pack(profile, tmp_path):
    Campaign(profile, make_pack(tmp_path / "pack")).enter("c.toml")
    profile.close()
    profile = Profile(profile.home)
    assert Campaign(profile, last_pack(profile)).current_room() == "c.toml"
    assert known_packs(profile)[-1] == tmp_path / "pack"
    (tmp_path / "pack").rename(tmp_path / "gone")
    assert Campaign(profile, last_pack(profile)).is_built_in
    assert "cannot be opened" in profile.take_notices()[0]


def test_packs_of_one_name_have_their_own_progress_and_a_moved_pack_keeps_its(profile, tmp_path):
    solve(Campaign(profile, make_pack(tmp_path / "downloads" / "pack")), "ab")
    profile.close()
    assert Campaign(profile, make_pack(tmp_path / "other" / "pack", drawing="C @")).solved_count == 0
    (tmp_path / "downloads").rename(tmp_path / "games")
    assert Campaign(profile, load_pack(tmp_path / "games" / "pack")).solved_count == 2
