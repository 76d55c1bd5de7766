"""The JSON Schema agrees with the reader."""

import tomllib

import pytest
from jsonschema import Draft7Validator

import lolo
from lolo.files.built_in import built_in_folder
from lolo.files.folders import find_files
from lolo.files.room.reading import ROOM_KEYS
from lolo.files.room.schema import room_schema
from lolo.files.room.writing import room_table
from tests.paths import SAMPLES
from tests.random_rooms import random_room

VALIDATOR = Draft7Validator(room_schema())


def test_it_is_a_valid_schema_with_every_key():
    Draft7Validator.check_schema(room_schema())
    assert set(room_schema()["properties"]) == set(ROOM_KEYS)


def test_real_rooms_pass():
    paths = [*SAMPLES.glob("room-*.toml"), *find_files(built_in_folder())]
    tables = [tomllib.loads(path.read_text(encoding="utf-8")) for path in paths]
    tables += [room_table(random_room(seed, rough=0.6, crowded=0.6)) for seed in range(5)]
    assert [error.message for table in tables for error in VALIDATOR.iter_errors(table)] == []


@pytest.mark.parametrize(
    "line",
    [
        "nmae = 1",
        "door = 32",
        "format = 3",
        "par = 0",
        'requires = ["luck"]',
        'sight = "dim"',
        'powers = [{ kind = "saw", hearts = 0 }]',
        'legend.ab = "gol"',
        'legend.1 = "goll"',
        'legend.1 = { kind = "water", facing = "up" }',
        'legend.1 = { kind = "sand", on = "floor" }',
        'legend.1 = { kind = "gol", on = "heart" }',
    ],
)
def test_it_refuses_what_the_reader_does(line):
    text = f'map = "@ C"\n{line}'
    assert not VALIDATOR.is_valid(tomllib.loads(text))
    with pytest.raises(lolo.RoomError):
        lolo.read_room(text)
