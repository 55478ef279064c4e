"""Made format-1/, and is kept to show how.  That folder must never be made again.

With TESSERA_BUILD naming a build of commit 8d40efa for GIMP 3.0:

    PYTHONPATH=tests python3 tests/compat/record.py
"""

import json
import shutil
import tempfile
from functools import partial
from pathlib import Path

from PIL import Image

from compat import cases
from compat.cases import RECORDED
from live.client import Host
from support import pictures
from support.batch import command_environment, run_command
from support.desktop import Desktop, build_probe
from support.gimp import Code, Gimp
from support.live_filters import append_filter


def record_scans():
    (RECORDED / "scans").mkdir()
    for name, top in [("a.png", 70), ("b, é.png", 250)]:
        pixels = pictures.photograph()[top : top + 64, 170:266]
        Image.fromarray(pixels).save(RECORDED / "scans" / name, dpi=(254, 254))


def record_batches(folder):
    tessera = partial(run_command, command_environment(folder), cases.copy_scans(folder / "desk"))
    for command in cases.COMMANDS:
        assert tessera(*command.split()).returncode == 0
    shutil.copytree(folder / "desk", RECORDED / "batches", ignore=shutil.ignore_patterns("scans"))
    return {name: cases.options_of(tessera, name) for name in cases.DIALOGS}


def record_live_filters(gimp, filters=cases.LIVE_FILTERS, folder=RECORDED):
    image, plain = gimp.load(cases.PICTURE)
    gimp.layer_add_alpha(plain)
    for operation, properties in reversed(filters):
        layer = gimp.layer_copy(plain)
        gimp.image_insert_layer(image, layer, 0, 0)
        append_filter(gimp, layer, f"tessera:{operation}", **properties)
    gimp.image_remove_layer(image, plain)
    gimp.xcf_save(Code("RUN-NONINTERACTIVE"), image, folder / "live-filters.xcf")
    return cases.shown_alone(gimp, image)


def record_dialogs(folder):
    with Desktop(folder, build_probe(folder)) as desktop, desktop.test():
        desktop.show(*desktop.gimp.load(cases.PICTURE))
        dialog = desktop.open_dialog("Filters", "Tessera", "Compute Devices")
        dialog.select("Dialogs start with", "Built-in path")
        dialog.close()
        for title, entries, _ in cases.DIALOGS.values():
            dialog = desktop.open_dialog("Filters", "Tessera", title)
            if title == "Count Color":
                dialog.reset()
            for label, value in entries.items():
                if value is True:
                    dialog.use(label)
                else:
                    (dialog.select if isinstance(value, str) else dialog.type)(label, str(value))
            dialog.use("Save Settings")
            dialog.close()
    kept = RECORDED / "profile"
    shutil.copytree(folder / "profile" / "plug-in-settings", kept / "plug-in-settings")
    shutil.copy(folder / "profile" / "tessera.ini", kept)


def main():
    with tempfile.TemporaryDirectory() as name:
        batches, gimps, gegl, dialogs = (Path(tempfile.mkdtemp(dir=name)) for _ in range(4))
        record_scans()
        answers = {"options": record_batches(batches)}
        with Gimp(gimps) as gimp:
            answers["calls"] = {
                cases.name_of(*call): cases.answer(gimp, *call, turn)
                for turn, call in enumerate(cases.CALLS)
            }
            answers["live filters"] = record_live_filters(gimp)
        with Host(gegl) as host:
            answers["operations"] = {
                name: host.describe_properties(f"tessera:{name}") for name, _ in cases.LIVE_FILTERS
            }
        record_dialogs(dialogs)
    (RECORDED / "answers.json").write_text(json.dumps(answers, indent=1) + "\n")


if __name__ == "__main__":
    main()
