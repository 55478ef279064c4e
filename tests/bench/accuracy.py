"""Count Objects on real pictures whose answers are known.  They are in TESSERA_TEST_DATA."""

import os
import tempfile
from functools import partial
from pathlib import Path

import numpy as np

from support import pictures
from support.batch import COMMAND, parse_rows, run_command
from support.bench import print_table
from support.objects import f1_score
from support.paths import outside_file

GRAINS = {"soybean_touch.jpg": 30, "flax_grains.jpg": 271}
LEAF_AREAS = [41.427, 43.328, 44.875, 47.558]


def tissue(objects, folder):
    for background in ("pale", "purple"):
        scores, errors = [], []
        for path in sorted(outside_file("tissue").glob(f"{background}-*-labels.png")):
            picture = str(path).replace("-labels", "")
            rows = objects("--preset=tissue", "--overwrite", "--labels-file=a.npy", picture)
            truth = pictures.read(path)
            scores.append(f1_score(np.load(folder / "a.npy"), truth))
            errors.append(abs(len(rows) / (len(np.unique(truth)) - 1) - 1))
        yield background, str(len(scores)), f"{np.mean(errors):.0%}", f"{np.mean(scores):.2f}"


def grains(objects):
    for name, known in GRAINS.items():
        path = outside_file(f"files/{name}")
        yield name, str(known), str(len(objects(path))), str(len(objects("--preset=seeds", path)))


def leaves(objects):
    rows = objects("--preset=leaves", "--pixel-size=21cm/826", outside_file("files/A2.jpeg"))
    for known, area in zip(LEAF_AREAS, sorted(float(row["area"]) for row in rows), strict=True):
        yield str(known), f"{area:.3f}", f"{area / known - 1:+.1%}"


with tempfile.TemporaryDirectory() as scratch:
    command = partial(run_command, dict(os.environ), Path(scratch), "objects", program=COMMAND)

    def run(*words):
        return parse_rows(command(*words).stdout)

    header = ["background", "pictures", "count error", "F1"]
    print_table("Nuclei in tissue", header, tissue(run, Path(scratch)))
    print_table("Grains", ["picture", "known", "nothing touched", "`seeds`"], grains(run))
    print_table("Leaves, in cm²", ["LeafArea's", "`leaves`", "difference"], leaves(run))
