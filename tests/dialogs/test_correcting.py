"""Correcting a count by clicking, and what is kept of that."""

import shlex

import numpy as np
from skimage import draw

from support.batch import parse_rows, read_rows
from support.desktop import wait_for
from support.gimp import Code

SHAPE = (200, 260)
COLONIES = [(40, 40), (130, 35), (215, 45), (45, 120), (210, 150), (128, 110), (145, 110)]
FAINT = [(80, 165), (150, 170)]


def plate():
    """Seven colonies, of which the last two touch, and two that are too faint to be found."""
    pixels = np.random.default_rng(1).normal(200, 2, SHAPE)
    for places, level in [(COLONIES, 40), (FAINT, 180)]:
        for x, y in places:
            pixels[draw.disk((y, x), 10)] += level - pixels[draw.disk((y, x), 10)].mean()
    return pixels.astype(np.uint8)


def numbered(rows):
    return {int(row["object"]): (round(float(row["x"])), round(float(row["y"]))) for row in rows}


def reopen(desktop, summary):
    dialog = desktop.open_entry("Count Objects")
    dialog.wait_for_text(summary)
    dialog.use("Table")
    return dialog


def test_a_plate_is_corrected_and_saved_in_seven_actions_and_kept(desktop, tessera, tmp_path):
    gimp, file = desktop.gimp, tmp_path / "plate.xcf"
    image, _ = desktop.open(plate())
    dialog = desktop.open_entry("Count Objects").reset()
    dialog.wait_for_text("Objects: 6,")
    dialog.click_pixel(SHAPE, *FAINT[0])
    dialog.click_pixel(SHAPE, *FAINT[1])
    dialog.click_pixel(SHAPE, 215, 45, button=3)
    dialog.drag_pixels(SHAPE, (136.6, 90), (136.6, 130))
    dialog.wait_for_text("Objects: 8,")
    dialog.save_table(tmp_path / "t.csv")

    rows = read_rows(tmp_path / "t.csv")
    places = numbered(rows)
    assert list(places) == [1, 2, 4, 5, 6, 7, 8, 9]
    expected = [COLONIES[i] for i in (1, 0, 3, 4)] + FAINT
    np.testing.assert_allclose([places[n] for n in (1, 2, 5, 6, 7, 8)], expected, atol=1.5)
    np.testing.assert_allclose(sorted([places[4], places[9]]), COLONIES[5:], atol=1.5)
    np.testing.assert_allclose([int(row["count"]) for row in rows], 305, rtol=0.12)

    dialog.use("Table")
    listed = dialog.rows()
    dialog.close()
    gimp.xcf_save(1, image, *([file] if gimp.three else [gimp.layers(image)[0], file, file]))
    dialog = reopen(desktop, "Objects: 8,")
    assert dialog.rows() == listed
    dialog.close()
    assert [bool(gimp.item_get_visible(each)) for each in gimp.layers(image)] == [False, True, True]

    loaded, _ = desktop.show(*gimp.load(file))
    dialog = reopen(desktop, "Objects: 8,")
    assert dialog.rows() == listed
    dialog.close("Cancel")
    table = desktop.open_entry("Show Table")
    table.save_table(tmp_path / "again.csv")
    table.close("Close")
    assert read_rows(tmp_path / "again.csv") == rows
    assert numbered(parse_rows(tessera("objects", file).stdout)) == places

    gimp.image_flip(loaded, 0)
    dialog = reopen(desktop, "The picture has changed since its corrections were made")
    dialog.use("Clear")
    dialog.wait_for_text("Objects: 6,")
    assert not any("has changed" in text for text in dialog.texts())
    dialog.close("Cancel")


def test_rows_are_chosen_objects_joined_and_steps_undone(desktop):
    image, _ = desktop.open(plate())
    dialog = desktop.open_entry("Count Objects").reset()
    dialog.click_pixel(SHAPE, 215, 45)
    wait_for(lambda: getattr(dialog.window.find(type="GtkTreeView"), "chosen", 0) == 2, "its row")
    desktop.keys("Delete")
    dialog.wait_for_text("1 by hand")
    dialog.drag_pixels(SHAPE, COLONIES[0], COLONIES[1])
    dialog.wait_for_text("Objects: 4,")
    dialog.drag_pixels(SHAPE, (10, 80), (100, 80))
    dialog.wait_for_text("That changed nothing")
    dialog.settle()
    desktop.keys("ctrl+z")
    dialog.wait_for_text("Objects: 5,")
    dialog.use("Clear")
    dialog.wait_for_text("Objects: 6,")
    dialog.use("Undo")
    dialog.wait_for_text("Objects: 5,")
    dialog.use("Settings")
    dialog.use("Copy as command")
    assert [w for w in shlex.split(desktop.clipboard()) if w.startswith("--edits=remove:")]
    dialog.close()

    # Repeat keeps the correction on its own picture, and takes it to no other.
    for expected in ("Objects: 5,", "Objects: 6,"):
        assert desktop.repeat(image).startswith(expected)
        image, _ = desktop.open(plate())


def test_selecting_the_objects_does_not_change_the_next_count(desktop):
    image, _ = desktop.open(plate())
    desktop.gimp.image_select_rectangle(image, Code("CHANNEL-OP-REPLACE"), 0, 0, 180, 140)
    dialog = desktop.open_entry("Count Objects").reset()
    dialog.use("Select the objects")
    dialog.drag_pixels((140, 180), (136.6, 90), (136.6, 130))
    dialog.wait_for_text("Objects: 5,")
    dialog.use("Table")
    listed = dialog.rows()
    dialog.close()
    for _ in range(2):
        dialog = reopen(desktop, "Objects: 5,")
        assert dialog.rows() == listed
        dialog.close()


def test_a_micrograph_gets_a_scale_bar_in_three_actions(desktop):
    image, layer = desktop.open(plate())
    dialog = desktop.open_entry("Add Scale Bar").reset()
    assert "“Pixel size”" in dialog.wait_for_text("a scale bar needs one")
    dialog.type("Pixel size", "0.5um")
    dialog.wait_for_text("The bar of 20 µm is 40 pixels long")
    dialog.close()
    assert desktop.gimp.item_get_name(desktop.gimp.layers(image)[0]) == "Scale bar: 20 µm"
    desktop.choose("Edit", "Undo")
    wait_for(lambda: desktop.gimp.layers(image) == [layer], "the undo")


def test_another_filter_leaves_the_corrections_on_a_layer_alone(desktop):
    source = desktop.open(plate())
    dialog = desktop.open_entry("Count Objects").reset()
    dialog.click_pixel(SHAPE, 215, 45, button=3)
    dialog.wait_for_text("Objects: 5,")

    def run_into_new_image(dialog):
        dialog.expand("Advanced", "Device")
        dialog.select("Result", "New image")
        dialog.close()
        desktop.show(*source)

    run_into_new_image(dialog)
    run_into_new_image(desktop.open_entry("Count Color (Area)").reset())
    reopen(desktop, "Objects: 5,").close("Cancel")
