import cv2
import numpy as np
import pytest

from support.engine import EngineError
from support.pictures import DTYPES, noise, photograph, white
from support.reference import luma

SIZES = [(64, 128), (300, 200), (508, 380), (1, 1), (7, 381)]


def assert_like_opencv(result, pixels, method):
    """Within a level.  OpenCV places pixels in floats, which costs it 5e-5."""
    expected = cv2.resize(pixels, result.shape[1::-1], interpolation=method)
    level = 5e-5 if pixels.dtype == np.float32 else 1
    assert np.abs(result.astype(float) - expected).max() <= level


@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize(
    "method, flag, sizes",
    [("bilinear", cv2.INTER_LINEAR, [*SIZES, (1021, 700)]), ("area", cv2.INTER_AREA, SIZES)],
)
def test_opaque_pictures_are_resized_as_by_opencv(path, dtype, method, flag, sizes):
    pixels = photograph(dtype)
    for width, height in sizes:
        result = path.run("resample", pixels, out=3, width=width, height=height, method=method)
        assert result.shape == (height, width, 3)
        assert_like_opencv(result.pixels, pixels, flag)


@pytest.mark.parametrize("size", [*SIZES, (1021, 700)])
def test_nearest_takes_the_pixel_under_the_centre(path, size):
    pixels = noise(381, 509, 4)
    result = path.run("resample", pixels, out=4, width=size[0], height=size[1], method="nearest")
    xs = (2 * np.arange(size[0]) + 1) * 509 // (2 * size[0])
    ys = (2 * np.arange(size[1]) + 1) * 381 // (2 * size[1])
    assert np.array_equal(result.pixels, pixels[ys][:, xs])


def test_a_side_of_0_keeps_the_aspect(builtin):
    pixels = noise(30, 100)
    assert builtin.run("resample", pixels, out=1, width=50).shape == (15, 50, 1)
    assert builtin.run("resample", pixels, out=1, height=60).shape == (60, 200, 1)
    assert builtin.run("resample", pixels, out=1, width=1).shape == (1, 1, 1)


@pytest.mark.parametrize("method", ["bilinear", "area"])
def test_colour_is_weighted_by_alpha(path, method):
    pixels = np.array([[[255, 0, 0, 255], [0, 255, 0, 0]]], np.uint8)
    result = path.run("resample", pixels, out=4, width=1, height=1, method=method).pixels
    assert result[0, 0, :3].tolist() == [255, 0, 0]
    assert result[0, 0, 3] in (127, 128)


@pytest.mark.parametrize("dtype", [np.uint8, np.uint16])
def test_channels_alone_change_no_value(path, dtype):
    pixels = noise(20, 31, 4, dtype)
    assert np.array_equal(path.run("resample", pixels, out=4).pixels, pixels)
    assert np.array_equal(
        path.run("resample", pixels, out=3, channels="rgb").pixels, pixels[..., :3]
    )
    assert np.array_equal(path.run("resample", pixels, out=1, channels="gray").pixels, luma(pixels))
    gray = pixels[..., 0]
    opaque = np.dstack([gray] * 3 + [np.full_like(gray, white(dtype))])
    assert np.array_equal(path.run("resample", gray, out=4, channels="rgba").pixels, opaque)


def test_the_selection_is_resampled_into_alpha(path):
    mask = noise(40, 60, seed=2)
    result = path.run(
        "resample",
        noise(40, 60, 3),
        out=4,
        mask=mask,
        area=(10, 4, 40, 30),
        width=20,
        method="area",
        setup={"mask_as_alpha": True},
    )
    assert_like_opencv(result.pixels[..., 3], mask[4:34, 10:50], cv2.INTER_AREA)


def test_a_flat_picture_stays_flat_however_many_pixels_are_averaged(builtin):
    pixels = np.full((3001, 4001), 54321, np.uint16)
    assert builtin.run("resample", pixels, out=1, width=1, method="area").pixels.tolist() == [
        [54321]
    ]


@pytest.mark.parametrize("method", ["bilinear", "nearest", "area"])
def test_every_device_and_band_size_agrees(builtin, other_path, method):
    pixels = noise(203, 301, 4, np.uint16)
    for width, height in [(77, 31), (700, 410), (3, 500)]:
        options = dict(out=4, width=width, height=height, method=method)
        capped = other_path.run("resample", pixels, setup={"max_buffer": 60000}, **options)
        assert np.array_equal(capped.pixels, builtin.run("resample", pixels, **options).pixels)


def test_a_result_past_the_limit_is_refused(builtin):
    with pytest.raises(EngineError, match="100000x100000 pixels is too large"):
        builtin.run("resample", noise(2, 2), width=100000)
