"""A real gimp-console in a private profile, spoken to in Script-Fu."""

import itertools
import json
import os
import re
import select
import subprocess
import time
from pathlib import Path
from types import SimpleNamespace

import numpy as np

from support import xcf
from support.options import options_string
from support.profile import batch_words, gimp_version, make_profile
from support.registry import filters

END = b"\x04"
# Evaluates what arrives in one pipe, and writes (ok VALUE) or (error TEXT) and END to another.
SERVER = """
(define (serve)
  (let* ((in (open-input-file REQUESTS))
         (request (read in)))
    (close-input-port in)
    (if (not (eq? request 'quit))
      (let* ((reply (call/cc (lambda (return)
                      (set! *error-hook* (lambda why (return (cons 'error why))))
                      (list 'ok (eval request (interaction-environment))))))
             (out (open-output-file REPLIES)))
        (write reply out)
        (write-char (integer->char 4) out)
        (close-output-port out)
        (serve)))))
(serve)
"""


class GimpError(Exception):
    pass


class Code(str):
    """Scheme that is passed as it is, such as the name of a constant."""


def scheme(value):
    if isinstance(value, Code):
        return value
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, str) and len(value) > 900:  # Script-Fu reads no longer literal
        return f"(string-append {scheme(value[:900])} {scheme(value[900:])})"
    if isinstance(value, str | Path):
        return '"' + str(value).replace("\\", "\\\\").replace('"', '\\"') + '"'
    if isinstance(value, tuple):
        return f"(list {' '.join(map(scheme, value))})"
    if isinstance(value, list):
        return f"(vector {' '.join(map(scheme, value))})"
    return str(value)


def named(arguments):
    """Python keywords as the named arguments of GIMP 3."""
    return " ".join(f"#:{k.replace('_', '-')} {scheme(v)}" for k, v in arguments.items())


def parse(text):
    """Scheme's lists and vectors become lists."""
    stack = [[]]
    for token in re.findall(r'"(?:[^"\\]|\\.)*"|#?\(|\)|[^\s()]+', text, re.S):
        if token in ("(", "#("):
            stack.append([])
        elif token == ")":
            stack[-2].append(stack.pop())
        elif token[0] == '"':
            stack[-1].append(json.loads(token, strict=False))
        elif re.fullmatch(r"-?[\d.]+(e[-+]?\d+)?", token):
            stack[-1].append(int(token) if re.fullmatch(r"-?\d+", token) else float(token))
        else:
            stack[-1].append({"#t": True, "#f": False}.get(token, token))
    return stack[0][0]


