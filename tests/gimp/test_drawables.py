"""Every kind of drawable in, and every target out."""

import numpy as np
import pytest

from support import reference, walks
from support.gimp import Code, GimpError
from support.pictures import noise, photograph

RGB, GRAY, INDEXED = range(3)
REPLACE = Code("CHANNEL-OP-REPLACE")
PICTURE = photograph()[60:200, 150:330]
EDGES = reference.edges(PICTURE)


def base_type(gimp, image):
    return (gimp.image_get_base_type if gimp.three else gimp.image_base_type)(image)


def edges_of(gimp, image, drawable, **options):
    return np.atleast_3d(gimp.pixels(gimp.run("sobel", image, drawable, **options).layer))[..., 0]


def put_in_group(gimp, image, layer):
    group = gimp.group_layer_new(image, "group") if gimp.three else gimp.layer_group_new(image)
    gimp.image_insert_layer(image, group, 0, 0)
    gimp.image_reorder_item(image, layer, group, 0)
    return group


@pytest.mark.parametrize("dtype", [np.uint8, np.uint16])
@pytest.mark.parametrize("channels", [1, 2, 3, 4])
def test_grey_and_rgb_with_and_without_alpha(gimp, channels, dtype):
    pixels = noise(131, 260, channels, dtype)
    image, layer = gimp.open(pixels[..., [0, 0, 0, 1]] if channels == 2 else pixels)
    if channels == 2:
        gimp.image_convert_grayscale(image)
        pixels = gimp.pixels(layer)[..., [0, 3]]
    assert np.array_equal(edges_of(gimp, image, layer, gain=0.2), reference.edges(pixels, gain=0.2))


@pytest.mark.parametrize("curve", ["LINEAR", "NON-LINEAR"])
@pytest.mark.parametrize("kind", ["U8", "U16", "U32", "HALF", "FLOAT", "DOUBLE"])
def test_every_precision_shows_the_same_edges(gimp, kind, curve):
    bright = PICTURE // 2 + 128  # 8 linear bits cannot hold shadows
    image, layer = gimp.open(bright)
    if (kind, curve) != ("U8", "NON-LINEAR"):
        gimp.convert(image, f"{kind}-{curve}")
    result = gimp.run("sobel", image, layer, output="x")
    seen = gimp.pixels(result.layer)[..., 0]
    seen = seen / (257 if seen.dtype == np.uint16 else 1)
    assert np.abs(seen - reference.edges(bright, output="x")).max() <= (2 if kind == "U8" else 1.3)


def test_stored_values_of_a_linear_image_are_taken_as_they_are(gimp):
    step = np.full((8, 8), 32768, np.uint16)
    step[:, 4:] = 65535
    image, layer = gimp.open(step)
    gimp.convert(image, "FLOAT-LINEAR")
    stored = 4 * (1 - 0.21405) * 0.25  # half in sRGB is 0.214 in linear light
    seen = edges_of(gimp, image, layer, values="stored", gain=0.25)[4, 4] / 65535
    assert seen == pytest.approx(1.055 * stored ** (1 / 2.4) - 0.055, abs=1e-3)
    assert edges_of(gimp, image, layer, gain=0.25)[4, 4] / 65535 == pytest.approx(0.5, abs=1e-3)


def test_an_indexed_image_gets_a_new_image(gimp):
    image, layer = gimp.open(PICTURE)
    gimp.image_convert_indexed(image, 0, 0, 32, False, False, "")
    result = gimp.run("sobel", image, layer)
    assert gimp.layers(image) == [layer]
    assert base_type(gimp, gimp.item_get_image(result.layer)) == RGB
    gimp.image_convert_rgb(flat := gimp.image_duplicate(image))
    assert np.array_equal(
        gimp.pixels(result.layer)[..., 0], reference.edges(gimp.pixels(gimp.layers(flat)[0]))
    )
    with pytest.raises(GimpError, match="cannot hold"):
        gimp.run("sobel", image, layer, target="replace")


def test_in_a_grey_image_a_hue_wheel_gets_a_new_image_and_ink_turns_grey(gimp):
    image, layer = gimp.open(PICTURE[..., 1])
    wheel = gimp.run("sobel", image, layer, output="direction").layer
    assert base_type(gimp, gimp.item_get_image(wheel)) == RGB
    assert np.ptp(gimp.pixels(wheel), axis=-1).max() == 255
    mask = gimp.run("count", image, layer, match="hsv-range").layer
    assert gimp.item_get_image(mask) == image
    assert gimp.pixels(mask)[0, 0].tolist() == [150, 150, 150, 255]


