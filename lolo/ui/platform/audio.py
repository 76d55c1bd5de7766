"""Plays effects and music. Files are read when first needed; with no sound device, pyglet plays to no one."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from io import BytesIO
from typing import TYPE_CHECKING

from pyglet.media import Player, StaticSource, StreamingSource
from pyglet.media.codecs.base import AudioData
from pyglet.media.codecs.wave import WaveSource

from lolo.play.sound_effects import LALAS, Sees, SoundChooser, sees_all
from lolo.rules.events import Event
from lolo.rules.state import State
from lolo.ui.platform.windows import sound_device_is_lost

if TYPE_CHECKING:
    from lolo.player.profile import Profile

FADE_SECONDS = 0.5
MUSIC_GAIN = 0.6  # at equal settings, music sits under the effects
UNDER_A_JINGLE = 0.15

# The music gives way to these, which are in a key of their own or must not be missed.
_JINGLES = {"win", "sting", "sting_gentle", "caught", "burn", "drown"}
_JINGLES |= {LALAS[name] for name in _JINGLES if name in LALAS}


def _open(name: str) -> StreamingSource:
    return WaveSource(name, BytesIO(files("lolo.sounds").joinpath(f"{name}.wav").read_bytes()))  # type: ignore[no-untyped-call]


@cache
def _effect(name: str) -> StaticSource:
    return StaticSource(_open(name))


class Loop(StreamingSource):
    """A tune that never ends. A Player's own `loop` waits for the end and then seeks, which leaves a gap."""

    def __init__(self, name: str) -> None:
        self._tune = _open(f"music_{name}")
        self.audio_format = self._tune.audio_format

    def get_audio_data(self, num_bytes: int, compensation_time: float = 0.0) -> AudioData | None:
        if (data := self._tune.get_audio_data(num_bytes)) is None:
            self._tune.seek(0)
            data = self._tune.get_audio_data(num_bytes)
        return data


def _gain(percent: int) -> float:
    """Squared, so that equal steps of a slider sound about equal."""
    return (percent / 100) ** 2


def _start(source: StaticSource | Loop, volume: float) -> Player:
    player = Player()
    player.volume = volume
    player.queue(source)
    player.play()
    if player._audio_player:
        # pyglet keeps sound in step with the clock, so after an hour asleep it would read an hour of music.
        player._audio_player.get_audio_time_diff = lambda audio_time: (0, False)
    return player


def _stop(player: Player) -> None:
    player.pause()
    player.delete()


class Audio:
    """The sound output, at the volumes in the player's settings."""

    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._chooser = SoundChooser()
        # One voice for each effect, so that a crowd is no louder than one.
        self.effects: dict[str, Player] = {}
        self.tune: str | None = None
        self._wanted: str | None = None
        self.music_player: Player | None = None
        self._fade = 0.0
        self._jingle_seconds = 0.0
        self._is_closed = False

    def play(self, name: str) -> None:
        """Play the effect in lolo/sounds/NAME.wav."""
        settings = self._profile.settings
        if name in ("sting", LALAS["sting"]) and not settings.sting:
            name = "sting_gentle"
        if not settings.effects_volume or self._is_closed or sound_device_is_lost():
            return
        if name in self.effects:
            _stop(self.effects[name])
        self.effects[name] = _start(_effect(name), _gain(settings.effects_volume))
        if name in _JINGLES:
            self._jingle_seconds = _effect(name).duration

    def play_events(self, events: Iterable[Event], state: State | None = None, sees: Sees = sees_all) -> None:
        """Sound what has just happened in play, as far as the player may see it. Not for undo or seeking."""
        for name in self._chooser.of(events, state, sees):
            self.play(name)

    def stop_effects(self) -> None:
        """Stop the effects, because play has jumped to another moment."""
        if not sound_device_is_lost():  # or else pyglet needs them alive, to resume when a device is back
            for player in self.effects.values():
                _stop(player)
            self.effects.clear()
        self._chooser = SoundChooser()
        self._jingle_seconds = 0.0

    def music(self, name: str | None) -> None:
        """Fade over to lolo/sounds/music_NAME.wav, or to silence. A tune that is playing plays on."""
        self._wanted = name

    def update(self, seconds: float) -> None:
        if self._is_closed or sound_device_is_lost():
            return
        volume = self._profile.settings.music_volume
        wanted = self._wanted if volume else None
        self._jingle_seconds = max(self._jingle_seconds - seconds, 0.0)
        if self.tune != wanted and not self._fade:
            self._change_tune(wanted)
        goal = 0.0 if self.tune != wanted else UNDER_A_JINGLE if self._jingle_seconds else 1.0
        stride = seconds / FADE_SECONDS
        self._fade = max(self._fade - 2 * stride, min(goal, self._fade + stride))
        gain = self._fade * MUSIC_GAIN * _gain(volume)
        if self.music_player is not None and self.music_player.volume != gain:
            self.music_player.volume = gain

    def close(self) -> None:
        """Stop all sound for good. pyglet's thread fails on a player that is collected while it plays."""
        self._is_closed = True
        self.stop_effects()
        if not sound_device_is_lost():
            self._change_tune(None)

    def _change_tune(self, name: str | None) -> None:
        if self.music_player is not None:
            _stop(self.music_player)
        self.music_player = _start(Loop(name), 0.0) if name else None
        self.tune = name
        self._fade = 1.0 if name else 0.0  # a tune starts on its first beat, and only fades out
