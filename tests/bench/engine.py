"""The engine on pixels in memory, beside OpenCV and NumPy."""

import statistics
import tempfile
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from support import reference, walks
from support.bench import large_photograph, machine, ms, print_table, seconds_of, side_by_side
from support.engine import Driver, open_path

RGB = large_photograph()
GRAY = reference.luma(RGB).astype(np.uint8)
STEPS = 50_000_000
ROUNDS, REPEATS = 7, 3


def opencv_sobel():
    gray = cv2.cvtColor(RGB, cv2.COLOR_RGB2GRAY)
    gx, gy = cv2.Sobel(gray, cv2.CV_32F, 1, 0), cv2.Sobel(gray, cv2.CV_32F, 0, 1)
    return cv2.convertScaleAbs(cv2.magnitude(gx, gy))


def opencv_count():
    return cv2.countNonZero(cv2.inRange(RGB, (184, 72, 24), (255, 152, 104)))


def opencv_threshold():
    gray = cv2.cvtColor(RGB, cv2.COLOR_RGB2GRAY)
    return cv2.countNonZero(cv2.threshold(gray, 0, 255, cv2.THRESH_OTSU)[1])


def opencv_threshold_of_gray():
    return cv2.countNonZero(cv2.threshold(GRAY, 0, 255, cv2.THRESH_OTSU)[1])


def opencv_canny():
    return cv2.Canny(GRAY, 50, 150, L2gradient=True)


def opencv_hog():
    return cv2.HOGDescriptor((6000, 4000), (16, 16), (8, 8), (8, 8), 9).compute(RGB)


def numpy_walk():
    """With NumPy's own generator, which is its quickest."""
    turns = np.random.default_rng(1).integers(0, 4, STEPS, np.uint8)
    x, y = (np.cumsum(axis[turns], dtype=np.int32) & 4095 for axis in walks.FOUR.T.astype(np.int8))
    canvas = np.zeros((4096, 4096), np.uint8)
    canvas[y, x] = 1


def check_descriptor(file):
    from skimage.feature import hog

    corner = hog(RGB[:264, :264], 9, (8, 8), (2, 2), feature_vector=False, channel_axis=-1)
    return np.abs(np.load(file)[:31, :31] - corner[:31, :31]).max() < 1e-5


def time_peer(run):
    return statistics.median(seconds_of(run) for _ in range(REPEATS))


def time_ours(path, name, pixels, options, is_right):
    result = path.run(name, pixels, setup={"repeat": REPEATS}, **options)
    assert is_right(result), f"{name} is wrong on {result.device}"
    return statistics.median(result.seconds)


def rows(driver, folder):
    edges, file = reference.edges(RGB[:300]), folder / "descriptor.npy"
    end = tuple(walks.steps_of(1, 0, STEPS).sum(0) + 2048)
    jobs = [
        ("RGB to Sobel magnitude", "OpenCV", opencv_sobel, "sobel", RGB, dict(out=1),
         lambda r: np.array_equal(r.pixels[:299], edges[:299])),
        ("count", "OpenCV inRange, countNonZero", opencv_count, "count", RGB,
         dict(color="#e07040", tolerance=40), lambda r: r.count == opencv_count()),
        ("Otsu and count", "OpenCV", opencv_threshold, "count", RGB,
         dict(threshold="otsu", side="above"), lambda r: r.count == opencv_threshold_of_gray()),
        ("Otsu and count, from grey", "OpenCV", opencv_threshold_of_gray, "count", GRAY,
         dict(threshold="otsu", side="above"), lambda r: r.count == opencv_threshold_of_gray()),
        ("Canny, from grey", "OpenCV", opencv_canny, "sobel", GRAY,
         dict(out=1, output="thin-lines"), lambda r: np.array_equal(r.pixels, opencv_canny())),
        ("HOG descriptor", "OpenCV HOGDescriptor", opencv_hog, "hog", RGB,
         dict(descriptor_file=file), lambda r: check_descriptor(file)),
        ("walk, 5e7 steps", "NumPy", numpy_walk, "walk", np.zeros((4096, 4096), np.uint8),
         dict(out=1, steps=STEPS, edge="wrap"), lambda r: (r.end_x, r.end_y) == end),
    ]  # fmt: skip
    for work, peer, run_peer, *job in jobs:
        measures = [
            partial(time_ours, open_path(driver, way), *job) for way in ("builtin", "opencl")
        ]
        builtin, opencl, theirs = side_by_side([*measures, partial(time_peer, run_peer)], ROUNDS)
        ratios = f"{theirs / builtin:.1f}x", f"{opencl / builtin:.1f}x"
        yield work, f"{peer}, {ms(theirs)}", ms(builtin), ratios[0], ms(opencl), ratios[1]


def main():
    with Driver() as driver, tempfile.TemporaryDirectory() as folder:
        device = open_path(driver, "opencl").run("count", GRAY[:1, :1]).device
        title = f"Engine, 6000x4000, on {machine()}; OpenCV {cv2.__version__}; OpenCL is {device}"
        print_table(
            title,
            ["work", "peer", "built-in", "ratio", "OpenCL", "of the built-in time"],
            rows(driver, Path(folder)),
        )


if __name__ == "__main__":
    main()
