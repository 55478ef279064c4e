import colorsys

import cv2
import numpy as np
import pytest
from PIL import Image

from support import reference
from support.engine import EngineError
from support.options import picker
from support.pictures import DTYPES, deepen, noise, photograph, white
from support.reference import assert_same

CAPPED = {"max_buffer": 1 << 20}
OUTPUTS = ["magnitude", "x", "y", "direction", "line-art", "thin-lines"]


def square(size=16, channels=4):
    pixels = np.zeros((size, size, channels), np.uint8)
    pixels[4:12, 4:12, -1] = 255
    return pixels


@pytest.mark.parametrize(
    "border, flag", [("replicate", cv2.BORDER_REPLICATE), ("reflect", cv2.BORDER_REFLECT_101)]
)
@pytest.mark.parametrize("dtype", [np.uint8, np.uint16])
def test_magnitude_is_opencvs_sobel_through_the_formula(path, dtype, border, flag):
    pixels = photograph(dtype)
    luma = reference.luma(pixels).astype(dtype)
    gx, gy = (cv2.Sobel(luma, cv2.CV_64F, *d, borderType=flag) for d in [(1, 0), (0, 1)])
    expected = np.minimum(white(dtype), np.floor(np.sqrt(gx**2 + gy**2)))
    assert_same(path.run("sobel", pixels, out=1, border=border).pixels, expected)


def test_luma_is_pillows():
    pixels = noise(64, 64, 3)
    assert np.array_equal(reference.luma(pixels), Image.fromarray(pixels).convert("L"))


@pytest.mark.parametrize("seed", range(90))
def test_random_settings_equal_the_reference(path, seed):
    pick = picker(seed)
    channels = pick(1, 2, 3, 4)
    pixels = noise(pick(1, 2, 9, 70), pick(1, 2, 17, 300), channels, DTYPES[seed % 3], seed)
    options = dict(
        output=pick("magnitude", "magnitude", "x", "y"),
        operator=pick("sobel", "scharr", "prewitt"),
        channels=pick("luma", "strongest", "each"),
        border=pick("replicate", "reflect", "wrap", "black"),
        gain=pick(1, 0.1, 0.3, 0.25, 0.137, 2),
        normalize=pick(False, False, True),
        invert=pick(False, False, True),
    )
    out = 3 if options["channels"] == "each" and channels > 2 else 1
    setup = pick({}, {"max_buffer": 50000}, {"strip_rows": 5, "strip_bytes": 20000, "rows": 2})
    result = path.run("sobel", pixels, out=out, setup=setup, **options)
    assert_same(result.pixels, reference.edges(pixels, **options))


@pytest.mark.parametrize("border", ["replicate", "reflect", "wrap", "black"])
@pytest.mark.parametrize("sigma", [0.6, 3, 50])
@pytest.mark.parametrize("dtype", DTYPES)
def test_smoothing_is_scipys_gaussian(path, dtype, sigma, border):
    pixels = photograph(dtype)[:150, :201]
    options = dict(smooth=sigma, border=border, channels="each")
    result = path.run("sobel", pixels, out=3, **options).pixels
    # Smoothed values and weights have 16 bits.
    allowed = {np.uint8: 1, np.uint16: 16, np.float32: 1e-5}[dtype]
    assert np.abs(result - reference.edges(pixels, **options)).max() <= allowed


def test_one_white_pixel_gives_a_centred_ring(path):
    pixels = np.zeros((9, 9), np.uint8)
    pixels[4, 4] = 255
    expected = np.zeros((9, 9), np.uint8)
    expected[3:6, 3:6] = [[90, 127, 90], [127, 0, 127], [90, 127, 90]]
    assert_same(path.run("sobel", pixels, out=1, gain=0.25).pixels, expected)


@pytest.mark.parametrize("shape", [(20, 30), (1, 1), (1, 40), (40, 1)])
@pytest.mark.parametrize("dtype", DTYPES)
def test_a_flat_picture_has_no_edges(path, dtype, shape):
    pixels = deepen(np.full((*shape, 3), 201, np.uint8), dtype)
    for border in ["replicate", "reflect", "wrap", "black"]:
        for options in [{}, {"normalize": True}, {"smooth": 2, "normalize": True}]:
            assert not path.run("sobel", pixels, out=1, border=border, **options).pixels.any()
    assert not path.run("hog", pixels, out=1).pixels.any()


