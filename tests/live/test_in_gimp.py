"""Live filters in GIMP: applied by scripts, kept in XCF files, and read by the procedures."""

import gettext

import numpy as np
import pytest
from PIL import Image

from live.client import as_filter, needs_gimp_3
from support import pictures
from support.gimp import Code, Gimp
from support.live_filters import append_filter, filter_code
from support.locales import build_locale
from support.manual import commands
from support.paths import BUILD
from support.registry import live_filters

pytestmark = needs_gimp_3

SAVED = {
    "edges": dict(draw="direction", operator="scharr", border="wrap", smooth=1.3, gain=0.7),
    "hog-glyphs": dict(cell=12, bins=6, signed=True),
    "color-match": dict(color="#c8a08c", match="distance", tolerance=40.5, highlight="#0080ff"),
    "line-art": dict(source="photo", detail=20.5, blacks=30, weight=0.7, ink="#402000"),
}
each_operation = pytest.mark.parametrize(("operation", "options"), SAVED.items())


def opened(gimp, pixels, alpha=True):
    image, layer = gimp.open(pixels)
    if alpha:
        gimp.layer_add_alpha(layer)
    return image, layer


def by_procedure(gimp, operation, image, layer, **options):
    name, arguments = as_filter(operation, options)
    result = gimp.run(name, image, layer, device="builtin", target="new-image", **arguments)
    gimp.layer_add_alpha(result.layer)
    return gimp.pixels(result.layer)


def seen(gimp, image):
    """The canvas."""
    layer = gimp.layer_new_from_visible(image, image, "visible")
    return gimp.pixels(layer)


def assert_look_alike(actual, expected):
    """Colour under alpha 0 is not seen."""
    np.testing.assert_array_equal(actual[..., 3], expected[..., 3])
    np.testing.assert_array_equal(actual[actual[..., 3] > 0], expected[expected[..., 3] > 0])
    assert np.ptp(expected[expected[..., 3] > 0]) > 0


@each_operation
@pytest.mark.parametrize("how", ["append", "merge"])
@pytest.mark.parametrize("dtype", [np.uint8, np.uint16])
def test_a_script_gets_the_procedures_pixels(gimp, operation, options, how, dtype):
    image, layer = opened(gimp, pictures.photograph(dtype))
    gimp.layer_set_offsets(layer, 5, 3)
    expected = by_procedure(gimp, operation, image, layer, **options)
    gimp.eval(filter_code(how, layer, f"tessera:{operation}", **options))
    assert len(gimp.drawable_get_filters(layer)) == (how == "append")
    assert_look_alike(seen(gimp, image)[3:, 5:], expected[:-3, :-5])


@pytest.mark.parametrize("operation", live_filters())
def test_the_defaults_are_the_procedures(gimp, operation):
    pixels = pictures.photograph()
    pixels[10:20, 10:20] = (255, 0, 255)
    image, layer = opened(gimp, pixels)
    expected = by_procedure(gimp, operation, image, layer)
    append_filter(gimp, layer, f"tessera:{operation}")
    assert_look_alike(seen(gimp, image), expected)


@pytest.mark.parametrize(
    ("precision", "stacked"),
    [(None, True), ("U16-LINEAR", False), ("HALF-LINEAR", False), ("FLOAT-LINEAR", True)],
)
def test_an_exact_colour_matches_at_any_precision(gimp, precision, stacked):
    image, layer = opened(gimp, pictures.row_of((0x12, 0x34, 0x56), (0x12, 0x34, 0x57)))
    if precision:
        gimp.convert(image, precision)
    if stacked:
        append_filter(gimp, layer, "gegl:invert-gamma")
        append_filter(gimp, layer, "gegl:invert-gamma")
    append_filter(gimp, layer, "tessera:color-match", color="#123456")
    assert (seen(gimp, image)[0, :, 3] > 0).tolist() == [True, False]


@pytest.mark.parametrize("how", ["append", "merge"])
@pytest.mark.parametrize(
    ("operation", "options"), [("edges", dict(draw="line-art")), ("line-art", {})]
)
def test_a_layer_without_alpha_is_not_exported_as_solid_ink(gimp, how, operation, options):
    page = np.full((40, 60, 3), 230, np.uint8)
    page[10:30, 20:24] = 20
    image, layer = opened(gimp, page, alpha=False)
    gimp.eval(filter_code(how, layer, f"tessera:{operation}", **options))
    shown = seen(gimp, image)
    gimp.file_save(Code("RUN-NONINTERACTIVE"), image, path := gimp.new_path(".png"))
    exported = np.array(Image.open(path).convert("RGBA")).astype(int)
    on_white = 255 - (255 - exported[..., 0]) * exported[..., 3] // 255
    assert (on_white[:, 30:] == 255).all() and (on_white[12:28, 20] == 0).all()
    assert np.array_equal(exported[..., :3], shown[..., :3])


def test_the_module_finds_the_plug_ins_translations(tmp_path):
    title = gettext.translation("tessera", BUILD / "po", ["de"]).gettext("Live Edges")
    with Gimp(tmp_path, **build_locale(tmp_path)) as gimp:
        _, layer = gimp.open(pictures.noise(4, 4))
        append_filter(gimp, layer, "tessera:edges")
        [live] = np.atleast_1d(gimp.drawable_get_filters(layer))
        assert gimp.drawable_filter_get_name(live) == title != "Live Edges"


def assert_holds_the_saved_filters(gimp, path):
    image, _ = gimp.load(path)
    layers = gimp.layers(image)
    for layer, (operation, options) in zip(layers, SAVED.items(), strict=True):
        for other in layers:
            gimp.item_set_visible(other, other == layer)
        [live] = np.atleast_1d(gimp.drawable_get_filters(layer))
        assert gimp.drawable_filter_get_operation_name(live) == f"tessera:{operation}"
        shown = seen(gimp, image)
        gimp.drawable_filter_set_visible(live, False)
        assert_look_alike(shown, by_procedure(gimp, operation, image, layer, **options))


def save_filters(gimp, path):
    image, plain = opened(gimp, pictures.photograph()[60:156, 160:288])
    for operation, options in reversed(SAVED.items()):
        layer = gimp.layer_copy(plain)
        gimp.image_insert_layer(image, layer, 0, 0)
        gimp.item_set_name(layer, operation)
        append_filter(gimp, layer, f"tessera:{operation}", **options)
    gimp.image_remove_layer(image, plain)
    gimp.xcf_save(Code("RUN-NONINTERACTIVE"), image, path)
    return path


def test_they_are_saved_and_loaded(gimp):
    assert_holds_the_saved_filters(gimp, save_filters(gimp, gimp.new_path(".xcf")))


def test_the_manuals_script_and_command(gimp, tessera, tmp_path):
    pixels = pictures.photograph()[:90, :120]
    image, layer = opened(gimp, pixels)
    expected = gimp.pixels(gimp.run("sobel", image, layer, output="line-art", smooth=1.5).layer)
    [script] = commands("live-filters", "scheme")
    gimp.eval(f"(let ((layer {layer})) {script})")
    assert np.array_equal(gimp.pixels(layer)[..., 3], expected[..., 3])

    pictures.write(tmp_path / "photo.png", pixels)
    assert tessera("-ec", *commands("live-filters"), program="sh").returncode == 0
    opacity = pictures.read(tmp_path / "lines.png")[..., 3]
    assert np.array_equal(opacity, pictures.deepen(expected[..., 3], opacity.dtype))
