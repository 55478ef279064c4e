"""Counts a colour in 200 one-megapixel PNG files with the command, with a Script-Fu loop of
Select by Color and the histogram, and with a loop of ImageMagick; then compares the
command's memory for 200 and 2000 files.  Every time includes start-up.

Usage: PYTHONPATH=tests python3 tests/bench/batch.py [FILES]
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from support import pictures
from support.batch import COMMAND, MAGENTA, command_environment, parse_rows
from support.bench import large_photograph, machine, measured, print_table
from support.gimp import scheme
from support.profile import batch_words, gimp_version

THREE = gimp_version() >= (3, 0)
LOOP = """
(let ((out (open-output-file "counts")))
  (gimp-context-set-antialias FALSE)
  (gimp-context-set-sample-threshold 0)
  (for-each
    (lambda (path)
      (let* ((image (car (gimp-file-load RUN-NONINTERACTIVE {load})))
             (layer {layer}))
        (gimp-image-undo-disable image)
        (gimp-image-select-color image CHANNEL-OP-REPLACE layer '(255 0 255))
        (write (list-ref (gimp-drawable-histogram layer HISTOGRAM-VALUE 0 1) 3) out)
        (newline out)
        (gimp-image-delete image)))
    {paths})
  (close-output-port out))
"""


def make_files(folder, number):
    """Photographs with a magenta patch, and how many pixels of it each has."""
    folder.mkdir()
    photograph, expected = large_photograph(1000 + number, 1000), []
    for i in range(number):
        pixels = photograph[:, i : i + 1000].copy()
        pixels[100 : 150 + i % 800, 200:500] = MAGENTA
        pictures.write(folder / f"{i:04}.png", pixels)
        expected.append(int(np.all(pixels == MAGENTA, axis=2).sum()))
    return expected


def output_of(*words):
    return subprocess.run(
        words, cwd=work, env=environment, check=True, capture_output=True, text=True
    ).stdout


def with_tessera(paths):
    rows = parse_rows(output_of(COMMAND, "count", "--color", "#ff00ff", paths[0].parent))
    return [int(row["count"]) for row in rows]


def with_script_fu(paths):
    loop = LOOP.format(
        load="path" if THREE else "path path",
        layer=f"(vector-ref ({'car' if THREE else 'cadr'} (gimp-image-get-layers image)) 0)",
        paths=scheme(tuple(path.relative_to(work) for path in paths)),
    )
    output_of("gimp-console", "-idf", *batch_words(loop))
    return [round(float(line)) for line in (work / "counts").read_text().split()]


def with_imagemagick(paths):
    mask = ["-fill", "black", "+opaque", "#ff00ff", "-fill", "white", "-opaque", "#ff00ff"]
    count = ["-precision", "15", "-format", "%[fx:mean*w*h]", "info:"]
    return [round(float(output_of("convert", path, *mask, *count))) for path in paths]


def timings(paths, expected):
    ours = None
    for name, count in [
        ("tessera count", with_tessera),
        ("Script-Fu: Select by Color and histogram", with_script_fu),
        ("ImageMagick, a process a file", with_imagemagick),
    ]:
        start = time.perf_counter()
        found = count(paths)
        seconds = time.perf_counter() - start
        assert found == expected, f"{name} counted wrongly"
        ours = ours or seconds
        yield (
            name,
            f"{seconds:.1f} s",
            f"{seconds / len(paths) * 1000:.0f} ms",
            f"{seconds / ours:.1f}",
        )


def memory(paths, expected):
    for copies in (1, 10):
        folder, table = work / f"copies-{copies}", work / f"{copies}.csv"
        folder.mkdir()
        for copy, path in [(copy, path) for copy in range(copies) for path in paths]:
            (folder / f"{copy}-{path.name}").hardlink_to(path)
        _, _, megabytes = measured([COMMAND, "count", "--quiet", "--csv", table, folder])
        assert [int(row["count"]) for row in parse_rows(table.read_text())] == expected * copies
        yield str(copies * len(paths)), f"{megabytes:.0f} MB"


with tempfile.TemporaryDirectory() as scratch:
    work = Path(scratch)
    environment = command_environment(work)
    answers = make_files(work / "scans", int(sys.argv[1]) if len(sys.argv) > 1 else 200)
    files = sorted((work / "scans").iterdir())
    # GIMP's first start in a profile asks every plug-in for its procedures.
    output_of("gimp-console", "-idf", *batch_words("0"))
    host = f"GIMP {'.'.join(map(str, gimp_version()))}; {machine()}"
    print_table(
        f"Counting a colour in {len(files)} PNG files of 1000x1000 ({host})",
        ["how", "in all", "a file", "times Tessera's"],
        timings(files, answers),
    )
    print_table("Peak memory", ["files", "the command"], memory(files, answers))
