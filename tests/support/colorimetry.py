"""CIE Lab with a D50 white, from the sRGB profile of Little CMS; and another profile."""

import struct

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


def adobe_rgb_profile(gamma=563 / 256):
    """The smallest ICC profile with the primaries of Adobe RGB (1998), and by default its gamma."""

    def xyz(*values):
        return b"XYZ \0\0\0\0" + struct.pack(">3i", *(round(v * 65536) for v in values))

    white = xyz(0.9642, 1, 0.8249)
    curve = b"curv\0\0\0\0" + struct.pack(">IHH", 1, round(gamma * 256), 0)
    tags = {
        b"wtpt": white,
        b"rXYZ": xyz(0.60974, 0.31111, 0.01947),
        b"gXYZ": xyz(0.20528, 0.62567, 0.06087),
        b"bXYZ": xyz(0.14919, 0.06322, 0.74457),
    } | dict.fromkeys([b"rTRC", b"gTRC", b"bTRC"], curve)
    table, end = struct.pack(">I", len(tags)), 132 + 12 * len(tags)
    for name, data in tags.items():
        table += name + struct.pack(">II", end, len(data))
        end += len(data)
    header = struct.pack(
        ">III12s12x4s28x12s48x", end, 0, 0x02100000, b"mntrRGB XYZ ", b"acsp", white[8:]
    )
    return header + table + b"".join(tags.values())
