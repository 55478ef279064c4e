"""Levels and thresholds, against scikit-image, OpenCV and SciPy."""

from fractions import Fraction

import cv2
import numpy as np
import pytest
from scipy import ndimage
from skimage import color, data, filters

from support.engine import EngineError
from support.pictures import noise, photograph, white

WHOLE = [np.uint8, np.uint16]


def measured(pixels, measure):
    r, g, b = np.moveaxis(pixels.astype(np.int64), 2, 0)[:3]
    return {
        "luma": (19595 * r + 38470 * g + 7471 * b + 32768) >> 16,
        "red": r,
        "green": g,
        "blue": b,
        "chroma": np.max([r, g, b], 0) - np.min([r, g, b], 0),
        "excess-green": 2 * g - r - b,
    }[measure]


def matches(way, pixels, **options):
    result = way.run("count", pixels, out=4, **options)
    found = result.pixels[..., 3] > 0
    assert result.count == found.sum()
    return found


def level_of(way, pixels, **options):
    return way.run("count", pixels, match="threshold", **(dict(threshold="otsu") | options)).level


def two_humps(seed, dtype):
    rng = np.random.default_rng(seed)
    means, spreads = rng.uniform(0.05, 0.95, 2), rng.uniform(0.005, 0.1, 2)
    hump = (rng.random((61, 83)) < rng.uniform(0.03, 0.97)).astype(int)
    return (rng.normal(means[hump], spreads[hump]).clip(0, 1) * white(dtype)).astype(dtype)


def grey_pictures(dtype):
    real = [data.coins(), data.camera(), data.page(), data.text()] if dtype == np.uint8 else []
    return [photograph(dtype, gray=True), *real, *(two_humps(seed, dtype) for seed in range(25))]


def exact_otsu(values):
    levels, counts = (part.tolist() for part in np.unique(values, return_counts=True))
    n, total, below, mass, best = values.size, int(values.sum()), 0, 0, (0, 0)
    for level, count in zip(levels[:-1], counts, strict=False):
        below, mass = below + count, mass + level * count
        best = max(best, (Fraction((mass * n - total * below) ** 2, below * (n - below)), -level))
    return -best[1]


@pytest.mark.parametrize("dtype", WHOLE)
def test_otsu_is_the_lowest_exact_maximiser(path, dtype):
    for pixels in grey_pictures(dtype):
        assert level_of(path, pixels) == exact_otsu(pixels)


@pytest.mark.parametrize("dtype", WHOLE)
@pytest.mark.parametrize("method", ["otsu", "yen"])
def test_thresholds_equal_scikit_images(path, dtype, method):
    for pixels in grey_pictures(dtype):
        # Left to itself it counts in 32-bit floats, which cannot tell near ties apart.
        counts = np.bincount(pixels.ravel())[pixels.min() :].astype(float)
        histogram = counts, np.arange(len(counts)) + int(pixels.min())
        expected = getattr(filters, f"threshold_{method}")(hist=histogram)
        assert level_of(path, pixels, threshold=method) == expected


def test_triangle_equals_opencvs(path):
    for pixels in grey_pictures(np.uint8):
        expected, _ = cv2.threshold(pixels, 0, 255, cv2.THRESH_TRIANGLE)
        assert level_of(path, pixels, threshold="triangle") == expected


def test_triangle_in_16_bits_is_in_the_pictures_own_numbers(path):
    """OpenCV has none for 16 bits, so it gets the same histogram moved down to 8."""
    for pixels in grey_pictures(np.uint8):
        narrow = pixels.clip(2, 253)
        expected, _ = cv2.threshold(narrow, 0, 255, cv2.THRESH_TRIANGLE)
        deep = narrow.astype(np.uint16) + 3000
        assert level_of(path, deep, threshold="triangle") == expected + 3000


@pytest.mark.parametrize("dtype", WHOLE)
@pytest.mark.parametrize("measure", ["luma", "red", "green", "blue", "chroma", "excess-green"])
def test_each_measure(path, dtype, measure):
    pixels = photograph(dtype)
    values = measured(pixels, measure)
    low, high = (int(value) for value in np.percentile(values, [30, 70]))
    ranged = dict(match="level-range", measure=measure, level_from=low, level_to=high)
    np.testing.assert_array_equal(
        matches(path, pixels, **ranged), (values >= low) & (values <= high)
    )
    np.testing.assert_array_equal(
        matches(path, pixels, match="threshold", measure=measure, side="above"),
        values > exact_otsu(values),
    )


