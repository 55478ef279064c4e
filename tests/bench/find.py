"""Find Similar against OpenCV's detectMultiScale, with the same window, stride and scales."""

import tempfile
from pathlib import Path

import cv2
import numpy as np

from support.bench import large_photograph, machine, ms, print_table, seconds_of, side_by_side
from support.engine import OPENCL, Driver, open_path
from support.finding import thing
from support.opencv_hog import detector, for_opencv, save_people_detector
from support.pictures import write

# Low enough for this picture, which has no people, to have windows to compare.
LEAST = -0.5


def race(paths, model, pixels, on_gpu):
    hog, given = detector(model), for_opencv(pixels)
    theirs, ours = [], []

    def detect():
        picture = cv2.UMat(cv2.cvtColor(given, cv2.COLOR_BGR2GRAY)) if on_gpu else given
        theirs[:] = hog.detectMultiScale(picture, LEAST, (8, 8), (0, 0), 1.05, 0)[0]

    def search(path):
        found = path.run("find", seen, model_file=model, min_scale=1, min_score=LEAST, **every)
        ours.append(found.found)
        return found.seconds[0]

    # OpenCV's OpenCL path takes only grey pictures, and leaves others to the processor.
    seen = cv2.cvtColor(given, cv2.COLOR_BGR2GRAY) if on_gpu else pixels
    every = dict(overlap=1, most=100000, setup={"brief": True})
    cv2.ocl.setUseOpenCL(on_gpu)
    peer, *times = side_by_side(
        [lambda: seconds_of(detect), *(lambda path=path: search(path) for path in paths)], 5
    )
    assert len(set(ours)) == 1
    size = "{}x{}".format(*pixels.shape[1::-1]) + (" grey" if seen.ndim == 2 else " RGB")
    figures = [f"{ms(time)}, {peer / time:.1f}x" for time in times]
    return [size, f"{len(theirs)}, {ours[0]}", ms(peer), *figures]


def main():
    on_gpu, photo = OPENCL == "gpu", large_photograph()
    with tempfile.TemporaryDirectory() as folder, Driver() as driver:
        paths = [open_path(driver, name) for name in ("builtin", "opencl")]
        model, example = save_people_detector(Path(folder)), write(f"{folder}/e.png", thing())
        gray = cv2.cvtColor(photo[:1080, :1920], cv2.COLOR_RGB2GRAY)
        pictures = [photo[:1080, :1920], photo] + ([] if on_gpu else [gray])
        peer = cv2.ocl.Device.getDefault().name() if on_gpu else f"{cv2.getNumThreads()} threads"
        print_table(
            f"The people detector on {machine()}; OpenCV {cv2.__version__} on {peer}",
            ["picture", "windows: OpenCV's, ours", "detectMultiScale", "built-in", OPENCL],
            (race(paths, model, np.ascontiguousarray(each), on_gpu) for each in pictures),
        )

        def time_example(path, rotate):
            return path.run("find", photo, example_file=example, rotate=rotate).seconds[0]

        print_table(
            "An example of 84x100 in 6000x4000",
            ["rotate", "built-in", OPENCL],
            (
                [str(rotate)]
                + [
                    ms(side_by_side([lambda p=p, r=rotate: time_example(p, r)], 1)[0])
                    for p in paths
                ]
                for rotate in (False, True)
            ),
        )


if __name__ == "__main__":
    main()
