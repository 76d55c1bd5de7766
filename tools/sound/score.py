"""The music. The notation is described in band.py."""

from tools.sound.band import Figure, Tune
from tools.sound.synth import BELL, FLUTE, PULSE, ROUND, SQUARE, Voice

TRUMPET = Voice(PULSE, decay=1.2, attack=0.01, release=0.06, vibrato=0.004)
WHISTLE = Voice(FLUTE, decay=0.9, attack=0.025, release=0.08, vibrato=0.005)
REED = Voice(SQUARE[:7], decay=2.4, attack=0.008, release=0.06, vibrato=0.003)
MUSIC_BOX = Voice(BELL, decay=2.2, release=0.5)
BASS = Voice(ROUND, decay=3, attack=0.006, release=0.05)
HARP = Voice(ROUND, decay=7, release=0.2)
STRUM = Voice(PULSE, decay=13, release=0.04)
PAD = Voice(FLUTE, decay=0.2, attack=0.35, release=0.5, vibrato=0.003, vibrato_hertz=4)

TUNES = {
    "title": Tune(
        tempo=128,
        eighths=8,
        chords="F | Dm | Bb | C | F | Am | Bb C | F | Bb | C | Am | Dm | Gm | Bbm | F | C",
        melody="""
            C5 F5 A5:3 G5 F5 G5 | A5:2 F5 D5:3 - D5 | D5 F5 Bb5:3 A5 G5 F5    | G5:3 E5 C5:3 -   |
            C5 F5 A5:3 G5 F5 G5 | A5:2 C6 E5:3 - E5 | F5 G5 Bb5:2 G5 F5 E5:2  | F5:5 - F5 E5     |
            D5:3 F5 Bb5:2 A5 Bb5 | C6:3 G5 E5:2 G5:2 | A5:3 E5 C5:2 E5 G5     | F5:2 E5 D5:4 -   |
            G5 A5 Bb5:3 A5 G5:2 | F5 G5 Bb5:2 Db6:3 Bb5 | A5:3 F5 C6:2 A5:2   | G5:5 - E5 D5
        """,
        lead=TRUMPET,
        figures=(Figure("0:3 0 2:2 0:2", BASS, "E2", 0.6), Figure("0 2 3 2 1 2 3 2", HARP, "F3", 0.3)),
        drums="kick hat snare hat kick kick snare hat",
    ),
    "tower_1": Tune(
        tempo=112,
        eighths=8,
        chords="G | Em | C | D | G | B7 | Em A7 | D7 | C | D | Bm | Em | Am | D7 | G | D7",
        melody="""
            B4 D5 - G5 D5:2 B4 D5 | E5 G5 - B5 G5:3 -      | E5 G5 A5 G5 E5:2 C5 E5     | D5:2 F#5 A5:3 -:2 |
            B4 D5 - G5 D5:2 B4 D5 | D#5 F#5 - B5 A5:2 F#5:2 | G5 F#5 E5:2 C#5 E5 A5 G5  | F#5:2 D5:3 -:3    |
            G5:3 E5 G5 A5 G5 E5   | F#5:3 D5 A4:2 -:2      | F#5:3 D5 F#5 G5 F#5 D5     | E5:3 B4 G4:2 - B4 |
            C5 E5 A5:2 - G5 E5 C5 | D5 F#5 A5:2 C6 B5 A5 F#5 | G5:2 D5 B4 G5:3 -        | -:4 D5 C5 A4 A#4
        """,
        lead=REED,
        figures=(Figure("0:2 -:2 2:2 - 1", BASS, "E2", 0.7), Figure("-:2 * -:3 * -", STRUM, "G3", 0.32)),
        drums="kick - hat hat kick - hat hat",
        swing=0.28,
        echo=0.12,
    ),
    "tower_2": Tune(
        tempo=138,
        eighths=6,
        chords="""
            Dm | G | Dm | Am | Bb | F | Gm | A | Dm | G | Dm | C | Bb | A | Dm | Dm |
            F | C | Gm | Dm | Bb | F | Gm | A7
        """,
        melody="""
            A4:2 D5:2 F5:2   | G5:3 A5 B5:2 | A5:3 F5 D5:2     | E5:4 -:2     |
            F5:2 Bb5:2 A5 G5 | A5:3 F5 C5:2 | D5:2 G5:2 F5:2   | E5:4 -:2     |
            A4:2 D5:2 F5:2   | G5:3 A5 B5:2 | D6:3 A5 F5:2     | G5:4 E5:2    |
            F5:2 D5:2 G5 F5  | E5:3 A4 C#5:2 | D5:6            | -:4 F5 G5    |
            A5:3 C6 A5:2     | G5:3 E5 C5:2 | G5:3 Bb5 G5:2    | F5:3 D5 A4:2 |
            Bb4:2 D5:2 F5:2  | A5:3 G5 F5:2 | G5:2 F5 E5 D5:2  | C#5:2 E5:2 -:2
        """,
        lead=WHISTLE,
        figures=(Figure("0:4 -:2", BASS, "F2", 0.8), Figure("-:2 *:2 *:2", HARP, "F3", 0.26)),
        drums="-:2 hat:2 hat:2",
    ),
    "tower_3": Tune(
        tempo=126,
        eighths=8,
        chords="Em | Em | C | D | Em | G | Am | B7 | C | D | G | Em | Am | F | B7 | B",
        melody="""
            E5:3 B4:3 E5 F#5    | G5:3 F#5 E5:2 B4:2   | C5:3 E5:3 G5 A5       | F#5:3 D5:3 -:2   |
            E5:3 B4:3 E5 F#5    | G5:3 A5 B5:2 D6:2    | C6:3 B5 A5:2 E5:2     | F#5:6 -:2        |
            G5 E5 G5 C6:3 B5 G5 | A5 F#5 A5 D6:3 C6 A5 | B5:3 G5:3 D5:2        | E5:2 G5:2 B5:3 - |
            A5:3 E5:3 C5:2      | F5:3 A5:3 C6:2       | B5:3 A5 F#5:2 D#5:2   | B4:4 -:4
        """,
        lead=TRUMPET,
        figures=(Figure("0 0 3 0 0 3 0 3", BASS, "E2", 0.5), Figure("*:3 *:3 *:2", HARP, "G3", 0.22)),
        drums="kick hat hat kick snare hat kick hat",
    ),
    "dark": Tune(
        tempo=72,
        eighths=8,
        chords="Am | F | Dm | E | Am | Bb | Dm | E",
        melody="""
            E5:3 A5 C6:2 B5:2 | A5:4 -:2 C5 E5 | F5:3 A5 D6:2 A5:2   | G#5:4 -:4 |
            E5:3 A5 C6:2 E6:2 | D6:3 Bb5 F5:4  | A5:2 F5:2 D5:2 F5:2 | E5:2 B4:2 -:4
        """,
        lead=MUSIC_BOX,
        figures=(Figure("*:8", PAD, "D3", 0.15), Figure("0 0:3 -:4", BASS, "D2", 0.45)),
        echo=0.38,
    ),
    "ending": Tune(
        tempo=88,
        eighths=8,
        chords="F | Am | Bb | F | Gm | Bbm | F C | F",
        melody="""
            C5 F5 A5:3 G5 F5 G5 | A5:2 C6:2 E5:4         | D5 F5 Bb5:3 C6 D6:2 | C6:4 A5:3 - |
            Bb5:3 A5 G5:2 D5:2  | Db5:2 F5:2 Bb5:2 Db6:2 | C6:2 A5:2 G5:3 E5   | F5:6 -:2
        """,
        lead=WHISTLE,
        figures=(
            Figure("0:4 0:4", BASS, "F2", 0.6),
            Figure("0 2 3 4 5 4 3 2", HARP, "E3", 0.36),
            Figure("*:4 *:4", PAD, "F3", 0.1),
        ),
    ),
}
