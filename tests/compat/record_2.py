"""Made format-2/, and is kept to show how.  That folder must never be made again.

With TESSERA_BUILD naming a build of commit 33344d6 for GIMP 3.0:

    PYTHONPATH=tests python3 tests/compat/record_2.py

The signatures in it are that commit's tests/compat/signatures-*.json.
"""

import json
import shutil
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

from compat import cases, cases_2
from compat.cases_2 import RECORDED
from compat.record import record_live_filters
from live.client import Host
from support import pictures
from support.batch import command_environment, run_command
from support.desktop import Desktop, build_probe
from support.gimp import Code, Gimp


def record_scans():
    (RECORDED / "scans").mkdir(parents=True)
    y, x = np.mgrid[:120, :160]
    gray = 30 + x / 8 + 150 * ((y % 40 - 20) ** 2 + (x % 40 - 20) ** 2 < 140)
    discs = np.dstack([gray, gray * 0.8, gray * 0.7]).astype(np.uint8)
    Image.fromarray(discs).save(cases_2.PICTURE, dpi=(254, 254))
    Image.fromarray(discs[:40, :40]).save(RECORDED / "disc.png")
    face = pictures.photograph()[70:134, 170:266]
    Image.fromarray(face).save(RECORDED / "scans" / "=face; é.png", dpi=(300, 300))
    noise = np.random.default_rng(1).normal(100, 8, (64, 64))
    Image.fromarray(noise.astype(np.uint8)).save(cases_2.NOISE)


def record_batches(folder):
    desk = cases_2.copy_scans(folder / "desk")
    tessera = partial(run_command, command_environment(folder), desk)
    for command, _ in cases_2.COMMANDS:
        assert tessera(*command.split()).returncode == 0
    inputs = shutil.ignore_patterns("scans", "disc.png")
    shutil.copytree(desk, RECORDED / "batches", ignore=inputs)
    return {name: cases.options_of(tessera, name) for name in ("objects", "ink", "find", "walk")}


def record_scale(gimp):
    image, layer = gimp.load(cases_2.PICTURE)
    gimp.set_scale(image, layer, length=1, pixels=10)
    gimp.image_scale(image, 320, 240)
    gimp.xcf_save(Code("RUN-NONINTERACTIVE"), image, RECORDED / "scale.xcf")


def record_dialogs(folder):
    with Desktop(folder, build_probe(folder)) as desktop, desktop.test():
        desktop.show(*desktop.gimp.load(cases_2.PICTURE))
        for title, entries, _ in cases_2.DIALOGS.values():
            dialog = desktop.open_entry(title).reset()
            dialog.expand()
            for label, value in entries.items():
                (dialog.select if label == "Match by" else dialog.type)(label, str(value))
            dialog.save_preset("mine")
            dialog.close()
    shutil.copytree(folder / "profile/plug-in-settings", RECORDED / "profile/plug-in-settings")
    shutil.copy(folder / "profile" / "tessera.ini", RECORDED / "profile")
    shutil.copytree(folder / "config" / "tessera", RECORDED / "config" / "tessera")


def main():
    with tempfile.TemporaryDirectory() as name:
        batches, gimps, gegl, dialogs = (Path(tempfile.mkdtemp(dir=name)) for _ in range(4))
        record_scans()
        answers = {"options": record_batches(batches)}
        with Gimp(gimps) as gimp:
            answers["calls"] = {
                cases.name_of(*call): cases.answer(gimp, *call, turn)
                for turn, call in enumerate(cases_2.CALLS)
            }
            answers["live filters"] = record_live_filters(gimp, cases_2.LIVE_FILTERS, RECORDED)
            record_scale(gimp)
        with Host(gegl) as host:
            answers["operations"] = {
                name: host.describe_properties(f"tessera:{name}")
                for name, _ in cases_2.LIVE_FILTERS
            }
        record_dialogs(dialogs)
    (RECORDED / "answers.json").write_text(json.dumps(answers, indent=1) + "\n")


if __name__ == "__main__":
    main()
