"""What the benchmarks share."""

import os
import platform
import re
import statistics
import subprocess
import sys
import time
from pathlib import Path

import cv2
import numpy as np

from support.pictures import photograph


def large_photograph(width=6000, height=4000):
    """The sample, doubled in size and mirrored to fill the frame, with a sensor's noise."""
    tile = cv2.resize(photograph(), None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC)
    pixels = np.pad(tile, [(0, height), (0, width), (0, 0)], "symmetric")[:height, :width]
    grain = np.random.default_rng(1).integers(-2, 3, pixels.shape, np.int8)
    return np.clip(pixels.astype(np.int16) + grain, 0, 255).astype(np.uint8)


def seconds_of(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def side_by_side(measures, rounds):
    """The median of what each function returns, after a round that warms the caches.

    They take turns in a changing order, so that a machine's slow spells fall on all alike.
    """
    times, order = [[] for _ in measures], np.random.default_rng(1)
    for _ in range(rounds + 1):
        for i in order.permutation(len(measures)):
            times[i].append(measures[i]())
    return [statistics.median(series[1:]) for series in times]


def ms(seconds):
    return f"{seconds * 1000:.{3 if seconds < 0.001 else 2 if seconds < 0.01 else 0}f} ms"


def machine():
    cpuinfo = Path("/proc/cpuinfo")
    name = re.search(r"model name\s*: (.*)", cpuinfo.read_text()) if cpuinfo.exists() else None
    return f"{name[1] if name else platform.machine()}, {os.cpu_count()} cores"


def print_table(title, header, rows):
    """Prints each row as soon as it is measured."""
    print(f"\n{title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)


# A process starts with the peak of the one that forked it, so a small one does that.
MEASURE = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
print(status, time.perf_counter() - start, usage.ru_maxrss, file=sys.stderr)
"""


def measured(words):
    """What a program prints, its seconds from start to end, and its peak memory in MB."""
    run = subprocess.run([sys.executable, "-Sc", MEASURE, *words], capture_output=True, text=True)
    status, seconds, kilobytes = run.stderr.split()[-3:]
    assert status == "0", run.stderr
    return run.stdout, float(seconds), int(kilobytes) * 1024 / 1e6
