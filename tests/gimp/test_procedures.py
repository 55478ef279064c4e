"""Each filter through its procedure, against the references."""

import cv2
import numpy as np
import pytest

from support import reference, walks
from support.engine import OPENCL, through_opencl
from support.gimp import Code, GimpError
from support.pictures import noise, photograph, row_of

DEVICES = ["builtin", through_opencl(OPENCL)]


@pytest.mark.parametrize("device", DEVICES)
def test_sobel_hog_count_and_walk_equal_their_references(gimp, device):
    pixels = photograph()
    image, layer = gimp.open(pixels)

    def run(name, **options):
        result = gimp.run(name, image, layer, device=device, **options)
        return result, gimp.pixels(result.layer)

    assert np.array_equal(run("sobel")[1], np.dstack([reference.edges(pixels)] * 3))
    assert np.array_equal(run("hog")[1][..., 1], reference.hog_magnitude(pixels))

    near = np.abs(pixels.astype(int) - [224, 112, 64]).max(-1) <= 40
    result, picture = run("count", color="#e07040", tolerance=40)
    assert (result.count, result.total) == (near.sum(), near.size)
    assert np.array_equal(picture[..., 3], near * 255)
    assert (picture[near, :3] == [0, 255, 0]).all()
    assert f"{near.sum()} of {near.size} pixels" in gimp.item_get_name(result.layer)

    visits, _, _, end = walks.marks((509, 381), seed=7)
    result, picture = run("walk", seed=7)
    assert np.array_equal(picture[..., 0], np.where(visits, 0, 255))
    assert (result.end_x, result.end_y, result.visited) == (*end, np.count_nonzero(visits))
    assert np.array_equal(gimp.pixels(layer), pixels)


def test_every_kind_of_argument_arrives(gimp, tmp_path):
    pixels = photograph(gray=True)
    image, layer = gimp.open(np.dstack([pixels] * 3))
    result = gimp.run(
        "sobel", image, layer, output="thin-lines", low=20.5, high=90, invert=True, ink="navy"
    )
    picture = gimp.pixels(result.layer)
    assert np.array_equal(picture[..., 3], 255 - cv2.Canny(pixels, 20.5, 90, L2gradient=True))
    assert (picture[..., :3] == [0, 0, 128]).all()

    file = tmp_path / "a 'b' é.npy"
    result = gimp.run("hog", image, layer, target="none", cell=16, bins=4, descriptor_file=file)
    assert np.load(file).shape == (22, 30, 2, 2, 4)
    assert result.layer == -1


def test_omitted_colours_are_their_defaults(gimp):
    image, layer = gimp.open(row_of((255, 0, 255), (0, 0, 0), (0, 0, 0)))
    assert gimp.run("count", image, layer).count == 1
    assert gimp.run("count", image, layer, match="rgb-range", color="#000000").count == 3
    assert gimp.pixels(gimp.run("walk", image, layer, steps=0).layer)[0, :, 0].tolist() == [
        255,
        0,
        255,
    ]


def test_a_call_does_not_depend_on_the_context_or_the_last_call(gimp):
    image, layer = gimp.open(photograph())

    def results():
        count = gimp.run("count", image, layer, color="#e07040", tolerance=20, target="none")
        walk = gimp.run("walk", image, layer, style="time", gradient="FG to BG (RGB)", ink="red")
        return count.count, gimp.pixels(walk.layer).tobytes()

    before = results()
    gimp.context_push()
    gimp.context_set_foreground((1, 200, 3))
    gimp.context_set_background((9, 9, 90))
    gimp.context_set_sample_threshold(0.9)
    gimp.context_set_sample_merged(True)
    gimp.context_set_opacity(30)
    gimp.run("count", image, layer, match="hsv-range", min_opacity=0, target="none")
    assert results() == before
    gimp.context_pop()


def test_gimps_gradients_colour_a_walk(gimp):
    image, layer = gimp.open(noise(90, 90, 3))
    options = dict(style="time", gradient="FG to BG (RGB)", ink="#ff0000", paper="#0000ff")
    picture = gimp.pixels(gimp.run("walk", image, layer, steps=4000, edge="wrap", **options).layer)
    visits, time, _, _ = walks.marks((90, 90), "wrap", steps=4000)
    assert np.abs(picture[..., 2] - np.where(visits, time / 4000, 1) * 255).max() <= 1


def test_css_colours_and_gimps_palettes(gimp):
    image, layer = gimp.open(
        row_of((255, 0, 0), (255, 165, 0), (255, 165, 0), (1, 2, 3), (9, 9, 9))
    )
    result = gimp.run("palette", image, layer, colors="red orange, rgb(1, 2, 3)")
    assert (result.colors, result.counts) == (["#ff0000", "#ffa500", "#010203"], [1, 2, 1])
    assert (result.other, result.total) == (1, 5)

    palette = gimp.palette_new("Leaves & 'stains'")
    gimp.palette_add_entry(palette, "a", (255, 165, 0))
    gimp.palette_add_entry(palette, "b", (9, 9, 9))
    result = gimp.run("palette", image, layer, palette="Leaves & 'stains'", target="none")
    assert (result.colors, result.counts, result.other) == (["#ffa500", "#090909"], [2, 1], 2)


def test_a_census_of_nothing_returns_empty_lists(gimp):
    result = gimp.run("palette", *gimp.open(row_of((1, 2, 3, 0))), target="none")
    assert (list(result.colors), list(result.counts), result.total) == ([], [], 0)


@pytest.mark.parametrize(
    "name, options, message",
    [
        ("palette", dict(colors="red blurple"), "'blurple'"),
        ("palette", dict(palette="No such"), "'No such'"),
        ("walk", dict(style="time", gradient="No such"), "'No such'"),
        ("walk", dict(steps=2.5), "whole number"),
        ("walk", dict(steps=1e9, walkers=101), "limit is 1e11"),
        ("walk", dict(steps=2e11), "100000000000"),
        ("count", dict(match="rgb-range", color="white", color_to="black"), "reversed"),
        ("count", dict(color="blurple"), "color"),
        ("count", dict(csv="/no/such/folder/a.csv", select=True), "cannot be written"),
        ("hog", dict(descriptor_file="a.npy"), "16x16"),
        ("sobel", dict(device="abacus"), "'abacus'.*'builtin'"),
    ],
)
def test_an_error_names_its_cause_and_changes_nothing(gimp, name, options, message):
    image, layer = gimp.open(noise(8, 8, 3))
    gimp.image_clean_all(image)
    with pytest.raises(GimpError, match=message):
        gimp.run(name, image, layer, **options)
    assert gimp.layers(image) == [layer]
    assert not gimp.image_is_dirty(image)


def test_exactly_one_drawable_of_the_image_is_needed(gimp):
    image, layer = gimp.open(noise(8, 8, 3))
    _, stranger = gimp.open(noise(8, 8, 3))
    with pytest.raises(GimpError, match="does not belong"):
        gimp.run("sobel", image, stranger)
    if gimp.three:
        second = gimp.run("sobel", image, layer).layer
        for drawables in ("", f"{layer} {second}"):
            with pytest.raises(GimpError, match="exactly one drawable"):
                gimp.run("sobel", image, drawables)


def test_devices_are_listed_with_their_self_test(gimp):
    *_, names, report = gimp.call("plug-in-tessera-devices", Code("RUN-NONINTERACTIVE"))
    assert len(names) > 1
    assert names[-1] == "builtin"
    assert "Self-test: passed" in report
    assert (
        gimp.run("count", *gimp.open(noise(8, 8)), device=names[0][1:9].upper()).device == names[0]
    )
