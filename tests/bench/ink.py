"""Line art and its outlines, beside OpenCV, potrace and G'MIC, which must be installed."""

import statistics
import subprocess
import tempfile
from functools import partial
from itertools import pairwise, product
from pathlib import Path

import cv2
import numpy as np
from scipy.spatial.distance import cdist
from skimage import data

from support import drawings, pictures
from support.bench import large_photograph, machine, ms, print_table, seconds_of, side_by_side
from support.drawings import divide_by_closing, f_measure
from support.engine import Driver, open_path
from support.paths import OUTSIDE_DATA
from support.registry import preset
from support.strokes import read_curves
from support.tracing import compare_with_potrace

# Black & White > Engrave, with its defaults, is G'MIC's filter that draws along the flow.
ENGRAVE = "fx_engrave 0.5,50,0,8,40,0,0,0,10,1,0,0,0,1"


def time_ours(path, pixels, **options):
    return statistics.median(path.run("ink", pixels, out=4, setup={"repeat": 3}, **options).seconds)


def time_gmic(pixels):
    """The filter's own time, without reading the file."""
    with tempfile.TemporaryDirectory() as folder:
        file = pictures.write(Path(folder, "photo.ppm"), pixels)
        reading, whole = (
            seconds_of(partial(subprocess.run, ["gmic", "v", "-1", file, *words, "rm"], check=True))
            for words in ([], ENGRAVE.split())
        )
    return whole - reading


def speeds(paths):
    page, cover = drawings.large_drawing()
    for result in (paths[0].run("ink", page, out=4).pixels, divide_by_closing(page, 81)):
        assert f_measure(result[..., 3] >= 128, cover >= 0.5) > 0.98
    ours = [partial(time_ours, path, page) for path in paths]
    recipe = partial(seconds_of, partial(divide_by_closing, page, 81))
    builtin, opencl, theirs = side_by_side([*ours, recipe], 7)
    yield "a drawing", f"OpenCV, {ms(theirs)}", ms(builtin), f"{theirs / builtin:.1f}x", ms(opencl)

    photo = large_photograph()
    ours = [partial(time_ours, path, photo, source="photo") for path in paths]
    (builtin, opencl), theirs = side_by_side(ours, 3), time_gmic(photo)
    yield (
        "a photograph",
        f"G'MIC, {ms(theirs)}",
        ms(builtin),
        f"{theirs / builtin:.0f}x",
        ms(opencl),
    )


def scores(path):
    def divide_by_blur(page):
        gray = cv2.cvtColor(page, cv2.COLOR_RGB2GRAY)
        even = cv2.divide(gray, cv2.GaussianBlur(gray, (0, 0), 30), scale=255)
        return cv2.threshold(even, 0, 255, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)[1]

    methods = [
        lambda page: path.run("ink", page, out=1).pixels,
        lambda page: divide_by_closing(page, 61)[..., 3],
        divide_by_blur,
    ]
    covers = [drawings.curves((900, 1200), [1, 2, 3, 5, 8, 12, 20, 30, 40], s) for s in range(20)]
    sets = {
        "strokes of 1 to 40 pixels": [
            (drawings.photographed((c, (25, 25, 35))), c) for c in covers
        ],
        "stained pages": [drawings.old_page((700, 1200), seed) for seed in range(100, 140)],
    }
    real = [
        (pictures.read(page), cv2.imread(str(page.with_name(f"{page.stem}-ink.png")), 0) < 128)
        for page in sorted(OUTSIDE_DATA.glob("pages/*.jpg"))
    ]
    for name, pages in (sets | ({"real pages": real} if real else {})).items():
        found = [[f_measure(way(p) >= 128, c >= 0.5) for p, c in pages] for way in methods]
        yield f"{len(pages)}, {name}", *(f"{np.mean(each):.3f}" for each in found)


def outlines(path):
    jobs = {
        "generated strokes": (
            drawings.photographed((drawings.curves((900, 1200), [2, 5, 12] * 5), (25, 25, 35))),
            {},
        ),
        "handwriting, photographed": (data.text(), {}),
        "a silhouette with hard edges": (np.uint8(data.horse()) * 255, dict(stroke=400)),
        "`comic`": (data.astronaut(), preset("ink", "comic")),
    }
    with tempfile.TemporaryDirectory() as folder:
        svg = Path(folder, "a.svg")
        for name, (pixels, options) in jobs.items():
            layer = path.run("ink", pixels, out=4, svg_file=svg, trace="outline", **options).pixels
            both = compare_with_potrace(layer[..., 3], svg)
            yield name, *(f"{each.error:.1%}" for each in both), *(str(each.nodes) for each in both)


def least_travel(curves):
    """No order needs less.  Each way between two strokes is at least as long as that from either of
    its ends to the nearest end of another stroke.  Only the first and the last end need none.
    """
    ends = [each[::3] if np.array_equal(each[0], each[-1]) else each[[0, -1]] for each in curves]
    points, owners = np.concatenate(ends), np.repeat(range(len(ends)), list(map(len, ends)))
    halves = []
    for i, own in enumerate(ends):
        nearest = cdist(own, points[owners != i]).min(1)
        halves += list(nearest / 2) if len(own) == 2 else [nearest.min() / 2] * 2
    return sum(sorted(halves)[:-2])


def travels(path):
    jobs = {
        "`comic`": (data.astronaut(), preset("ink", "comic")),
        "`fine-pen`": (data.astronaut(), preset("ink", "fine-pen")),
        "handwriting, photographed": (data.text(), {}),
        "a printed page": (data.page(), {}),
    }
    with tempfile.TemporaryDirectory() as folder:
        plot = dict(out=4, page="A4", pen_width=0.3, svg_file=Path(folder, "a.svg"))
        for (name, (pixels, options)), trace in product(jobs.items(), ["centerline", "outline"]):
            run = path.run("ink", pixels, trace=trace, **plot, **options)
            curves, share = read_curves(plot["svg_file"]), run.pen_up / run.pen_down
            own = sum(np.hypot(*(b[0] - a[-1])) for a, b in pairwise(curves))
            yield name, f"`{trace}`", f"{share:.0%}", f"{share * least_travel(curves) / own:.0%}"


def main():
    with Driver() as driver:
        paths = [open_path(driver, way) for way in ("builtin", "opencl")]
        print_table("F-measure", ["pages", "Tessera", "closing", "blur"], scores(paths[0]))
        print_table("Outlines", ["of", "error", "potrace", "nodes", "potrace"], outlines(paths[0]))
        heading = ["of", "as", "pen up, of pen down", "no order gives less than"]
        print_table("A4, 0.3 mm", heading, travels(paths[0]))
        print_table(machine(), ["from", "peer", "built-in", "ratio", "OpenCL"], speeds(paths))


if __name__ == "__main__":
    main()
