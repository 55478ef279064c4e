"""`target=replace` changes the pixels, and loses nothing else."""

import numpy as np
import pytest

from support.gimp import Code, GimpError
from support.pictures import noise

PICTURE = noise(60, 80, 3)
HALVED = dict(width=40, method="nearest", target="replace")


def canvas(gimp, image):
    get = "get-" if gimp.three else ""
    return tuple(gimp.call(f"gimp-image-{get}{side}", image) for side in ("width", "height"))


def add_mask(gimp, image, layer):
    """It shows the left half of the layer."""
    gimp.image_select_rectangle(image, Code("CHANNEL-OP-REPLACE"), 0, 0, 40, 60)
    mask = gimp.layer_create_mask(layer, Code("ADD-MASK-SELECTION"))
    gimp.layer_add_mask(layer, mask)
    gimp.selection_none(image)
    return mask


def test_a_resampled_layer_keeps_its_mask_its_tag_and_its_locks(gimp):
    image, layer = gimp.open(PICTURE)
    mask = add_mask(gimp, image, layer)
    gimp.layer_add_alpha(layer)
    gimp.item_set_color_tag(layer, 3)
    gimp.item_set_lock_position(layer, True)
    gimp.layer_set_lock_alpha(layer, True)

    assert gimp.run("resample", image, layer, **HALVED).layer == layer
    assert (gimp.layer_get_mask(layer), gimp.size(mask), gimp.size(layer)) == (
        mask,
        (40, 30),
        (40, 30),
    )
    assert gimp.item_get_color_tag(layer) == 3
    assert gimp.item_get_lock_position(layer) and gimp.layer_get_lock_alpha(layer)
    shown = gimp.pixels(mask)[..., 0]
    assert (shown[:, :19] == 255).all() and (shown[:, 21:] == 0).all()
    gimp.layer_remove_mask(layer, Code("MASK-DISCARD"))
    assert np.array_equal(gimp.pixels(layer)[..., :3], PICTURE[1::2, 1::2])


def test_the_canvas_follows_the_resampled_layer_and_no_other(gimp):
    image, layer = gimp.open(PICTURE)
    other = gimp.layer_new_from_drawable(layer, image)
    gimp.image_insert_layer(image, other, 0, 0)
    gimp.layer_set_offsets(other, 460, 470)
    gimp.run("resample", image, layer, **HALVED)
    assert (canvas(gimp, image), gimp.offsets(other), gimp.size(other)) == (
        (40, 30),
        (460, 470),
        (80, 60),
    )


def test_a_layer_that_does_not_fill_the_canvas_stays_where_it_is(gimp):
    image, layer = gimp.open(PICTURE)
    gimp.image_resize(image, 200, 100, 30, 20)
    add_mask(gimp, image, layer)
    gimp.run("resample", image, layer, **HALVED)
    assert (canvas(gimp, image), gimp.offsets(layer)) == ((200, 100), (30, 20))


@pytest.mark.parametrize("before, channels, after", [(3, "rgba", 4), (4, "rgb", 3), (4, "keep", 4)])
def test_a_resampled_layer_has_the_channels_asked_for(gimp, before, channels, after):
    pixels = noise(60, 80, before)
    image, layer = gimp.open(pixels)
    gimp.run("resample", image, layer, channels=channels, **HALVED)
    assert bool(gimp.drawable_has_alpha(layer)) == (after == 4)
    kept = min(before, after)
    assert np.array_equal(gimp.pixels(layer)[..., :kept], pixels[1::2, 1::2, :kept])


def test_the_mask_of_a_locked_layer_is_refused(gimp):
    image, layer = gimp.open(PICTURE)
    mask = add_mask(gimp, image, layer)
    gimp.item_set_lock_content(layer, True)
    with pytest.raises(GimpError, match=f"pixels of '{gimp.item_get_name(mask)}' are locked"):
        gimp.run("sobel", image, mask, target="replace")


@pytest.mark.parametrize(
    "name, options",
    [("sobel", dict(output="line-art")), ("count", {}), ("walk", dict(transparent=True))],
)
def test_a_transparent_result_is_refused_where_alpha_is_locked(gimp, name, options):
    image, layer = gimp.open(PICTURE)
    gimp.layer_add_alpha(layer)
    gimp.layer_set_lock_alpha(layer, True)
    with pytest.raises(
        GimpError, match=f"alpha channel of '{gimp.item_get_name(layer)}' is locked"
    ):
        gimp.run(name, image, layer, target="replace", **options)
    assert np.array_equal(gimp.pixels(layer)[..., :3], PICTURE)
    assert gimp.run("sobel", image, layer, target="replace").layer == layer


def test_the_visible_image_replaces_only_the_part_of_a_layer_that_it_covers(gimp):
    image, layer = gimp.open(PICTURE)
    gimp.layer_set_offsets(layer, -30, 0)
    gimp.run(
        "walk", image, layer, steps=0, start="point", start_x=-5, merged=True, target="replace"
    )
    result = gimp.pixels(layer)
    assert np.array_equal(result[:, :30], PICTURE[:, :30]) and (result[:, 30:] == 255).all()
