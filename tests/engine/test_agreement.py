"""Every device, group size and band size gives the built-in path's bits."""

import re

import numpy as np
import pytest

from support.engine import on_request, open_path, through_opencl
from support.finding import with_input_files
from support.paths import ROOT
from support.pictures import noise, photograph
from support.registry import filters

# Between them they launch every kernel, as a test below checks.
JOBS = [
    ("sobel", np.uint8, 3, 3, {}),
    ("sobel", np.uint8, 1, 1, dict(gain=0.3, operator="prewitt", border="black")),
    ("sobel", np.uint16, 4, 4, dict(output="direction", channels="strongest", normalize=True)),
    ("sobel", np.uint8, 4, 3, dict(output="y", channels="each", smooth=2.5, gain=3)),
    ("sobel", np.uint8, 2, 2, dict(output="line-art", operator="scharr", border="wrap")),
    ("sobel", np.uint16, 3, 4, dict(output="thin-lines", smooth=1, low=10, high=60)),
    ("sobel", np.float32, 3, 3, dict(output="direction", smooth=1, border="reflect")),
    ("sobel", np.uint8, 1, 1, dict(smooth=5, gain=20, size=(300, 9))),
    ("hog", np.uint8, 3, 4, dict(output="glyphs", cell=7, interpolate=True)),
    ("hog", np.uint16, 2, 3, dict(output="orientation", sqrt=True)),
    ("hog", np.uint8, 3, 3, dict(convention="opencv", sqrt=True)),
    ("hog", np.uint16, 4, 3, dict(convention="opencv", cell=9, block=3, bins=5)),
    ("find", np.uint8, 3, 4, dict(min_score=0.1, max_scale=1.1, example_file=(40, 130))),
    ("find", np.uint16, 2, 3, dict(min_score=0.1, rotate=True, example_file=(150, 140))),
    ("find", np.uint8, 3, 3, dict(model_file=1981, window="48x96", min_score=-9, overlap=0.7)),
    ("resample", np.uint8, 3, 3, dict(width=2, height=1, method="area")),
    ("count", np.uint8, 4, 4, dict(color="#808080", tolerance=90)),
    ("count", np.uint16, 3, 2, dict(match="hsv-range", hue_from=300, hue_to=40)),
    ("count", np.float32, 2, 4, dict(match="distance", color="#808080", tolerance=90)),
    ("count", np.uint8, 3, 3, dict(match="threshold", measure="dab")),
    ("count", np.uint16, 4, 4, dict(match="threshold", smooth=1.5, flatten=12, threshold="yen")),
    ("count", np.float32, 3, 3, dict(match="threshold", measure="hematoxylin", smooth=1)),
    ("count", np.uint8, 3, 4, dict(match="threshold", within="match=level-range level-to=150")),
    ("count", np.uint8, 3, 3, dict(match="threshold", threshold="otsu", measure="dab")),
    ("palette", np.uint8, 3, 4, dict(colors="#f00 #888 #012", tolerance=90)),
    ("palette", np.uint16, 1, 2, {}),
    ("objects", np.uint8, 3, 4, dict(fill_holes=True, backdrop="picture", part="match=threshold")),
    (
        "walk",
        np.uint8,
        3,
        3,
        dict(directions="free", steps=9000, width=3, edge="wrap", style="time"),
    ),
    (
        "walk",
        np.uint16,
        4,
        4,
        dict(
            directions="free",
            start="random",
            guide="flow",
            lift=True,
            confine=True,
            walkers=3000,
            steps=9,
            opacity=50,
            style="carried",
        ),
    ),
    ("objects", np.uint8, 3, 3, dict(threshold="otsu", split=True, split_brightness=2)),
    ("objects", np.uint8, 3, 3, dict(intensity="g=green d=dab", grow=2, positive="d_median>0.1")),
    ("count", np.uint8, 3, 3, dict(match="ciede2000", color="#808080", tolerance=20)),
    ("walk", np.uint8, 3, 3, dict(steps=9000, walkers=5, directions="eight", style="density")),
    ("ink", np.uint8, 3, 4, dict(keep_color=True, pressure=30, close_gaps=9, weight=-1.5)),
    ("ink", np.uint8, 3, 4, dict(source="photo", detail=0, blacks=30, despeckle=9)),
    (
        "objects",
        np.uint8,
        3,
        3,
        dict(threshold="local", split=True, split_brightness=1, grid="2x3"),
    ),
    ("count", np.uint8, 3, 3, dict(match="threshold", threshold="otsu", measure="texture")),
    ("count", np.uint8, 3, 3, dict(match="threshold", measure="difference", grid="5x7")),
    ("palette", np.uint8, 3, 3, dict(colors="#f00 #888", tolerance=90, grid="3x2", grid_fill=80)),
    ("flats", np.uint8, 3, 3, {}),
    ("ink", np.uint8, 3, 4, dict(flats=True, page="A4", pen_width=0.5, keep_color=True)),
]


