"""The preset `portrait` at 24 megapixels in memory, beside the same recipe in NumPy; and plots."""

import statistics
import time

import cv2
import numpy as np
from scipy import ndimage

from support.bench import large_photograph, machine, ms, print_table
from support.engine import Driver, open_path
from support.registry import preset

PORTRAIT = preset("walk", "portrait")
CELLS, ROUNDS = 800, 32


def covers(x, y, legs, radius):
    along = np.clip((x * legs.real + y * legs.imag) / (np.abs(legs) ** 2 + 1e-9), 0, 1)
    away = np.hypot(x - along * legs.real, y - along * legs.imag)
    return np.clip(radius + 0.5 - away, 0, min(2 * radius, 1))


def stamp(ink, starts, legs, backs, radius, opacity):
    """Adds what each step covers beyond the one before it, in a square around its middle."""
    reach = int(np.abs(legs).max() / 2 + radius + 1)
    window = np.arange(-reach, reach + 1)
    for part in np.array_split(np.arange(len(legs)), len(legs) // 300 + 1):
        start, leg, back = (a[part, None, None].astype(np.complex64) for a in (starts, legs, backs))
        middle = np.round(start + leg / 2)
        x, y = middle.real + window.astype("f"), middle.imag + window.astype("f")[:, None]
        now, before = (covers(x - start.real, y - start.imag, way, radius) for way in (leg, back))
        seen = (now > before) & (x >= 0) & (x < ink.shape[1]) & (y >= 0) & (y < ink.shape[0])
        places = (y.astype(int) * ink.shape[1] + x.astype(int))[seen]
        np.add.at(
            ink.ravel(), places, np.log((1 - opacity * before[seen]) / (1 - opacity * now[seen]))
        )


def portrait_in_numpy(pixels):
    """Rounds of walkers that start by the need, follow the flow, and stop where it is met."""
    gray = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    cell, random = np.sqrt(gray.size) / CELLS, np.random.default_rng(1)
    tone = cv2.resize(
        gray, None, fx=1 / cell, fy=1 / cell, interpolation=cv2.INTER_AREA
    ) / np.float32(255)
    length, width = (float(PORTRAIT[name]) * CELLS / 1000 for name in ("step-length", "width"))
    opacity, steps = float(PORTRAIT["opacity"]) / 100, int(PORTRAIT["steps"])
    tensor = (ndimage.sobel(tone, 1) + 1j * ndimage.sobel(tone, 0)) ** 2
    flow = np.sqrt(
        -ndimage.gaussian_filter(tensor, 2.6) - 0.4 * ndimage.gaussian_filter(tensor, 13) - 1e-4j
    )
    flow /= np.abs(flow)
    line, sigma = width * opacity, 2.2 * width * opacity
    drawn, ink = np.zeros_like(tone), np.zeros(gray.shape, np.float32)

    def at(grid, places):
        rows, columns = (
            np.clip(np.round([places.imag, places.real]).T, 0, np.subtract(grid.shape, 1))
            .astype(int)
            .T
        )
        return grid[rows, columns]

    for turn in range(ROUNDS):
        need = ndimage.gaussian_filter(np.exp(-drawn) - tone, sigma) - 0.16 * line / sigma
        sums = np.cumsum(np.maximum(need, 0), dtype=float)
        n = min(
            int(PORTRAIT["walkers"]) // ROUNDS,
            int(sums[-1] / (3 * (3 + steps * 0.88**turn) * line * length)),
        )
        y, x = np.divmod(np.searchsorted(sums, random.random(n) * sums[-1]), tone.shape[1])
        places, listed = x + 1j * y, []
        before, heading = np.zeros(n, complex), random.choice([-1, 1], n) * at(flow, places)
        for _ in range(steps):
            along = at(flow, places)
            heading = (
                along
                * np.where((along / heading).real < 0, -1, 1)
                * np.exp(0.06j * random.uniform(-1, 1, len(places)))
            )
            going = at(need, places + length * heading) > 0
            places, heading, before = places[going], heading[going], before[going]
            listed.append((places, length * heading, -before))
            places, before = places + length * heading, length * heading
        starts, legs, backs = map(np.concatenate, zip(*listed, strict=True))
        stamp(drawn, starts, legs, backs, width / 2, opacity)
        stamp(ink, starts * cell, legs * cell, backs * cell, width * cell / 2, opacity)
    return np.repeat(np.uint8(255 * np.exp(-ink))[..., None], 3, 2)


def likeness(result, pixels):
    """The correlation after a blur of 4 thousandths of the side."""
    small = [
        cv2.resize(each, (1200, 800), interpolation=cv2.INTER_AREA) for each in (result, pixels)
    ]
    return np.corrcoef([ndimage.gaussian_filter(each.mean(2), 4).ravel() for each in small])[0, 1]


def rows(driver):
    pixels = large_photograph()
    start = time.perf_counter()
    result = portrait_in_numpy(pixels)
    theirs = time.perf_counter() - start
    yield "NumPy", ms(theirs), "", f"{likeness(result, pixels):.3f}", f"{result.mean():.0f}"
    for way in ("builtin", "opencl"):
        run = open_path(driver, way).run("walk", pixels, out=3, setup={"repeat": 5}, **PORTRAIT)
        ours = statistics.median(run.seconds)
        figures = f"{likeness(run.pixels, pixels):.3f}", f"{run.pixels.mean():.0f}"
        yield run.device, ms(ours), f"{theirs / ours:.1f}x", *figures


def plots(driver):
    builtin, pixels = open_path(driver, "builtin"), large_photograph(1200, 1600)
    many = dict(directions="free", walkers=1000000, steps=3, step_length=2)
    walks = {f"a million strokes, `start={s}`": many | dict(start=s) for s in ("random", "center")}
    for name in ("portrait", "engraving", "scratchboard", "straw", "filigree", "dandelion"):
        walks[f"`{name}`"] = preset("walk", name)
    for name in ("crayon", "oil"):
        walks[f"`{name}`, four pens"] = preset("walk", name) | dict(pens="tan red gray black")
    for name, options in walks.items():
        run = builtin.run("walk", pixels, page="A4", pen_width=0.3, **options)
        share = f"{run.pen_up / run.pen_down:.0%}"
        yield name, f"{run.lifts:.0f}", f"{run.pen_down / 1000:.0f} m", share, ms(run.seconds[0])


if __name__ == "__main__":
    with Driver() as process:
        print_table(
            machine(), ["drawn by", "time", "ratio", "likeness", "mean level"], rows(process)
        )
        heading = ["A4, 0.3 mm", "strokes", "pen down", "pen up, of that", "walking and ordering"]
        print_table(machine(), heading, plots(process))
