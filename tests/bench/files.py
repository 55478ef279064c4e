"""Counts a colour in files of each format with the command, beside OpenCV on two threads and
ImageMagick, and in tiled TIFFs of up to a gigapixel.  Every time includes start-up.

Usage: PYTHONPATH=tests python3 tests/bench/files.py
"""

import itertools
import sys
import tempfile
from pathlib import Path

import numpy as np
import tifffile
from PIL import Image

from support.batch import COMMAND, parse_rows
from support.bench import large_photograph, machine, measured, ms, print_table, side_by_side
from support.paths import BUILD

COUNT = [COMMAND, "count", "--quiet", "--color", "black", "--tolerance", "40"]
OPENCV = """
import sys, concurrent.futures, cv2
count = lambda path: cv2.countNonZero(cv2.inRange(cv2.imread(path), (0, 0, 0), (40, 40, 40)))
print(*concurrent.futures.ThreadPoolExecutor(2).map(count, sys.argv[1:]))
"""
MASK = ["-fill", "black", "+opaque", "#ff00ff", "-fill", "white", "-opaque", "#ff00ff"]
FORMATS = {"JPEG": ("jpg", dict(quality=90)), "uncompressed TIFF": ("tif", {})}
FORMATS["PNG"] = ("png", dict(compress_level=1))


def counted(printed):
    return [int(row["count"]) for row in parse_rows(printed)]


def medians(commands, rounds):
    return side_by_side([lambda words=words: measured(words)[1] for words in commands], rounds)


def large_files(photograph):
    for name, (suffix, arguments) in FORMATS.items():
        paths = [work / f"{i}.{suffix}" for i in range(8)]
        for i, path in enumerate(paths):
            Image.fromarray(np.roll(photograph, 9 * i, 1)).save(path, **arguments)
        ours, peer = [*COUNT, *paths], [sys.executable, "-c", OPENCV, *paths]
        # OpenCV decodes a JPEG a little otherwise than GIMP does.
        theirs = list(map(int, measured(peer)[0].split()))
        assert np.allclose(counted(measured(ours)[0]), theirs, rtol=0.01 * (suffix == "jpg"))
        table = [*ours, "--overwrite", "--csv", work / "t.csv"]
        alone, start = [BUILD / "tests" / "decode", *paths], [sys.executable, "-c", "import cv2"]
        times = medians([ours, table, alone, peer, start], 5)
        yield f"8 of {name}", *map(ms, times), f"{times[3] / times[0]:.1f}"
        for path in paths:
            path.unlink()


def small_file(photograph):
    pixels = photograph[:512, :512].copy()
    pixels[:10, :10] = (255, 0, 255)
    Image.fromarray(pixels).save(path := work / "small.png")
    ours = [COMMAND, "count", "--quiet", path]
    peer = ["convert", path, *MASK, "-format", "%[fx:round(mean*w*h)]", "info:"]
    assert counted(measured(ours)[0]) == [int(measured(peer)[0])] == [100]
    times = medians([ours, [BUILD / "tests" / "decode", path], peer], 31)
    yield *map(ms, times), f"{times[2] / times[0]:.1f}"


def huge_files(photograph):
    tile = np.ascontiguousarray(photograph[:512, :512])
    for across in (16, 32, 64):
        side, path = 512 * across, work / "huge.tif"
        layout = dict(shape=(side, side, 3), dtype="u1", tile=(512, 512), bigtiff=True)
        tifffile.imwrite(path, itertools.repeat(tile, across**2), **layout)
        printed, _, megabytes = measured([*COUNT, path])
        assert counted(printed) == [int((tile <= 40).all(2).sum()) * across**2]
        (seconds,) = medians([[*COUNT, path]], 3)
        yield (
            f"{side}x{side}",
            ms(seconds),
            f"{seconds / side**2 * 1e9:.2f} ns",
            f"{megabytes:.0f} MB",
        )


with tempfile.TemporaryDirectory() as scratch:
    work, picture = Path(scratch), large_photograph()
    print_table(
        f"Counting a colour in files of 6000x4000 ({machine()})",
        ["files", "tessera", "with --csv", "decoding alone", "OpenCV", "its import alone", "times"],
        large_files(picture),
    )
    print_table(
        "One PNG of 512x512",
        ["tessera", "decoding alone", "ImageMagick", "times"],
        small_file(picture),
    )
    print_table("A tiled RGB TIFF", ["size", "time", "a pixel", "peak memory"], huge_files(picture))
