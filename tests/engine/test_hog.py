import colorsys
from fractions import Fraction

import numpy as np
import pytest

from support import reference
from support.engine import EngineError
from support.pictures import DTYPES, deepen, noise, photograph

CAPS = [{}, {"max_buffer": 1 << 20}, {"max_buffer": 150000}]
NORMS = {"l2-hys": "L2-Hys", "l2": "L2", "l1": "L1", "l1-sqrt": "L1-sqrt"}


def scikit_hog(pixels, cell=8, bins=9, block=2, norm="l2-hys", sqrt=False):
    from skimage.feature import hog

    return hog(
        pixels,
        bins,
        (cell, cell),
        (block, block),
        NORMS[norm],
        transform_sqrt=sqrt,
        feature_vector=False,
        channel_axis=-1 if pixels.ndim == 3 else None,
    )


@pytest.fixture(autouse=True)
def correctly_rounded_angles(monkeypatch):
    """With AVX-512, NumPy's arctan2 is a few ulp off, and scikit-image then bins
    gradients of exactly 60 degrees differently than on other processors."""
    arctan2 = np.arctan2
    monkeypatch.setattr(np, "arctan2", lambda y, x: arctan2(np.longdouble(y), x).astype(float))


@pytest.fixture
def describe(path, tmp_path):
    def run(pixels, **options):
        path.run("hog", pixels, descriptor_file=tmp_path / "d.npy", **options)
        assert [file.name for file in tmp_path.iterdir()] == ["d.npy"]
        descriptor = np.load(tmp_path / "d.npy")
        assert descriptor.dtype == np.float32
        return descriptor

    return run


def assert_like_scikit(descriptor, pixels, **options):
    expected = scikit_hog(pixels, **options)
    assert descriptor.shape == expected.shape
    assert np.abs(descriptor - expected).max() <= 1e-5


def ramp(degrees, size=32):
    y, x = np.mgrid[:size, :size] / 100
    return (x * np.cos(np.radians(degrees)) + y * np.sin(np.radians(degrees))).astype(np.float32)


def slash(size=64):
    y, x = np.mgrid[:size, :size]
    return np.where(x + y >= size, 255, 0).astype(np.uint8)


@pytest.mark.parametrize("setup", CAPS)
@pytest.mark.parametrize("channels", [1, 2, 3, 4])
@pytest.mark.parametrize("dtype", DTYPES)
def test_magnitude_equals_the_reference(path, dtype, channels, setup):
    pixels = photograph(dtype) if channels == 3 else noise(117, 331, channels, dtype)
    result = path.run("hog", pixels, out=1, setup=setup).pixels
    reference.assert_same(result, reference.hog_magnitude(pixels))


def test_a_ramp_of_ten_has_gradient_twenty(path):
    pixels = np.tile(np.arange(0, 100, 10, np.uint8), (5, 1))
    pixels[4] = [0] * 5 + [255] * 5  # the largest gradient is hypot (255, 205), and sets the scale
    result = path.run("hog", pixels, out=1).pixels
    assert result[1, 1:-1].tolist() == [int(255 * 20 / np.hypot(255, 205))] * 8
    assert result[1, 0] == int(255 * 10 / np.hypot(255, 205))


def test_the_norm_picks_the_channel_not_the_signed_value(path):
    pixels = np.zeros((5, 6, 3), np.uint8)
    pixels[:, :3, 0], pixels[:, 3:, 2] = 200, 10
    result = path.run("hog", pixels, out=3, output="orientation", signed=True).pixels
    assert result[2, 3].tolist() == [0, 255, 255]  # pointing left


@pytest.mark.parametrize("signed", [False, True])
def test_orientation_goes_once_around_the_wheel(path, signed):
    pixels = photograph()[100:150, 200:270]
    gx, gy = reference.gradients(pixels, "hog", "strongest")[..., 0]
    hue = np.arctan2(gy, gx) / (np.pi * (2 if signed else 1)) % 1
    brightness = reference.hog_magnitude(pixels)
    expected = np.dstack(np.vectorize(colorsys.hsv_to_rgb)(hue, 1.0, brightness))
    result = path.run("hog", pixels, out=3, output="orientation", signed=signed).pixels
    assert np.abs(result - expected).max() <= 0.6


