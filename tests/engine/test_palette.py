import numpy as np
import pytest

from support.engine import EngineError
from support.pictures import DTYPES, deepen, noise, photograph, row_of


def hex_of(color, dtype=np.uint8):
    if dtype == np.uint16 and any(c % 257 for c in color):
        return "#" + "".join(f"{c:04x}" for c in color)
    return "#" + "".join(f"{c // (257 if dtype == np.uint16 else 1):02x}" for c in color)


def assert_census(result, pixels, top):
    keys = pixels.reshape(-1, 3).astype(np.int64) @ [1 << 32, 1 << 16, 1]
    colors, counts = np.unique(keys, return_counts=True)
    order = np.argsort(-counts, kind="stable")[:top]
    triples = [[int(k) >> s & 0xFFFF for s in (32, 16, 0)] for k in colors[order]]
    assert result.colors == [hex_of(color, pixels.dtype) for color in triples]
    assert result.counts == counts[order].tolist()
    assert (result.distinct, result.total) == (len(colors), len(keys))
    assert result.other == len(keys) - counts[order].sum()


def test_overlapping_tolerances_count_each_pixel_once(path):
    pixels = row_of(*[(0, 0, 255)] * 4, *[(255, 128, 0)] * 24, *[(255, 255, 255)] * 32)
    result = path.run("palette", pixels, colors="#ff8000 #ff9000 #fff", tolerance=200)
    assert (result.counts, result.other, result.total, result.distinct) == ([24, 0, 32], 4, 60, 0)


@pytest.mark.parametrize("tolerance", [25, -1])
@pytest.mark.parametrize("match, order", [("channel", np.inf), ("distance", 2)])
@pytest.mark.parametrize("dtype", [np.uint8, np.uint16])
def test_256_colours_take_one_pass_and_the_nearest_wins(path, dtype, match, order, tolerance):
    pixels, palette = photograph()[100:200, :201], noise(1, 256, 3)[0]
    distance = np.linalg.norm(pixels[:, :, None].astype(int) - palette, order, -1)
    classes = np.where((distance.min(-1) <= tolerance) | (tolerance < 0), distance.argmin(-1), 256)
    options = dict(colors=" ".join(map(hex_of, palette)), match=match, tolerance=tolerance)
    result = path.run("palette", deepen(pixels, dtype), out=4, setup={"timed": True}, **options)
    assert [kernel for kernel, *_ in result.launches] == ["palette_sort"]
    assert [*result.counts, result.other] == np.bincount(classes.ravel(), minlength=257).tolist()
    paints = np.vstack([np.column_stack([palette, [255] * 256]), [0] * 4]).astype(np.uint8)
    assert np.array_equal(result.pixels, deepen(paints[classes], dtype))


@pytest.mark.parametrize("dtype", DTYPES)
def test_ciede2000_picks_the_colour_that_looks_nearest(path, dtype):
    pixels = deepen(row_of((0, 255, 0)), dtype)
    options = dict(colors="#00e600 #32ff00", tolerance=-1)
    assert path.run("palette", pixels, match="distance", **options).counts == [1, 0]
    assert path.run("palette", pixels, match="ciede2000", **options).counts == [0, 1]


@pytest.mark.parametrize("setup", [{}, {"max_buffer": 1 << 20}])
@pytest.mark.parametrize("dtype", [np.uint8, np.uint16])
def test_the_census_of_a_photograph_equals_numpys(path, dtype, setup):
    pixels = photograph(dtype)
    assert_census(path.run("palette", pixels, top=100, setup=setup), pixels, 100)


@pytest.mark.slow
def test_the_census_of_all_16_7_million_colours(path):
    index = np.random.default_rng(1).permutation(1 << 24).astype("<u4")
    pixels = np.vstack([index.view(np.uint8).reshape(4096, 4096, 4)[..., :3], noise(1, 4096, 3)])
    assert_census(path.run("palette", pixels), pixels, 16)


def test_deep_colours_that_share_half_their_bits_are_told_apart(path):
    pixels = noise(200, 300, 3, np.uint16) % np.array([2, 3, 9000], np.uint16)
    assert_census(
        path.run("palette", pixels, top=4096, setup={"max_buffer": 1 << 17}), pixels, 4096
    )


@pytest.mark.parametrize("dtype", DTYPES)
def test_a_census_paints_the_commonest_and_skips_what_is_not_examined(path, dtype):
    pixels = deepen(row_of(*[(9, 8, 7, 255)] * 3, (1, 2, 3, 255), *[(5, 5, 5, 0)] * 9), dtype)
    result = path.run("palette", pixels, out=4, top=1)
    assert (result.colors, result.counts, result.other, result.distinct) == (["#090807"], [3], 1, 2)
    assert np.allclose(result.pixels[0, :3], pixels[0, :3])
    assert not result.pixels[0, 3:].any()


def test_a_census_of_nothing_is_empty(path):
    result = path.run("palette", row_of((1, 2, 3, 0)), out=4)
    assert (result.colors, result.counts, result.total, result.distinct) == ([], [], 0, 0)


@pytest.mark.parametrize(
    "options, message",
    [
        (dict(colors="#fff #ggg"), "'#ggg' is not"),
        (dict(palette="Nope"), "no palette named 'Nope'"),
        (dict(colors="#fff " * 4097), "4097 colors, and at most 4096"),
        (dict(colors="#fff", tolerance=-0.5), "-1 for unlimited"),
    ],
)
def test_bad_colours_are_named(builtin, options, message):
    with pytest.raises(EngineError, match=message):
        builtin.run("palette", noise(2, 2), **options)


@pytest.mark.parametrize("match, classes", [("ciede2000", 1), ("ciede2000", 5), ("distance", 60)])
def test_remembered_colours_are_sorted_as_each_pixel_alone_would_be(path, match, classes):
    """A large picture gets a table of its colours, and its strips do not."""
    pixels = np.tile(photograph(), (4, 3, 1))
    pixels ^= noise(*pixels.shape[:2], 3) >> 6
    colors = " ".join(f"#{bytes(c).hex()}" for c in pixels[100, 7 : 7 * classes + 7 : 7])
    options = dict(colors=colors, match=match, tolerance=15, out=4)
    whole = path.run("palette", pixels, **options)
    strips = [path.run("palette", strip, **options) for strip in np.array_split(pixels, 12)]
    assert whole.counts == np.sum([strip.counts for strip in strips], 0).tolist()
    assert np.array_equal(whole.pixels, np.vstack([strip.pixels for strip in strips]))
    assert whole.other > 0 and sum(whole.counts) > 0
