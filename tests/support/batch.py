"""The two ways to start a batch, and files to give it."""

import csv
import io
import os
import shutil
import subprocess
from types import SimpleNamespace

import numpy as np

from support import pictures
from support.gimp import named, scheme
from support.options import options_string
from support.paths import product
from support.profile import make_profile

COMMAND = product("command")
MAGENTA = (255, 0, 255)


def command_environment(folder, registry="shipped"):
    """A profile with the plug-in in it, and the command on the PATH."""
    environment = make_profile(folder, registry)
    (folder / "bin").mkdir()
    (folder / "bin" / "tessera").symlink_to(product("command", registry))
    return environment | {"PATH": f"{folder / 'bin'}{os.pathsep}{environment['PATH']}"}


def run_command(environment, folder, *words, program=None, **changes):
    program = program or shutil.which("tessera", path=environment["PATH"])
    return subprocess.run(
        [program, *words],
        cwd=folder,
        env=environment | {name: str(value) for name, value in changes.items()},
        capture_output=True,
        text=True,
        timeout=300,
    )


def run_procedure(gimp, name, options=None, **arguments):
    """plug-in-tessera-batch.  What was done must have run on the device asked for."""
    arguments = {"filter": name, "options": options_string(options or {})} | arguments
    if gimp.three:
        values = gimp.eval(
            f"(plug-in-tessera-batch #:run-mode RUN-NONINTERACTIVE {named(arguments)})"
        )
    else:
        text = scheme(options_string(arguments))
        values = gimp.eval(f"(plug-in-tessera-batch RUN-NONINTERACTIVE {text})")
    result = SimpleNamespace(
        **dict(zip(["done", "failed", "kept", "device", "report"], values, strict=True))
    )
    result.tally = (result.done, result.failed, result.kept)
    if result.done and (options or {}).get("device") in ("builtin", "opencl"):
        assert (result.device == "builtin") == (options["device"] == "builtin")
    return result


def parse_rows(text):
    return list(csv.DictReader(io.StringIO(text, newline="")))


def rows_of(tessera, command):
    """What a command of the manual prints, run by a shell as it is written."""
    result = tessera("-ec", command, program="sh")
    assert result.returncode == 0, result.stderr
    return parse_rows(result.stdout)


def read_rows(path):
    return parse_rows(path.read_bytes().decode("utf-8-sig"))


def counts(rows):
    return [(os.path.basename(row["file"]), int(row["count"])) for row in rows]


def listing(folder):
    """Every file below a folder, hidden ones too, but for the records of side files."""
    files = [p for p in folder.rglob("*") if not p.is_dir()]
    return sorted(str(p.relative_to(folder)) for p in files if not p.name.endswith("-records"))


def marked(count, side=20):
    """White, with that many magenta pixels."""
    pixels = np.full((side * side, 3), 255, np.uint8)
    pixels[:count] = MAGENTA
    return pixels.reshape(side, side, 3)


def write_marked(path, count, side=20):
    """OpenCV is not given the real name, which may be any bytes."""
    path.parent.mkdir(parents=True, exist_ok=True)
    written = pictures.write(path.parent / f".new{path.suffix.lower()}", marked(count, side))
    return written.rename(path)


def snapshot(folder):
    return {name: (folder / name).read_bytes() for name in listing(folder)}


def scans(folder, number, side=20):
    """00.png, 01.png and so on, with 1, 2, ... magenta pixels."""
    for i in range(number):
        write_marked(folder / f"{i:02}.png", i + 1, side)
    return folder
