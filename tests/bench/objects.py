"""Counting objects in memory, beside OpenCV and ImageJ."""

import statistics
import subprocess
import tempfile
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from support import objects
from support.bench import machine, ms, print_table, seconds_of, side_by_side
from support.engine import Driver, open_path
from support.objects import gray

HEIGHT, WIDTH = 4000, 6000
GRAINS = gray(objects.grains(HEIGHT, WIDTH, 5000, 20))
WHITE = dict(match="channel", color="white", min_size=1)
ROUNDS, REPEATS = 5, 3


def time_ours(path, pixels, expected, **options):
    result = path.run("objects", pixels, setup={"repeat": REPEATS}, **WHITE, **options)
    assert expected(result.objects), f"{result.objects} objects on {result.device}"
    return statistics.median(result.seconds)


def time_opencv():
    run = partial(cv2.connectedComponentsWithStats, GRAINS)
    return statistics.median(seconds_of(run) for _ in range(REPEATS))


def ask(imagej):
    """The seconds of Analyze Particles and of Watershed, and the counts before and after it."""
    print(file=imagej.stdin, flush=True)
    return [float(word) for word in imagej.stdout.readline().split()]


def beside_peers(paths, imagej):
    *_, whole, parted = ask(imagej)
    assert cv2.connectedComponents(GRAINS)[0] - 1 == whole
    jobs = [
        ("all measures", "OpenCV connectedComponentsWithStats", time_opencv, {}, whole.__eq__),
        ("all measures", "ImageJ Analyze Particles", lambda: ask(imagej)[0], {}, whole.__eq__),
        ("splitting, and all measures", "ImageJ Watershed alone", lambda: ask(imagej)[1],
         dict(split=True), lambda n: abs(n / parted - 1) < 0.02),
    ]  # fmt: skip
    for work, peer, time_peer, options, expected in jobs:
        ours = [partial(time_ours, path, GRAINS, expected, **options) for path in paths]
        builtin, opencl, theirs = side_by_side([*ours, time_peer], ROUNDS)
        yield work, f"{peer}, {ms(theirs)}", ms(builtin), f"{theirs / builtin:.1f}x", ms(opencl)


def hard_pictures(path):
    pictures = {
        "empty": lambda *size: np.zeros(size, bool),
        "noise": lambda *size: np.random.default_rng(1).random(size) < 0.2,
        "one winding line": objects.winding,
    }
    for name, make in pictures.items():
        cells = []
        for split in (False, True):
            for shrink in (2, 1):
                pixels = gray(make(HEIGHT // shrink, WIDTH // shrink))
                result = path.run("objects", pixels, split=split, setup={"brief": True}, **WHITE)
                cells.append(f"{result.seconds[0] / pixels.size * 1e9:.1f}")
        yield name, str(result.objects), *cells


def main():
    with Driver() as driver, tempfile.TemporaryDirectory() as folder:
        paths = [open_path(driver, way) for way in ("builtin", "opencl")]
        device = paths[1].run("count", GRAINS[:1, :1]).device
        command = objects.imagej_command("time", GRAINS, Path(folder))
        pipes = dict(stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        with subprocess.Popen(command, **pipes) as imagej:
            print_table(
                f"5000 grains in 6000x4000, on {machine()}; OpenCL is {device}",
                ["work", "peer", "built-in", "ratio", "OpenCL"],
                beside_peers(paths, imagej),
            )
        print_table(
            "Nanoseconds a pixel on the built-in path",
            ["picture", "objects", "6 MP", "24 MP", "split, 6 MP", "split, 24 MP"],
            hard_pictures(paths[0]),
        )


if __name__ == "__main__":
    main()
