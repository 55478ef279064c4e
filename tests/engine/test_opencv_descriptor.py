"""hog with convention=opencv, against cv2.HOGDescriptor."""

import numpy as np
import pytest

from support import opencv_hog
from support.pictures import deepen, noise, photograph

pytestmark = opencv_hog.needs_opencv_hog


@pytest.fixture
def describe(path, tmp_path):
    def run(pixels, **options):
        path.run("hog", pixels, descriptor_file=tmp_path / "d.npy", convention="opencv", **options)
        return np.load(tmp_path / "d.npy")

    return run


def assert_like_opencv(descriptor, pixels, **options):
    expected = opencv_hog.describe(pixels, **{"sqrt": False} | options)
    assert (descriptor.dtype, descriptor.shape) == (np.float32, expected.shape)
    assert abs(descriptor - expected).max() < 1e-5


@pytest.mark.parametrize("sqrt", [False, True])
@pytest.mark.parametrize("channels", [1, 3])
def test_pictures_of_many_sizes_give_opencvs_descriptor(describe, channels, sqrt):
    random = np.random.default_rng(channels + sqrt)
    for seed in range(16):
        height, width = random.integers(16, [90, 600 if seed % 4 == 0 else 90])
        # Few levels make many ties between channels, and between the axes.
        pixels = noise(height, width, channels, seed=seed) >> [0, 6, 3][seed % 3]
        assert_like_opencv(describe(pixels, sqrt=sqrt), pixels, sqrt=sqrt)


@pytest.mark.parametrize("setup", [{}, {"max_buffer": 150000}])
@pytest.mark.parametrize("sqrt", [False, True])
def test_a_photograph_gives_it_whole_and_in_bands(describe, sqrt, setup):
    assert_like_opencv(describe(photograph(), sqrt=sqrt, setup=setup), photograph(), sqrt=sqrt)


@pytest.mark.parametrize(
    "options",
    [
        dict(cell=4, bins=12),
        dict(cell=5, block=3, bins=7),
        dict(cell=16, block=1, signed=True, bins=18),
        dict(cell=3, block=4, bins=2),
        dict(cell=1, block=3, bins=3),
        dict(cell=6, block=2, bins=9, signed=True),
        dict(cell=70, block=4),
    ],
)
def test_other_cells_blocks_and_bins(describe, options):
    pixels = photograph()[:290, :391] if options["cell"] > 8 else photograph()[200:260, :391]
    assert_like_opencv(describe(pixels, sqrt=True, **options), pixels, sqrt=True, **options)


def test_red_wins_ties_in_the_last_columns(describe):
    pixels = noise(40, 43, 3) >> 7 << 7
    assert_like_opencv(describe(pixels, cell=1, block=2), pixels, cell=1)


@pytest.mark.parametrize("dtype", [np.uint16, np.float32])
def test_deeper_and_opaque_pictures_are_taken_as_at_8_bits(describe, dtype):
    pixels = photograph(gray=dtype == np.float32)[:128, :200]
    opaque = np.dstack([pixels, np.full(pixels.shape[:2], 255, np.uint8)])
    assert_like_opencv(describe(deepen(opaque, dtype), sqrt=True), pixels, sqrt=True)


@pytest.mark.slow
def test_a_descriptor_too_large_to_hold_is_written_in_strips(builtin, tmp_path):
    pixels, file = noise(1400, 1400), tmp_path / "d.npy"
    builtin.run("hog", pixels, descriptor_file=file, convention="opencv", cell=2)
    assert_like_opencv(np.load(file), pixels, cell=2)


def test_csv_has_a_line_for_each_block(path, tmp_path):
    pixels = photograph()[:48, :64]
    path.run("hog", pixels, descriptor_file=tmp_path / "d.csv", convention="opencv")
    lines = np.loadtxt(tmp_path / "d.csv", np.float32, delimiter=",")
    assert lines.shape == (35, 36)
    assert_like_opencv(lines.ravel(), pixels)
