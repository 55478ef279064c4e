"""Regions from GIMP's paths and its selection."""

import numpy as np
import pytest

from support.batch import read_rows
from support.gimp import Code, GimpError
from support.scenes import discs


def add_path(gimp, image, name, corners, closed=True, visible=True):
    kind = "path" if gimp.three else "vectors"
    path = gimp.call(f"gimp-{kind}-new", image, name)
    stroke = gimp.call(f"gimp-{kind}-bezier-stroke-new-moveto", path, *corners[0])
    for corner in corners[1:]:
        gimp.call(f"gimp-{kind}-bezier-stroke-lineto", path, stroke, *corner)
    if closed:
        gimp.call(f"gimp-{kind}-stroke-close", path, stroke)
    gimp.call(f"gimp-image-insert-{kind}", image, path, 0, 0)
    gimp.item_set_visible(path, visible)


def box(left, top, right, bottom):
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def test_each_visible_closed_path_is_a_region(gimp, tmp_path):
    image, layer = gimp.open(np.full((100, 200), 255, np.uint8))
    with pytest.raises(GimpError, match="no visible closed path"):
        gimp.run("count", image, layer, regions="paths")
    gimp.image_resize(image, 230, 120, 30, 20)
    add_path(gimp, image, "=tissue, left", box(40, 30, 140, 110))
    add_path(gimp, image, "wedge", [(150, 20), (230, 20), (150, 120)])
    add_path(gimp, image, "hidden", box(0, 0, 99, 99), visible=False)
    add_path(gimp, image, "open", box(0, 0, 99, 99), closed=False)
    add_path(gimp, image, "Größe", box(50, 40, 70, 50))
    gimp.run("count", image, layer, color="white", regions="paths", csv=tmp_path / "t.csv")
    y, x = np.mgrid[:100, :80] + 0.5
    found = [(row["region"], int(row["count"])) for row in read_rows(tmp_path / "t.csv")]
    assert found == [
        ("Größe", 200),
        ("wedge", (x / 80 + y / 100 < 1).sum()),
        ("'=tissue, left", 7800),
    ]


def test_a_grid_divides_the_selection_whose_outline_is_the_edge(gimp, tmp_path):
    image, layer = gimp.open(discs())
    gimp.image_select_ellipse(image, Code("CHANNEL-OP-REPLACE"), 25, 25, 250, 250)
    options = dict(grid="1x3", exclude_edge=True, summary_csv=tmp_path / "s.csv")
    assert gimp.run("objects", image, layer, **options).objects == 9
    found = [(row["region"], row["objects"]) for row in read_rows(tmp_path / "s.csv")]
    assert found == [("A1", "3"), ("A2", "3"), ("A3", "3")]