@pytest.fixture(params=[*on_request("opencl"), through_opencl("gpu-shape"), "older", "baseline"])
def other_path(request, driver):
    """A processor's form of a kernel is the built-in path's, so it is a GPU's that always runs."""
    return open_path(driver, request.param)


def aborts_pocl(way, options):
    """A check inside PoCL 6's compiler aborts on this form, which only GPUs get."""
    if not way.setup.get("gpu_shape") or options.get("match") != "hsv-range":
        return False
    return re.search(r"PoCL.*, 6\.", way.run("count", noise(2, 2)).driver)


def run_job(way, folder, job, **setup):
    """Returns the reply, with the bytes of its side files in `written`."""
    name, dtype, channels, out, options = job
    size = options.get("size", (381, 509))
    pixels = photograph(dtype) if channels == 3 else noise(*size, channels, dtype)
    keywords = with_input_files({k: v for k, v in options.items() if k != "size"}, folder)
    if out % 2 == 0:
        keywords |= dict(mask=noise(381, 509, 1, dtype, 2), area=(5, 0, 499, 377))
    files = dict(descriptor_file=folder / "d.npy") if name == "hog" else {}
    setup |= dict(mask_as_alpha=out % 2 == 0)
    result = way.run(name, pixels, out=out, setup=setup, **keywords, **files)
    result.written = [path.read_bytes() for path in files.values()]
    return result


@pytest.mark.parametrize("job", JOBS, ids=[f"{job[0]}-{i}" for i, job in enumerate(JOBS)])
def test_pictures_and_numbers_agree(builtin, other_path, tmp_path, job):
    name, dtype, *_, options = job
    if aborts_pocl(other_path, options):
        pytest.skip(aborts_pocl.__doc__)
    # These filters hold the whole picture, and so need room for a plane of floats.
    room = 17 << (17 if name in ("ink", "walk", "find", "objects", "flats") else 15)
    small, results = dict(max_buffer=room, strip_bytes=17 << 15), []
    for way, cap in [(builtin, {}), (other_path, {}), (other_path, small)]:
        result = run_job(way, tmp_path, job, **cap)
        returns = filters("example")[name].returns
        returned = [getattr(result, value.name.replace("-", "_")) for value in returns]
        results.append((result.pixels, returned, result.written))
    assert results[0][0].any()
    for picture, *rest in results[1:]:
        if dtype == np.float32:
            np.testing.assert_allclose(picture, results[0][0], atol=1e-5)
        else:
            np.testing.assert_array_equal(picture, results[0][0])
        assert rest == list(results[0][1:])


@pytest.mark.opencl
def test_the_jobs_launch_every_kernel_through_opencl(driver, tmp_path):
    headers = [path.read_text() for path in ROOT.glob("kernels/*/*.h")]
    declared = {name for text in headers for name in re.findall(r"^KERNEL \((\w+),", text, re.M)}
    way = open_path(driver, "gpu-shape")
    launched = {
        kernel
        for job in JOBS
        if not aborts_pocl(way, job[-1])
        for kernel, *_ in run_job(way, tmp_path, job, timed=True).launches
    }
    assert declared and sorted(declared - launched) == []


def test_stepping_down_reaches_the_baseline(driver):
    assert "baseline" in open_path(driver, "baseline").run("count", noise(2, 2)).driver


def test_a_gpus_count_of_whole_words_is_exact_at_every_bound(other_path):
    pixels, random = noise(64, 203, 3), np.random.default_rng(1)
    pixels[::2] = random.choice([0, 1, 126, 127, 128, 129, 254, 255], pixels[::2].shape)
    for n in range(40):
        low, high = np.sort(pixels[random.integers(64, size=2), random.integers(203, size=2)], 0)
        corners = dict(color=f"#{bytes(low).hex()}", color_to=f"#{bytes(high).hex()}")
        result = other_path.run("count", pixels, match="rgb-range", invert=n % 2 == 1, **corners)
        inside = ((pixels >= low) & (pixels <= high)).all(-1)
        assert (result.count, result.total) == ((inside ^ (n % 2 == 1)).sum(), inside.size)
