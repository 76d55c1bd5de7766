"""Writes every effect and tune into lolo/sounds/."""

from pathlib import Path

from tools.sound import band, effects
from tools.sound.score import TUNES

SOUNDS = Path(__file__).parents[2] / "lolo" / "sounds"

for name, samples in effects.effects().items():
    effects.SYNTH.write(SOUNDS / f"{name}.wav", samples)
for name, tune in TUNES.items():
    band.SYNTH.write(SOUNDS / f"music_{name}.wav", band.perform(tune))
