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
    assert dialog.field("Region").text == "dish" and dialog.field("Side").text == "Below"
    assert summary in dialog.texts()
    dialog.close("Cancel")


def test_a_region_and_its_grid_are_dragged_into_place(desktop):
    desktop.open(discs())
    dialog = desktop.open_entry("Count Color").reset()
    dialog.type("Region", "rect:30,30,240,240")
    dialog.type("Grid", "2x3")
    wait_for(lambda: dialog.window.find(type="GtkTreeView"), "the list of regions")
    dialog.wait_for_text("of 57600 pixels")
    dialog.wait_for_size()

    view = dialog.preview()
    zoom = min(view.width, view.height) / 300
    middle = np.array([view.x + view.width / 2, view.y + view.height / 2])
    for start, end in [((270, 270), (210, 150)), ((120, 90), (150, 180))]:
        start, end = (
            np.round(middle + zoom * np.subtract(p, 150)).astype(int) for p in (start, end)
        )
        moves = ["mousemove", *start, "mousedown", 1, "mousemove", *end, "sleep", 0.1, "mouseup", 1]
        desktop.run("xdotool", *moves)
        dialog.settle()
    kind, numbers = dialog.field("Region").text.split(":")
    assert kind == "rect"
    np.testing.assert_allclose(list(map(int, numbers.split(","))), [60, 120, 180, 120], atol=3)
    rows = dialog.window.find(type="GtkTreeView").text.splitlines()
    assert [row.split()[0] for row in rows] == ["A1", "A2", "A3", "B1", "B2", "B3"]
    dialog.reset().close("Cancel")
