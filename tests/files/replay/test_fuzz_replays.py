"""No damage to a replay gives a traceback or a hang, in reading it, judging it or updating it."""

from lolo.files.replay.checkpoints import text_with_checkpoint
from lolo.files.replay.reading import read_replay
from lolo.files.replay.updating import updated_text
from lolo.files.text import plain_lines
from lolo.files.toml.positions import comments
from lolo.testing.junit import junit_xml
from lolo.testing.report import junit_case
from lolo.testing.verify import verify_replay
from tests.fuzzing import INPUTS, fuzz
from tests.paths import SAMPLES

FILE = SAMPLES / "replays-1" / "damaged.replay.toml"
TEXTS = [
    (FILE.parent / f"{name}.replay.toml").read_text()
    for name in ("by-hand", "recorded-win", "recorded-shove")
]
TEXTS += [
    "moves = 'R2 S'\nroom = { map = '@+SEC' }\nexpect.framers = [ # one\n[3, 0], # two\n[1, 1]] # three\n",
    "moves = 'R'\nroom.map = '@.SC'\n[[expect.monsters]] # one\nat = [2, 0]\n[[expect.monsters]] # two\n",
]
TEXTS += [(SAMPLES / "replays-2" / "checkpoints.replay.toml").read_text()] * 3
TEXTS += [
    (SAMPLES / "replays-2" / f"{name}.replay.toml").read_text()
    for name in ("recorded-two-heroes", "recorded-labyrinth", "recorded-entrance", "labyrinth")
]
TEXTS += [
    "room.map = '@.$ SC'\nmoves = 'T (R | L2 W) # both\\n t L'\nexpect = { lala = [1, 0], victim = 'none' }\n"
]
LONGEST_PLAYED = 2000


def test_fuzz_replays():
    def read(text):
        replay = read_replay(text, FILE)
        if len(replay.actions) <= LONGEST_PLAYED:
            junit_xml("lolo verify", [junit_case(verify_replay(replay))])

    assert set(fuzz("replays", read, TEXTS)) == {"read", "refused"}


def test_fuzz_updating_replays():
    def update(text):
        text = plain_lines(text.removeprefix("\ufeff"))
        if len(read_replay(text, FILE).actions) <= LONGEST_PLAYED:
            updated = updated_text(text, FILE)
            assert verify_replay(read_replay(updated, FILE)).ok
            assert all(comment.strip() in updated for comment in comments(text))

    assert fuzz("updating replays", update, TEXTS, INPUTS // 2)["read"] > 10


def test_fuzz_adding_checkpoints():
    def add(text):
        text = plain_lines(text.removeprefix("\ufeff"))
        replay = read_replay(text, FILE)
        if len(replay.actions) <= LONGEST_PLAYED:
            added = text_with_checkpoint(text, FILE, len(replay.actions) // 2, "new")
            assert verify_replay(read_replay(added, FILE)).ok == verify_replay(replay).ok
            assert all(comment.strip() in added for comment in comments(text))

    assert fuzz("adding checkpoints", add, TEXTS, INPUTS // 2)["read"] > 10
