"""Which sound goes with what happens. The names are those of the files in lolo/sounds/."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Protocol

from lolo.rules.bodies import HATCHED
from lolo.rules.events import Event, Happening
from lolo.rules.geometry import Rect, square
from lolo.rules.setup import Setup
from lolo.rules.state import State

Sees = Callable[[Rect], bool]

SOUNDS: dict[Happening, str | None] = {
    Happening.STEPPED: "step",
    Happening.BUMPED: "bump",
    Happening.PUSHED: "push",
    Happening.HEART_TAKEN: "heart",
    Happening.SHOTS_GAINED: "shot_heart",
    Happening.CHEST_OPENED: "chest",
    Happening.JEWEL_TAKEN: "jewel",
    Happening.MONSTER_VANISHED: None,  # the jewel rings for all of them
    Happening.WON: "win",
    Happening.LEFT: "leave",
    Happening.TURN_PASSED: "turn",
    Happening.PETRIFIED: "sting",
    Happening.CAUGHT: "caught",
    Happening.SCORCHED: "burn",
    Happening.DROWNED: "drown",
    Happening.BURNED: "burn",
    Happening.SHOT_FIRED: "shot",
    Happening.SHOT_FIZZLED: "fizzle",
    Happening.EGGED: "egg",
    Happening.EGG_CRACKED: "crack",
    Happening.HATCHED: "hatch",
    Happening.BLASTED: "blast",
    Happening.RETURNED: "return",
    Happening.RAFT_LAUNCHED: "splash",
    Happening.RAFT_BOARDED: "board",
    Happening.RAFT_SANK: "sink",
    Happening.FIRE_BREATHED: "fire",
    Happening.FIRE_STOPPED: "fizzle",
    Happening.FELL_ASLEEP: "leeper_sleeps",
    Happening.TURNED_TO_STONE: "statue",
    Happening.ROLLED: "roll",
    Happening.SHOVED: "shove",
    Happening.DRAGGED: "pull",
    Happening.BRIDGE_CRACKED: "bridge_cracks",
    Happening.BRIDGE_FELL: "bridge_collapses",
    Happening.BRIDGE_BURNED: "bridge_burns",
    Happening.POWER_GRANTED: "power",
    Happening.ROCK_SMASHED: "hammer",
    Happening.BRIDGE_BUILT: "bridge",
    Happening.ARROW_TURNED: "arrow",
}

# The sounds that Lala makes in her own voice.
LALAS = {
    sound: f"lala_{sound}" for sound in ("step", "shot", "turn", "leave", "sting", "caught", "burn", "drown")
}

# Fire shows through the dark, and the panel already tells that the last heart has gone.
_NEVER_HIDDEN = {Happening.FIRE_BREATHED, Happening.FIRE_STOPPED, Happening.CHEST_OPENED}
_NEVER_HIDDEN |= {Happening.LEFT, Happening.TURN_PASSED}  # the view has already moved on from these
_DROWNS_OUT = {"shot_heart": "heart", "push": "step", "board": "step"}

# A key held against a wall bumps on every tick; only a bump after this long a pause is heard.
_BUMP_PAUSE = 6


def sees_all(area: Rect) -> bool:
    return True


def _in_voice(sound: str, hero: int) -> str:
    return LALAS.get(sound, sound) if hero == 1 else sound


class SoundPlayer(Protocol):
    """What a game needs of the audio output."""

    def play(self, name: str) -> None: ...
    def play_events(self, events: Iterable[Event], state: State, sees: Sees) -> None: ...
    def stop_effects(self) -> None: ...


class SoundChooser:
    """Picks the sounds for events. It remembers recent ones, so make a new one after an undo or a seek."""

    def __init__(self) -> None:
        self._last_bump = -_BUMP_PAUSE
        self._asleep: set[int] = set()
        self._setup: Setup | None = None  # of the room that they sleep in

    def of(self, events: Iterable[Event], state: State | None = None, sees: Sees = sees_all) -> list[str]:
        """The sounds of some events, each once. With the `state` that followed, also of whatever woke."""
        sounds = [
            self._sound(event)
            for event in events
            if event.what in _NEVER_HIDDEN or sees(square(event.x, event.y))
        ]
        if state is not None:
            sounds += self._wakings(state, sees)
            for hero in state.heroes:
                step = _in_voice("step", hero.index)
                if step in sounds and state.board.pace(hero.from_x, hero.from_y) > 1:
                    sounds[sounds.index(step)] = "step_sand"
        if "jewel" in sounds:
            sounds.append("door")
        drowned = {_DROWNS_OUT.get(sound) for sound in sounds if sound}
        drowned |= {LALAS.get(sound) for sound in drowned if sound}
        return [sound for sound in dict.fromkeys(sounds) if sound and sound not in drowned]

    def _sound(self, event: Event) -> str | None:
        if event.what is Happening.BUMPED:
            pause, self._last_bump = event.tick - self._last_bump, event.tick
            if 0 <= pause < _BUMP_PAUSE:
                return None
        sound = SOUNDS[event.what]
        return sound and _in_voice(sound, event.hero)

    def _wakings(self, state: State, sees: Sees) -> list[str]:
        hatched = [monster for monster in state.monsters if monster.form == HATCHED]
        awake = [monster for monster in hatched if monster.species.is_awake(monster, state)]
        asleep_before = self._asleep if state.setup is self._setup else set()
        self._setup = state.setup
        self._asleep = {monster.index for monster in hatched if monster not in awake}
        return [
            "medusa_wakes" if monster.species.gazes else "monsters_wake"
            for monster in awake
            if monster.index in asleep_before and (monster.species.gazes or sees(monster.rect))
        ]
