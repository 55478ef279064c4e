"""How often Count Objects is right with nothing touched, and what choosing and regions cost."""

import statistics
import tempfile
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from support import photographs, pictures
from support.batch import COMMAND
from support.bench import large_photograph, machine, measured, ms, print_table, side_by_side
from support.engine import Driver, open_path

SEEDS = range(1000, 1040)
PLAIN = dict(threshold="otsu")


def accuracy(path):
    for scene in photographs.COUNTED:
        right = [
            [path.run("objects", pixels, **options).objects == number for options in ({}, PLAIN)]
            for pixels, number in map(scene, SEEDS)
        ]
        yield scene.__name__.replace("_", " "), *(f"{share:.0%}" for share in np.mean(right, 0))


def in_memory(path, name, pixels, options):
    return statistics.median(path.run(name, pixels, setup={"repeat": 3}, **options).seconds)


def from_file(file, options):
    return measured(
        [COMMAND, "count", "--quiet", *(f"--{k}={v}" for k, v in options.items()), file]
    )[1]


def costs(path, folder):
    photograph, match = large_photograph(), dict(color="white", tolerance=60)
    file, grid = pictures.write(folder / "a.jpg", photograph), match | dict(grid="32x48")
    dish = cv2.resize(photographs.dish(2)[0], (6000, 4000))
    pairs = {
        "a grid of 1536 cells, in memory": [
            partial(in_memory, path, "count", photograph, o) for o in (grid, match)
        ],
        "the same, from a JPEG file": [partial(from_file, file, o) for o in (grid, match)],
        "objects in a dish, in memory": [
            partial(in_memory, path, "objects", dish, o) for o in ({}, PLAIN)
        ],
    }
    for work, pair in pairs.items():
        ours, plain = side_by_side(pair, 5)
        yield work, ms(ours), ms(plain), f"{ours / plain:.1f}x"


with Driver() as driver, tempfile.TemporaryDirectory() as scratch:
    builtin = open_path(driver, "builtin")
    header = [f"{len(SEEDS)} generated pictures of", "nothing touched", "`threshold=otsu`"]
    print_table("Counts that are exactly right", header, accuracy(builtin))
    header = ["24 megapixels", "with it", "plain", "ratio"]
    print_table(f"On {machine()}", header, costs(builtin, Path(scratch)))