@pytest.mark.parametrize("x, y", [(30, 20), (-40, -25)])
def test_an_offset_layer_with_a_soft_selection(gimp, x, y):
    image, layer = gimp.open(PICTURE)
    gimp.layer_set_offsets(layer, x, y)
    gimp.image_select_ellipse(image, REPLACE, 10, 5, 150, 100)
    gimp.selection_feather(image, 5)
    filled = gimp.layer_new_from_visible(image, image, "coverage")
    gimp.image_insert_layer(image, filled, 0, 0)
    gimp.drawable_fill(filled, Code("FILL-TRANSPARENT"))
    gimp.drawable_edit_fill(filled, Code("FILL-WHITE"))
    coverage = gimp.pixels(filled)[..., 3]
    _, left, top, right, bottom = gimp.selection_bounds(image)
    left, top, right, bottom = max(left, x), max(top, y), min(right, x + 180), min(bottom, y + 140)

    result = gimp.run("sobel", image, layer).layer
    picture = gimp.pixels(result)
    assert gimp.offsets(result) == (left, top)
    assert np.array_equal(picture[..., 0], EDGES[top - y : bottom - y, left - x : right - x])
    assert np.array_equal(picture[..., 3], coverage[top:bottom, left:right])
    total = gimp.run("count", image, layer, target="none").total
    assert total == (coverage[top:bottom, left:right] >= 128).sum()


@pytest.mark.parametrize("width", [40, 170])
def test_two_passes_over_a_small_and_a_large_selection(gimp, width):
    """For the large one, the plug-in keeps a copy of the layer."""
    image, layer = gimp.open(PICTURE)
    gimp.layer_set_offsets(layer, -3, 4)
    gimp.image_select_rectangle(image, REPLACE, 2, 10, width, 120)
    gx, gy = reference.gradients(PICTURE, "hog", "strongest")[:, 6:126, 5 : 5 + width, 0]
    strength = reference.whole(gx**2 + gy**2)
    result = gimp.pixels(gimp.run("hog", image, layer).layer)
    assert np.array_equal(result[..., 0], reference.floor_root(strength * 255**2, strength.max()))


def test_a_selection_that_misses_the_layer(gimp):
    image, layer = gimp.open(PICTURE)
    gimp.layer_set_offsets(layer, 300, 0)
    gimp.image_select_rectangle(image, REPLACE, 0, 0, 10, 10)
    result = gimp.run("count", image, layer, match="hsv-range", target="none")
    assert (result.count, result.total, result.percent) == (0, 0, 0)
    with pytest.raises(GimpError, match="does not touch"):
        gimp.run("sobel", image, layer)


def test_a_new_layer_goes_right_above_its_source(gimp):
    image, layer = gimp.open(PICTURE)
    group = put_in_group(gimp, image, layer)
    first, second = (gimp.run("sobel", image, layer).layer for _ in range(2))
    assert gimp.item_get_parent(first) == group
    assert [gimp.image_get_item_position(image, item) for item in (first, second, layer)] == [
        0,
        1,
        2,
    ]


def test_a_group_is_read_as_it_is_seen(gimp):
    image, layer = gimp.open(PICTURE)
    group = put_in_group(gimp, image, layer)
    assert np.array_equal(edges_of(gimp, image, group), EDGES)
    with pytest.raises(GimpError, match="layer group"):
        gimp.run("sobel", image, group, target="replace")


def test_merged_reads_the_visible_image(gimp):
    image, layer = gimp.open(PICTURE)
    top = gimp.run("count", image, layer, color="#000000", tolerance=60, highlight="#ff00ff")
    assert gimp.run("count", image, layer, target="none").count == 0
    assert gimp.run("count", image, layer, target="none", merged=True).count == 0
    # Without its mark and its name, the result is a layer like any other.
    gimp.item_detach_parasite(top.layer, "tessera-source")
    gimp.item_set_name(top.layer, "Painted")
    assert gimp.run("count", image, layer, target="none", merged=True).count == top.count > 0
    assert len(gimp.layers(image)) == 2


