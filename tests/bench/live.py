"""Merging Tessera's GEGL operations into a large layer in GIMP 3, beside gegl:edge-sobel."""

import tempfile
from functools import partial
from pathlib import Path

import numpy as np

from support import reference
from support.bench import large_photograph, machine, ms, print_table, seconds_of, side_by_side
from support.gimp import Gimp
from support.live_filters import filter_code
from support.profile import gimp_version

RGB = large_photograph()
RUNS = [
    ("gegl:edge-sobel", {}),
    ("tessera:edges", {}),
    ("tessera:edges", {"channels": "each"}),
    ("tessera:edges", {"draw": "line-art", "smooth": 1.5}),
    ("tessera:hog-glyphs", {}),
    ("tessera:color-match", {"color": "#c8a08c", "tolerance": 30.0}),
]


def merge(gimp, original, operation, options, check=False):
    image = gimp.image_duplicate(original)
    [layer] = gimp.layers(image)
    seconds = seconds_of(lambda: gimp.eval(filter_code("merge", layer, operation, **options)))
    if check:
        assert np.array_equal(gimp.pixels(layer)[:299], reference.edges(RGB[:300], **options)[:299])
    gimp.image_delete(image)
    return seconds


def rows(gimp):
    original, _ = gimp.open(RGB)
    merge(gimp, original, "tessera:edges", {"channels": "each"}, check=True)
    times = side_by_side([partial(merge, gimp, original, *run) for run in RUNS], 7)
    for (operation, options), seconds in zip(RUNS, times, strict=True):
        name = " ".join([operation, *(f"{k}={v}" for k, v in options.items())])
        yield f"`{name}`", ms(seconds), f"{times[0] / seconds:.1f}x" if "edge" in operation else ""


def main():
    if gimp_version() < (3, 0):
        print("Scripts cannot apply GEGL operations in GIMP 2.10.")
        return
    with tempfile.TemporaryDirectory() as folder, Gimp(Path(folder)) as gimp:
        title = f"Merged into 6000x4000 RGB in GIMP {gimp.call('gimp-version')}, on {machine()}"
        print_table(title, ["operation", "time", "ratio"], rows(gimp))


if __name__ == "__main__":
    main()
