"""Follows docs/testing.md and docs/example.md from top to bottom."""

import re

from tests.doc_examples import follow
from tests.paths import DOCS


def test_every_example_does_what_the_guide_shows(tmp_path):
    statuses = []
    follow(DOCS / "testing.md", tmp_path, statuses)
    assert statuses == [0, 0, 0, 0, 0, 1, 1, 0, 0]


def test_the_bot_has_at_most_twenty_lines():
    (bot,) = re.findall(r'title="bot.py"\n(.*?)```', (DOCS / "testing.md").read_text("utf-8"), re.DOTALL)
    assert len(bot.splitlines()) <= 20


def test_the_example_project_goes_green_and_then_red_in_four_ways(tmp_path):
    statuses = []
    follow(DOCS / "example.md", tmp_path, statuses)
    assert statuses == [0, 0, 0, 0, 0, 1, 1, 1, 0, 1]
