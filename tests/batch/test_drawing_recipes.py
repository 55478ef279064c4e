"""Runs the manual's commands that make pictures, as they are written."""

from xml.etree import ElementTree

import cv2
import numpy as np
import pytest
from scipy import ndimage

from support import pictures
from support.batch import listing, read_rows
from support.manual import commands
from support.strokes import read_curves

PHOTO = pictures.photograph()[40:240, 120:360]


@pytest.fixture
def shell(tessera, tmp_path):
    pictures.write(tmp_path / "photo.jpg", PHOTO)

    def run(block):
        result = tessera("-ec", block, program="sh")
        assert result.returncode == 0 and "has no effect" not in result.stderr, result.stderr

    return run


def gray(path):
    return pictures.read(path)[..., :3].mean(2)


def test_the_readmes_seeds(shell, tmp_path):
    (tmp_path / "photos").mkdir()
    tray = np.full((120, 200, 3), 240, np.uint8)
    for x in (40, 100, 160):
        cv2.circle(tray, (x, 60), 15, (190, 150, 70), -1)
    pictures.write(tmp_path / "photos" / "tray.png", tray)
    _, seeds = commands("README")
    shell(seeds)
    assert [row["x"] for row in read_rows(tmp_path / "seeds.csv")] == ["40.5", "100.5", "160.5"]
    assert listing(tmp_path / "checks") == ["tray.png"]


def test_line_art(shell, tmp_path):
    (tmp_path / "scans").mkdir()
    scan = np.full((300, 300), 220, np.uint8)
    cv2.circle(scan, (150, 150), 90, 30, 3)
    scan[148:152, 200:] = 220
    pictures.write(tmp_path / "scans" / "ring.png", scan)
    for block in commands("line-art"):
        shell(block)
    paper = pictures.read(tmp_path / "lines" / "ring.png")[..., 3] < 128
    assert (ndimage.label(scan > 128)[1], ndimage.label(paper)[1]) == (1, 2)
    assert len(read_curves(tmp_path / "traced" / "ring.svg")) == 1
    inked = gray(tmp_path / "comic" / "photo.png") < 128
    assert 0.03 < inked.mean() < 0.5 and PHOTO[inked].mean() < PHOTO[~inked].mean() - 30


def test_flats(shell, tmp_path):
    (tmp_path / "lines").mkdir()
    page, dabs = np.full((300, 300), 255, np.uint8), np.zeros((300, 300, 4), np.uint8)
    cv2.circle(page, (150, 150), 90, 0, 3)
    page[146:154, 200:] = 255
    dabs[100:110, 140:150] = (250, 200, 0, 255)
    pictures.write(tmp_path / "lines" / "page.png", page)
    pictures.write(tmp_path / "dabs.png", dabs)
    for block in commands("flats"):
        shell(block)
    random, chosen = (pictures.read(tmp_path / name / "page.png") for name in ("flats", "colored"))
    assert len(np.unique(random.reshape(-1, 3), axis=0)) == 2
    assert [list(chosen[y, 150]) for y in (150, 0)] == [[250, 200, 0], [255, 255, 255]]


def test_edges(shell, tmp_path):
    shell(*commands("edges"))
    luma = gray(tmp_path / "photo.jpg").astype(np.uint8)
    canny = cv2.Canny(cv2.GaussianBlur(luma, (9, 9), 1), 30, 90, L2gradient=True) > 0
    ours = gray(tmp_path / "edges" / "photo.png") == 0
    assert ndimage.binary_dilation(canny)[ours].mean() > 0.85
    assert ndimage.binary_dilation(ours)[canny].mean() > 0.85


def test_hog(shell, tmp_path):
    shell(*commands("hog"))
    assert np.load(tmp_path / "features" / "photo.npy").shape == (9, 11, 2, 2, 9)
    changed = np.abs(gray(tmp_path / "features" / "photo.png") - gray(tmp_path / "photo.jpg")) > 9
    assert 0.05 < changed.mean() < 0.6


def test_resample(shell, tmp_path):
    shell(*commands("resample"))
    expected = cv2.resize(PHOTO @ [0.299, 0.587, 0.114], (64, 128), interpolation=cv2.INTER_AREA)
    assert np.abs(pictures.read(tmp_path / "windows" / "photo.png") - expected).mean() < 3


@pytest.mark.slow
def test_walks(shell, tmp_path):
    pictures.write(tmp_path / "blank.png", np.full((90, 90, 3), 255, np.uint8))
    shell(*commands("walk"))
    drawn = gray(tmp_path / "drawings" / "photo.png")
    blurred = [ndimage.gaussian_filter(each, 4).ravel() for each in (drawn, PHOTO.mean(2))]
    assert np.corrcoef(blurred)[0, 1] > 0.85
    assert ElementTree.parse(tmp_path / "prints" / "photo.svg").findall(".//{*}polyline")
    assert listing(tmp_path / "growth") == [f"blank-{n:04}.png" for n in range(1, 41)]


def test_plots(shell, tmp_path):
    for block in commands("plotting"):
        shell(block)
    for folder, layers in [("plots", 1), ("colors", 4), ("inked", 1)]:
        root = ElementTree.parse(tmp_path / folder / "photo.svg").getroot()
        assert {root.get("width"), root.get("height")} == {"210mm", "297mm"}
        assert len(root.findall("{*}g[@stroke]")) == layers
