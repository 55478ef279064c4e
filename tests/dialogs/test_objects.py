"""Count Objects on screen."""

import numpy as np

from support.desktop import wait_for
from support.gimp import Code

YELLOW = (255, 255, 0)


def squares():
    """Of 25, 400, 100 and 4 pixels, in the order of their numbers."""
    pixels = np.zeros((60, 120), np.uint8)
    for top, left, side in [(5, 5, 5), (10, 40, 20), (40, 90, 10), (50, 10, 2)]:
        pixels[top : top + side, left : left + side] = 255
    return pixels


def objects_dialog(desktop):
    return desktop.open_entry("Count Objects")


def listed(dialog):
    if not dialog.window.find(type="GtkTreeView"):
        dialog.use("Table")
    return [row[1] for row in dialog.rows()]


def test_the_table_sorts_copies_and_shows_its_objects(desktop):
    desktop.open(squares())
    dialog = objects_dialog(desktop).reset()
    dialog.wait_for_text("Rejected: 1 too small")
    dialog.wait_for_preview(
        lambda shown: ((shown[..., 0] == 255) & (shown[..., 2] < 160)).any(), "the rejected one"
    )
    assert listed(dialog) == ["25", "400", "100"]
    table = dialog.window.find(type="GtkTreeView")
    for expected in (["25", "100", "400"], ["400", "100", "25"]):
        desktop.click(table.find(text="Area (px)"))
        wait_for(lambda expected=expected: listed(dialog) == expected, "the rows to be sorted")
    dialog.select("Histogram of", "X (px)")
    dialog.use("Copy")
    assert [line[:5] for line in desktop.clipboard().splitlines()[1:4]] == [
        "2\t400",
        "3\t100",
        "1\t25\t",
    ]

    heading = table.find(text="Area (px)").parent
    desktop.click(table, 30, heading.y - table.y + heading.height + 14)
    dialog.wait_for_preview(
        lambda shown: (shown == YELLOW).all(-1).any(), "a frame around the object"
    )
    shown = desktop.screenshot(dialog.preview())
    ys, xs = np.nonzero((shown == YELLOW).all(-1))
    inside = shown[ys.min() : ys.max(), xs.min() : xs.max()]
    assert (inside == 255).all(-1).mean() > 0.3 and np.ptp(xs) > 70
    dialog.close("Cancel")


def test_limits_are_dragged_or_typed_in_the_unit(desktop):
    desktop.open(squares())
    dialog = objects_dialog(desktop).reset()
    dialog.wait_for_text("Objects: 3")
    sizes = dialog.with_tooltip("The sizes of all matching")
    desktop.click(sizes, sizes.width // 2)
    dialog.wait_for_text("Rejected: 2 too small")
    desktop.click(sizes, sizes.width * 4 // 5)
    dialog.wait_for_text("Rejected: 2 too small, 1 too large")
    dialog.type("Pixel size", "0.5um")
    dialog.wait_for_text("Objects: 1, with 25 µm²")
    desktop.click(dialog.with_tooltip("The minimum size, in the unit"))
    desktop.keys("ctrl+a")
    desktop.run("xdotool", "type", "6.25")
    dialog.wait_for_text("Objects: 2")
    assert dialog.field("Minimum size").text == "25"
    assert listed(dialog) == ["6.25", "25.00"] and "Area (µm²)" in dialog.texts()
    dialog.close("Cancel")


def test_it_comes_back_to_a_corrected_selection_and_then_to_its_match(desktop):
    image, _ = desktop.open(squares())
    dialog = objects_dialog(desktop).reset()
    dialog.use("Select the objects")
    dialog.close()
    desktop.gimp.image_select_rectangle(image, Code("CHANNEL-OP-SUBTRACT"), 45, 0, 1, 60)
    dialog = objects_dialog(desktop)
    dialog.wait_for_text("Objects: 4")
    assert listed(dialog) == ["25", "100", "280", "100"]
    dialog.close()

    desktop.open(squares())
    dialog = objects_dialog(desktop)
    dialog.wait_for_text("Objects: 3")
    dialog.close("Cancel")
