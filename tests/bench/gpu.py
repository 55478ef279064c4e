"""Kernels on a GPU with their data resident, beside OpenCV's OpenCL, NPP and CuPy.

Kernel times are the device's own, summed over one band that holds the whole picture.
"""

import ctypes
import os
import statistics
import tempfile
from collections import defaultdict
from pathlib import Path

import cupy
import cv2
import numpy as np

from support import drawings, objects, reference, walks
from support.bench import large_photograph, ms, print_table, seconds_of
from support.engine import Driver, open_path
from support.pictures import write
from support.registry import preset

RGB = large_photograph()
RGBA = np.dstack([RGB, np.full(RGB.shape[:2], 255, np.uint8)])
GRAY = reference.luma(RGB).astype(np.uint8)
COLOR = dict(color="#e07040", tolerance=40)
HUES = dict(match="hsv-range", hue_from=10, hue_to=50, saturation_from=20)
# Far larger than any cache, and within the engine's largest buffer.
HUGE = {"full_width": 18000, "full_height": 12000, "discard": True}
RUNS = 5
# The first two runs of a whole job still get their memory from the system.
WHOLE = {"repeat": 15}


def kernel_seconds(gpu, name, pixels, setup=None, **options):
    """The result, and the median time of each kernel in a run."""
    whole = {"strip_rows": 1 << 15, "strip_bytes": 1 << 30, "timed": True, "repeat": RUNS}
    result = gpu.run(name, pixels, setup=whole | (setup or {}), **options)
    runs = defaultdict(lambda: [0] * RUNS)
    for kernel, seconds, run in result.launches:
        runs[kernel][run] += seconds
    return result, {kernel: statistics.median(times) for kernel, times in runs.items()}


def cuda_seconds(action, runs=21):
    times = []
    for _ in range(runs):
        start, end = cupy.cuda.Event(), cupy.cuda.Event()
        start.record()
        action()
        end.record()
        end.synchronize()
        times.append(cupy.cuda.get_elapsed_time(start, end) / 1000)
    return statistics.median(times)


def copy_rate():
    source, copy = cupy.ones(1 << 30, cupy.uint8), cupy.empty(1 << 30, cupy.uint8)
    return 2 * source.size / cuda_seconds(lambda: cupy.copyto(copy, source))


def opencv_seconds(action):
    assert cv2.ocl.useOpenCL() and cv2.ocl.Device.getDefault().type() & cv2.ocl.Device_TYPE_GPU
    return statistics.median(seconds_of(lambda: (action(), cv2.ocl.finish())) for _ in range(21))


class Pair(ctypes.Structure):
    _fields_ = [("a", ctypes.c_int), ("b", ctypes.c_int)]


class NppStream(ctypes.Structure):
    _fields_ = [
        ("stream", ctypes.c_void_p),
        ("device", ctypes.c_int * 4),
        ("shared", ctypes.c_size_t),
        ("rest", ctypes.c_int * 4),
    ]


def npp_seconds():
    """NPP's fused Sobel magnitude, which writes 16 bits a pixel."""
    library = Path(os.environ.get("CUDA_PATH", "/usr/local/cuda"), "lib64", "libnppif.so")
    sobel = ctypes.CDLL(str(library)).nppiGradientVectorSobelBorder_8u16s_C1R_Ctx
    facts = cupy.cuda.Device().attributes
    counts = [
        facts[n]
        for n in ("MultiProcessorCount", "MaxThreadsPerMultiProcessor", "MaxThreadsPerBlock")
    ]
    capability = divmod(int(cupy.cuda.Device().compute_capability), 10)
    stream = NppStream(None, (0, *counts), facts["MaxSharedMemoryPerBlock"], (*capability, 0, 0))
    source, result = cupy.asarray(GRAY), cupy.zeros(GRAY.shape, cupy.int16)
    size, mask_3x3, norm_l2, replicate = Pair(6000, 4000), 200, 2, 2
    pointers = [ctypes.c_void_p(array.data.ptr) for array in (source, result)]

    def run():
        outputs = [None, 0, None, 0, pointers[1], 12000, None, 0]
        assert (
            sobel(
                pointers[0],
                6000,
                size,
                Pair(0, 0),
                *outputs,
                size,
                mask_3x3,
                norm_l2,
                replicate,
                stream,
            )
            == 0
        )

    seconds = cuda_seconds(run)
    assert np.abs(result[:99].get().clip(0, 255) - reference.edges(GRAY[:100])[:99]).max() <= 1
    return seconds


