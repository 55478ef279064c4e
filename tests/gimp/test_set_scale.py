"""The scale that is stored with an image."""

import numpy as np
import pytest

from support.gimp import Code, GimpError
from support.pictures import photograph

REPLACE = Code("CHANNEL-OP-REPLACE")


def paths(gimp, image):
    return gimp.image_get_paths(image) if gimp.three else gimp.image_get_vectors(image)[1]


def area(gimp, image, **options):
    return gimp.run(
        "count", image, gimp.layers(image)[0], match="all", target="none", **options
    ).area


@pytest.fixture
def sheet(gimp):
    """200x100 pixels.  Its 254 ppi are no scale."""
    image, layer = gimp.open(np.full((100, 200, 3), 255, np.uint8))
    gimp.image_set_resolution(image, 254, 254)
    return image, layer


@pytest.fixture
def scaled(gimp, sheet):
    """The same, set to be 20x10 cm."""
    gimp.set_scale(*sheet, length=1, pixels=10)
    return sheet[0]


@pytest.mark.parametrize(
    "along, pixels", [("auto", 40), ("width", 30), ("height", 40), ("diagonal", 50)]
)
def test_the_length_of_the_selection(gimp, sheet, along, pixels):
    gimp.image_select_rectangle(sheet[0], REPLACE, 5, 5, 30, 40)
    assert gimp.set_scale(*sheet, length=20, unit="mm", along=along) == [pixels, pixels / 2]
    gimp.selection_none(sheet[0])
    assert area(gimp, sheet[0]) == pytest.approx(20000 / (pixels / 2) ** 2)


def draw_path(gimp, image, x, y):
    """From 10, 10.  It becomes the active one."""
    kind = "path" if gimp.three else "vectors"
    path = gimp.call(f"gimp-{kind}-new", image, "ruler")
    stroke = gimp.call(f"gimp-{kind}-bezier-stroke-new-moveto", path, 10, 10)
    gimp.call(f"gimp-{kind}-bezier-stroke-lineto", path, stroke, x, y)
    gimp.call(f"gimp-image-insert-{kind}", image, path, 0, 0)


def test_the_length_of_a_path(gimp, sheet):
    image = sheet[0]
    draw_path(gimp, image, 90, 70)
    for length in (10, 5):
        assert gimp.set_scale(*sheet, length=length) == pytest.approx([100, 100 / length])
    assert area(gimp, image) == pytest.approx(50)
    assert len(paths(gimp, image)) == 2


@pytest.mark.parametrize(
    "options, message",
    [(dict(length=1), "nothing to take the length"), (dict(pixels=9), "above 0")],
)
def test_without_both_lengths_nothing_is_set(gimp, sheet, options, message):
    with pytest.raises(GimpError, match=message):
        gimp.set_scale(*sheet, **options)
    assert (area(gimp, sheet[0]), paths(gimp, sheet[0])) == (20000, [])


def test_an_argument_comes_first_and_removing_leaves_pixels(gimp, scaled):
    assert area(gimp, scaled, pixel_size="1cm") == pytest.approx(20000)
    gimp.set_scale(scaled, gimp.layers(scaled)[0], remove=True)
    assert (area(gimp, scaled), paths(gimp, scaled)) == (20000, [])


def test_it_is_kept_in_an_xcf_and_a_batch_uses_it(gimp, batch, scaled, tmp_path):
    file = tmp_path / "sheet.xcf"
    gimp.xcf_save(1, scaled, *([file] if gimp.three else [gimp.layers(scaled)[0], file, file]))
    assert area(gimp, gimp.load(file)[0]) == pytest.approx(200)
    batch("count", dict(match="all"), input=file, csv=tmp_path / "a.csv")
    assert ",200,cm,image," in (tmp_path / "a.csv").read_text()


@pytest.mark.parametrize(
    "change, arguments, expected",
    [
        ("scale", (100, 50), 200),
        ("scale", (600, 50), 200),
        ("crop", (100, 50, 7, 9), 50),
        ("rotate", (0,), 200),
        ("flip", (0,), 200),
    ],
)
def test_it_follows_the_image(gimp, scaled, change, arguments, expected):
    gimp.call(f"gimp-image-{change}", scaled, *arguments)
    assert area(gimp, scaled) == pytest.approx(expected)


