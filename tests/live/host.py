"""A process that hosts GEGL, as GIMP does, and renders the rectangles that it is told to.

Requests and replies are pickled, on standard input and output.
"""

import ctypes
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from ctypes import c_double, c_int, c_void_p

import numpy as np

LIBRARY = ctypes.CDLL("libgegl-0.4.so.0", ctypes.RTLD_GLOBAL)
TYPES = {"u8": np.uint8, "u16": np.uint16, "float": np.float32}
BLIT_CACHE = 1


def call(name, *arguments):
    def as_c(value):
        if isinstance(value, str):
            return value.encode()
        if isinstance(value, tuple):
            return (c_int * 4)(*value)
        if isinstance(value, np.ndarray):
            return c_void_p(value.ctypes.data)
        return c_double(value) if isinstance(value, float) else value

    function = LIBRARY[name]
    function.restype = c_void_p
    return c_void_p(function(*map(as_c, arguments)))


def babl_format(name):
    """A space may follow the name: "Y u8@ACEScg"."""
    name, _, space = name.partition("@")
    return call("babl_format_with_space", name, call("babl_space", space or "sRGB"))


def set_properties(node, properties, source_format=None):
    """An array is a pixel of the source, as GIMP's colour picker gives it."""
    for name, value in properties.items():
        if isinstance(value, np.ndarray):
            color = call("gegl_color_new", None)
            call("gegl_color_set_pixel", color, source_format, value)
            call("gegl_node_set", node, name, color, None)
        elif isinstance(value, str) and value.startswith("#"):
            call("gegl_node_set", node, name, call("gegl_color_new", value), None)
        elif isinstance(value, str):
            holder = np.zeros(3, np.uint64)
            call("g_value_init", holder, call("g_type_from_name", "gchararray"))
            call("g_value_set_string", holder, value)
            call("gegl_node_set_property", node, name, holder)
        else:
            call("gegl_node_set", node, name, value, None)


class Graph:
    """One operation, fed with pixels at `origin` or with an endless checkerboard."""

    def __init__(self, operation, properties, pixels, source_format, origin):
        self.graph = call("gegl_node_new")
        self.source_format = babl_format(source_format)
        if pixels is None:
            source = self.add("gegl:checkerboard")
        else:
            self.buffer = call(
                "gegl_buffer_new", (*origin, *pixels.shape[1::-1]), self.source_format
            )
            self.paint(origin, pixels)
            source = self.add("gegl:buffer-source", "buffer", self.buffer)
        self.node = self.add(operation)
        set_properties(self.node, properties, self.source_format)
        call("gegl_node_link", source, self.node)

    def add(self, operation, *properties):
        return call("gegl_node_new_child", self.graph, "operation", operation, *properties, None)

    def paint(self, origin, pixels):
        pixels = np.ascontiguousarray(pixels)
        rect = (*origin, *pixels.shape[1::-1])
        call("gegl_buffer_set", self.buffer, rect, 0, self.source_format, pixels, 0)

    def format(self):
        call("gegl_node_process", self.node)
        operation = call("gegl_node_get_gegl_operation", self.node)
        return call("gegl_operation_get_format", operation, "output")

    def blit(self, rect, name, flags=0):
        babl = babl_format(name)
        channels = c_int(call("babl_format_get_n_components", babl).value).value
        pixels = np.zeros((rect[3], rect[2], channels), TYPES[name.split()[1]])
        call("gegl_node_blit", self.node, 1.0, rect, babl, pixels, 0, flags)
        return pixels[..., 0] if channels == 1 else pixels


def render(graph, rects, result_format):
    """Each rectangle in a request of its own."""
    graph = Graph(*graph)
    return [graph.blit(rect, result_format) for rect in rects]


def render_together(requests):
    """Each request on a thread of its own."""
    with ThreadPoolExecutor(len(requests)) as pool:
        return list(pool.map(lambda request: render(*request), requests))


def repaint(graph, rect, result_format, origin, patch):
    """What GEGL's cache shows after the source has been painted on."""
    graph = Graph(*graph)
    graph.blit(rect, result_format, BLIT_CACHE)
    graph.paint(origin, patch)
    return graph.blit(rect, result_format, BLIT_CACHE)


def result_format(graph):
    return ctypes.string_at(call("babl_get_name", Graph(*graph).format())).decode()


def errors(operation, changes):
    """The `error` property after each change of the others."""
    node, text, found = Graph(operation, {}, None, "Y u8", None).node, ctypes.c_char_p(), []
    for change in changes:
        set_properties(node, change)
        call("gegl_node_get", node, "error", ctypes.byref(text), None)
        found.append(text.value.decode())
    return found


class Spec(ctypes.Structure):
    """A GParamSpec, up to where its subclasses go on."""

    _fields_ = [
        ("class_", c_void_p),
        ("name", ctypes.c_char_p),
        ("flags", c_int),
        ("value_type", c_void_p),
        ("private", c_void_p * 5),
    ]


class EnumValue(ctypes.Structure):
    _fields_ = [("value", c_int), ("name", ctypes.c_char_p), ("nick", ctypes.c_char_p)]


def describe_property(address):
    """Its type and default, and then its range or its numbered choices."""
    value_type = c_void_p(Spec.from_address(address).value_type)
    kind = ctypes.string_at(call("g_type_name", call("g_type_fundamental", value_type))).decode()
    own = address + ctypes.sizeof(Spec)
    default = call("g_param_spec_get_default_value", c_void_p(address))
    if kind == "GObject":
        pixel = np.zeros(3, np.uint8)
        color = call("g_value_get_object", default)
        call("gegl_color_get_pixel", color, babl_format("R'G'B' u8"), pixel)
        return ["color", pixel.tobytes().hex()]
    if kind == "GEnum":
        choices = call("g_type_class_ref", value_type)
        found = filter(None, (call("g_enum_get_value", choices, n).value for n in range(99)))
        values = [f"{v.value}={v.nick.decode()}" for v in map(EnumValue.from_address, found)]
        return ["choice", c_int(call("g_value_get_enum", default).value or 0).value, *values]
    if kind in ("gint", "gdouble"):
        least, most, initial = ((c_int if kind == "gint" else c_double) * 3).from_address(own)
        return [kind, initial, least, most]
    return [kind, ctypes.string_at(call("g_strdup_value_contents", default)).decode()]


def describe_properties(operation):
    count = ctypes.c_uint()
    specs = call("gegl_operation_list_properties", operation, ctypes.byref(count))
    return {
        Spec.from_address(spec).name.decode(): " ".join(map(str, describe_property(spec)))
        for spec in ctypes.cast(specs, ctypes.POINTER(c_void_p))[: count.value]
    }


def serve():
    # GLib writes debugging messages to standard output unless it is told not to.
    call("g_log_writer_default_set_use_stderr", 1)
    call("g_object_set", call("gegl_config"), "application-license", "GPL3", None)
    call("gegl_init", None, None)
    while sys.stdin.buffer.peek(1):
        name, arguments = pickle.load(sys.stdin.buffer)
        pickle.dump(globals()[name](*arguments), sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    serve()