@pytest.mark.parametrize("output", OUTPUTS)
@pytest.mark.parametrize("options", [{}, {"smooth": 4, "border": "wrap", "normalize": True}])
def test_capped_buffers_change_nothing(path, output, options):
    pixels = noise(517, 1031, 4)
    whole, capped = (
        path.run("sobel", pixels, out=4, output=output, setup=setup, **options).pixels
        for setup in ({}, CAPPED)
    )
    assert whole.any()
    assert np.array_equal(whole, capped)


def test_the_widest_smoothing_fits_a_megabyte(builtin):
    pixels = noise(300, 700, 3)
    options = dict(out=1, smooth=50, gain=200)
    capped = builtin.run("sobel", pixels, setup=CAPPED, **options).pixels
    assert np.array_equal(capped, builtin.run("sobel", pixels, **options).pixels)


@pytest.mark.parametrize("operator", ["sobel", "scharr", "prewitt"])
def test_a_step_gives_four_times_its_height(path, operator):
    pixels = np.zeros((6, 8), np.uint8)
    pixels[:, 4:] = 255

    def at_step(pixels, **options):
        return path.run("sobel", pixels, out=1, operator=operator, **options).pixels[3, 4]

    assert at_step(pixels) == 255
    assert at_step(pixels, gain=0.1) == 102
    assert at_step(pixels, output="x") == 128 + 1020 // 8
    assert at_step(255 - pixels, output="x") == 0
    assert at_step(pixels, output="y") == 128
    assert at_step(deepen(pixels, np.float32)) == 4


@pytest.mark.parametrize("output", OUTPUTS)
def test_rgb_and_opaque_rgba_look_the_same(path, output):
    pixels = photograph()
    opaque = np.dstack([pixels, np.full(pixels.shape[:2], 255, np.uint8)])
    results = [path.run("sobel", p, out=4, output=output).pixels for p in (pixels, opaque)]
    assert np.array_equal(*results)


@pytest.mark.parametrize("channels", ["luma", "strongest", "each"])
@pytest.mark.parametrize("dtype", [np.uint8, np.uint16])
def test_a_few_transparent_pixels_among_opaque_ones(path, dtype, channels):
    """Opaque stretches take a short cut, which must end one pixel before alpha changes."""
    pixels = noise(150, 700, 4, dtype)
    pixels[noise(150, 700, dtype=np.float32, seed=2) > 0.001, 3] = white(dtype)
    options = dict(channels=channels, gain=0.2)
    result = path.run("sobel", pixels, out=3 if channels == "each" else 1, **options)
    assert_same(result.pixels, reference.edges(pixels, **options))


def test_black_on_transparency_has_an_outline_and_hidden_colour_none(path):
    outline = path.run("sobel", square(), out=1).pixels
    assert outline[4, 8] == outline[8, 11] == 255
    assert outline[8, 8] == outline[0, 0] == 0
    hidden = noise(16, 16, 4)
    hidden[..., 3] = 0
    assert not path.run("sobel", hidden, out=1, channels="strongest").pixels.any()


@pytest.mark.parametrize("dtype", DTYPES)
def test_line_art_is_pure_ink_that_fades_between_the_thresholds(path, dtype):
    pixels, top = photograph(dtype), white(dtype)
    result = path.run("sobel", pixels, out=4, output="line-art", ink="#336699", low=20, high=220)
    length = np.hypot(*reference.gradients(pixels))[..., 0] * 255 / top
    error = result.pixels[..., 3] - np.clip((length - 20) / 200, 0, 1) * top
    assert np.abs(error).max() <= (1e-5 if top == 1 else 0.51)
    assert np.allclose(result.pixels[..., :3], np.array([0.2, 0.4, 0.6]) * top)