def cupy_walk(steps):
    turns = cupy.random.randint(0, 4, steps, cupy.int32)
    x, y = (
        cupy.cumsum(cupy.asarray(a, cupy.int8)[turns], dtype=cupy.int32) & 4095
        for a in walks.FOUR.T
    )
    cupy.zeros((4096, 4096), cupy.uint8)[y, x] = 1


def shares(gpu, rate):
    count = HUGE["full_width"] * HUGE["full_height"]
    jobs = [
        ("Sobel, RGBA to grey", "sobel", dict(out=1), {"edges_draw": 5}),
        ("HOG magnitude, RGBA to grey", "hog", dict(out=1), {"edges_measure": 4, "edges_draw": 5}),
        ("count, RGBA", "count", COLOR, {"count_matches": 4}),
        ("Sobel, RGB to grey", "sobel", dict(out=1), {"edges_draw": 4}),
        ("Sobel, RGB to RGB", "sobel", dict(out=3), {"edges_draw": 6}),
        ("count, RGB", "count", COLOR, {"count_matches": 3}),
        ("HSV range, RGB", "count", HUES, {"count_matches": 3}),
        ("CIEDE2000, RGB", "count", COLOR | dict(match="ciede2000"), {"count_matches": 3}),
    ]
    for work, name, options, bytes_a_pixel in jobs:
        result, times = kernel_seconds(gpu, name, RGBA if "RGBA" in work else RGB, HUGE, **options)
        if name == "sobel" and options["out"] == 1:
            assert np.array_equal(result.pixels[1:99, 1:], reference.edges(RGB[:100])[1:99, 1:])
        for kernel, size in bytes_a_pixel.items():
            yield (
                work,
                f"`{kernel}`",
                ms(times[kernel]),
                f"{count * size / times[kernel] / rate:.0%}",
            )


def peers(gpu):
    gray, rgb = cv2.UMat(GRAY), cv2.UMat(RGB)

    def row(work, times, peer, theirs):
        ours = sum(times.values())
        return work, ms(ours), f"{peer}, {ms(theirs)}", f"{theirs / ours:.1f}x"

    def opencv_sobel():
        cv2.magnitude(cv2.Sobel(gray, cv2.CV_32F, 1, 0), cv2.Sobel(gray, cv2.CV_32F, 0, 1))

    def opencv_count():
        return cv2.countNonZero(cv2.inRange(rgb, (184, 72, 24), (255, 152, 104)))

    result, times = kernel_seconds(gpu, "sobel", GRAY, out=1)
    assert np.array_equal(result.pixels[:99], reference.edges(GRAY[:100])[:99])
    yield row("Sobel, grey", times, "OpenCV", opencv_seconds(opencv_sobel))
    yield row("Sobel, grey", times, "NPP", npp_seconds())

    result, times = kernel_seconds(gpu, "count", RGB, **COLOR)
    assert result.count == opencv_count()
    yield row("count, RGB", times, "OpenCV", opencv_seconds(opencv_count))

    result, times = kernel_seconds(gpu, "sobel", GRAY, out=1, output="thin-lines")
    assert np.array_equal(result.pixels, cv2.Canny(GRAY, 50, 150, L2gradient=True))
    yield row(
        "Canny, grey",
        times,
        "OpenCV",
        opencv_seconds(lambda: cv2.Canny(gray, 50, 150, L2gradient=True)),
    )

    canvas, walk = np.zeros((4096, 4096), np.uint8), dict(steps=1e9, edge="wrap")
    result, times = kernel_seconds(gpu, "walk", canvas, out=1, **walk)
    assert np.array_equal(
        result.pixels, open_path(gpu.driver, "builtin").run("walk", canvas, out=1, **walk).pixels
    )
    yield row(
        "solid walk, 1e9 steps",
        times,
        "CuPy (10 x 1e8)",
        10 * cuda_seconds(lambda: cupy_walk(10**8), 7),
    )


