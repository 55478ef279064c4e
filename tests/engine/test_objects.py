"""What is measured of objects, which are kept, and how they are drawn."""

import numpy as np
import pytest
from scipy import ndimage
from skimage import filters, measure

from support import objects, reference
from support.batch import read_rows
from support.engine import EngineError
from support.objects import LIGHT, NEIGHBORS, blobs, grains, gray
from support.pictures import DTYPES, deepen, noise, photograph, white

CYAN = (0, 255, 255)


@pytest.fixture
def table(tmp_path):
    """Returns the columns of numbers, and the rows as text."""

    def run(path, pixels, **options):
        return objects.measured_by(path, tmp_path, pixels, **options)[:2]

    return run


def many_shapes():
    """Specks, ragged shapes with holes and islands, and ellipses, in uneven greys."""
    mask = np.vstack(
        [
            blobs(120, 900, 0),
            blobs(300, 900, 1.2),
            blobs(300, 900, 3, 0.5),
            grains(300, 900, 200, 12),
        ]
    )
    return np.where(mask, 128 + noise(*mask.shape) // 2, noise(*mask.shape, seed=2) // 2)


def test_every_measure_is_imagejs(builtin, table, tmp_path):
    pixels = many_shapes()
    ours, _ = table(builtin, pixels)
    theirs = objects.imagej_particles("eight", pixels, tmp_path)
    assert len(ours["object"]) == len(theirs["Area"]) > 4000
    names = dict(area="Area", count="Area", mean="Mean", x="X", y="Y", left="BX", top="BY")
    names |= dict(width="Width", height="Height", perimeter="Perim.", circularity="Circ.")
    names |= dict(feret="Feret", min_feret="MinFeret", solidity="Solidity")
    for name, heading in names.items():
        np.testing.assert_allclose(ours[name], theirs[heading], rtol=1e-9, err_msg=name)

    # Where the mixed moment is 0, ImageJ divides by a guess of its own.
    slanted = abs((ours["angle"] + 45) % 90 - 45) > 1e-3
    assert slanted.sum() > 2000
    for name in ("major", "minor", "angle"):
        np.testing.assert_allclose(ours[name][slanted], theirs[name.title()][slanted], rtol=1e-4)
    regions = measure.regionprops(measure.label(pixels >= 128))
    moments = np.array([region.inertia_tensor_eigvals for region in regions]) + 1 / 12
    np.testing.assert_allclose(ours["major"] / ours["minor"], np.sqrt(np.divide(*moments.T)))
    np.testing.assert_allclose(ours["major"] * ours["minor"] * np.pi / 4, ours["area"])


def test_pixels_that_are_not_square(builtin, table, tmp_path):
    pixels, sides = gray(blobs(200, 300, 2)), (0.1, 0.25)
    setup = dict(x_ppi=254, y_ppi=101.6)
    ours, _ = table(builtin, pixels, unit="mm", pixel_size="resolution", setup=setup)
    theirs = objects.imagej_particles("eight", pixels, tmp_path, *sides)
    for name, heading in dict(
        area="Area", perimeter="Perim.", feret="Feret", min_feret="MinFeret"
    ).items():
        np.testing.assert_allclose(ours[name], theirs[heading], rtol=1e-6, err_msg=name)

    # ImageJ gives no ellipse for such pixels, so this is one of known axes.
    y, x = np.mgrid[-200:200, -500:500] * np.reshape(sides[::-1], (2, 1, 1))
    along, across = (x - y) / 2**0.5, (x + y) / 2**0.5
    ours, _ = table(
        builtin,
        gray((along / 40) ** 2 + (across / 20) ** 2 < 1),
        unit="mm",
        pixel_size="resolution",
        setup=setup,
    )
    found = [ours[name][0] for name in ("major", "minor", "angle", "perimeter_crofton")]
    assert found == pytest.approx([80, 40, 45, 193.77], rel=0.035)
    assert found[:3] == pytest.approx([80, 40, 45], rel=0.002)


@pytest.mark.parametrize("width", [63, 64, 65, 128, 1024])
@pytest.mark.parametrize("fill_holes", [False, True])
def test_nothing_is_left_over_from_the_picture_before(path, width, fill_holes):
    options = LIGHT | dict(fill_holes=fill_holes)
    path.run("objects", gray(blobs(60, width + 70, 1, 0.5)), **options)
    mask = blobs(50, width, 1.5, 0.5)
    labels = measure.label(ndimage.binary_fill_holes(mask) if fill_holes else mask)
    assert path.run("objects", gray(mask), **options).sizes == list(np.bincount(labels.ravel())[1:])


def test_hectares_go_with_metres(builtin, table):
    pixels = np.pad(np.full((30, 40), 255, np.uint8), 1)
    ours, _ = table(builtin, pixels, pixel_size="10m", unit="ha")
    assert [ours[name][0] for name in ("area", "feret", "width")] == pytest.approx([12, 500, 40])


@pytest.mark.parametrize("connectivity, split", [("four", False), ("eight", True)])
def test_objects_that_touch_are_measured_as_if_each_were_alone(
    builtin, table, tmp_path, connectivity, split
):
    file, pixels = tmp_path / "labels.npy", gray(blobs(150, 200, 2 if split else 0.6, 0.45))
    ours, _ = table(builtin, pixels, connectivity=connectivity, split=split, labels_file=file)
    regions = measure.regionprops(np.load(file))
    np.testing.assert_allclose(ours["perimeter_crofton"], [r.perimeter_crofton for r in regions])
    side_by_side = np.hstack([np.pad(r.image, [(1, 151 - len(r.image)), (1, 1)]) for r in regions])
    alone = objects.imagej_particles(connectivity, gray(side_by_side), tmp_path)
    for name, heading in dict(count="Area", perimeter="Perim.", solidity="Solidity").items():
        np.testing.assert_allclose(ours[name], alone[heading], err_msg=name)


@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize("name", ["luma", "blue", "dab"])
def test_means_are_of_the_unsmoothed_pixels(path, table, tmp_path, dtype, name):
    pixels, file = photograph(dtype), tmp_path / "labels.npy"
    options = dict(match="threshold", threshold="otsu", measure=name, smooth=2, labels_file=file)
    ours, rows = table(path, pixels, setup=dict(strip_rows=8, strip_bytes=1 << 16), **options)
    labels = np.load(file)
    densities = -np.log10(np.maximum(pixels / white(dtype), 1e-6))
    numbers = dict(luma=reference.luma(pixels), blue=pixels[..., 2])
    numbers["dab"] = densities @ [-0.6898, 0.0236, 1.5095]
    means = [
        ndimage.mean(plane.astype(float), labels, ours["object"])
        for plane in (numbers[name], *pixels.transpose(2, 0, 1))
    ]
    assert len(rows) > 5
    np.testing.assert_allclose([float(row["mean"]) for row in rows], means[0], rtol=1e-6, atol=2e-6)
    for row, expected in zip(rows, np.transpose(means[1:]) / white(dtype), strict=True):
        digits = len(row["color"]) // 3
        levels = [int(row["color"][1 + c * digits :][:digits], 16) for c in range(3)]
        step = 1 / (255 if dtype == np.uint8 else 65535)
        assert np.divide(levels, 16**digits - 1) == pytest.approx(expected, abs=0.501 * step)


def test_limits_are_inclusive_and_numbers_follow_them(builtin, table, tmp_path):
    pixels, summary = gray(blobs(200, 300, 1.5)), tmp_path / "summary.csv"
    every, rows = table(builtin, pixels)
    least, most = np.sort(every["count"])[[40, -20]].astype(int)
    limits = dict(min_size=least, max_size=most, exclude_edge=True, min_circularity=0.5)
    reasons = [every["count"] < least, every["count"] > most]
    reasons += [np.array([row["on_edge"] == "true" for row in rows]), every["circularity"] < 0.5]
    kept = ~np.any(reasons, 0)
    found, _ = table(builtin, pixels, summary_csv=summary, **limits)
    assert found["object"].tolist() == list(range(1, kept.sum() + 1))
    np.testing.assert_array_equal(found["x"], every["x"][kept])

    result = builtin.run("objects", pixels, pixel_size="resolution", **(LIGHT | limits))
    assert result.rejected == np.bincount(np.argmax(reasons, 0)[~kept]).tolist()
    assert result.xs == pytest.approx(found["x"]) and result.ys == pytest.approx(found["y"])
    assert result.areas == pytest.approx(found["count"] * (2.54 / 300) ** 2)
    (row,) = read_rows(summary)
    names = ["objects", "total_area", "mean_area", "median_area", "rejected"]
    sizes = every["count"][kept]
    expected = [len(sizes), sizes.sum(), sizes.mean(), np.median(sizes), (~kept).sum()]
    assert [float(row[name]) for name in names] == pytest.approx(expected)


@pytest.mark.parametrize(
    "options, message",
    [
        (dict(min_size=9, max_size=8), "min-size"),
        (dict(part="match=nothing"), "In 'part'"),
        (dict(labels_file="labels.png"), ".npy"),
    ],
)
def test_bad_settings_are_named(builtin, options, message):
    with pytest.raises(EngineError, match=message):
        builtin.run("objects", noise(8, 8), **options)


def test_a_parts_threshold_is_chosen_within_the_objects(path, table, tmp_path):
    mask, file = grains(120, 200, 30, 10), tmp_path / "labels.npy"
    pixels = np.where(mask, 130 + noise(120, 200) // 8 + 80 * blobs(120, 200, 2, seed=3), 0).astype(
        np.uint8
    )
    options = dict(split=True, min_size=250, labels_file=file, summary_csv=tmp_path / "s.csv")
    ours, _ = table(path, pixels, part="match=threshold side=above", **options)
    labels = np.load(file)
    level = filters.threshold_otsu(pixels[labels > 0])
    expected = ndimage.sum(pixels > level, labels, ours["object"])
    np.testing.assert_array_equal(ours["part_count"], expected)
    np.testing.assert_allclose(ours["part_percent"], 100 * expected / ours["count"])
    assert read_rows(tmp_path / "s.csv")[0]["part_level"] == str(level)


@pytest.mark.parametrize("dtype, light", [(np.uint8, 20), (np.uint16, 2000), (np.float32, 200)])
def test_an_empty_well_is_not_counted_in_silence(builtin, dtype, light):
    empty = np.random.default_rng(1).poisson(light, (200, 300)).astype(dtype)
    assert builtin.run("objects", empty, smooth=1).objects == 0
    result = builtin.run("objects", empty, smooth=1, threshold="otsu", unit="px")
    assert result.objects > 0 and sum("may be noise" in text for text in result.notices) == 1
    full = empty + (grains(200, 300, 5, 10) * light).astype(dtype)
    assert builtin.run("objects", full, smooth=1, unit="px").notices == []


def test_the_mask_the_colors_and_the_outlines(path, tmp_path):
    pixels, file = gray(grains(120, 300, 30, 10)), tmp_path / "labels.npy"
    options = LIGHT | dict(split=True, min_size=200, labels_file=file)
    mask = path.run("objects", pixels, out=1, output="mask", **options).pixels
    labels = np.load(file)
    np.testing.assert_array_equal(mask, gray(labels > 0))

    colors = path.run("objects", pixels, out=4, output="colors", **options).pixels
    np.testing.assert_array_equal(colors[..., 3], mask)
    pairs = np.unique(np.dstack([labels, colors])[labels > 0], axis=0)
    assert len(pairs) == len(np.unique(pairs[:, 1:], axis=0)) == labels.max()

    def lines(**more):
        return (path.run("objects", pixels, out=4, **options, **more).pixels == (*CYAN, 255)).all(
            -1
        )

    around = dict(footprint=NEIGHBORS["four"], mode="constant")
    inside = ndimage.minimum_filter(labels, **around) == ndimage.maximum_filter(labels, **around)
    np.testing.assert_array_equal(lines(numbers=False), (labels > 0) & ~inside)


def test_numbers_stay_off_small_objects(builtin):
    pixels = np.zeros((60, 200), np.uint8)
    pixels[28:33, 10:15] = pixels[10:50, 100:140] = 255
    bare, numbered = (
        builtin.run("objects", pixels, out=4, numbers=numbers, **LIGHT).pixels
        for numbers in (False, True)
    )
    strokes = (numbered[..., 0] > 128) & (numbered != bare).any(-1)
    assert strokes[:, 15:30].any() and strokes[15:45, 105:135].any()
    assert not strokes[28:33, 10:15].any()


@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize("channels, backdrop", [(3, "picture"), (4, "picture"), (3, "paper")])
def test_a_backdrop_lies_under_the_result(path, dtype, channels, backdrop):
    pixels = deepen(np.dstack([photograph()[:90, :300], noise(90, 300) // 2 + 128]), dtype)
    pixels = pixels[..., :channels]
    top = path.run("objects", pixels, out=4).pixels / white(dtype)
    found = path.run("objects", pixels, out=channels, backdrop=backdrop).pixels / white(dtype)
    under = np.ones(top.shape)
    if backdrop == "picture":
        under[..., :channels] = pixels / white(dtype)
    shown = under[..., 3:] * (1 - top[..., 3:])
    alpha = top[..., 3:] + shown
    expected = np.dstack([(top[..., :3] * top[..., 3:] + under[..., :3] * shown) / alpha, alpha])
    assert 0 < top[..., 3].mean() < 0.5
    step = 1e-6 if dtype == np.float32 else 1 / white(dtype)
    np.testing.assert_allclose(found, expected[..., :channels], atol=1.5 * step)


def test_a_split_that_is_cancelled_at_any_time_never_gives_part_of_the_objects(builtin):
    pixels = gray(grains(1500, 2000, 600, 20))
    options = dict(match="channel", color="white", min_size=1, split=True)
    whole = builtin.run("objects", pixels, **options)
    outcomes = []
    for part in np.linspace(1e-9, 1, 12):
        setup = {"cancel_after": part * whole.seconds[0]}
        try:
            outcomes.append(builtin.run("objects", pixels, setup=setup, **options).sizes)
        except EngineError as error:
            outcomes.append(str(error))
    assert outcomes[0] == "Cancelled."
    assert all(outcome in ("Cancelled.", whole.sizes) for outcome in outcomes)
