import colorsys
from fractions import Fraction

import numpy as np
import pytest

from support.colorimetry import lab_d50, linear_srgb_from_lab
from support.engine import EngineError
from support.paths import outside_file
from support.pictures import DTYPES, deepen, noise, photograph, row_of, white


def flat(color, height=10, width=10):
    return np.tile(np.array(color, np.uint8), (height, width, 1))


def matched(path, pixels, **options):
    result = path.run("count", pixels, out=4, **options)
    found = result.pixels[..., 3] > 0
    assert result.count == found.sum()
    return found


def test_a_selection_is_the_total(path):
    mask = np.zeros((10, 10), np.uint8)
    mask[2:7, 3:7] = 255
    result = path.run("count", flat([255, 0, 0]), mask=mask, color="#f00")
    assert (result.count, result.total, result.percent) == (20, 20, 100)


@pytest.mark.parametrize("dtype, half", [(np.uint8, 128), (np.uint16, 32768), (np.float32, 0.5)])
def test_half_selected_and_half_opaque_is_examined(path, dtype, half):
    edge = np.array([[0, half - (1 if half > 1 else 0.001), half, white(dtype)]], dtype)
    assert path.run("count", np.zeros_like(edge), mask=edge, color="#000").count == 2
    assert path.run("count", np.dstack([edge * 0, edge]), color="#000").count == 2
    assert path.run("count", np.dstack([edge * 0, edge]), color="#000", min_opacity=0).count == 4
    assert path.run("count", np.dstack([edge * 0, edge]), color="#000", min_opacity=100).count == 1


def test_an_absent_colour_counts_nothing(path):
    result = path.run("count", flat([255, 0, 0]))
    assert (result.count, result.total, result.percent, result.area) == (0, 100, 0, 0)


def test_a_total_of_nothing_is_zero_percent(path):
    result = path.run("count", flat([255, 0, 255, 0]))
    assert (result.count, result.total, result.percent) == (0, 0, 0)


@pytest.mark.parametrize("dtype", DTYPES)
def test_each_level_of_a_grey_ramp_is_counted_once(path, dtype):
    ramp = deepen(np.arange(256, dtype=np.uint8)[None], dtype)
    counts = [path.run("count", ramp, color="#" + f"{v:02x}" * 3).count for v in range(256)]
    assert counts == [1] * 256


@pytest.mark.parametrize("match", ["channel", "distance", "ciede2000"])
@pytest.mark.parametrize("dtype", DTYPES)
def test_a_colour_matches_itself_and_not_its_linear_twin(path, dtype, match):
    pixels = deepen(flat([0x12, 0x34, 0x56]), dtype)
    assert path.run("count", pixels, color="#123456", match=match).count == 100
    assert path.run("count", pixels, color="#010817", match=match).count == 0


@pytest.mark.parametrize("dtype", DTYPES)
def test_an_rgb_range_is_inclusive(path, dtype):
    pixels = deepen(row_of((0, 0, 0), (0, 64, 255), (0, 65, 0), (1, 0, 0)), dtype)
    found = matched(path, pixels, match="rgb-range", color="#000000", color_to="#0040ff")
    assert found.tolist() == [[True, True, False, False]]


def test_transparent_pixels_are_not_examined(path):
    pixels = row_of(*[(0, 0, 0, 255)] * 2, *[(255, 255, 255, 255)] * 2, *[(0, 0, 0, 0)] * 4)
    result = path.run("count", pixels, color="#000")
    assert (result.count, result.total, result.percent) == (2, 4, 50)


@pytest.mark.parametrize("dtype", DTYPES)
def test_a_hue_range_wraps_through_red_and_leaves_out_grey(path, dtype):
    pixels = deepen(
        row_of((255, 0, 21), (255, 21, 0), (255, 85, 0), (128, 128, 128), (9, 0, 0)), dtype
    )

    def found(**options):
        return matched(path, pixels, match="hsv-range", **options)[0].tolist()

    assert found(hue_from=350, hue_to=10) == [True, True, False, False, True]
    assert found(hue_from=350, hue_to=360) == [True, False, False, False, True]
    assert found(hue_from=20, hue_to=20) == [False, False, True, False, False]
    assert found() == [True] * 5


@pytest.mark.parametrize("seed", range(6))
def test_hsv_ranges_equal_colorsys_in_exact_fractions(path, seed):
    rng = np.random.default_rng(seed)
    pixels = noise(20, 50, 3, seed=seed) // 17 * 17  # many lie right on a bound
    hue = rng.integers(1, 24, 2) * 15
    saturation, value = np.sort(rng.choice([0, 20, 50, 60, 80, 100], (2, 2)))

    def inside(pixel):
        h, s, v = colorsys.rgb_to_hsv(*(Fraction(int(c), 255) for c in pixel))
        h, s = round(h * 360, 9), round(float(s) * 100, 9)
        in_hue = hue[0] <= h <= hue[1] if hue[0] <= hue[1] else h >= hue[0] or h <= hue[1]
        return (
            s > 0
            and in_hue
            and saturation[0] <= s <= saturation[1]
            and value[0] <= v * 100 <= value[1]
        )

    ranges = dict(hue=hue, saturation=saturation, value=value)
    options = {
        f"{k}_{end}": v[i] for k, v in ranges.items() for i, end in enumerate(["from", "to"])
    }
    found = matched(path, pixels, match="hsv-range", **options)
    assert found.tolist() == [[inside(pixel) for pixel in row] for row in pixels]


