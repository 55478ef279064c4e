"""What is measured is the picture that the user sees, and a result is what they asked for."""

import numpy as np
import pytest

from support.batch import read_rows
from support.gimp import Code, GimpError
from support.scenes import DISC_PIXELS, discs


@pytest.mark.parametrize(
    "precision", ["U8-NON-LINEAR", "U8-LINEAR", "U16-NON-LINEAR", "FLOAT-LINEAR"]
)
def test_what_a_mask_hides_is_not_measured(gimp, precision):
    image, layer = gimp.open(discs())
    if precision != "U8-NON-LINEAR":
        gimp.convert(image, precision)
    gimp.image_resize(image, 320, 200, 0, -60)
    gimp.image_select_rectangle(image, Code("CHANNEL-OP-REPLACE"), 0, 0, 120, 180)
    gimp.layer_add_mask(layer, gimp.layer_create_mask(layer, Code("ADD-MASK-SELECTION")))
    gimp.selection_none(image)
    assert gimp.run("objects", image, layer).sizes == [DISC_PIXELS] * 6
    gimp.layer_set_apply_mask(layer, False)
    assert gimp.run("objects", image, layer, target="none").objects == 25
    group = gimp.group_layer_new(image, "group") if gimp.three else gimp.layer_group_new(image)
    gimp.image_insert_layer(image, group, 0, 0)
    gimp.image_reorder_item(image, layer, group, 0)
    gimp.image_select_rectangle(image, Code("CHANNEL-OP-REPLACE"), 0, 0, 60, 120)
    gimp.layer_add_mask(group, gimp.layer_create_mask(group, Code("ADD-MASK-SELECTION")))
    gimp.selection_none(image)
    for measured in (layer, group):
        assert gimp.run("objects", image, measured, target="none").objects == 2


def test_our_own_outlines_are_not_measured(gimp, batch, tmp_path):
    image, layer = gimp.open(np.dstack([discs()] * 3))
    for _ in range(2):
        assert gimp.run("objects", image, layer, merged=True).sizes == [DISC_PIXELS] * 25
    file = tmp_path / "a.xcf"
    gimp.xcf_save(1, image, *([file] if gimp.three else [layer, file, file]))
    batch("objects", input=file, csv=tmp_path / "t.csv")
    rows = read_rows(tmp_path / "t.csv")
    assert [(int(row["count"]), row["mean"]) for row in rows] == [(DISC_PIXELS, "200")] * 25


@pytest.mark.parametrize(
    "name, is_result",
    [
        ("Objects: 31, with 116.312 cm²", True),
        ("Objets\u00a0: 3, avec 5 px #1", True),
        ("Gefunden: 12", True),
        ("luma > 99: 120 of 900 pixels, 13.3%, 1 cm²", True),
        ("Palette: 5 von 9 Pixeln in 2 Klassen", True),
        ("Objects: 31, by hand", False),
        ("Found: 12 seeds", False),
    ],
)
def test_the_outlines_of_the_second_release_are_known_by_their_name(gimp, name, is_result):
    image, layer = gimp.open(discs())
    cover = gimp.layer_copy(layer, *([] if gimp.three else [False]))
    gimp.image_insert_layer(image, cover, 0, 0)
    gimp.drawable_fill(cover, Code("FILL-WHITE"))
    gimp.item_set_name(cover, name)
    found = gimp.run("objects", image, layer, merged=True, target="none")
    assert found.objects == (25 if is_result else 0)


def test_the_lowest_layer_is_a_picture_whatever_its_name(gimp):
    image, layer = gimp.open(discs())
    gimp.item_set_name(layer, "Objects: 25, with 2025 px")
    clear = gimp.layer_copy(layer, *([] if gimp.three else [False]))
    gimp.image_insert_layer(image, clear, 0, 0)
    gimp.item_set_name(clear, "Notes")
    gimp.layer_add_alpha(clear)
    gimp.drawable_fill(clear, Code("FILL-TRANSPARENT"))
    assert gimp.run("objects", image, layer, merged=True, target="none").objects == 25


@pytest.mark.parametrize(
    "name, options",
    [
        ("walk", dict(steps=900, ink="#16245a")),
        ("walk", dict(steps=900, style="time", gradient="Incandescent")),
        ("ink", dict(ink="#16245a")),
    ],
)
def test_a_drawing_in_colour_of_a_grey_image_is_a_new_image(gimp, name, options):
    image, layer = gimp.open(discs(250, 20))
    drawn = gimp.run(name, image, layer, **options).layer
    assert gimp.item_get_image(drawn) != image
    assert np.ptp(gimp.pixels(drawn)[..., :3].astype(int), axis=2).max() > 30


def test_a_path_is_limited_by_the_points_that_it_really_has(gimp):
    image, layer = gimp.open(discs(255, 0))
    options = dict(directions="free", start="random", guide="flow", walkers=20000, steps=36)
    gimp.run("walk", image, layer, lift=True, path=True, **options)
    assert len(gimp.image_get_paths(image) if gimp.three else gimp.image_get_vectors(image)[1]) == 1
    with pytest.raises(GimpError, match="limit for path"):
        gimp.run("walk", image, layer, shading=0, path=True, **options)


def test_a_vector_layer_is_not_replaced(gimp):
    if gimp.version < (3, 2):
        pytest.skip("vector layers came with GIMP 3.2")
    image, _ = gimp.open(discs())
    path = gimp.path_new(image, "line")
    gimp.path_bezier_stroke_new_ellipse(path, 100, 100, 50, 30, 0)
    gimp.image_insert_path(image, path, 0, 0)
    layer = gimp.vector_layer_new(image, path)
    gimp.image_insert_layer(image, layer, 0, 0)
    with pytest.raises(GimpError, match="from a path or a linked file"):
        gimp.run("resample", image, layer, width=50, target="replace")


def test_the_mask_of_a_layer_that_is_smaller_than_its_image_can_be_measured(gimp):
    image, layer = gimp.open(discs(0, 255))
    gimp.image_resize(image, 400, 400, 20, 30)
    mask = gimp.layer_create_mask(layer, Code("ADD-MASK-COPY"))
    gimp.layer_add_mask(layer, mask)
    assert gimp.run("objects", image, mask, target="none").sizes == [DISC_PIXELS] * 25
