"""Scripts keep working: a procedure may only gain arguments, choices and values, at the end.

The snapshots beside this file are of what GIMP registered.  TESSERA_UPDATE_DOCS=1
records additions, and still refuses any other change.
"""

import json
import os
import re
from pathlib import Path

from support.gimp import Gimp

WORD = re.compile(r'"(?:[^"\\]|\\.)*"|[^\s()]+')


def describe_in_3(line):
    """Name, type, and then the range or choices and the default; no labels."""
    words = [word.strip('"') for word in WORD.findall(line)]
    kind, name, details = words[2], words[4], words[8:]
    if kind == "GimpParamChoice":
        details = [details[0], "of", *details[2::4]]
    elif kind not in ("GParamInt", "GParamDouble", "GParamBoolean", "GParamString"):
        details = []
    return " ".join([name, words[3], *details]).strip()


def describe_in_2(line):
    _, kind, name, _ = WORD.findall(line)
    return f"{name.strip(chr(34))} {kind}"


def registered(gimp):
    signatures = {}
    for block in (
        (gimp.folder / "profile" / "pluginrc").read_text(errors="replace").split("(proc-def ")
    ):
        if name := re.match(r'"(plug-in-tessera-[\w-]+)"', block):
            lines = re.findall(r"^\s*\(proc-arg .*", block, re.M)
            described = list(map(describe_in_3 if gimp.three else describe_in_2, lines))
            count = int(re.search(r"(\d+) \d+\s+\(proc-arg", block)[1])
            signatures[name[1]] = {"arguments": described[:count], "returns": described[count:]}
            if options := re.search(r'"Options and their defaults: (.*)"', block):
                signatures[name[1]]["options"] = options[1].split()
    return signatures


# The changelog has an upgrade step for each.
CHANGED_DEFAULTS = ("threshold", "most", "pages", "measure", "smooth", "flatten", "min-size")


def assert_keeps(now, snapshot, but=()):
    for name, parts in json.loads(snapshot.read_text()).items():
        for part, released in parts.items():
            for old, new in zip(released, now[name][part][: len(released)], strict=True):
                argument = re.match(r"[-\w]*", old)[0]
                assert (
                    new == old
                    or (" of " in old and new.startswith(old + " "))
                    or (argument in but and new.startswith(argument))
                ), name


def test_no_procedure_has_changed(tmp_path):
    with Gimp(tmp_path) as gimp:
        gimp.call("gimp-version")
    now = registered(gimp)
    snapshot = Path(__file__).with_name(f"signatures-{gimp.version[0]}.json")
    assert_keeps(now, snapshot.parent / "format-2" / snapshot.name, but=CHANGED_DEFAULTS)
    assert_keeps(now, snapshot)
    if os.environ.get("TESSERA_UPDATE_DOCS"):
        snapshot.write_text(json.dumps(now, indent=1, sort_keys=True) + "\n")
    assert json.loads(snapshot.read_text()) == now
