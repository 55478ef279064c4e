"""With nothing touched, Count Objects chooses its settings from the picture."""

import shlex

import numpy as np
import pytest
from scipy import ndimage
from skimage import data

from support import photographs, pictures
from support.batch import read_rows
from support.pictures import deepen, enlarge
from support.scenes import DISC_PIXELS, blank, discs

PLAIN = dict(measure="luma", smooth=0, flatten=0, min_size=10, fill_holes=False)


def choices_of(result):
    words = (word.split("=", 1) for word in shlex.split(result.chosen))
    return {name.replace("-", "_"): value for name, value in words}


def with_noise(pixels, sigma):
    grain = np.random.default_rng(1).normal(0, sigma, pixels.shape)
    return np.clip(pixels + grain, 0, 255).astype(np.uint8)


@pytest.mark.parametrize("seed", range(100, 105))
@pytest.mark.parametrize("scene", photographs.COUNTED)
def test_it_counts_what_is_there_and_its_choices_give_the_same_again(builtin, scene, seed):
    pixels, number = scene(seed)
    found = builtin.run("objects", pixels)
    assert found.objects == number, found.chosen
    again = builtin.run("objects", pixels, **choices_of(found))
    assert (again.sizes, again.xs) == (found.sizes, found.xs)


@pytest.mark.parametrize("dtype", [np.uint16, np.float32])
@pytest.mark.parametrize("scene", [photographs.dish, photographs.beads, photographs.grains])
def test_deep_pictures_give_the_same_number(path, scene, dtype):
    pixels, number = scene(102)
    assert path.run("objects", deepen(pixels, dtype)).objects == number


def test_the_coins_are_whole(builtin, tmp_path):
    builtin.run("objects", data.coins(), csv=tmp_path / "t.csv")
    solidities = [float(row["solidity"]) for row in read_rows(tmp_path / "t.csv")]
    assert len(solidities) == 24 and min(solidities) > 0.92


@pytest.mark.parametrize("zoom", [1.5, 2, 3, 4])
def test_enlarged_coins_are_as_many(builtin, zoom):
    assert builtin.run("objects", enlarge(data.coins(), zoom)).objects == 24


@pytest.mark.parametrize("seed, zoom, noise", [(100, 2, 0), (102, 4, 0), (105, 3, 4)])
@pytest.mark.parametrize(
    "scene", [photographs.dusty_leaves, photographs.seeds_and_card, photographs.powder]
)
def test_in_a_soft_picture_dust_stays_dust_and_small_objects_stay(
    builtin, scene, seed, zoom, noise
):
    pixels, number = scene(seed)
    found = builtin.run("objects", with_noise(enlarge(pixels, zoom), noise))
    assert found.objects == number, found.chosen


@pytest.mark.parametrize(
    "radius, blur_of_seeds, blur_of_card", [(6, 0, 4), (4.5, 1.5, 1.5), (9, 3, 3)]
)
def test_seeds_that_are_wider_than_their_blur_stay_beside_a_card(
    builtin, radius, blur_of_seeds, blur_of_card
):
    y, x = np.mgrid[:900, :1200]
    card = (40 <= y) & (y < 340) & (40 <= x) & (x < 440)
    seeds = (np.hypot(x % 100 - 50, y % 100 - 50) < radius) & (y > 500) & (x > 900)
    darkness = sum(
        ndimage.gaussian_filter(170.0 * shape, blur)
        for shape, blur in [(seeds, blur_of_seeds), (card, blur_of_card)]
    )
    assert builtin.run("objects", with_noise(220 - darkness, 2)).objects == 12 + 1


def test_discs_that_have_most_of_the_border_are_not_the_ground(builtin):
    y, x = np.mgrid[:301, :301] % 60 - 30
    mask = (30 - np.abs(x)) ** 2 + (30 - np.abs(y)) ** 2 < 21**2
    assert mask[0].mean() > 0.6
    for ground, level in [(40, 200), (200, 40)]:
        assert builtin.run("objects", with_noise(np.where(mask, level, ground), 3)).objects == 36


@pytest.mark.parametrize("shading", [0, np.arange(300) % 60 * 4], ids=["black", "shaded"])
def test_cut_outs_are_their_opaque_pixels(builtin, shading):
    pixels = np.dstack([np.broadcast_to(shading, (300, 300))] * 3 + [discs(0, 255)])
    found = builtin.run("objects", pixels.astype(np.uint8))
    assert found.sizes == [DISC_PIXELS] * 25 and choices_of(found)["match"] == "all"


