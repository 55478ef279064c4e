"""Other channels within the objects, their grown zones, and their parts."""

import subprocess
from functools import partial

import numpy as np
import pytest
import tifffile
from scipy import ndimage
from skimage import measure, segmentation

from support import objects
from support.batch import read_rows
from support.engine import EngineError
from support.objects import assert_intensities, blobs, grains, gray, intensities
from support.pictures import DTYPES, deepen, noise, white


@pytest.fixture
def measured(tmp_path):
    return lambda path, pixels, **options: objects.measured_by(path, tmp_path, pixels, **options)


def stained(mask, dtype=np.uint8, seed=1):
    """The mask in red, and noise in the other two.  The options match the mask."""
    pixels = noise(*mask.shape, 3, dtype, seed).copy()
    pixels[..., 0] = mask * white(dtype)
    return pixels, dict(match="level-range", measure="red", level_from=white(dtype) / 2)


SHAPES = np.vstack([blobs(30, 300, 0), blobs(100, 300, 2), grains(100, 300, 30, 10)])


@pytest.mark.parametrize("dtype", DTYPES)
def test_intensities_are_scipys(path, measured, dtype):
    pixels, match = stained(SHAPES, dtype)
    options = dict(intensity="g=green b=band:3", setup=dict(strip_rows=37))
    ours, _, labels = measured(path, pixels, **match, **options)
    assert_intensities(ours, "g", intensities(pixels[..., 1], labels), atol=1e-12)
    assert_intensities(ours, "b", intensities(pixels[..., 2], labels), atol=1e-12)


def test_intensities_are_imagejs_with_redirect(builtin, measured, tmp_path):
    files = {dtype: tmp_path / f"{np.dtype(dtype).name}.tif" for dtype in DTYPES}
    tifffile.imwrite(tmp_path / "m.tif", gray(SHAPES))
    for dtype, file in files.items():
        tifffile.imwrite(file, stained(SHAPES, dtype)[0][..., 1])
    command = objects.java_command("Redirect", tmp_path, 128, tmp_path / "m.tif", *files.values())
    subprocess.run(command, input=b"\n", check=True, capture_output=True)
    names = dict(mean="Mean", sum="RawIntDen", min="Min", max="Max", sd="StdDev")
    for dtype, file in files.items():
        pixels, match = stained(SHAPES, dtype)
        ours = measured(builtin, pixels, intensity="g=green", **match)[0]
        theirs = objects.as_columns(file.with_suffix(".tif.csv").read_text())
        assert len(theirs["Mean"]) > 300
        expected = {figure: theirs[heading] for figure, heading in names.items()}
        assert_intensities(ours, "g", expected, rtol=1e-6, atol=1e-6)
        # Of whole numbers, ImageJ takes one of the middle two in place of their mean.
        alike = (ours["count"] % 2 == 1) | (dtype == np.float32)
        np.testing.assert_allclose(ours["g_median"][alike], theirs["Median"][alike], atol=1e-7)


@pytest.mark.parametrize("dtype", [np.uint8, np.uint16])
def test_mixtures_of_the_colors_and_stains(path, measured, dtype):
    mask = blobs(90, 130, 3)
    pixels, match = stained(mask, dtype)
    text = "y=luma c=chroma e=excess-green d=dab"
    ours, _, labels = measured(path, pixels, intensity=text, **match)
    r, g, b = np.moveaxis(pixels.astype(np.int64), 2, 0)
    luma = (19595 * r + 38470 * g + 7471 * b + 32768) >> 16
    for name, channel in dict(y=luma, c=np.ptp(pixels, 2), e=2 * g - r - b).items():
        assert_intensities(ours, name, intensities(channel, labels), atol=1e-9)
    density = -np.log10(np.maximum(pixels / white(dtype), 1e-6)) @ [-0.6898, 0.0236, 1.5095]
    assert_intensities(ours, "d", intensities(density, labels), rtol=1e-4, atol=1e-4)


