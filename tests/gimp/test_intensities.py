"""Intensities from other layers, and from the files beside an image."""

import numpy as np
import pytest
from skimage import measure

from support import pictures
from support.batch import read_rows
from support.gimp import GimpError
from support.objects import LIGHT, assert_intensities, columns_of, grains, gray, intensities
from support.pictures import deepen, noise

MASK = grains(60, 80, 6, 7)
LABELS = measure.label(MASK)
GFP = noise(60, 80, dtype=np.uint16)


def measured(gimp, tmp_path, image, layer, **options):
    (tmp_path / "t.csv").unlink(missing_ok=True)
    result = gimp.run("objects", image, layer, csv=tmp_path / "t.csv", **LIGHT | options)
    return result, columns_of(read_rows(tmp_path / "t.csv"))


def test_another_layer_is_measured_even_if_it_is_hidden(gimp, tmp_path):
    image, layer = gimp.open(deepen(gray(MASK), np.uint16))
    other = gimp.add_layer(image, GFP, "GFP: 488 nm")
    gimp.item_set_visible(other, False)
    expected = intensities(GFP, LABELS)
    options = dict(intensity="g='layer:GFP: 488 nm'", positive="g_mean>32768")
    options |= dict(part="measure='layer:GFP: 488 nm' level-from=60000")
    result, ours = measured(gimp, tmp_path, image, layer, **options)
    assert_intensities(ours, "g", expected)
    assert 0 < result.positive == (expected["mean"] > 32768).sum() < result.objects
    assert list(ours["part_count"]) == list(np.bincount(LABELS[GFP >= 60000])[1:])
    assert len(gimp.layers(image)) == 3

    with pytest.raises(GimpError, match="no layer 'GFP: 488nm'. Did you mean"):
        gimp.run("objects", image, layer, intensity="g='layer:GFP: 488nm'")
    gimp.layer_set_offsets(other, 3, 0)
    with pytest.raises(GimpError, match="another size or place"):
        gimp.run("objects", image, layer, **options)


def test_a_linear_image_gives_its_stored_numbers(gimp, tmp_path):
    colors = np.dstack([deepen(gray(MASK), np.uint16), GFP, GFP])
    image, layer = gimp.open(colors)
    gimp.convert(image, "FLOAT-LINEAR")
    seen = GFP / 65535
    light = np.where(seen <= 0.04045, seen / 12.92, ((seen + 0.055) / 1.055) ** 2.4)
    options = dict(measure="red", level_from=0.5, intensity="g=green b=band:3")
    _, ours = measured(gimp, tmp_path, image, layer, **options)
    for name in "gb":
        assert_intensities(ours, name, intensities(light, LABELS), rtol=1e-3, atol=1e-5)


def test_an_image_finds_the_file_that_is_paired_with_its_own(gimp, tmp_path):
    image, layer = gimp.load(pictures.write(tmp_path / "a_dna.png", gray(MASK)))
    # On GIMP 3.0, an image that a script has loaded has no file, and can be given only an XCF file.
    lacks_file = gimp.version == (3, 0)
    rule = "g=file:_dna.xcf/_gfp.png" if lacks_file else "g=file:dna/gfp"
    if lacks_file:
        with pytest.raises(GimpError, match="not from a file"):
            gimp.run("objects", image, layer, intensity=rule)
        gimp.image_set_file(image, tmp_path / "a_dna.xcf")
    with pytest.raises(GimpError, match="a_gfp.png' is missing"):
        gimp.run("objects", image, layer, intensity=rule)
    pictures.write(tmp_path / "a_gfp.png", GFP)
    _, ours = measured(gimp, tmp_path, image, layer, intensity=rule)
    assert_intensities(ours, "g", intensities(GFP, LABELS))
    gimp.image_crop(image, 70, 60, 0, 0)
    with pytest.raises(GimpError, match="80x60 pixels, but the picture has 70x60"):
        gimp.run("objects", image, layer, intensity=rule)
