"""The manual's definitions, written the slow and plain way with NumPy, SciPy and OpenCV."""

import math
from fractions import Fraction

import cv2
import numpy as np
from scipy import ndimage

from support.pictures import white

WEIGHTS = {"sobel": (1, 2, 1), "scharr": (3, 10, 3), "prewitt": (1, 1, 1), "hog": (0, 1, 0)}
PADDING = {"replicate": "edge", "reflect": "reflect", "wrap": "wrap", "black": "edge"}


def luma(pixels):
    if pixels.dtype == np.float32:
        return pixels[..., :3].astype(float) @ [19595, 38470, 7471] / 65536
    return (pixels[..., :3].astype(np.int64) @ [19595, 38470, 7471] + 32768) >> 16


def planes(pixels, channels):
    """Colour (or luma) times alpha, and alpha if there is one."""
    pixels = np.atleast_3d(pixels)
    count = 3 if pixels.shape[2] > 2 else 1
    colors = [pixels[..., c] for c in range(count)]
    if channels == "luma" and count == 3:
        colors = [luma(pixels)]
    colors = [color.astype(float) for color in colors]
    if pixels.shape[2] % 2:
        return colors, []
    alpha = pixels[..., -1].astype(float)
    colors = [color * alpha / white(pixels.dtype) for color in colors]
    return colors if pixels.dtype == np.float32 else [np.round(c) for c in colors], [alpha]


def differences(plane, operator, border):
    """gx and gy with the operator's whole weights."""
    padded = np.pad(plane, 1, PADDING[border])
    across, along = np.array(WEIGHTS[operator], float), np.array([-1.0, 0, 1])
    g = np.stack(
        [
            cv2.sepFilter2D(padded, cv2.CV_64F, *k)[1:-1, 1:-1]
            for k in [(along, across), (across, along)]
        ]
    )
    if border == "black":
        g[:, [0, -1], :] = g[:, :, [0, -1]] = 0
    return g


def strongest(candidates):
    stack = np.stack(candidates)
    return np.take_along_axis(stack, (stack**2).sum(1).argmax(0)[None, None], 0)[0]


def gradients(pixels, operator="sobel", channels="luma", border="replicate", smooth=0):
    """gx and gy, each of shape (height, width, 1 or 3)."""
    colors, alpha = planes(pixels, channels)
    mode = {"reflect": "mirror", "wrap": "wrap"}.get(border, "nearest")
    found = [
        differences(ndimage.gaussian_filter(p, smooth, mode=mode), operator, border)
        for p in colors + alpha
    ]
    if channels != "each":
        return strongest(found)[..., None]
    return np.stack([strongest([g, *found[len(colors) :]]) for g in found[: len(colors)]], -1)


def floor_root(numerator, denominator):
    """floor (sqrt (numerator / denominator)), exactly, for arrays of Python integers."""
    return np.frompyfunc(math.isqrt, 1, 1)(numerator // denominator).astype(float)


def whole(array):
    return array.astype(np.int64).astype(object)


def edges(pixels, output="magnitude", gain=1, normalize=False, invert=False, **taking):
    """Magnitude, x or y.  Unsmoothed integer pixels are done in exact fractions."""
    gx, gy = gradients(pixels, **taking)
    top = white(pixels.dtype)
    real = pixels.dtype == np.float32
    exact = not real and not taking.get("smooth")
    gain = Fraction(str(gain))
    scale = gain * Fraction(4, sum(WEIGHTS[taking.get("operator", "sobel")]))
    if output == "magnitude":
        s = gx**2 + gy**2
        ratio = (gain * top) ** 2 / Fraction(s.max() or 1) if normalize else scale**2
        if exact:
            result = floor_root(whole(s) * ratio.numerator, ratio.denominator)
        else:
            result = np.sqrt(s * float(ratio))
    else:
        g = gx if output == "x" else gy
        ratio = gain * top / 2 / Fraction(np.abs(g).max() or 1) if normalize else scale / 8
        result = whole(g) * ratio.numerator // ratio.denominator if exact else g * float(ratio)
        result = result.astype(float) + (0.5 if real else (top + 1) // 2)
    if not real:
        result = np.clip(np.floor(result), 0, top)
    result = top - result if invert else result
    return result[..., 0] if result.shape[2] == 1 else result


def hog_magnitude(pixels):
    return edges(pixels, operator="hog", channels="strongest", normalize=True)


def assert_same(result, expected):
    """Equal in whole numbers, and within 1e-5 in floats."""
    assert result.shape == expected.shape
    if result.dtype == np.float32:
        np.testing.assert_allclose(result, expected, rtol=1e-5, atol=1e-5)
    else:
        np.testing.assert_array_equal(result, expected)
