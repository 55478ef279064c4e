"""The shipped presets find nothing in pictures that have nothing, and say what they leave out."""

import numpy as np
import pytest

from support import nuclei, pictures
from support.batch import parse_rows, read_rows
from support.paths import outside_file
from support.scenes import blank


@pytest.fixture
def share_empty(tessera, tmp_path):
    """The share of the pictures in which a filter finds no object, and under 1% of the area."""

    def run(all_pixels, calls):
        for n, pixels in enumerate(all_pixels):
            pictures.write(tmp_path / f"{n}.png", pixels)
        shares = {}
        for call in calls:
            table = tmp_path / f"{call}.csv"
            option = "--summary-csv" if call.startswith("objects") else "--csv"
            assert tessera(*call.split(), option, table, ".").returncode == 0
            shares[call] = np.mean(
                [
                    row["objects"] == "0" if "objects" in row else float(row["percent"]) < 1
                    for row in read_rows(table)
                ]
            )
        print(n + 1, "pictures:", shares)
        return min(shares.values())

    return run


DARK = ["objects --preset nuclei", "objects", "count --match threshold"]
PALE = [f"objects --preset {name}" for name in ("seeds", "leaves")] + ["objects"]
PALE += [f"count --preset {name}" for name in ("leaf-on-white", "lesions", "dab")]


@pytest.mark.parametrize("dark, calls", [(True, DARK), (False, PALE)], ids=["wells", "trays"])
def test_blank_wells_trays_and_slides(share_empty, dark, calls):
    assert share_empty((blank(seed, dark) for seed in range(60)), calls) >= 0.95


def test_the_empty_parts_of_real_pictures(share_empty):
    assert share_empty(nuclei.empty_crops(), DARK) >= 0.95


def test_tissue_without_dab_has_none(tessera):
    slides = [path for path in outside_file("tissue").glob("*.png") if "labels" not in path.name]
    rows = parse_rows(tessera("count", "--preset=dab", *slides).stdout)
    assert len(rows) == len(slides) > 0 and max(float(row["percent"]) for row in rows) < 1


def test_the_rows_and_the_summary_say_which_leaves_were_left_out(tessera, tmp_path):
    pixels = np.full((300, 400, 3), 250, np.uint8)
    for top, left, side in [
        (30, 30, 80),
        (150, 30, 90),
        (40, 200, 22),
        (180, 340, 70),
        (9, 300, 2),
    ]:
        pixels[top : top + side, left : left + side] = (60, 130, 40)
    pictures.write(tmp_path / "a.png", pixels)
    rows = parse_rows(tessera("objects", "--preset=leaves", "--summary-csv=s.csv", "a.png").stdout)
    notes = [row["notes"] for row in rows + read_rows(tmp_path / "s.csv")]
    assert notes == ["Left out as too small: 1. Left out as on the edge: 1."] * 3
