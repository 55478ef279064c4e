"""Inputs on which some way of working would take far longer than their size calls for."""

import tempfile
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from support.batch import COMMAND
from support.bench import (
    large_photograph,
    machine,
    measured,
    ms,
    print_table,
    seconds_of,
    side_by_side,
)
from support.engine import Driver, open_path
from support.gimp import Gimp
from support.live_filters import filter_code
from support.pictures import noise, winding_line, write
from support.profile import gimp_version


def row(work, ours, beside, other, rounds=3):
    first, second = side_by_side([ours, other], rounds)
    return work, ms(first), f"{beside}, {ms(second)}", f"{first / second:.2f}"


def engine_rows(builtin):
    def run(name, pixels, **options):
        return builtin.run(name, pixels, **options).seconds[0]

    deep = noise(4000, 6000, 3, np.uint16)
    deep = np.vstack([deep, ~deep])
    for megapixels in (2, 24, 48):
        part, small = deep[: megapixels * 1000 // 6], deep[:2000]
        yield row(
            f"a census of {megapixels} MP of 16-bit noise, for each megapixel",
            lambda part=part: run("palette", part) / part[..., 0].size * 1e6,
            "12 MP",
            lambda small=small: run("palette", small) / 12,
            1,
        )

    line = winding_line(4000)
    lines = builtin.run("sobel", line, out=1, output="thin-lines").pixels
    assert np.array_equal(lines, cv2.Canny(line, 50, 150, L2gradient=True)) and lines.mean() > 20
    yield row(
        "`thin-lines` on a faint line that winds over 16 MP",
        partial(run, "sobel", line, out=1, output="thin-lines"),
        "OpenCV",
        partial(seconds_of, lambda: cv2.Canny(line, 50, 150, L2gradient=True)),
    )

    photo, match = large_photograph(), dict(color="#e07040", tolerance=10, match="ciede2000")
    yield row(
        "CIEDE2000 on 24 MP of 8 bits",
        partial(run, "count", photo, **match),
        "16 bits, which have no table",
        partial(run, "count", photo * np.uint16(257), **match),
    )


def command_rows(folder):
    def run(*words):
        return measured([str(word) for word in (COMMAND, *words)])[1]

    def smooth(name):
        return run("sobel", "--smooth", 50, "--overwrite", "--out", folder / "out", folder / name)

    def colors(n):
        listed = " ".join(f"#{c:03x}" for c in range(n))
        return run("palette", "--colors", listed, folder / "tiny" / "0.png")

    (folder / "tiny").mkdir()
    for n in range(100):
        write(folder / "tiny" / f"{n}.png", noise(16, 16, 3, seed=n))
    write(folder / "thin.png", noise(200000, 1, 3))
    write(folder / "square.png", noise(500, 400, 3))
    census, count = (partial(run, name, folder / "tiny") for name in ("palette", "count"))
    yield row("a census of 100 files of 16x16", census, "a count", count)
    yield row("4096 colours in one tiny file", partial(colors, 4096), "1024", partial(colors, 1024))
    thin, square = partial(smooth, "thin.png"), partial(smooth, "square.png")
    yield row("`smooth=50` on a file of 1x200000", thin, "400x500", square)


def live_rows(gimp):
    original, _ = gimp.open(large_photograph(3000, 2000))

    def show(how):
        image = gimp.image_duplicate(original)
        code = filter_code(how, gimp.layers(image)[0], "tessera:hog-glyphs", cell=1000)
        seconds = seconds_of(lambda: (gimp.eval(code), gimp.image_flatten(image)))
        gimp.image_delete(image)
        return seconds

    live, merged = partial(show, "append"), partial(show, "merge")
    yield row("live glyphs with `cell=1000` on 6 MP, flattened", live, "merged first", merged)


def rows(folder):
    with Driver() as driver:
        yield from engine_rows(open_path(driver, "builtin"))
    yield from command_rows(folder)
    if gimp_version() >= (3, 0):
        with Gimp(folder) as gimp:
            yield from live_rows(gimp)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        print_table(
            f"Growth, on {machine()}", ["work", "time", "beside", "ratio"], rows(Path(name))
        )