class Gimp:
    """`gimp.image_new (1, 1, 0)` calls gimp-image-new, and returns its one value or all."""

    def __init__(
        self, folder, program=("gimp-console", "-i", "-f"), registry="shipped", **environment
    ):
        self.folder = folder
        self.filters = filters(registry)
        self.version = gimp_version()
        self.three = self.version >= (3, 0)
        self.numbers = itertools.count()
        self.log = folder / "gimp.log"
        server = SERVER
        # With both ends open here, GIMP can open either at any time.  Wine would not wait for that.
        self.pipes = {}
        for pipe in ("requests", "replies"):
            os.mkfifo(folder / pipe)
            self.pipes[pipe] = os.open(folder / pipe, os.O_RDWR | os.O_NONBLOCK)
            server = server.replace(pipe.upper(), scheme(folder / pipe))
        profile = make_profile(folder, registry, environment.get("LANGUAGE"))
        with self.log.open("wb") as log:
            self.process = subprocess.Popen(
                [*program, *batch_words(server)],
                env=profile | {k: str(v) for k, v in environment.items()},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        try:
            self.send("quit", patience=10)
            self.process.wait(30)
        finally:
            self.process.kill()
            for pipe in self.pipes.values():
                os.close(pipe)

    def check_alive(self, deadline):
        status = self.process.poll()
        if status is not None or time.monotonic() > deadline:
            self.process.kill()  # so that later tests fail at once
            why = "does not answer" if status is None else f"has ended with status {status}"
            raise ChildProcessError(f"GIMP {why}:\n" + self.log.read_text(errors="replace"))

    def send(self, code, patience=120):
        deadline = time.monotonic() + patience
        pipe, rest = self.pipes["requests"], code.encode() + b"\n"
        while rest:
            self.check_alive(deadline)
            if select.select([], [pipe], [], 0.5)[1]:
                rest = rest[os.write(pipe, rest) :]

    def receive(self, patience=120):
        deadline, pipe, reply = time.monotonic() + patience, self.pipes["replies"], b""
        while not reply.endswith(END):
            if select.select([pipe], [], [], 0.5)[0]:
                reply += os.read(pipe, 1 << 16)
            else:
                self.check_alive(deadline)
        status, *values = parse(reply[:-1].decode(errors="replace"))
        if status == "error":
            raise GimpError(" ".join(map(str, values)))
        return values[0]

    def eval(self, code):
        self.send(code)
        return self.receive()

    def call(self, procedure, *arguments):
        values = self.eval(f"({procedure} {' '.join(map(scheme, arguments))})")
        return values[0] if isinstance(values, list) and len(values) == 1 else values

    def __getattr__(self, name):
        return lambda *arguments: self.call("gimp-" + name.replace("_", "-"), *arguments)

    def filter_code(self, name, image, drawable, **options):
        """A filter's call: named arguments on GIMP 3, and an options string on 2.10."""
        if not self.three:
            text = scheme(options_string(options))
            return f"(plug-in-tessera-{name} RUN-NONINTERACTIVE {image} {drawable} {text})"
        common = f"#:run-mode RUN-NONINTERACTIVE #:image {image} #:drawables (vector {drawable})"
        return f"(plug-in-tessera-{name} {common} {named(options)})"

    def run(self, name, image, drawable, **options):
        """Runs a filter, and returns its values by name."""
        values = self.eval(self.filter_code(name, image, drawable, **options))
        names = ["layer", "device"]
        for value in self.filters[name].returns:
            # In 2.10, an array follows its length.
            names += ["length"] * (value.array and not self.three) + [value.name.replace("-", "_")]
        result = dict(zip(names, values, strict=True))
        result.pop("length", None)
        if options.get("device") in ("builtin", "opencl", "gpu"):
            assert (result["device"] == "builtin") == (options["device"] == "builtin")
        return SimpleNamespace(**result)

    def set_scale(self, image, layer, **options):
        """Returns the length in pixels, and the pixels in a centimetre."""
        return self.eval(self.filter_code("set-scale", image, layer, **options))

    def new_path(self, suffix):
        return self.folder / f"picture-{next(self.numbers)}{suffix}"

    def layers(self, image):
        values = self.image_get_layers(image)
        return values if self.three else values[1]

    def size(self, drawable):
        get = "get-" if self.three else ""
        return tuple(self.call(f"gimp-drawable-{get}{n}", drawable) for n in ("width", "height"))

    def offsets(self, drawable):
        return tuple((self.drawable_get_offsets if self.three else self.drawable_offsets)(drawable))

    def load(self, path):
        """Returns the image and its top layer."""
        image = self.file_load(Code("RUN-NONINTERACTIVE"), *[path] * (1 if self.three else 2))
        return image, self.layers(image)[0]

    def open(self, pixels):
        """An image of 8- or 16-bit grey, RGB or RGBA pixels, and its layer."""
        return self.load(xcf.write(self.new_path(".xcf"), pixels))

    def add_layer(self, image, pixels, name):
        source, layer = self.open(pixels)
        copy = self.layer_new_from_drawable(layer, image)
        self.image_insert_layer(image, copy, 0, len(self.layers(image)))
        self.item_set_name(copy, name)
        self.image_delete(source)
        return copy

    def convert(self, image, precision):
        """`precision` is as GIMP 3 spells it: U16-LINEAR, FLOAT-NON-LINEAR."""
        name = precision if self.three else precision.replace("NON-LINEAR", "GAMMA")
        self.image_convert_precision(image, Code("PRECISION-" + name))

    def pixels(self, drawable):
        """A drawable's perceptual pixels: uint8, or uint16 if it is deeper.

        Grey with alpha comes as RGBA.  Live filters are applied.
        """
        image = self.image_duplicate(self.item_get_image(drawable))
        old_layers = self.layers(image)
        layer = self.layer_new_from_drawable(drawable, image)
        self.image_insert_layer(image, layer, 0, 0)
        self.item_set_visible(layer, True)
        for old in old_layers:
            self.image_remove_layer(image, old)
        self.selection_none(image)
        self.image_resize_to_layers(image)
        precision = self.image_get_precision(image)
        if precision not in (150, 250):
            self.convert(image, "U8-NON-LINEAR" if precision < 200 else "U16-NON-LINEAR")
        if self.three:
            self.drawable_merge_filters(layer)
        if self.drawable_is_indexed(layer):
            self.image_convert_rgb(image)
        path = self.new_path(".xcf")
        self.xcf_save(1, image, *([path] if self.three else [layer, path, path]))
        self.image_delete(image)
        pixels = xcf.read(path)
        path.unlink()
        return np.ascontiguousarray(
            pixels[..., {1: 0, 2: [0, 0, 0, 1]}.get(pixels.shape[2], slice(4))]
        )
