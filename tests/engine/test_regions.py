"""Rows by region equal NumPy's."""

import numpy as np
import pytest
import tifffile
from PIL import Image
from scipy import ndimage

from support import photographs, pictures
from support.batch import read_rows
from support.engine import EngineError
from support.objects import LIGHT, NEIGHBORS, blobs
from support.pictures import deepen, noise
from support.scenes import discs

HEIGHT, WIDTH = 203, 611
Y, X = np.mgrid[:HEIGHT, :WIDTH] + 0.5


def shape(kind, left, top, width, height):
    across, down = (X - left) / width, (Y - top) / height
    if kind == "rect":
        return (across >= 0) & (across < 1) & (down >= 0) & (down < 1)
    return np.hypot(across - 0.5, down - 0.5) < 0.5


def random_layout(seed):
    """Some options, and the pixels of each region that they stand for, by its name."""
    random = np.random.default_rng(seed)
    kind = random.choice(["rect", "ellipse"])
    bounds = random.uniform([-30, -10, 200, 90], [200, 60, 600, 200]).round(3)
    options = dict(region=f"{kind}:{','.join(map(str, bounds))}")
    whole = shape(kind, *bounds)
    if seed % 4 == 0:
        return options, {kind: whole}
    rows, columns = random.integers(1, 9, 2)
    fill, cell = random.choice([100, 73]), random.choice(["rect", "circle"])
    pitch = bounds[2:] / (columns, rows)
    size = (np.full(2, pitch.min()) if cell == "circle" else pitch) * fill / 100
    regions = {
        f"{chr(65 + row)}{column + 1}": whole
        & shape(cell, *(bounds[:2] + pitch * (column, row) + (pitch - size) / 2), *size)
        for row in range(rows)
        for column in range(columns)
    }
    return options | dict(grid=f"{rows}x{columns}", grid_shape=cell, grid_fill=fill), regions


def figures(path, *columns):
    return [(row["region"], *(float(row[c] or "nan") for c in columns)) for row in read_rows(path)]


@pytest.mark.parametrize("seed", range(12))
def test_count_has_a_row_for_each_region(path, tmp_path, seed):
    options, regions = random_layout(seed)
    dtype = pictures.DTYPES[seed % 3]
    pixels, selected = noise(HEIGHT, WIDTH, 2, seed=seed), blobs(HEIGHT, WIDTH, 5, 0.8, seed)
    match = [
        dict(level_from=99.5 / 255 * pictures.white(dtype)),
        dict(color="white", tolerance=155),
    ]
    found = path.run(
        "count",
        deepen(pixels, dtype),
        mask=deepen(selected * 255, dtype),
        out=4 * (seed % 5 == 0),
        csv=tmp_path / "t.csv",
        **options | match[seed % 2],
    )
    examined = selected & (pixels[..., 1] >= 128)
    expected = [
        (name, (own & examined & (pixels[..., 0] >= 100)).sum(), (own & examined).sum())
        for name, own in regions.items()
    ]
    assert figures(tmp_path / "t.csv", "count", "total") == expected
    assert [found.count, found.total] == np.sum([row[1:] for row in expected], 0).tolist()


@pytest.mark.parametrize("colors", ["black #010101 #020202", ""], ids=["classes", "census"])
@pytest.mark.parametrize("seed", range(4))
def test_palette_has_each_class_for_each_region(path, tmp_path, seed, colors):
    options, regions = random_layout(seed)
    pixels = np.random.default_rng(seed).choice(np.uint8(range(4)), X.shape, p=[0.4, 0.3, 0.2, 0.1])
    path.run("palette", pixels, colors=colors, top=3, csv=tmp_path / "t.csv", **options)
    expected = [
        (name, (pixels[own] == level).sum(), own.sum())
        for name, own in regions.items()
        for level in range(4)
    ]
    assert figures(tmp_path / "t.csv", "count", "total") == expected