@pytest.mark.parametrize("dtype", [np.uint8, np.float32])
def test_sqrt_applies_to_the_picture_too(path, dtype):
    pixels = photograph(dtype)
    expected = reference.hog_magnitude(np.sqrt(pixels).astype(np.float32))
    result = path.run("hog", pixels, out=1, sqrt=True).pixels
    assert np.abs(result / (255 if dtype == np.uint8 else 1) - expected).max() <= 1.5 / 255


@pytest.mark.parametrize("sqrt", [False, True])
@pytest.mark.parametrize("norm", NORMS)
@pytest.mark.parametrize("gray", [False, True])
@pytest.mark.parametrize("dtype", DTYPES)
def test_photographs_give_scikit_images_descriptor(describe, dtype, gray, norm, sqrt):
    pixels = photograph(dtype, gray)
    setup = CAPS[list(NORMS).index(norm) % 2]
    assert_like_scikit(
        describe(pixels, norm=norm, sqrt=sqrt, setup=setup), pixels, norm=norm, sqrt=sqrt
    )


@pytest.mark.parametrize("sqrt", [False, True])
@pytest.mark.parametrize("dtype", DTYPES)
def test_ties_between_channels_fall_as_in_scikit_image(describe, dtype, sqrt):
    """Dark 8-bit values, in any type, are full of gradients that are equally long."""
    pixels = deepen(noise(120, 160, 3) % 13, dtype)
    assert_like_scikit(describe(pixels, sqrt=sqrt), pixels, sqrt=sqrt)


@pytest.mark.parametrize("bins", [*range(1, 25), 28, 36, 44, 180])
def test_any_bins_cells_and_blocks_give_scikit_images_descriptor(describe, bins):
    rng = np.random.default_rng(bins)
    options = dict(
        bins=bins, cell=int(rng.choice([2, 3, 5, 8, 13, 20])), block=int(rng.integers(1, 5))
    )
    pixels = photograph()[100:201, 150:293]
    assert_like_scikit(describe(pixels, setup=CAPS[bins % 2], **options), pixels, **options)


@pytest.mark.parametrize("bins", [4, 8, 12])
@pytest.mark.parametrize(
    "gx, gy", [(-30, 1), (1, 1), (0, 1), (-1, 1), (-1, -1), (1, -1), (0, -1), (-1, 0)]
)
def test_angles_on_and_near_a_boundary_lose_no_vote(describe, bins, gx, gy):
    y, x = np.mgrid[:24, :24]
    pixels = (30000 + gx * x + gy * y).astype(np.uint16)
    descriptor = describe(pixels, bins=bins, block=1, norm="l1")
    assert descriptor[1, 1].max() == pytest.approx(1, abs=1e-4)
    assert_like_scikit(descriptor, pixels, bins=bins, block=1, norm="l1")


