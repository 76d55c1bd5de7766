"""What cannot be heard in a test is measured: clipping, clicks, loudness, pitch and the seam of each loop."""

import math
import wave
from array import array
from functools import cache
from importlib.resources import files
from itertools import pairwise

import pytest

from lolo.play.sound_effects import LALAS, SOUNDS
from lolo.rules.events import Happening
from tools.sound import band, effects
from tools.sound.score import TUNES
from tools.sound.synth import SAW, SINE, Synth, Voice, hertz, pitch

SHIPPED = sorted(
    f.name.removesuffix(".wav") for f in files("lolo.sounds").iterdir() if f.name.endswith(".wav")
)
EFFECTS = [name for name in SHIPPED if not name.startswith("music_")]


@cache
def read(name):
    with files("lolo.sounds").joinpath(f"{name}.wav").open("rb") as file, wave.open(file) as sound:
        assert (sound.getnchannels(), sound.getsampwidth()) == (1, 2)
        return array("h", sound.readframes(sound.getnframes()))


def decibels(samples):
    return 10 * math.log10(sum(sample * sample for sample in samples) / len(samples) / 32768**2)


def loudness(name):
    samples = read(name)
    return max(decibels(part) for at in range(0, len(samples), 2205) if any(part := samples[at : at + 2205]))


def strength(samples, frequency, rate):
    turn = math.tau * frequency / rate
    return abs(sum(s * complex(math.cos(turn * n), math.sin(turn * n)) for n, s in enumerate(samples)))


def test_the_shipped_files_are_what_the_recipes_and_the_score_make():
    made = effects.effects() | {f"music_{name}": band.perform(tune) for name, tune in TUNES.items()}
    assert sorted(made) == SHIPPED
    for name, samples in made.items():
        pairs = zip(samples, read(name), strict=True)
        assert max(abs(32767 * ours - shipped) for ours, shipped in pairs) < 100, "run python -m tools.sound"


def test_every_happening_has_a_sound_or_is_silent_on_purpose():
    assert set(SOUNDS) == set(Happening)
    assert set(SOUNDS.values()) - {None} <= set(EFFECTS)
    assert set(LALAS) | set(LALAS.values()) <= set(EFFECTS)


def test_nothing_clips_or_sits_off_centre():
    for name in SHIPPED:
        samples = read(name)
        assert max(map(abs, samples)) <= 0.9 * 32768, name
        assert abs(sum(samples) / len(samples)) < 100, name


def test_effects_start_and_end_without_a_click():
    for name in EFFECTS:
        assert (read(name)[0], read(name)[-1]) == (0, 0), name


def test_the_sting_is_the_loudest_sound_and_its_stand_in_is_gentle():
    assert set(sorted(EFFECTS, key=loudness)[-2:]) == {"sting", "lala_sting"}
    assert loudness("sting_gentle") < loudness("sting") - 10
    assert loudness("step") < loudness("heart") - 8
    assert min(map(loudness, EFFECTS)) > -35


def test_the_tunes_are_about_equally_loud():
    levels = [decibels(read(f"music_{name}")) for name in TUNES]
    assert min(levels) > -24
    assert max(levels) - min(levels) < 5


@pytest.mark.parametrize("name", TUNES)
def test_a_tune_loops_on_the_beat_with_no_jump_and_no_gap(name):
    tune, samples = TUNES[name], read(f"music_{name}")
    assert len(samples) == round(len(tune.bars) * tune.eighths * 30 / tune.tempo * band.SYNTH.rate)
    before = samples[-200:]
    assert abs(samples[0] - samples[-1]) <= max(abs(b - a) for a, b in pairwise(before))
    assert decibels(before) > -55


@pytest.mark.parametrize("name", TUNES)
def test_each_bar_of_a_melody_opens_on_a_note_of_its_chord(name):
    tune = TUNES[name]
    for note, at, _ in tune.notes(tune.melody):
        if at % tune.eighths == 0:
            triad = band.chord_pitches(tune.chord_at(at).rstrip("7"), "C4")
            assert pitch(note) % 12 in [each % 12 for each in triad], f"bar {at // tune.eighths + 1}"


@pytest.mark.parametrize("name", TUNES)
def test_the_long_notes_of_a_melody_are_heard_in_tune(name):
    tune, samples, rate = TUNES[name], read(f"music_{name}"), band.SYNTH.rate
    for note, at, length in tune.notes(tune.melody):
        if length >= 3:
            start = round(tune.seconds_at(at) * rate)
            heard = {
                n: strength(samples[start : start + 2000], hertz(pitch(note) + n), rate) for n in (-1, 0, 1)
            }
            assert max(heard, key=heard.get) == 0, f"{note} in bar {at // tune.eighths + 1}"


def test_a_bar_of_the_wrong_length_is_refused():
    with pytest.raises(ValueError, match="bar 1 does not have 8 eighths"):
        list(TUNES["title"].notes("0:3 0:3"))


def test_harmonics_too_high_for_the_sample_rate_are_left_out():
    synth = Synth(16000)
    assert synth.tone(Voice(SAW), 0.01, 5000) == synth.tone(Voice(SINE), 0.01, 5000)
