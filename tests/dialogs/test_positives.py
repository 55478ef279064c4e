"""Positive nuclei from two layers, and other conditions, on screen."""

import numpy as np
from skimage import measure

from support.batch import read_rows
from support.desktop import wait_for
from support.scenes import discs


def test_positives_are_counted_and_saved_in_six_actions(desktop, tmp_path):
    nuclei = discs()
    labels = measure.label(nuclei != nuclei[0, 0])
    stain = np.where(labels % 3 == 1, 200, 20 + labels).astype(np.uint8)
    image, layer = desktop.gimp.open(nuclei)
    desktop.gimp.add_layer(image, stain, "well A1_ph3.tif")
    if desktop.gimp.three:
        desktop.gimp.image_set_selected_layers(image, [layer])
    else:
        desktop.gimp.image_set_active_layer(image, layer)
    desktop.show(image, layer)
    # The actions: open, scroll, choose the layer, set the limit, Save Table, and name the file.
    dialog = desktop.open_entry("Count Objects").reset()
    dialog.reach("Intensities")
    desktop.keys("Down")
    dialog.wait_for_text("Drag a handle to set a limit. Mean of ph3:")
    histogram = dialog.with_tooltip("between the handles are positive")
    desktop.click(histogram, histogram.width * 2 // 5, 5)
    dialog.wait_for_text("Positive: 9 (")
    dialog.save_table(tmp_path / "t")
    rows = read_rows(tmp_path / "t.csv")
    assert [row["positive"] == "true" for row in rows] == [n % 3 == 1 for n in range(1, 26)]
    assert "Layer: well A1_ph3.tif" in dialog.texts()
    assert [text for text in dialog.texts() if "=" in text] == []

    dialog.reach("Keep only")
    desktop.keys("space")
    wait_for(lambda: len(desktop.look(dialog.process).children) > 1, "the list of columns")
    desktop.keys("Down", "Down", "Return")
    dialog.settle()
    desktop.run("xdotool", "type", "30")
    dialog.wait_for_text("Objects: 19,")
    desktop.click(dialog.with_tooltip("Do not measure this channel"))
    assert "“Keep only”" in dialog.wait_for_text("There is no column 'ph3_mean'")
    dialog.reset().close("Cancel")
