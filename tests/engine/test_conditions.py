"""Which objects are kept, which are positive, and the order of their numbers."""

import cv2
import numpy as np
import pytest

from support import objects
from support.batch import read_rows
from support.engine import EngineError
from support.objects import LIGHT, blobs, gray
from support.pictures import noise

PIXELS = np.where(blobs(150, 200, 2), 128 + noise(150, 200) // 2, 0)
MEASURES = dict(intensity="v=luma", part="level-from=200", skeleton=True, grow=2, grid="2x2")
SIGNS = {"<": np.less, "<=": np.less_equal, ">": np.greater, ">=": np.greater_equal}
SIGNS |= {"=": np.equal, "==": np.equal, "!=": np.not_equal}


@pytest.fixture
def measured(builtin, tmp_path):
    return lambda pixels=PIXELS, **more: objects.measured_by(builtin, tmp_path, pixels, **more)


def test_any_column_of_numbers_keeps_and_tells_positives(measured):
    before, rows, labels = measured(**MEASURES)
    names = [name for name, cells in before.items() if len(set(cells[np.isfinite(cells)])) > 3]
    assert len(names) > 30
    random = np.random.default_rng(1)
    for name in names:
        sign, row = random.choice(list(SIGNS)), np.argsort(before[name])[len(rows) // 2]
        condition = random.choice(["", " "]).join([name, sign, rows[row][name]])
        holds = SIGNS[sign](before[name], before[name][row])
        if not holds.any():
            continue
        after, _, renumbered = measured(keep=condition, **MEASURES)
        np.testing.assert_array_equal(renumbered, np.r_[0, np.cumsum(holds) * holds][labels])
        for other in set(names) - {"object"}:
            np.testing.assert_array_equal(after[other], before[other][holds], condition)
        marked = measured(positive=condition, **MEASURES)[1]
        assert [each["positive"] == "true" for each in marked] == list(holds), condition


def test_all_conditions_must_hold_and_texts_can_be_tested(measured):
    _, rows, _ = measured(grid="2x2")
    wanted = [r["x"] for r in rows if r["on_edge"] == "false" and r["region"] != "A2"]
    kept = measured(grid="2x2", keep=' on_edge=false  region!="A2" area>=1 ')[1]
    assert [row["x"] for row in kept] == wanted and 0 < len(wanted) < len(rows)


def test_conditions_are_in_the_tables_units(measured):
    pixels = np.zeros((20, 40), np.uint8)
    pixels[2:12, 2:9] = pixels[2:12, 20:26] = 255
    assert measured(pixels, pixel_size="0.1um", unit="um", keep="area>=0.7")[0]["count"] == 70


def test_the_summary_and_the_values_count_them(builtin, measured, tmp_path):
    before, rows, _ = measured(grid="1x2")
    options = dict(
        grid="1x2", keep="count>=20", positive="mean>192", summary_csv=tmp_path / "s.csv"
    )
    result = builtin.run("objects", PIXELS, **LIGHT, **options)
    kept = before["count"] >= 20
    positive = kept & (before["mean"] > 192)
    assert (result.positive, result.rejected) == (positive.sum(), [0, 0, 0, 0, (~kept).sum()])
    for summary in read_rows(tmp_path / "s.csv"):
        own = np.array([row["region"] == summary["region"] for row in rows])
        found = [float(summary[name]) for name in ("positive", "positive_percent", "rejected")]
        share = 100 * (positive & own).sum() / (kept & own).sum()
        assert found == pytest.approx([(positive & own).sum(), share, (~kept & own).sum()])
    assert builtin.run("objects", PIXELS, **LIGHT).positive == -1


@pytest.mark.parametrize("output", ["outlines", "colors"])
def test_positives_have_their_own_color(builtin, output):
    pixels = np.zeros((20, 40), np.uint8)
    pixels[2:12, 2:12], pixels[2:12, 20:30] = 150, 250
    options = dict(positive="mean>200", positive_color="red", output=output, numbers=False)
    drawn = builtin.run("objects", pixels, out=4, **LIGHT, **options).pixels
    assert (tuple(drawn[2, 2]), tuple(drawn[2, 20])) == ((0, 255, 255, 255), (255, 0, 0, 255))


@pytest.mark.parametrize(
    "options, message",
    [
        (dict(keep="aera>3"), "In 'keep': There is no column 'aera'.* Did you mean 'area'"),
        (dict(intensity="ph3=luma", positive="ph3_maen>3"), "Did you mean 'ph3_mean'"),
        (dict(keep="length>3"), "no column 'length'"),
        (dict(keep="area"), "not a condition"),
        (dict(keep="3<area<9"), "not a condition"),
        (dict(keep="area>0,5"), "not a number"),
        (dict(keep="area>nan"), "not a number"),
        (dict(keep="on_edge=0"), "on_edge=true or on_edge=false"),
        (dict(keep="part_count>0"), "unless the option 'part'"),
        (dict(positive="positive=true"), "cannot depend on itself"),
    ],
)
def test_a_wrong_condition_is_refused(builtin, options, message):
    with pytest.raises(EngineError, match=message):
        builtin.run("objects", PIXELS, **options)


@pytest.mark.parametrize("seed", range(8))
def test_reading_order_follows_rows_that_are_askew(measured, seed):
    random = np.random.default_rng(seed)
    rows, columns, radius = random.integers(1, 6), random.integers(2, 14), random.integers(3, 14)
    angle = np.radians(random.uniform(-8, 8))
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    grid = np.array([(x, y) for y in range(rows) for x in range(columns)]) * 40
    places = np.round((grid + random.uniform(-4, 4, grid.shape)) @ turn + 110).astype(int)
    mask = np.zeros((400, 700), np.uint8)
    for place in places.tolist():
        cv2.circle(mask, place, int(radius), 1, -1)
    ours, _, labels = measured(gray(mask), order="reading")
    np.testing.assert_allclose(np.c_[ours["x"], ours["y"]] - 0.5, places, atol=1e-9)
    assert list(labels[places[:, 1], places[:, 0]]) == list(ours["object"])