@pytest.mark.parametrize("seed", range(8))
def test_an_object_belongs_to_the_region_of_its_centroid(path, tmp_path, seed):
    options, regions = random_layout(seed)
    mask, files = (
        blobs(HEIGHT, WIDTH, 2, 0.25, seed),
        dict(csv=tmp_path / "o", summary_csv=tmp_path / "s"),
    )
    limits = dict(min_size=8, exclude_edge=seed % 2 == 1)
    path.run("objects", mask.astype(np.uint8) * 255, **LIGHT | options | limits | files)

    numbers = sum(own * number for number, own in enumerate(regions.values(), 1))
    labels, n = ndimage.label(mask & (numbers > 0), NEIGHBORS["eight"])
    outline = (numbers > 0) & ~ndimage.binary_erosion(numbers > 0)
    kept, rejected = [], []
    for label in range(1, n + 1):
        own = labels == label
        number = numbers[int(Y[own].mean()), int(X[own].mean())] or numbers[own][0]
        passes = own.sum() >= 8 and not (limits["exclude_edge"] and outline[own].any())
        (kept if passes else rejected).append((list(regions)[number - 1], own.sum()))
    assert kept and figures(tmp_path / "o", "count") == kept

    sizes = {name: [size for region, size in kept if region == name] for name in regions}
    expected = [
        (name, len(own), sum(own), np.median(own or [np.nan]), [r for r, _ in rejected].count(name))
        for name, own in sizes.items()
    ]
    found = figures(tmp_path / "s", "objects", "count", "median_area", "rejected")
    np.testing.assert_equal(found, expected)


def test_exclude_edge_goes_by_the_outline_of_a_selection(builtin):
    y, x = np.mgrid[:300, :300] - 149.5
    selected = np.hypot(x, y) < 125
    found = builtin.run("objects", discs(), mask=selected.astype(np.uint8) * 255, exclude_edge=True)
    assert found.sizes == [716] * 9 and found.rejected[2] == 12


def test_objects_are_found_within_another_match(builtin):
    pixels = np.dstack([discs(), np.repeat([0, 99], [120, 180])[None].repeat(300, 0), discs()])
    found = builtin.run("objects", pixels.astype(np.uint8), within="measure=green level-from=50")
    assert found.sizes == [716] * 15


def test_rows_past_z_have_two_letters(builtin, tmp_path):
    builtin.run("count", noise(64, 96), grid="32x48", csv=tmp_path / "t.csv")
    rows = figures(tmp_path / "t.csv", "total")
    assert [rows[i] for i in (0, 47, 26 * 48, -1)] == [
        ("A1", 4),
        ("A48", 4),
        ("AA1", 4),
        ("AF48", 4),
    ]


