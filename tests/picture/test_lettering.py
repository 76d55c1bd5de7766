"""Users' text in the window."""

from pathlib import Path

import pytest

from lolo.picture import lettering, system_fonts


def test_text_that_the_pixel_font_lacks_is_drawn_from_a_system_font():
    pictures = {lettering.image(word, 2).tobytes() for word in ("Жук", "Щит", "בית", "דלת")}
    assert len(pictures) == 4  # a row of boxes would be the same picture each time


def test_a_letter_is_taken_from_whichever_font_has_it():
    for letter in "Жאب":
        assert system_fonts._has(system_fonts._font_for(letter), letter)


def test_an_accent_is_the_same_however_it_was_typed():
    assert lettering.image("Caf\u00e9", 2) == lettering.image("Cafe\u0301", 2)


def test_control_characters_stay_harmless():
    assert lettering.harmless("a\x1b[1m\x00\tb\u202ec\ud800") == "a\ufffd[1m\ufffd bc\ufffd"


@pytest.mark.parametrize("text", ["", " ", "\u200d", "\u0301" * 500, "\U0001f409\uffff", "\u202e", "\x00"])
def test_any_text_can_be_drawn(text):
    assert lettering.image(text, 3).mode == "RGBA"


@pytest.mark.parametrize("text", ["one two three four five six seven", "m" * 60, "ЖЩ " * 20])
def test_wrapping_keeps_every_letter_inside_the_width(text):
    lines = lettering.wrapped(text, 50)
    assert max(map(lettering.width, lines)) <= 50
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")


def test_balanced_lines_leave_no_stray_word_and_break_none():
    room = lettering.width("one two three four five")
    assert lettering.wrapped("one two three four five six", room)[1:] == ("six",)
    assert lettering.balanced("one two three four five six", room) == ("one two three", "four five six")
    assert lettering.balanced("Undercroft a\n\nb", 200) == ("Undercroft a", "", "b")
    assert lettering.balanced("word " * 99, 100, 3) == lettering.wrapped("word " * 99, 100, 3)


def test_a_huge_text_is_cut_short():
    lines = lettering.wrapped("word " * 200_000, 100, 3)
    assert len(lines) == 3 and lines[-1].endswith("…")
    assert lettering.width(lettering.shortened("m" * 1_000_000, 80)) <= 80


def test_a_long_file_name_breaks_at_its_hyphens():
    lines = lettering.wrapped("a-raft-sinks-after-a-while-and-the-monster-returns", 70)
    assert len(lines) > 1 and all(line.endswith("-") for line in lines[:-1])


def test_a_word_stays_in_one_font_if_one_has_it_all_so_that_its_letters_join(monkeypatch):
    letters = {"common": "با", "fuller": "باے"}
    monkeypatch.setattr(system_fonts, "_has", lambda font, letter: letter in letters[font])
    monkeypatch.setattr(system_fonts, "_font_for", lambda letter: "fuller" if letter == "ے" else "common")
    assert system_fonts._runs("با بے") == [("fuller", "با بے")]


def test_the_font_named_after_a_script_is_tried_before_the_rest(monkeypatch):
    fonts = [Path(f"NotoSans{script}-Regular.ttf") for script in ("Lao", "Modi", "Thai")]
    opened = []
    monkeypatch.setattr(system_fonts, "_font_files", lambda: fonts)
    monkeypatch.setattr(system_fonts, "_has", lambda font, letter: opened.append(font) or font == fonts[2])
    assert system_fonts._font_for.__wrapped__("ผ") == fonts[2]
    assert opened == fonts[2:]
