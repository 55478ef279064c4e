"""Lengths along the centre line, against the geometry of generated shapes."""

import numpy as np
import pytest

from support import objects
from support.lines import arc, draw, length_of, segment, sheet_of, towards
from support.objects import blobs, gray

ANGLES = np.r_[0, 45, 90, 135, np.arange(3, 180, 22.5)]
WAVE = np.c_[np.arange(0, 200, 0.2), 18 * np.sin(np.arange(0, 200, 0.2) / 14)]
CURVES = {
    "line": segment((0, 0), (120, 0)),
    "arc": arc(60, 130),
    "hook": arc(28, 270),
    "wave": WAVE,
}
STEM = segment((0, 0), (220, 0))
# The curves, the indices of those on the longest path, and the number of tips.
BRANCHED = {
    "fork": ([towards((0, 0), a, n) for a, n in [(180, 130), (35, 110), (-35, 70)]], [0, 1], 3),
    "cross": ([segment((-100, 0), (100, 0)), segment((0, -60), (0, 60))], [0], 4),
    "root": ([STEM, *(towards((60 + 35 * i, 0), 65 * (-1) ** i, 40) for i in range(4))], [0], 6),
}


@pytest.fixture
def lengths(builtin, tmp_path):
    def run(pixels, **options):
        pixels = gray(pixels) if pixels.dtype == bool else pixels
        found = objects.measured_by(builtin, tmp_path, pixels, skeleton=True, **options)[0]
        return found["length"], found["total_length"]

    return run


def at_all_angles(curves, width, **options):
    return sheet_of([draw(curves, width, a, i, **options) for i, a in enumerate(ANGLES)])


@pytest.mark.parametrize("blunt", [False, True])
@pytest.mark.parametrize("width", [1.5, 2, 4, 7, 14])
@pytest.mark.parametrize("name", CURVES)
def test_a_curves_length_does_not_depend_on_its_angle(lengths, name, width, blunt):
    longest, total = lengths(at_all_angles([CURVES[name]], width, blunt=blunt))
    expected = length_of(CURVES[name]) + (0 if blunt else width)
    assert longest == pytest.approx([expected] * len(ANGLES), rel=0.02)
    np.testing.assert_array_equal(total, longest)


@pytest.mark.parametrize("width", [1.5, 3, 5, 8])
@pytest.mark.parametrize("name", BRANCHED)
def test_branches_add_to_the_total_and_not_to_the_length(lengths, name, width):
    curves, path, tips = BRANCHED[name]
    longest, total = lengths(at_all_angles(curves, width))
    expected = sum(length_of(curves[i]) for i in path) + width
    assert longest == pytest.approx([expected] * len(ANGLES), rel=0.02)
    expected = sum(map(length_of, curves)) + tips * width / 2
    assert total == pytest.approx([expected] * len(ANGLES), rel=0.02)


@pytest.mark.parametrize("width", [6, 12])
def test_spurs_and_pinholes_do_not_count(lengths, width):
    bumps = [towards((x, 0), 90 * (-1) ** x, width / 3) for x in range(31, 200, 37)]
    for curves, ragged in [([STEM, *bumps], 0), ([STEM], 1)]:
        mask = at_all_angles(curves, width, ragged=ragged)
        mask[::7, ::5] = False
        for found in lengths(mask, min_size=100):
            assert found == pytest.approx([220 + width] * len(ANGLES), rel=0.02)


def test_rings_loops_and_round_shapes(lengths):
    dot = segment((0, 0), (0, 0))
    tails = [arc(30, 360), segment((30, 0), (90, 0)), segment((-30, 0), (-70, 0))]
    masks = [draw([arc(40, 360)], 5), draw(tails, 3), draw([dot], 41), np.pad([[True]], 1)]
    longest, total = lengths(sheet_of(masks))
    assert longest == pytest.approx([80 * np.pi, 103 + 30 * np.pi, 41, 1], rel=0.025)
    assert total == pytest.approx([80 * np.pi, 103 + 60 * np.pi, 41, 1], rel=0.025)


def test_objects_that_touch_have_their_own_lines(lengths):
    labels = np.zeros((30, 120), np.uint8)
    labels[5:10, 10:110], labels[10:15, 10:60], labels[20:25, 10:40] = 1, 2, 2
    longest, total = lengths(labels, match="labels")
    assert [*longest, *total] == pytest.approx([100, 50, 100, 80], rel=0.005)


def test_lengths_follow_a_scale_that_is_not_square(lengths):
    mask = draw([segment((0, 0), (160, 60))], 3, blunt=True)
    scale = dict(unit="mm", pixel_size="resolution", setup=dict(x_ppi=254, y_ppi=101.6))
    assert lengths(mask, **scale)[0] == pytest.approx([np.hypot(16, 15)], rel=0.01)


@pytest.mark.parametrize("sigma, share", [(0, 0.4), (0, 0.7), (1, 0.5), (3, 0.6), (0, 0.999)])
def test_any_shape_has_a_length_within_its_total(lengths, sigma, share):
    longest, total = lengths(blobs(90, 110, sigma, share))
    assert (longest >= 0.99).all() and (longest <= total + 1e-9).all() and np.isfinite(total).all()
