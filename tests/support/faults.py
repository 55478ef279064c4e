"""Environments in which OpenCL is missing, or goes wrong."""

import hashlib
import os
from pathlib import Path

from support.paths import BUILD


def faulty(folder, fault, after=0):
    """A GPU with the given fault of tests/faults/icd.c, and a cache of its own in `folder`."""
    (folder / "vendors").mkdir(exist_ok=True)
    (folder / "vendors" / "faulty.icd").write_text(f"{BUILD / 'tests' / 'libfaulty-icd.so'}\n")
    return {
        "OCL_ICD_VENDORS": folder / "vendors",
        "FAULT_DRIVER": Path("/etc/OpenCL/vendors/pocl.icd").read_text().strip(),
        "FAULT": fault,
        "FAULT_AFTER": after,
        "XDG_CACHE_HOME": folder / "cache",
    }


def believe_slow(folder, name):
    """Has `auto` remember the built-in path as so slow that it waits for a GPU on any machine."""
    history = folder / "cache" / "tessera" / "history"
    history.mkdir(parents=True)
    for size in range(-8, 8):
        key = f"{name} {size} builtin {len(os.sched_getaffinity(0))}"
        (history / hashlib.md5(key.encode()).hexdigest()).write_text("1e12")


def without_driver(folder):
    (folder / "empty").mkdir()
    return {"OCL_ICD_VENDORS": folder / "empty"}


def without_library(folder):
    (folder / "lib").mkdir()
    (folder / "lib" / "libOpenCL.so.1").write_text("This is no library.")
    return {"LD_LIBRARY_PATH": folder / "lib"}
