"""Follows docs/tutorial.md on screen, and then in a shell."""

import shlex
import shutil

import numpy as np

from support.batch import read_rows
from support.manual import commands
from support.paths import ROOT

REPLACE = 2
SHAPE = (303, 384)


def test_from_the_picture_to_the_table(desktop, tessera, tmp_path):
    gimp, file = desktop.gimp, tmp_path / "coins.png"
    shutil.copy(ROOT / "build-aux" / "demo" / "coins.png", file)
    image, _ = desktop.show(*gimp.load(file))
    dialog = desktop.open_entry("Count Objects").reset()
    dialog.wait_for_text("Objects: 24,")
    dialog.wait_for_text("There is no scale")
    dialog.click_pixel(SHAPE, 155, 51, button=3)
    dialog.wait_for_text("Objects: 23,")
    dialog.use("Undo")
    dialog.wait_for_text("Objects: 24,")
    dialog.close("Cancel")

    gimp.image_select_rectangle(image, REPLACE, 305, 35, 60, 20)
    dialog = desktop.open_entry("Set Scale").reset()
    dialog.type("True length", "30")
    dialog.select("Unit", "Millimeters")
    dialog.close()
    gimp.selection_none(image)

    dialog = desktop.open_entry("Count Objects").reset()
    dialog.wait_for_text("mm²")
    dialog.use("Table")
    dialog.save_table(tmp_path / "coins.csv")
    dialog.close()
    assert len(gimp.layers(image)) == 2

    assert tessera(*shlex.split(commands("tutorial")[0])[1:]).returncode == 0
    saved, printed = (read_rows(tmp_path / name) for name in ("coins.csv", "all.csv"))
    areas = [[float(row["area"]) for row in rows] for rows in (saved, printed)]
    np.testing.assert_allclose(*areas)
    # The first coin is an ellipse of 30 by 28 mm.
    np.testing.assert_allclose(areas[0][0], np.pi * 15 * 14, rtol=0.02)
    assert len(saved) == 24 and (tmp_path / "checks" / "coins.png").exists()
