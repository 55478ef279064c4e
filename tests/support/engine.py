"""Talks to tests/driver.c, which runs the engine with no GIMP."""

import ast
import os
import shlex
import subprocess
from types import SimpleNamespace

import numpy as np
import pytest

from support.options import options_string
from support.paths import BUILD

# TESSERA_TEST_DEVICE is "opencl" or "gpu".  The second makes the tests of OpenCL insist on a GPU.
OPENCL = os.environ.get("TESSERA_TEST_DEVICE", "opencl")
DEPTHS = {np.dtype(np.uint8): 8, np.dtype(np.uint16): 16, np.dtype(np.float32): 32}


def through_opencl(*values):
    """A test's parameters with which it loads an OpenCL driver."""
    return pytest.param(*values, marks=pytest.mark.opencl)


def on_request(*paths):
    """Paths through OpenCL, if TESSERA_TEST_DEVICE asks for them.  Compiling takes minutes."""
    return [through_opencl(path) for path in paths if "TESSERA_TEST_DEVICE" in os.environ]


class EngineError(Exception):
    def __init__(self, reply):
        super().__init__(reply.error)
        self.reply = reply


def decoded(value):
    if isinstance(value, list):
        return [decoded(item) for item in value]
    return value.decode(errors="replace") if isinstance(value, bytes) else value


class Driver:
    """One driver process.  TESSERA_DRIVER gives another command to start it."""

    def __init__(self, prepare=None, **environment):
        command = shlex.split(os.environ.get("TESSERA_DRIVER", "")) or [BUILD / "tests" / "driver"]
        self.process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            preexec_fn=prepare,
            env=os.environ | {name: str(value) for name, value in environment.items()},
        )

    def __enter__(self):
        return self

    def __exit__(self, kind, *_):
        self.process.stdin.close()
        status = self.process.wait()
        self.process.stdout.close()
        assert kind or status == 0, f"the driver exited with {status}"

    def ask(self, request, *arrays):
        line = options_string(request).replace("\\", "\\\\").replace("\n", "\\n")
        self.process.stdin.write(line.encode(errors="surrogateescape") + b"\n")
        for array in arrays:
            self.process.stdin.write(np.ascontiguousarray(array).data)
        self.process.stdin.flush()
        line = self.process.stdout.readline()
        if not line:
            raise ChildProcessError(f"the driver died with {self.process.wait()}")
        fields = ast.literal_eval(line.decode())
        reply = SimpleNamespace(**{k.replace("-", "_"): decoded(v) for k, v in fields.items()})
        if "error" in fields:
            raise EngineError(reply)
        return reply

    def run(self, name, pixels, *, out=0, mask=None, area=None, setup=None, **options):
        """Runs a filter.  `out` is the result's channels; `setup` is for the driver itself."""
        height, width, channels = np.atleast_3d(pixels).shape
        request = dict(filter=name, options=options_string(options), width=width, height=height)
        request |= dict(depth=DEPTHS[pixels.dtype], channels=channels, out_channels=out)
        request |= dict(
            zip(["area_x", "area_y", "area_width", "area_height"], area or (), strict=False)
        )
        request |= dict(masked=mask is not None) | (setup or {})
        reply = self.ask(request, pixels, *([] if mask is None else [mask]))
        if out:
            data = self.process.stdout.read(int(np.prod(reply.shape)) * pixels.itemsize)
            result = np.frombuffer(data, pixels.dtype).reshape(reply.shape)
            reply.pixels = result[..., 0] if out == 1 else result
        return reply


class Path:
    """A device and its tuning.  Every run asserts that this device ran it."""

    def __init__(self, driver, device, kinds, **setup):
        self.driver, self.device, self.kinds, self.setup = driver, device, kinds, setup

    def run(self, name, pixels, setup=None, **keywords):
        setup = self.setup | (setup or {})
        reply = self.driver.run(name, pixels, setup=setup, device=self.device, **keywords)
        assert reply.kind in self.kinds
        assert (reply.device == "builtin") == (self.device == "builtin")
        return reply


def open_path(driver, name):
    kinds = ["gpu"] if OPENCL == "gpu" else ["cpu", "gpu", "accelerator"]
    return {
        "builtin": Path(driver, "builtin", ["builtin"]),
        "older": Path(driver, "builtin", ["builtin"], step_down=1),
        "baseline": Path(driver, "builtin", ["builtin"], step_down=2),
        "opencl": Path(driver, OPENCL, kinds),
        # The kernels as a GPU gets them, on whatever OpenCL device there is.
        "gpu-shape": Path(driver, OPENCL, kinds, gpu_shape=True, group=16, rows=3),
    }[name]
