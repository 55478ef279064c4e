"""Generated cells whose channels are known."""

import numpy as np
from scipy import ndimage
from skimage import segmentation


def nuclei(seed=1, side=260, rows=5):
    """The label of each, at places that are a little uneven."""
    random, labels = np.random.default_rng(seed), np.zeros((side, side), int)
    y, x = np.indices(labels.shape)
    for label, place in enumerate(np.ndindex(rows, rows), 1):
        top, left = (np.add(place, 0.5) + random.uniform(-0.15, 0.15, 2)) * side / rows
        high, wide = random.uniform(10, 13, 2)
        labels[((y - top) / high) ** 2 + ((x - left) / wide) ** 2 < 1] = label
    return labels


def photographed(levels, noise, dtype, seed=1):
    blurred = ndimage.gaussian_filter(levels.astype(float), (0.6, 0.6, 0)[: levels.ndim])
    noisy = blurred + np.random.default_rng(seed).normal(0, noise, levels.shape)
    return np.clip(np.round(noisy), 0, np.iinfo(dtype).max).astype(dtype)


def dna(labels, dtype=np.uint8):
    return photographed(np.where(labels, 120 + labels * 3, 10), 3, dtype)


def marker(labels):
    """Those on a diagonal are positive."""
    return photographed(np.where(labels % 6 == 1, 110, 12), 3, np.uint8)


def slide(labels):
    """Those on a diagonal are brown, and the others are blue."""
    colors = np.array([(232, 226, 232), (95, 100, 165), (115, 70, 35)])
    return photographed(colors[(labels > 0) * 1 + (labels % 6 == 1)], 3, np.uint8)


def foci(labels):
    """Nucleus n has n % 4 of them, on a glow of its own."""
    spots = np.zeros(labels.shape)
    for label in range(1, labels.max() + 1):
        y, x = np.round(ndimage.center_of_mass(labels == label)).astype(int)
        for down, across in [(-5, 0), (4, 5), (4, -5)][: label % 4]:
            spots[y + down, x + across] = 12000
    levels = ndimage.gaussian_filter(spots, 1.1) + np.where(labels, 200 + 20 * labels, 100)
    return photographed(levels, 20, np.uint16)


def merge(labels):
    """Blue nuclei.  Green is 90 in those, and 40 in the cytoplasm."""
    green = np.where(labels, 90, np.where(segmentation.expand_labels(labels, 10), 40, 5))
    return np.dstack(
        [np.zeros_like(labels, np.uint8), photographed(green, 2, np.uint8), dna(labels)]
    )
