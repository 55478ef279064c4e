"""The tests' side of host.py."""

import pickle
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from support.batch import command_environment
from support.profile import gimp_version
from support.registry import live_filters

HERE = Path(__file__).parent
TYPES = {"uint8": "u8", "uint16": "u16", "float32": "float"}

needs_gimp_3 = pytest.mark.skipif(gimp_version() < (3, 0), reason="2.10 has no live filters")


def as_filter(operation, properties):
    """The filter and its arguments that give the operation's pixels."""
    declared = live_filters()[operation]
    fixed = dict(word.split("=") for word in declared.fixed.split())
    renamed = dict(word.split("=") for word in declared.properties.split() if "=" in word)
    return declared.name, fixed | {renamed.get(k, k): v for k, v in properties.items()}


def channels_of(pixels):
    return np.atleast_3d(pixels).shape[2]


def format_of(pixels):
    model = ["Y'", "Y'A", "R'G'B'", "R'G'B'A"][channels_of(pixels) - 1]
    return f"{model} {TYPES[pixels.dtype.name]}"


def graph(operation, pixels, origin=(0, 0), source_format=None, **properties):
    """Numbers must be given as their property's type: 2.0 for a double."""
    named = {name.replace("_", "-"): value for name, value in properties.items()}
    source_format = source_format or ("Y u8" if pixels is None else format_of(pixels))
    return f"tessera:{operation}", named, pixels, source_format, origin


class Host:
    """`host.render (...)` calls that function of host.py."""

    def __init__(self, folder, registry="shipped", **environment):
        self.log = folder / "gegl.log"
        # Outside GIMP, the module uses OpenCL through the command.
        profile = command_environment(folder, registry)
        with self.log.open("wb") as log:
            self.process = subprocess.Popen(
                [sys.executable, HERE / "host.py"],
                env=profile | {"G_MESSAGES_DEBUG": "Tessera"} | environment,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
            )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.communicate()

    def __getattr__(self, name):
        def ask(*arguments):
            start = self.log.stat().st_size
            pickle.dump((name, arguments), self.process.stdin)
            self.process.stdin.flush()
            answered = self.process.stdout.peek(1)
            self.printed = self.log.read_bytes()[start:].decode(errors="replace")
            assert answered and not re.search("WARNING|CRITICAL", self.printed), self.printed
            self.devices = set(re.findall(r" ran on (.*)", self.printed))
            return pickle.load(self.process.stdout)

        return ask
