"""Inputs for the tests."""

import cv2
import numpy as np

from support.paths import ROOT

DTYPES = [np.uint8, np.uint16, np.float32]


def white(dtype):
    return 1 if np.dtype(dtype).kind == "f" else int(np.iinfo(dtype).max)


def swap_red_and_blue(pixels):
    """Between OpenCV's channel order and everyone else's."""
    channels = np.atleast_3d(pixels).shape[2]
    return pixels if channels == 1 else pixels[..., [2, 1, 0, 3][:channels]]


def read(path):
    pixels = cv2.imread(str(path), cv2.IMREAD_UNCHANGED)
    assert pixels is not None, f"cannot read {path}"
    return swap_red_and_blue(pixels)


def write(path, pixels):
    assert cv2.imwrite(str(path), swap_red_and_blue(pixels))
    return path


def photograph(dtype=np.uint8, gray=False):
    """The sample photograph, 509x381.  In deeper types, the low bits are in use."""
    pixels = read(ROOT / "data" / "sample.jpg")[20:401, 2:511]
    if dtype != np.uint8:
        fine = cv2.GaussianBlur(pixels.astype(np.float32) / 255, (0, 0), 0.5)
        pixels = (fine * white(dtype)).astype(dtype)
    return np.ascontiguousarray(pixels[..., 1] if gray else pixels)


def noise(height, width, channels=1, dtype=np.uint8, seed=1):
    values = np.random.default_rng(seed).random((height, width, channels))
    pixels = (values if dtype == np.float32 else values * (white(dtype) + 1)).astype(dtype)
    return pixels[..., 0] if channels == 1 else pixels


def row_of(*colors):
    return np.array([colors], np.uint8)


def enlarge(pixels, zoom):
    return cv2.resize(pixels, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_CUBIC)


def deepen(pixels, dtype):
    """An 8-bit picture in another type."""
    return (pixels.astype(np.float64) * white(dtype) / 255).astype(dtype)


def winding_line(side):
    """A faint band that goes to and fro over the picture, and is strong only at its start."""
    pixels = np.zeros((side, side), np.uint8)
    rows = range(8, side - 8, 16)
    for n, y in enumerate(rows):
        pixels[y : y + 8, 8:-8] = 20
        if y != rows[-1]:
            pixels[y : y + 16, slice(8, 16) if n % 2 else slice(-16, -8)] = 20
    pixels[8:16, 8:68] = np.linspace(80, 20, 60)
    return pixels
