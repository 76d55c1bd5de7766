"""Lolo: a puzzle game of hearts, emerald framers and Medusa's gaze.

Each name is imported when it is first used, so `import lolo` costs almost nothing.
"""

TYPE_CHECKING = False  # as typing's, which takes longer to import than this whole module
if TYPE_CHECKING:
    from lolo.api import run as run
    from lolo.api import solve as solve
    from lolo.files.mistakes import PackError as PackError
    from lolo.files.mistakes import RoomError as RoomError
    from lolo.files.pack.reading import load_pack as load_pack
    from lolo.files.replay.reading import ReplayError as ReplayError
    from lolo.files.replay.reading import load_replay as load_replay
    from lolo.files.replay.saving import save_recording as save_recording
    from lolo.files.room.reading import read_room as read_room
    from lolo.files.room.saving import save_room as save_room
    from lolo.files.room.share_code import share_code as share_code
    from lolo.files.room.sources import load_room as load_room
    from lolo.picture.text import draw_state as draw_state
    from lolo.rules.moves import MovesError as MovesError
    from lolo.rules.room import Room as Room
    from lolo.rules.state import State as State
    from lolo.testing.verify import verify as verify

_HOMES = {
    "MovesError": "rules.moves",
    "PackError": "files.mistakes",
    "ReplayError": "files.replay.reading",
    "Room": "rules.room",
    "RoomError": "files.mistakes",
    "State": "rules.state",
    "draw_state": "picture.text",
    "load_pack": "files.pack.reading",
    "load_replay": "files.replay.reading",
    "load_room": "files.room.sources",
    "read_room": "files.room.reading",
    "run": "api",
    "save_recording": "files.replay.saving",
    "save_room": "files.room.saving",
    "share_code": "files.room.share_code",
    "solve": "api",
    "verify": "testing.verify",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'lolo' has no attribute {name!r}")
    from importlib import import_module

    value = globals()[name] = getattr(import_module(f"lolo.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return sorted({*globals(), *_HOMES})
