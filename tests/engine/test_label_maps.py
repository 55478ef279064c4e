"""match=labels, against scikit-image's regionprops."""

import numpy as np
import pytest
import tifffile
from scipy import ndimage, spatial
from skimage import measure, segmentation

from support import objects
from support.objects import LIGHT, blobs, gray, in_raster_order
from support.pictures import noise


@pytest.fixture
def measured(tmp_path):
    def run(path, pixels, **options):
        return objects.measured_by(
            path, tmp_path, pixels, match="labels", min_size="auto", **options
        )

    return run


def cells(seed, values):
    """Cells that touch.  If there are few values, each is in several places."""
    random = np.random.default_rng(seed)
    seeds = measure.label(random.random((120, 170)) < 0.004)
    names = np.r_[0, random.choice(values, seeds.max(), len(values) < seeds.max())]
    return names[segmentation.expand_labels(seeds, 7)] * ~blobs(120, 170, 1, 0.05, seed)


def hull_area(region):
    corners = (region.coords[:, None] + [(0, 0), (0, 1), (1, 0), (1, 1)]).reshape(-1, 2)
    return spatial.ConvexHull(corners).volume, spatial.distance.pdist(
        corners[spatial.ConvexHull(corners).vertices]
    ).max()


@pytest.mark.parametrize("dtype, most", [(np.uint8, 255), (np.uint16, 65535), (np.uint8, 20)])
def test_each_value_is_an_object_with_regionprops_measures(path, measured, dtype, most):
    pixels = cells(most, np.arange(1, most + 1)).astype(dtype)
    ours, rows, labels = measured(path, pixels)
    np.testing.assert_array_equal(labels, in_raster_order(pixels))
    by_value = {region.label: region for region in measure.regionprops(pixels)}
    regions = [by_value.pop(value) for value in ours["label"]]
    assert not by_value and rows[0]["mean"] == ""
    assert "separate pieces" in rows[0]["notes"] or most > 20
    boxes = np.c_[ours["top"], ours["left"]]
    moments = np.array([region.inertia_tensor_eigvals for region in regions]) + 1 / 12
    hulls, ferets = np.transpose([hull_area(region) for region in regions])
    pairs = [
        (ours["area"], [r.area for r in regions]),
        (np.c_[ours["y"], ours["x"]] - 0.5, [r.centroid for r in regions]),
        (np.c_[boxes, boxes + np.c_[ours["height"], ours["width"]]], [r.bbox for r in regions]),
        (ours["diameter"], [r.equivalent_diameter_area for r in regions]),
        (ours["perimeter_crofton"], [r.perimeter_crofton for r in regions]),
        (ours["major"] / ours["minor"], np.sqrt(np.divide(*moments.T))),
        (ours["solidity"], ours["area"] / hulls),
        (ours["feret"], ferets),
    ]
    for found, expected in pairs:
        np.testing.assert_allclose(found, expected, rtol=1e-9)


def test_the_perimeter_of_a_label_is_that_of_all_its_pieces(builtin, measured, tmp_path):
    mask = np.vstack([blobs(40, 90, 0), np.zeros((3, 90), bool), blobs(80, 90, 2, 0.55)])
    theirs = objects.measured_by(builtin, tmp_path, gray(mask))[0]["perimeter"]
    assert measured(builtin, gray(mask))[0]["perimeter"] == pytest.approx([theirs.sum()], rel=1e-12)


def test_colors_floats_limits_and_regions(builtin, measured):
    colors = np.zeros((4, 9, 3), np.uint8)
    colors[1, 1:3], colors[1, 3], colors[2:, 6:] = (1, 2, 3), (9, 9, 9), (255, 0, 0)
    assert list(measured(builtin, colors)[0]["label"]) == [0x010203, 9, 0xFF0000]
    assert list(measured(builtin, colors, exclude_edge=True, max_size=1)[0]["label"]) == [9]
    assert list(measured(builtin, colors, region="rect:2,0,5,4")[0]["count"]) == [1, 1, 2]
    floats = np.array([[0, -3, np.nan, 0.25, 1234567]], np.float32)
    assert list(measured(builtin, floats)[0]["label"]) == [-3, 0.25, 1234567]


@pytest.mark.parametrize("side, dtype", [(40, np.uint16), (520, np.uint32)])
def test_a_labels_file_may_be_a_tiff(builtin, tmp_path, side, dtype):
    mask = np.zeros((side, side), bool)
    mask[::2, ::2] = noise(side // 2, side // 2) > 2
    options = dict(labels_file=tmp_path / "l.TIF", pixel_size="0.5um", setup=dict(brief=True))
    builtin.run("objects", gray(mask), **LIGHT, **options)
    with tifffile.TiffFile(tmp_path / "l.TIF") as file:
        assert file.asarray().dtype == dtype and "unit" in file.imagej_metadata
        np.testing.assert_array_equal(file.asarray(), ndimage.label(mask)[0])
