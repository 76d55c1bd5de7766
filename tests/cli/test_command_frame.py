"""What every command does alike: help, mistakes in usage, pipes, colour and start-up."""

import os
import shlex
import subprocess
import sys
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from types import FunctionType

import pytest

import lolo
from lolo.cli.main import COMMANDS, main
from lolo.rules.moves import parse_moves

ROOM = Path(__file__).parent.parent / "samples" / "room-1.toml"
LOLO = [sys.executable, "-m", "lolo"]


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_help_with_an_example_that_it_accepts(name, capsys, monkeypatch):
    example = f"lolo {name} {COMMANDS[name][1]}"
    for words in (["--help"], [name, "--help"], ["help", name]):
        assert main(words) == 0
        assert example in capsys.readouterr().out
    monkeypatch.setattr(import_module(f"lolo.cli.{name}"), "run", lambda arguments: 7)
    assert main(shlex.split(example.partition(">")[0])[1:]) == 7


def test_version(capsys):
    assert main(["--version"]) == 0
    build = "not compiled" if isinstance(parse_moves, FunctionType) else "compiled)"
    assert capsys.readouterr().out.startswith(f"lolo {version('lolo')} ({build}")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["chekc"], "unknown command 'chekc'; did you mean 'check'?"),
        (["--verison"], "did you mean '--version'?"),
        ([str(ROOM)], "put 'play' before it"),
        (["check"], "required: PATH"),
        (["run", str(ROOM), "--\x1b[2J"], "unrecognized arguments: --\\x1b[2J"),
        (["run", "missing.toml"], "missing.toml:1:1: cannot read this file: no such file"),
        (["run", "missing\n.toml"], "missing\\n.toml:1:1: cannot read this file"),
    ],
)
def test_bad_usage_is_a_message_and_status_2(words, message, capsys):
    assert main(words) == 2
    out, err = capsys.readouterr()
    assert not out
    assert message in err


def test_it_runs_with_no_console(monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    assert main(["check", str(ROOM), "missing"]) == 2


def test_ctrl_c_ends_quietly(monkeypatch, capsys):
    def interrupt(arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr("lolo.cli.check.run", interrupt)
    assert main(["check", "a"]) == 130
    assert capsys.readouterr() == ("", "")


@pytest.mark.skipif(os.name != "posix", reason="pipes")
@pytest.mark.parametrize("words", [["schema"], ["run", ROOM], ["--help"], ["check", "--help"]])
def test_a_closed_pipe_ends_quietly(words):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*LOLO, *words], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.returncode in (0, 141)
    assert done.stderr == b""


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a disk that is always full")
@pytest.mark.parametrize("words", [["schema"], ["share", ROOM]])
def test_a_full_disk_is_one_line(words):
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run([*LOLO, *words], stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 2
    assert done.stderr.endswith("no space left on device\n")
    assert done.stderr.count("\n") == 1


@pytest.mark.parametrize(
    ("terminal", "no_color", "coloured"), [(True, "", True), (True, "1", False), (False, "", False)]
)
def test_colour_is_only_for_a_terminal_that_wants_it(terminal, no_color, coloured, monkeypatch, capsys):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: terminal)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("NO_COLOR", no_color)
    main(["check", str(ROOM)])
    assert ("\x1b[" in capsys.readouterr().out) == coloured


def test_a_name_that_the_terminal_cannot_encode_is_escaped():
    done = subprocess.run(
        [*LOLO, "run", ROOM], capture_output=True, env={**os.environ, "PYTHONIOENCODING": "ascii"}
    )
    assert done.stdout.startswith(b"Caf\\xe9 Crossing")


def imported_by(code):
    code = (
        f"import sys; before = set(sys.modules); {code}; print(*set(sys.modules) - before, file=sys.stderr)"
    )
    return set(
        subprocess.run(
            [sys.executable, "-c", code], capture_output=True, text=True, check=True
        ).stderr.split()
    )


def test_importing_lolo_imports_nothing_else():
    assert imported_by("import lolo") == {"lolo"}


@pytest.mark.parametrize("command", ["check", "run", "share"])
def test_the_quick_commands_import_nothing_heavy(command):
    modules = imported_by(f"from lolo.cli.main import main; main([{command!r}, {str(ROOM)!r}])")
    assert not modules & {"arcade", "pyglet", "PIL", "tomlkit", "difflib", "lolo.files.toml.positions"}


def test_every_public_name_is_there():
    assert all(getattr(lolo, name).__name__ == name for name in lolo.__all__)
    assert set(lolo.__all__) <= set(dir(lolo))
    assert not hasattr(lolo, "lode_room")
