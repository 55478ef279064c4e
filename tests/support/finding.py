"""Pictures in which it is known what a search should find."""

import csv

import cv2
import numpy as np

from support.pictures import noise, photograph, write


def rows_of(file):
    """The rows of a table of hits, with their numbers as floats."""
    with open(file, newline="", encoding="utf-8-sig") as table:
        return [
            {name: float(row[name]) for name in "hit left top width height score x y".split()}
            | {name: float(row[name]) for name in ("scale", "angle")}
            for row in csv.DictReader(table)
        ]


def coins():
    """scikit-image's picture, and each coin's box from the segmentation in its gallery."""
    from scipy import ndimage
    from skimage import data, filters, measure, segmentation

    pixels = data.coins()
    markers = (pixels < 30) + 2 * (pixels > 150)
    inside = segmentation.watershed(filters.sobel(pixels), markers) == 2
    regions = measure.regionprops(measure.label(ndimage.binary_fill_holes(inside)))
    corners = [region.bbox for region in regions if region.area > 500]
    return pixels, [(x0, y0, x1 - x0, y1 - y0) for y0, x0, y1, x1 in corners]


def thing():
    """The cup of coffee in scikit-image's picture, 84x100."""
    from skimage import data

    return cv2.resize(data.coffee()[10:360, 150:444], (84, 100), interpolation=cv2.INTER_AREA)


def scene(width=1018, height=762):
    return cv2.resize(photograph(), (width, height), interpolation=cv2.INTER_CUBIC)


def paste(pixels, copy, x, y, scale=1, angle=0, gain=1, offset=0):
    """Puts the middle of `copy` at x, y, turned anticlockwise by `angle`."""
    middle = (np.array(copy.shape[1::-1]) - 1) / 2
    matrix = cv2.getRotationMatrix2D(tuple(middle), angle, scale)
    matrix[:, 2] += np.array([x, y]) - 0.5 - middle
    lit = np.clip(copy * float(gain) + offset, 0, 255).astype(np.uint8)
    cv2.warpAffine(lit, matrix, pixels.shape[1::-1], pixels, borderMode=cv2.BORDER_TRANSPARENT)
    return pixels


def nearest(found, places):
    """For each place, the index of the nearest hit, and how far that is."""
    distances = np.hypot(*(np.array([found.xs, found.ys]).T[:, None] - places).T)
    return distances.argmin(1), distances.min(1)


def with_input_files(options, folder):
    """Makes an example that is given by its shape, and a model that is given by its length."""
    if "example_file" in options:
        height, width = options["example_file"]
        piece = photograph()[100 : 100 + height, 200 : 200 + width]
        return options | dict(example_file=write(folder / "example.png", piece))
    if "model_file" in options:
        np.save(folder / "model.npy", noise(1, options["model_file"], 1, np.float32) - 0.5)
        return options | dict(model_file=folder / "model.npy")
    return options
