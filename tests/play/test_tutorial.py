import pytest

from lolo import run
from lolo.picture.vision import look
from lolo.play.input.controls import DIRECTIONS, Command
from lolo.play.tutorial import STUCK, Tutorial
from tests.rooms import sketch

BASICS = {"walk", "heart", "jewel", "push"}


class Pupil:
    def __init__(self, drawing, learned=(), extra=""):
        self.state = run(sketch(drawing, extra), "")
        self.saved = []
        self.tutorial = Tutorial(set(learned), self.saved.append)

    def play(self, actions):
        self.state.events = []
        self.state.play(actions)
        self.tutorial.on_events(self.state.events)

    def wait(self, seconds):
        for _ in range(round(seconds * 10)):
            self.tutorial.update(0.1, self.state, look(self.state).sees)
        return self.tutorial.prompt and self.tutorial.prompt.words


def test_a_prompt_waits_five_seconds_and_goes_once_it_is_done():
    pupil = Pupil("@.H.C")
    assert pupil.wait(4.9) is None
    assert pupil.wait(0.4) == "Walk"
    assert pupil.tutorial.prompt.commands == DIRECTIONS
    pupil.play("R")
    assert pupil.tutorial.prompt is None
    assert pupil.saved == ["walk"]


def test_a_player_who_knows_the_game_is_never_prompted():
    pupil = Pupil("@.H.C / .E... / .....")
    for actions in ("RR", "DURR", "RRRR", "LLLLU"):
        assert pupil.wait(4) is None
        pupil.play(actions)
    assert pupil.state.won
    assert set(pupil.saved) == BASICS


def test_lessons_come_one_at_a_time_each_after_its_own_wait():
    pupil = Pupil("@.H.C / .E... / .....")
    for words, actions in [("Walk", "R"), ("Push", "RD"), ("Take hearts", "URR"), ("Take the jewel", "")]:
        assert pupil.wait(4) is None
        assert pupil.wait(2) == words
        pupil.play(actions)
    assert pupil.tutorial.prompts_shown == 4


def test_the_push_prompt_shows_the_key_that_leads_to_the_framer():
    pupil = Pupil("@.E.C / ....H", BASICS - {"push"})
    assert pupil.wait(6) == "Push"
    assert pupil.tutorial.prompt.commands == (Command.RIGHT,)
    pupil.play("RRR")
    assert pupil.wait(6) is None


def test_a_death_offers_undo_until_it_has_been_used_once():
    pupil = Pupil("@.C / .M.", BASICS)
    pupil.play("RR")
    assert pupil.wait(6) == "Undo"
    pupil.tutorial.did(Command.UNDO)
    assert pupil.wait(6) is None


@pytest.mark.parametrize(
    ("extra", "words", "actions"),
    [("", "Shoot", "S"), ('powers = [{ kind = "hammer", hearts = 1 }]', "Use hammer", "P")],
)
def test_shots_and_powers_are_offered_once_he_has_them(extra, words, actions):
    pupil = Pupil(f"@{'H' if extra else '+'}#C", BASICS | {"piece shot_heart"}, extra)
    assert pupil.wait(6) is None
    pupil.play("RR")
    assert pupil.wait(6) == words
    pupil.play(actions)
    assert pupil.wait(6) is None


def test_a_new_piece_points_to_its_card_and_then_to_the_danger_key():
    pupil = Pupil("@..C / .#.H / .M#.", BASICS)
    assert pupil.wait(6) == "About Medusa"
    assert (pupil.tutorial.prompt.at, pupil.tutorial.prompt.commands) == ((16, 32), (Command.PAUSE,))
    pupil.tutorial.did(Command.PAUSE)
    assert pupil.wait(6) == "Show danger"
    pupil.tutorial.did(Command.GAZE)
    assert pupil.wait(6) is None
    assert Pupil("@..C / .#.H / .M#.", pupil.tutorial.learned).wait(6) is None


def test_a_piece_in_the_dark_is_not_given_away():
    assert Pupil("@#S / C#:", BASICS).wait(6) == "About Snakey"
    assert Pupil("@#S / C#:", BASICS, 'sight = "dark"').wait(6) is None


def test_a_stuck_player_is_shown_the_hint_key_but_never_a_hint():
    pupil = Pupil("@#HC", BASICS)
    assert pupil.wait(STUCK) is None
    assert pupil.wait(6) == "Hint"
    assert pupil.tutorial.prompt.commands == (Command.HINT,)


def test_an_offer_that_was_ignored_all_the_way_to_a_win_is_not_made_again():
    pupil = Pupil("@HC", BASICS)
    assert pupil.wait(STUCK + 6) == "Hint"
    pupil.play("RRRRLLU")
    assert pupil.saved == ["hint"]


def test_in_a_labyrinth_it_points_at_the_ground_of_the_room_that_he_is_in():
    pupil = Pupil("@.:.C", BASICS)
    assert pupil.wait(6) == "About Sand"
    pupil.state = run(sketch("@..*C"), "")
    assert pupil.wait(6) == "About Flowers"


def test_no_card_is_offered_for_a_heart_that_has_gone_or_a_monster_in_an_egg():
    pupil = Pupil("@+.S / C..H", BASICS | {"shoot"})
    assert pupil.wait(6) == "About Snakey"
    pupil.play("RRS" + "W" * 30)
    assert pupil.state.summary()["monsters"][0]["state"] == "egg"
    assert pupil.wait(6) is None
