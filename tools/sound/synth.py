"""A small synthesiser: band-limited tones, filtered noise, mixing and echo."""

import math
import random
import struct
import wave
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from operator import add
from pathlib import Path

Samples = list[float]
Timbre = tuple[float, ...]
"""The strength of each harmonic, from the fundamental up."""

SINE: Timbre = (1.0,)
FLUTE: Timbre = (1.0, 0.32, 0.14, 0.04)
BELL: Timbre = (1.0, 0.0, 0.08, 0.28, 0.0, 0.0, 0.06)
ROUND: Timbre = (1.0, 0.45, 0.22, 0.1, 0.05)
SQUARE: Timbre = tuple(n % 2 / n for n in range(1, 14))
PULSE: Timbre = tuple(math.sin(math.pi * n / 4) / n**1.2 for n in range(1, 14))
SAW: Timbre = tuple(1 / n for n in range(1, 24))

PEAK = 0.9
"""No sample is louder than this."""

_TABLE_SIZE = 4096
_LETTERS = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}


def pitch(note: str) -> int:
    """The MIDI number of a note such as `C4`, `F#5` or `Bb3`."""
    return 12 * (int(note[-1]) + 1) + _LETTERS[note[0]] + note.count("#") - note.count("b")


def hertz(number: int) -> float:
    return 440 * math.pow(2, (number - 69) / 12)


@dataclass(frozen=True)
class Voice:
    """An instrument. `decay` is how fast it dies away, per second; `vibrato` is a share of the frequency."""

    timbre: Timbre
    decay: float = 0.0
    attack: float = 0.004
    release: float = 0.02
    vibrato: float = 0.0
    vibrato_hertz: float = 5.5


@cache
def _one_period(timbre: Timbre) -> Samples:
    turn = math.tau / _TABLE_SIZE
    return [
        sum(strength * math.sin(turn * n * at) for n, strength in enumerate(timbre, 1))
        for at in range(_TABLE_SIZE)
    ]


@dataclass(frozen=True)
class Synth:
    rate: int

    def tone(self, voice: Voice, seconds: float, start: float, end: float | None = None) -> Samples:
        """A note of `start` hertz, sliding to `end` if that is given."""
        end = end or start
        # Harmonics above half the sample rate would fold back as out-of-tune whistles.
        period = _one_period(voice.timbre[: max(1, int(0.46 * self.rate / max(start, end)))])
        count = round(seconds * self.rate)
        slide = math.pow(end / start, 1 / count)
        wobble = math.tau * voice.vibrato_hertz / self.rate
        phase, step = 0.0, start * _TABLE_SIZE / self.rate
        samples = []
        for at in range(count):
            samples.append(period[int(phase) % _TABLE_SIZE])
            phase += step * (1 + voice.vibrato * math.sin(wobble * at))
            step *= slide
        return self._shaped(samples, voice.attack, voice.decay, voice.release)

    def noise(
        self, seconds: float, start: float, end: float | None = None, decay: float = 0, attack: float = 0.002
    ) -> Samples:
        """Noise in a broad band round `start` hertz, sliding to `end` if that is given."""
        count = round(seconds * self.rate)
        slide = math.pow((end or start) / start, 1 / count)
        dice = random.Random(count)
        centre, low, band = start, 0.0, 0.0
        samples = []
        for _ in range(count):
            # A state-variable filter, which is stable only up to about a sixth of the sample rate.
            opening = min(1.0, math.tau * centre / self.rate)
            low += opening * band
            band += opening * (2 * dice.random() - 1 - low - 0.9 * band)
            samples.append(band / math.sqrt(opening))
            centre *= slide
        return self._shaped(samples, attack, decay, min(0.04, seconds / 2))

    def _shaped(self, samples: Samples, attack: float, decay: float, release: float) -> Samples:
        """Fades in and out, since a sound that starts or stops away from zero clicks."""
        rise, fall, last = attack * self.rate, release * self.rate, len(samples) - 1
        return [
            sample * min(1.0, at / rise, (last - at) / fall) * math.exp(-decay * at / self.rate)
            for at, sample in enumerate(samples)
        ]

    def mix(self, parts: Iterable[tuple[float, float, Samples]]) -> Samples:
        """Adds up parts, each given as (when in seconds, gain, samples)."""
        total: Samples = []
        for when, gain, samples in parts:
            start = round(when * self.rate)
            end = start + len(samples)
            total += [0.0] * (end - len(total))
            total[start:end] = map(add, total[start:end], [gain * sample for sample in samples])
        return total

    def echo(self, samples: Samples, delay: float, gain: float, repeats: int = 3) -> Samples:
        return self.mix((delay * n, gain**n, samples) for n in range(repeats + 1))

    def looped(self, samples: Samples, seconds: float) -> Samples:
        """Cuts to length and lays what rings on past the end over the start, so that the loop has no seam."""
        count = round(seconds * self.rate)
        return self.mix([(0, 1, [0.0] * count), (0, 1, samples[:count]), (0, 1, samples[count:])])

    def levelled(self, samples: Samples, decibels: float) -> Samples:
        """Brings the loudest tenth of a second to `decibels` below full scale, or as near as PEAK allows."""
        span = min(len(samples), self.rate // 10)
        loudest = max(
            math.sqrt(sum(sample * sample for sample in samples[at : at + span]) / span)
            for at in range(0, len(samples), span // 2)
        )
        gain = min(math.pow(10, decibels / 20) / loudest, PEAK / max(map(abs, samples)))
        return [gain * sample for sample in samples]

    def write(self, path: Path, samples: Samples) -> None:
        with wave.open(str(path), "wb") as file:
            file.setparams((1, 2, self.rate, len(samples), "NONE", ""))
            file.writeframes(struct.pack(f"={len(samples)}h", *(round(32767 * s) for s in samples)))