@pytest.mark.parametrize("kind", ["mask", "channel"])
def test_masks_and_channels_are_read_and_replaced(gimp, kind):
    gray = PICTURE[..., 1]
    image, layer = gimp.open(np.dstack([gray * 0] * 3 + [gray]))
    if kind == "mask":
        drawable = gimp.layer_create_mask(layer, Code("ADD-MASK-ALPHA"))
        gimp.layer_add_mask(layer, drawable)
    else:
        gimp.image_select_item(image, REPLACE, layer)
        drawable = gimp.selection_save(image)
        gimp.selection_none(image)
    assert np.array_equal(edges_of(gimp, image, drawable), reference.edges(gray))

    assert (
        gimp.run("count", image, drawable, color="#000000", tolerance=99, target="replace").layer
        == drawable
    )
    gimp.image_select_item(image, REPLACE, drawable)
    assert np.array_equal(gimp.pixels(gimp.image_get_selection(image))[..., 0], (gray <= 99) * 255)


def test_replace_leaves_one_layer_and_respects_the_selection(gimp):
    image, layer = gimp.open(PICTURE)
    gimp.image_select_rectangle(image, REPLACE, 20, 30, 100, 50)
    assert gimp.run("sobel", image, layer, target="replace").layer == layer
    expected = PICTURE.copy()
    expected[30:80, 20:120] = EDGES[30:80, 20:120, None]
    assert gimp.layers(image) == [layer]
    assert np.array_equal(gimp.pixels(layer), expected)


def test_replace_adds_the_alpha_that_line_art_needs(gimp):
    image, layer = gimp.open(PICTURE)
    gimp.layer_set_offsets(layer, 7, -3)
    gimp.run("sobel", image, layer, target="replace", output="line-art", low=100, high=100)
    assert gimp.layers(image) == [layer]
    strong = np.hypot(*reference.gradients(PICTURE))[..., 0] > 100
    assert np.array_equal(gimp.pixels(layer)[..., 3], strong * 255)


@pytest.mark.parametrize("locked", ["layer", "group"])
def test_a_locked_layer_is_not_replaced(gimp, locked):
    image, layer = gimp.open(PICTURE)
    gimp.item_set_lock_content(
        put_in_group(gimp, image, layer) if locked == "group" else layer, True
    )
    with pytest.raises(GimpError, match="are locked"):
        gimp.run("sobel", image, layer, target="replace")
    assert np.array_equal(edges_of(gimp, image, layer), EDGES)


def test_a_new_image_has_the_precision_and_resolution_of_the_old(gimp):
    image, layer = gimp.open(photograph(np.uint16, gray=True))
    gimp.image_set_resolution(image, 300, 150)
    gimp.image_clean_all(image)
    other = gimp.item_get_image(gimp.run("hog", image, layer, target="new-image").layer)
    assert other != image
    assert not gimp.image_is_dirty(image)
    assert gimp.image_get_precision(other) == gimp.image_get_precision(image)
    assert (base_type(gimp, other), gimp.image_get_resolution(other)) == (GRAY, [300, 150])


def test_resample_makes_a_new_image_of_the_same_real_size(gimp):
    image, layer = gimp.open(PICTURE)
    gimp.image_set_resolution(image, 300, 300)
    result = gimp.run("resample", image, layer, width=90, method="nearest", channels="gray").layer
    assert np.array_equal(gimp.pixels(result), reference.luma(PICTURE)[1::2, 1::2])
    assert gimp.image_get_resolution(gimp.item_get_image(result)) == [150, 150]


def test_resample_can_replace_a_layer(gimp):
    image, layer = gimp.open(PICTURE)
    name = gimp.item_get_name(layer)
    result = gimp.run("resample", image, layer, height=70, method="nearest", target="replace").layer
    assert gimp.layers(image) == [result]
    assert gimp.item_get_name(result) == name
    assert np.array_equal(gimp.pixels(gimp.image_flatten(image)), PICTURE[1::2, 1::2])


@pytest.mark.parametrize("target", ["new-layer", "replace", "none"])
def test_a_walk_in_a_ring_counts_the_pixels_that_it_draws(gimp, target):
    image, layer = gimp.open(np.full((100, 100, 3), 255, np.uint8))
    gimp.image_select_rectangle(image, REPLACE, 10, 10, 80, 80)
    gimp.image_select_rectangle(image, Code("CHANNEL-OP-SUBTRACT"), 30, 30, 40, 40)
    marked = walks.marks((80, 80), steps=20000, edge="wrap")[0] > 0
    inside = marked[20:60, 20:60].sum()
    result = gimp.run("walk", image, layer, steps=20000, edge="wrap", target=target)
    assert result.visited == marked.sum() - inside and inside > 0
    if target == "replace":
        assert (gimp.pixels(layer)[..., 0] == 0).sum() == result.visited
