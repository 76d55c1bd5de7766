"""docs/designing.md."""

import re

from tests.doc_examples import DOCS, follow

PAGE = DOCS / "designing.md"


def test_its_examples_run(tmp_path):
    assert follow(PAGE, tmp_path) == 2


def test_its_pictures_are_all_the_editors_and_the_tool_takes_each():
    shown = set(re.findall(r"\]\(pictures/(.*?)\.png\)", PAGE.read_text("utf-8")))
    tool = (DOCS.parent / "tools" / "make_editor_pictures.py").read_text("utf-8")
    assert shown == {picture.stem for picture in (DOCS / "pictures").glob("editor*")}
    assert shown == set(re.findall(r'take\("(.*?)"\)', tool))
