"""A pretend device behind pyglet's real Controller, so that tests get the events that it really sends."""

from pyglet.event import EventDispatcher
from pyglet.input.base import AbsoluteAxis, Button, Controller, Device, DeviceOpenException
from pyglet.input.controller import Relation

BUTTONS = [
    "a",
    "b",
    "x",
    "y",
    "back",
    "start",
    "leftshoulder",
    "rightshoulder",
    "dpup",
    "dpdown",
    "dpleft",
    "dpright",
]
AXES = {"leftx": -100, "lefty": -100, "rightx": -100, "lefttrigger": 0, "righttrigger": 0}


class FakeDevice(Device):
    def __init__(self, forbidden):
        super().__init__(None, "Fake pad")
        self.forbidden, self.unplugged = forbidden, False
        self.controls = {name: Button(name) for name in BUTTONS}
        self.controls |= {name: AbsoluteAxis(name, low, 100) for name, low in AXES.items()}

    def get_controls(self):
        return list(self.controls.values())

    def open(self, window=None, exclusive=False):
        if self.forbidden:
            raise DeviceOpenException("Permission denied")

    def close(self):
        if self.unplugged:
            raise OSError("No such device")


class FakePad(Controller):
    def __init__(self, forbidden=False):
        mapping = {name: Relation("button", index) for index, name in enumerate(BUTTONS)}
        mapping |= {name: Relation("axis", index) for index, name in enumerate(AXES)}
        super().__init__(FakeDevice(forbidden), {"name": "Fake pad", **mapping})

    def set(self, **values):
        for name, value in values.items():
            self.device.controls[name].value = value

    def tap(self, *buttons):
        for button in buttons:
            self.set(**{button: True})
            self.set(**{button: False})


class FakeManager(EventDispatcher):
    def __init__(self, *pads):
        self.pads = pads

    def get_controllers(self):
        return self.pads

    def plug(self, pad):
        self.dispatch_event("on_connect", pad)

    def unplug(self, pad):
        pad.device.unplugged = True
        self.dispatch_event("on_disconnect", pad)


FakeManager.register_event_type("on_connect")
FakeManager.register_event_type("on_disconnect")
