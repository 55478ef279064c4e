"""Merging tessera:edges into a large layer in GIMP 3, against gegl:edge-sobel."""

import tempfile
import time
from pathlib import Path

import cv2
import numpy as np

from support import pictures
from support.gimp import Gimp, gimp_version
from support.live_filters import filter_code

WIDTH, HEIGHT, REPEATS = 6000, 4000, 3
PEER = "gegl:edge-sobel"
RUNS = [
    (PEER, {}),
    ("tessera:edges", {}),
    ("tessera:edges", {"channels": "each"}),
    ("tessera:edges", {"draw": "line-art", "smooth": 1.5}),
    ("tessera:hog-glyphs", {}),
    ("tessera:color-match", {"color": "#c8a08c", "tolerance": 30.0}),
]


def merge(gimp, original, operation, options):
    """The least time of several, and the last result's image."""
    times, image = [], None
    for _ in range(REPEATS):
        if image:
            gimp.image_delete(image)
        image = gimp.image_duplicate(original)
        code = filter_code("merge", gimp.layers(image)[0], operation, **options)
        start = time.perf_counter()
        gimp.eval(code)
        times.append(time.perf_counter() - start)
    return min(times), image


def check(result, pixels):
    """Against OpenCV's gradients of each channel."""
    gx, gy = (
        cv2.Sobel(pixels, cv2.CV_32F, *order, borderType=cv2.BORDER_REPLICATE)
        for order in [(1, 0), (0, 1)]
    )
    np.testing.assert_array_equal(result, np.sqrt(gx * gx + gy * gy).clip(0, 255).astype(np.uint8))


def main():
    if gimp_version() < (3, 0):
        print("Scripts cannot apply GEGL operations in GIMP 2.10, so there is nothing to time.")
        return
    pixels = cv2.resize(pictures.photograph(), (WIDTH, HEIGHT), interpolation=cv2.INTER_CUBIC)
    print(f"| merged into {WIDTH}x{HEIGHT} RGB, 8 bits | ms | times as fast as {PEER} |")
    print("|---|---:|---:|")
    with tempfile.TemporaryDirectory() as folder, Gimp(Path(folder)) as gimp:
        original, _ = gimp.open(pixels)
        peer = None
        for operation, options in RUNS:
            seconds, image = merge(gimp, original, operation, options)
            if options == {"channels": "each"}:
                check(gimp.pixels(gimp.layers(image)[0]), pixels)
            gimp.image_delete(image)
            peer = peer or seconds
            name = " ".join([operation, *(f"{k}={v}" for k, v in options.items())])
            ratio = f"{peer / seconds:.1f}" if "edge" in operation else ""
            print(f"| `{name}` | {seconds * 1000:.0f} | {ratio} |", flush=True)


if __name__ == "__main__":
    main()
