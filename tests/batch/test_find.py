"""Runs the commands of docs/find.md as they are written."""

import shutil

import cv2
import numpy as np
import pytest

from support import opencv_hog, pictures
from support.batch import listing, parse_rows, read_rows, scans
from support.finding import coins, paste, scene, thing
from support.manual import commands
from support.paths import ROOT, outside_file

COINS, PEOPLE, TRAINING = commands("find")


@pytest.fixture
def shell(tessera, command_profile):
    """With Debian's Python, which has NumPy and OpenCV."""
    path = command_profile["PATH"].replace(":", ":/usr/bin:", 1)

    def run(commands):
        result = tessera("-ec", commands, program="sh", PATH=path)
        assert result.returncode == 0, result.stderr
        return result.stderr

    return run


def save(path, pixels):
    path.parent.mkdir(exist_ok=True)
    pictures.write(path, pixels)


def test_a_folder_is_searched_and_resumes_until_the_example_changes(shell, tessera, tmp_path):
    pixels, boxes = coins()
    x, y, width, height = boxes[9]
    save(tmp_path / "coin.png", pixels[y - 4 : y + height + 4, x - 4 : x + width + 4])
    save(tmp_path / "trays" / "full.png", pixels[88:232, :306])
    save(tmp_path / "trays" / "none.png", pictures.noise(200, 300))
    for expected in ("Done: 2", "Already there: 2"):
        assert expected in shell(COINS)
        assert [row["found"] for row in read_rows(tmp_path / "trays.csv")] == ["10", "0"]
        assert len(read_rows(tmp_path / "coins.csv")) == 10
    assert listing(tmp_path / "checks") == ["full.png", "none.png"]
    assert (pictures.read(tmp_path / "checks" / "full.png") == (0, 255, 255)).all(-1).sum() > 1300

    save(tmp_path / "coin.png", thing())
    assert tessera("-ec", COINS, program="sh").returncode == 1
    only_rows = tessera("find", "--example-file=coin.png", "--csv=coins.csv", "trays/full.png")
    assert only_rows.returncode == 1 and "a file that the settings name" in only_rows.stderr


def test_the_people_that_opencv_boxes(shell, tmp_path):
    pixels = pictures.read(outside_file("files/people.png"))
    save(tmp_path / "photos" / "a.png", pixels)
    shell(PEOPLE)
    ours = np.array([(float(r["x"]), float(r["y"])) for r in read_rows(tmp_path / "people.csv")])
    hog = opencv_hog.detector(tmp_path / "people.npy")
    theirs, _ = hog.detectMultiScale(opencv_hog.for_opencv(pixels), winStride=(8, 8))
    assert len(theirs) > 0
    for x, y, width, height in theirs:
        assert (abs(ours - (x + width / 2, y + height / 2)) < (width / 4, height / 4)).all(1).any()


def test_the_people_detector_finds_nobody_in_noise(shell, tmp_path):
    save(tmp_path / "photos" / "a.png", pictures.noise(200, 300, 3))
    assert "Done: 1" in shell(PEOPLE)
    assert listing(tmp_path / "checks") == ["a.png"] and read_rows(tmp_path / "people.csv") == []


def test_a_model_trained_from_exported_descriptors(shell, tmp_path):
    random, ground = np.random.default_rng(1), scene(600, 400)
    for n in range(150):
        x, y = random.integers(0, [480, 280])
        piece = ground[y : y + 120, x : x + 120].copy()
        save(tmp_path / "no" / f"{n}.png", piece)
        if n < 30:
            place, scale = 60 + random.uniform(-5, 5, 2), random.uniform(0.9, 1.1)
            save(tmp_path / "yes" / f"{n}.png", paste(piece, thing(), *place, scale, n % 11 - 5))
    shutil.copy(ROOT / "data" / "examples" / "train.py", tmp_path)
    save(tmp_path / "photos" / "a.png", paste(cv2.flip(ground, 0), thing(), 333, 222, 0.7))
    shell(TRAINING)
    [best, *others] = read_rows(tmp_path / "found.csv")
    assert (float(best["x"]), float(best["y"])) == pytest.approx((333, 222), abs=8)
    assert len(others) < 3


def test_every_hit_is_kept(tessera, tmp_path):
    y, x = np.mgrid[:24, :24] - 11.5
    cell = np.where(x**2 + y**2 < 49, 30, 220).astype(np.uint8)
    save(tmp_path / "one.png", cell)
    save(tmp_path / "all.png", np.pad(np.tile(cell, (40, 40)), 8, "edge"))
    words = ["--example-file=one.png", "--min-scale=1", "--max-scale=1", "--summary-csv=s.csv"]
    assert tessera("find", *words, "all.png").returncode == 0
    assert read_rows(tmp_path / "s.csv")[0]["found"] == "1600"


@pytest.mark.parametrize("ground", [0, 255])
def test_an_example_that_is_cut_out_finds_its_copies(tessera, tmp_path, ground):
    y, x = np.mgrid[:48, :48] - 23.5
    inside = np.abs(x) + 2 * np.abs(y) < 22
    save(tmp_path / "one.png", np.where(inside[..., None], (220, 0, 0, 255), 0).astype(np.uint8))
    cell = np.where(inside[..., None], (220, 0, 0), ground).astype(np.uint8)
    save(tmp_path / "all.png", np.tile(np.pad(cell, ((8, 8), (8, 8), (0, 0)), "edge"), (2, 3, 1)))
    assert len(parse_rows(tessera("find", "--example-file=one.png", "all.png").stdout)) == 6


def test_a_flat_example_is_refused_once(tessera, tmp_path):
    save(tmp_path / "flat.png", np.full((40, 40), 90, np.uint8))
    result = tessera("find", "--example-file=flat.png", scans(tmp_path / "in", 3, side=60))
    assert (result.returncode, result.stderr.count("is flat")) == (2, 1)