@pytest.mark.parametrize("dtype", [np.uint8, np.uint16])
@pytest.mark.slow
def test_the_edges_of_bins_are_exact_for_any_number_of_them(builtin, tmp_path, dtype):
    """Each pixel is a cell, and its gradient is the nearest to an edge that whole numbers have."""
    most = 255 if dtype == np.uint8 else 65535
    for bins in [*range(1, 61), 100, 179, 180, 255, 359, 360]:
        angles = np.pi * np.arange(0, 2 * bins, 1 + bins // 20) / bins
        angles = np.r_[angles, np.pi / 4 * np.arange(8)]
        ways = np.c_[np.cos(angles), np.sin(angles)]
        longer = np.abs(ways).max(1)
        slopes = [Fraction(s).limit_denominator(most) for s in np.abs(ways).min(1) / longer]
        whole = np.array([(s.numerator, s.denominator) for s in slopes])
        sizes = np.where(np.abs(ways[:, :1]) == longer[:, None], whole[:, ::-1], whole)
        gx, gy = (sizes * np.sign(ways)).T
        pixels = np.zeros((3, 3 * len(gx)), dtype)
        pixels[1, 2::3], pixels[1, 0::3] = gx.clip(0), (-gx).clip(0)
        pixels[2, 1::3], pixels[0, 1::3] = gy.clip(0), (-gy).clip(0)
        options = dict(cell=1, block=1, bins=bins)
        builtin.run("hog", pixels, descriptor_file=tmp_path / "d.npy", **options)
        assert_like_scikit(np.load(tmp_path / "d.npy"), pixels, **options)


@pytest.mark.parametrize(
    "degrees, options, shares",
    [
        (25, {}, {1: 1}),
        (25, {"interpolate": True}, {0: 0.25, 1: 0.75}),
        (5, {"interpolate": True}, {8: 0.25, 0: 0.75}),
        (205, {}, {1: 1}),
        (205, {"signed": True}, {5: 1}),
        (350, {"signed": True, "interpolate": True}, {8: 0.75, 0: 0.25}),
    ],
)
def test_a_ramp_votes_for_its_angle(describe, degrees, options, shares):
    histogram = describe(ramp(degrees), block=1, norm="l1", **options)[1, 1, 0, 0]
    assert histogram == pytest.approx([shares.get(b, 0) for b in range(9)], abs=1e-3)


@pytest.mark.parametrize("signed", [False, True])
def test_interpolated_votes_equal_the_reference(describe, signed):
    pixels = photograph()[:96, :136]
    gx, gy = reference.gradients(pixels, "hog", "strongest", "reflect")[..., 0]
    place = np.arctan2(gy, gx) / (np.pi * (2 if signed else 1)) * 9 - 0.5
    away = np.abs((place[..., None] - np.arange(9) + 4.5) % 9 - 4.5)
    votes = np.hypot(gx, gy)[..., None] * np.maximum(1 - away, 0)
    cells = votes.reshape(12, 8, 17, 8, 9).mean((1, 3))
    expected = cells / (cells.sum(-1, keepdims=True) + 1e-5)
    descriptor = describe(pixels, block=1, norm="l1", signed=signed, interpolate=True)
    assert np.abs(descriptor[:, :, 0, 0] - expected).max() <= 1e-5


def test_a_selections_descriptor_reads_its_neighbours(describe):
    pixels = photograph()
    part = describe(pixels, area=(16, 24, 64, 128))
    assert part.size == 3780
    assert np.abs(part - scikit_hog(pixels)[3:18, 2:9]).max() <= 1e-5


def test_csv_has_a_line_for_each_block(path, describe, tmp_path):
    pixels = photograph()[:128, :64]
    descriptor = describe(pixels)
    assert descriptor.size == 3780
    path.run("hog", pixels, descriptor_file=tmp_path / "d.CSV")
    table = np.loadtxt(tmp_path / "d.CSV", np.float32, delimiter=",")
    assert np.array_equal(table, descriptor.reshape(15 * 7, 36))


@pytest.mark.parametrize(
    "shape, name, options, message",
    [
        ((16, 193), "d.npy", {"block": 3}, "at least 24x24"),
        ((32, 32), "d.txt", {}, "must end in .npy or .csv"),
        ((32, 32), "missing/d.npy", {}, "missing/d.npy' cannot be written: No such file"),
        ((900, 900), "d.npy", {"cell": 1, "block": 16, "bins": 360}, "more than 4000000000 values"),
    ],
)
def test_a_descriptor_that_cannot_be_had_is_refused(
    builtin, tmp_path, shape, name, options, message
):
    with pytest.raises(EngineError, match=message):
        builtin.run("hog", noise(*shape), descriptor_file=tmp_path / name, **options)
    assert not list(tmp_path.iterdir())


def test_a_cancelled_job_leaves_the_old_descriptor(builtin, tmp_path):
    (tmp_path / "d.npy").write_text("old")
    with pytest.raises(EngineError, match="Cancelled"):
        builtin.run(
            "hog", photograph(), descriptor_file=tmp_path / "d.npy", setup={"cancel_after": 1e-9}
        )
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("d.npy", "old")]


