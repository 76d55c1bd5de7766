"""The geometry, checked against sets of pixels."""

from itertools import product
from random import Random

import pytest

from lolo.rules.geometry import DIRECTIONS, DOWN, LEFT, NONE, RIGHT, UP, Rect, dominant_direction, square


def pixels(rect):
    return set(product(range(rect.left, rect.right), range(rect.top, rect.bottom)))


def random_rect(random):
    left, top = random.randint(-4, 4), random.randint(-4, 4)
    return Rect(left, top, left + random.randint(0, 5), top + random.randint(0, 5))


def test_rectangles_intersect_only_where_they_share_a_pixel():
    random = Random(1)
    for _ in range(3000):
        one, other = random_rect(random), random_rect(random)
        assert one.intersects(other) == bool(pixels(one) & pixels(other)), (one, other)


def test_a_rectangle_contains_one_whose_pixels_are_all_its_own():
    random = Random(2)
    for _ in range(3000):
        one, other = random_rect(random), random_rect(random)
        if pixels(other):
            assert one.contains(other) == (pixels(other) <= pixels(one)), (one, other)


@pytest.mark.parametrize(
    ("target", "way"),
    [((5, 2), RIGHT), ((-5, 2), LEFT), ((2, 5), DOWN), ((2, -5), UP), ((3, 3), RIGHT), ((-3, -3), LEFT)],
)
def test_the_dominant_direction_is_along_the_greater_distance_and_a_tie_is_horizontal(target, way):
    assert dominant_direction((0, 0), target) is way


def test_equal_points_have_no_direction_and_it_builds_an_empty_rectangle():
    assert dominant_direction((7, 7), (7, 7)) is NONE
    assert not pixels(NONE.ahead(square(0, 0), 50))


def test_the_dominant_direction_reverses_with_its_points_and_ignores_where_they_are():
    random = Random(3)
    for _ in range(1000):
        x, y, dx, dy = (random.randint(-9, 9) for _ in range(4))
        way = dominant_direction((x, y), (x + dx, y + dy))
        assert way is dominant_direction((0, 0), (dx, dy))
        assert way.opposite is dominant_direction((x + dx, y + dy), (x, y))


@pytest.mark.parametrize("way", DIRECTIONS, ids=repr)
def test_the_gap_is_the_floor_that_one_body_would_cross_to_reach_the_other(way):
    body = square(3, -5)
    crossed = set()
    for distance in range(40):
        other = square(3 + way.dx * distance, -5 + way.dy * distance)
        crossed |= pixels(other)
        assert pixels(way.gap(body, other)) == crossed - pixels(body) - pixels(other)
        assert pixels(way.ahead(body, distance)) == crossed - pixels(body)


@pytest.mark.parametrize("way", DIRECTIONS, ids=repr)
def test_turns_agree_with_their_vectors(way):
    assert (way.clockwise.dx, way.clockwise.dy) == (-way.dy, way.dx)
    assert way.clockwise.anticlockwise is way
    assert way.clockwise.clockwise is way.opposite
