"""On screen, how long Count Objects takes to answer a click, beside its first preview."""

import statistics
import tempfile
from functools import partial
from pathlib import Path

import numpy as np

from support.bench import machine, ms, print_table, seconds_of
from support.desktop import Desktop, Dialog, build_probe, wait_for

ROWS, COLUMNS, SIDE, ROUNDS = 40, 60, 100, 5
SHAPE = (ROWS * SIDE, COLUMNS * SIDE)


def plate() -> np.ndarray:
    """A colony in the middle of each square."""
    random, (y, x) = np.random.default_rng(1), np.ogrid[-50:50, -50:50]
    radii = random.uniform(25, 35, (ROWS, COLUMNS))
    mask = np.block([[x**2 + y**2 < radius**2 for radius in row] for row in radii])
    return np.dstack([(200 - mask * 150 + random.integers(-3, 4, SHAPE)).astype(np.uint8)] * 3)


def wait_for_count(dialog: Dialog, count: int) -> None:
    wait_for(lambda: any(f"Objects: {count}," in text for text in dialog.texts()), pause=0.002)


def time_click(dialog: Dialog, x: int, y: int, button: int, count: int) -> float:
    dialog.settle()
    view, place = dialog.preview(), dialog.place(SHAPE, x, y)

    def click() -> None:
        dialog.desktop.click(view, *place, button)
        wait_for_count(dialog, count)

    return seconds_of(click)


def time_round(desktop: Desktop) -> list[float]:
    """The first preview counts from when the window is there, and so without GIMP's start of it."""
    count = ROWS * COLUMNS
    dialog = desktop.open_entry("Count Objects")
    times = [
        seconds_of(partial(wait_for_count, dialog, count)),
        # On bare ground, the search for an outline is the longest.
        time_click(dialog, 10 * SIDE, 10 * SIDE, 1, count + 1),
        time_click(dialog, SIDE // 2, SIDE // 2, 3, count),
    ]
    dialog.close("Cancel")
    return times


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as name,
        Desktop(Path(name), build_probe(Path(name))) as desktop,
        desktop.test(),
    ):
        desktop.open(plate())
        rounds = [time_round(desktop) for _ in range(ROUNDS + 1)][1:]
    times = [statistics.median(each) for each in zip(*rounds, strict=True)]
    names = ["the first preview", "a click that adds an object", "a click that removes one"]
    print_table(
        f"{ROWS * COLUMNS} colonies in 6000x4000 RGB, with nothing touched, on {machine()}",
        ["until the count is shown", "time", "part of the first"],
        [(n, ms(t), f"{t / times[0]:.0%}") for n, t in zip(names, times, strict=True)],
    )


if __name__ == "__main__":
    main()
