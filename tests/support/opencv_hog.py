"""OpenCV's HOG, as the reference for `convention=opencv` and for models."""

import cv2
import numpy as np
import pytest

from support.pictures import swap_red_and_blue

needs_opencv_hog = pytest.mark.skipif(
    not hasattr(cv2, "HOGDescriptor"), reason="OpenCV 5 has no HOG"
)


def descriptor_for(size, sqrt=True, cell=8, block=2, bins=9, signed=False):
    side, step = (cell * block,) * 2, (cell, cell)
    return cv2.HOGDescriptor(size, side, step, step, bins, 1, -1, 0, 0.2, sqrt, 999, signed)


def for_opencv(pixels):
    return np.ascontiguousarray(swap_red_and_blue(pixels))


def describe(pixels, cell=8, **options):
    """Of the largest window that fits, in the top left corner."""
    size = tuple(side // cell * cell for side in pixels.shape[1::-1])
    hog = descriptor_for(size, cell=cell, **options)
    return hog.compute(for_opencv(pixels), (cell, cell), (0, 0), [(0, 0)]).ravel()


def save_people_detector(folder):
    np.save(folder / "people.npy", cv2.HOGDescriptor_getDefaultPeopleDetector())
    return folder / "people.npy"


def detector(model, size=(64, 128), sqrt=True):
    hog = descriptor_for(size, sqrt)
    hog.setSVMDetector(np.load(model).astype(np.float32))
    return hog
