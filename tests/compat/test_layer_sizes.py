"""The sizes that 1.2 and 1.3 noted on layers still tell a scaled layer from a cropped one.

scale.xcf has 96x72 pixels, and 1.3.0 gave it 12 of them to a centimetre.
"""

from pathlib import Path

import pytest

from live.client import needs_gimp_3
from support.gimp import GimpError

FILE = Path(__file__).parent / "layer-sizes-1" / "scale.xcf"
pytestmark = needs_gimp_3


def area(gimp, image, layer):
    return gimp.run("count", image, layer, match="all", target="none").area


def test_a_cropped_image_keeps_its_scale(gimp):
    image, layer = gimp.load(FILE)
    gimp.image_crop(image, 48, 36, 30, 20)
    assert area(gimp, image, layer) == pytest.approx(12)


@pytest.mark.parametrize("size", [(48, 36), (350, 262)])
def test_a_scaled_layer_is_refused(gimp, size):
    image, layer = gimp.load(FILE)
    gimp.layer_scale(layer, *size, False)
    gimp.image_resize_to_layers(image)
    with pytest.raises(GimpError, match="may have been scaled"):
        area(gimp, image, layer)
