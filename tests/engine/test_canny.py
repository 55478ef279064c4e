import cv2
import numpy as np
import pytest

from support.pictures import deepen, noise, photograph, winding_line
from support.reference import luma

CAPS = [{}, {"max_buffer": 1 << 20}, {"max_buffer": 20000}]


def lines(path, pixels, **options):
    return path.run("sobel", pixels, out=4, output="thin-lines", **options).pixels[..., 3]


@pytest.mark.parametrize("low, high", [(50, 150), (10, 400), (0, 0), (33.3, 99.9), (100, 100)])
@pytest.mark.parametrize("gray", [False, True])
@pytest.mark.parametrize("setup", CAPS)
def test_photographs_give_opencvs_canny(path, setup, gray, low, high):
    pixels = photograph(gray=gray)
    source = pixels if gray else luma(pixels).astype(np.uint8)
    expected = cv2.Canny(source, low, high, L2gradient=True)
    assert np.array_equal(lines(path, pixels, low=low, high=high, setup=setup), expected)


@pytest.mark.parametrize("seed", range(24))
def test_noise_of_any_size_gives_opencvs_canny(path, seed):
    rng = np.random.default_rng(seed)
    height, width = rng.choice([1, 2, 31, 32, 33, 64, 65, 129, 400], 2)
    # Few levels make many ties, and a high bar makes lines travel far.
    pixels = noise(height, width, seed=seed) // 64 * 60
    expected = cv2.Canny(pixels, 30, 650, L2gradient=True)
    assert np.array_equal(lines(path, pixels, low=30, high=650, setup=CAPS[seed % 3]), expected)


@pytest.mark.parametrize("setup", CAPS)
@pytest.mark.parametrize("turn", range(4))
def test_a_weak_line_is_kept_from_one_strong_pixel_across_many_bands(path, setup, turn):
    pixels = np.zeros((1500, 900), np.uint8)
    corners = [
        (x, y) for i, x in enumerate(range(40, 880, 80)) for y in [(40, 1460), (1460, 40)][i % 2]
    ]
    cv2.polylines(pixels, [np.array(corners)], False, 20, 15)
    assert not lines(path, pixels, setup=setup).any()

    pixels[40, 33] = 255
    pixels = np.ascontiguousarray(np.rot90(pixels, turn))
    expected = cv2.Canny(pixels, 50, 150, L2gradient=True)
    assert np.count_nonzero(expected) > 20 * 1400
    assert np.array_equal(lines(path, pixels, setup=setup), expected)


def test_thresholds_are_on_the_8_bit_scale_at_any_precision(path):
    pixels = photograph(gray=True)
    expected = cv2.Canny(pixels, 50, 150, L2gradient=True) > 0
    assert np.array_equal(lines(path, deepen(pixels, np.uint16)) > 0, expected)
    # Rounding to float breaks ties between neighbours either way.
    assert np.mean((lines(path, deepen(pixels, np.float32)) > 0) != expected) < 0.002


@pytest.mark.parametrize("setup", [{}, {"max_buffer": 20000}])
def test_a_faint_line_is_followed_however_far_it_winds(path, setup):
    for pixels in (winding_line(400), winding_line(400).T[::-1].copy()):
        expected = cv2.Canny(pixels, 50, 150, L2gradient=True)
        assert expected.mean() > 20
        assert np.array_equal(lines(path, pixels, setup=setup), expected)
