"""Whole folders through the command, beside OpenCV, shards, and each device.

Every time includes start-up.  TESSERA_EARLIER may name another release's command, to be timed too.
"""

import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from support import cells, objects
from support.batch import COMMAND, read_rows
from support.bench import machine, measured, ms, print_table, seconds_of, side_by_side
from support.paths import BUILD

CORES = os.cpu_count()
LARGE, SMALL = min(4 * CORES, 32), 1000
ROUNDS = 3
OPENCV = """
import sys, time, concurrent.futures, cv2
cv2.setNumThreads(1)
def count(path):
    mask = cv2.threshold(cv2.imread(path, 0), 0, 255, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)[1]
    return (cv2.connectedComponentsWithStats(mask)[2][1:, cv2.CC_STAT_AREA] >= 10).sum()
start = time.perf_counter()
counts = list(concurrent.futures.ThreadPoolExecutor(int(sys.argv[1])).map(count, sys.argv[2:]))
print(time.perf_counter() - start, *counts)
"""
BY_THRESHOLD = "objects --threshold otsu --side below"
JOBS = {
    "large": [
        "count --color black --tolerance 40",
        BY_THRESHOLD,
        "objects --preset seeds",
        f"{BY_THRESHOLD} --out checks",
    ],
    "small": ["objects --preset nuclei"],
}


def make_files(folder):
    """Trays of 24 megapixels with 2000 grains, as JPEG, and small wells of nuclei, as PNG."""
    mask = objects.grains(4000, 6000, 2000, 22) > 0
    tray = cv2.blur(np.where(mask[..., None], np.uint8([60, 110, 150]), np.uint8(225)), (3, 3))
    tray += np.random.default_rng(1).integers(0, 7, (*mask.shape, 1), np.uint8)
    wells = [cells.dna(cells.nuclei(seed, 360, 7)) for seed in range(20)]
    for name in JOBS:
        (folder / name).mkdir()
    with ThreadPoolExecutor() as pool:
        for i in range(LARGE):
            pool.submit(cv2.imwrite, str(folder / "large" / f"{i:02}.jpg"), np.roll(tray, 9 * i, 1))
    for i in range(SMALL):
        cv2.imwrite(str(folder / "small" / f"{i:04}.png"), np.roll(wells[i % 20], i // 20, 1))


class Contest:
    """Runs one job in several ways, each of which must give the same rows."""

    def __init__(self, job, files):
        self.words, self.rows = [*job.split(), "--quiet", "--overwrite", files], None

    def run(self, *words, command=COMMAND, shards=1):
        Path("t.csv").unlink(missing_ok=True)
        calls = [
            [command, *self.words, *words, "--csv", "t.csv", "--shard", f"{i + 1}/{shards}"]
            for i in range(shards)
        ]
        start = partial(subprocess.Popen, stderr=subprocess.DEVNULL)
        seconds = seconds_of(lambda: [each.wait() for each in list(map(start, calls))])
        rows = sorted(read_rows(Path("t.csv")), key=lambda row: row["file"])
        if command == COMMAND:
            self.rows = self.rows or rows
            assert rows and rows == self.rows
        return seconds

    def run_opencv(self):
        files = sorted(Path("large").iterdir())
        seconds, *counts = measured([sys.executable, "-c", OPENCV, str(CORES), *files])[0].split()
        # OpenCV decodes a JPEG a little otherwise than GIMP does.
        assert np.isclose(sum(map(int, counts)), len(self.rows or ()), rtol=0.01) or not self.rows
        return float(seconds)


def decode(files):
    """A program that only decodes the files, on all cores."""
    paths = sorted(Path(files).iterdir())
    return seconds_of(lambda: subprocess.run([BUILD / "tests" / "decode", *paths], check=True))


def starts(device):
    """Whether the device can count in one small picture, which takes little more than its start."""
    probe = [COMMAND, "count", "--device", device, "small/0000.png"]
    return subprocess.run(probe, capture_output=True).returncode == 0


def time_jobs():
    earlier, gpu = os.environ.get("TESSERA_EARLIER"), starts("gpu")
    if gpu:
        probes = [partial(seconds_of, partial(starts, each)) for each in ("auto", "builtin", "gpu")]
        yield "one small file: `count`", *map(ms, side_by_side(probes, ROUNDS)), *[""] * 4
    for files, jobs in JOBS.items():
        for job in jobs:
            contest = Contest(job, files)
            builtin = partial(contest.run, "--device", "builtin")
            ways = [
                contest.run,
                builtin,
                gpu and partial(contest.run, "--device", "gpu"),
                partial(builtin, "--jobs", str(1 + (CORES > 2)), shards=max(CORES // 2, 2)),
                earlier and partial(builtin, command=earlier),
                job == BY_THRESHOLD and contest.run_opencv,
                partial(decode, files),
            ]
            times = iter(side_by_side([way for way in ways if way], ROUNDS))
            yield f"{files}: `{job}`", *(ms(next(times)) if way else "" for way in ways)


def main():
    with tempfile.TemporaryDirectory() as folder:
        make_files(Path(folder))
        os.chdir(folder)
        header = ["job", "auto", "built-in", "GPU", "shards", "earlier", "OpenCV", "decoding"]
        print_table(f"{LARGE} large and {SMALL} small files; {machine()}", header, time_jobs())


if __name__ == "__main__":
    main()
