"""Every sound effect, as a recipe and a loudness."""

from tools.sound.synth import (
    BELL,
    FLUTE,
    PULSE,
    ROUND,
    SAW,
    SINE,
    SQUARE,
    Samples,
    Synth,
    Voice,
    hertz,
    pitch,
)

SYNTH = Synth(22050)
tone, noise, echo = SYNTH.tone, SYNTH.noise, SYNTH.echo

CHIME = Voice(BELL, decay=9)
BLIP = Voice(PULSE, decay=10, release=0.01)
HORN = Voice(PULSE, decay=1.5, release=0.04, vibrato=0.004)
SOFT = Voice(FLUTE, decay=4, attack=0.015, release=0.05)
THUD = Voice(ROUND, decay=24, attack=0.002)
BUBBLE = Voice(SINE, decay=14)
GROWL = Voice(SAW, decay=3, attack=0.02, release=0.08, vibrato=0.09, vibrato_hertz=27)
SHRIEK = Voice(SAW, decay=3.2, attack=0.002, release=0.1, vibrato=0.022, vibrato_hertz=17)
WARBLE = Voice(SQUARE, decay=3, release=0.05, vibrato=0.12, vibrato_hertz=24)

# Loudness in decibels: what is heard all the time stays far below what is heard once a room.
FAINT, QUIET, PLAIN, LOUD, JARRING = -31, -25, -19, -16, -11


def layers(*parts: tuple[float, float, Samples]) -> Samples:
    return SYNTH.mix(parts)


def run(voice: Voice, notes: str, gap: float, ring: float | None = None) -> Samples:
    """Notes one after another, `gap` seconds apart; with no gap, a chord."""
    return SYNTH.mix(
        (gap * n, 1, tone(voice, ring or gap, hertz(pitch(note)))) for n, note in enumerate(notes.split())
    )


def rattle(gap: float, *bands: float) -> Samples:
    """Dry knocks, one for each band of noise."""
    return SYNTH.mix(
        (gap * n + 0.011 * (n % 3), 0.9**n, noise(0.07, hz, decay=55)) for n, hz in enumerate(bands)
    )


def bubbles(gap: float, *starts: float) -> Samples:
    return SYNTH.mix((gap * n, 0.88**n, tone(BUBBLE, 0.08, hz, hz * 1.9)) for n, hz in enumerate(starts))


def splash() -> Samples:
    return layers(
        (0, 1, tone(BUBBLE, 0.1, 420, 150)),
        (0.03, 1, noise(0.4, 3000, 900, decay=8, attack=0.02)),
        (0.16, 0.4, bubbles(0.07, 500, 720, 610)),
    )


def flames(seconds: float) -> Samples:
    return layers(
        (0, 1, noise(seconds, 350, 1600, decay=2 / seconds, attack=0.05)),
        (0.05, 0.5, rattle(seconds / 6, 3200, 2500, 3400, 2200, 3000)),
    )


def lament() -> Samples:
    return layers((0, 1, run(HORN, "B4 G4 Eb4", 0.11)), (0.33, 1, tone(SOFT, 0.35, 262, 196)))


def her_lament() -> Samples:
    return layers((0, 1, run(SOFT, "G5 F5 D5 B4", 0.085, 0.14)), (0.34, 1, tone(SOFT, 0.35, 440, 330)))


def drowning(cry: Samples) -> Samples:
    return layers((0, 1, splash()), (0.2, 1, bubbles(0.1, 420, 340, 270, 210, 170)), (0.3, 0.5, cry))


def burning(cry: Samples) -> Samples:
    return layers((0, 1, flames(0.6)), (0.25, 0.55, cry))


def caught(cry: Samples) -> Samples:
    return layers((0, 1.6, noise(0.14, 1200, 300, 18)), (0, 1, tone(THUD, 0.15, 190, 70)), (0.14, 0.7, cry))


def sting(chord: str) -> Samples:
    return layers((0, 1, run(SHRIEK, chord, 0, 0.75)), (0, 2.5, noise(0.2, 3400, 900, decay=16)))


def fanfare() -> Samples:
    return layers(
        (0, 1, run(HORN, "C5 F5 A5 G5 Bb5 D6", 0.1)),
        (0, 0.7, run(SOFT, "F3 G3", 0.3)),
        (0.6, 0.8, run(HORN, "E6 C6", 0.14)),
        (0.6, 0.4, run(SOFT, "C3 G4 Bb4", 0, 0.28)),
        (0.88, 0.45, run(SOFT, "F3 A4 C5 A5", 0, 0.7)),
        (0.88, 0.8, run(Voice(PULSE, decay=3.5, release=0.2, vibrato=0.006), "F6", 0.7)),
    )


