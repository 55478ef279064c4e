"""Fluorescent nuclei of BBBC038 and their labels, where those are at hand."""

import numpy as np
from scipy import ndimage

from support import pictures
from support.batch import read_rows
from support.objects import f1_score
from support.paths import outside_file

# The preset was developed on the first of these parts, and is judged on the second.
PARTS = {"development": (1, 2), "held out": (0,), "all": (0, 1, 2)}


def score(run_command, folder, part, *options):
    """Our mean error of a picture's count, ImageJ's, and our mean F1 at an overlap of 0.5."""
    source = outside_file("nuclei")
    rows = [r for i, r in enumerate(read_rows(source / "counts.csv")) if i % 3 in PARTS[part]]
    words = ["--target=none", "--labels-file=.npy", "--overwrite", "--out", folder, *options]
    result = run_command("objects", *words, *[source / row["file"] for row in rows])
    assert result.returncode == 0, result.stderr
    figures = []
    for row in rows:
        name, true = row["file"].removesuffix(".png"), int(row["true"])
        found = np.load(folder / f"{name}.npy")
        errors = [abs(count / true - 1) for count in (found.max(), int(row["imagej"]))]
        figures.append([*errors, f1_score(found, pictures.read(source / f"{name}-labels.png"))])
    return np.mean(figures, 0)


def empty_crops(sides=(64, 96, 128), margin=5):
    """Squares of those pictures that are that far from every labelled nucleus."""
    source = outside_file("nuclei")
    for row in read_rows(source / "counts.csv"):
        labels = pictures.read(source / row["file"].replace(".png", "-labels.png"))
        busy = ndimage.binary_dilation(labels > 0, iterations=margin)
        for side in sides:
            free = np.argwhere(~ndimage.maximum_filter(busy, side, mode="constant", cval=1))
            for y, x in free[len(free) // 2 :][:1] - side // 2:
                yield pictures.read(source / row["file"])[y : y + side, x : x + side].copy()
