"""The preset `nuclei` on small files and one core, beside scikit-image with SciPy, and ImageJ.

Each goes from PNG files to a table.  Only Tessera's time includes its start.
"""

import csv
import os
import subprocess
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from scipy import ndimage
from skimage import filters, io, measure, morphology, segmentation

from support import cells, objects, pictures
from support.batch import COMMAND, read_rows
from support.bench import machine, measured, ms, print_table, seconds_of, side_by_side

FILES = 200
counts = {}


def with_tessera(folder, table):
    table.unlink(missing_ok=True)
    words = "objects --preset nuclei --device builtin --jobs 1 --quiet --csv".split()
    seconds = measured([COMMAND, *words, table, folder])[1]
    counts["Tessera"] = len(read_rows(table))
    return seconds


def segment(pixels):
    smooth = ndimage.gaussian_filter(pixels.astype(np.float32), 1)
    mask = ndimage.binary_fill_holes(smooth > filters.threshold_otsu(smooth))
    heights = ndimage.gaussian_filter(ndimage.distance_transform_edt(mask), 1)
    peaks = measure.label((heights == ndimage.maximum_filter(heights, 7)) & mask)
    return morphology.remove_small_objects(segmentation.watershed(-heights, peaks, mask=mask), 10)


def with_scikit_image(folder, table):
    with table.open("w", newline="") as file:
        for path in sorted(folder.iterdir()):
            columns = measure.regionprops_table(
                segment(io.imread(path)), properties=["area", "centroid", "bbox"]
            )
            csv.writer(file).writerows(zip(*columns.values(), strict=True))
    counts["scikit-image and SciPy"] = len(table.read_text().splitlines())


def with_imagej(java):
    print(file=java.stdin, flush=True)
    seconds, counts["ImageJ"] = map(float, java.stdout.readline().split())
    return seconds


os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
with tempfile.TemporaryDirectory() as scratch:
    wells, table = Path(scratch, "wells"), Path(scratch, "t.csv")
    wells.mkdir()
    for seed in range(FILES):
        pictures.write(wells / f"{seed:03}.png", cells.dna(cells.nuclei(seed, 360, 7)))
    command = objects.java_command("Nuclei", scratch, wells, table)
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as java:
        ways = {
            "Tessera": partial(with_tessera, wells, table),
            "scikit-image and SciPy": partial(seconds_of, partial(with_scikit_image, wells, table)),
            "ImageJ": partial(with_imagej, java),
        }
        times = side_by_side(list(ways.values()), 3)
    np.testing.assert_allclose(list(counts.values()), counts["Tessera"], rtol=0.1)
    rows = [
        (name, ms(seconds / FILES), f"{seconds / times[0]:.1f}x", f"{counts[name]:.0f}")
        for name, seconds in zip(ways, times, strict=True)
    ]
    print_table(f"One core of {machine()}", ["by", "a picture", "ratio", "nuclei"], rows)
