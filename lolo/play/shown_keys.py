"""Which keys the panel shows. Each appears when it first matters, and then stays."""

from __future__ import annotations

from collections.abc import Set

from lolo.picture.knowledge import Knowledge
from lolo.picture.vision import Vision
from lolo.play.game import Game
from lolo.play.input.controls import Command
from lolo.rules.bodies import AWAY, RAFT
from lolo.rules.powers import use as powers

_SETTLED_IN = 24  # steps in a room, after which even a beginner may want any of the general keys


def keys_that_matter(game: Game, vision: Vision, learned: Set[str] | None, time_waits: bool) -> set[Command]:
    """`learned` holds the tutorial's finished lessons, or is None for a player who needs no teaching."""
    state = game.state

    def knows(*lessons: str) -> bool:
        return learned is None or any(lesson in learned for lesson in lessons)

    species = [monster.species for monster in Knowledge(state, vision).monsters]
    lost = state.death is not None or game.steps >= _SETTLED_IN
    matters = {
        Command.UP: True,
        Command.SHOOT: any(hero.shots for hero in state.heroes),
        Command.TURN: state.lala is not None,
        Command.JOIN: state.lala is not None,
        Command.POWER: any(powers.is_ready(state, index) for index in range(len(state.room.powers))),
        Command.WAIT: time_waits or any(monster.form in (RAFT, AWAY) for monster in state.monsters),
        Command.UNDO: game.can_undo or knows("walk"),
        Command.UNDO_DEED: lost or knows("push", Command.UNDO),
        Command.REDO: game.can_redo or knows(Command.UNDO),
        Command.RESTART: lost or knows("push", Command.RESTART),
        Command.GAZE: any(kind.gazes or kind.fires or kind.grasps for kind in species),
        Command.HINT: lost or knows("jewel", Command.HINT),
        Command.RECORD: knows("jewel"),
        Command.PAUSE: True,
    }
    return {command for command, now in matters.items() if now}
