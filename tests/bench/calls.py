"""Whole calls in GIMP 3, beside GIMP's own filters and scikit-image."""

import importlib.util
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from support import reference
from support.bench import large_photograph, machine, median_seconds, ms, print_table
from support.engine import OPENCL
from support.gimp import Code, Gimp, gimp_version
from support.paths import BUILD

RGB = large_photograph()
COLOR = dict(color="#e07040", tolerance=40)


def ours(gimp, image, layer, name, runs=9, **options):
    """The median time and the last result.  Earlier results are removed off the clock."""
    times, result = [], None
    for _ in range(runs + 1):
        if result and result.layer != -1:
            gimp.image_remove_layer(image, result.layer)
        start = time.perf_counter()
        result = gimp.run(name, image, layer, **options)
        times.append(time.perf_counter() - start)
        if times[0] > 10:  # too slow to repeat, or for warming up to matter
            return times[0], result
    return statistics.median(times[1:]), result


def gegl(gimp, image, layer, operation):
    """A copy of the layer, filtered.  The copy shares its tiles, and costs nothing."""

    def run():
        copy = gimp.layer_copy(layer)
        gimp.image_insert_layer(image, copy, 0, 0)
        gimp.drawable_merge_new_filter(copy, operation, "", Code("LAYER-MODE-REPLACE"), 1.0)
        gimp.image_remove_layer(image, copy)

    return median_seconds(run, 3)


def peers(gimp, image, layer):
    def row(work, seconds, result, peer, theirs):
        return (
            work,
            f"{ms(seconds)} on {result.device}",
            f"{peer}, {ms(theirs)}",
            f"{theirs / seconds:.1f}x",
        )

    seconds, result = ours(gimp, image, layer, "sobel")
    assert np.array_equal(gimp.pixels(result.layer)[:299, :, 0], reference.edges(RGB[:300])[:299])
    yield row(
        "Sobel to a new layer",
        seconds,
        result,
        "gegl:edge-sobel",
        gegl(gimp, image, layer, "gegl:edge-sobel"),
    )

    seconds, result = ours(gimp, image, layer, "hog")
    assert gimp.pixels(result.layer).max() == 255
    yield row(
        "HOG magnitude to a new layer",
        seconds,
        result,
        "gegl:image-gradient",
        gegl(gimp, image, layer, "gegl:image-gradient"),
    )

    def select_and_count():
        gimp.image_select_color(image, Code("CHANNEL-OP-REPLACE"), layer, (224, 112, 64))
        count = gimp.drawable_histogram(layer, Code("HISTOGRAM-VALUE"), 0, 1)[4]
        gimp.selection_none(image)
        return count

    gimp.context_set_antialias(False)
    gimp.context_set_sample_threshold(40.01 / 255)
    seconds, result = ours(gimp, image, layer, "count", target="none", **COLOR)
    assert result.count == select_and_count()
    yield row(
        "count, `target=none`",
        seconds,
        result,
        "Select by Color and histogram",
        median_seconds(select_and_count, 3),
    )

    if importlib.util.find_spec("skimage"):
        from skimage.feature import hog

        file = gimp.new_path(".npy")
        seconds, result = ours(gimp, image, layer, "hog", target="none", descriptor_file=file)
        start = time.perf_counter()
        expected = hog(RGB, 9, (8, 8), (2, 2), feature_vector=False, channel_axis=-1)
        theirs = time.perf_counter() - start
        # About one pixel in 24 million has a tie that the C library's hypot breaks.
        assert (np.abs(np.load(file) - expected) > 1e-5).any((2, 3, 4)).sum() <= 8
        yield row("HOG descriptor to a file", seconds, result, "scikit-image", theirs)

    seconds, result = ours(gimp, *gimp.open(RGB[:512, :512]), "sobel", 15)
    empty = median_seconds(lambda: gimp.call("plug-in-empty"), 15)
    yield row("Sobel, 512x512", seconds, result, "an empty plug-in with `gegl_init`", empty)


def choices(gimp, image, layer):
    palette = " ".join(f"#{c:03x}" for c in range(0, 4096, 256))
    jobs = [
        ("Sobel", "sobel", {}),
        ("Sobel, `smooth=50`", "sobel", dict(smooth=50, channels="strongest")),
        (
            "16 colours by CIEDE2000",
            "palette",
            dict(colors=palette, match="ciede2000", target="none"),
        ),
        ("walk, 2e9 steps", "walk", dict(steps=2e9, edge="wrap", target="none")),
    ]
    for work, name, options in jobs:
        runs = [
            ours(gimp, image, layer, name, 9 if work == "Sobel" else 2, device=d, **options)
            for d in ("builtin", OPENCL, "auto")
        ]
        times = [seconds for seconds, _ in runs]
        yield work, *map(ms, times), runs[2][1].device, f"{times[2] / min(times[:2]) - 1:+.0%}"


def main():
    if gimp_version() < (3, 0):
        sys.exit("These peers need GIMP 3.")
    with tempfile.TemporaryDirectory() as name:
        empty = Path(name, "profile", "plug-ins", "empty")
        empty.mkdir(parents=True)
        shutil.copy(BUILD / "tests" / "empty", empty)
        with Gimp(Path(name)) as gimp:
            image, layer = gimp.open(RGB)
            gimp.image_undo_disable(image)
            title = (
                f"Whole calls in GIMP {gimp.call('gimp-version')}, 6000x4000 RGB, on {machine()}"
            )
            print_table(title, ["work", "Tessera", "peer", "ratio"], peers(gimp, image, layer))
            header = [
                "work",
                "`builtin`",
                f"`{OPENCL}`",
                "`auto`",
                "which chose",
                "against the best",
            ]
            print_table("Choice of device", header, choices(gimp, image, layer))


if __name__ == "__main__":
    main()