@pytest.mark.parametrize("seed", range(12))
def test_medians_of_any_floats(builtin, measured, seed):
    random = np.random.default_rng(seed)
    pixels, match = stained(blobs(9 + seed, 40, 1.5, seed=seed), np.float32)
    kinds = [random.normal(0, 1e4, 999), random.integers(-2, 3, 999), [-1e30, 1e-30], [7]]
    pixels[..., 1] = random.choice(kinds[seed % 4], pixels.shape[:2])
    ours, _, labels = measured(builtin, pixels, intensity="g=green", **match)
    expected = intensities(pixels[..., 1], labels)
    assert_intensities(ours, "g", {k: expected[k] for k in ("median", "background", "min", "max")})


def test_the_background_is_what_is_examined_beside_all_but_specks(builtin, measured):
    mask = grains(120, 160, 14, 9) | (noise(120, 160) < 3)
    pixels, match = stained(mask, np.uint16)
    pixels[..., 1] = np.arange(mask.size).reshape(mask.shape)
    options = dict(min_size=20, exclude_edge=True, keep="x>60", region="rect:20,0,140,100")
    ours, _, _ = measured(builtin, pixels, intensity="g=green", **match, **options)
    inside = np.s_[:100, 20:]
    pieces = measure.label(mask[inside])
    large = (np.bincount(pieces.ravel()) >= 20)[pieces] & mask[inside]
    assert set(ours["g_background"]) == {np.median(pixels[..., 1][inside][~large])}


def test_pixels_without_a_number_are_left_out_and_told(builtin, measured, tmp_path):
    pixels = np.zeros((9, 9, 2), np.uint8)
    pixels[2:7, 2:7], pixels[4, 4] = (200, 255), (7, 0)
    ours, rows, _ = measured(builtin, pixels, intensity="v=luma", fill_holes=True)
    assert (ours["count"], ours["v_sum"], ours["v_min"]) == (25, 24 * 200, 200)
    assert rows[0]["v_background"] == "" and "have no number" in rows[0]["notes"]


def nearest_within(labels, distance):
    """scikit-image's growth, and where another label is just as near."""
    each = [ndimage.distance_transform_edt(labels != i) for i in range(1, labels.max() + 1)]
    first, second = np.sort(each, 0)[:2]
    return segmentation.expand_labels(labels, distance), (first == second) & (first <= distance)


@pytest.mark.parametrize("seed, distance", [(1, 1), (2, 4), (3, 13), (4, 90), (5, 1000)])
def test_objects_grow_up_to_their_neighbours(builtin, measured, seed, distance):
    mask = grains(150, 110, 12, 6, seed) | (noise(150, 110, seed=seed) < 1)
    pixels, match = stained(mask, np.uint16, seed)
    grown, tied = nearest_within(measure.label(mask), distance)
    # Pixels that two objects may claim are transparent, and so belong to neither.
    pixels, grown = np.dstack([pixels, deepen(gray(~tied), np.uint16)]), grown * ~tied
    text = "all=green own=inside:green rim=ring:green"
    ours, _, labels = measured(builtin, pixels, intensity=text, grow=distance, **match)
    np.testing.assert_array_equal(ours["grown_count"], np.bincount(grown.ravel())[1:])
    np.testing.assert_array_equal(ours["count"], np.bincount(labels.ravel())[1:])
    sums = partial(ndimage.sum_labels, pixels[..., 1], index=ours["object"])
    for name, zones in dict(all=grown, own=labels, rim=grown * ~mask).items():
        np.testing.assert_array_equal(ours[f"{name}_sum"], sums(zones))
    rest = pixels[..., 1][(grown == 0) & ~tied]
    np.testing.assert_equal(ours["all_background"][0], np.median(rest) if rest.size else np.nan)


