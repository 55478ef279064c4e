"""Flats beside G'MIC's Smart Coloring, which must be installed."""

import tempfile
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from support import drawings, pictures
from support.bench import machine, measured, ms, print_table
from support.paths import product

# Its defaults, but for colours that can be told apart.
SMART_COLORING = "to_rgba fx_colorize_lineart_smart 0,95,0,0,0,255,0,0,75,2,60,20,90,1,10,1 k[1]"
A4_AT_600_PPI = (4961, 7016)


def flatten(folder, cover):
    """The colours, the seconds and the megabytes of both programs, from a PNG file to another."""
    lines = pictures.write(folder / "lines.png", np.uint8(255 - 255 * cover))
    ours, theirs = folder / "out" / "lines.png", folder / "gmic.png"
    for words, result in [
        ([product("command"), "flats", "--overwrite", "--out", ours.parent, lines], ours),
        (["gmic", "v", "-1", lines, *SMART_COLORING.split(), "cut", "0,255", "o", theirs], theirs),
    ]:
        _, seconds, megabytes = measured(words)
        yield pictures.read(result), seconds, megabytes


def scores(folder):
    for name, make in [("nets", drawings.cells_with_gaps), ("shapes", drawings.shapes_with_gaps)]:
        for widest in (12, 20):
            counts = sum(
                np.array(
                    [drawings.count_right(colors, rooms) for colors, *_ in flatten(folder, cover)]
                )
                for cover, rooms in map(partial(make, widest=widest), range(1000, 1030))
            )
            shares = [f"{right / every:.1%}" for right, every in counts]
            yield f"30 {name}", str(widest), str(counts[0, 1]), *shares


def speeds(folder):
    panels = [[drawings.cells_with_gaps(4 * y + x)[0] for x in range(4)] for y in range(6)]
    page = cv2.resize(np.block(panels), A4_AT_600_PPI)
    (_, ours, our_memory), (_, theirs, their_memory) = flatten(folder, page)
    yield (
        ms(ours),
        ms(theirs),
        f"{theirs / ours:.0f}x",
        f"{our_memory:.0f} MB",
        f"{their_memory:.0f} MB",
    )


def main():
    with tempfile.TemporaryDirectory() as name:
        header = ["drawings", "widest gap", "regions", "Tessera", "G'MIC"]
        print_table("Regions that are right", header, scores(Path(name)))
        header = ["Tessera", "G'MIC", "ratio", "memory", "G'MIC's"]
        print_table(f"A4 at 600 ppi; {machine()}", header, speeds(Path(name)))


if __name__ == "__main__":
    main()
