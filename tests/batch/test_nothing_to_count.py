"""The shipped presets find nothing in pictures that have nothing, and say what they leave out."""

import numpy as np
import pytest

from support import nuclei, pictures, scenes
from support.batch import parse_rows, read_rows
from support.paths import outside_file


@pytest.fixture
def shares_empty(tessera, tmp_path):
    def run(all_pixels, calls):
        for n, pixels in enumerate(all_pixels):
            pictures.write(tmp_path / f"{n}.png", pixels)
        return {call: scenes.share_empty(tessera, tmp_path, call) for call in calls}

    return run


@pytest.mark.parametrize(
    "dark, calls", [(True, scenes.FOR_WELLS), (False, scenes.FOR_TRAYS)], ids=["wells", "trays"]
)
def test_blank_wells_trays_and_slides(shares_empty, dark, calls):
    shares = shares_empty((scenes.blank(seed, dark) for seed in range(60)), calls)
    assert min(shares.values()) >= 0.95, shares


def test_the_empty_parts_of_real_pictures(shares_empty):
    shares = shares_empty(nuclei.empty_crops(), scenes.FOR_WELLS)
    assert min(shares.values()) >= 0.95, shares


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
