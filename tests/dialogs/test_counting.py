"""Picking colours, and the figures beside the preview."""

import numpy as np

from support.colorimetry import adobe_rgb_profile
from support.desktop import wait_for
from support.gimp import Code

ORANGE, BLUE = (250, 120, 10), (18, 52, 86)
SHAPE = (30, 40)


def flag(scale=1):
    """40x30: ten blue columns, a blue that differs by 3, and 29 orange columns."""
    pixels = np.full((30, 40, 3), ORANGE, np.uint8)
    pixels[:, :10] = BLUE
    pixels[:, 10] = (21, 52, 86)
    return pixels.repeat(scale, 0).repeat(scale, 1)


def click_column(dialog, x):
    dialog.click_pixel(SHAPE, x, 15)


def shows(dialog, shown, columns):
    return np.array([shown[dialog.place(SHAPE, x, 15)[::-1]] for x in columns], int)


def count_dialog(desktop):
    return desktop.open_entry("Count Color")


def test_picking_and_the_figures_of_the_whole_layer(desktop):
    gimp = desktop.gimp
    image, _ = desktop.open(flag(30))
    gimp.image_set_resolution(image, 254, 254)
    dialog = count_dialog(desktop).reset()
    dialog.wait_for_text("0 of 1080000 pixels")
    dialog.use("Scanned at 254 ppi")
    click_column(dialog, 3)
    dialog.wait_for_text("270000 of 1080000 pixels\n25.00%, 2700 mm²")
    assert "#123456" in dialog.texts()
    highlighted = np.array([(0, 255, 0), np.array(ORANGE) / 2])
    dialog.wait_for_preview(
        lambda shown: np.abs(shows(dialog, shown, [3, 33]) - highlighted).max() <= 1, "green"
    )

    # With only a part in view.
    desktop.click(dialog.window.find(tooltip="Show actual pixels"))
    dialog.wait_for_text("100%")
    dialog.type("Tolerance", "3")
    dialog.wait_for_text("297000 of 1080000 pixels\n27.50%, 2970 mm²")
    dialog.use("Copy")
    heading, row = (line.split("\t") for line in desktop.clipboard().splitlines())
    assert heading[:5] == ["color", "count", "total", "percent", "area_cm2"]
    assert row[:5] == ["#123456", "297000", "1080000", "27.5", "29.7"]
    assert dict(zip(heading, row, strict=True))["scale_from"] == "resolution"
    dialog.close()
    name = gimp.item_get_name(gimp.layers(image)[0])
    assert name == "#123456: 297000 of 1080000 pixels, 27.50%, 2970 mm²"


def test_it_starts_from_the_foreground_unless_that_is_as_it_was(desktop):
    gimp = desktop.gimp
    desktop.open(flag())
    gimp.context_set_foreground(ORANGE)
    dialog = count_dialog(desktop)
    assert "#fa780a" in dialog.texts()
    click_column(dialog.reset(), 3)
    dialog.wait_for_text("300 of 1200")
    dialog.expand()
    dialog.select("Result", "Numbers only")
    dialog.close()
    message = wait_for(lambda: desktop.look().find(type="GimpErrorDialog"), "the figures")
    assert any("300 of 1200 pixels" in w.text for w in message if w.text)
    desktop.click(message.find(text="OK"))

    dialog = desktop.open_dialog("Filters", "Re-Show")
    dialog.wait_for_text("300 of 1200")
    assert "Numbers only" in dialog.texts()
    dialog.use("Foreground")
    dialog.wait_for_text("870 of 1200")
    dialog.close("Cancel")


