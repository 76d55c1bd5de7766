"""Frames on simulated displays, through pyglet's own scheduler and the game's own count of ticks."""

import math
import random
from itertools import pairwise

import pytest
from pyglet.clock import Clock

from lolo.play.timestep import FixedTimestep
from lolo.ui.platform.frames import FramePacer


def simulate(said, true, vsync, seconds=60, work=0.002):
    """The refresh at which each frame is shown, and its ticks. Every wake is up to 2 ms late."""
    chance, pacer, timestep = random.Random(1), FramePacer(said), FixedTimestep()
    now, frames = 1.0, []
    clock = Clock(lambda: now)

    def frame(since):
        nonlocal now
        clock.schedule_once(frame, pacer.wait(since))
        ticks = timestep.ticks(pacer.steady(since))
        now += work * chance.uniform(0.5, 1)
        refresh = math.ceil(now * true)
        if vsync:
            now = refresh / true
        frames.append((refresh, ticks))

    clock.schedule_once(frame, pacer.period)
    while now < 1 + seconds:
        now += clock.get_sleep_time(True) + chance.uniform(0, 0.002)
        clock.tick()
    return frames[5:]


def gaps(numbers):
    return {after - before for before, after in pairwise(numbers)}


@pytest.mark.parametrize(
    ("said", "true", "refreshes_a_tick"),
    [
        (60, 60, {1}),
        (59.94, 59.94, {1}),
        (60, 59.94, {1}),
        (60, 60.05, {1}),
        (0, 60, {1}),
        (120, 120, {2}),
        (119.88, 119.88, {2}),
        (144, 144, {2, 3}),
        (144, 143.86, {2, 3}),
    ],
)
def test_each_refresh_gets_a_frame_and_ticks_come_evenly(said, true, refreshes_a_tick):
    frames = simulate(said, true, vsync=True)
    assert gaps(refresh for refresh, _ in frames) == {1}
    assert max(ticks for _, ticks in frames) == 1
    assert gaps(refresh for refresh, ticks in frames if ticks) == refreshes_a_tick
    assert sum(ticks for _, ticks in frames) == pytest.approx(3600, rel=0.004)


@pytest.mark.parametrize(("rate", "frames_a_tick"), [(60, {1}), (120, {2}), (144, {2, 3})])
def test_without_vsync_the_timer_keeps_the_same_pace(rate, frames_a_tick):
    ticks = [ticks for _, ticks in simulate(rate, rate, vsync=False)]
    assert max(ticks) == 1
    assert gaps(index for index, count in enumerate(ticks) if count) == frames_a_tick
    assert sum(ticks) == pytest.approx(3600, rel=0.004)


@pytest.mark.parametrize("rate", [60, 144])
@pytest.mark.parametrize("vsync", [False, True])
def test_a_machine_that_misses_frames_still_plays_at_full_speed(rate, vsync):
    frames = simulate(rate, rate, vsync, work=0.03)
    assert sum(ticks for _, ticks in frames) == pytest.approx(3600, rel=0.01)