@pytest.mark.parametrize(
    "pixels, angle", [(slash(), 45), (slash()[::-1], 135), (ramp(0), 90), (ramp(90) * 2, 0)]
)
def test_the_angle_is_that_of_the_edges(path, pixels, angle):
    result = path.run("hog", pixels)
    assert (result.angle - angle + 90) % 180 - 90 == pytest.approx(0, abs=1e-4)
    assert result.coherence > 0.98


@pytest.mark.parametrize("dtype", DTYPES)
def test_angle_and_coherence_come_from_the_structure_tensor(path, dtype):
    pixels = photograph(dtype)
    g = reference.gradients(pixels, "hog", "strongest").reshape(2, -1)
    (weak, strong), vectors = np.linalg.eigh(g @ g.T)
    result = path.run("hog", pixels, setup=CAPS[2])
    assert result.coherence == pytest.approx((strong - weak) / (strong + weak), abs=1e-5)
    assert result.angle == pytest.approx(
        np.degrees(np.arctan2(-vectors[1, 0], vectors[0, 0])) % 180, abs=1e-3
    )


@pytest.mark.parametrize("cell", [4, 8, 16, 64])
@pytest.mark.parametrize("bins, angle, setup", [(9, 40, CAPS[0]), (6, 45, CAPS[1])])
def test_glyphs_lie_along_the_edge_over_transparency(path, cell, bins, angle, setup):
    """A stroke has the angle of its bin's middle."""
    size = 5 * cell
    result = path.run(
        "hog", slash(size), out=2, output="glyphs", cell=cell, bins=bins, setup=setup
    ).pixels
    assert not result[:cell, :cell, 1].any()
    star = result[2 * cell : 3 * cell, 2 * cell : 3 * cell].astype(float).prod(-1) / 255
    y, x = np.mgrid[:cell, :cell] - (cell - 1) / 2
    moments = [(star * a * b).sum() for a, b in [(x, x), (y, y), (x, -y)]]
    assert np.degrees(np.arctan2(2 * moments[2], moments[0] - moments[1])) / 2 == pytest.approx(
        angle, abs=4
    )
    assert star.max() > 150
    assert len(np.unique(star)) > 3  # antialiased


def test_glyphs_are_the_same_in_capped_bands(path):
    whole, capped = (
        path.run("hog", photograph(), out=4, output="glyphs", cell=11, setup=setup).pixels
        for setup in (CAPS[0], CAPS[2])
    )
    assert whole[-3:, :, 3].any()  # cells that are cut off are drawn too
    assert np.array_equal(whole, capped)


@pytest.mark.parametrize("ink, rim", [("#ff8000", 0), ("#000040", 255)])
def test_glyphs_take_their_ink_and_a_rim_that_differs(path, ink, rim):
    pixels = np.dstack([slash(96)] * 3)
    drawn = path.run("hog", pixels, out=4, output="glyphs", cell=32, ink=ink).pixels
    colors = {tuple(pixel[:3]) for pixel in drawn[drawn[..., 3] > 100].tolist()}
    assert {tuple(bytes.fromhex(ink[1:])), (rim,) * 3} <= colors


def test_gain_draws_glyphs_as_more_contrast_would(path):
    faint = photograph() >> 2
    gained = path.run("hog", faint, out=2, output="glyphs", gain=4).pixels
    assert np.array_equal(gained, path.run("hog", faint * 4, out=2, output="glyphs").pixels)
    assert not np.array_equal(gained, path.run("hog", faint, out=2, output="glyphs").pixels)


def test_a_cell_that_takes_several_launches(describe):
    pixels = photograph()[:, :400]
    assert_like_scikit(describe(pixels, cell=190, bins=4), pixels, cell=190, bins=4)
