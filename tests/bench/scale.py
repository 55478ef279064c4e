"""How time and the plug-in's memory grow with the image and with a walk.

A picture's memory is the peak above that of a 16x16 call on the same device.
"""

import tempfile
import time
from pathlib import Path

from support.bench import large_photograph, machine, ms, print_table
from support.engine import OPENCL
from support.gimp import Code, Gimp
from support.processes import peak_megabytes, wait_for_plug_in


def measure(gimp, image, layer, name, **options):
    """Seconds and peak megabytes of the second of two calls."""
    for _ in range(2):
        start = time.perf_counter()
        gimp.send(gimp.filter_code(name, image, layer, **options))
        peak = peak_megabytes(wait_for_plug_in(gimp))
        result = gimp.receive()[0]
        seconds = time.perf_counter() - start
        if result != -1:
            gimp.image_remove_layer(image, result)
    return seconds, peak


def pictures(gimp):
    small, large = (gimp.open(large_photograph()) for _ in range(2))
    for image, _ in (small, large):
        gimp.image_undo_disable(image)
    gimp.context_set_interpolation(Code("INTERPOLATION-NONE"))
    gimp.image_scale(large[0], 18974, 12649)
    jobs = [
        ("Sobel", "sobel", {}),
        ("HOG descriptor", "hog", dict(target="none", descriptor_file=gimp.new_path(".npy"))),
        ("count", "count", dict(target="none")),
        ("census", "palette", dict(target="none")),
        ("thin lines", "sobel", dict(output="thin-lines")),
    ]
    for device in ("builtin", OPENCL):
        _, idle = measure(gimp, *gimp.open(large_photograph(16, 16)), "sobel", device=device)
        for work, name, options in jobs:
            runs = [measure(gimp, *p, name, device=device, **options) for p in (small, large)]
            (before, after), peaks = zip(*runs, strict=True)
            memory = (f"{peak - idle:.0f} MB" for peak in peaks)
            yield work, device, ms(before), ms(after), f"{after / before:.1f}x", *memory


def walks(gimp):
    canvas = gimp.open(large_photograph(1024, 1024))
    for device in ("builtin", OPENCL):
        for steps in (1e6, 1e10):
            seconds, peak = measure(gimp, *canvas, "walk", device=device, steps=steps, edge="wrap")
            yield f"{steps:.0e}", device, ms(seconds), f"{peak:.0f} MB"


def main():
    with tempfile.TemporaryDirectory() as name, Gimp(Path(name)) as gimp:
        header = ["work", "device", "24 MP", "240 MP", "growth", "memory, 24 MP", "240 MP"]
        print_table(f"GIMP {gimp.call('gimp-version')} on {machine()}", header, pictures(gimp))
        print_table("A walk on 1024x1024", ["steps", "device", "time", "memory"], walks(gimp))


if __name__ == "__main__":
    main()
