"""Sizes and values at the edge of what can be."""

import numpy as np
import pytest

from support import reference
from support.engine import EngineError
from support.pictures import noise


@pytest.mark.parametrize(
    "shape", [(1, 1), (1, 500000), (900, 1), pytest.param((500000, 1), marks=pytest.mark.slow)]
)
def test_a_single_pixel_row_or_column(path, shape):
    pixels = noise(*shape, 3)
    setup = {"max_buffer": 1 << 20}
    result = path.run("sobel", pixels, out=1, border="wrap", setup=setup)
    reference.assert_same(result.pixels, reference.edges(pixels, border="wrap"))
    reference.assert_same(path.run("hog", pixels, out=1).pixels, reference.hog_magnitude(pixels))
    result = path.run("count", pixels, color="#000", tolerance=127, setup=setup)
    assert (result.count, result.total) == ((pixels < 128).all(-1).sum(), pixels.size / 3)


# 256 x 257 copies of a tile of 256 x 256.
PAST_32_BITS = {"full_width": 65536, "full_height": 65792}


@pytest.mark.slow
def test_counts_of_more_than_2_to_the_32_pixels(builtin):
    tile = np.zeros((256, 256), np.uint8)
    tile[7, 9] = 255
    copies = 256 * 257
    result = builtin.run("count", tile, color="#000", setup=PAST_32_BITS)
    assert (result.count, result.total) == (65535 * copies, 65536 * copies)
    assert result.count > 2**32
    assert builtin.run("palette", tile, colors="#000", setup=PAST_32_BITS).counts == [
        65535 * copies
    ]
    assert builtin.run("palette", tile, setup=PAST_32_BITS).counts == [65535 * copies, copies]


@pytest.mark.slow
def test_edges_of_more_than_2_to_the_32_pixels(builtin):
    tile = noise(256, 256)
    result = builtin.run(
        "sobel", tile, out=1, border="wrap", gain=0.2, setup=PAST_32_BITS | {"discard": True}
    )
    reference.assert_same(result.pixels, reference.edges(tile, border="wrap", gain=0.2))


@pytest.mark.parametrize("bad", [np.nan, np.inf, -np.inf])
@pytest.mark.parametrize(
    "name, options, reach",
    [
        ("sobel", {}, 1),
        ("sobel", {"normalize": True}, 1),
        ("sobel", {"output": "direction", "smooth": 1}, 5),
        ("sobel", {"output": "line-art", "channels": "strongest"}, 1),
        ("hog", {}, 1),
        ("hog", {"output": "glyphs"}, 4),
        ("count", {"match": "ciede2000", "color": "#808080", "tolerance": 20}, 0),
        ("count", {"match": "rgb-range", "color": "#000"}, 0),
        ("resample", {"method": "area"}, 0),
    ],
)
def test_nan_and_infinity_stay_local(path, bad, name, options, reach):
    clean = noise(40, 48, 3, np.float32) / 2
    clean[2:6, 2:6] = 1  # the strongest edge is elsewhere
    spoilt = clean.copy()
    spoilt[20, 28, 1] = bad
    results = [path.run(name, pixels, out=4, **options) for pixels in (clean, spoilt)]
    far = np.ones((40, 48), bool)
    far[20 - reach : 21 + reach, 28 - reach : 29 + reach] = False
    assert np.array_equal(results[0].pixels[far], results[1].pixels[far])
    if name == "count":
        assert results[1].pixels[20, 28, 3] == 0
    if name == "hog":
        assert results[1].angle == pytest.approx(results[0].angle, abs=3)


@pytest.mark.parametrize("bad", [np.nan, np.inf])
def test_a_descriptor_and_a_census_survive_nan_and_infinity(path, tmp_path, bad):
    pixels = np.full((32, 32), 0.5, np.float32)
    pixels[10, 10] = bad
    path.run("hog", pixels, descriptor_file=tmp_path / "d.npy", sqrt=True)
    assert not np.load(tmp_path / "d.npy").any()
    census = path.run("palette", pixels, top=1)
    assert (census.counts, census.other, census.total) == ([1023], 1, 1024)


def test_a_cap_that_nothing_fits_is_a_clear_error(path):
    with pytest.raises(EngineError, match="allows 100 .see TESSERA_MAX_BUFFER"):
        path.run("sobel", noise(9, 9), out=1, setup={"max_buffer": 100})
