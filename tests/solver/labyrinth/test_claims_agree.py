"""What the review claims of small random labyrinths, against a search that knows only the rules.

LOLO_LABYRINTHS=2000 makes a longer run.
"""

import os
from collections import Counter, deque

from lolo.rules.labyrinth import start_journey
from lolo.solver.labyrinth.review import review_labyrinth
from tests.labyrinths import random_labyrinth


def ways_on(journey):
    """Actions to the jewel and to each door, with the jewel and without, by trying every move."""
    found = {}
    seen = {journey.current.key()}
    waiting = deque([(journey, "")])
    while waiting:
        game, actions = waiting.popleft()
        for action in "UDLRP":
            later = game.copy()
            later.act(action)
            found.setdefault((later.room, later.cleared), actions + action)
            if not later.over and later.visits == journey.visits and later.current.key() not in seen:
                seen.add(later.current.key())
                waiting.append((later, actions + action))
    return list(found.values())


def clearable(labyrinth):
    """The rooms that some game clears, by trying every visit after every other."""
    waiting, seen, ways = [start_journey(labyrinth)], set(), {}
    while waiting:
        journey = waiting.pop()
        key = frozenset(journey.cleared), frozenset(journey.entrances), journey.over
        is_new = key not in seen
        seen.add(key)
        if journey.over:
            continue
        # He may have cleared this room just by coming in, and so still have its powers.
        visits = [journey] if not journey.current.tick else []
        if is_new:
            visits += [journey.after(journey.travel_to(*entrance)) for entrance in journey.entrances]
        for visit in visits:
            where = visit.room, visit.entrance, visit.current.key(), visit.current.room, len(visit.cleared)
            if (where, key) not in ways:
                ways[where, key] = True
                if where not in ways:
                    ways[where] = ways_on(visit)
                waiting += [visit.after(actions) for actions in ways[where]]
    return {name for key in seen for name in key[0]}


def test_never_and_cannot_are_true_and_every_win_is_played():
    verdicts = Counter()
    for seed in range(int(os.environ.get("LOLO_LABYRINTHS", 12))):
        labyrinth = random_labyrinth(seed)
        report, truth = review_labyrinth(labyrinth, 5), clearable(labyrinth)
        for name, room in report.rooms.items():
            verdicts[room.verdict] += 1
            assert room.verdict in ("solved" if name in truth else "unsolvable", "unknown"), (seed, name)
        if report.verdict == "solved":
            assert start_journey(labyrinth).after(report.moves).won, seed
    assert min(verdicts["solved"], verdicts["unsolvable"]) > 10 * verdicts["unknown"]
