"""Line Art's bridges over the gaps in lines."""

import cv2
import numpy as np
import pytest
from scipy import ndimage

from support import drawings, pictures
from support.drawings import photographed, polylines
from support.paths import outside_file

BLACK = (25, 25, 35)


def opacity(path, pixels, **options):
    return path.run("ink", pixels, out=4, **options).pixels[..., 3]


@pytest.mark.parametrize("seed", range(12))
def test_closed_gaps_hold_a_fill(builtin, seed):
    random = np.random.default_rng(seed)
    gap, width = int(random.integers(3, 25)), random.uniform(1.5, 9)
    page = photographed((drawings.broken_outline(gap, width, random), BLACK))

    def leaks(**options):
        rooms = ndimage.label(opacity(builtin, page, **options) <= 15)[0]
        return rooms[150, 150] == rooms[0, 0]

    assert leaks() and not leaks(close_gaps=gap + 1)
    assert gap < 10 or leaks(close_gaps=gap // 2)


def test_a_line_that_stops_short_is_joined_and_hatching_is_not(builtin):
    frame = [
        ([(20, 20), (140, 20), (140, 180), (20, 180), (20, 20)], 3),
        ([(80, 29), (80, 171)], 3),
    ]
    hatching = [([(170 + 8 * i, 30), (200 + 8 * i, 170)], 2) for i in range(10)]
    page = photographed((polylines((200, 300), frame + hatching), BLACK))
    before, after = opacity(builtin, page), opacity(builtin, page, close_gaps=8)
    rooms = ndimage.label(after <= 15)[0]
    assert rooms[100, 50] != rooms[100, 110]
    assert np.array_equal(after[:, 160:], before[:, 160:])


@pytest.mark.parametrize("name", ["gap-double-line", "gap-beside-a-line"])
@pytest.mark.parametrize("gap", [5, 12, 40])
def test_a_gap_beside_another_line_is_closed(builtin, name, gap):
    rings = pictures.read(outside_file(f"drawings/{name}.png"))
    before, after = (opacity(builtin, rings, close_gaps=each) for each in (0, gap))
    leaking, holding = (ndimage.label(each <= 15)[0] for each in (before, after))
    assert leaking[300, 300] == leaking[0, 0] and holding[300, 300] != holding[0, 0]
    assert np.sum((after >= 128) & (before < 128)) < 60


@pytest.mark.parametrize("width, shade", [(2, 25), (7, 25), (4, 130)])
@pytest.mark.parametrize("degrees", [0, 25, 70])
def test_a_bridge_has_the_weight_and_the_tone_of_its_line(builtin, width, shade, degrees):
    way = np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])
    line, *halves = (
        (150 + np.outer(ends, way), width) for ends in [(-120, 120), (-120, -12), (12, 120)]
    )
    mark = (polylines((300, 300), [([(20, 280), (100, 280)], 9)]), BLACK)
    whole, mended = (
        opacity(
            builtin,
            photographed((polylines((300, 300), lines), (shade,) * 3), mark, light=1, grain=1),
            pressure=100 * (shade > 100),
            close_gaps=26,
        )[140:160, 140:160]
        for lines in ([line], halves)
    )
    assert int(mended.sum()) == pytest.approx(int(whole.sum()), rel=0.15)
    assert int(mended.max()) == pytest.approx(int(whole.max()), abs=20)
    assert drawings.f_measure(mended > whole.max() / 2, whole > whole.max() / 2) > 0.75


@pytest.mark.parametrize("gap", [6, 15, 40])
@pytest.mark.parametrize("crossed", [False, True])
def test_hatching_that_stops_short_of_its_outline_is_left_alone(builtin, gap, crossed):
    random, ring = np.random.default_rng(gap), np.zeros((300, 300), np.float32)
    cv2.circle(ring, (150, 150), 130, 1, 3)
    lines = []
    for way in [np.array([0.8, 0.6]), np.array([0.6, -0.8])][: 1 + crossed]:
        for aside in range(-90, 91, 9):
            ends = np.sqrt(124**2 - aside**2) - random.uniform(0, 4, 2)
            lines.append((150 + aside * way[::-1] * (1, -1) + np.outer(ends * (1, -1), way), 2))
    page = photographed((np.maximum(ring, polylines(ring.shape, lines)), BLACK), light=1)
    assert np.array_equal(opacity(builtin, page, close_gaps=gap), opacity(builtin, page))


def test_dots_and_the_stubs_of_crossing_lines_get_no_bridges(builtin):
    lines = [([(30, 40), (170, 40)], 3), ([(36, 34), (100, 120)], 3), ([(164, 34), (120, 120)], 3)]
    dots = [([(x, y), (x, y)], 4) for x in range(30, 170, 11) for y in (170, 181)]
    page = photographed((polylines((220, 200), lines + dots), BLACK), light=1)
    assert np.array_equal(opacity(builtin, page, close_gaps=10), opacity(builtin, page))


@pytest.mark.parametrize("seed", range(4))
def test_a_net_with_gaps_holds_each_fill(builtin, seed):
    cover, rooms = drawings.cells_with_gaps(50 + seed, 400, 10)
    found = opacity(builtin, np.uint8(255 - 255 * cover), close_gaps=14)
    pieces = ndimage.label(found <= 15)[0]
    right, every = drawings.count_right(
        np.dstack([pieces, 0 * pieces, 0 * pieces]) * (rooms > 0)[..., None], rooms * (found <= 15)
    )
    assert every > 15 and right >= every - 2
