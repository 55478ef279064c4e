"""plug-in-tessera-scale-bar."""

import numpy as np
import pytest
from scipy import ndimage

from support.gimp import Gimp, GimpError
from support.pictures import noise
from support.scenes import discs


def add_bar(gimp, image, layer, **options):
    """Returns the group, its length, unit and pixels, and then its parts from the top down."""
    group, *values = gimp.eval(gimp.filter_code("scale-bar", image, layer, **options))
    parts = gimp.item_get_children(group)
    return group, values, parts if gimp.three else parts[1]


def seen(gimp, image):
    return gimp.pixels(gimp.layer_new_from_visible(image, image, "seen"))[..., 0]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (dict(pixel_size="0.325um"), [50, "um", 154]),
        (dict(pixel_size="1.1nm"), [100, "nm", 91]),
        (dict(pixel_size="9um"), [1, "mm", 111]),
        (dict(pixel_size="1in/300"), [1, "cm", 118]),
        (dict(pixel_size="30m"), [5, "km", 167]),
        (dict(pixel_size="1in/300", unit="in"), [0.5, "in", 150]),
        (dict(pixel_size="0.325um", length=25), [25, "um", 77]),
    ],
)
def test_the_bar_has_a_round_length_and_just_so_many_pixels(gimp, options, expected):
    image, layer = gimp.open(np.zeros((400, 600), np.uint8))
    _, values, _ = add_bar(gimp, image, layer, **options)
    assert values == expected
    boxes = ndimage.find_objects(ndimage.label(seen(gimp, image) == 255)[0])
    rows, columns = max(boxes, key=lambda box: box[1].stop - box[1].start)
    assert columns.stop - columns.start == expected[2] and rows.start > 350 and columns.stop > 540
    assert len(boxes) > 3


@pytest.mark.parametrize(
    ("ground", "level", "parts"),
    [
        (np.full((400, 600, 3), 230, np.uint8), 0, 2),
        (noise(40, 60).repeat(10, 0).repeat(10, 1), None, 3),
    ],
)
def test_it_can_be_read_on_any_ground(gimp, ground, level, parts):
    image, layer = gimp.open(ground)
    _, _, layers = add_bar(gimp, image, layer, pixel_size="1um", corner="top-left")
    (x, y), shown = gimp.offsets(layers[1]), seen(gimp, image).astype(int)
    assert len(layers) == parts and max(x, y) < 60
    assert level in (None, shown[y, x]) and abs(shown[y, x] - shown[y, x - 2]) > 200


def test_it_takes_the_images_scale_and_is_not_counted(gimp):
    image, layer = gimp.open(discs())
    with pytest.raises(GimpError, match="has no scale, and a scale bar needs one"):
        add_bar(gimp, image, layer)
    gimp.set_scale(image, layer, pixels=100, length=1, unit="mm")
    with pytest.raises(GimpError, match="4 mm would be 400 pixels long, and the picture is 300"):
        add_bar(gimp, image, layer, length=4, unit="mm")
    assert gimp.layers(image) == [layer]
    assert add_bar(gimp, image, layer)[1] == [500, "um", 50]
    assert gimp.run("objects", image, layer, merged=True, target="none").count == 25 * 716


@pytest.mark.slow
def test_with_fonts_the_text_can_be_edited(tmp_path):
    with Gimp(tmp_path, ("gimp-console", "-i")) as gimp:
        image, layer = gimp.open(discs())
        _, _, (text, *_) = add_bar(gimp, image, layer, pixel_size="1um")
        assert gimp.text_layer_get_text(text) == "50 µm"


def test_a_layer_that_was_scaled_gets_no_bar(gimp):
    image, layer = gimp.open(discs())
    gimp.set_scale(image, layer, length=1, pixels=10)
    gimp.layer_scale(layer, 150, 150, False)
    with pytest.raises(GimpError, match="may have been scaled"):
        add_bar(gimp, image, layer)
