"""Three channels in 5000 objects, from TIFF files to a table, beside scikit-image and ImageJ."""

import csv
import subprocess
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import tifffile
from skimage import measure

from support import objects
from support.batch import COMMAND, read_rows
from support.bench import machine, measured, ms, print_table, seconds_of, side_by_side
from support.pictures import noise

LEVEL, CHANNELS = 2000, ("c1", "c2", "c3")
SHAPES = ["area", "centroid", "bbox", "perimeter_crofton", "axis_major_length", "axis_minor_length"]
INTENSITIES = ["intensity_mean", "intensity_min", "intensity_max"]


def write_files(folder):
    """The objects lie apart, so that there are just 5000."""
    random, (y, x) = np.random.default_rng(1), np.ogrid[-40:40, -30:30]
    sides = random.uniform(12, 26, (50, 100, 2))
    mask = np.block([[(y / a) ** 2 + (x / b) ** 2 < 1 for a, b in row] for row in sides])
    for seed, name in enumerate(CHANNELS):
        levels = noise(4000, 6000, dtype=np.uint16, seed=seed) // 64 + mask * np.uint16(LEVEL)
        tifffile.imwrite(folder / f"a_{name}.tif", levels)
    return [folder / f"a_{name}.tif" for name in CHANNELS]


def time_ours(files):
    table = files[0].with_name("ours.csv")
    table.unlink(missing_ok=True)
    words = [f"--level-from={LEVEL}", "--intensity=c1=luma c2=file:_c1/_c2 c3=file:_c1/_c3"]
    return measured([COMMAND, "objects", "--device=builtin", *words, "--csv", table, files[0]])[1]


def total(mask, levels):
    return levels[mask].sum()


def deviation(mask, levels):
    return levels[mask].std(ddof=1)


def median(mask, levels):
    return np.median(levels[mask])


def with_scikit_image(files, properties, extra):
    channels = np.dstack([tifffile.imread(file) for file in files])
    labels = measure.label(channels[..., 0] >= LEVEL)
    table = measure.regionprops_table(labels, channels, properties, extra_properties=extra)
    with files[0].with_name("skimage.csv").open("w") as file:
        csv.writer(file).writerows([table, *zip(*table.values(), strict=True)])


def ask(imagej):
    print(file=imagej.stdin, flush=True)
    return float(imagej.stdout.readline())


def check(folder):
    ours = objects.columns_of(read_rows(folder / "ours.csv"))
    theirs = objects.as_columns((folder / "skimage.csv").read_text())
    assert len(ours["object"]) == 5000
    for i, name in enumerate(CHANNELS):
        imagej = objects.as_columns((folder / f"a_{name}.tif.csv").read_text())
        for means in (imagej["Mean"], theirs[f"intensity_mean-{i}"]):
            np.testing.assert_allclose(ours[f"{name}_mean"], means, rtol=1e-9)


with tempfile.TemporaryDirectory() as scratch:
    paths = write_files(Path(scratch))
    command = objects.java_command("Redirect", scratch, LEVEL, paths[0], *paths)
    pipes = dict(stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    same = partial(with_scikit_image, paths, SHAPES + INTENSITIES, [total, deviation, median])
    least = partial(with_scikit_image, paths, ["area", *INTENSITIES], None)
    with subprocess.Popen(command, **pipes) as java:
        peers = {
            "scikit-image: the same intensities, and most of the shapes": partial(seconds_of, same),
            "scikit-image: only area, mean, min and max": partial(seconds_of, least),
            "ImageJ with Redirect, once it has started": partial(ask, java),
        }
        tessera, *others = side_by_side([partial(time_ours, paths), *peers.values()], 7)
    check(Path(scratch))
    rows = [(k, ms(t), f"{t / tessera:.1f}x") for k, t in zip(peers, others, strict=True)]
    print_table(f"The command takes {ms(tessera)} on {machine()}", ["peer", "takes", "ratio"], rows)
