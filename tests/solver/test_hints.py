"""Advice from where the player stands."""

from collections import Counter
from random import Random

import lolo
from lolo.files.pack.reading import built_in_pack
from lolo.rules.future import is_mimicked
from lolo.rules.moves import parse_moves
from lolo.solver import hints
from lolo.solver.hints import advise
from lolo.solver.portfolio import Portfolio
from tests.random_rooms import random_actions
from tests.rooms import HALF_COVER, sketch
from tests.solver.hunter import cramped_room, find_win, harden, won_room
from tests.solver.sketches import CROWDED, solved

SOLUTION = 'door = 2\nsolution = "L4 U R2 U5 L4 R6 L4 U"'


def test_the_first_part_marks_the_piece_and_shows_only_that():
    room = sketch(HALF_COVER, SOLUTION)
    part = advise(room, "").part
    assert (part.x, part.y, part.words) == (32, 32, "Push this framer")
    assert lolo.run(room, part.actions).summary()["framers"] == [[2, 1.5]]
    assert lolo.run(room, part.actions).hearts_left == 1


def test_following_every_hint_wins_with_or_without_a_stored_solution():
    for room in (sketch(HALF_COVER, SOLUTION), sketch(HALF_COVER), sketch(". C .\n~ ~ ~\n. S .\n+ @ .")):
        actions = "LRW"
        for _ in range(12):
            part = advise(room, actions).part
            actions += part.actions if part else ""
        assert lolo.run(room, actions).won


def test_a_death_offers_the_last_moment_alive():
    advice = advise(sketch(HALF_COVER, SOLUTION), "UUUU")
    assert advice[:4] == ("unsolvable", None, 3, "Lolo is dead")


def test_a_lost_room_offers_the_moment_before_the_fatal_push():
    room = sketch("# # . . .\nH . . E @\n# # . . C", "door = 4")
    actions = parse_moves("D2 U2 L5 R3 U2")
    advice = advise(room, actions)
    assert advice.verdict == "unsolvable"
    assert lolo.solve(room, moves=actions[: advice.rewind_to]).verdict == "solved"
    assert lolo.solve(room, moves=actions[: advice.rewind_to + 1]).verdict == "unsolvable"


def test_a_room_that_never_could_be_won_offers_no_rewind():
    assert advise(sketch("H # .\n# . .\nC . @"), "LU").rewind_to is None


def test_out_of_time_it_offers_where_the_stored_solution_was_left():
    room = sketch(CROWDED.replace("K", "."))
    room = room._replace(solution=solved(room, 5000).moves)
    on_track = "URLD"
    advice = advise(room, on_track + "RRRRR", seconds=1e-9)
    assert (advice.verdict, advice.rewind_to) == ("unknown", len(on_track) + 2)


def test_a_shut_chest_on_the_way_is_not_called_the_jewel():
    room = sketch("@ 1 H", 'door = 0\n[legend]\n1 = { kind = "chest", on = "crumbling_bridge" }')
    assert advise(room, "").part[:4] == (32, 0, "Take this heart", "RRRR")


def games_to_advise():
    for seed in range(60):
        room, win = won_room(seed, 100) or (cramped_room(seed), "")
        yield seed, harden(room, win, Random(seed)), win[: seed % 6] + random_actions(seed, seed % 3)
    tower = built_in_pack()
    for seed, room in enumerate(map(tower.load, tower.rooms)):
        solution = parse_moves(room.solution)
        yield seed, room, solution[: Random(seed).randrange(len(solution))]


def test_every_hint_does_what_it_says_in_plain_play():
    said = Counter()
    for seed, room, actions in games_to_advise():
        before = lolo.run(room, actions)
        advice = advise(room, actions, 0.1)
        if advice.verdict == "unsolvable" and not before.over:
            assert find_win(before, Random(seed), 100) is None, seed
        if advice.part is not None:
            after = before.after(advice.part.actions)
            words = advice.part.words
            said[words.split()[0]] += 1
            assert after.death is None, seed
            assert {
                "Take": after.hearts_left < before.hearts_left if "heart" in words else after.has_jewel,
                "Go": after.won,
                "Push": after.framers != before.framers or "egg" in words,
                "Shoot": after.lolo.shots < before.lolo.shots,
                "Use": after.spent != before.spent,
                "Lure": any(monster.asleep for monster in after.monsters),
                "Lead": is_mimicked(before) and any(monster.asleep for monster in after.monsters),
                "Step": after.lolo.raft != before.lolo.raft,
            }[words.split()[0]], seed
    assert {"Take", "Push", "Shoot"} <= set(said)


def test_it_keeps_what_it_learns_about_a_room():
    room = sketch(HALF_COVER, "door = 2")._replace(name="learnt")
    assert advise(room, "", 1e-9).verdict == "unknown"
    first = advise(room, "").part
    assert advise(room, "LR", 1e-9).part.words == first.words
    assert advise(room, first.actions, 1e-9).verdict == "solved"
    assert advise(room, "UULLLLLL").verdict == "unsolvable"
    assert advise(room, "UULLLLLLRR", 1e-9).verdict == "unsolvable"


def test_a_search_that_ran_out_of_time_is_taken_up_again(monkeypatch):
    begun = []
    monkeypatch.setattr(hints, "Portfolio", lambda *parts: begun.append(Portfolio(*parts)) or begun[-1])
    room = sketch(CROWDED)._replace(name="resumed")
    assert [advise(room, walk, 0.05).verdict for walk in ("", "U", "UD")] == ["unknown"] * 3
    assert len(begun) == 1
