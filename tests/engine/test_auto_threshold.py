"""threshold=auto finds what is there, and nothing in a picture that has nothing."""

import numpy as np
import pytest
from skimage import filters

from support.engine import EngineError
from support.pictures import deepen
from support.scenes import DISC_PIXELS, discs

NUCLEI = dict(side="above", smooth=0.7, flatten=100, unit="px")


def noisy(pixels, sigma, seed=1):
    return (pixels + np.random.default_rng(seed).normal(0, sigma, pixels.shape)).astype(
        pixels.dtype
    )


@pytest.mark.parametrize("ground, level", [(40, 200), (200, 120), (60, 90)])
def test_it_is_otsus_level_where_there_are_objects(path, ground, level):
    pixels = noisy(discs(ground, level), 6)
    found = path.run("objects", pixels, smooth=0, flatten=0, unit="px")
    assert (found.objects, found.level, found.notices) == (25, filters.threshold_otsu(pixels), [])


def test_two_humps_are_two_groups_wherever_their_pixels_lie(builtin):
    pixels = noisy(np.random.default_rng(2).choice(np.uint8([80, 80, 80, 140]), (99, 99)), 12)
    assert builtin.run("count", pixels, match="threshold").level == filters.threshold_otsu(pixels)


def test_faint_noise_is_no_mask_once_it_is_flattened(builtin):
    glow = 2.2 + np.linspace(0, 0.5, 96) + np.random.default_rng(3).normal(0, 0.15, (96, 96))
    assert builtin.run("objects", glow.round().astype(np.uint8), **NUCLEI).objects == 0


@pytest.mark.parametrize("level", [1, 255])
def test_a_mask_is_parted(builtin, level):
    assert builtin.run("objects", discs(0, level)).count == 25 * DISC_PIXELS
    assert builtin.run("objects", discs(0, level), **NUCLEI).objects == 25


@pytest.mark.parametrize("dtype", [np.uint8, np.uint16, np.float32])
@pytest.mark.parametrize("options", [{}, NUCLEI, dict(smooth=2)])
def test_noise_has_no_objects(path, dtype, options):
    for seed, sigma in enumerate([0, 1, 5, 25]):
        pixels = deepen(noisy(np.full((200, 260), 110, np.uint8), sigma, seed), dtype)
        found = path.run("objects", pixels, **options)
        assert (found.objects, found.level) == (0, 0), sigma
        assert sum("Nothing stands out" in notice for notice in found.notices) == 1


def test_nothing_inverted_is_everything(builtin):
    empty = noisy(np.full((90, 90), 110, np.uint8), 5)
    for out in (0, 4):
        assert builtin.run("count", empty, out=out, match="threshold").count == 0
        assert builtin.run("count", empty, out=out, match="threshold", invert=True).count == 8100


@pytest.mark.parametrize("side", [600, 1000])
@pytest.mark.parametrize(
    "contrast, options", [(60, NUCLEI), (25, NUCLEI), (60, {}), (-60, {}), (30, {})]
)
def test_one_object_in_much_noise(builtin, side, contrast, options):
    y, x = np.mgrid[:side, :side]
    disc = (x - 300) ** 2 + (y - 400) ** 2 < 12**2
    found = builtin.run("objects", noisy((100 + contrast * disc).astype(np.uint8), 6), **options)
    assert found.sizes == [pytest.approx(disc.sum(), rel=0.2)]


@pytest.mark.parametrize("radius, pitch", [(5, 14), (8, 19), (15, 34)])
def test_a_crowd_is_not_taken_for_noise(builtin, radius, pitch):
    y, x = np.mgrid[: 12 * pitch, : 12 * pitch] % pitch - pitch // 2
    pixels = noisy(np.where(x**2 + y**2 < radius**2, 130, 50).astype(np.uint8), 12)
    assert builtin.run("objects", pixels, side="above").objects == 144


@pytest.mark.parametrize("options", [{}, NUCLEI])
@pytest.mark.parametrize(
    "dtype, outlier, where",
    [
        (np.uint16, 65535, np.s_[3, 3]),
        (np.uint16, 65535, np.s_[3::60, 3::120]),
        (np.uint16, 65535, np.s_[30, 30]),
        (np.float32, -9999, np.s_[3, 3]),
        (np.float32, -9999, np.s_[:10]),
        (np.float32, -3.4e38, np.s_[:, :9]),
        (np.float32, 1e6, np.s_[3, 3]),
    ],
)
def test_outliers_hide_no_object_and_make_none(path, dtype, outlier, where, options):
    for sigma in (0, 4):
        pixels = noisy(discs(100, 180, dtype), sigma)
        pixels[where] = outlier
        found = path.run("objects", pixels, **options)
        assert found.sizes == pytest.approx([DISC_PIXELS] * 25, rel=0.03)


@pytest.mark.parametrize("seed", range(12))
def test_a_glint_is_an_outlier_in_any_part_of_a_large_picture(builtin, seed):
    """Unless the other levels are spread so widely that none can be far from them."""
    rng = np.random.default_rng(seed)
    ground, objects = rng.integers(0, 30), [60, 110, 160][seed % 3]
    pixels = np.full((1100, 1000), ground, np.uint8)
    # Every fourth picture has no objects in its middle rows.
    pixels[: 1100 if seed % 4 else 300].reshape(-1, 100)[:, :30] = objects
    top = rng.integers(0, 1090)
    pixels[top : top + 3, 50:54] = 255
    found = builtin.run("count", pixels, threshold="auto", smooth=0.5)
    is_far = 255 - objects > objects - ground
    assert ("Outlier pixels that the threshold ignored: 12." in found.notices) == is_far


def test_hot_pixels_are_no_objects_and_a_bright_bead_is_one(builtin):
    pixels = noisy(np.full((400, 400), 300, np.uint16), 8)
    hot, bead = pixels.copy(), pixels.copy()
    hot[10::100, 20::100] = bead[50:54, 50:54] = 60000
    assert [builtin.run("objects", each, **NUCLEI).objects for each in (hot, bead)] == [0, 1]


def test_levels_imply_their_match_and_contradictions_are_refused(builtin):
    assert builtin.run("count", discs(), level_from=200).count == 25 * DISC_PIXELS
    assert builtin.run("count", discs(), threshold="otsu").count == 25 * DISC_PIXELS
    assert builtin.run("count", discs(), side="above").count == 25 * DISC_PIXELS
    for other in (dict(color="red"), dict(match="threshold"), dict(hue_to=40)):
        with pytest.raises(EngineError, match="contradict"):
            builtin.run("count", discs(), level_from=200, **other)
