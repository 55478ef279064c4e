"""Whole calls in GIMP 3, beside GIMP's own filters and scikit-image."""

import shutil
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
from skimage.feature import hog

from support import reference
from support.bench import large_photograph, machine, ms, print_table, seconds_of, side_by_side
from support.engine import OPENCL
from support.gimp import Code, Gimp
from support.paths import BUILD
from support.profile import gimp_version

RGB = large_photograph()
COLOR = dict(color="#e07040", tolerance=40)
PALETTE = " ".join(f"#{c:03x}" for c in range(0, 4096, 256))
# The work, its filter and options, and its rounds.  Short calls vary the most.
CHOICES = [
    ("Sobel", "sobel", {}, 101),
    ("Sobel, `smooth=50`", "sobel", dict(smooth=50, channels="strongest"), 7),
    (
        "16 colours by CIEDE2000",
        "palette",
        dict(colors=PALETTE, match="ciede2000", target="none"),
        7,
    ),
    ("walk, 2e9 steps", "walk", dict(steps=2e9, edge="wrap", target="none"), 7),
]


class Call:
    """Calling it times one call.

    Its layer is removed off the clock, so that each call finds GIMP's memory in the same state.
    """

    def __init__(self, gimp, image, layer, name, **options):
        self.gimp, self.image, self.result = gimp, image, None
        self.run = partial(gimp.run, name, image, layer, **options)

    def __call__(self):
        start = time.perf_counter()
        self.result = self.run()
        seconds = time.perf_counter() - start
        if self.result.layer != -1:
            self.gimp.image_remove_layer(self.image, self.result.layer)
        return seconds

    def pixels(self):
        layer = self.run().layer
        pixels = self.gimp.pixels(layer)
        self.gimp.image_remove_layer(self.image, layer)
        return pixels


def time_gegl(gimp, image, layer, operation):
    """Filters a copy of the layer, which is made and removed off the clock."""
    copy = gimp.layer_copy(layer)
    gimp.image_insert_layer(image, copy, 0, 0)
    arguments = copy, operation, "", Code("LAYER-MODE-REPLACE"), 1.0
    seconds = seconds_of(lambda: gimp.drawable_merge_new_filter(*arguments))
    gimp.image_remove_layer(image, copy)
    return seconds


def row(work, call, peer, time_peer, rounds=15):
    ours, theirs = side_by_side([call, time_peer], rounds)
    device = call.result.device
    return work, f"{ms(ours)} on {device}", f"{peer}, {ms(theirs)}", f"{theirs / ours:.1f}x"


def peers(gimp, image, layer):
    ours, gegl = partial(Call, gimp, image, layer), partial(time_gegl, gimp, image, layer)

    call, peer = ours("sobel"), "gegl:edge-sobel"
    yield row("Sobel to a new layer", call, peer, partial(gegl, peer))
    edges = call.pixels()
    assert np.array_equal(edges[:299, :, 0], reference.edges(RGB[:300])[:299])

    call, peer = ours("hog"), "gegl:image-gradient"
    yield row("HOG magnitude to a new layer", call, peer, partial(gegl, peer))
    lengths = np.hypot(*reference.gradients(RGB[:1000], "hog", "strongest"))[:999, :, 0]
    levels = call.pixels()[..., 0]
    scaled = lengths * levels[:999].max() / lengths.max()
    assert levels.max() == 255 and np.abs(levels[:999] - scaled).max() <= 1

    def select_and_count():
        gimp.image_select_color(image, Code("CHANNEL-OP-REPLACE"), layer, (224, 112, 64))
        count = gimp.drawable_histogram(layer, Code("HISTOGRAM-VALUE"), 0, 1)[4]
        gimp.selection_none(image)
        return count

    gimp.context_set_antialias(False)
    gimp.context_set_sample_threshold(40.01 / 255)
    call, peer = ours("count", target="none", **COLOR), "Select by Color and histogram"
    yield row("count, `target=none`", call, peer, partial(seconds_of, select_and_count), 7)
    assert call.result.count == select_and_count()

    start = time.perf_counter()
    expected = hog(RGB, 9, (8, 8), (2, 2), feature_vector=False, channel_axis=-1)
    once, file = time.perf_counter() - start, gimp.new_path(".npy")
    call = ours("hog", target="none", descriptor_file=file)
    yield row("HOG descriptor to a file", call, "scikit-image, run once", lambda: once, 7)
    # About one pixel in 24 million has a tie that the C library's hypot breaks.
    assert (np.abs(np.load(file) - expected) > 1e-5).any((2, 3, 4)).sum() <= 8

    call = Call(gimp, *gimp.open(RGB[:512, :512]), "sobel")
    empty = partial(seconds_of, lambda: gimp.call("plug-in-empty"))
    yield row("Sobel, 512x512", call, "an empty plug-in with `gegl_init`", empty)


def choices(gimp, image, layer):
    for work, name, options, rounds in CHOICES:
        devices = ("builtin", OPENCL, "auto")
        calls = [Call(gimp, image, layer, name, device=device, **options) for device in devices]
        times = side_by_side(calls, rounds)
        yield work, *map(ms, times), calls[2].result.device, f"{times[2] / min(times[:2]) - 1:+.0%}"


def main():
    if gimp_version() < (3, 0):
        print("These peers need GIMP 3.")
        return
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
