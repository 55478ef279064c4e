"""The procedures take a layer that has live filters as it is seen."""

import numpy as np
import pytest

from live.client import needs_gimp_3
from support import pictures
from support.gimp import Code
from support.live_filters import append_filter

pytestmark = needs_gimp_3

PIXELS = pictures.noise(40, 50, 3)
PIXELS[5:15, 20:40] = (0, 255, 0)  # magenta, once it is inverted


def inverted(gimp, grouped=False):
    """An image, and a layer or group of it whose live filter inverts it."""
    image, layer = gimp.open(PIXELS)
    if grouped:
        group = gimp.group_layer_new(image, "group")
        gimp.image_insert_layer(image, group, 0, 0)
        gimp.image_reorder_item(image, layer, group, 0)
    drawable = group if grouped == "on the group" else layer
    append_filter(gimp, drawable, "gegl:invert-gamma")
    return image, group if grouped else layer, drawable


def count(gimp, image, drawable, **options):
    return gimp.run("count", image, drawable, device="builtin", target="none", **options).count


def filters_of(gimp, drawable):
    return np.atleast_1d(gimp.drawable_get_filters(drawable)).tolist()


@pytest.mark.parametrize("grouped", [False, "on the group", "on its layer"])
def test_the_filtered_pixels_are_read_and_the_filter_stays(gimp, grouped):
    image, drawable, holder = inverted(gimp, grouped)
    before = filters_of(gimp, holder), gimp.get_images()
    assert count(gimp, image, drawable) == 200
    assert (filters_of(gimp, holder), gimp.get_images()) == before


@pytest.mark.parametrize("grouped", [False, "on its layer"])
def test_the_right_layer_is_read_among_others(gimp, grouped):
    image, _, layer = inverted(gimp, grouped)
    for parent in {0, max(gimp.item_get_parent(layer), 0)}:
        other = gimp.layer_new(image, "other", 50, 40, Code("RGB-IMAGE"), 100, 0)
        gimp.image_insert_layer(image, other, parent, 0)
    assert count(gimp, image, layer) == 200


def test_a_hidden_filter_is_not_applied(gimp):
    image, layer, _ = inverted(gimp)
    gimp.drawable_filter_set_visible(filters_of(gimp, layer)[0], False)
    assert count(gimp, image, layer) == 0
    assert count(gimp, image, layer, color="#00ff00") == 200


def test_a_hidden_locked_and_moved_layer_is_read_through_a_selection(gimp):
    image, layer, _ = inverted(gimp)
    gimp.layer_set_offsets(layer, -10, 4)
    gimp.item_set_visible(layer, False)
    gimp.item_set_lock_content(layer, True)
    gimp.image_select_rectangle(image, Code("CHANNEL-OP-REPLACE"), 0, 0, 15, 12)
    assert count(gimp, image, layer) == 5 * 3


def test_a_groups_mask_and_opacity_are_left_out_as_a_layers_are(gimp):
    image, group, _ = inverted(gimp, "on the group")
    gimp.layer_set_opacity(group, 10)
    gimp.layer_add_mask(group, gimp.layer_create_mask(group, Code("ADD-MASK-BLACK")))
    assert count(gimp, image, group) == 200


@pytest.mark.parametrize("alpha", [True, False])
def test_transparency_that_a_filter_makes_is_seen(gimp, alpha):
    image, layer = gimp.open(PIXELS)
    if alpha:
        gimp.layer_add_alpha(layer)
    append_filter(gimp, layer, "tessera:color-match", color="#00ff00")
    result = gimp.run("count", image, layer, device="builtin", target="none", color="#00ff00")
    assert (result.count, result.total) == (200, 200)


@pytest.mark.parametrize("selected", [False, True])
def test_replace_merges_the_filter_and_applies_it_once(gimp, builtin, selected):
    image, layer, _ = inverted(gimp)
    expected = builtin.run("sobel", 255 - PIXELS, out=3, output="x").pixels.copy()
    if selected:
        gimp.image_select_rectangle(image, Code("CHANNEL-OP-REPLACE"), 0, 0, 30, 40)
        expected[:, 30:] = 255 - PIXELS[:, 30:]
    result = gimp.run("sobel", image, layer, device="builtin", target="replace", output="x")
    assert [result.layer] == np.atleast_1d(gimp.layers(image)).tolist() == [layer]
    assert filters_of(gimp, layer) == []
    np.testing.assert_array_equal(gimp.pixels(layer), expected)
