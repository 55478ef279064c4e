"""How well nuclei are counted, beside ImageJ's counts of the same pictures."""

import os
import tempfile
from functools import partial
from pathlib import Path

from support import nuclei
from support.batch import COMMAND, run_command
from support.bench import print_table

SETTINGS = ["--threshold=otsu --side=above --smooth=1 --fill-holes --split", "--preset=nuclei"]


def rows(folder):
    tessera = partial(run_command, dict(os.environ), folder, program=COMMAND)
    for options in SETTINGS:
        for name in nuclei.PARTS:
            ours, imagej, f1 = nuclei.score(tessera, folder, name, *options.split())
            yield options, name, f"{ours:.1%}", f"{imagej:.1%}", f"{f1:.3f}"


with tempfile.TemporaryDirectory() as scratch:
    header = ["settings", "pictures", "count error", "ImageJ's", "F1"]
    print_table("Nuclei", header, rows(Path(scratch)))
