"""Which pixels are which object: labelling, filling holes and splitting."""

import numpy as np
import pytest
from scipy import ndimage

from support import objects
from support.engine import EngineError
from support.objects import LIGHT, NEIGHBORS, blobs, grains, gray, light_unless_matched, winding
from support.pictures import deepen, noise

SMALL_BANDS = dict(strip_rows=8, strip_bytes=1 << 12)


@pytest.fixture
def label(tmp_path):
    def run(path, pixels, **options):
        file = tmp_path / "labels.npy"
        result = path.run("objects", pixels, labels_file=file, **light_unless_matched(options))
        labels = np.load(file)
        assert labels.dtype == np.int32 and labels.max() == result.objects
        assert np.bincount(labels.ravel())[1:].tolist() == result.sizes
        return labels

    return run


def seeded_masks(number, most):
    """Sizes cluster around the ends of words, and of runs."""
    random = np.random.default_rng(number)
    for seed in range(number):
        height, width = random.integers(1, most), random.choice([1, 2, 63, 64, 65, 128, 257, most])
        yield blobs(height, width, random.choice([0, 0.7, 2, 4]), random.uniform(0.1, 0.9), seed)


@pytest.mark.parametrize("connectivity", NEIGHBORS)
@pytest.mark.parametrize("fill", [False, True])
def test_labels_are_scipys(path, label, connectivity, fill):
    for i, mask in enumerate(seeded_masks(40, 300)):
        options = dict(
            connectivity=connectivity, fill_holes=fill, setup=SMALL_BANDS if i % 2 else {}
        )
        filled = ndimage.binary_fill_holes(mask) if fill else mask
        expected, _ = ndimage.label(filled, NEIGHBORS[connectivity])
        np.testing.assert_array_equal(label(path, gray(mask), **options), expected)


@pytest.mark.parametrize("dtype, level", [(np.uint16, 30000), (np.float32, 0.5)])
def test_labels_at_other_depths(path, label, dtype, level):
    mask = blobs(70, 333, 2)
    found = label(path, deepen(np.dstack([gray(mask)] * 3), dtype), level_from=level)
    np.testing.assert_array_equal(found, ndimage.label(mask, NEIGHBORS["eight"])[0])


@pytest.mark.parametrize("connectivity", NEIGHBORS)
@pytest.mark.parametrize("tolerance, percent", [(0, 0), (0.5, 0), (2, 0), (0.2, 20)])
def test_splitting_is_as_defined_and_erases_nothing(path, label, connectivity, tolerance, percent):
    for mask in [grains(90, 140, 40, 7), *seeded_masks(8, 40)]:
        if mask.all():
            continue
        options = dict(
            split=True, split_tolerance=tolerance, split_percent=percent, connectivity=connectivity
        )
        found = label(path, gray(mask), **options)
        np.testing.assert_array_equal(found > 0, mask)
        np.testing.assert_array_equal(
            found, objects.split(mask, tolerance, connectivity, 0, percent)
        )


def count_cells(builtin, pixels, setup, **options):
    launches = builtin.run("objects", pixels, setup=setup | dict(timed=True), **options).launches
    return sum(launch[0] == "split_columns" for launch in launches)


@pytest.mark.parametrize("connectivity", NEIGHBORS)
def test_splitting_cell_by_cell_is_as_defined(builtin, label, connectivity):
    options = dict(split=True, split_tolerance=0.5, connectivity=connectivity, **LIGHT)
    for seed in range(6):
        mask = grains(70, 110, 22, 5, seed) | blobs(70, 110, 1, 0.08, seed)
        setup = dict(threads=1 + seed % 2, cell_side=[3, 16, 40][seed % 3])
        assert count_cells(builtin, gray(mask), setup, **options) > 3
        found = label(builtin, gray(mask), setup=setup, **options)
        np.testing.assert_array_equal(found, objects.split(mask, 0.5, connectivity))