def test_ranges_and_a_selection_made_meanwhile(desktop):
    gimp = desktop.gimp
    image, _ = desktop.open(flag())
    dialog = count_dialog(desktop).reset()
    dialog.select("Match by", "Range of RGB")
    click_column(dialog, 3)
    dialog.wait_for_text("330 of 1200")
    dialog.select("Match by", "Range of hue, saturation and value")
    click_column(dialog, 33)
    dialog.wait_for_text("870 of 1200")

    desktop.run("xdotool", "search", "--onlyvisible", "--name", "GIMP$", "windowfocus")
    wait_for(lambda: not dialog.window.active, "the dialog to lose the focus")
    gimp.image_select_rectangle(image, Code("CHANNEL-OP-REPLACE"), 5, 0, 10, 10)
    dialog.focus()
    dialog.wait_for_text("40 of 100")
    dialog.close("Cancel")


def test_the_foreground_and_the_picker_match_in_another_color_space(desktop, tmp_path):
    gimp = desktop.gimp
    image, layer = desktop.open(np.full((30, 40, 3), (0, 255, 0), np.uint8))
    path = tmp_path / "wide.icc"
    path.write_bytes(adobe_rgb_profile())
    gimp.image_set_color_profile_from_file(image, path if gimp.three else path.as_uri())
    gimp.context_set_foreground((200, 52, 86))
    gimp.image_select_rectangle(image, Code("CHANNEL-OP-REPLACE"), 0, 0, 10, 30)
    gimp.drawable_edit_fill(layer, Code("FILL-FOREGROUND"))
    gimp.selection_none(image)
    assert gimp.run("count", image, layer, color="#c83456", target="none").count == 0

    dialog = count_dialog(desktop).reset()
    dialog.use("Foreground")
    dialog.wait_for_text("300 of 1200")
    dialog.expand()
    dialog.select("Color numbers", "sRGB, converted like paint")
    dialog.wait_for_text("0 of 1200 pixels\n0%")
    dialog.press("Foreground")
    dialog.wait_for_text("300 of 1200")
    # sRGB has no such green.
    click_column(dialog, 33)
    dialog.wait_for_text("900 of 1200")
    dialog.close("Cancel")


def test_the_palette_table(desktop):
    gimp = desktop.gimp
    image, _ = desktop.open(flag())
    gimp.image_set_resolution(image, 25.4, 25.4)
    dialog = desktop.open_entry("Count Palette").reset()
    dialog.use("Scanned at 25.4 ppi")

    def table():
        dialog.settle()
        return [row.split() for row in dialog.window.find(type="GtkTreeView").text.splitlines()]

    assert table() == [
        ["#fa780a", "870", "870", "72.50%", "36"],
        ["#123456", "300", "300", "25.00%", "13"],
        ["#153456", "30", "30", "2.50%", "2"],
        ["Other", "0", "0", "0%"],
    ]
    assert "Area (mm²)" in dialog.texts()
    view = dialog.window.find(type="GtkTreeView")
    wait_for(lambda: {ORANGE, BLUE} <= set(map(tuple, desktop.screenshot(view).reshape(-1, 3))))

    click_column(dialog, 3)
    wait_for(lambda: dialog.field("Color list").text == "#123456", "the picked colour")
    dialog.type("Tolerance", "3")
    assert [row[:2] for row in table()] == [["#123456", "330"], ["Other", "870"]]
    dialog.type("Color list", "mauvish")
    dialog.wait_for_text("'mauvish' is not an opaque CSS color.")
    dialog.close("Cancel")


def test_in_a_grey_image_the_preview_is_as_grey_as_the_result(desktop):
    gimp = desktop.gimp
    image, _ = desktop.open(np.full((30, 40), 255, np.uint8))
    dialog = count_dialog(desktop).reset()
    click_column(dialog, 20)
    dialog.wait_for_text("1200 of 1200")
    # The luma of the green highlight.
    dialog.wait_for_preview(
        lambda shown: np.abs(shows(dialog, shown, [20]) - 150).max() <= 1, "grey"
    )
    dialog.close()
    assert gimp.pixels(gimp.layers(image)[0])[0, 0].tolist() == [150, 150, 150, 255]