def test_a_rejected_neighbour_keeps_its_ground_and_a_speck_does_not(builtin, measured):
    row = np.zeros((1, 40), np.uint8)
    row[0, :3] = row[0, 7:10] = row[0, 12] = 255
    row = np.repeat(row, 3, 0)
    options = dict(grow=10, min_size=4)
    assert measured(builtin, row, keep="x>5", **options)[0]["grown_count"] == 3 * (20 - 5)
    row[:, 0] = 0
    assert measured(builtin, row, max_size=7, **options)[0]["grown_count"] == 3 * 5


def test_the_pieces_of_a_selection_have_the_layer_around_them(builtin, measured):
    pixels, selection = noise(40, 50), np.zeros((40, 50), np.uint8)
    selection[10:15, 20:26] = 255
    options = dict(match="all", mask=selection, area=(20, 10, 6, 5), grow=3, intensity="v=luma")
    ours, _, labels = measured(builtin, pixels, **options)
    assert_intensities(ours, "v", intensities(pixels, segmentation.expand_labels(labels, 3)))


@pytest.mark.parametrize("connectivity", ["eight", "four"])
def test_the_pieces_of_a_part_are_counted_in_each_object(path, measured, connectivity):
    pixels, match = stained(grains(120, 160, 25, 11))
    part = "measure=band:2 level-from=170"
    options = dict(part=part, split=True, connectivity=connectivity)
    ours, _, labels = measured(path, pixels, **match, **options)
    within = [(labels == i) & (pixels[..., 1] >= 170) for i in ours["object"]]
    pieces = [ndimage.label(each, objects.NEIGHBORS[connectivity])[1] for each in within]
    assert list(ours["part_objects"]) == pieces and min(pieces) < max(pieces)
    assert list(ours["part_count"]) == [each.sum() for each in within]


def test_a_part_is_a_share_of_the_grown_object(builtin, measured):
    pixels = np.zeros((1, 20, 3), np.uint8)
    pixels[0, 8:12], pixels[0, 4:7, 1] = 255, 99
    ours, _, _ = measured(builtin, pixels, grow=3, part="color=#006300")
    assert (ours["part_count"], ours["part_percent"]) == (2, 20)


def test_sizes_are_summed_up_as_numpy_does(builtin, measured, tmp_path):
    options = dict(summary_csv=tmp_path / "s.csv", pixel_size="0.3um", unit="um", grid="1x2")
    ours, rows, _ = measured(builtin, gray(blobs(100, 200, 2)), **options)
    np.testing.assert_allclose(ours["diameter"], 2 * np.sqrt(ours["area"] / np.pi))
    for summary in read_rows(tmp_path / "s.csv"):
        own = np.array([row["region"] == summary["region"] for row in rows])
        found = [float(summary[name]) for name in ("sd_area", "d10", "d50", "d90")]
        percentiles = np.percentile(ours["diameter"][own], [10, 50, 90])
        assert found == pytest.approx([ours["area"][own].std(ddof=1), *percentiles], rel=1e-12)


@pytest.mark.parametrize(
    "options, message",
    [
        (dict(intensity="green"), "NAME=CHANNEL"),
        (dict(intensity="g=gren"), "Did you mean 'green'"),
        (dict(intensity="g=texture"), "names no channel"),
        (dict(intensity="g=band:0"), "names no channel"),
        (dict(intensity="g=band:2"), "no band 2"),
        (dict(intensity="g=green"), "this one is gray"),
        (dict(intensity="g=luma G=luma"), "given twice"),
        (dict(intensity="'a,b=luma'"), "cannot start the name"),
        (dict(intensity="-1=luma"), "cannot start the name"),
        (dict(intensity="g=file:dna"), "file:dna/gfp"),
        (dict(intensity="g=file:a/a"), "file:dna/gfp"),
        (dict(intensity="g=ring:luma"), "needs the option 'grow'"),
        (dict(part="measure=gren"), "Did you mean 'green'"),
        (dict(part="measure=band:1 color=red"), "needs a threshold"),
    ],
)
def test_what_cannot_be_measured_is_refused_even_without_objects(builtin, options, message):
    with pytest.raises(EngineError, match=message):
        builtin.run("objects", np.zeros((9, 9), np.uint8), **options)
