"""Runs the commands of Count Color's and Count Palette's pages, on pictures with known answers."""

import numpy as np
import pytest
import tifffile

from support import pictures
from support.batch import rows_of
from support.manual import commands

LEAF, SLIDE, SHAPES = commands("counting")
[MAP] = commands("palette")


def squares(ground, outer, inner):
    """The inner square is a quarter of the outer.  Both lie on JPEG's blocks."""
    pixels = np.full((640, 640, 3), ground, np.uint8)
    pixels[160:480, 160:480] = outer
    pixels[240:400, 240:400] = inner
    return pixels


@pytest.mark.parametrize("ground", [(250, 250, 245), (0, 90, 250)])
def test_the_diseased_share_of_a_leaf(tessera, tmp_path, ground):
    pictures.write(tmp_path / "leaf.jpg", squares(ground, (60, 140, 40), (140, 90, 50)))
    (row,) = rows_of(tessera, LEAF)
    assert float(row["percent"]) == pytest.approx(25, abs=0.5)


def test_dab_as_a_share_of_tissue(tessera, tmp_path):
    pictures.write(tmp_path / "slide.png", squares(245, (130, 140, 190), (140, 90, 50)))
    assert [row["percent"] for row in rows_of(tessera, SLIDE)] == ["25"]


def test_hectares_by_class(tessera, tmp_path):
    pixels = squares((0x68, 0xAA, 0x63), (0xA5, 0x8C, 0x30), (0xB2, 0xAD, 0xA3))
    # Pixels of 50 m, in a projection whose unit is the metre.
    keys = (1, 1, 0, 2, 1024, 0, 1, 1, 3076, 0, 1, 9001)
    tags = [(33550, "d", 3, (50, 50, 0)), (34735, "H", len(keys), keys)]
    tifffile.imwrite(tmp_path / "map.tif", pixels, extratags=tags)
    found = {row["name"]: float(row["area"]) for row in rows_of(tessera, MAP)[:3]}
    assert found == pytest.approx({"forest": 76800, "shrub": 19200, "bare land": 6400})


def test_areas_from_a_known_length(tessera, tmp_path):
    pictures.write(tmp_path / "shapes.jpg", squares((0, 175, 240), (85, 130, 50), (85, 130, 50)))
    (row,) = rows_of(tessera, SHAPES)
    assert float(row["area"]) == pytest.approx((320 * 10 / 1181) ** 2, rel=0.005)
