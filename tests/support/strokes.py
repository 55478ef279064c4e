"""Strokes as Cairo draws them, and SVG files as others read them."""

import ctypes
import re
from contextlib import contextmanager
from xml.etree import ElementTree

import numpy as np

SVG = "{http://www.w3.org/2000/svg}"
RGB24, ROUND, BEST = 1, 1, 6


def pointer_from(function, *arguments):
    function.restype = ctypes.c_void_p
    return ctypes.c_void_p(function(*arguments))


@contextmanager
def white_page(size):
    """Cairo, a context that draws on a new page, and that page's RGB pixels."""
    cairo = ctypes.CDLL("libcairo.so.2")
    pixels = np.full((*size[::-1], 4), 255, np.uint8)
    data = ctypes.c_void_p(pixels.ctypes.data)
    surface = pointer_from(
        cairo.cairo_image_surface_create_for_data, data, RGB24, *size, 4 * size[0]
    )
    context = pointer_from(cairo.cairo_create, surface)
    yield cairo, context, pixels[..., 2::-1]
    cairo.cairo_destroy(context)
    cairo.cairo_surface_destroy(surface)


def cairo_strokes(size, lines, width, opacity=1):
    """The opacity, from 0 to 255, of each line stroked on its own with round ends and joins."""
    with white_page(size) as (cairo, context, pixels):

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
    return 255 - pixels[..., 0]


def read_svg(path):
    """Its root, and the points of each polyline."""
    root = ElementTree.parse(path).getroot()
    texts = [line.get("points").replace(",", " ") for line in root.iter(f"{SVG}polyline")]
    return root, [np.array(text.split(), float).reshape(-1, 2) for text in texts]


def read_curves(path):
    """The control points of each chain of curves in Tessera's paths."""
    paths = ElementTree.parse(path).getroot().iter(f"{SVG}path")
    chains = [chain for each in paths for chain in each.get("d").split("M")[1:]]
    return [np.array(re.findall(r"[-\d.e]+", chain), float).reshape(-1, 2) for chain in chains]


def render_svg(path, size):
    """As librsvg draws it, over white."""
    rsvg = ctypes.CDLL("librsvg-2.so.2")
    handle = pointer_from(rsvg.rsvg_handle_new_from_file, bytes(path), None)
    with white_page(size) as (_, context, pixels):
        viewport = (ctypes.c_double * 4)(0, 0, *size)
        assert rsvg.rsvg_handle_render_document(handle, context, viewport, None)
    return pixels.astype(int)
