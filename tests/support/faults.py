"""Environments in which OpenCL is missing, or goes wrong."""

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
        # PoCL's own cache stays where it is, which saves compiling again.
        "POCL_CACHE_DIR": Path.home() / ".cache" / "pocl" / "kcache",
    }


def without_driver(folder):
    (folder / "empty").mkdir()
    return {"OCL_ICD_VENDORS": folder / "empty"}


def without_library(folder):
    (folder / "lib").mkdir()
    (folder / "lib" / "libOpenCL.so.1").write_text("This is no library.")
    return {"LD_LIBRARY_PATH": folder / "lib"}
