"""Corrections by hand, against the same changes made to SciPy's labels."""

import numpy as np
import pytest
from scipy import ndimage
from skimage import data, draw, measure, segmentation

from support import objects
from support.engine import EngineError
from support.objects import NEIGHBORS, blobs, gray
from support.pictures import noise

CENTERS = [(20, 20), (22, 70), (60, 40), (64, 100)]


def disc(y, x, radius, shape=(100, 140)):
    mask = np.zeros(shape, bool)
    mask[draw.disk((y, x), radius, shape=shape)] = True
    return mask


def plate():
    return gray(np.any([disc(y, x, 9) for y, x in CENTERS], 0))


def labels_of(mask):
    return ndimage.label(mask, NEIGHBORS["eight"])[0]


@pytest.fixture
def measured(tmp_path, builtin):
    return lambda pixels, **options: objects.measured_by(builtin, tmp_path, pixels, **options)


def assert_rows_describe(columns, labels, pixels):
    regions = measure.regionprops(labels, pixels)
    np.testing.assert_array_equal(columns["object"], [r.label for r in regions])
    np.testing.assert_array_equal(columns["count"], [r.area for r in regions])
    np.testing.assert_allclose(columns["x"] - 0.5, [r.centroid[1] for r in regions])
    np.testing.assert_allclose(columns["mean"], [r.intensity_mean for r in regions])
    np.testing.assert_allclose(columns["perimeter_crofton"], [r.perimeter_crofton for r in regions])


def test_remove_and_join_leave_the_other_numbers(measured):
    expected = labels_of(plate())
    expected[expected == 2] = 0
    expected[expected == 4] = 3
    columns, rows, labels = measured(plate(), edits="remove:70,22 join:100,64,40,60")
    np.testing.assert_array_equal(labels, expected)
    assert_rows_describe(columns, expected, plate())
    assert [row["edited"] for row in rows] == ["false", "true"]
    assert "edits='remove:70,22 join:100,64,40,60'" in rows[0]["settings"]
    assert rows[0]["notes"] == "Removed by hand: 1."


@pytest.mark.parametrize("limit", [dict(min_size=100), dict(keep="count>100"), dict(max_size=9)])
def test_no_limit_rejects_an_added_object(builtin, measured, limit):
    small = disc(85, 15, 4)
    pixels = plate() | gray(small)
    kept = 0 if "max_size" in limit else 4
    columns, rows, labels = measured(pixels, edits="add:15,85", **limit)
    np.testing.assert_array_equal(labels == kept + 1, small)
    assert len(rows) == kept + 1 and rows[-1]["edited"] == "true"
    reply = builtin.run("objects", pixels, edits="add:15,85", **objects.LIGHT | limit)
    assert sum(reply.rejected) == 4 - kept and len(reply.rejected) == 6


@pytest.mark.parametrize("seed", range(6))
def test_an_added_spot_is_outlined_at_half_its_height(measured, seed):
    random = np.random.default_rng(seed)
    radius = random.uniform(5, 12)
    faint = ndimage.gaussian_filter(disc(82, 70, radius).astype(float), 1.2)
    color = random.permutation([60, 20, -25])
    pixels = 40 + faint[..., None] * color + random.normal(0, 3, (100, 140, 3))
    pixels[plate() > 0] = 255
    # One of its pixels matches by itself, and every other click is on that.
    pixels[82, 70] = 130
    edits = f"add:{70 + seed % 2 * 3},82"
    _, rows, labels = measured(pixels.round().astype(np.uint8), edits=edits, min_size=10)
    assert (labels == 5).sum() == pytest.approx((faint > 0.5).sum(), rel=0.12)
    assert (faint[labels == 5] > 0.15).all() and rows[0]["notes"] == ""
    np.testing.assert_array_equal(labels * (labels < 5), labels_of(plate()))


@pytest.mark.parametrize("sigma", [0, 4])
def test_on_bare_ground_a_disc_is_added_and_that_is_noted(measured, sigma):
    ground = np.random.default_rng(1).normal(40, sigma, plate().shape).astype(np.uint8)
    columns, rows, _ = measured(plate() | ground, edits="add:70,85")
    assert columns["count"][4] == pytest.approx(columns["count"][0], rel=0.05)
    assert (columns["x"][4], columns["y"][4]) == (70.5, 85.5)
    assert "measured as a disc" in rows[0]["notes"]


