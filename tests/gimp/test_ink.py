"""Line art as an illustrator goes on with it in GIMP."""

import numpy as np
import pytest

from support import drawings
from support.gimp import Code


@pytest.mark.parametrize("close_gaps", [0, 10])
def test_closed_gaps_hold_a_bucket_fill(gimp, close_gaps):
    cover = drawings.broken_outline(8, 3, np.random.default_rng(1))
    image, layer = gimp.open(drawings.photographed((cover, (25, 25, 35))))
    lines = gimp.run("ink", image, layer, device="builtin", close_gaps=close_gaps).layer
    gimp.context_push()
    gimp.context_set_defaults()
    gimp.context_set_antialias(False)
    gimp.context_set_sample_transparent(True)
    gimp.drawable_edit_bucket_fill(lines, Code("FILL-WHITE"), 150, 150)
    gimp.context_pop()
    filled = (gimp.pixels(lines) == 255).all(2)
    assert filled[100:200, 100:200].all()
    assert filled[0, 0] == (close_gaps == 0)
