import json
from xml.etree import ElementTree

import pytest

from tests.rooms import room_text


@pytest.mark.parametrize(
    ("par", "said"), [(5, ""), (4, "a.toml:5:7: the par is 4, but the solution takes 5 steps\n")]
)
def test_a_par_must_be_made_by_the_solution_in_steps_really_walked(project, par, said):
    project.write("a.toml", room_text("@ C .", f'solution = "L W9 R2 D R L U"\npar = {par}'))
    result = project.lolo("check", "a.toml")
    assert result.status == bool(said)
    assert result.err == said


def test_junit_and_json_have_a_case_for_each_room(project):
    project.write("pack.toml", 'name = "P"')
    project.write("won.toml", room_text("@ C .", 'solution = "R2 U"'))
    project.write("a&lt;b.toml", room_text("@ C .", 'solution = "R2"'))
    for _ in range(2):
        result = project.lolo("check", ".", "--junit", "out/report.xml", "--json")
        assert result.status == 1
    suite = ElementTree.parse("out/report.xml").find("testsuite")
    cases = {case.get("name"): [problem.tag for problem in case] for case in suite}
    assert cases == {"a&lt;b.toml": ["failure"], "pack.toml": [], "room.toml": ["skipped"], "won.toml": []}
    printed = json.loads(result.out)
    assert [printed[key] for key in ("ok", "rooms", "solved")] == [False, 3, 1]
    assert printed["files"][0]["mistakes"][0]["line"] == 4


def test_junit_keeps_a_file_that_is_not_its_own(project):
    notes = project.write("notes.xml", "<notes/>")
    assert project.lolo("check", ".", "--junit", notes).status == 2
    assert notes.read_text() == "<notes/>"
