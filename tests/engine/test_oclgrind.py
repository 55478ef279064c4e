"""Every kernel, as a GPU gets it, under Oclgrind's checks of memory and of races."""

import glob
import re

import numpy as np
import pytest

from support.engine import Driver
from support.finding import with_input_files
from support.paths import ROOT
from support.pictures import noise
from support.scenes import discs

LIBRARIES = glob.glob("/usr/lib/**/oclgrind/liboclgrind-rt-icd.so") + glob.glob(
    "/usr/lib/oclgrind/liboclgrind-rt-icd.so"
)
JOBS = [
    ("sobel", np.uint8, 3, dict(output="thin-lines", smooth=0.5, low=20, high=330)),
    ("sobel", np.uint8, 1, dict(smooth=3, border="wrap")),
    ("hog", np.uint8, 4, dict(output="orientation")),
    ("hog", np.uint16, 1, dict(output="glyphs", sqrt=True, descriptor_file="d.npy")),
    ("hog", np.uint8, 3, dict(convention="opencv", descriptor_file="d.npy", bins=2, cell=9)),
    ("find", np.uint16, 3, dict(example_file=(100, 100), min_scale=0.36, max_scale=0.36)),
    ("count", np.float32, 3, dict(match="ciede2000", color="#888", tolerance=30)),
    ("count", np.uint8, 4, dict(match="threshold", smooth=0.5, flatten=4, side="below")),
    ("count", np.uint8, 1, dict(level_from=70, measure="texture", texture_size=4, grid="2x3")),
    ("palette", np.uint8, 3, dict(colors="#888", tolerance=99, grid="2x2", grid_shape="circle")),
    ("count", np.uint8, 1, dict(threshold="local")),
    (
        "objects",
        np.uint8,
        3,
        dict(threshold="otsu", fill_holes=True, split=True, split_brightness=2, min_size=2),
    ),
    ("palette", np.uint16, 2, {}),
    ("resample", np.uint8, 3, dict(width=31, method="area")),
    ("resample", np.uint8, 3, dict(width=2, method="area")),
    ("ink", np.uint8, 3, dict(keep_color=True, stroke=0, close_gaps=3, weight=-1, despeckle=1)),
    ("ink", np.uint16, 4, dict(source="photo", detail=0, backdrop="picture")),
    # Not a solid walk: that looks at a mark while others may set it, on purpose.
    ("walk", np.uint8, 1, dict(style="density", steps=1500, walkers=9, edge="reflect")),
    ("walk", np.uint8, 1, dict(directions="free", steps=20, walkers=2, opacity=50, edge="wrap")),
    (
        "walk",
        np.uint8,
        4,
        dict(start="random", guide="flow", confine=True, steps=2, walkers=6, style="carried"),
    ),
]


@pytest.mark.opencl
@pytest.mark.skipif(not LIBRARIES, reason="Oclgrind is not installed")
def test_no_kernel_strays_or_races(builtin, tmp_path):
    log, launched = tmp_path / "oclgrind.log", set()
    checks = dict(
        OCLGRIND_DATA_RACES=1, OCLGRIND_CHECK_API=1, OCLGRIND_LOG=log, TESSERA_DRIVER_TIMEOUT=3600
    )
    checks["OCLGRIND_BUILD_OPTIONS"] = (
        "-O0 -Dalways_inline=unused"  # it lacks what the optimiser emits
    )
    with Driver(OCL_ICD_VENDORS=LIBRARIES[0], XDG_CACHE_HOME=tmp_path, **checks) as driver:
        for name, dtype, channels, options in JOBS:
            # Kernels on grids read a hundred cells for each, which takes Oclgrind long.
            on_grids = name == "ink" or "guide" in options or "border" in options
            pixels = noise(*((7, 11) if on_grids else (37, 70)), channels, dtype)
            if options.get("threshold") == "local":
                pixels = np.ascontiguousarray(discs()[10:47, 10:50])
            options = {k: tmp_path / v if k == "descriptor_file" else v for k, v in options.items()}
            options = with_input_files(options, tmp_path)
            setup = {"timed": True, "group": 8}
            result = driver.run(name, pixels, out=4, device="oclgrind", setup=setup, **options)
            assert (result.device, result.kind) == ("Oclgrind Simulator", "gpu")
            assert np.array_equal(result.pixels, builtin.run(name, pixels, out=4, **options).pixels)
            launched |= {kernel for kernel, *_ in result.launches}
    assert log.read_text() == ""
    headers = "".join(path.read_text() for path in ROOT.glob("kernels/*/*.h"))
    assert launched == set(re.findall(r"^KERNEL \((\w+),", headers, re.M))
