"""Counting in GIMP's precisions and profiles, and against Select by Color."""

import csv
import struct
import subprocess
import zlib

import cv2
import numpy as np
import pytest

from support import pictures
from support.colorimetry import adobe_rgb_profile
from support.engine import OPENCL, through_opencl
from support.gimp import Code, GimpError
from support.pictures import photograph, row_of
from support.png import chunk, with_chunks
from support.reference import edges

REPLACE = Code("CHANNEL-OP-REPLACE")
SWATCH = np.tile(np.array([0x12, 0x34, 0x56], np.uint8), (10, 10, 1))


@pytest.fixture(params=["builtin", through_opencl(OPENCL)])
def count(request, gimp):
    def run(image, layer, **options):
        return gimp.run("count", image, layer, target="none", device=request.param, **options).count

    return run


def open_with_chunks(gimp, pixels, *chunks):
    return gimp.load(with_chunks(pictures.write(gimp.new_path(".png"), pixels), *chunks))


def open_adobe_rgb(gimp, pixels):
    profile = zlib.compress(adobe_rgb_profile(), 0)
    return open_with_chunks(gimp, pixels, chunk(b"iCCP", b"Adobe\0\0" + profile))


@pytest.mark.parametrize(
    "precision",
    ["U8-LINEAR", "U16-NON-LINEAR", "U16-LINEAR", "U32-LINEAR", "HALF-NON-LINEAR", "HALF-LINEAR"]
    + ["FLOAT-NON-LINEAR", "FLOAT-LINEAR", "DOUBLE-LINEAR", "INDEXED"],
)
def test_a_colour_matches_itself_in_every_precision(gimp, count, precision):
    image, layer = gimp.open(SWATCH)
    if precision == "INDEXED":
        gimp.image_convert_indexed(image, 0, 0, 4, False, False, "")
    else:
        gimp.convert(image, precision)
    assert count(image, layer, color="#123456") == 100
    assert count(image, layer, color="#010817") == 0


@pytest.mark.parametrize(
    "precision", ["U16-LINEAR", "HALF-NON-LINEAR", "HALF-LINEAR", "FLOAT-LINEAR"]
)
@pytest.mark.parametrize("channels", [1, 3])
def test_every_level_of_a_ramp_is_found_once(gimp, precision, channels):
    image, layer = gimp.open(np.dstack([np.arange(256, dtype=np.uint8)[None]] * channels))
    gimp.convert(image, precision)
    colors = " ".join("#" + f"{level:02x}" * 3 for level in range(256))
    assert gimp.run("palette", image, layer, colors=colors, target="none").counts == [1] * 256


def test_typed_numbers_are_the_images_own_whatever_its_profile(gimp, count):
    image, layer = open_adobe_rgb(gimp, SWATCH)
    assert count(image, layer, color="#123456") == 100
    assert count(image, layer, color="#123456", color_space="srgb") == 0
    assert gimp.run("palette", image, layer, target="none").colors == ["#123456"]


def test_the_chunks_that_imagemagick_writes_change_nothing(gimp, count):
    """GIMP 3 makes a profile of them."""
    white_and_primaries = struct.pack(">8I", 31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000)
    chunks = [chunk(b"gAMA", struct.pack(">I", 45455)), chunk(b"cHRM", white_and_primaries)]
    assert count(*open_with_chunks(gimp, SWATCH, *chunks), color="#123456") == 100


def test_an_indexed_file_from_imagemagick_is_counted_by_its_own_numbers(gimp, count):
    subprocess.run(
        ["convert", "-size", "10x10", "xc:#123456", path := gimp.new_path(".png")], check=True
    )
    image, layer = gimp.load(path)
    assert gimp.drawable_is_indexed(layer)
    assert count(image, layer, color="#123456") == 100
    assert count(image, layer, color="#133456") == 0


def test_srgb_finds_what_was_painted_in_an_adobe_rgb_image(gimp, count):
    image, layer = open_adobe_rgb(gimp, SWATCH * 0)
    gimp.context_push()
    gimp.context_set_foreground((0x12, 0x34, 0x56))
    gimp.drawable_edit_fill(layer, Code("FILL-FOREGROUND"))
    gimp.context_pop()
    assert count(image, layer, color="#123456", color_space="srgb") == 100
    assert count(image, layer, color="#123456") == 0


