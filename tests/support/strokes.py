"""Strokes as Cairo draws them, and SVG files as others read them."""

import ctypes
import subprocess
from xml.etree import ElementTree

import numpy as np

from support import pictures

SVG = "{http://www.w3.org/2000/svg}"
FORMAT_A8, ROUND, BEST = 2, 1, 6


def cairo_strokes(size, lines, width, opacity=1):
    """The opacity, from 0 to 255, of each line stroked on its own with round ends and joins."""
    cairo = ctypes.CDLL("libcairo.so.2")
    cairo.cairo_image_surface_create_for_data.restype = ctypes.c_void_p
    cairo.cairo_create.restype = ctypes.c_void_p
    pixels = np.zeros((size[1], -(-size[0] // 4) * 4), np.uint8)
    data = ctypes.c_void_p(pixels.ctypes.data)
    surface = ctypes.c_void_p(
        cairo.cairo_image_surface_create_for_data(data, FORMAT_A8, *size, pixels.shape[1])
    )
    context = ctypes.c_void_p(cairo.cairo_create(surface))

    def call(name, *numbers):
        getattr(cairo, f"cairo_{name}")(context, *map(ctypes.c_double, numbers))

    cairo.cairo_set_line_cap(context, ROUND)
    cairo.cairo_set_line_join(context, ROUND)
    cairo.cairo_set_antialias(context, BEST)
    call("set_tolerance", 0.01)
    call("set_line_width", width)
    call("set_source_rgba", 0, 0, 0, opacity)
    for line in lines:
        call("move_to", *line[0])
        for point in line:
            call("line_to", *point)
        call("stroke")
    call("destroy")
    cairo.cairo_surface_destroy(surface)
    return pixels[:, : size[0]]


def read_svg(path):
    """Its root, and the points of each polyline."""
    root = ElementTree.parse(path).getroot()
    texts = [line.get("points").replace(",", " ") for line in root.iter(f"{SVG}polyline")]
    return root, [np.array(text.split(), float).reshape(-1, 2) for text in texts]


def render_svg(path, size):
    """As librsvg draws it, over white."""
    png = path.with_suffix(".png")
    load = ["gegl:svg-load", f"path={path}", f"width={size[0]}", f"height={size[1]}"]
    subprocess.run(["gegl", "-o", png, "--", *load], check=True, capture_output=True)
    pixels = pictures.read(png)
    fractions = pixels / pictures.white(pixels.dtype)
    return 255 * (1 - (1 - fractions[..., :3]) * fractions[..., 3:])
