"""CIE Lab with a D50 white, from the sRGB profile of Little CMS."""

import numpy as np
from PIL import ImageCms


def srgb_to_xyz():
    """As a profile holds it, in 16 bits; scaled so that white is 1, 1, 1."""
    profile = ImageCms.createProfile("sRGB")
    colorants = [profile.red_colorant[0], profile.green_colorant[0], profile.blue_colorant[0]]
    matrix = np.round(np.array(colorants).T * 65536)
    return matrix / matrix.sum(1, keepdims=True)


SRGB = srgb_to_xyz()


def srgb_to_linear(rgb):
    return np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)


def lab_d50(srgb):
    t = srgb_to_linear(srgb.astype(float)) @ SRGB.T
    x, y, z = np.moveaxis(np.where(t > 216 / 24389, np.cbrt(t), (24389 / 27 * t + 16) / 116), -1, 0)
    return np.stack([116 * y - 16, 500 * (x - y), 200 * (y - z)], -1)


def linear_srgb_from_lab(lab):
    y = (lab[0] + 16) / 116
    f = np.array([y + lab[1] / 500, y, y - lab[2] / 200])
    t = np.where(f**3 > 216 / 24389, f**3, (116 * f - 16) * 27 / 24389)
    return np.linalg.solve(SRGB, t)