def test_edges_keep_the_images_own_values(gimp):
    pixels = photograph()[:90, :90]
    for target in ("new-layer", "new-image"):
        result = gimp.run("sobel", *open_adobe_rgb(gimp, pixels), channels="each", target=target)
        assert np.array_equal(gimp.pixels(result.layer), edges(pixels, channels="each"))


@pytest.mark.parametrize("threshold", [0, 7, 15, 40, 100])
@pytest.mark.parametrize("place", [(330, 120), (20, 300)])
def test_channel_selects_what_select_by_color_does(gimp, place, threshold):
    pixels = photograph()
    color = tuple(int(c) for c in pixels[place])
    image, layer = gimp.open(pixels)
    gimp.context_push()
    gimp.context_set_antialias(False)
    # GIMP compares in floats, which at the threshold itself falls either way.
    gimp.context_set_sample_threshold((threshold + 0.01) / 255)
    gimp.image_select_color(image, REPLACE, layer, color)
    gimp.context_pop()
    expected = gimp.pixels(gimp.image_get_selection(image))
    gimp.selection_none(image)

    options = dict(color="#" + bytes(color).hex(), tolerance=threshold, select=True, target="none")
    assert (
        gimp.run("count", image, layer, **options).count == np.count_nonzero(expected[..., 0]) > 0
    )
    assert np.array_equal(gimp.pixels(gimp.image_get_selection(image)), expected)


def test_select_narrows_a_selection_on_an_offset_layer(gimp):
    image, layer = gimp.open(SWATCH)
    gimp.layer_set_offsets(layer, 3, -4)
    gimp.image_select_rectangle(image, REPLACE, 1, 1, 6, 8)
    result = gimp.run("count", image, layer, color="#123456", select=True)
    assert (result.count, result.total, result.percent) == (20, 20, 100)
    assert gimp.selection_bounds(image)[1:] == [3, 1, 7, 6]
    assert gimp.image_get_channels(image) in ([], [0, []])
    assert gimp.run("count", image, layer, select=True, target="none").count == 0
    assert gimp.selection_is_empty(image)


def test_a_row_names_the_file_the_layer_and_the_scale(gimp, tmp_path):
    source = tmp_path / "leaf, é.png"
    cv2.imwrite(str(source), np.zeros((300, 300), np.uint8))
    image, layer = gimp.load(source)
    if gimp.three:  # where gimp-file-load gives an image no file
        gimp.image_set_file(image, source := source.with_suffix(".xcf"))
    gimp.image_set_resolution(image, 300, 150)
    gimp.item_set_name(layer, '=cmd|"x"')
    result = gimp.run(
        "count", image, layer, color="black", pixel_size="resolution", csv=tmp_path / "a.csv"
    )
    assert result.area == pytest.approx(12.9032)
    with (tmp_path / "a.csv").open(encoding="utf-8", newline="") as stream:
        (row,) = csv.DictReader(stream)
    assert (row["file"], row["layer"]) == (str(source), '\'=cmd|"x"')
    assert (row["count"], row["area_cm2"]) == ("90000", "12.9032")
    assert float(row["pixels_per_cm_y"]) == pytest.approx(150 / 2.54)


@pytest.mark.parametrize(
    "color", ["rgb(255,0)", "rgb()", "rgb(255,,0)", "rgb(1,2,3,4)", "hsl(120)", "rgb(1.5,0,0)"]
)
def test_an_incomplete_color_is_refused(gimp, color):
    with pytest.raises(GimpError, match="is not an opaque CSS color"):
        gimp.run("palette", *gimp.open(row_of((255, 0, 0))), colors=color)


def test_complete_colors_are_read_with_or_without_commas(gimp):
    colors = "rgb(255, 0,0) rgb(0 0 255) rgb(0% 100% 0%) hsl(60 100% 50%) rgba(1, 2, 3, 1)"
    result = gimp.run("palette", *gimp.open(row_of((255, 0, 0))), colors=colors)
    assert result.colors == ["#ff0000", "#0000ff", "#00ff00", "#ffff00", "#010203"]


@pytest.mark.parametrize("name", ["count", "palette"])
def test_a_scale_that_would_give_an_infinite_area_is_refused(gimp, name):
    picture = gimp.open(row_of((255, 0, 255)))
    with pytest.raises(GimpError, match="pixels-per-cm is too small"):
        gimp.run(name, *picture, pixels_per_cm=Code("(expt 10.0 -200)") if gimp.three else 1e-200)
