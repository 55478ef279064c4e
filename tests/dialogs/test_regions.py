"""Choices and regions on screen."""

import numpy as np

from support import photographs
from support.desktop import wait_for
from support.scenes import discs


def test_one_click_keeps_what_was_chosen(desktop):
    pixels, number = photographs.dish(100)
    desktop.open(pixels)
    dialog = desktop.open_entry("Count Objects").reset()
    assert "Region: Round dish" in dialog.wait_for_text("Chosen from the picture")
    summary = dialog.wait_for_text(f"Objects: {number},")
    dialog.use("Keep These Choices")
    wait_for(lambda: "Keep These Choices" not in dialog.texts(), "nothing to be left to choose")
    assert dialog.field("Region").text == "Round dish"
    assert dialog.field("Objects are").text.startswith("Darker")
    assert summary in dialog.texts()
    dialog.close("Cancel")


def test_a_region_and_its_grid_are_dragged_into_place(desktop):
    desktop.open(discs())
    dialog = desktop.open_entry("Count Color").reset()
    dialog.settle()
    dialog.select("Region", "Rectangle")
    dialog.type("Grid", "2x3")
    dialog.wait_for_text("of 57600 pixels")
    for start, end in [((270, 270), (210, 150)), ((120, 90), (150, 180))]:
        dialog.drag_pixels(discs().shape, start, end)
    dialog.settle()
    place = dialog.with_tooltip("The region's bounds")
    numbers = [int(w.text) for w in place if w.type == "GtkEntry"]
    np.testing.assert_allclose(numbers, [60, 120, 180, 120], atol=3)
    rows = dialog.window.find(type="GtkTreeView").text.splitlines()
    assert [row.split()[0] for row in rows] == ["A1", "A2", "A3", "B1", "B2", "B3"]
    dialog.reset().close("Cancel")


def test_nudging_a_handle_corrects_nothing_and_the_table_moves_nothing(desktop):
    desktop.open(discs())
    dialog = desktop.open_entry("Count Objects").reset()
    dialog.settle()
    dialog.select("Region", "Rectangle")
    dialog.settle()
    x, y = dialog.place(discs().shape, 30, 150)
    desktop.drag(dialog.preview(), (x + 5, y - 5), (x + 3, y - 5))
    dialog.settle()
    assert not dialog.field("Undo").sensitive
    left = next(w for w in dialog.with_tooltip("The region's bounds") if w.type == "GtkEntry")
    assert left.text in ("28", "29")
    dialog.use("Table")
    assert dialog.window.find(type="GtkTreeView").chosen == -1
    dialog.reset().close("Cancel")