@pytest.mark.parametrize("dtype", [*WHOLE, np.float32])
@pytest.mark.parametrize("stain, index", [("hematoxylin", 0), ("dab", 1)])
def test_stains_agree_with_scikit_image(path, dtype, stain, index):
    light = data.immunohistochemistry() / 255
    pixels = (light * white(dtype)).round(0 if dtype in WHOLE else 9).astype(dtype)
    # Its densities are logarithms to the base of a millionth.
    values = 6 * color.separate_stains(light, color.hdx_from_rgb)[..., index]
    for level in (0.05, 0.2, 0.45):
        found = matches(path, pixels, match="level-range", measure=stain, level_from=level)
        clear = abs(values - level) > 2e-4
        np.testing.assert_array_equal(found[clear], (values > level)[clear])
        assert 0 < found.mean() < 1


def test_a_stains_threshold_is_near_that_of_its_exact_values(path):
    pixels = data.immunohistochemistry()
    values = -np.log10(np.maximum(pixels / 255, 1e-6)) @ [-0.6898, 0.0236, 1.5095]
    result = path.run("count", pixels, match="threshold", measure="dab", side="above")
    assert result.level == pytest.approx(filters.threshold_otsu(values, nbins=8192), abs=0.002)
    assert result.count == pytest.approx((values > result.level).sum(), abs=20)


def test_a_range_is_inclusive_and_open_at_an_end_not_given(path):
    pixels = np.array([[0, 499, 500, 501, 65535]], np.uint16)
    for ends, expected in [
        (dict(level_from=500), [0, 0, 1, 1, 1]),
        (dict(level_to=500), [1, 1, 1, 0, 0]),
        (dict(level_from=500, level_to=500), [0, 0, 1, 0, 0]),
        (dict(level_from=499.5, level_to="open", invert=True), [1, 1, 0, 0, 0]),
    ]:
        assert matches(path, pixels, match="level-range", **ends).tolist() == [expected]


def test_a_range_that_is_turned_round_is_refused(builtin):
    with pytest.raises(EngineError, match="level-from"):
        builtin.run("count", noise(3, 3), match="level-range", level_from=9, level_to=3)


def test_floats_are_thresholded_over_their_own_range(path):
    pixels = two_humps(3, np.float32) * 900 - 200
    pixels[0, :5] = np.nan
    result = path.run("count", pixels, threshold="otsu", side="above")
    numbers = pixels[~np.isnan(pixels)]
    assert result.count == pytest.approx((numbers > result.level).sum(), abs=1)
    assert result.count == pytest.approx(
        (numbers > filters.threshold_otsu(numbers, nbins=4096)).sum(), abs=10
    )


@pytest.mark.parametrize("dark", [False, True])
def test_the_side_is_the_one_with_less_of_the_border(path, dark):
    """Also when the object is the larger part, and when the border is a selection's."""
    disc = np.hypot(*np.ogrid[-40:41, -40:41]) < 36
    pixels = np.where(disc != dark, 200, 50).astype(np.uint8)
    np.testing.assert_array_equal(matches(path, pixels, match="threshold"), disc)
    framed = np.pad(pixels, 9, constant_values=pixels[40, 40])
    mask = np.pad(np.full_like(pixels, 255), 9)
    assert path.run("count", framed, mask=mask, match="threshold").count == disc.sum()


@pytest.mark.parametrize("dtype", WHOLE)
def test_smoothing_is_scipys_gaussian(path, dtype):
    pixels, level = photograph(dtype, gray=True), white(dtype) // 2
    values = ndimage.gaussian_filter(pixels.astype(float), 2.5, mode="nearest")
    found = matches(path, pixels, match="level-range", level_from=level, smooth=2.5)
    clear = abs(values - (level - 0.5)) > white(dtype) * 1e-6
    np.testing.assert_array_equal(found[clear], (values.round() >= level)[clear])


@pytest.mark.parametrize("measure", ["luma", "blue", "chroma", "excess-green"])
@pytest.mark.parametrize("selects", [False, True])
def test_a_threshold_parts_the_smoothed_levels(path, measure, selects):
    pixels = photograph(np.uint8)
    values = ndimage.gaussian_filter(measured(pixels, measure).astype(float), 1.5, mode="nearest")
    inside, where = np.ones(values.shape, bool), {}
    if selects:
        inside[:9] = inside[:, :21] = inside[30:40, 50:70] = False
        area = (21, 9, inside.shape[1] - 21, inside.shape[0] - 9)
        where = dict(mask=inside.astype(np.uint8) * 255, area=area)
    options = dict(match="threshold", threshold="otsu", side="above", measure=measure, smooth=1.5)
    result = path.run("count", pixels, **where, **options)
    assert result.level == exact_otsu(values[inside].round().astype(int))
    painted = matches(path, pixels, **where, **options)
    drawn = np.s_[-painted.shape[0] :, -painted.shape[1] :]
    clear = (inside & (abs(values - result.level - 0.5) > 1e-3))[drawn]
    np.testing.assert_array_equal(painted[clear], (values.round() > result.level)[drawn][clear])


