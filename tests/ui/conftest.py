"""Fixtures for tests that need a window. Each test process starts virtual displays of its own."""

import os
import sys

import pytest
from drivers import Driver, RealGame, virtual_display


@pytest.fixture(scope="session")
def display():
    if sys.platform != "linux":  # the system has a desktop of its own
        yield None
        return
    with virtual_display() as name, pytest.MonkeyPatch.context() as patch:
        patch.setenv("DISPLAY", name)
        yield name


@pytest.fixture(scope="session")
def real_display():
    """Apart from `display`, so that no other window covers the game or takes its keys."""
    if sys.platform != "linux":
        pytest.skip("xdotool needs an X display")
    with virtual_display() as name:
        yield name


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("LOLO_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def ui(display, home):
    """A window in this process, with no screen yet. Time passes only when the test says so."""
    driver = Driver()
    yield driver
    driver.close()


@pytest.fixture
def kept_open(ui):
    """For random input, which may choose Quit or full screen."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ui.window, "close", lambda: None)
        patch.setattr(ui.window, "fill_monitor", lambda wanted: None)
        patch.setattr(ui.profile, "close", lambda: True)
        yield


@pytest.fixture
def real(real_display, home, tmp_path):
    """Starts `lolo ARGUMENTS...` as a process of its own, to be driven by real key presses and clicks."""
    games = []

    def start(*arguments, **variables):
        games.append(RealGame(arguments, {**os.environ, "DISPLAY": real_display, **variables}, tmp_path))
        games[-1].focus()
        return games[-1]

    yield start
    for game in games:
        game.stop()
