"""Traced outlines beside those of potrace."""

import re
import subprocess
from types import SimpleNamespace

import numpy as np
from PIL import Image

from support.strokes import render_svg

NUMBERS_IN_SEGMENT = {"c": 6, "l": 2}


def judge(opacity, svg):
    """Its segments, and how much its picture differs from the layer, as a share of the ink."""
    paths = " ".join(re.findall(r' d="([^"]*)"', svg.read_text())).lower()
    nodes = sum(
        len(re.findall(r"[-\d.]+", numbers)) // NUMBERS_IN_SEGMENT[kind]
        for kind, numbers in re.findall(r"([cl])([^a-z]*)", paths)
    )
    drawn = 255 - render_svg(svg, opacity.shape[::-1])[..., 0]
    return SimpleNamespace(nodes=nodes, error=np.abs(drawn - opacity).sum() / opacity.sum())


def compare_with_potrace(opacity, svg):
    """potrace gets the layer's pixels that are half opaque, and keeps its specks too."""
    bitmap, theirs = svg.with_name("potrace.pbm"), svg.with_name("potrace.svg")
    Image.fromarray(opacity < 128).save(bitmap)
    subprocess.run(["potrace", "--svg", "--turdsize", "0", bitmap, "-o", theirs], check=True)
    return judge(opacity, svg), judge(opacity, theirs)
