"""A build for Windows, run under Wine.  .ci/check-windows prepares what this expects.

Each of the build's programs has a script beside it, of the name that it has on Linux, which starts
it.  Scripts on the PATH do the same for GIMP.
"""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

from support.paths import BUILD

HELPER = BUILD / "tests" / "helper"
IS_WINDOWS = HELPER.with_suffix(".exe").exists()
# The folder that the zip holds, and the one in which GIMP is installed.
DOWNLOAD = Path(os.environ.get("TESSERA_WINDOWS_DOWNLOAD", ""))
GIMP = Path(os.environ.get("TESSERA_WINDOWS_GIMP", ""))


def for_windows(path):
    """Wine has the whole file system as the drive Z."""
    return "Z:" + str(path).replace("/", "\\")


def wine(*words, **keywords):
    """Runs a program of Windows to its end."""
    keywords = dict(capture_output=True, text=True, timeout=300) | keywords
    return subprocess.run(["wine", *words], **keywords)


def drives():
    """Each link in this folder is a drive, and each folder in its unc/ is a server."""
    return Path(os.environ["WINEPREFIX"]) / "dosdevices"


@contextmanager
def held_open(path):
    """As Excel holds a file: other programs can read it, and can do nothing else to it."""
    command = [HELPER, "hold", for_windows(path)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        assert holder.stdout.readline() == b"holding\n"
        yield
