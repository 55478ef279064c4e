"""plug-in-tessera-objects on open images."""

import numpy as np
import pytest
from scipy import ndimage

from support.batch import read_rows
from support.gimp import Code
from support.objects import NEIGHBORS, blobs, gray

SUBTRACT = Code("CHANNEL-OP-SUBTRACT")


@pytest.mark.parametrize("precision", [None, "U16-NON-LINEAR", "FLOAT-LINEAR"])
def test_what_it_returns_draws_and_selects(gimp, tmp_path, precision):
    mask = blobs(150, 280, 3)
    labels, number = ndimage.label(mask, NEIGHBORS["eight"])
    image, layer = gimp.open(np.dstack([gray(mask)] * 3))
    if precision:
        gimp.convert(image, precision)
    gimp.image_set_resolution(image, 254, 254)
    options = dict(side="above", min_size=1, unit="mm", csv=tmp_path / "o.csv", device="builtin")
    options |= dict(pixel_size="resolution")
    found = gimp.run("objects", image, layer, output="mask", select=True, **options)
    ys, xs = np.transpose(ndimage.center_of_mass(mask, labels, range(1, number + 1))) + 0.5
    assert (found.objects, found.count) == (number, mask.sum())
    assert found.area == pytest.approx(mask.sum() / 100)
    assert found.sizes == np.bincount(labels.ravel())[1:].tolist()
    assert found.xs == pytest.approx(xs) and found.ys == pytest.approx(ys)
    assert len(read_rows(tmp_path / "o.csv")) == number
    np.testing.assert_array_equal(gimp.pixels(found.layer)[..., 0] > 0, mask)
    again = gimp.run("objects", image, layer, match="all", min_size=1, target="none")
    assert again.sizes == found.sizes


def test_a_selection_that_was_corrected_by_hand(gimp):
    pixels = np.zeros((40, 60), np.uint8)
    pixels[5:15, 5:45] = pixels[25:35, 10:20] = 255
    image, layer = gimp.open(pixels)
    assert gimp.run("objects", image, layer, select=True).sizes == [400, 100]
    gimp.image_select_rectangle(image, SUBTRACT, 20, 0, 1, 20)
    found = gimp.run("objects", image, layer, match="all", exclude_edge=True)
    assert found.sizes == [150, 240, 100]
    assert gimp.item_get_image(found.layer) == image


def test_a_selection_ends_where_the_image_does(gimp):
    image, layer = gimp.open(np.zeros((40, 60), np.uint8))
    gimp.image_resize(image, 30, 20, -10, -10)
    gimp.selection_all(image)
    assert gimp.run("objects", image, layer, match="all", select=True).sizes == [600]


@pytest.mark.parametrize("name", ["count", "objects"])
def test_selecting_in_a_layer_that_reaches_past_the_image(gimp, name):
    image, layer = gimp.open(np.zeros((400, 600), np.uint8))
    gimp.image_resize(image, 30, 20, -200, -150)
    assert gimp.run(name, image, layer, match="all", select=True).count == 240000
    assert gimp.run("count", image, layer, match="all", target="none").count == 600


def test_a_picture_without_objects(gimp):
    image, layer = gimp.open(np.zeros((40, 60, 3), np.uint8))
    found = gimp.run("objects", image, layer, split=True, part="color=red")
    assert (found.objects, found.area, found.sizes) == (0, 0, [])
