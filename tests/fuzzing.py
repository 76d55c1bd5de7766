"""A seeded fuzzer for the readers: whatever it is given, a reader returns a value or raises a located error.

A reader joins with a test that calls `fuzz`. LOLO_FUZZ sets how many inputs each gets, and LOLO_FUZZ_SEED
which ones: `LOLO_FUZZ=200000 pytest -k fuzz -s`.
"""

import os
import re
import time
from collections import Counter
from random import Random

from lolo.files.mistakes import FileError

INPUTS = int(os.environ.get("LOLO_FUZZ", "600"))
SEED = int(os.environ.get("LOLO_FUZZ_SEED", "1"))
HANG_SECONDS = 10  # of processor time, so that a busy machine does not matter

_PIECES = [
    *"\"'[]{}=,.#\\ \t\n\r\0\x1b\x7f@CX019-_é\u00a0\u2028\ufeff\u201cßİ😀",
    *[
        '"""',
        "'''",
        "[[",
        "]]",
        "\r\n",
        "\\\n",
        "\\u0041",
        "\\ud800",
        "\\n",
        "../",
        "[" * 400,
        "a." * 40,
        "9" * 30,
    ],
]
_VALUES = [
    *["0", "-1", "2", "33", "1.5", "nan", "true", "1979-05-27", "07:32:00", "9" * 5000, "0x" + "f" * 4000],
    *[
        '""',
        '"left"',
        '"LOLO"',
        '"@"',
        '"@C"',
        '"\\u001b[2J"',
        '"a\\nb"',
        '"W99999999"',
        "'''\n'''",
        '"/etc"',
    ],
    *[
        "[]",
        "[[]]",
        "[1]",
        '["a"]',
        "[{}]",
        "{}",
        "{ kind = 1 }",
        '{ kind = "lolo", on = "rock" }',
        "{ a.b = 1 }",
    ],
]
_WORD = re.compile(r"\w+")
_VALUE = re.compile(r'(?<== )("""[^"]*"""|"[^"\n]*"|\d+|\[.*\]|\{.*?\})')


def mutate(text, random, samples):
    """One slip of a typist, a tool or a disk."""
    at = random.randrange(len(text) + 1)
    end = min(at + random.choice((1, 1, 1, 2, 5, 30)), len(text))
    lines = text.split("\n")
    line = random.randrange(len(lines))
    match random.randrange(12):
        case 0:
            return text[:at] + text[end:]
        case 1:
            return text[:at] + random.choice(_PIECES) + text[at:]
        case 2:
            return text[:at] + chr(random.randrange(32, 127)) + text[at + 1 :]
        case 3:
            return text[:at] + text[at:end] * random.choice((2, 3, 40)) + text[end:]
        case 4:
            return text[:at] + text[at:end].swapcase() + text[end:]
        case 5:
            return text[:at] if random.random() < 0.3 else "\n".join(lines[:line] + lines[line + 1 :])
        case 6:
            lines.insert(random.randrange(len(lines)), lines.pop(line))
        case 7:
            lines.insert(line, random.choice(random.choice(samples).split("\n")))
        case 8 | 9:
            return _replace_one(_VALUE, text, random.choice(_VALUES), random)
        case _:
            return _replace_one(_WORD, text, random.choice(_WORD.findall(random.choice(samples))), random)
    return "\n".join(lines)


def _replace_one(pattern, text, replacement, random):
    spans = [found.span() for found in pattern.finditer(text)] or [(0, 0)]
    start, end = random.choice(spans)
    return text[:start] + replacement + text[end:]


def fuzz(name, read, samples, count=INPUTS, refusal=FileError):
    """Give `read` damaged copies of some texts. Returns how many were "read" and "refused"."""
    random = Random(f"{name} {SEED}")
    outcomes = Counter()
    slowest = 0.0
    for _ in range(count):
        text = random.choice(samples)
        for _ in range(random.choice((1, 1, 1, 2, 3, 6))):
            text = mutate(text, random, samples)
        began = time.process_time()
        try:
            read(text)
            outcomes["read"] += 1
        except refusal as error:
            outcomes["refused"] += 1
            if isinstance(error, FileError):
                _assert_located(error, text)
        except Exception as error:
            error.add_note(f"while reading {text!r}")
            raise
        slowest = max(slowest, time.process_time() - began)
        assert slowest < HANG_SECONDS, f"hung on {text!r}"
    print(f"\n{name}: {count:,} inputs, {dict(outcomes)}, slowest {slowest:.2f} s")
    return outcomes


def _assert_located(error, text):
    assert error.mistakes, text
    assert len(str(error).splitlines()) == len(error.mistakes), text
    for mistake in error.mistakes:
        assert min(mistake.line, mistake.column) >= 1, text
        assert re.fullmatch(r"[^\0-\x1f\x7f-\x9f]+:\d+:\d+: [^\0-\x1f\x7f-\x9f]+", str(mistake)), text
