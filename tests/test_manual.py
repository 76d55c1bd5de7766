"""The README and docs/ as a whole: their links lead somewhere, and what they state is what the code does."""

import re
from urllib.parse import unquote

import pytest

from lolo.rules import eggs, rafts
from lolo.rules.bodies import Monster
from lolo.rules.geometry import DOWN, TILE
from lolo.rules.powers import use as powers
from lolo.rules.registry import MONSTERS
from tests.doc_examples import DOCS, follow

README = DOCS.parent / "README.md"
PAGES = [README, DOCS.parent / "CHANGELOG.md", *sorted(DOCS.glob("*.md"))]


def prose(page):
    return re.sub(r"^ *```.*?^ *```", "", page.read_text(encoding="utf-8"), flags=re.MULTILINE | re.DOTALL)


def links(page):
    targets = re.findall(r"\]\(([^)\s]+)\)", prose(page)) + re.findall(r'src="(.*?)"', prose(page))
    return [unquote(target) for target in targets if "://" not in target]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_and_picture_resolves(page):
    assert [link for link in links(page) if not resolves(page, link)] == []


def test_a_missing_page_or_heading_is_noticed():
    assert resolves(README, "docs/rules.md#the-gaze")
    assert not resolves(README, "docs/rules.md#the-glaze")
    assert not resolves(README, "docs/rulez.md")


def test_the_readme_lists_every_page():
    assert {f"docs/{page.name}" for page in DOCS.glob("*.md")} <= set(links(README))


def test_the_readme_examples_run(tmp_path):
    assert follow(README, tmp_path) == 4


def test_the_rules_page_gives_the_engines_timers():
    timers = prose(DOCS / "rules.md").partition("## Timers")[2]
    assert [int(ticks) for ticks in re.findall(r"\| (\d+) \|", timers)] == [
        eggs.HATCH_TICKS,
        eggs.CRACKED_TICKS,
        eggs.RETURN_TICKS,
        eggs.MARKER_TICKS,
        rafts.SETTLE_TICKS,
        rafts.DRIFT_PACE * TILE,
        rafts.SINK_TICKS,
        powers.BURN_TICKS,
    ]


def test_the_rules_page_says_which_monsters_can_be_egged():
    rows = dict(
        re.findall(r"^\| ([\w ]+) \|[^|]+\|[^|]+\| ([\w ]+) \|$", prose(DOCS / "rules.md"), re.MULTILINE)
    )
    said = {species: rows[species.title] != "no" for species in MONSTERS if species.title in rows}
    assert said
    assert said == {species: species.can_be_egged(Monster(species, 0, 0, 0, DOWN)) for species in said}
