"""Positive nuclei from two layers, on screen."""

import numpy as np
from skimage import measure

from support.scenes import discs


def test_a_layer_is_chosen_and_the_limit_is_dragged(desktop):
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
    dialog = desktop.open_entry("Count Objects").reset()
    dialog.reach("Intensities")
    desktop.keys("Tab", "Down")
    dialog.wait_for_text("Drag a handle to set a limit of ph3_mean")
    assert dialog.field("Intensities").text == "ph3='layer:well A1_ph3.tif'"

    dialog.reach("Select the objects")
    dialog.wait_for_size()
    label = next(w for w in dialog.window if w.text and w.text.startswith("Drag a handle"))
    histogram = label.parent.find(type="GtkDrawingArea")
    desktop.click(histogram, histogram.width * 2 // 5, 5)
    dialog.wait_for_text(f"Positive: {len(range(1, labels.max() + 1, 3))} (")
    assert dialog.field("Positive if").text.startswith("ph3_mean>=")
    dialog.reset().close("Cancel")
