import subprocess
import sys

import pytest

from lolo.testing.report import report
from lolo.testing.verify import verify
from tests.rooms import room_text


def run_pytest(*arguments):
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("options", [(), ("-n", "2"), ("-m", "replay", "--strict-markers")])
def test_replays_in_anyones_project_are_tests_with_the_same_report(project, options):
    failing = project.record()
    project.edit(project.room, ". H . . C", ". H # . C")
    project.by_hand("lolo = [3, 1]")
    project.write("deep/broken.replay.toml", "moves = ")
    result = run_pytest(*options)
    assert result.returncode == 1
    assert "2 failed, 1 passed" in result.stdout
    assert report(verify(failing)) in result.stdout
    assert "broken.replay.toml:1:9: this is not TOML" in result.stdout


def test_a_project_without_replays_loads_nothing_of_the_game(project):
    loaded = "sorted(name for name in sys.modules if name.startswith('lolo'))"
    project.write(
        "test_it.py", f"import sys\ndef test_it(): assert {loaded} == ['lolo', 'lolo.pytest_plugin']"
    )
    assert "1 passed" in run_pytest().stdout


@pytest.mark.parametrize("options", [(), ("-n", "2"), ("-m", "room", "--strict-markers")])
def test_each_room_of_a_pack_is_a_test(project, options):
    project.write("pack.toml", 'name = "P"')
    project.write("deep/won.toml", room_text("@ C .", 'solution = "R2 U"'))
    project.write("lost.toml", room_text("@ C .", 'solution = "R2"'))
    project.write("typo.toml", room_text("@ C ?"))
    out = run_pytest(*options).stdout
    assert "2 failed, 2 passed, 1 skipped" in out
    assert "FAILED pack.toml::lost.toml" in out
    assert "typo.toml:2:5: unknown symbol '?'" in out


def test_a_zipped_pack_is_tested_only_when_it_is_named(project):
    project.record()
    project.by_hand("tick = 1")
    project.write("won.toml", room_text("@ C .", 'solution = "R2 U"'))
    project.zip("out/pack.zip")
    assert "no tests ran" in run_pytest("out").stdout
    out = run_pytest("out/pack.zip").stdout
    assert "1 failed, 3 passed, 1 skipped" in out
    assert "FAILED out/pack.zip::test.replay.toml" in out
