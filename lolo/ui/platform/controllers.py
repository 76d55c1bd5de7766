"""Game controllers, whose buttons, sticks and triggers reach the window as keys named "pad ..."."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import Protocol

from pyglet.input import Controller, ControllerManager, DeviceException
from pyglet.math import Vec2

from lolo.ui.platform.keys import Key

# A stick or trigger must go further to press than to stay pressed, or it would chatter at the edge.
PRESS_AT = 0.6
RELEASE_AT = 0.4

_BUTTONS = {"leftshoulder": "lb", "rightshoulder": "rb", "lefttrigger": "lt", "righttrigger": "rt"}
_WAYS = {"up": Vec2(0, 1), "down": Vec2(0, -1), "left": Vec2(-1, 0), "right": Vec2(1, 0)}
_STICKS = {"leftstick": _WAYS, "rightstick": {f"rs_{name}": way for name, way in _WAYS.items()}}


class Keyboard(Protocol):
    """What `Controllers` sends its presses to: the window."""

    has_focus: bool

    def key_down(self, key: Key, /) -> object: ...
    def key_up(self, name: str, controller: int, /) -> object: ...
    def toast(self, text: str, /) -> object: ...
    def on_deactivate(self) -> object: ...


class Controllers:
    """Listens to every controller, whenever it is plugged in."""

    def __init__(
        self, window: Keyboard, manager: Callable[[], ControllerManager] = ControllerManager
    ) -> None:
        self._window = window
        self._open: dict[Controller, int] = {}  # each with its number
        self._numbers = count()
        self._held: dict[tuple[Controller, str], set[str]] = {}  # the keys that each control holds down
        with suppress(OSError):  # a Linux system without /dev/input has no controllers
            self._manager = manager()
            self._manager.push_handlers(on_connect=self._on_connect, on_disconnect=self._on_disconnect)
            for controller in self._manager.get_controllers():
                self._listen_to(controller)

    @property
    def plugged_in(self) -> list[int]:
        """Their numbers, oldest first."""
        return list(self._open.values())

    def close(self) -> None:
        for controller in list(self._open):
            self._forget(controller)

    def _on_connect(self, controller: Controller) -> None:
        if self._listen_to(controller):
            self._window.toast("Controller connected")

    def _on_disconnect(self, controller: Controller) -> None:
        if controller in self._open:
            self._forget(controller)
            self._window.toast("Controller disconnected")
            self._window.on_deactivate()  # pauses the game

    def _listen_to(self, controller: Controller) -> bool:
        if controller in self._open:
            return False
        try:
            controller.open()
        except (OSError, DeviceException):
            self._window.toast(f"The controller {controller.name} is busy, or this user may not read it")
            return False
        controller.push_handlers(self)
        self._open[controller] = next(self._numbers)
        return True

    def _forget(self, controller: Controller) -> None:
        controller.remove_handlers(self)
        with suppress(OSError, DeviceException):  # it may be gone already
            controller.close()
        for _, control in [place for place in self._held if place[0] is controller]:
            self._hold(controller, control, set())
        del self._open[controller]

    def on_button_press(self, controller: Controller, button: str) -> None:
        self._hold(controller, button, {_BUTTONS.get(button, button)})

    def on_button_release(self, controller: Controller, button: str) -> None:
        self._hold(controller, button, set())

    def on_trigger_motion(self, controller: Controller, trigger: str, value: float) -> None:
        pressed = value > (RELEASE_AT if (controller, trigger) in self._held else PRESS_AT)
        self._hold(controller, trigger, {_BUTTONS[trigger]} if pressed else set())

    def on_dpad_motion(self, controller: Controller, vector: Vec2) -> None:
        self._hold(controller, "dpad", {name for name, way in _WAYS.items() if vector.dot(way) > 0})

    def on_stick_motion(self, controller: Controller, stick: str, vector: Vec2) -> None:
        ways = _STICKS.get(stick)
        if ways is None:
            return
        held = self._held.get((controller, stick), set())
        # The way that is held gets a head start, so that a stick near a diagonal does not zigzag.
        lean, name = max(
            (vector.dot(way) + (PRESS_AT - RELEASE_AT) * (name in held), name) for name, way in ways.items()
        )
        self._hold(controller, stick, {name} if lean > PRESS_AT else set())

    def _hold(self, controller: Controller, control: str, names: set[str]) -> None:
        if (number := self._open.get(controller)) is None:
            return  # an earlier press in the same event closed the window
        before = self._held_on(controller)
        self._held.pop((controller, control), None)
        if names:
            self._held[controller, control] = names
        after = self._held_on(controller)
        for name in sorted(before - after):
            self._window.key_up(f"pad {name}", number)
        # The system sends a controller's presses to every program, whichever the player is using.
        for name in sorted(after - before) if self._window.has_focus else ():
            self._window.key_down(Key(f"pad {name}", controller=number))

    def _held_on(self, controller: Controller) -> set[str]:
        return {name for (each, _), names in self._held.items() if each is controller for name in names}
