"""Each result with transparency, laid over its picture or over paper."""

import numpy as np
import pytest

from support import pictures
from support.finding import with_input_files
from support.registry import filters

JOBS = [
    ("sobel", dict(output="line-art", smooth=1.5, low=5, high=200, ink="#123456")),
    ("sobel", dict(output="thin-lines", ink="#804020")),
    ("hog", dict(output="glyphs")),
    ("count", dict(match="threshold", smooth=1, within="color=gray tolerance=100")),
    ("palette", dict(colors="#f00 #888 #012", tolerance=70)),
    ("objects", dict(numbers=False)),
    ("walk", dict(transparent=True, style="density", steps=3000, edge="wrap")),
    ("ink", dict(pressure=100, keep_color=True)),
    ("find", dict(example_file=(40, 60), min_score=0)),
]


def over(top, bottom):
    """Porter and Duff's, on fractions.  It returns colour times alpha, and alpha."""
    top, bottom = (np.dstack([p[..., :3] * p[..., 3:], p[..., 3]]) for p in (top, bottom))
    return top + bottom * (1 - top[..., 3:])


def test_all_that_have_one_are_tried():
    having = {f.name for f in filters().values() if any(p.name == "backdrop" for p in f.params)}
    assert having == {name for name, _ in JOBS}


@pytest.mark.parametrize("name, options", JOBS)
@pytest.mark.parametrize("dtype", pictures.DTYPES)
@pytest.mark.parametrize("backdrop", ["picture", "paper"])
def test_it_is_the_plain_result_laid_over(builtin, name, options, dtype, backdrop, tmp_path):
    white = pictures.white(dtype)
    pixels = pictures.photograph(dtype)[:90, 100:400]
    pixels = np.dstack([pixels, np.maximum(pictures.noise(90, 300, 1, dtype), pixels[..., 0])])
    mask = pictures.noise(90, 300, 1, dtype, 2)
    given = dict(out=4, mask=mask, area=(3, 2, 290, 80), **with_input_files(options, tmp_path))
    plain = builtin.run(name, pixels, **given).pixels / white
    laid = builtin.run(name, pixels, backdrop=backdrop, setup={"mask_as_alpha": True}, **given)
    under = pixels[2:82, 3:293] / white if backdrop == "picture" else np.ones_like(plain)
    expected = over(plain, under) * mask[2:82, 3:293, None] / white
    assert np.ptp(plain[..., 3]) > 0.5
    np.testing.assert_allclose(
        over(laid.pixels / white, 0 * under),
        expected,
        atol=2.5 / max(white, 65535 if white == 1 else 0),
    )
