"""What `auto` costs where the GPU is weak and its compiler slow: each first call has cold caches.

Mesa's llvmpipe is such a GPU with RUSTICL_ENABLE=llvmpipe and RUSTICL_DEVICE_TYPE=gpu.
"""

import tempfile

import numpy as np

from support.bench import large_photograph, machine, ms, print_table, side_by_side
from support.engine import Driver
from support.finding import thing
from support.pictures import write

RGB = large_photograph()
COLORS = " ".join(f"#{c:03x}" for c in range(0, 4096, 256))
LATER_CALLS = 3


def row(work, name, pixels, **options):
    used = set()

    def call(device, cache):
        with Driver(XDG_CACHE_HOME=cache) as driver:
            result = driver.run(name, pixels, device=device, setup={"runner": True}, **options)
        used.add(result.device)
        return result.seconds[0]

    def cold(device):
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as cache:
            return call(device, cache)

    builtin, first = side_by_side([lambda: cold("builtin"), lambda: cold("auto")], 2)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as cache:
        later = [call("auto", cache) for _ in range(1 + LATER_CALLS)][1:]
    ratios = " ".join(f"{seconds / builtin:.2f}" for seconds in later)
    return work, ms(builtin), f"{first / builtin:.2f}", ratios, ", ".join(sorted(used))


def rows(folder):
    yield row("Sobel, `smooth=50`", "sobel", RGB, smooth=50, channels="strongest", out=3)
    deep = RGB[:2000] * np.uint16(257)
    yield row("16 colours by CIEDE2000, 16 bits", "palette", deep, colors=COLORS, match="ciede2000")
    yield row("walk, 1e9 steps", "walk", RGB, steps=1e9, edge="wrap")
    yield row("find", "find", RGB, example_file=write(f"{folder}/e.png", thing()), rotate=True)


if __name__ == "__main__":
    with Driver() as listing, tempfile.TemporaryDirectory() as name:
        title = f"`auto` beside {listing.ask({'filter': 'devices'}).names[0]}, on {machine()}"
        header = ["work", "built-in", "`auto`, cold", "the next calls", "ran on"]
        print_table(title, header, rows(name))
