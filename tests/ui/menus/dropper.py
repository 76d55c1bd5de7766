"""Drops a file on an X11 window as a file manager does: `dropper.py WINDOW TYPE URI`."""

import sys
from ctypes import POINTER, byref, c_ubyte, cast

from pyglet.libs.x11 import xlib

XDND_VERSION = 5


def drop(target, kind, uri):
    display = xlib.XOpenDisplay(None)
    source = xlib.XCreateSimpleWindow(display, xlib.XDefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0)

    def atom(name):
        return xlib.XInternAtom(display, name.encode(), False)

    def send(name, *values):
        event = xlib.XEvent()
        message = event.xclient
        message.type, message.window, message.format = xlib.ClientMessage, target, 32
        message.message_type = atom(name)
        message.data.l[: len(values) + 1] = (source, *values)
        xlib.XSendEvent(display, target, False, 0, byref(event))

    def wait_for(event_type):
        event = xlib.XEvent()
        while event.type != event_type:
            xlib.XNextEvent(display, byref(event))
        return event

    xlib.XSetSelectionOwner(display, atom("XdndSelection"), source, 0)
    send("XdndEnter", XDND_VERSION << 24, atom(kind))
    send("XdndPosition", 0, 100 << 16 | 100, 0, atom("XdndActionCopy"))
    is_accepted = wait_for(xlib.ClientMessage).xclient.data.l[1] & 1
    send("XdndDrop")
    if is_accepted:
        asked, data = wait_for(xlib.SelectionRequest).xselectionrequest, f"{uri}\r\n".encode()
        xlib.XChangeProperty(
            display, target, asked.property, asked.target, 8, 0, cast(data, POINTER(c_ubyte)), len(data)
        )
        event = xlib.XEvent()
        answer = event.xselection
        answer.type, answer.requestor, answer.selection = xlib.SelectionNotify, target, asked.selection
        answer.target, answer.property = asked.target, asked.property
        xlib.XSendEvent(display, target, False, 0, byref(event))
    xlib.XSync(display, False)


if __name__ == "__main__":
    drop(int(sys.argv[1]), *sys.argv[2:])
