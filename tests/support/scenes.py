"""Pictures with known numbers of things in them, and with none."""

import cv2
import numpy as np
from scipy import ndimage

from support.batch import read_rows

DISC_PIXELS = 716
FOR_WELLS = ["objects --preset nuclei", "objects", "count --match threshold"]
FOR_TRAYS = [f"objects --preset {name}" for name in ("seeds", "leaves")] + ["objects"]
FOR_TRAYS += [f"count --preset {name}" for name in ("leaf-on-white", "lesions", "dab")]


def discs(ground=0, level=200, dtype=np.uint8):
    """25 discs of radius 15, on a grid of 60 pixels."""
    y, x = np.mgrid[:300, :300] % 60 - 29.5
    return np.where(x**2 + y**2 <= 15**2, level, ground).astype(dtype)


def blank(seed, dark):
    """An empty well, tray or slide, with noise, light that falls by up to half, and JPEG."""
    random = np.random.default_rng([seed, dark])
    height, width = random.choice([160, 300, 520], 2)
    y, x = np.mgrid[: 1 : height * 1j, : 1 : width * 1j]
    away = 2 * ((y - random.uniform(0.3, 0.7)) ** 2 + (x - random.uniform(0.3, 0.7)) ** 2)
    shade = [away, away**2, x, 1 - 1 / (1 + away) ** 2][seed % 4]
    light = 1 - random.uniform(0, 0.5) * shade / shade.max()
    grain = ndimage.gaussian_filter(
        random.normal(size=(height, width, 3)), (*[random.choice([0, 0, 0.7, 1.2])] * 2, 0)
    )
    ground = random.uniform(4, 60) if dark else random.uniform(200, 255) * np.array([1, 0.99, 0.96])
    pixels = light[..., None] * ground + random.choice([0.5, 2, 4, 8]) * grain / grain.std()
    pixels = np.clip(pixels, 0, 255).round().astype(np.uint8)
    if quality := int(random.choice([0, 0, 80, 93])):
        pixels = cv2.imdecode(
            cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, quality])[1], 1
        )
    return np.ascontiguousarray(pixels[..., 1] if dark else pixels)


def share_empty(tessera, folder, call):
    """The share of a folder's pictures in which a call finds no object, or under 1% of the area."""
    table = folder / f"{call}.csv"
    option = "--summary-csv" if call.startswith("objects") else "--csv"
    assert tessera(*call.split(), option, table, ".").returncode == 0
    rows = read_rows(table)
    return np.mean(
        [r["objects"] == "0" if "objects" in r else float(r["percent"]) < 1 for r in rows]
    )
