from importlib.resources import files

import pytest


@pytest.fixture
def audio(ui):
    return ui.window.audio


def test_every_effect_plays_with_no_sound_device(audio):
    names = [file.name[:-4] for file in files("lolo.sounds").iterdir() if file.name.endswith(".wav")]
    for name in names:
        if not name.startswith("music_"):
            audio.play(name)
            assert audio.effects[name].playing
    players = list(audio.effects.values())
    audio.stop_effects()
    assert not any(player.playing for player in players)


def test_volumes_and_the_gentle_sting_follow_the_settings(ui, audio):
    ui.profile.change_settings(effects_volume=50, sting=False)
    audio.play("sting")
    assert {name: player.volume for name, player in audio.effects.items()} == {"sting_gentle": 0.25}
    ui.profile.change_settings(effects_volume=0)
    audio.play("heart")
    assert "heart" not in audio.effects


def test_a_tune_plays_on_and_fades_before_the_next(ui, audio):
    audio.music("title")
    ui.frames()
    band, full = audio.music_player, audio.music_player.volume
    audio.music("title")
    ui.wait(1)
    assert (audio.music_player, band.volume) == (band, full)
    audio.music("dark")
    ui.wait(0.1)
    assert audio.tune == "title"
    assert 0 < band.volume < full
    ui.wait(0.3)
    assert (audio.tune, band.playing) == ("dark", False)
    ui.profile.change_settings(music_volume=0)
    ui.wait(0.4)
    assert audio.music_player is None


def test_the_music_gives_way_to_the_fanfare_and_comes_back(ui, audio):
    audio.music("tower_1")
    ui.frames()
    full = audio.music_player.volume
    audio.play("win")
    ui.wait(1)
    assert audio.music_player.volume < full / 4
    ui.wait(1.5)
    assert audio.music_player.volume == full


def test_a_loop_hands_the_sound_card_its_tune_over_and_over_with_nothing_between(ui):
    from lolo.ui.platform.audio import Loop

    tune = files("lolo.sounds").joinpath("music_ending.wav").read_bytes()[44:]
    source, heard = Loop("ending").get_queue_source(), b""
    while len(heard) < 2.5 * len(tune):
        heard += source.get_audio_data(30_000).data
    assert heard == (3 * tune)[: len(heard)]


def test_nothing_starts_to_play_in_the_rest_of_the_frame_that_closes_the_window(ui, audio):
    """No one would stop it, and pyglet's thread fails on a player that is collected while it plays."""
    audio.music("title")
    ui.frames()
    audio.close()
    audio.play("menu_choose")
    audio.update(1 / 60)
    assert (audio.effects, audio.music_player) == ({}, None)