@pytest.mark.parametrize("angle", [0, 20, 45, 90, 133])
@pytest.mark.parametrize("reach", [30, 3])
def test_a_cut_parts_the_pixels_by_its_line_and_erases_none(measured, angle, reach):
    across, down = np.cos(np.radians(angle)), np.sin(np.radians(angle))
    mask = disc(50 - 9 * down, 70 - 9 * across, 13) | disc(50 + 9 * down, 70 + 9 * across, 11)
    middle, along = np.array([71.2, 50.9]), reach * np.array([-down, across])
    ends = ",".join(map(str, [*(middle - along), *(middle + along)]))
    y, x = np.indices(mask.shape) + 0.5
    expected = mask * (1 + ((x - middle[0]) * across + (y - middle[1]) * down > 0))
    columns, rows, labels = measured(gray(mask), edits=f"cut:{ends}")
    np.testing.assert_array_equal(labels, expected)
    assert_rows_describe(columns, expected, gray(mask))
    assert {row["edited"] for row in rows} == {"true"}


def test_a_speck_on_brighter_background_at_the_edge_stays_a_speck(builtin):
    sizes = [
        builtin.run("objects", data.coins(), min_size=1600, edits=edits).sizes
        for edits in ("", "add:381,13")
    ]
    assert sizes[1][:-1] == sizes[0] and sizes[1][-1] < 100


def test_a_cut_goes_no_farther_than_it_is_drawn_and_shaves_no_neighbor(measured):
    mask = np.zeros((60, 80), bool)
    mask[5:15, 5:50] = mask[35:45, 5:50] = mask[5:45, 5:10] = mask[18:28, 29:70] = True
    expected = labels_of(mask)
    expected[5:15, 30:50] = 3
    np.testing.assert_array_equal(measured(gray(mask), edits="cut:30,0,30,31")[2], expected)


@pytest.mark.parametrize("seed", range(8))
def test_any_corrections_leave_rows_that_describe_the_labels(measured, seed):
    random, mask = np.random.default_rng(seed), blobs(70, 90, 2, seed=seed)
    pixels = np.where(mask, 128, 0).astype(np.uint8) + noise(70, 90, seed=seed) // 2
    options = dict(min_size=12, intensity="a=luma", positive="a_mean>190", order="reading")
    kinds = random.choice(["add", "remove", "join", "cut"], 25)
    places = random.integers(0, [90, 70, 90, 70], (25, 4))
    words = [
        f"{kind}:{','.join(map(str, place[: 2 if kind in ('add', 'remove') else 4]))}"
        for kind, place in zip(kinds, places, strict=True)
    ]
    before = measured(pixels, **options)[2]
    columns, rows, labels = measured(pixels, edits=" ".join(words), **options)
    assert_rows_describe(columns, labels, pixels)
    np.testing.assert_allclose(columns["a_mean"], columns["mean"])
    assert [row["positive"] == "true" for row in rows] == list(columns["mean"] > 190)
    untouched = [int(row["object"]) for row in rows if row["edited"] == "false"]
    assert 0 < len(untouched) < len(rows)
    assert all(np.array_equal(labels == n, before == n) for n in untouched)


def test_what_is_removed_is_no_background_and_keeps_its_ground(measured):
    first, second = disc(50, 40, 12), disc(50, 68, 12)
    pixels = np.where(first | second, 200, noise(100, 140) // 4).astype(np.uint8)
    grown = segmentation.expand_labels(first + 2 * second, 6)
    columns = measured(pixels, edits="remove:68,50", grow=6, intensity="a=luma")[0]
    assert columns["grown_count"] == pytest.approx([(grown == 1).sum()], abs=25)
    assert columns["a_background"] == [np.median(pixels[grown == 0])]


def test_places_are_in_the_layer_and_objects_stay_in_their_regions(builtin, measured):
    columns, rows, _ = measured(plate(), grid="1x2", grid_fill=90, edits="add:120,30 add:70,85")
    assert [row["region"] for row in rows if row["edited"] == "true"] == ["A2"]
    assert "change nothing: 1. The first of them is at 70, 85." in rows[0]["notes"]
    area = (30, 40, 100, 50)
    reply = builtin.run("objects", plate(), area=area, edits="remove:40,60", **objects.LIGHT)
    assert reply.xs == [100.5]


@pytest.mark.parametrize(
    ("edits", "message"),
    [
        *[(word, "is not a correction") for word in "add:1 cut:1,2 move:1,2 add:1,nan add".split()],
        ("add:140,5", "'add:140,5' lies outside the picture, which has 140x100 pixels"),
        ("cut:0,0,1e9,5", "lies outside the picture"),
        ("add:1,1 " * 10001, "more than 10000 corrections"),
    ],
    ids=lambda text: text[:20],
)
def test_bad_corrections_are_refused(builtin, edits, message):
    with pytest.raises(EngineError, match=message):
        builtin.run("objects", plate(), edits=edits, **objects.LIGHT)