@pytest.mark.parametrize("side", [2, 7, 16, 45])
@pytest.mark.parametrize("bands", [{}, {"max_buffer": 1 << 20}])
def test_flattening_takes_off_scipys_opening_or_closing(path, side, bands):
    pixels = photograph(gray=True)
    options = dict(match="level-range", flatten=side, setup=bands)
    np.testing.assert_array_equal(
        matches(path, pixels, side="above", level_from=12, **options),
        ndimage.white_tophat(pixels, side, mode="nearest") >= 12,
    )
    np.testing.assert_array_equal(
        matches(path, pixels, side="below", level_to=243, **options),
        255 - ndimage.black_tophat(pixels, side, mode="nearest") <= 243,
    )


@pytest.mark.parametrize("sign", [1, -1])
def test_flattening_finds_spots_of_either_kind_under_uneven_light(path, sign):
    y, x = np.mgrid[:120, :200]
    spots = (abs(y % 30 - 15) < 4) & (abs(x % 40 - 20) < 4)
    pixels = (50 + 0.75 * x + sign * 40 * spots).astype(np.uint8)
    np.testing.assert_array_equal(matches(path, pixels, match="threshold", flatten=15), spots)


def test_flattening_does_not_spread_a_pixel_that_is_no_number(path):
    y, x = np.mgrid[:60, :80]
    spots = (abs(y % 30 - 15) < 4) & (abs(x % 40 - 20) < 4)
    pixels = (0.2 + 0.5 * spots).astype(np.float32)
    pixels[15, 25] = pixels[40, 3] = np.nan
    found = matches(path, pixels, match="level-range", side="above", level_from=0.25, flatten=15)
    np.testing.assert_array_equal(found, spots)


def cut_out(pixels, hidden):
    """With a round window, and that level under the transparency."""
    y, x = np.mgrid[: len(pixels), : pixels.shape[1]] / np.reshape(pixels.shape, (2, 1, 1))
    seen = np.hypot(x - 0.5, y - 0.5) < 0.45
    top = white(pixels.dtype)
    return np.dstack([np.where(seen, pixels, hidden)] * 3 + [seen * top]).astype(pixels.dtype), seen


@pytest.mark.parametrize("hidden", [0, 255])
@pytest.mark.parametrize("bands", [{}, {"max_buffer": 1 << 20}])
def test_smoothing_averages_only_what_is_not_transparent(path, hidden, bands):
    gray = photograph(gray=True)
    pixels, seen = cut_out(gray, hidden)
    sums, weights = (
        ndimage.gaussian_filter(p, 3, mode="nearest") for p in (1.0 * gray * seen, 1.0 * seen)
    )
    values = sums[seen] / weights[seen]
    found = matches(path, pixels, match="level-range", level_from=128, smooth=3, setup=bands)
    clear = abs(values - 127.5) > 1e-3
    np.testing.assert_array_equal(found[seen][clear], (values > 127.5)[clear])


@pytest.mark.parametrize("hidden", [0, 255])
def test_flattening_passes_over_what_is_transparent(path, hidden):
    gray = photograph(gray=True)
    pixels, seen = cut_out(gray, hidden)
    least = ndimage.minimum_filter(np.where(seen, gray, np.inf), 15, mode="nearest")
    expected = seen & (gray - ndimage.maximum_filter(least, 15, mode="nearest") >= 12)
    found = matches(path, pixels, match="level-range", side="above", level_from=12, flatten=15)
    np.testing.assert_array_equal(found, expected)


@pytest.mark.parametrize("smooth", [0, 4])
def test_the_edge_of_transparency_has_no_texture(path, smooth):
    pixels, seen = cut_out(np.full((90, 120), 200, np.uint8), 0)
    options = dict(match="level-range", measure="texture", texture_size=7, smooth=smooth)
    assert not matches(path, pixels, level_from=1, **options).any()
    if smooth:
        np.testing.assert_array_equal(matches(path, pixels, level_to=1, **options), seen)