def object_rows(gpu):
    """The picture of objects.py.  The whole includes the transfers, and the host's measuring."""
    pixels = objects.gray(objects.grains(4000, 6000, 5000, 20))
    builtin = open_path(gpu.driver, "builtin")
    for split in (False, True):
        options = dict(match="channel", color="white", min_size=1, split=split)
        _, times = kernel_seconds(gpu, "objects", pixels, **options)
        runs = [way.run("objects", pixels, setup=WHOLE, **options) for way in (gpu, builtin)]
        assert runs[0].sizes == runs[1].sizes
        wholes = [ms(statistics.median(run.seconds)) for run in runs]
        yield (
            "splitting, and all measures" if split else "all measures",
            ms(sum(times.values())),
            *wholes,
        )


def drawing_rows(gpu):
    builtin = open_path(gpu.driver, "builtin")
    jobs = [
        ("line art from a drawing", "ink", drawings.large_drawing()[0], {}),
        ("line art from a photograph", "ink", RGB, dict(source="photo")),
        ("the walk `portrait`", "walk", RGB, preset("walk", "portrait")),
    ]
    for work, name, pixels, options in jobs:
        _, times = kernel_seconds(gpu, name, pixels, out=4, **options)
        runs = [way.run(name, pixels, out=4, setup=WHOLE, **options) for way in (gpu, builtin)]
        assert np.array_equal(runs[0].pixels, runs[1].pixels)
        yield work, ms(sum(times.values())), *(ms(statistics.median(run.seconds)) for run in runs)


def longest_launches(gpu):
    """Settings that give one work item, or one launch, as much to do as they can."""
    many = " ".join(f"#{c:03x}" for c in range(4096))
    deep = RGB[:1000, :1500] * np.uint16(257)
    with tempfile.TemporaryDirectory() as folder:
        large = dict(cell=1024, bins=360, descriptor_file=f"{folder}/d.npy")
        wide = dict(cell=1, block=16, bins=360, descriptor_file=f"{folder}/d.npy")
        example = write(f"{folder}/e.png", RGB[:40, :40])
        jobs = [
            ("resample", RGB[:4000, :4000], dict(width=1, method="area", out=3)),
            ("hog", RGB[:2048, :2048], large | dict(output="glyphs", out=4)),
            ("hog", RGB[:2048, :2048], large | dict(convention="opencv", bins=9)),
            ("hog", RGB[:40, :40], wide),
            ("sobel", RGB, dict(smooth=50, channels="each", out=3)),
            ("palette", deep, dict(colors=many, match="ciede2000")),
            ("count", RGB, dict(match="threshold", smooth=50, flatten=2000)),
            ("objects", RGB, dict(split=True, fill_holes=True)),
            ("ink", RGB, dict(close_gaps=100, weight=10, out=4)),
            ("walk", RGB, dict(steps=1e6, width=500, opacity=10, out=4)),
            ("find", RGB, dict(example_file=example, rotate=True)),
        ]
        for name, pixels, options in jobs:
            launches = gpu.run(name, pixels, setup={"timed": True}, **options).launches
            kernel, seconds, _ = max(launches, key=lambda launch: launch[1])
            yield name, f"`{kernel}`", ms(seconds)


def main():
    with Driver() as driver:
        gpu = open_path(driver, "opencl")
        rate, device = copy_rate(), gpu.run("count", GRAY[:1, :1]).device
        title = f"{device}, 216 megapixels; it copies {rate / 1e12:.2f} TB/s"
        print_table(title, ["work", "kernel", "time", "of the copy rate"], shares(gpu, rate))
        print_table("24 megapixels", ["work", "all kernels", "peer", "ratio"], peers(gpu))
        print_table("Objects", ["work", "all kernels", "whole", "built-in"], object_rows(gpu))
        print_table("Drawing", ["work", "all kernels", "whole", "built-in"], drawing_rows(gpu))
        print_table("The longest launch", ["filter", "kernel", "time"], longest_launches(gpu))


if __name__ == "__main__":
    main()
