"""What a build with sanitizers needs of the processes that run it."""

import functools
import json
import subprocess

from support.paths import BUILD, ROOT


@functools.cache
def sanitizers():
    """Such as {"address", "undefined"}; empty for an ordinary build."""
    described = BUILD / "meson-info" / "intro-buildoptions.json"
    options = json.loads(described.read_text()) if described.exists() else []
    value = next((option["value"] for option in options if option["name"] == "b_sanitize"), [])
    return set(value.split(",") if isinstance(value, str) else value) - {"none"}


def reporting_to(folder):
    """The environment in which a finding ends the process, and leaves a report in the folder."""
    common = f"halt_on_error=1:log_path={folder}/report"
    return {
        # The compiler in an OpenCL driver puts a signal stack of its own in the place of ASan's.
        "ASAN_OPTIONS": f"{common}:use_sigaltstack=0",
        "UBSAN_OPTIONS": f"{common}:print_stacktrace=1",
        # It sees only half of what GLib does with its own recursive locks.
        "TSAN_OPTIONS": f"{common}:report_mutex_bugs=0:suppressions={ROOT / '.ci' / 'races.txt'}",
        "LSAN_OPTIONS": f"suppressions={ROOT / '.ci' / 'leaks.txt'}:print_suppressions=0",
    }


def for_hosts():
    """The environment of GIMP, or of another program that loads the GEGL module."""
    if "address" not in sanitizers():
        return {}
    runtime = subprocess.check_output(["cc", "-print-file-name=libasan.so"], text=True).strip()
    # GIMP and its libraries leave much to the end of the process, so leaks say nothing here.
    return {"LD_PRELOAD": runtime, "LSAN_OPTIONS": "detect_leaks=0"}


def preloading(library):
    """The environment that loads a library into our program.  ASan must come first."""
    return {"LD_PRELOAD": f"{for_hosts().get('LD_PRELOAD', '')} {library}".strip()}
