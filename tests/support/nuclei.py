"""Fluorescent nuclei of BBBC038 and their labels, where those are at hand."""

import numpy as np

from support import pictures
from support.batch import read_rows
from support.objects import f1_score
from support.paths import outside_file

# The preset was chosen on the first of these halves, and is judged on the second.
HALVES = {"development": slice(0, None, 2), "held out": slice(1, None, 2)}


def score(run_command, folder, half, *options):
    """Our mean error of a picture's count, ImageJ's, and our mean F1 at an overlap of 0.5."""
    source = outside_file("nuclei")
    rows = read_rows(source / "counts.csv")[half]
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
