"""Follows a page of the docs from top to bottom, in an empty folder."""

import doctest
import os
import re
import shlex
import subprocess
import sys
from contextlib import chdir
from pathlib import Path

DOCS = Path(__file__).parents[1] / "docs"
_BLOCK = re.compile(r'^```(\w+)(?: title="(.*?)")?\n(.*?)^```', re.MULTILINE | re.DOTALL)


def follow(page, folder, statuses=None):
    """Write each block that has a title as that file, and run each `console` and `pycon` block.

    `...` in what a command prints stands for anything. Returns how many examples ran, and adds each
    command's exit status to the list `statuses`.
    """
    ran = 0
    for language, title, text in _BLOCK.findall(page.read_text(encoding="utf-8")):
        if title:
            (folder / title).parent.mkdir(exist_ok=True)
            (folder / title).write_text(text, encoding="utf-8")
        elif language == "console":
            for example in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
                status = _run_command(*example.split("\n", 1), folder)
                if statuses is not None:
                    statuses.append(status)
                ran += 1
        elif language == "pycon":
            examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
            with chdir(folder):
                assert not doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples).failed
            ran += 1
    return ran


def _run_command(command, shown, folder):
    program, *arguments = shlex.split(command)
    words = [sys.executable, *([] if program == "python" else ["-m", program]), *arguments]
    done = subprocess.run(words, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    printed = done.stdout.replace(os.sep, "/")
    assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), done.stdout
    return done.returncode
