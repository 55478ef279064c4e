"""The procedures take a layer that has live filters as it is seen."""

import numpy as np
import pytest

from live.client import HERE, needs_gimp_3
from support import pictures
from support.gimp import Code, GimpError
from support.live_filters import append_filter
from support.profile import gimp_version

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


def test_a_groups_mask_counts_and_its_opacity_does_not(gimp):
    image, group, _ = inverted(gimp, "on the group")
    gimp.layer_set_opacity(group, 10)
    assert count(gimp, image, group) == 200
    gimp.layer_add_mask(group, gimp.layer_create_mask(group, Code("ADD-MASK-BLACK")))
    assert count(gimp, image, group) == 0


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


def test_replace_refuses_to_lose_a_hidden_filter(gimp):
    image, layer, _ = inverted(gimp)
    append_filter(gimp, layer, "gegl:gaussian-blur")
    before = filters_of(gimp, layer)
    gimp.drawable_filter_set_visible(before[0], False)
    with pytest.raises(GimpError, match="has a hidden live filter"):
        gimp.run("sobel", image, layer, target="replace")
    assert filters_of(gimp, layer) == before

    gimp.drawable_filter_set_visible(before[1], False)
    gimp.run("sobel", image, layer, target="replace")
    assert filters_of(gimp, layer) == before


def shadowed(gimp, shift):
    """A white square of 60 at (50, 70) with a sharp black shadow, and the canvas that shows."""
    image, layer = gimp.open(np.full((60, 60, 4), 255, np.uint8))
    gimp.image_resize(image, 200, 200, 50, 70)
    x, y = shift
    append_filter(gimp, layer, "gegl:dropshadow", x=float(x), y=float(y), radius=0.0, opacity=1.0)
    canvas = np.zeros((200, 200, 4), np.uint8)
    canvas[70 + y : 130 + y, 50 + x : 110 + x] = (0, 0, 0, 255)
    canvas[70:130, 50:110] = 255
    return image, layer, canvas


def on_canvas(gimp, layer):
    (x, y), pixels = gimp.offsets(layer), gimp.pixels(layer)
    canvas = np.zeros((200, 200, 4), np.uint8)
    canvas[y : y + pixels.shape[0], x : x + pixels.shape[1]] = pixels * (pixels[..., 3:] > 0)
    return canvas


def is_black(canvas):
    return (canvas == (0, 0, 0, 255)).all(-1)


each_shift = pytest.mark.parametrize("shift", [(-20, -20), (20, 20), (20, -20)])


@each_shift
def test_what_a_filter_draws_outside_the_layer_is_counted_in_its_place(gimp, shift):
    image, layer, canvas = shadowed(gimp, shift)
    gimp.layer_set_opacity(layer, 30)
    gimp.layer_add_mask(layer, gimp.layer_create_mask(layer, Code("ADD-MASK-BLACK")))
    assert gimp.run("count", image, layer, target="none").total == 0
    gimp.layer_set_apply_mask(layer, False)
    result = gimp.run("count", image, layer, device="builtin", color="#000000")
    assert (result.count, result.total) == (2000, 5600)
    assert np.array_equal(on_canvas(gimp, result.layer)[..., 3] > 0, is_black(canvas))


@each_shift
@pytest.mark.parametrize("selected", [False, True])
def test_replace_filters_what_was_seen_outside_the_layer(gimp, shift, selected):
    image, layer, canvas = shadowed(gimp, shift)
    expected = is_black(canvas)[..., None] * np.uint8([0, 255, 0, 255])
    if selected:
        gimp.image_select_rectangle(image, Code("CHANNEL-OP-REPLACE"), 0, 0, 80, 200)
        expected[:, 80:] = canvas[:, 80:]
    bounds = gimp.selection_bounds(image)
    gimp.run("count", image, layer, device="builtin", color="#000000", target="replace")
    assert (filters_of(gimp, layer), gimp.selection_bounds(image)) == ([], bounds)
    np.testing.assert_array_equal(on_canvas(gimp, layer), expected)


def test_replace_refuses_to_grow_a_layer_past_its_mask(gimp):
    image, layer, _ = shadowed(gimp, (-20, -20))
    gimp.layer_add_mask(layer, gimp.layer_create_mask(layer, Code("ADD-MASK-WHITE")))
    with pytest.raises(GimpError, match="reach outside it"):
        gimp.run("sobel", image, layer, target="replace")
    assert (len(filters_of(gimp, layer)), gimp.size(layer)) == (1, (60, 60))


@pytest.mark.skipif(gimp_version() < (3, 2), reason="channels have live filters from 3.2 on")
def test_a_channel_with_a_live_filter_is_read_and_not_a_layer(gimp):
    """Scripts cannot make one.  The file has a white channel with a live Gaussian blur."""
    image, _ = gimp.load(HERE / "channel-filter.xcf")
    [channel] = np.atleast_1d(gimp.image_get_channels(image)).tolist()
    assert len(filters_of(gimp, channel)) == 1
    result = gimp.run("count", image, channel, device="builtin", target="none", color="#ffffff")
    assert (result.count, result.total) == (10000, 10000)
