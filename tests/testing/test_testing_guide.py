"""Follows docs/testing.md from top to bottom."""

import re
import shlex
import subprocess
import sys
from doctest import ELLIPSIS, OutputChecker

from tests.paths import DOCS

GUIDE = DOCS / "testing.md"
BLOCK = re.compile(r'^```(\w+)(?: title="(.*?)")?\n(.*?)^```', re.MULTILINE | re.DOTALL)


def python(folder, *arguments):
    return subprocess.run(
        [sys.executable, *arguments], cwd=folder, capture_output=True, text=True, check=False
    )


def test_every_example_does_what_the_guide_shows(tmp_path):
    blocks = BLOCK.findall(GUIDE.read_text(encoding="utf-8"))
    assert {language for language, _, _ in blocks} == {"toml", "console", "python"}
    for language, title, text in blocks:
        if language == "toml":
            (tmp_path / title).write_text(text)
        elif language == "python":
            assert python(tmp_path, "-c", text).stderr == ""
        else:
            command, shown = text.split("\n", 1)
            result = python(tmp_path, "-m", *shlex.split(command.removeprefix("$ ")))
            assert OutputChecker().check_output(shown.rstrip(), result.stdout.rstrip(), ELLIPSIS), result
            assert result.returncode == ("failed" in shown), result
