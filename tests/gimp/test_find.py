"""plug-in-tessera-find on open images."""

import numpy as np
import pytest

from support.finding import paste, rows_of, scene, thing
from support.gimp import Code

REPLACE = Code("CHANNEL-OP-REPLACE")


@pytest.mark.parametrize("precision", [None, "U16-NON-LINEAR", "FLOAT-LINEAR"])
def test_the_selection_is_the_example_and_the_hits_become_it(gimp, tmp_path, precision):
    pixels = paste(paste(scene(500, 300), thing(), 100, 100), thing(), 380, 190, gain=0.6)
    image, layer = gimp.open(pixels)
    if precision:
        gimp.convert(image, precision)
    gimp.image_resize(image, 530, 320, 30, 20)
    gimp.image_select_rectangle(image, REPLACE, 88, 70, 84, 100)
    found = gimp.run("find", image, layer, select=True, csv=tmp_path / "t.csv", device="builtin")
    assert (found.found, found.device) == (2, "builtin")
    assert found.xs + found.ys == pytest.approx([100, 380, 100, 190], abs=5)
    assert gimp.pixels(found.layer)[190, 330:345, 3].max() > 0

    boxes = np.zeros(pixels.shape[:2], bool)
    for row in rows_of(tmp_path / "t.csv"):
        left, top, width, height = (int(row[name]) for name in ("left", "top", "width", "height"))
        boxes[top : top + height, left : left + width] = True
    selected = gimp.run("objects", image, layer, match="all", target="none")
    assert (selected.objects, selected.count) == (2, pytest.approx(boxes.sum(), rel=0.02))
    assert selected.xs == pytest.approx(found.xs, abs=0.6)
