"""Typing numbers and paths, and dragging sliders."""

import numpy as np
from skimage import data

from support import drawings
from support.scenes import discs


def test_auto_can_be_typed_and_stepped_down_to(desktop):
    pixels = discs()
    pixels[1, 1:3] = pixels.max()
    desktop.open(pixels)
    dialog = desktop.open_entry("Count Objects").reset()
    for text, keys in [("auto", ["Tab"]), ("0", ["Down", "Tab"]), ("", ["Tab"])]:
        dialog.type("Minimum size", "1")
        dialog.wait_for_text("Objects: 26,")
        dialog.type("Minimum size", text, leave=False)
        desktop.keys(*keys)
        dialog.wait_for_text("Objects: 25,")
        assert dialog.field("Minimum size").text == "auto"
    dialog.close("Cancel")


def test_a_step_up_from_auto_starts_at_what_was_chosen(desktop):
    ring = drawings.broken_outline(8, 3, np.random.default_rng(1))
    desktop.open(drawings.photographed((ring, (25, 25, 35))))
    dialog = desktop.open_entry("Flats").reset()
    dialog.settle()
    chosen = int(dialog.wait_for_text("Widest gap: ").split("Widest gap: ")[1].split()[0])
    dialog.reach("Widest gap")
    desktop.keys("Up")
    dialog.wait_for_text(f"Widest gap: {chosen + 1} ")
    dialog.type("Widest gap", "auto")
    dialog.wait_for_text(f"Widest gap: {chosen} ")
    dialog.type("Widest gap", "1")
    dialog.wait_for_text("Widest gap: 1 ")
    dialog.close("Cancel")


def test_the_sliders_of_a_walk_reach_its_presets(desktop):
    desktop.open(data.astronaut()[::4, ::4])
    dialog = desktop.open_entry("Random Walk").reset()
    dialog.type("Steps", "10")
    dialog.type("Walkers", "1000")
    slider = dialog.scroll_to(next(w for w in dialog.field("Walkers").parent if "Scale" in w.type))
    middle = (slider.width // 2, slider.height // 2)
    desktop.drag(slider, middle, (middle[0] + slider.width // 10, middle[1]))
    dialog.settle()
    assert 2000 < int(dialog.field("Walkers").text) < 20000
    dialog.close("Cancel")


def test_a_path_in_the_home_folder_stays_as_it_is_typed(desktop):
    desktop.open(discs())
    dialog = desktop.open_entry("Count Color").reset()
    dialog.type("CSV file", "~/t.csv")
    assert dialog.field("CSV file").text == "~/t.csv"
    dialog.close("Cancel")


def test_ok_is_grey_if_the_unit_needs_a_scale(desktop):
    desktop.open(discs())
    dialog = desktop.open_entry("Count Color").reset()
    dialog.select("Unit", "Hectares")
    dialog.wait_for_text("states no scale")
    assert not dialog.field("OK").sensitive
    dialog.close("Cancel")
