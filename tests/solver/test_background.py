"""The worker process behind hints and the editor's badge."""

import os
import time

import pytest

from lolo.solver.background import Background
from lolo.solver.solve import solve
from tests.rooms import HALF_COVER, sketch
from tests.solver.sketches import CROWDED


@pytest.fixture
def background():
    worker = Background()
    yield worker
    worker.close()


def result_of(background):
    for _ in range(6000):
        if (result := background.poll()) is not None or not background.busy:
            return result
        time.sleep(0.01)
    pytest.fail("the job never ended")


def test_a_new_job_replaces_one_that_would_never_end(background):
    background.start(os.getpid)
    worker = result_of(background)
    background.start(solve, sketch(CROWDED), 1e6)
    time.sleep(0.2)
    assert background.poll() is None
    background.start(solve, sketch(HALF_COVER))
    assert result_of(background).verdict == "solved"
    background.start(os.getpid)
    assert result_of(background) == worker != os.getpid()


def test_a_cancelled_job_gives_nothing(background):
    background.start(abs, -1)
    background.cancel()
    background.start(abs, -2)
    assert result_of(background) == 2
    assert background.poll() is None


def test_what_a_job_raises_reaches_the_caller(background):
    background.start(solve, sketch(HALF_COVER), 0)
    with pytest.raises(ValueError, match="time limit"):
        result_of(background)


def test_a_killed_worker_is_replaced(background):
    background.start(os._exit, 1)
    assert result_of(background) is None
    background.start(abs, -3)
    assert result_of(background) == 3