@pytest.mark.parametrize("tolerance", [0, 5, 30.5, 60])
@pytest.mark.parametrize("match, order", [("channel", np.inf), ("distance", 2)])
@pytest.mark.parametrize("dtype", DTYPES)
def test_tolerances_are_inclusive_and_on_the_8_bit_scale(path, dtype, match, order, tolerance):
    pixels = photograph()
    color = pixels[330, 120]
    expected = np.linalg.norm(pixels.astype(int) - color, order, -1) <= tolerance
    options = dict(color="#" + color.tobytes().hex(), match=match, tolerance=tolerance)
    found = matched(path, deepen(pixels, dtype), setup={"max_buffer": 200000}, **options)
    assert np.array_equal(found, expected)


def test_16_bit_colours_are_told_apart(path):
    pixels = np.array([[[0x1234, 0x5678, 0x9ABC], [0x1235, 0x5678, 0x9ABC]]], np.uint16)
    assert matched(path, pixels, color="#123456789abc").tolist() == [[True, False]]


@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize("color", [(224, 112, 64), (20, 30, 160), (128, 128, 128), (201, 201, 201)])
def test_ciede2000_equals_scikit_images(path, dtype, color):
    from skimage.color import deltaE_ciede2000

    pixels = noise(100, 200, 3, dtype)
    distance = deltaE_ciede2000(
        lab_d50(np.broadcast_to(np.array(color) / 255, pixels.shape)),
        lab_d50(pixels / white(dtype)),
    )
    for tolerance in (5, 20, 45):
        options = dict(color="#" + bytes(color).hex(), match="ciede2000", tolerance=tolerance)
        wrong = matched(path, pixels, **options) != (distance <= tolerance)
        assert np.all(np.abs(distance[wrong] - tolerance) <= 0.001)


def test_ciede2000_reproduces_the_published_pairs(path):
    pairs = np.loadtxt(outside_file("ciede2000-pairs.txt"))
    assert len(pairs) == 34
    for pair in pairs:
        first, second = linear_srgb_from_lab(pair[2:5]), linear_srgb_from_lab(pair[17:20])
        answers = [pair[15]]
        if pair[0] in (10, 14):  # on the discontinuity: the next pair is on its other side
            answers.append(pairs[int(pair[0])][15])
        setup = dict(zip(("red", "green", "blue"), first, strict=True), space="scRGB", exact=True)
        options = dict(match="ciede2000", setup=setup)
        pixel = np.array([[second]], np.float32)
        assert [0, 1] in [
            [
                path.run("count", pixel, tolerance=max(e + d, 0), **options).count
                for d in (-0.001, 0.001)
            ]
            for e in answers
        ], f"pair {pair[0]}"


@pytest.mark.parametrize(
    "setup, options, area",
    [
        ({"x_ppi": 300, "y_ppi": 300}, {"pixel_size": "resolution"}, 6.4516),
        ({"x_ppi": 300, "y_ppi": 150}, {"pixel_size": "resolution"}, 12.9032),
        ({"x_ppi": 300, "y_ppi": 150}, {"pixels_per_cm": 100}, 9),
    ],
)
def test_area_is_in_square_centimetres(path, setup, options, area):
    result = path.run("count", flat([255, 0, 255], 300, 300), setup=setup, **options)
    assert result.area == pytest.approx(area, rel=1e-12)


def test_a_count_past_the_precision_of_floats_is_shown_in_full(path, tmp_path):
    size = {"full_width": 4097, "full_height": 4097}
    result = path.run("count", flat([255, 0, 255], 64, 512), setup=size, csv=tmp_path / "a.csv")
    assert result.count == 16785409
    assert "16785409 of 16785409 pixels, 100%" in result.title
    assert ",16785409,16785409,100," in (tmp_path / "a.csv").read_text()


def test_all_but_one_never_reads_100_percent_nor_one_0(path):
    pixels = np.zeros((4000, 6000), np.uint8)
    pixels[1234, 567] = 255
    assert " 99.999996%" in path.run("count", pixels, color="#000").title
    assert " 0.000004%" in path.run("count", pixels, color="#fff").title


def test_the_layer_has_the_highlight(path):
    result = path.run("count", row_of((255, 0, 255), (0, 0, 0)), out=4, highlight="#102030").pixels
    assert result[0, 0].tolist() == [16, 32, 48, 255]
    assert result[0, 1, 3] == 0


@pytest.mark.parametrize(
    "options, message",
    [
        (dict(color="#12345"), "'#12345' is not a value of 'color'"),
        (
            dict(match="rgb-range", color="#008000", color_to="#ff7fff"),
            r"color \(#008000\) is above color-to .* G",
        ),
        (
            dict(match="hsv-range", saturation_from=60, saturation_to=50),
            "saturation-from is above saturation-to",
        ),
        (dict(match="hsv-range", value_from=60, value_to=50), "value-from is above value-to"),
    ],
)
def test_a_bad_colour_or_range_is_named(builtin, options, message):
    with pytest.raises(EngineError, match=message):
        builtin.run("count", flat([0, 0, 0]), **options)
