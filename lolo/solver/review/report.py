"""What a review found, and the words for it."""

from dataclasses import dataclass, field

from lolo.solver.review.random_play import ACTIONS_IN_A_GAME, RANDOM_GAMES
from lolo.solver.review.timing import MOST_DELAY, Lateness
from lolo.solver.solve import Verdict

TIGHT = 8  # ticks: less slack than this asks too much of a person
MUCH_SHORTER = 0.7


@dataclass
class MeasuredWin:
    """A win, measured. Its deeds are its pushes, shots, powers, raft steps and lures."""

    moves: str
    steps: int
    deeds: int
    shots: int

    def __str__(self) -> str:
        return f"{self.steps} steps and {self.deeds} deed{'s' * (self.deeds != 1)}"


@dataclass
class Skip:
    """A win that does without something."""

    what: str
    moves: str


@dataclass
class Review:
    verdict: Verdict = "unknown"
    reason: str | None = None
    states: int = 0
    seconds: float = 0.0
    stored: MeasuredWin | None = None
    stored_fails: bool = False
    solver_fault: str | None = None  # the reason that the solver gave, wrongly, for a room that has a win
    shortest: MeasuredWin | None = None  # the known win with the fewest steps
    simplest: MeasuredWin | None = None  # and the one with the fewest deeds
    skips: list[Skip] = field(default_factory=list)
    idle: list[str] = field(default_factory=list)  # pieces that make no difference
    needed: list[str] = field(default_factory=list)  # required ideas without which it is proved lost
    unneeded: list[Skip] = field(default_factory=list)  # required monsters, each with a win without them
    random_wins: int | None = None  # of RANDOM_GAMES
    slack: int | None = None
    tightest: Lateness | None = None
    held_keys: list[Lateness] = field(default_factory=list)
    unsettled: list[str] = field(default_factory=list)  # questions that ran out of time

    @property
    def tightest_action(self) -> int | None:
        return self.tightest.action if self.tightest else None

    @property
    def has_shortcut(self) -> bool:
        return bool(self._shortcuts())

    def _shortcuts(self) -> list[str]:
        stored, shortest, simplest = self.stored, self.shortest, self.simplest
        if stored is None or shortest is None or simplest is None:
            return []
        found = []
        if simplest.deeds < stored.deeds:
            found.append(f"A way with fewer deeds takes {simplest}: {simplest.moves}")
        if shortest.steps < stored.steps * MUCH_SHORTER and not (found and shortest == simplest):
            found.append(f"A much shorter way takes {shortest}: {shortest.moves}")
        return found

    def wins(self) -> list[str]:
        """The moves that any finding ends with."""
        return [
            way.moves
            for way in (*self.skips, *self.unneeded, self.shortest, self.simplest)
            if way is not None
        ]

    def findings(self) -> list[str]:
        """What a designer would want to mend."""
        found = ["The stored solution does not win."] * self.stored_fails
        if self.solver_fault:
            found.append(
                f'The solver is at fault: it says "{self.solver_fault}", but the stored solution wins.'
            )
        found += self._shortcuts()
        found += [f"It can be won without {skip.what}: {skip.moves}" for skip in self.skips]
        found += [
            f"It can be won without {skip.what}, and is not much shorter: {skip.moves}"
            for skip in self.unneeded
        ]
        found += [f"It makes no difference to take away {piece}." for piece in self.idle]
        if self.tightest is not None and self.tightest.ticks <= TIGHT:
            found.append(f"The timing is tight at {self.tightest}.")
        return found

    def lines(self) -> list[str]:
        search = f"{self.states:,} states searched in {self.seconds:.2f} s"
        lines = [
            {
                "solved": f"Can be won ({search}).",
                "unsolvable": f"Cannot be won: {self.reason}.",
                "unknown": f"Not known whether it can be won ({search}).",
            }[self.verdict]
        ]
        if self.stored is not None:
            lines.append(f"The stored solution takes {self.stored}.")
        if self.shortest is not None:
            lines.append(f"The shortest way found takes {self.shortest}.")
        lines += [f"The key must be held early at {held}." for held in self.held_keys]
        if self.slack is not None:
            ticks = f"{self.slack} tick{'s' * (self.slack != 1)}"
            up_to = "up to " * (self.slack == MOST_DELAY)
            lines.append(
                f"A player can be {up_to}{ticks} late with any {'other ' * bool(self.held_keys)}new key."
            )
        if self.random_wins is not None:
            lines.append(
                f"Random play wins {self.random_wins:,} of {RANDOM_GAMES:,} games"
                f" of {ACTIONS_IN_A_GAME} actions."
            )
        lines += [f"It cannot be won without {idea}." for idea in self.needed]
        lines += self.findings()
        if self.verdict == "solved" and not self.findings():
            lines.append("No shortcut or idle piece was found.")
        if self.unsettled:
            lines.append(f"Neither found nor ruled out: {'; '.join(self.unsettled)}.")
        return lines
