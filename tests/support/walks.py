"""Random walks, one step after another, as the manual defines them."""

import numpy as np

FOUR = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])
EIGHT = np.array([(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)])
LOW = np.uint64(0xFFFFFFFF)
HALF = np.uint64(32)


def philox(counter, key):
    """Philox4x32-10.  The counter's four words may be arrays."""
    a, b, c, d = np.broadcast_arrays(*(np.asarray(word, np.uint64) for word in counter))
    for turn in range(10):
        k0 = np.uint64((key[0] + turn * 0x9E3779B9) & 0xFFFFFFFF)
        k1 = np.uint64((key[1] + turn * 0xBB67AE85) & 0xFFFFFFFF)
        first, second = a * np.uint64(0xD2511F53), c * np.uint64(0xCD9E8D57)
        a, b, c, d = (second >> HALF) ^ b ^ k0, second & LOW, (first >> HALF) ^ d ^ k1, first & LOW
    return np.stack([a, b, c, d], -1).astype(np.int64)


def steps_of(seed, walker, steps, directions="four"):
    table, bits = (FOUR, 2) if directions == "four" else (EIGHT, 4)
    blocks = np.arange(steps // (128 // bits) + 1)
    words = philox((blocks & 0xFFFFFFFF, blocks >> 32, walker, 0), (seed, 0))
    return table[(words[..., None] >> np.arange(0, 32, bits)).ravel()[:steps] % len(table)]


def paths(
    size,
    steps=250000,
    walkers=1,
    seed=1,
    directions="four",
    step_length=1,
    start="center",
    start_x=0,
    start_y=0,
):
    """Each walker's places, before wrapping or reflecting."""
    for walker in range(walkers):
        first = {
            "center": np.array(size) // 2,
            "point": np.array([start_x, start_y]),
            "random": philox((0, 0, walker, 1), (seed, 0))[:2] * size >> 32,
        }[start]
        moves = np.repeat(steps_of(seed, walker, steps, directions), step_length, 0)
        yield np.vstack([first, moves]).cumsum(0)


def free_paths(size, steps, turn=30, step_length=1, seed=1, walkers=1, start="center", **_):
    """Each walker's places, with free headings."""
    most = round(turn * 65536 / 360)
    for walker in range(walkers):
        first = philox((0, 0, walker, 1), (seed, 0))
        words = philox((np.arange(steps // 8 + 1), 0, walker, 0), (seed, 0))
        bits = (words[..., None] >> [0, 16]).ravel()[:steps] & 0xFFFF
        headings = (first[2] >> 16) + np.cumsum((bits * (2 * most + 1) >> 16) - most)
        angles = (headings + 8) // 16 * (2 * np.pi / 4096)
        moves = np.round(1024 * np.c_[np.cos(angles), np.sin(angles)]) / 1024 * step_length
        place = first[:2] * size >> 32 if start == "random" else np.array(size) // 2
        yield np.vstack([place, moves]).cumsum(0)


def marks(size, edge="leave", **walk):
    """Planes of visits, of the last time and of the highest walker (from 1); and walker 0's end."""
    visits, time, highest = (np.zeros(size[::-1], np.int64) for _ in range(3))
    ends = []
    for walker, places in enumerate(paths(size, **walk)):
        ends.append(tuple(places[-1]))
        if edge == "wrap":
            places = places % size
        elif edge == "reflect":
            period = np.maximum(2 * np.array(size) - 2, 1)
            places = np.minimum(places % period, period - places % period)
        seen = np.flatnonzero(((places >= 0) & (places < size)).all(1))
        at = places[seen, 1], places[seen, 0]
        np.add.at(visits, at, 1)
        np.maximum.at(time, at, seen)
        highest[at] = walker + 1
    return visits, time, highest, ends[0]
