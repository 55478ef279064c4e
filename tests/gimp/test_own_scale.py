"""An open image has the scale of its file, or none."""

import pytest
import tifffile

from support.batch import parse_rows
from support.gimp import Code, GimpError
from support.scenes import DISC_PIXELS, discs
from support.tiff import geo_tags

WRITERS = {
    "ImageJ": dict(imagej=True, resolution=(30, 30), metadata=dict(unit="mm")),
    "OME": dict(ome=True, metadata=dict(PhysicalSizeX=100 / 3, PhysicalSizeY=100 / 3)),
    "map": dict(extratags=geo_tags(sides=(1e-4 / 3, 1e-4 / 3), k1024=1, k3072=32612)),
}
RIGHT, NONE = (pytest.approx(1, rel=1e-4), "cm"), "px"


@pytest.fixture(params=WRITERS)
def calibrated(request, gimp, tmp_path):
    """One square centimetre."""
    tifffile.imwrite(tmp_path / "a.tif", discs(), **WRITERS[request.param])
    return gimp.load(tmp_path / "a.tif")[0]


def measure(gimp, image):
    found = gimp.run("count", image, gimp.layers(image)[0], match="all", target="none")
    return NONE if found.unit == "px" else (found.area, found.unit)


def save(gimp, image, path):
    gimp.file_save(
        Code("RUN-NONINTERACTIVE"),
        image,
        *([path] if gimp.three else [gimp.layers(image)[0], path, path]),
    )
    return path


def test_it_lasts_through_other_edits(gimp, calibrated):
    assert measure(gimp, calibrated) == RIGHT
    gimp.drawable_invert(gimp.layers(calibrated)[0], False)
    assert measure(gimp, calibrated) == RIGHT


@pytest.mark.parametrize("ending", ["xcf", "tif", "png"])
def test_halved_saved_and_opened_again(gimp, tessera, calibrated, tmp_path, ending):
    gimp.image_scale(calibrated, 150, 150)
    assert measure(gimp, calibrated) == NONE
    file = save(gimp, calibrated, tmp_path / f"halved.{ending}")
    assert measure(gimp, gimp.load(file)[0]) == NONE
    if ending != "xcf":
        assert [row["unit"] for row in parse_rows(tessera("count", file).stdout)] == ["px"]


def test_the_print_size_or_one_layer_changed(gimp, calibrated):
    gimp.image_set_resolution(calibrated, 300, 300)
    assert measure(gimp, calibrated) in (RIGHT, NONE)
    gimp.layer_scale(gimp.layers(calibrated)[0], 150, 150, False)
    assert measure(gimp, calibrated) == NONE


def test_a_part_that_is_resampled_to_the_size_of_the_image_has_none(gimp, calibrated):
    gimp.image_select_rectangle(calibrated, Code("CHANNEL-OP-REPLACE"), 0, 0, 100, 100)
    gimp.run("resample", calibrated, gimp.layers(calibrated)[0], width=300, target="new-layer")
    gimp.selection_none(calibrated)
    assert gimp.size(gimp.layers(calibrated)[0]) == (300, 300)
    assert measure(gimp, calibrated) == NONE


@pytest.mark.parametrize("ending", ["tif", "png", "jpg"])
def test_an_export_after_set_scale_has_no_other_scale(gimp, tessera, tmp_path, ending):
    image, layer = gimp.open(discs())
    gimp.set_scale(image, layer, length=1, pixels=300)
    file = save(gimp, image, tmp_path / f"a.{ending}")
    assert [row["unit"] for row in parse_rows(tessera("count", file).stdout)] == ["px"]
    assert measure(gimp, gimp.load(file)[0]) == NONE


def test_a_resolution_that_gimp_has_dropped_is_no_calibration(gimp, tmp_path):
    tifffile.imwrite(tmp_path / "a.tif", discs(), **WRITERS["ImageJ"] | dict(resolution=(15, 60)))
    image = gimp.load(tmp_path / "a.tif")[0]
    gimp.image_clean_all(image)
    assert measure(gimp, image) in (RIGHT, NONE)


def test_two_series_of_unlike_pixels(gimp, tmp_path):
    with tifffile.TiffWriter(tmp_path / "a.tif", ome=True) as writer:
        for size in (0.5, 2):
            writer.write(discs(), metadata=dict(PhysicalSizeX=size, PhysicalSizeY=size))
    assert measure(gimp, gimp.load(tmp_path / "a.tif")[0]) == NONE


def test_a_picture_without_a_resolution_is_in_pixels(gimp):
    image, layer = gimp.open(discs())
    found = gimp.run("count", image, layer, level_from=100)
    assert (found.area, found.unit) == (25 * DISC_PIXELS, "px")
    with pytest.raises(GimpError, match="need a scale"):
        gimp.run("count", image, layer, unit="mm")
