"""`lolo solve` and `lolo review`, and the page that describes them."""

import json
import os
import select
import signal
import subprocess
import sys

import pytest

import lolo
from lolo.cli.main import main
from tests.doc_examples import DOCS, follow
from tests.rooms import HALF_COVER
from tests.solver.sketches import CROWDED
from tests.systems import needs_links

ROOMS = {"easy": HALF_COVER, "lost": "M . H\n# # .\nC . @", "endless": CROWDED}


@pytest.fixture
def lolo_says(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name, drawing in ROOMS.items():
        (tmp_path / f"{name}.toml").write_text(f'# My idea.\nmap = """\n{drawing}\n"""  # the floor\n')

    def say(line):
        return main(line.split()), *capsys.readouterr()

    return say


@pytest.mark.parametrize(
    ("room", "status", "verdict"),
    [("easy", 0, "solved"), ("lost", 1, "unsolvable"), ("endless", 3, "unknown")],
)
def test_each_verdict_has_its_status(lolo_says, room, status, verdict):
    seconds = 0.05 if room == "endless" else 60
    solved = lolo_says(f"solve {room}.toml --json --seconds {seconds}")
    assert (solved[0], json.loads(solved[1])["verdict"], solved[2]) == (status, verdict, "")
    assert json.loads(solved[1]).keys() == {
        "verdict",
        "moves",
        "reason",
        "states",
        "seconds",
        "steps",
        "proved_shortest",
        "attempt",
    }
    reviewed = lolo_says(f"review {room}.toml --json --seconds {seconds}")
    assert (reviewed[0], json.loads(reviewed[1])[0]["verdict"]) == (status, verdict)


def test_save_keeps_the_comments_and_includes_the_opening(lolo_says, tmp_path):
    assert lolo_says("solve easy.toml --from L4U --save")[0] == 0
    text = (tmp_path / "easy.toml").read_text()
    room = lolo.load_room("easy.toml")
    assert text.startswith("# My idea.\n")
    assert "# the floor" in text
    assert room.solution.startswith("L4 U")
    assert lolo.run(room, room.solution).won


def test_save_leaves_an_unsolved_room_alone(lolo_says, tmp_path):
    before = (tmp_path / "lost.toml").read_bytes()
    assert lolo_says("solve lost.toml --save")[0] == 1
    assert (tmp_path / "lost.toml").read_bytes() == before


@pytest.mark.parametrize("options", ["--seconds 0", "--seconds nan", "--seconds soon", "--from Q"])
def test_bad_options_are_refused(lolo_says, options):
    status, out, err = lolo_says(f"solve easy.toml {options}")
    assert (status, out) == (2, "")
    assert options.split()[0] in err


def test_one_bad_room_does_not_stop_a_review(lolo_says, tmp_path):
    (tmp_path / "endless.toml").write_text("map = 3")
    status, out, err = lolo_says("review .")
    assert (status, out.count(".toml)")) == (2, 2)
    assert "endless.toml:1:" in err


def test_a_terminal_sees_progress_and_ctrl_c_stops_it_cleanly(lolo_says):
    termios = pytest.importorskip("termios")
    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    words = [sys.executable, "-m", "lolo", "solve", "endless.toml", "--seconds", "600"]
    with subprocess.Popen(words, stderr=terminal) as process:
        shown = b""
        while b"states" not in shown:
            assert select.select([screen], [], [], 30)[0], "it showed no progress"
            shown += os.read(screen, 1000)
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
    os.write(terminal, b".")
    assert b"Traceback" not in os.read(screen, 100_000)


def test_the_examples_in_the_manual(tmp_path):
    assert follow(DOCS / "solver.md", tmp_path) >= 3


@needs_links
def test_review_does_not_follow_a_link_out_of_a_pack(tmp_path, capsys):
    (tmp_path / "private.toml").write_text('name = "Private"\nmap = "@ C"')
    (tmp_path / "pack").mkdir()
    (tmp_path / "pack" / "a.toml").symlink_to(tmp_path / "private.toml")
    assert main(["review", str(tmp_path / "pack")]) == 2
    out, err = capsys.readouterr()
    assert "Private" not in out and "outside the pack" in err


def test_a_folder_in_place_of_a_room_says_so(tmp_path, capsys):
    assert main(["solve", str(tmp_path)]) == 2
    assert "this is a folder; name a file in it" in capsys.readouterr().err