@pytest.mark.parametrize("dtype", [*WHOLE, np.float32])
def test_an_alpha_that_is_opaque_changes_no_smoothed_level(path, dtype):
    pixels = photograph(dtype)
    with_alpha = np.dstack([pixels, np.full(pixels.shape[:2], white(dtype), dtype)])
    options = dict(match="threshold", threshold="otsu", smooth=2, flatten=21)
    np.testing.assert_array_equal(
        matches(path, with_alpha, **options), matches(path, pixels, **options)
    )


def test_within_gives_the_denominator_and_the_thresholds_pixels(path):
    pixels = photograph()
    outer = pixels[..., 2] <= exact_otsu(pixels[..., 2])
    red = pixels[..., 0]
    options = dict(within="match=threshold measure=blue side=below", match="threshold")
    options |= dict(measure="red", side="above", threshold="otsu")
    inner = outer & (red > exact_otsu(red[outer]))
    result = path.run("count", pixels, **options)
    assert (result.count, result.total) == (inner.sum(), outer.sum())
    np.testing.assert_array_equal(matches(path, pixels, **options), inner)
    np.testing.assert_array_equal(matches(path, pixels, invert=True, **options), outer & ~inner)


def test_a_palette_counts_within_a_match(path):
    pixels = noise(50, 70, 3)
    result = path.run(
        "palette", pixels, within="match=level-range measure=red level-to=99",
        colors="black", tolerance=100,
    )  # fmt: skip
    assert result.total == (pixels[..., 0] <= 99).sum()
    assert result.counts == [(pixels[..., 0] <= 99)[pixels.max(2) <= 100].sum()]


@pytest.mark.parametrize("match", ["channel", "distance", "hsv-range", "all", "threshold"])
def test_inverting_gives_the_other_examined_pixels(path, match):
    pixels, mask = noise(40, 90, 4), noise(40, 90, seed=2)
    by_color = dict(color="gray", tolerance=80)
    own = {"hsv-range": dict(hue_to=100), "threshold": dict(threshold="otsu"), "all": {}}
    options = dict(mask=mask, match=match, **own.get(match, by_color))
    plain, inverted = (path.run("count", pixels, invert=way, **options) for way in (False, True))
    assert plain.count > 0
    assert plain.count + inverted.count == plain.total == inverted.total < mask.size


@pytest.mark.parametrize("method", ["otsu", "triangle", "yen"])
def test_a_flat_picture_and_an_empty_selection_match_nothing(path, method):
    options = dict(match="threshold", threshold=method, pixels_per_cm=1)
    flat = path.run("count", np.full((9, 9), 77, np.uint8), **options)
    assert (flat.count, flat.total, flat.level) == (0, 81, 77)
    assert ["all have one level" in notice for notice in flat.notices] == [True]
    empty = path.run("count", noise(9, 9), mask=np.zeros((9, 9), np.uint8), **options)
    assert (empty.count, empty.total, empty.percent) == (0, 0, 0)
    assert ["No pixel" in notice for notice in empty.notices] == [True]


@pytest.mark.parametrize("within", ["nonsense=1", "match=threshold within='match=all'", "csv=a"])
def test_a_bad_second_match_is_refused_by_name(builtin, within):
    with pytest.raises(EngineError, match="within"):
        builtin.run("count", noise(3, 3), within=within)


@pytest.mark.parametrize(
    ("columns", "side", "doubted"), [(10, "auto", False), (48, "auto", True), (48, "above", False)]
)
def test_a_side_that_has_much_of_the_border_gets_a_notice(builtin, columns, side, doubted):
    pixels = np.zeros((20, 100), np.uint8)
    pixels[:, :columns] = 200
    result = builtin.run("count", pixels, match="threshold", side=side)
    assert result.count == 20 * columns
    assert ("may be the background" in str(result.notices)) == doubted


def test_a_level_above_the_greatest_excess_green_gets_a_notice(builtin):
    options = dict(match="level-range", measure="excess-green", level_from=600)
    assert "above 510" in str(
        builtin.run("count", np.zeros((2, 2, 3), np.uint8), **options).notices
    )


def test_a_stain_in_a_grey_picture_is_doubted(path):
    gray = np.full((20, 20), 60, np.uint8)
    grey, brown = (
        path.run("count", p, measure="dab", level_from=0.3)
        for p in (gray, np.dstack([gray * 2, gray, gray // 2]))
    )
    assert ["this picture is gray" in " ".join(each.notices) for each in (grey, brown)] == [
        True,
        False,
    ]