@pytest.mark.parametrize(
    "options",
    [
        dict(smooth=0.5, fill_holes=True),
        dict(smooth=1, threshold="local"),
        dict(smooth=1, flatten=15, threshold="otsu"),
        dict(smooth=1, within="match=threshold threshold=otsu smooth=4"),
        dict(smooth=0.5, area=(21, 33, 500, 300), mask=gray(blobs(400, 600, 30, 0.8))),
    ],
)
@pytest.mark.parametrize("threads", [1, 2])
def test_cells_give_the_labels_of_the_whole_picture(builtin, label, options, threads):
    light = ndimage.gaussian_filter(gray(grains(400, 600, 160, 9)) // 2 + noise(400, 600) // 3, 1)
    pixels, setup = np.dstack([light] * 3), dict(threads=threads, cell_side=50)
    options = dict(match="threshold", split=True, split_brightness=4, **options)
    expected = label(builtin, pixels, setup=dict(cell_side=600), **options)
    assert expected.max() > 60 and count_cells(builtin, pixels, setup, **options) > 20
    np.testing.assert_array_equal(label(builtin, pixels, setup=setup, **options), expected)


def test_long_objects_are_split_at_once_since_their_cells_would_overlap(builtin):
    y, x = np.mgrid[:300, :300]
    setup = dict(cell_side=16)
    assert count_cells(builtin, gray((x + y) % 8 < 3), setup, split=True, **LIGHT) == 1


def test_distances_reach_across_columns_without_background(path, label):
    mask = np.ones((16, 700), bool)
    mask[3, 100] = mask[12, 400] = mask[12, 690] = mask[8, 560] = False
    found = label(path, gray(mask), split=True)
    assert found.max() > 2
    np.testing.assert_array_equal(found, objects.split(mask))


@pytest.mark.parametrize("dark", [False, True])
def test_a_seam_parts_what_has_no_waist(path, label, dark):
    y, x = np.mgrid[-32:32, -48:48]
    mask = (x / 36) ** 2 + (y / 20) ** 2 < 1
    pixels = np.where(mask, np.where(abs(x) < 2, 130, 200), 20).astype(np.uint8)
    brightness = (pixels - 20) / (pixels[mask].mean() - 20)
    options = dict(match="threshold", split=True)
    pixels = 255 - pixels if dark else pixels
    assert label(path, pixels, **options).max() == 1
    found = label(path, pixels, split_brightness=8, **options)
    assert found.max() == 2 and found[32, 30] != found[32, 66]
    np.testing.assert_array_equal(
        found, objects.split(mask, extra=(brightness * 8 * 256).astype(int))
    )


@pytest.mark.parametrize("options", [{}, dict(fill_holes=True, split=True, split_brightness=3)])
def test_every_device_gives_the_same_labels(builtin, other_path, label, options):
    pixels = ndimage.gaussian_filter(noise(700, 900), 1.5)
    options = dict(match="threshold", threshold="otsu", smooth=1, **options)
    expected = label(builtin, pixels, **options)
    assert expected.max() > 300
    np.testing.assert_array_equal(label(other_path, pixels, setup=SMALL_BANDS, **options), expected)


@pytest.mark.parametrize("split", [False, True])
def test_nothing_everything_and_one_winding_line(path, label, split):
    options = dict(split=split, fill_holes=True)
    assert not label(path, np.zeros((300, 500), np.uint8), **options).any()
    assert (label(path, np.full((300, 500), 255, np.uint8), **options) == 1).all()
    for mask in (winding(900, 1201), winding(900, 1201).T):
        found = label(path, gray(mask), **options, split_tolerance=1)
        np.testing.assert_array_equal(found, mask)


@pytest.mark.slow
def test_a_million_objects(path, tmp_path):
    mask = np.random.default_rng(1).random((3000, 3000)) < 0.27
    options = dict(connectivity="four", labels_file=tmp_path / "labels.npy", setup=dict(brief=True))
    expected, number = ndimage.label(mask)
    assert path.run("objects", gray(mask), **LIGHT, **options).objects == number > 1e6
    np.testing.assert_array_equal(np.load(tmp_path / "labels.npy"), expected)


@pytest.mark.parametrize(
    "side, options, message",
    [
        (5000, {}, "There are 6250000 objects, and the limit is 5000000"),
        pytest.param(15000, {}, "details: 56250000 runs", marks=pytest.mark.slow),
        (16000, dict(split=True), "has 256 megapixels, and the limit for splitting objects is 250"),
        (50000, {}, "has 2500 megapixels, and the limit for counting objects is 2000"),
    ],
)
def test_limits_are_told(builtin, side, options, message):
    dots = np.zeros((100, 100), np.uint8)
    dots[::2, ::2] = 255
    with pytest.raises(EngineError, match=message):
        builtin.run(
            "objects", dots, setup=dict(full_width=side, full_height=side), **LIGHT, **options
        )


def test_a_selection_bounds_the_objects_and_their_edge(path, label):
    mask, selected = blobs(90, 200, 2), np.zeros((90, 200), bool)
    selected[10:80, 30:170] = True
    where = dict(mask=gray(selected), area=(30, 10, 140, 70))
    expected, _ = ndimage.label(mask & selected, NEIGHBORS["eight"])
    np.testing.assert_array_equal(label(path, gray(mask), **where), expected)
    expected[np.isin(expected, expected[selected ^ ndimage.binary_erosion(selected)])] = 0
    found = label(path, gray(mask), exclude_edge=True, **where)
    np.testing.assert_array_equal(found, objects.in_raster_order(expected))


def test_the_pieces_of_a_selection_are_as_they_were_in_the_picture(path, label):
    mask = np.pad(grains(60, 90, 14, 7), 9)
    options = dict(split=True, exclude_edge=True)
    expected = label(path, gray(mask), **options)
    where = dict(mask=gray(mask), area=(9, 9, 90, 60))
    found = label(path, noise(*mask.shape), match="all", **where, **options)
    np.testing.assert_array_equal(found, expected)
