"""Which prompt, if any, a new player needs now. It only watches: the controls are never taken away."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Set
from dataclasses import dataclass, replace

from lolo.picture import atlas
from lolo.play.input.controls import DIRECTIONS, HERO_KEYS, Command, for_hero
from lolo.play.input.routes import Position
from lolo.play.sound_effects import Sees, sees_all
from lolo.rules.bodies import HATCHED
from lolo.rules.events import Event, Happening
from lolo.rules.geometry import TILE, dominant_direction, square
from lolo.rules.kinds import CHEST, FRAMER, HEART, HEARTS, LALA, LOLO, Kind
from lolo.rules.monsters.species import Species
from lolo.rules.powers import use as powers
from lolo.rules.registry import POWERS
from lolo.rules.room import Room
from lolo.rules.state import State
from lolo.rules.terrain import Tile

PATIENCE = 5.0
"""Seconds without the needed action before its prompt appears."""
STUCK = 90.0
"""Seconds without a heart before the keys that help a stuck player count as needed."""

_NOWHERE = (0, 0)
_SHOWN_BY_EVENT = {
    Happening.STEPPED: "walk",
    Happening.HEART_TAKEN: "heart",
    Happening.JEWEL_TAKEN: "jewel",
    Happening.PUSHED: "push",
    Happening.SHOT_FIRED: "shoot",
    Happening.TURN_PASSED: "turn",
}
_OFFERS = (Command.RESTART, Command.GAZE, Command.HINT)
_SHOWN_BY_COMMAND = (Command.UNDO, *_OFFERS)

# These things need no card: they explain themselves, or have a prompt of their own.
_PLAIN = (LOLO, LALA, HEART, CHEST, FRAMER)


@dataclass(frozen=True)
class Prompt:
    """The keys of `commands` and a word or two, about the thing whose corner is `at`."""

    lesson: str
    words: str
    commands: tuple[Command, ...]
    at: Position

    @property
    def is_offer(self) -> bool:
        """Whether he can play on without it, so that it may stay for a long time."""
        return self.lesson in _OFFERS or self.lesson in POWERS or self.commands == (Command.PAUSE,)


class Tutorial:
    """Chooses the prompt in one game. `learned` has the lessons done before; `on_learn` gets each new one."""

    def __init__(self, learned: Set[str], on_learn: Callable[[str], None]) -> None:
        self.learned = set(learned)
        self.prompt: Prompt | None = None
        self.prompts_shown = 0
        self._on_learn = on_learn
        self._needed = ""
        self._waited = 0.0
        self._stuck = 0.0
        self._cards: set[str] = set()
        self._offers: set[str] = set()
        self._room: Room | None = None  # in a labyrinth it changes
        self._ground: list[tuple[Kind, Position]] = []  # its fixed pieces that are new to him

    def update(self, seconds: float, state: State, sees: Sees = sees_all, two_play: bool = False) -> None:
        """Call on each frame of play, in real seconds."""
        self._stuck += seconds
        self._learn(
            *(kind.name for index, kind in enumerate(state.setup.power_kinds) if state.spent >> index & 1)
        )
        needed = next((p for p in self._lessons(state, sees, two_play) if p.lesson not in self.learned), None)
        if needed is None or needed.lesson != self._needed:
            self._needed, self._waited, self.prompt = needed.lesson if needed else "", 0.0, None
            return
        self._waited += seconds
        if self._waited >= PATIENCE:
            self.prompts_shown += self.prompt is None
            if two_play:
                own = [for_hero(state.hero.index, c) if c in HERO_KEYS else c for c in needed.commands]
                needed = replace(needed, commands=tuple(own))
            self.prompt = needed
            if needed.lesson in _OFFERS:
                self._offers.add(needed.lesson)

    def on_events(self, events: Iterable[Event]) -> None:
        for event in events:
            if event.what in _SHOWN_BY_EVENT:
                self._learn(_SHOWN_BY_EVENT[event.what])
            if event.what is Happening.HEART_TAKEN:
                self._stuck = 0.0
            elif event.what is Happening.WON:
                self._learn(*self._cards, *self._offers)  # who wins without them is not asked again

    def did(self, command: Command) -> None:
        if command in _SHOWN_BY_COMMAND:
            self._learn(command)
            self._stuck = 0.0
        elif command is Command.PAUSE:
            self._learn(*self._cards)

    def _learn(self, *lessons: str) -> None:
        for lesson in map(str, lessons):
            if lesson not in self.learned:
                self.learned.add(lesson)
                self._on_learn(lesson)
        if self.prompt is not None and self.prompt.lesson in self.learned:
            self.prompt = None

    def _lessons(self, state: State, sees: Sees, two_play: bool) -> Iterator[Prompt]:
        """What would help now, most urgent first."""
        hero = (state.hero.x, state.hero.y)
        if state.death is not None:
            yield Prompt(Command.UNDO, "Undo", (Command.UNDO,), hero)
        if state.over:
            return
        yield Prompt("walk", "Walk", DIRECTIONS, hero)
        if (other := state.other(state.hero)) and not two_play:
            at = (other.x, other.y) if sees(other.rect) else hero
            yield Prompt("turn", f"Play as {other.name.title()}", (Command.TURN,), at)
        if state.has_jewel:
            return
        if state.hero.shots:
            yield Prompt("shoot", "Shoot", (Command.SHOOT,), hero)
        for index, kind in enumerate(state.setup.power_kinds):
            if powers.is_ready(state, index):
                yield Prompt(kind.name, f"Use {kind.title.lower()}", (Command.POWER,), hero)
        if self._stuck >= STUCK:
            yield Prompt(Command.HINT, "Hint", (Command.HINT,), hero)
            yield Prompt(Command.RESTART, "Start again", (Command.RESTART,), hero)
        yield from self._about_pieces(state, sees)

    def _about_pieces(self, state: State, sees: Sees) -> Iterator[Prompt]:
        if self._room is not state.room:
            self._room = state.room
            self._ground = [
                (kind, (column * TILE, row * TILE))
                for column, row, tile in state.room.tiles()
                for kind in (tile.terrain, tile.thing)
                if kind is not None and not isinstance(kind, Species) and self._is_new(kind)
            ]
        monsters = [
            m for m in state.monsters if m.form == HATCHED and self._wants(m.species) and sees(m.rect)
        ]
        pieces = [(m.species, (m.x, m.y)) for m in monsters if self._is_new(m.species)] + [
            (kind, at)
            for kind, at in self._ground
            if self._is_new(kind) and sees(square(*at)) and _is_still_there(kind, state.board.tile_at(*at))
        ]
        self._cards.update(_card(kind) for kind, _ in pieces)
        if "jewel" not in self.learned and not state.hearts_left:
            chest = (state.setup.chest_x, state.setup.chest_y)
            yield from _at_nearest(Prompt("jewel", "Take the jewel", (), _NOWHERE), [chest], state, sees)
        if "push" not in self.learned:  # before the hearts, which may lie behind a framer
            framers = [(framer.x, framer.y) for framer in state.framers]
            for prompt in _at_nearest(Prompt("push", "Push", (), _NOWHERE), framers, state, sees):
                way = dominant_direction((state.hero.x, state.hero.y), prompt.at)
                yield replace(prompt, commands=(Command(way.name),))
        if "heart" not in self.learned:
            hearts = [(c * TILE, r * TILE) for c, r, tile in state.room.tiles() if tile.thing in HEARTS]
            yield from _at_nearest(Prompt("heart", "Take hearts", (), _NOWHERE), hearts, state, sees)
        for kind, at in pieces:
            yield Prompt(_card(kind), f"About {kind.title}", (Command.PAUSE,), at)
        for monster in monsters:
            if monster.species.gazes:
                yield Prompt(Command.GAZE, "Show danger", (Command.GAZE,), (monster.x, monster.y))

    def _is_new(self, kind: Kind) -> bool:
        is_plain = kind in _PLAIN or kind.name in atlas.terrain_art().self_explanatory
        return not is_plain and _card(kind) not in self.learned

    def _wants(self, species: Species) -> bool:
        return self._is_new(species) or (species.gazes and Command.GAZE not in self.learned)


def _is_still_there(kind: Kind, tile: Tile) -> bool:
    return kind in (tile.terrain, tile.thing)


def _card(kind: Kind) -> str:
    return f"piece {kind.name}"


def _at_nearest(prompt: Prompt, spots: list[Position], state: State, sees: Sees) -> Iterator[Prompt]:
    hero = state.hero
    if seen := [spot for spot in spots if sees(square(*spot))]:
        yield replace(prompt, at=min(seen, key=lambda spot: abs(spot[0] - hero.x) + abs(spot[1] - hero.y)))