def test_line_art_over_red_has_no_pale_fringe(path):
    art = path.run("sobel", square(channels=3), out=4, output="line-art", smooth=1, low=5).pixels
    opacity = art[..., 3:] / 255
    over_red = art[..., :3] * opacity + np.array([255, 0, 0]) * (1 - opacity)
    assert ((opacity > 0) & (opacity < 1)).any()
    assert not over_red[..., 1:].any()


def test_equal_thresholds_give_hard_lines_and_invert_swaps_them(path):
    pixels = photograph()
    strong = np.hypot(*reference.gradients(pixels))[..., 0] > 100
    for invert in (False, True):
        art = path.run("sobel", pixels, out=4, output="line-art", low=100, high=100, invert=invert)
        assert np.array_equal(art.pixels[..., 3], (strong != invert) * 255)


@pytest.mark.parametrize("dtype", DTYPES)
def test_direction_is_hue_and_magnitude_is_brightness(path, dtype):
    pixels = photograph(dtype)[100:160, 100:180]
    result = path.run("sobel", pixels, out=3, output="direction").pixels
    gx, gy = reference.gradients(pixels)[..., 0]
    hue = np.arctan2(gy, gx) / (2 * np.pi) % 1
    expected = np.dstack(np.vectorize(colorsys.hsv_to_rgb)(hue, 1.0, reference.edges(pixels)))
    assert np.abs(result - expected).max() <= (1e-5 if dtype == np.float32 else 0.6)


@pytest.mark.parametrize("output", OUTPUTS)
def test_a_selection_is_a_window_with_its_coverage_as_alpha(path, output):
    pixels, mask = photograph(), noise(381, 509)
    options = dict(out=4, output=output, smooth=1.2)
    whole = path.run("sobel", pixels, **options).pixels[50:250, 33:333]
    part = path.run(
        "sobel",
        pixels,
        mask=mask,
        area=(33, 50, 300, 200),
        setup={"mask_as_alpha": True},
        **options,
    ).pixels
    assert np.array_equal(part[..., :3], whole[..., :3])
    assert np.array_equal(part[..., 3], np.round(whole[..., 3] / 255 * mask[50:250, 33:333]))


def test_normalize_looks_at_selected_pixels_only(path):
    pixels = np.zeros((8, 40), np.uint8)
    pixels[:, 10:], pixels[:, 30:] = 10, 200
    mask = np.where(np.arange(40) < 20, 255, 0).astype(np.uint8) * np.ones((8, 1), np.uint8)
    assert path.run("sobel", pixels, out=1, mask=mask, normalize=True).pixels[4, 10] == 255


def test_reversed_thresholds_are_refused(builtin):
    with pytest.raises(EngineError, match="low is above high"):
        builtin.run("sobel", noise(4, 4), out=4, output="thin-lines", low=9, high=8)


@pytest.mark.parametrize("border", ["replicate", "reflect", "wrap", "black"])
@pytest.mark.parametrize("width", [1, 2, 5, 23, 24])
def test_a_picture_narrower_than_its_smoothing(path, width, border):
    pixels, options = noise(70, width, 3), dict(smooth=6, border=border, channels="each", gain=20)
    result = path.run("sobel", pixels, out=3, **options).pixels
    assert abs(result.astype(int) - reference.edges(pixels, **options)).max() <= 1


@pytest.mark.parametrize("dtype", [np.uint8, np.uint16, np.float32])
@pytest.mark.parametrize(("width", "sigma"), [(7, 3), (150, 50)])
def test_a_narrow_picture_equals_its_two_parts_smoothed_apart(path, dtype, width, sigma):
    """Only the whole width takes the short way."""
    pixels, options = noise(2300, width, 2, dtype), dict(out=2, smooth=sigma, gain=30)
    whole = path.run("sobel", pixels, **options).pixels
    areas = [(0, 0, 3, 2300), (3, 0, width - 3, 2300)]
    parts = np.hstack([path.run("sobel", pixels, area=area, **options).pixels for area in areas])
    assert whole[..., 0].any()
    np.testing.assert_allclose(whole, parts, atol=1e-4 if dtype == np.float32 else 0, rtol=0)