def test_it_follows_changes_that_end_at_the_same_size(gimp, scaled):
    gimp.image_crop(scaled, 100, 50, 0, 0)
    gimp.image_scale(scaled, 200, 100)
    assert area(gimp, scaled) == pytest.approx(50)


def test_a_change_that_cannot_be_followed_is_refused(gimp, scaled):
    gimp.call(
        f"gimp-image-remove-{'path' if gimp.three else 'vectors'}", scaled, *paths(gimp, scaled)
    )
    assert area(gimp, scaled) == pytest.approx(200)
    gimp.image_scale(scaled, 100, 50)
    with pytest.raises(GimpError, match="Use Set Scale again"):
        area(gimp, scaled)


def measure_resampled(gimp, image, **options):
    resampled = gimp.run("resample", image, gimp.layers(image)[0], width=50).layer
    return area(gimp, gimp.item_get_image(resampled), **options)


def test_a_new_image_does_not_forget_that_the_scale_was_lost(gimp, scaled):
    assert measure_resampled(gimp, scaled) == pytest.approx(200)
    kind = "path" if gimp.three else "vectors"
    gimp.call(f"gimp-image-remove-{kind}", scaled, *paths(gimp, scaled))
    gimp.image_scale(scaled, 100, 50)
    with pytest.raises(GimpError, match="was made from one whose scale"):
        measure_resampled(gimp, scaled)


def test_a_new_selection_comes_before_an_old_path_and_a_new_path_before_that(gimp, sheet):
    draw_path(gimp, sheet[0], 50, 10)
    gimp.image_select_rectangle(sheet[0], REPLACE, 0, 0, 150, 10)
    assert gimp.set_scale(*sheet, length=1)[0] == 150
    assert gimp.set_scale(*sheet, length=1, along="path")[0] == pytest.approx(40)
    draw_path(gimp, sheet[0], 70, 10)
    for _ in range(2):
        assert gimp.set_scale(*sheet, length=1)[0] == pytest.approx(60)


@pytest.mark.parametrize(
    "size, fits_canvas",
    [((100, 50), False), ((400, 200), True), ((350, 173), True), ((90, 170), True)],
)
def test_one_layer_that_is_scaled_has_no_scale(gimp, size, fits_canvas):
    image, layer = gimp.open(photograph()[:100, :200])
    gimp.set_scale(image, layer, length=1, pixels=10)
    cropped = gimp.image_duplicate(image)
    gimp.image_crop(cropped, 100, 50, 30, 20)
    assert area(gimp, cropped) == pytest.approx(50)
    gimp.layer_scale(layer, *size, False)
    if fits_canvas:
        gimp.image_resize_to_layers(image)
    with pytest.raises(GimpError, match="may have been scaled"):
        area(gimp, image)


def area_of(gimp, image, layer):
    return gimp.run("count", image, layer, match="all", target="none").area


def test_a_resampled_layer_is_not_measured_by_the_images_scale(gimp, scaled):
    [source] = gimp.layers(scaled)
    half = gimp.run("resample", scaled, source, width=100, target="new-layer").layer
    edges = gimp.run("sobel", scaled, half).layer
    for layer in (half, edges):
        with pytest.raises(GimpError, match="may have been scaled"):
            area_of(gimp, scaled, layer)
    assert area_of(gimp, scaled, source) == pytest.approx(200)


def test_resampling_in_place_gives_its_scale_to_no_other_layer(gimp, scaled):
    [top] = gimp.layers(scaled)
    other = gimp.add_layer(scaled, photograph()[:100, :200], "other")
    gimp.run("resample", scaled, top, width=100, target="replace")
    assert area_of(gimp, scaled, top) == pytest.approx(200)
    assert gimp.image_get_resolution(scaled) == [127, 127]
    with pytest.raises(GimpError, match="may have been scaled"):
        area_of(gimp, scaled, other)


def test_a_new_image_notices_that_its_layer_is_scaled(gimp, scaled):
    layer = gimp.run("resample", scaled, gimp.layers(scaled)[0], width=100).layer
    gimp.layer_scale(layer, 50, 25, False)
    with pytest.raises(GimpError, match="may have been scaled"):
        area(gimp, gimp.item_get_image(layer))
