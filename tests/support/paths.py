"""Where the tests find what they run and read."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("TESSERA_BUILD", ROOT / "build")).resolve()
# Published test data that is not part of the project; tests skip without it.
OUTSIDE_DATA = Path(os.environ.get("TESSERA_TEST_DATA", ROOT.parent / "shared" / "data"))


def outside_file(name):
    if not (OUTSIDE_DATA / name).exists():
        pytest.skip(f"{name} is not in {OUTSIDE_DATA}")
    return OUTSIDE_DATA / name


def product(part, registry="shipped"):
    """The "plug-in", the "module" or the "command", built with that registry's filters."""
    shipped = {"plug-in": "gimp/tessera", "module": "gegl/tessera.so", "command": "command/tessera"}
    if registry == "shipped":
        return BUILD / "plug-in" / shipped[part]
    return BUILD / "tests" / f"{registry}-{part}{Path(shipped[part]).suffix}"