@pytest.mark.parametrize(
    "suffix, values, names",
    [
        (".png", np.uint8([0, 200, 3]), ["3", "200"]),
        (".png", np.uint16([0, 60000, 1]), ["1", "60000"]),
        (".png", np.uint8([(0, 0, 0), (255, 0, 0), (0, 0, 255)]), ["#0000ff", "#ff0000"]),
        (".tif", np.int32([0, 5_000_000, -2]), ["-2", "5000000"]),
        (".tif", np.float32([0, 7, 2]), ["2", "7"]),
    ],
)
def test_each_value_of_a_file_is_a_region(builtin, tmp_path, suffix, values, names):
    kinds, file = (noise(HEIGHT, WIDTH) // 100), tmp_path / f"regions{suffix}"
    (tifffile.imwrite if suffix == ".tif" else pictures.write)(file, values[kinds])
    pixels = noise(HEIGHT, WIDTH, seed=2)
    builtin.run("count", pixels, level_from=100, region_file=file, csv=tmp_path / "t.csv")
    expected = [(pixels[kinds == kind] >= 100).sum() for kind in (2, 1)]
    assert figures(tmp_path / "t.csv", "count") == list(zip(names, expected, strict=True))


@pytest.mark.parametrize("seed", range(200, 210))
def test_a_dish_is_found_wherever_it_lies(builtin, seed):
    pixels, number = photographs.dish(seed)
    assert builtin.run("objects", pixels, region="dish").objects == number


def test_hits_belong_to_the_region_of_their_centre(builtin, tmp_path):
    example = pictures.write(tmp_path / "example.png", discs()[5:55, 5:55])
    files = dict(example_file=example, csv=tmp_path / "h", summary_csv=tmp_path / "s")
    builtin.run("find", discs(), region="rect:0,0,420,120", grid="1x3", **files)
    assert figures(tmp_path / "s", "found") == [("A1", 4), ("A2", 6), ("A3", 0)]
    assert all(name == f"A{int(x // 140) + 1}" for name, x in figures(tmp_path / "h", "x"))
    assert builtin.run("find", discs(), region="rect:240,240,60,60", most=1, **files).found == 1


@pytest.mark.parametrize("name", ["count", "palette", "objects"])
def test_a_check_picture_shows_the_regions_and_their_names(builtin, name):
    pixels = np.full((200, 300, 3), 90, np.uint8)
    options = dict(colors="red") if name == "palette" else {}
    options |= dict(grid="1x2", grid_fill=80, backdrop="picture")
    shown = builtin.run(name, pixels, out=3, **options).pixels
    cells = np.zeros((200, 300), bool)
    cells[20:180, 15:135] = cells[20:180, 165:285] = True
    inside = ndimage.binary_erosion(cells)
    assert np.array_equal((shown == (255, 217, 0)).all(2), cells & ~inside)
    first, second = shown[20:40, 15:45], shown[20:40, 165:195]
    assert (first == 255).all(2).any() and (first != second).any()
    assert (shown[40:][inside[40:]] == 90).all()


@pytest.mark.parametrize(
    "options, message",
    [
        (dict(region="rect:1,2,3"), "is not a region"),
        (dict(region="circle:1,2,3,4"), "is not a region"),
        (dict(region="rect:0,0,-5,5"), "is not a region"),
        (dict(region="rect:0,0,nan,5"), "is not a region"),
        (dict(region="rect:900,0,5,5"), "hold none of"),
        (dict(region="dish"), "No round dish"),
        (dict(grid="8"), "is not a grid"),
        (dict(grid="0x3"), "is not a grid"),
        (dict(grid="300x300"), "65536 cells"),
        (dict(regions="paths"), "no visible closed path"),
        (dict(region_file="small.png"), "has 5x4 pixels, and the picture has 300x300"),
        (dict(region_file="small.png", grid="2x2"), "only one of"),
        (dict(region_file="small.jpg"), "PNG or TIFF"),
        (dict(region_file="black.png"), "All its pixels are 0"),
    ],
)
def test_what_is_wrong_is_named(builtin, tmp_path, options, message):
    for name, level in [("small.png", 1), ("small.jpg", 1), ("black.png", 0)]:
        Image.new("L", (5, 4), level).save(tmp_path / name)
    options = {k: tmp_path / v if k == "region_file" else v for k, v in options.items()}
    with pytest.raises(EngineError, match=message):
        builtin.run("count", discs(), **options)


@pytest.mark.parametrize("width", [2, 3, 4, 6])
def test_flattening_keeps_an_object_of_which_a_region_has_only_the_rim(builtin, tmp_path, width):
    y, x = np.mgrid[:100, :200]
    nearest = np.minimum(np.hypot(x - 45, y - 50), np.hypot(x - 110, y - 50))
    shape = (nearest <= 26) | ((abs(y - 50) <= 5) & (abs(x - 78) < 20))
    regions = ~ndimage.binary_erosion(shape, iterations=width)
    file = pictures.write(tmp_path / "r.png", regions.astype(np.uint8))
    found = builtin.run("objects", 255 * shape.astype(np.uint8), region_file=file, keep_holes=True)
    assert found.sizes == [(shape & regions).sum()], found.chosen


def test_a_piece_that_is_split_off_a_hole_between_regions_is_no_object(builtin, tmp_path):
    y, x = np.mgrid[:120, :200]
    middle, around = np.hypot(x - 60, y - 60) < 14, np.hypot(x - 60, y - 60) < 45
    pixels = np.where(middle | (around & (np.hypot(x - 60, y - 60) > 22)), 220, 20).astype(np.uint8)
    regions = np.where(x > 130, 2, np.hypot(x - 60, y - 60) > 22).astype(np.uint8)
    options = dict(side="above", threshold="otsu", fill_holes=True, split=True, split_brightness=50)
    file = pictures.write(tmp_path / "r.png", regions)
    found = builtin.run("objects", pixels, region_file=file, csv=tmp_path / "t.csv", **options)
    assert found.rejected[2] == 1 and {row["region"] for row in read_rows(tmp_path / "t.csv")} == {
        "1"
    }
