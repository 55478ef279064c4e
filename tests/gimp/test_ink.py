"""Line art as an illustrator goes on with it in GIMP."""

import numpy as np
import pytest

from support import drawings
from support.gimp import Code


@pytest.mark.parametrize("close_gaps", [0, 10])
def test_closed_gaps_hold_a_bucket_fill(gimp, close_gaps):
    cover = drawings.broken_outline(8, 3, np.random.default_rng(1))
    image, layer = gimp.open(drawings.photographed((cover, (25, 25, 35))))
    lines = gimp.run("ink", image, layer, device="builtin", close_gaps=close_gaps).layer
    gimp.context_push()
    gimp.context_set_defaults()
    gimp.context_set_antialias(False)
    gimp.context_set_sample_transparent(True)
    gimp.drawable_edit_bucket_fill(lines, Code("FILL-WHITE"), 150, 150)
    gimp.context_pop()
    filled = (gimp.pixels(lines) == 255).all(2)
    assert filled[100:200, 100:200].all()
    assert filled[0, 0] == (close_gaps == 0)


def names(gimp, image):
    return [gimp.item_get_name(layer) for layer in gimp.layers(image)]


def ring_on_transparency():
    cover = drawings.broken_outline(8, 3, np.random.default_rng(1))
    return np.uint8(np.dstack([0 * cover] * 3 + [255 * cover]))


def test_flats_go_under_the_lines_and_leave_them_alone(gimp):
    image, lines = gimp.open(ring_on_transparency())
    result = gimp.run("flats", image, lines, device="builtin")
    assert gimp.layers(image) == [lines, result.layer] and result.regions == 2
    assert np.array_equal(gimp.pixels(lines), ring_on_transparency())
    before = gimp.pixels(result.layer)
    assert before.shape[2] == 3 and (before[150, 150] != before[0, 0]).any()


def test_flats_take_the_colours_of_a_layer_of_dabs(gimp):
    image, lines = gimp.open(ring_on_transparency())
    dabs = np.zeros((300, 300, 4), np.uint8)
    dabs[140:150, 140:150] = (200, 120, 30, 255)
    _, other = gimp.open(dabs)
    layer = gimp.layer_new_from_drawable(other, image)
    gimp.image_insert_layer(image, layer, 0, 0)
    gimp.item_set_name(layer, "my dabs")
    colors = gimp.pixels(gimp.run("flats", image, lines, hints_layer="my dabs").layer)
    assert (colors[100:200, 100:200] == (200, 120, 30)).all() and (colors[:20] == 255).all()


def test_line_art_makes_flats_under_its_lines(gimp):
    image, layer = gimp.open(
        drawings.photographed((ring_on_transparency()[..., 3] / 255, (25,) * 3))
    )
    plain = gimp.pixels(gimp.run("ink", image, layer, target="new-image").layer)
    lines = gimp.run("ink", image, layer, flats=True).layer
    assert names(gimp, image)[:2] == ["Line Art", "Flats"] and gimp.layers(image)[::2] == [
        lines,
        layer,
    ]
    under = gimp.pixels(gimp.layers(image)[1])
    assert np.array_equal(gimp.pixels(lines), plain) and (under[..., 3] == 255).all()
    assert len(np.unique(under.reshape(-1, 4), axis=0)) == 2


@pytest.mark.parametrize("trace, radii", [("centerline", [60]), ("outline", [57, 63])])
def test_the_path_has_curves_that_lie_on_the_lines(gimp, trace, radii):
    t = np.linspace(0, 2 * np.pi, 200)
    cover = drawings.polylines((200, 200), [(100 + 60 * np.c_[np.cos(t), np.sin(t)], 6)])
    image, layer = gimp.open(np.uint8(255 - 255 * cover))
    gimp.layer_set_offsets(layer, 7, 3)
    gimp.run("ink", image, layer, path=True, trace=trace, target="none")
    kind = "path" if gimp.three else "vectors"
    path = np.ravel(gimp.call(f"gimp-image-get-{kind}-by-name", image, "Line Art"))[0].item()
    found = []
    for stroke in range(1, len(radii) + 1):
        returned = gimp.call(f"gimp-{kind}-stroke-interpolate", path, stroke, 0.1)
        away = np.hypot(*(np.reshape(returned[-2], (-1, 2)) - (107.1, 103.1)).T)
        assert np.ptp(away) < 1.2
        found.append(away.mean())
    np.testing.assert_allclose(sorted(found), radii, atol=0.4)
