"""Runs the commands of docs/intensities.md, on pictures with known answers."""

import cv2
import numpy as np
import pytest
import tifffile
from PIL import Image
from skimage import measure

from support import cells, lines, pictures
from support.batch import listing, read_rows, rows_of
from support.manual import commands
from support.objects import columns_of
from support.paths import outside_file

PAIRED, KI67, FOCI, CYTOPLASM, SIZES, ROOTS, MASKS = commands("intensities")
NUCLEI = cells.nuclei()


def write(folder, **files):
    folder.mkdir()
    for name, pixels in files.items():
        tifffile.imwrite(folder / f"{name}.tif", pixels)


def labels_of(rows):
    return np.array([NUCLEI[int(float(row["y"])), int(float(row["x"]))] for row in rows])


def test_positive_nuclei_from_paired_files(tessera, tmp_path):
    control = cells.marker(NUCLEI * 0)
    write(tmp_path / "cells", a_dna=cells.dna(NUCLEI), a_ph3=cells.marker(NUCLEI))
    for name, pixels in dict(b_dna=cells.dna(NUCLEI), b_ph3=control).items():
        tifffile.imwrite(tmp_path / "cells" / f"{name}.tif", pixels)
    rows_of(tessera, PAIRED)
    assert [row["positive_percent"] for row in read_rows(tmp_path / "wells.csv")] == ["20", "0"]
    positives = [row for row in read_rows(tmp_path / "nuclei.csv") if row["positive"] == "true"]
    assert sorted(labels_of(positives)) == [1, 7, 13, 19, 25]
    assert listing(tmp_path / "checks") == ["a_dna.png", "b_dna.png"]


def test_the_same_on_real_cells(tessera, tmp_path):
    (tmp_path / "cells").symlink_to(outside_file("cells"))
    rows_of(tessera, PAIRED)
    (row,) = read_rows(tmp_path / "wells.csv")
    # About 21 of about 320, model-counted.
    assert 19 <= int(row["positive"]) <= 23 and 300 <= int(row["objects"]) <= 345


def test_a_ki67_index(tessera, tmp_path):
    write(tmp_path / "slides", a=cells.slide(NUCLEI))
    rows_of(tessera, KI67)
    (row,) = read_rows(tmp_path / "index.csv")
    assert (row["objects"], row["positive_percent"]) == ("25", "20")


def test_foci_in_each_nucleus(tessera, tmp_path):
    stack = np.stack([cells.dna(NUCLEI, np.uint16), cells.foci(NUCLEI)])
    tifffile.imwrite(tmp_path / "stack.tif", stack, imagej=True, metadata=dict(axes="CYX"))
    rows = rows_of(tessera, FOCI)
    assert [int(row["part_objects"]) for row in rows] == list(labels_of(rows) % 4)
    assert len(rows) == 25


def test_the_cytoplasm_round_a_nucleus(tessera, tmp_path):
    tifffile.imwrite(tmp_path / "merge.tif", cells.merge(NUCLEI))
    found = columns_of(rows_of(tessera, CYTOPLASM))
    assert found["nucleus_mean"] == pytest.approx([90] * 25, rel=0.07)
    assert found["cytoplasm_mean"] == pytest.approx([40] * 25, rel=0.05)


def test_a_size_distribution(tessera, tmp_path):
    radii, powder = np.random.default_rng(1).lognormal(2.6, 0.25, 49), np.zeros((560, 560))
    y, x = np.indices(powder.shape)
    for (row, column), radius in zip(np.ndindex(7, 7), radii, strict=True):
        powder[np.hypot(y - 40 - 80 * row, x - 40 - 80 * column) < radius] = 150
    cv2.circle(powder, (0, 80), 12, 150, -1)
    write(tmp_path / "powder", a=cells.photographed(powder + 40, 6, np.uint8))
    rows_of(tessera, SIZES)
    (row,) = read_rows(tmp_path / "sizes.csv")
    found = [float(row[name]) for name in ("objects", "d10", "d50", "d90")]
    assert found == pytest.approx([49, *np.percentile(50 * radii, [10, 50, 90])], rel=0.02)


def test_root_length(tessera, tmp_path):
    root = [lines.segment((0, 0), (0, 400)), lines.towards((0, 150), 30, 120)]
    masks = [lines.draw(root, 6), lines.draw([lines.arc(200, 100)], 5, -50)]
    scan = lines.sheet_of([mask.T for mask in masks]).T
    scan = cells.photographed(np.where(np.pad(scan, 40), 70, 235), 3, np.uint8)
    Image.fromarray(scan).save(tmp_path / "roots.png", dpi=(254, 254))
    found = columns_of(rows_of(tessera, ROOTS))
    assert found["length"] == pytest.approx([40.6, 35.4], rel=0.02)
    assert found["total_length"] == pytest.approx([52.9, 35.4], rel=0.02)


def test_a_cellpose_mask(tessera, tmp_path):
    write(tmp_path / "masks", a=cells.foci(NUCLEI))
    pictures.write(tmp_path / "masks" / "a_cp_masks.png", NUCLEI.astype(np.uint16))
    rows_of(tessera, MASKS)
    found = {int(row["label"]): float(row["gfp_mean"]) for row in read_rows(tmp_path / "cells.csv")}
    regions = measure.regionprops(NUCLEI, cells.foci(NUCLEI))
    assert found == pytest.approx({region.label: region.intensity_mean for region in regions})
