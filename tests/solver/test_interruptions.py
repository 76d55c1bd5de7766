"""Ctrl-C can land anywhere. Compiled, one that lands in a product of big integers aborts the process."""

import subprocess
import sys
from pathlib import Path

from tests.systems import needs_alarms

INTERRUPTER = """
import signal
import lolo
from tests.rooms import sketch
from tests.solver.sketches import CROWDED

signal.signal(signal.SIGALRM, signal.default_int_handler)
room = sketch(CROWDED.replace(". E . E . @ . E . E .", "R E + E S @ . E . E K"))
solve = lolo.solve
interrupted = 0
for attempt in range(150):
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.003 + attempt / 10_000)
        solve(room, 1)
    except KeyboardInterrupt:
        interrupted += 1
print(interrupted)
"""


@needs_alarms
def test_an_interruption_at_any_moment_is_an_ordinary_exception():
    root = Path(__file__).parents[2]
    done = subprocess.run([sys.executable, "-c", INTERRUPTER], cwd=root, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert int(done.stdout) > 100
