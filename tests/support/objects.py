"""References for objects, ImageJ among them, and pictures that have some."""

import io
import subprocess
from pathlib import Path

import cv2
import numpy as np
from scipy import ndimage

from support.batch import read_rows

NEIGHBORS = {"eight": np.ones((3, 3)), "four": ndimage.generate_binary_structure(2, 1)}
# The settings under which the objects are the light pixels of a picture, however small.
LIGHT = dict(match="level-range", level_from=128, min_size=1)


def java_command(name, folder, *words):
    java = ["java", "-Djava.awt.headless=true", f"-Duser.home={folder}", "-XX:-UsePerfData"]
    source = ["-cp", "/usr/share/java/ij.jar", Path(__file__).with_name(f"{name}.java")]
    return [*java, *source, *map(str, words)]


def imagej_command(task, pixels, folder, *pixel_size):
    """What Particles.java says of its arguments holds here."""
    (folder / "pixels.raw").write_bytes(pixels.tobytes())
    words = [task, folder / "pixels.raw", *pixels.shape[::-1], *pixel_size]
    return java_command("Particles", folder, *words)


def as_columns(text):
    """The columns of a CSV table by their names.  What is no number is NaN."""
    names = text.partition("\n")[0].strip().split(",")
    table = np.genfromtxt(io.StringIO(text), delimiter=",", skip_header=1, comments=None, ndmin=2)
    return dict(zip(names, table.T, strict=True))


def imagej_particles(*arguments):
    return as_columns(subprocess.check_output(imagej_command(*arguments), text=True))


def blobs(height, width, sigma, share=0.35, seed=1):
    """A mask of ragged shapes, some with holes and islands."""
    field = ndimage.gaussian_filter(np.random.default_rng(seed).random((height, width)), sigma)
    return field > np.quantile(field, 1 - share)


def grains(height, width, number, radius, seed=1):
    """A mask of ellipses, some of which touch."""
    random, mask = np.random.default_rng(seed), np.zeros((height, width), np.uint8)
    for x, y, angle, *axes in random.random((number, 5)):
        size = [int(radius * (0.6 + 0.6 * axis)) for axis in axes]
        cv2.ellipse(mask, (int(x * width), int(y * height)), size, angle * 180, 0, 360, 1, -1)
    return mask > 0


def winding(height, width):
    """One line that goes up and down through all of the picture."""
    mask = np.zeros((height, width), bool)
    mask[:, ::2] = mask[0, 1::4] = mask[-1, 3::4] = True
    return mask


def gray(mask):
    return mask.astype(np.uint8) * 255


def in_raster_order(labels):
    _, first, inverse = np.unique(np.r_[0, labels.ravel()], True, True)
    return np.argsort(np.argsort(first))[inverse][1:].reshape(labels.shape)


def heights_of(mask, extra=0):
    squares = np.round(ndimage.distance_transform_edt(mask) ** 2)
    heights = np.floor(np.sqrt(65536 * squares)).astype(np.int64) + extra
    return ndimage.convolve(heights, np.outer([1, 2, 1], [1, 2, 1]), mode="nearest")


def split(mask, tolerance=0.5, connectivity="eight", extra=0, percent=0):
    """The manual's definition, pixel by pixel.  `extra` is added to the heights."""
    heights = heights_of(mask, extra)
    rank = {p: (int(heights[p]), -p[0], -p[1]) for p in map(tuple, np.argwhere(mask).tolist())}

    def around(p):
        for dy, dx in np.ndindex(3, 3):
            q = (p[0] + dy - 1, p[1] + dx - 1)
            if q != p and q in rank:
                if connectivity == "eight" or (p[0], q[1]) in rank or (q[0], p[1]) in rank:
                    yield q

    def slope(p, q):
        return (rank[q][0] - rank[p][0]) * (99 if p[0] == q[0] or p[1] == q[1] else 70)

    def stands_out(peak):
        seen, waiting = {peak}, [peak]
        while waiting:
            for q in set(around(waiting.pop())) - seen:
                if rank[q] > rank[peak]:
                    return False
                if rank[peak][0] - rank[q][0] <= max(
                    tolerance * 4096, percent * rank[peak][0] / 100
                ):
                    seen.add(q)
                    waiting.append(q)
        return True

    def root(p):
        while parent[p] != p:
            p = parent[p]
        return p

    higher = {p: [q for q in around(p) if rank[q] > rank[p]] for p in rank}
    parent = {p: max(higher[p], key=lambda q, p=p: slope(p, q), default=p) for p in rank}
    kept = {p for p in rank if parent[p] == p and stands_out(p)}
    for p in sorted(rank, key=rank.get, reverse=True):
        for q in higher[p]:
            a, b = sorted([root(p), root(q)], key=kept.__contains__)
            if a not in kept:
                parent[a] = b
    labels = np.zeros(mask.shape, int)
    for p in rank:
        labels[p] = np.ravel_multi_index(root(p), mask.shape) + 1
    return in_raster_order(labels)


def f1_score(found, true):
    """Of the pairs of objects whose intersection is more than half of their union."""
    shared = np.zeros((found.max() + 1, true.max() + 1))
    np.add.at(shared, (found, true), 1)
    rows, columns = shared.sum(1, keepdims=True), shared.sum(0, keepdims=True)
    pairs = (2 * shared > rows + columns - shared)[1:, 1:].sum()
    return 2 * pairs / (np.count_nonzero(rows[1:]) + np.count_nonzero(columns[:, 1:]))


def light_unless_matched(options):
    """These options, which match what is light if they name no other way."""
    return {k: v for k, v in LIGHT.items() if k != "level_from" or "match" not in options} | options


def measured_by(path, folder, pixels, **options):
    """The columns of numbers, the rows as text, and the labels.  An empty cell is NaN."""
    table, labels = folder / "objects.csv", folder / "labels.npy"
    table.unlink(missing_ok=True)
    options = light_unless_matched(dict(unit="px", labels_file=labels) | options)
    path.run("objects", pixels, csv=table, **options)
    rows = read_rows(table)
    return columns_of(rows), rows, np.load(options["labels_file"])


def columns_of(rows):
    def number(cell):
        try:
            return float(cell)
        except ValueError:
            return np.nan

    return {name: np.array([number(row[name]) for row in rows]) for name in rows[0]}


def intensities(channel, labels, background=None):
    """SciPy's figures for each label."""
    channel, index = channel.astype(float), np.arange(1, labels.max() + 1)
    functions = dict(mean=ndimage.mean, sum=ndimage.sum_labels, median=ndimage.median)
    functions |= dict(min=ndimage.minimum, max=ndimage.maximum, sd=ndimage.standard_deviation)
    with np.errstate(invalid="ignore"):
        found = {name: np.array(f(channel, labels, index)) for name, f in functions.items()}
    n = np.bincount(labels.ravel())[1:]
    found["sd"] *= np.sqrt(n / np.maximum(n - 1, 1))
    found["background"] = np.median(channel[labels == 0 if background is None else background])
    return found


def assert_intensities(columns, name, expected, **tolerances):
    for figure, values in expected.items():
        np.testing.assert_allclose(
            columns[f"{name}_{figure}"], values, **dict(rtol=1e-12) | tolerances, err_msg=figure
        )
