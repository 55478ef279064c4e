"""Counting objects in files: the manual's commands, known answers, and what a folder gets."""

import shlex
import shutil

import numpy as np
import pytest
from scipy import ndimage
from skimage import data

from support import nuclei, pictures
from support.batch import listing, parse_rows, read_rows, rows_of
from support.manual import commands
from support.objects import gray
from support.paths import outside_file

SEEDS, LEAVES, LESIONS, NUCLEI, COINS = commands("objects")


def discs(*centres, radius=20):
    y, x = np.mgrid[:200, :300]
    return np.any([(x - cx) ** 2 + (y - cy) ** 2 < radius**2 for cx, cy in centres], 0)


# Two of them touch.
THREE = discs((60, 60), (96, 60), (220, 140))


def paint(mask, inside, outside):
    return np.where(mask[..., None], inside, outside).astype(np.uint8)


def test_a_folder_gets_rows_summaries_and_pictures_and_resumes(tessera, tmp_path):
    (tmp_path / "trays").mkdir()
    tray = paint(THREE, (190, 150, 70), (100, 180, 220))
    pictures.write(tmp_path / "trays" / "a.png", tray)
    pictures.write(tmp_path / "trays" / "empty.png", tray[:30])
    for expected in ("Done: 2", "Already there: 2"):
        assert expected in tessera("-ec", SEEDS, program="sh").stderr
        rows = read_rows(tmp_path / "seeds.csv")
        assert [row["object"] for row in rows] == ["1", "2", "3"]
        assert [float(row["x"]) for row in rows] == pytest.approx([60.5, 96.5, 220.5], abs=0.7)
        summary = [(row["objects"], row["mean_area"]) for row in read_rows(tmp_path / "trays.csv")]
        assert [count for count, _ in summary] == ["3", "0"] and summary[1][1] == ""
    assert listing(tmp_path / "checks") == ["a.png", "empty.png"]
    check = pictures.read(tmp_path / "checks" / "a.png")
    away = ~ndimage.binary_dilation(THREE, iterations=2)
    np.testing.assert_array_equal(check[away], tray[away])
    assert (check == (0, 255, 255)).all(-1).sum() > 300


def test_a_rows_settings_repeat_it(tessera, batch, tmp_path):
    file = pictures.write(tmp_path / "a.png", pictures.photograph())
    first = parse_rows(tessera("objects", "--preset=seeds", "--part=match=threshold", file).stdout)
    options = dict(word.split("=", 1) for word in shlex.split(first[0]["settings"]))
    batch("objects", options, input=file, csv=tmp_path / "again.csv")
    assert len(first) > 5 and read_rows(tmp_path / "again.csv") == first


def test_grey_nuclei_get_colored_outlines_and_backdrops_can_be_chosen(tessera, tmp_path):
    (tmp_path / "dapi").mkdir()
    pixels = 300 + 2000 * THREE + np.linspace(0, 1500, 300)
    pictures.write(tmp_path / "dapi" / "a.tif", pixels.astype(np.uint16))
    rows_of(tessera, NUCLEI)
    assert [row["objects"] for row in read_rows(tmp_path / "wells.csv")] == ["3"]
    assert (pictures.read(tmp_path / "checks" / "a.png") == (0, 65535, 65535)).all(-1).any()

    pictures.write(tmp_path / "b.png", gray(THREE))
    assert "no effect" not in tessera("objects", "--output=mask", "--out=masks", "b.png").stderr
    np.testing.assert_array_equal(pictures.read(tmp_path / "masks" / "b.png"), gray(THREE))
    tessera("objects", "--backdrop=none", "--out=bare", "b.png")
    assert pictures.read(tmp_path / "bare" / "b.png")[0, 0, 3] == 0


def test_the_lesions_of_each_leaf(tessera, tmp_path):
    leaves = paint(discs((70, 100), (220, 100), radius=60), (60, 140, 40), 250)
    leaves[discs((220, 100), radius=30)] = (140, 90, 50)
    pictures.write(tmp_path / "leaves.png", leaves)
    shares = [float(row["part_percent"]) for row in rows_of(tessera, LESIONS)]
    assert shares == pytest.approx([0, 25], abs=0.2)


def test_the_coins(tessera, tmp_path):
    pictures.write(tmp_path / "coins.png", data.coins())
    assert len(rows_of(tessera, COINS)) == 24


def test_scanned_leaves(tessera, tmp_path):
    shutil.copy(outside_file("files/A2.jpeg"), tmp_path / "scan.jpg")
    areas = [float(row["area"]) for row in rows_of(tessera, LEAVES)]
    assert areas == pytest.approx([43.328, 47.558, 41.427, 44.875], rel=0.005)


@pytest.mark.parametrize(
    "name, words, number, error",
    [("soybean_touch", [], 30, 0), ("flax_grains", ["--max-size=500"], 271, 0.02)],
)
def test_photographed_seeds(tessera, name, words, number, error):
    result = tessera("objects", "--preset=seeds", *words, outside_file(f"files/{name}.jpg"))
    assert len(parse_rows(result.stdout)) == pytest.approx(number, rel=error)


@pytest.mark.parametrize("zoom", [1, 4])
def test_the_preset_for_seeds_leaves_out_dust_at_any_resolution(tessera, tmp_path, zoom):
    file = pictures.write(tmp_path / "coins.png", pictures.enlarge(data.coins(), zoom))
    assert len(parse_rows(tessera("objects", "--preset=seeds", file).stdout)) == 24


def test_nuclei_are_counted_better_than_by_imagej(tessera, tmp_path):
    ours, imagej, f1 = nuclei.score(tessera, tmp_path, "held out", "--preset=nuclei")
    assert ours < min(imagej, 0.095) and f1 >= 0.875
