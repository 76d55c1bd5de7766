"""Lolo: a puzzle game of hearts, emerald framers and Medusa's gaze.

Each name is imported when it is first used, so `import lolo` costs almost nothing.
"""

TYPE_CHECKING = False  # as typing's, which takes longer to import than this whole module
if TYPE_CHECKING:
    from lolo.api import run as run
    from lolo.api import solve as solve
    from lolo.files.drawing import draw_state as draw_state
    from lolo.files.mistakes import PackError as PackError
    from lolo.files.mistakes import RoomError as RoomError
    from lolo.files.packs import load_pack as load_pack
    from lolo.files.replays import ReplayError as ReplayError
    from lolo.files.replays import load_replay as load_replay
    from lolo.files.replays import save_recording as save_recording
    from lolo.files.rooms import read_room as read_room
    from lolo.files.saving import save_room as save_room
    from lolo.files.share import share_code as share_code
    from lolo.files.sources import load_room as load_room
    from lolo.play.verify import verify as verify
    from lolo.rules.moves import MovesError as MovesError
    from lolo.rules.room import Room as Room
    from lolo.rules.state import State as State

_HOMES = {
    "MovesError": "rules.moves",
    "PackError": "files.mistakes",
    "ReplayError": "files.replays",
    "Room": "rules.room",
    "RoomError": "files.mistakes",
    "State": "rules.state",
    "draw_state": "files.drawing",
    "load_pack": "files.packs",
    "load_replay": "files.replays",
    "load_room": "files.sources",
    "read_room": "files.rooms",
    "run": "api",
    "save_recording": "files.replays",
    "save_room": "files.saving",
    "share_code": "files.share",
    "solve": "api",
    "verify": "play.verify",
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