def effects() -> dict[str, Samples]:
    recipes: dict[str, tuple[float, Samples]] = {
        # Lolo
        "step": (FAINT, layers((0, 1, tone(THUD, 0.05, 260, 190)), (0, 0.3, noise(0.03, 1400, decay=70)))),
        "step_sand": (FAINT, noise(0.12, 2300, 1300, decay=16, attack=0.02)),
        "bump": (QUIET, tone(THUD, 0.11, 150, 85)),
        "push": (QUIET, layers((0, 1, noise(0.13, 380, 520, attack=0.02)), (0, 0.4, tone(GROWL, 0.13, 92)))),
        "turn": (QUIET, run(HORN, "F4 C5", 0.07, 0.1)),
        "leave": (PLAIN, run(HORN, "F4 A4 C5", 0.08, 0.14)),
        # Lala: a flute to his horn, and higher
        "lala_step": (
            FAINT,
            layers((0, 1, tone(THUD, 0.04, 430, 340)), (0, 0.3, noise(0.02, 2400, decay=90))),
        ),
        "lala_shot": (PLAIN, echo(tone(CHIME, 0.14, 2000, 900), 0.05, 0.35, 2)),
        "lala_turn": (QUIET, run(SOFT, "F5 C6", 0.07, 0.14)),
        "lala_leave": (PLAIN, run(SOFT, "A5 C6 F6", 0.08, 0.2)),
        "lala_sting": (JARRING, sting("A3 Eb5 A5 Bb5 E6")),
        "lala_caught": (LOUD, caught(her_lament())),
        "lala_burn": (LOUD, burning(her_lament())),
        "lala_drown": (LOUD, drowning(her_lament())),
        # The way out
        "heart": (PLAIN, run(CHIME, "A5 C6 F6", 0.05, 0.3)),
        "shot_heart": (
            PLAIN,
            layers((0, 1, run(CHIME, "A5 C6 F6", 0.05, 0.3)), (0.2, 0.7, run(BLIP, "C7 C7", 0.09, 0.06))),
        ),
        "chest": (
            PLAIN,
            layers((0.12, 1, rattle(0.05, 700, 1100)), (0.22, 0.8, run(CHIME, "F5 Bb5 D6 F6", 0.07, 0.4))),
        ),
        "jewel": (LOUD, echo(run(CHIME, "F5 A5 C6 E6 G6 C7", 0.055, 0.3), 0.14, 0.35, 2)),
        "door": (
            PLAIN,
            layers((0.2, 1, noise(0.35, 200, 420, attack=0.1)), (0.53, 1.6, tone(THUD, 0.16, 130, 70))),
        ),
        "win": (LOUD, fanfare()),
        # Medusa
        "medusa_wakes": (
            QUIET,
            layers(
                (0, 1, noise(0.24, 2200, 3500, decay=6, attack=0.05)), (0, 0.2, run(SOFT, "E5 F5", 0, 0.22))
            ),
        ),
        "sting": (JARRING, sting("F#3 C5 F#5 G5 C#6")),
        "sting_gentle": (QUIET, run(Voice(FLUTE, decay=4, attack=0.06, release=0.1), "E5 Bb4", 0.16, 0.4)),
        "snakes": (
            PLAIN,
            layers(
                *((0.09 * n, 0.5 + 0.1 * n, noise(0.14, 2000 + 250 * n, attack=0.05)) for n in range(6)),
                (0, 0.22, tone(Voice(ROUND, attack=0.1, vibrato=0.15, vibrato_hertz=11), 0.6, 220, 520)),
            ),
        ),
        "crumble": (
            PLAIN,
            layers(
                (0, 1, rattle(0.055, 1500, 900, 1250, 700, 980, 520, 760, 400, 330)),
                (0, 0.6, noise(0.6, 260, 120, 5)),
            ),
        ),
        # Shots and eggs
        "shot": (PLAIN, echo(tone(BLIP, 0.14, 1500, 420), 0.06, 0.3, 2)),
        "fizzle": (
            QUIET,
            layers((0, 1, noise(0.16, 3200, 1100, decay=16)), (0, 0.3, tone(BUBBLE, 0.1, 600, 260))),
        ),
        "egg": (PLAIN, layers((0, 1, tone(BUBBLE, 0.09, 240, 760)), (0.08, 0.7, run(CHIME, "G5", 0.2)))),
        "crack": (PLAIN, rattle(0.06, 3200, 2400, 3400)),
        "hatch": (
            PLAIN,
            layers((0, 1, rattle(0.035, 3000, 2200, 1700)), (0.08, 0.5, tone(WARBLE, 0.17, 330, 620))),
        ),
        "blast": (
            PLAIN,
            layers((0, 1.4, noise(0.2, 1600, 300, decay=14)), (0.03, 0.6, tone(SOFT, 0.42, 480, 2100))),
        ),
        "return": (
            PLAIN,
            layers((0, 1, run(BLIP, "D6 A5 F#5 D5 A4", 0.045)), (0.22, 1, tone(THUD, 0.12, 200, 110))),
        ),
        # Water and lava
        "splash": (PLAIN, splash()),
        "board": (QUIET, layers((0, 1, tone(THUD, 0.09, 240, 330)), (0.06, 0.6, bubbles(0.08, 380, 470)))),
        "sink": (PLAIN, bubbles(0.09, 520, 430, 350, 280, 220)),
        "drown": (LOUD, drowning(lament())),
        "burn": (LOUD, burning(lament())),
        "bridge_cracks": (
            PLAIN,
            layers((0, 0.5, tone(GROWL, 0.16, 170, 230)), (0.1, 1.5, rattle(0.05, 1300, 1900))),
        ),
        "bridge_collapses": (
            PLAIN,
            layers((0, 1.6, rattle(0.05, 1400, 900, 1100, 600)), (0.2, 0.8, splash())),
        ),
        "bridge_burns": (PLAIN, flames(0.7)),
        # Monsters
        "fire": (
            PLAIN,
            layers((0, 1, noise(0.32, 1500, 380, 5, 0.03)), (0, 0.45, tone(GROWL, 0.22, 180, 110))),
        ),
        "monsters_wake": (
            PLAIN,
            layers((0.3, 1, tone(GROWL, 0.5, 82, 147)), (0.4, 1.2, rattle(0.06, 1800, 1500, 1800, 1500))),
        ),
        "caught": (LOUD, caught(lament())),
        "leeper_sleeps": (
            QUIET,
            layers((0, 1, tone(SOFT, 0.16, 520, 700)), (0.16, 1, tone(SOFT, 0.42, 660, 300))),
        ),
        "statue": (
            LOUD,
            layers(
                (0, 0.8, tone(SHRIEK, 0.6, 1320, 165)),
                (0.15, 1, rattle(0.07, 2400, 1900, 1500, 1100, 800, 560, 400)),
                (0.72, 2, tone(THUD, 0.3, 110, 45)),
                (0.72, 1, noise(0.4, 300, 110, 7)),
            ),
        ),
        "shove": (QUIET, layers((0, 1, tone(THUD, 0.12, 125, 70)), (0, 0.7, noise(0.13, 300, 220, 8)))),
        "pull": (
            QUIET,
            layers((0, 1, noise(0.2, 500, 1700, attack=0.1)), (0, 0.25, tone(SOFT, 0.2, 200, 380))),
        ),
        "roll": (
            QUIET,
            layers((0, 0.5, tone(GROWL, 0.36, 110, 190)), (0, 1, rattle(0.05, 500, 560, 620, 700, 780, 860))),
        ),
        # Powers
        "power": (PLAIN, layers((0.2, 1, echo(run(HORN, "C5 G5 D6 G6", 0.08), 0.16, 0.35, 2)))),
        "hammer": (
            LOUD,
            layers(
                (0, 0.5, run(CHIME, "E6 Bb6", 0, 0.2)),
                (0, 1, tone(THUD, 0.15, 170, 60)),
                (0.05, 1.3, rattle(0.05, 1200, 800, 950, 500)),
            ),
        ),
        "bridge": (PLAIN, run(Voice(ROUND, decay=38, attack=0.001), "G3 B3 D4 G4", 0.08, 0.12)),
        "arrow": (PLAIN, layers((0, 1, rattle(0.035, 1600, 2000, 2500)), (0.12, 0.5, run(CHIME, "D6", 0.2)))),
        # Menus
        "menu_move": (FAINT, run(BLIP, "A5", 0.04)),
        "menu_choose": (QUIET, run(BLIP, "F5 C6", 0.055, 0.09)),
        "menu_back": (QUIET, run(BLIP, "C5 F4", 0.055, 0.09)),
        "refuse": (QUIET, run(Voice(SQUARE, decay=6), "D3 C#3", 0.09, 0.075)),
    }
    return {name: SYNTH.levelled(samples, decibels) for name, (decibels, samples) in recipes.items()}