def test_a_picture_whose_surroundings_were_erased_is_no_cut_out(builtin):
    alpha = np.pad(np.full((300, 300), 255, np.uint8), 90)
    assert builtin.run("objects", np.dstack([np.pad(discs(200, 60), 90), alpha])).objects == 25


@pytest.mark.parametrize("bar, writing", [(255, 0), (0, 255), (30, 255)])
def test_an_information_bar_is_left_out(builtin, bar, writing):
    pixels = np.vstack([with_noise(discs(30, 190), 5), np.full((40, 300), bar, np.uint8)])
    pixels[312:328, 20:280][:, np.arange(260) % 12 < 5] = writing
    found = builtin.run("objects", pixels)
    assert found.objects == 25 and choices_of(found)["region"].startswith("rect:0,0,300,")


@pytest.mark.parametrize("shape", ["disc", "square", "washer", "stripes", "checks"])
def test_a_large_shape_is_no_dish_and_no_frame(builtin, shape):
    y, x = np.mgrid[-100:100, -100:100] + 0.5
    mask = {
        "disc": np.hypot(x, y) < 85,
        "square": np.maximum(abs(x), abs(y)) < 85,
        "washer": abs(np.hypot(x, y) - 60) < 25,
        "stripes": y % 40 // 10 == 1,
        "checks": (x // 25 + y // 25) % 2 == 1,
    }[shape]
    found = builtin.run("objects", mask.astype(np.uint8) * 200)
    assert found.count == mask.sum() and "region" not in found.chosen


def test_count_color_looks_inside_a_dish_too(builtin):
    pixels, _ = photographs.dish(100)
    found, objects = builtin.run("count", pixels, match="threshold"), builtin.run("objects", pixels)
    assert found.count == pytest.approx(objects.count, rel=0.1)
    assert found.total < 0.75 * pixels[..., 0].size


def test_only_an_automatic_threshold_chooses(builtin):
    pixels = data.coins()
    for match in (dict(threshold="otsu"), dict(level_from=108)):
        found = builtin.run("objects", pixels, **match)
        sizes = np.bincount(ndimage.label(pixels > 107, np.ones((3, 3)))[0].ravel())[1:]
        assert (found.sizes, found.chosen) == (sizes[sizes >= 10].tolist(), "")
    assert builtin.run("objects", pixels, side="above", **PLAIN).sizes == found.sizes


def test_what_is_given_is_not_chosen(builtin):
    for name, value in PLAIN.items():
        assert name not in choices_of(builtin.run("objects", data.coins(), **{name: value}))
    filled, kept = (builtin.run("objects", data.coins(), **o) for o in ({}, dict(fill_holes=False)))
    assert choices_of(filled)["fill_holes"] == "true" and kept.count < filled.count


def test_the_mean_is_of_luma_unless_a_measure_is_given(builtin, tmp_path):
    pixels = np.where(discs()[..., None], (150, 130, 70), (90, 140, 200)).astype(np.uint8)
    for name, options in [("chosen", {}), ("given", dict(measure="blue"))]:
        found = builtin.run("objects", pixels, csv=tmp_path / name, **options)
        assert found.objects == 25 and choices_of(found).get("measure") != "luma"
    means = [{row["mean"] for row in read_rows(tmp_path / name)} for name in ("chosen", "given")]
    assert means == [{"129"}, {"70"}]


@pytest.mark.parametrize("dtype", pictures.DTYPES)
@pytest.mark.parametrize("side, sign", [("above", 1), ("below", -1)])
def test_a_local_threshold_cuts_each_object_at_its_own_height(path, dtype, side, sign):
    heights = np.kron(np.random.default_rng(1).uniform(45, 120, (5, 5)), np.ones((60, 60)))
    pixels = with_noise(128 + sign * ndimage.gaussian_filter(discs(0, 1) * heights, 3), 1)
    options = dict(side=side, smooth=0.7, flatten=0, min_size=1)
    local = path.run("objects", deepen(pixels, dtype), threshold="local", **options)
    # A blurred edge is at 40% of its height a quarter of a sigma outside the middle.
    assert local.sizes == pytest.approx([np.pi * (15.1 + 0.45) ** 2] * 25, rel=0.05)
    common = path.run("objects", deepen(pixels, dtype), **options)
    assert np.ptp(common.sizes) > 5 * np.ptp(local.sizes)


@pytest.mark.parametrize("dtype", pictures.DTYPES)
@pytest.mark.parametrize("size", [2, 5, 16])
def test_texture_is_the_standard_deviation_of_luma(path, dtype, size):
    pixels = pictures.photograph(dtype, gray=True)
    means = [
        ndimage.uniform_filter(pixels.astype(float) ** n, size, mode="nearest") for n in (1, 2)
    ]
    deviations = np.sqrt(np.maximum(means[1] - means[0] ** 2, 0))
    level = float(f"{np.quantile(deviations, 0.7):.4g}")
    options = dict(measure="texture", texture_size=size, level_from=level)
    found = path.run("count", pixels, out=2, **options).pixels[..., 1] > 0
    sure = np.abs(deviations / level - 1) > 1e-4
    assert sure.mean() > 0.97 and np.array_equal(found[sure], (deviations >= level)[sure])


def test_difference_is_from_the_median_colour(path):
    random = np.random.default_rng(1)
    pixels = np.full((60, 80, 3), (40, 90, 200), np.uint8)
    pixels[:20] = random.integers(256, size=(20, 80, 3))
    expected = np.abs(pixels.astype(int) - (40, 90, 200)).max(2) >= 100
    assert path.run("count", pixels, measure="difference", level_from=100).count == expected.sum()


@pytest.mark.parametrize("seed", [1025, 1105, 1197, 1257, 1453, 1573])
def test_the_dark_corners_of_an_empty_tray_are_no_objects(builtin, seed):
    assert builtin.run("objects", blank(seed, False)).objects == 0


@pytest.mark.parametrize("seed", [190, 1334, 1684, 1935, 2903])
def test_jpegs_blocks_of_colour_in_an_empty_tray_are_no_objects(builtin, seed):
    assert builtin.run("objects", blank(seed, False)).objects == 0


@pytest.mark.parametrize("zoom", [1, 3])
def test_what_lies_under_transparency_changes_nothing(builtin, zoom):
    y, x = np.mgrid[: 240 * zoom, : 240 * zoom] / zoom
    spots = (np.hypot(x % 40 - 20, y % 40 - 20) < 9) & (np.maximum(abs(x - 120), abs(y - 120)) < 80)
    gray, seen = with_noise(180 - 40.0 * spots, 16), np.hypot(x - 120, y - 120) < 115
    found = [
        builtin.run(
            "objects", np.dstack([np.where(seen, gray, hidden), 255 * seen]).astype(np.uint8)
        )
        for hidden in (0, 180, 255)
    ]
    assert [each.objects for each in found] == [16] * 3
    assert all((each.sizes, each.chosen) == (found[0].sizes, found[0].chosen) for each in found)


@pytest.mark.parametrize("top, slope", [(275, 0.2), (270, 0.2), (265, 0.1)])
def test_overexposed_paper_is_no_information_bar(builtin, top, slope):
    y, x = np.mgrid[:420, :400]
    seeds = np.hypot(x % 80 - 40, y % 60 - 30) < 10
    assert builtin.run("objects", with_noise(np.where(seeds, 70, top - slope * y), 3)).objects == 35


@pytest.mark.parametrize("width", [299, 300, 301])
def test_uneven_light_is_seen_at_any_width(builtin, width):
    y, x = np.mgrid[:500, :width]
    light = 210 - 90 * (2 * x / width - 1) ** 2
    spots = np.hypot(x % 75 - 37, y % 50 - 25) < 12
    assert builtin.run("objects", with_noise(light - 45 * spots, 3)).objects == 40


def test_the_minimum_size_is_chosen_below_the_maximum(builtin):
    y, x = np.mgrid[:200, :300]
    large = (np.hypot(x % 100 - 50, y % 100 - 60) < 25) & (y % 100 > 20)
    small = np.hypot(x % 100 - 10, y - 10) < 2.1
    pixels = np.where(large | small, 220, 20).astype(np.uint8)
    assert builtin.run("objects", pixels, max_size=20).sizes == [13] * 3


def scattered(seed):
    """Discs of any size, contrast and crowding, in any amount of noise."""
    random = np.random.default_rng(seed)
    y, x = np.mgrid[:200, :260]
    pixels, radius = np.zeros(y.shape), random.uniform(3, 14)
    for _ in range(random.integers(10, 150)):
        inside = np.hypot(x - random.uniform(0, 260), y - random.uniform(0, 200)) < radius
        pixels[inside] = random.uniform(0.3, 1)
    pixels = ndimage.gaussian_filter(pixels, random.uniform(0, 2)) * random.uniform(-110, 110)
    return with_noise(128 + pixels, random.uniform(0, 20))


@pytest.mark.parametrize(
    "options", [{}, dict(split=True, split_brightness=10), dict(threshold="local")], ids=str
)
def test_the_choices_for_any_picture_give_the_same_objects_again(builtin, options):
    for seed in range(120):
        found = builtin.run("objects", scattered(seed), **options)
        again = builtin.run("objects", scattered(seed), **(options | choices_of(found)))
        assert again.sizes == found.sizes, (seed, found.chosen)
