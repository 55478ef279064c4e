"""Finds and watches the plug-in's process under a GIMP that a test started."""

import os
import re
import signal
import time
from pathlib import Path


def children(pid):
    try:
        tasks = list(Path(f"/proc/{pid}/task").iterdir())
        return [int(child) for task in tasks for child in (task / "children").read_text().split()]
    except OSError:  # it has just ended
        return []


def status(pid, field):
    """A field of a running process's status, or None."""
    try:
        found = re.search(rf"^{field}:\s*(\S+)", Path(f"/proc/{pid}/status").read_text(), re.M)
    except OSError:
        return None
    return found and found[1]


def wait_for_plug_in(gimp, patience=60):
    deadline = time.monotonic() + patience
    while time.monotonic() < deadline:
        for pid in children(gimp.process.pid):
            if status(pid, "Name") == "tessera" and status(pid, "VmHWM"):
                return pid
        time.sleep(0.002)
    raise TimeoutError("the plug-in did not start")


def peak_megabytes(pid):
    """Waits until the process ends, and returns the most memory that it held."""
    peak = 0
    while kilobytes := status(pid, "VmHWM"):
        peak = int(kilobytes)
        time.sleep(0.005)
    return peak * 1024 / 1e6


def wait_until_busy(gimp, seconds=1):
    """Returns the plug-in once it has computed for that long, and so is past starting up."""
    pid = wait_for_plug_in(gimp)
    while True:
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        if int(fields[11]) > seconds * os.sysconf("SC_CLK_TCK"):
            return pid
        time.sleep(0.02)


def kill_when_busy(gimp):
    os.kill(wait_until_busy(gimp), signal.SIGKILL)
