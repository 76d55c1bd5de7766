"""A room that has been redrawn stays won. The sample is the home of a player who won all of Lolo 1.0."""

import shutil

from lolo.files.pack.reading import built_in_pack
from lolo.files.room.layout import layout_of
from lolo.player.campaign import Campaign
from lolo.player.profile import Profile
from tests.paths import SAMPLES


def test_every_win_saved_by_the_first_release_stays_won(tmp_path, monkeypatch):
    shutil.copytree(SAMPLES / "home-1-tower", tmp_path / "home")
    monkeypatch.setenv("LOLO_HOME", str(tmp_path / "home"))
    tower = built_in_pack()
    first_sixty = {name for floor in tower.floors[:12] for name in floor.rooms}
    for _ in range(2):  # opening it may write, and that must lose nothing
        profile = Profile.open()
        campaign = Campaign(profile, tower)
        assert campaign.progress.solved == first_sixty
        assert all(map(campaign.is_open, first_sixty))
        played = campaign.progress.played(first_sixty)
        assert any(layout_of(tower.load(name)) not in played[name] for name in first_sixty)
        profile.close()
