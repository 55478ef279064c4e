"""A light filter's procedure runs its live filter inside GIMP, with the very same outcome."""

import re

import numpy as np
import pytest

from live.client import needs_gimp_3
from support import reference
from support.gimp import Code, Gimp
from support.pictures import deepen, noise
from support.profile import first_start

pytestmark = needs_gimp_3

PICTURE = noise(1001, 1003, 3)
TRAITS = "layer-get-opacity layer-get-mode layer-get-mask layer-get-lock-alpha item-get-visible"
TRAITS += " layer-get-blend-space layer-get-composite-mode item-get-color-tag drawable-type"
TRAITS += " item-get-lock-content item-get-parasite-list drawable-get-offsets drawable-get-filters"


@pytest.fixture(scope="module")
def telling(tmp_path_factory):
    with Gimp(tmp_path_factory.mktemp("gimp"), G_MESSAGES_DEBUG="Tessera") as gimp:
        yield gimp


def run(gimp, image, layer, **options):
    """The result, and whether the operation made it."""
    start = gimp.log.stat().st_size
    result = gimp.run("sobel", image, layer, **options)
    printed = gimp.log.read_bytes()[start:]
    assert not re.findall(rb"\(tessera:(?!.*Broken pipe)", printed)
    return result, b"sobel: device=builtin ran on builtin" in printed


@pytest.mark.parametrize(
    "pixels, options, inside",
    [
        (PICTURE, {}, True),
        (PICTURE[..., 0], dict(output="x", gain=0.7, border="wrap"), True),
        (deepen(PICTURE, np.uint16), dict(channels="each", operator="scharr"), True),
        (PICTURE, dict(gain=0.123456789), False),
        (PICTURE, dict(normalize=True), False),
        (noise(1001, 1003, 4), {}, False),
    ],
)
def test_the_pixels_are_the_same_either_way(telling, pixels, options, inside):
    result, ran_inside = run(telling, *telling.open(pixels), **options)
    assert (ran_inside, result.device) == (inside, "builtin")
    drawn = np.atleast_3d(telling.pixels(result.layer))
    expected = reference.edges(pixels, **options)
    assert drawn.shape[2] == min(np.atleast_3d(pixels).shape[2], 3)
    assert abs(drawn.astype(int) - np.atleast_3d(expected)).max() <= ("123" in str(options))


def test_the_layer_is_a_new_one_in_every_way(telling):
    gimp = telling
    image, layer = gimp.open(PICTURE)
    gimp.layer_add_mask(layer, gimp.layer_create_mask(layer, Code("ADD-MASK-BLACK")))
    gimp.layer_set_opacity(layer, 40)
    gimp.layer_set_mode(layer, Code("LAYER-MODE-MULTIPLY"))
    gimp.layer_set_offsets(layer, 7, -9)
    gimp.item_set_color_tag(layer, Code("COLOR-TAG-RED"))
    gimp.eval(f'(gimp-item-attach-parasite {layer} \'("mine" 1 "x"))')
    gimp.item_set_visible(layer, False)
    gimp.item_set_lock_content(layer, True)
    images = gimp.get_images()

    (outside, no), (inside, yes) = (run(gimp, image, layer, gain=g) for g in (1 + 1e-9, 1))
    assert (no, yes) == (False, True) and gimp.get_images() == images
    assert gimp.layers(image) == [outside.layer, inside.layer, layer]
    for trait in TRAITS.split():
        assert gimp.call(f"gimp-{trait}", inside.layer) == gimp.call(f"gimp-{trait}", outside.layer)
    assert np.array_equal(gimp.pixels(inside.layer), gimp.pixels(outside.layer))


def test_without_the_operation_the_plug_in_does_the_work(tmp_path):
    with Gimp(tmp_path, GEGL_PATH=first_start() / "modules", G_MESSAGES_DEBUG="Tessera") as gimp:
        result, ran_inside = run(gimp, *gimp.open(PICTURE))
        assert not ran_inside and "tessera:edges" not in gimp.log.read_text()
        assert np.array_equal(gimp.pixels(result.layer)[..., 0], reference.edges(PICTURE))
