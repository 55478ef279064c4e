"""Count Objects on screen."""

import numpy as np
from scipy import ndimage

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
    return [line.split()[1] for line in dialog.window.find(type="GtkTreeView").text.splitlines()]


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
        desktop.click(table.find(text="Pixels"))
        wait_for(lambda expected=expected: listed(dialog) == expected, "the rows to be sorted")
    dialog.use("Copy")
    assert [line[:5] for line in desktop.clipboard().splitlines()[1:4]] == [
        "2\t400",
        "3\t100",
        "1\t25\t",
    ]

    heading = table.find(text="Pixels").parent
    desktop.click(table, 30, heading.y - table.y + heading.height + 14)
    dialog.wait_for_preview(
        lambda shown: (shown == YELLOW).all(-1).any(), "a frame around the object"
    )
    shown = desktop.screenshot(dialog.preview())
    ys, xs = np.nonzero((shown == YELLOW).all(-1))
    inside = shown[ys.min() : ys.max(), xs.min() : xs.max()]
    assert (inside == 255).all(-1).mean() > 0.3 and np.ptp(xs) > 70
    dialog.close("Cancel")


def test_a_right_click_on_an_object_chooses_its_row(desktop):
    desktop.open(squares())
    dialog = objects_dialog(desktop).reset()
    dialog.wait_for_text("Objects: 3")
    dialog.settle()
    white = (desktop.screenshot(dialog.preview()) == 255).all(-1)
    # The middle of the largest square is the white point that is farthest from any other colour.
    y, x = np.unravel_index(
        ndimage.distance_transform_cdt(np.pad(white, 1)).argmax(), np.add(white.shape, 2)
    )
    desktop.click(dialog.preview(), x, y, button=3)
    dialog.wait_for_preview(lambda shown: (shown == YELLOW).all(-1).any(), "a frame around it")
    ys, xs = np.nonzero((desktop.screenshot(dialog.preview()) == YELLOW).all(-1))
    assert np.ptp(xs) > 70 and listed(dialog) == ["25", "400", "100"]
    dialog.close("Cancel")


def test_the_histograms_handles_set_the_limits(desktop):
    desktop.open(squares())
    dialog = objects_dialog(desktop).reset()
    dialog.wait_for_text("Objects: 3")
    sizes = next(w for w in dialog.window if "to set a limit" in (w.tooltip or ""))
    desktop.click(sizes, sizes.width // 2)
    dialog.wait_for_text("Rejected: 2 too small")
    desktop.click(sizes, sizes.width * 4 // 5)
    dialog.wait_for_text("Rejected: 2 too small, 1 too large")
    assert listed(dialog) == ["100"]
    dialog.close("Cancel")


def test_it_comes_back_to_a_corrected_selection_and_then_to_its_match(desktop):
    image, _ = desktop.open(squares())
    dialog = objects_dialog(desktop).reset()
    dialog.reach("Select the objects")
    if not dialog.field("Select the objects").active:
        desktop.keys("space")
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
