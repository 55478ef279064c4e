"""A command that was built for another system gives the results of the one for x86-64 Linux.

.ci/check-windows and .ci/check-arm run this, with TESSERA_REFERENCE naming that other command.
"""

import os
import shlex
import subprocess

import numpy as np
import pytest
import tifffile

from support import pictures
from support.batch import COMMAND, listing, read_rows
from support.paths import ROOT
from support.registry import filters

REFERENCE = os.environ.get("TESSERA_REFERENCE")
DEVICES = os.environ.get("TESSERA_PORT_DEVICES", "builtin").split()
CALLS = [
    "sobel --smooth 1.5 --output direction",
    "sobel --output thin-lines --format tiff",
    "hog --interpolate --csv t.csv",
    "count --match ciede2000 --color #808080 --tolerance 20 --pixel-size 0.325um --csv t.csv",
    "count --preset dab --csv t.csv",
    "palette --colors '#f00 #888 #012' --tolerance 90 --csv t.csv",
    "objects --flatten 100 --smooth 1 --fill-holes --split --csv t.csv --summary-csv s.csv",
    "objects --grid 2x2 --skeleton --grow 3 --intensity v=ring:luma --positive v_sd>9 --csv t.csv",
    "objects --preset nuclei --order reading --labels-file .tif --summary-csv s.csv",
    "count --preset scratch --csv t.csv",
    "find --example-file ../example.png --min-score 0.3 --csv t.csv",
    "resample --width 111 --method area",
    "ink --source photo",
    "ink --close-gaps 9 --flats --page A5 --pen-width 0.4",
    "flats",
    "walk --preset portrait --walkers 300 --seed 5 --svg-file .svg",
]


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ports") / "in"
    folder.mkdir()
    coins = pictures.read(ROOT / "build-aux" / "demo" / "coins.png")
    pictures.write(folder / "coins.png", coins)
    pictures.write(folder / "deep.png", pictures.photograph(np.uint16)[::2, ::2])
    pictures.write(folder.parent / "example.png", coins[25:85, 305:365])
    pictures.write(folder / "lzw.tif", pictures.photograph()[100:300, 100:400])
    tifffile.imwrite(
        folder / "tiles.tif",
        pictures.photograph(np.uint16, gray=True)[:200, :256],
        tile=(64, 64),
        compression="zlib",
        byteorder=">",
    )
    return folder


def results_of(command, call, inputs, name, device):
    """The pixels, rows and bytes of all that a call writes."""
    folder = inputs.parent / name
    folder.mkdir()
    words = [command, *shlex.split(call), "--device", device, "--out", ".", "../in"]
    done = subprocess.run(words, cwd=folder, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stderr
    assert ("builtin" in done.stderr.splitlines()[-1]) == (device == "builtin"), done.stderr
    readers = {".png": pictures.read, ".tif": tifffile.imread, ".npy": np.load, ".csv": read_rows}
    paths = [folder / file for file in listing(folder)]
    return {p.name: readers.get(p.suffix, type(p).read_bytes)(p) for p in paths}


def test_every_filter_is_called():
    assert {call.split()[0] for call in CALLS} == set(filters())


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("call", CALLS, ids=[f"{c.split()[0]}-{i}" for i, c in enumerate(CALLS)])
def test_pixels_and_tables_are_the_same(inputs, call, device):
    name = f"{CALLS.index(call)}-{device}"
    expected = results_of(REFERENCE, call, inputs, f"{name}-expected", "builtin")
    assert len(expected) >= len(listing(inputs))
    np.testing.assert_equal(results_of(COMMAND, call, inputs, name, device), expected)
