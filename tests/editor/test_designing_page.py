"""docs/designing.md."""

import re

from tests.doc_examples import DOCS, follow

PAGE = DOCS / "designing.md"


def test_its_examples_run(tmp_path):
    assert follow(PAGE, tmp_path) == 2


def test_its_pictures_exist():
    pictures = re.findall(r"\]\((pictures/.*?)\)", PAGE.read_text("utf-8"))
    assert pictures and all((DOCS / picture).is_file() for picture in pictures)
