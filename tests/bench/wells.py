"""The preset `nuclei` on small files and one core, beside scikit-image with SciPy, and ImageJ.

Each goes from PNG files to a table.  Only Tessera's time includes its start.  "The same steps" are
given the sizes that Tessera has to choose, and "the usual recipe" has one threshold and no shapes.
"""

import csv
import os
import subprocess
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
from scipy import ndimage
from skimage import filters, io, measure, morphology, segmentation

from support import cells, objects, pictures
from support.batch import COMMAND, read_rows
from support.bench import machine, measured, print_table, side_by_side

FILES = 100
PLACE = ["area", "centroid", "bbox"]
SHAPE = "perimeter_crofton axis_major_length axis_minor_length orientation intensity_mean".split()


def with_tessera(folder, table):
    table.unlink(missing_ok=True)
    words = "objects --preset nuclei --device builtin --jobs 1 --quiet --csv".split()
    return measured([COMMAND, *words, table, folder])[1], len(read_rows(table))


def segment(pixels, takes_same_steps):
    smooth = ndimage.gaussian_filter(pixels.astype(np.float32), 1)
    level = filters.threshold_otsu(smooth)
    mask = smooth > level
    if takes_same_steps:
        ground, tops = np.median(smooth[~mask]), ndimage.gaussian_filter(smooth, 2)
        tops = ndimage.gaussian_filter(ndimage.maximum_filter(tops, 17), 2.3)
        mask = (smooth - ground > 0.4 * (tops - ground)) & (tops > level)
    mask = ndimage.binary_fill_holes(mask)
    heights = ndimage.gaussian_filter(ndimage.distance_transform_edt(mask), 1)
    peaks = measure.label((heights == ndimage.maximum_filter(heights, 7)) & mask)
    return morphology.remove_small_objects(segmentation.watershed(-heights, peaks, mask=mask), 10)


def with_scikit_image(folder, table, takes_same_steps):
    start = time.perf_counter()
    with table.open("w", newline="") as file:
        for pixels in map(io.imread, sorted(folder.iterdir())):
            labels = segment(pixels, takes_same_steps)
            columns = measure.regionprops_table(labels, pixels, PLACE + SHAPE * takes_same_steps)
            csv.writer(file).writerows(zip(*columns.values(), strict=True))
    return time.perf_counter() - start, len(table.read_text().splitlines())


def with_imagej(java, letter):
    print(letter, end="", file=java.stdin, flush=True)
    return map(float, java.stdout.readline().split())


def checked(way, expected):
    seconds, count = way()
    np.testing.assert_allclose(count, expected, rtol=0.02)
    return seconds


os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
with tempfile.TemporaryDirectory() as scratch:
    wells, table = Path(scratch, "wells"), Path(scratch, "t.csv")
    wells.mkdir()
    for seed in range(FILES):
        pictures.write(wells / f"{seed:03}.png", cells.dna(cells.nuclei(seed, 360, 7)))
    pipes = dict(stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    with subprocess.Popen(objects.java_command("Nuclei", scratch, wells, table), **pipes) as java:
        ways = {
            "Tessera": partial(with_tessera, wells, table),
            "scikit-image, the same steps": partial(with_scikit_image, wells, table, True),
            "scikit-image, the usual recipe": partial(with_scikit_image, wells, table, False),
            "ImageJ, the same steps": partial(with_imagej, java, "s"),
            "ImageJ, the usual recipe": partial(with_imagej, java, "u"),
        }
        times = side_by_side([partial(checked, way, 7 * 7 * FILES) for way in ways.values()], 5)
    rows = [
        (name, f"{1000 * seconds / FILES:.1f} ms", f"{seconds / times[0]:.1f}x")
        for name, seconds in zip(ways, times, strict=True)
    ]
    print_table(f"One core of {machine()}", ["by", "a picture", "ratio"], rows)
