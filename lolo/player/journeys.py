"""The player's saves of one labyrinth: the game in hand, the best win and the medals."""

from __future__ import annotations

from itertools import pairwise
from pathlib import Path

from lolo.files.mistakes import plural
from lolo.files.saves.formats import Win
from lolo.files.saves.journeys import JOURNEY, JOURNEY_WINS, UnfinishedJourney, Visit
from lolo.files.saves.names import storable
from lolo.play.game import History
from lolo.play.journey import JourneyGame, JourneyTimeline
from lolo.player.journey_medals import JourneyMedals
from lolo.player.journey_rooms import RoomsNow
from lolo.player.mending import entrance_of, one_visit, play_again, stored_wins, way_to
from lolo.player.profile import Profile
from lolo.player.progress import UNFINISHED_SECONDS
from lolo.rules import RULES_VERSION
from lolo.rules.labyrinth import Labyrinth, start_journey
from lolo.rules.moves import format_moves, parse_moves


class JourneySaves:
    """`folder` is the pack's own under progress/, which follows the pack when that is renamed."""

    def __init__(self, profile: Profile, folder: Path, labyrinth: Labyrinth) -> None:
        self._profile, self._labyrinth = profile, labyrinth
        self._game = profile.file(folder / "journey.toml", JOURNEY)
        self._wins = profile.file(folder / "journey-win.toml", JOURNEY_WINS)
        self._still_winning = {win for win in self._wins.value if self._still_wins(win)}
        self._cut_off = self._game.value.cut_off
        self._hinted: frozenset[str] = frozenset()
        self._stood_in: frozenset[str] = frozenset()
        self._rooms = RoomsNow(labyrinth)
        self._layout = self._rooms.layout
        self.medals = JourneyMedals(profile, folder, self._rooms)
        if self.best and not self.medals.totals:  # it was won before labyrinths had medals
            won = JourneyTimeline(labyrinth, parse_moves(self.best.moves, can_travel=True))
            self.medals.award(won.clearings, hinted=labyrinth.rooms)

    @property
    def best(self) -> Win | None:
        """The best win of the labyrinth as it is now. One that an edit has spoilt is only kept."""
        return min(self._still_winning, default=None)

    def _still_wins(self, win: Win) -> bool:
        end = start_journey(self._labyrinth).after(win.moves)
        return end.won and end.steps == win.steps

    @property
    def is_begun(self) -> bool:
        return any(visit.actions for visit in self._game.value.visits)

    def keep(self, game: JourneyGame) -> None:
        before = self._game.value
        saved = UnfinishedJourney(
            self._visits(game.timeline),
            game.done,
            tuple(map(storable, game.journey.cleared)),
            self._cut_off,
            RULES_VERSION,
            tuple([place for _, place in game.history.sequels]),
            frozenset(map(storable, self._hinted)),
            frozenset(map(storable, self._stood_in)),
        )
        if saved != before:
            is_urgent = (saved.cleared, saved.hinted) != (before.cleared, before.hinted)
            self._game.replace(saved, 0 if is_urgent else UNFINISHED_SECONDS)
        if saved.cleared != before.cleared:
            clearings = game.timeline.clearings[: len(saved.cleared)]
            self.medals.award(clearings, self._hinted, self._stood_in)

    def note_hint(self, game: JourneyGame) -> None:
        """It counts against the room for the rest of this game, unless he only asks the way on."""
        name = game.journey.room
        if name not in self._hinted and name not in game.journey.cleared:
            self._hinted |= {name}
            self.keep(game)

    def keep_win(self, steps: int, actions: str) -> None:
        win = Win(steps, actions.count("W"), format_moves(actions))
        best, *beaten = sorted({*self._still_winning, win})
        self._still_winning = {best}
        self._wins.change(lambda saved: saved.difference(beaten) | {best})

    def record_win(self, game: JourneyGame) -> None:
        """The game in hand stays as it was just before the jewel, so that he can go back for other rooms."""
        self.keep_win(game.steps, game.actions)
        self.keep(game)
        before = len(game.actions.rstrip("W")) - 1
        self._game.replace(self._game.value._replace(done=before, cleared=self._game.value.cleared[:-1]))

    def start_afresh(self) -> None:
        self._cut_off, self._hinted, self._stood_in = (), frozenset(), frozenset()
        self._game.replace(UnfinishedJourney(rules=RULES_VERSION))

    def history(self) -> History:
        """Where the player left off, or as near to it as edits to the labyrinth allow."""
        saved = self._game.value
        names = self._rooms.names({each.room: each.layout for each in (*saved.cut_off, *saved.visits)})
        self._hinted, self._stood_in = (
            frozenset(names.get(name, name) for name in some) for some in (saved.hinted, saved.stood_in)
        )
        if not self.is_begun:
            return History()
        visits, self._cut_off = (
            tuple(each._replace(room=names[each.room]) for each in some if each.room in names)
            for some in (saved.visits, saved.cut_off)
        )
        cleared = [names[name] for name in saved.cleared if name in names]
        actions = "".join(visit.actions for visit in saved.visits)
        timeline = JourneyTimeline(self._labyrinth, actions)
        stored = tuple(each._replace(room=storable(each.room)) for each in visits)
        if saved.rules == RULES_VERSION and self._visits(timeline) == stored:
            self.medals.award(timeline.clearings, self._hinted, self._stood_in)
            return History((actions,), 0, saved.done, tuple([(0, place) for place in saved.sequels]))
        made, left = [], saved.done
        for visit in saved.visits:
            if left >= 0 and visit.room in names:
                made.append(visit._replace(room=names[visit.room], actions=visit.actions[:left]))
            left -= len(visit.actions)
        actions = self._mended(made, cleared)
        self.medals.award(JourneyTimeline(self._labyrinth, actions).clearings, self._hinted, self._stood_in)
        return History.of(actions)

    def _mended(self, visits: list[Visit], cleared: list[str]) -> str:
        journey = start_journey(self._labyrinth)
        edited = [each.room for each in visits if each.layout != self._layout(each.room)]
        stand_ins = stored_wins(self._labyrinth, [name for name in cleared if name in edited])
        self._stood_in |= {visit.room for visit in stand_ins}
        actions, journey, self._cut_off = play_again(journey, [*visits, *self._cut_off, *stand_ins])
        if visits and entrance_of(last := visits[-1]) in journey.entrances:
            later, played = one_visit(journey, last)
            is_the_same = last.layout == self._layout(last.room) and last.room not in journey.cleared
            actions += played if is_the_same and not later.over else way_to(journey, entrance_of(last))
        lost = [name for name in cleared if name not in journey.cleared]
        words = "Every room that you cleared is still cleared."
        if lost:
            words = (
                f"{plural(len(lost), 'room')} that you cleared no longer {'is' if len(lost) == 1 else 'are'}."
            )
            words += " Any that is unchanged will be cleared for you when you reach it." * bool(self._cut_off)
        self._profile.tell(f"{self._labyrinth.name} has been changed since you left it. {words}")
        return actions

    def catch_up(self, game: JourneyGame) -> int:
        """Plays the visits that were cut off and that he can now get to. Counts the rooms they clear."""
        journey = game.journey
        if not (self._cut_off and journey.is_free) or journey.over:
            return 0
        actions, later, self._cut_off = play_again(journey, self._cut_off)
        if actions:
            game.play(actions + way_to(later, (journey.room, journey.entrance)))
        return len(later.cleared) - len(journey.cleared)

    def _visits(self, timeline: JourneyTimeline) -> tuple[Visit, ...]:
        actions = timeline.actions
        spans = pairwise([*(arrival.done for arrival in timeline.arrivals), len(actions)])
        return tuple(
            Visit(storable(name), side.name if side else "", self._layout(name), actions[began:ended])
            for (_, (name, side)), (began, ended) in zip(timeline.arrivals, spans, strict=True)
        )
