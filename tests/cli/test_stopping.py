"""Ctrl-C and `--seconds` stop a command, however much is left to play."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from lolo.cli.main import main

# Playing these moves among so many monsters takes minutes, even compiled.
MOVES = "W9000000"
SLOW = "\n".join(["@C".ljust(32, "."), "#" * 32, *["." * 32, "D" * 32] * 15])
GENEROUS = 10  # seconds, on a busy machine


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("slow.toml").write_text(f'solution = "{MOVES}"\nmap = """\n{SLOW}\n"""')
    for name in "abc":
        Path(f"{name}.replay.toml").write_text(f'room = "slow.toml"\nmoves = "{MOVES}"\nexpect.tick = 1')


@pytest.mark.skipif(os.name != "posix", reason="signals")
@pytest.mark.parametrize(
    "command",
    [
        f"-m lolo run slow.toml --moves {MOVES}",
        f"-m lolo run slow.toml --moves {MOVES} --record new.replay.toml",
        f"-m lolo solve slow.toml --from {MOVES} --seconds 600",
        "-m lolo check slow.toml",
        "-m lolo review slow.toml --seconds 600",
        "-m lolo verify .",
        "-m lolo shrink a.replay.toml",
        "-m lolo run a.replay.toml --trace",
        "-m lolo render a.replay.toml -o a.png",
    ],
)
def test_ctrl_c_stops_a_long_game(command):
    with subprocess.Popen(
        [sys.executable, *command.split()], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    ) as process:
        try:
            time.sleep(1)
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=GENEROUS)[1] == b""
            assert process.returncode in (130, -signal.SIGINT)
        finally:
            process.kill()


@pytest.mark.skipif(os.name != "posix", reason="signals")
@pytest.mark.parametrize("module", ["argparse", "lolo.cli.check"])
def test_ctrl_c_during_the_imports_prints_nothing(module):
    code = (
        "import signal, sys; from lolo.__main__ import main; "
        f"sys.addaudithook(lambda event, about: event == 'exec' and about[0].co_filename.endswith("
        f"{module.replace('.', '/') + '.py'!r}) and signal.raise_signal(signal.SIGINT)); sys.exit(main())"
    )
    done = subprocess.run([sys.executable, "-c", code, "check", "none"], capture_output=True)
    assert done.stderr == b""
    assert done.returncode in (130, -signal.SIGINT)


def test_the_time_limit_covers_the_opening():
    began = time.monotonic()
    assert main(["solve", "slow.toml", "--from", MOVES, "--seconds", "0.2"]) == 3
    assert time.monotonic() - began < GENEROUS


def test_the_time_limit_covers_a_stored_solution_which_is_then_kept(capsys):
    drawing = "\n".join(["@C".rjust(18, ".").ljust(32, "."), *SLOW.split("\n")[1:]])
    Path("slow.toml").write_text(text := f'solution = "{MOVES}"\nmap = """\n{drawing}\n"""')
    assert main(["solve", "slow.toml", "--from", "R2 L2 U", "--save", "--seconds", "2"]) == 0
    assert "no time left to play it" in capsys.readouterr().err
    assert Path("slow.toml").read_text() == text
