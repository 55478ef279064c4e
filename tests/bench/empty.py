"""How often each threshold finds nothing in pictures that have nothing, and what that costs."""

import os
import tempfile
from functools import partial
from pathlib import Path

from support import nuclei, pictures, scenes
from support.batch import COMMAND, run_command
from support.bench import large_photograph, machine, ms, print_table, seconds_of, side_by_side

THRESHOLDS = ["auto", "otsu"]
# The tests use lower seeds.
SEEDS = range(1000, 1200)
SETS = {
    "empty parts of BBBC038": (nuclei.empty_crops, scenes.FOR_WELLS),
    "generated wells": (lambda: (scenes.blank(seed, True) for seed in SEEDS), scenes.FOR_WELLS),
    "generated trays": (lambda: (scenes.blank(seed, False) for seed in SEEDS), scenes.FOR_TRAYS),
}


def shares(scratch):
    for name, (make, calls) in SETS.items():
        folder = scratch / name
        folder.mkdir()
        for n, pixels in enumerate(make()):
            pictures.write(folder / f"{n}.png", pixels)
        tessera = partial(run_command, dict(os.environ), folder, program=COMMAND)
        for call in calls:
            # These presets have no threshold of their own to replace.
            fixed = call.endswith(("dab", "lesions"))
            tried = [call] if fixed else [f"{call} --threshold {each}" for each in THRESHOLDS]
            found = [f"{scenes.share_empty(tessera, folder, each):.1%}" for each in tried]
            yield f"{n + 1} {name}", call, *(found + [""])[:2]


def times(scratch):
    pictures.write(scratch / "a.tif", large_photograph())
    tessera = partial(run_command, dict(os.environ), scratch, program=COMMAND)
    calls = [partial(tessera, "count", f"--threshold={each}", "a.tif") for each in THRESHOLDS]
    yield map(ms, side_by_side([partial(seconds_of, call) for call in calls], 7))


with tempfile.TemporaryDirectory() as name:
    print_table("Found empty", ["pictures", "call", *THRESHOLDS], shares(Path(name)))
    print_table(f"A photograph of 24 megapixels ({machine()})", THRESHOLDS, times(Path(name)))
