"""Plays a written tune: a melody over chords, with a bass, an accompaniment and drums that follow the chords.

Bars are parted by `|`. A note is `WHAT:EIGHTHS`, or `WHAT` for one eighth, and `-` is a rest. In a melody
WHAT is a pitch. In a figure it is a place in the chord (0 is the root, 3 the root an octave up) or `*` for
all of it. In the drums it is `kick`, `snare` or `hat`.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from tools.sound.synth import ROUND, Samples, Synth, Voice, hertz, pitch

SYNTH = Synth(16000)
DECIBELS = -15

_INTERVALS = {"": (0, 4, 7), "m": (0, 3, 7), "7": (0, 4, 10)}


@dataclass(frozen=True)
class Figure:
    """One bar that is played over every chord, with the root at or just above the note `lowest`."""

    bar: str
    voice: Voice
    lowest: str
    gain: float


@dataclass(frozen=True)
class Tune:
    tempo: int
    eighths: int
    chords: str
    melody: str
    lead: Voice
    figures: tuple[Figure, ...]
    drums: str = ""
    swing: float = 0.0
    echo: float = 0.22

    @property
    def bars(self) -> list[list[str]]:
        return [bar.split() for bar in self.chords.split("|")]

    def seconds_at(self, eighth: int) -> float:
        return (eighth + self.swing * (eighth % 2)) * 30 / self.tempo

    def chord_at(self, eighth: int) -> str:
        bar, within = divmod(eighth, self.eighths)
        chords = self.bars[bar]
        return chords[within * len(chords) // self.eighths]

    def notes(self, part: str) -> Iterator[tuple[str, int, int]]:
        """Each sounding note of a part as (what, first eighth, eighths). A part of one bar repeats."""
        bars = part.split("|") if "|" in part else [part] * len(self.bars)
        for number, (bar, _) in enumerate(zip(bars, self.bars, strict=True)):
            at = number * self.eighths
            for note in bar.split():
                what, _colon, count = note.partition(":")
                length = int(count or 1)
                if what != "-":
                    yield what, at, length
                at += length
            if at != (number + 1) * self.eighths:
                raise ValueError(f"bar {number + 1} does not have {self.eighths} eighths: {bar}")


def chord_pitches(chord: str, lowest: str) -> list[int]:
    """Two octaves of a chord such as `Bbm`, upward from its root."""
    root_name = chord.rstrip("m7")
    root = pitch(lowest) + (pitch(root_name + "4") - pitch(lowest)) % 12
    return [root + octave + step for octave in (0, 12) for step in _INTERVALS[chord.removeprefix(root_name)]]


@cache
def _note(voice: Voice, number: int, seconds: float) -> Samples:
    return SYNTH.tone(voice, seconds + voice.release / 2, hertz(number))


def _play(tune: Tune, voice: Voice, number: int, at: int, length: int) -> Samples:
    return _note(voice, number, round(tune.seconds_at(at + length) - tune.seconds_at(at), 3))


def _accompaniment(tune: Tune) -> Iterator[tuple[float, float, Samples]]:
    for figure in tune.figures:
        for what, at, length in tune.notes(figure.bar):
            chord = chord_pitches(tune.chord_at(at), figure.lowest)
            for number in chord[:3] if what == "*" else [chord[int(what)]]:
                yield tune.seconds_at(at), figure.gain, _play(tune, figure.voice, number, at, length)
    if tune.drums:
        kit = {
            "kick": (0.5, SYNTH.tone(Voice(ROUND, decay=28, attack=0.002), 0.12, 130, 48)),
            "snare": (0.3, SYNTH.noise(0.12, 1700, 1200, decay=26)),
            "hat": (0.13, SYNTH.noise(0.04, 6000, decay=80)),
        }
        for what, at, _ in tune.notes(tune.drums):
            yield tune.seconds_at(at), *kit[what]


def perform(tune: Tune) -> Samples:
    melody = SYNTH.mix(
        (tune.seconds_at(at), 1, _play(tune, tune.lead, pitch(what), at, length))
        for what, at, length in tune.notes(tune.melody)
    )
    melody = SYNTH.echo(melody, tune.seconds_at(3), tune.echo, 2)
    whole = SYNTH.mix([(0, 1, melody), *_accompaniment(tune)])
    return SYNTH.levelled(SYNTH.looped(whole, tune.seconds_at(len(tune.bars) * tune.eighths)), DECIBELS)
