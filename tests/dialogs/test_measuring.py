"""Measuring on screen: thresholds, presets, Set Scale and Repeat."""

import shlex

import numpy as np

from support import pictures
from support.batch import parse_rows, read_rows
from support.desktop import Dialog, wait_for
from support.gimp import Code
from support.profile import gimp_version

REPLACE = Code("CHANNEL-OP-REPLACE")


def count_dialog(desktop):
    return desktop.open_entry("Count Color").reset()


def test_the_histograms_handles_and_counting_within_a_match(desktop):
    steps = np.repeat([10, 60, 200, 250], [40, 30, 20, 10]).astype(np.uint8)
    desktop.open(np.tile(steps, (10, 1)))
    dialog = count_dialog(desktop)
    dialog.select("Match by", "Automatic threshold")
    dialog.wait_for_text("300 of 1000")
    histogram = dialog.with_tooltip("Drag a handle")
    desktop.drag(histogram, (histogram.width // 4, 40), (histogram.width // 8, 40))
    dialog.wait_for_text("600 of 1000")
    assert dialog.field("Match by").text == "Range of levels"
    dialog.use("Use the Current Match")
    dialog.select("Match by", "Automatic threshold")
    dialog.wait_for_text("300 of 600")
    assert not dialog.window.find(text="Use the Current Match").sensitive
    assert dialog.wait_for_text("Match by: Range of levels; Level from: ")

    dialog.use("Edit...")
    inner = Dialog(desktop, dialog.process, dialog.answer("Within"))
    inner.type("Level from", "220")
    dialog.wait_for_text(" of 100 pixels")
    inner.use("Cancel")
    dialog.wait_for_text("300 of 600")
    dialog.focus()
    dialog.close("Cancel")


def test_dragging_over_the_preview_samples_its_colors(desktop):
    bands = np.array([(200, 30, 30), (180, 50, 20), (20, 160, 40), (0, 0, 255)], np.uint8)
    desktop.open(np.tile(bands.repeat(10, 0), (30, 1, 1)))
    dialog = count_dialog(desktop)
    dialog.drag_pixels((30, 40), (6, 15), (16, 15))
    dialog.wait_for_text("600 of 1200")
    dialog.close("Cancel")


def test_a_saved_preset_and_the_copied_calls_repeat_the_dialog(desktop, tessera, tmp_path):
    file = pictures.write(tmp_path / "it's a (leaf).png", pictures.photograph(np.uint16))
    desktop.show(*desktop.gimp.load(file))
    dialog = count_dialog(desktop)
    dialog.select("Preset", "Lesions, as a share of a leaf on white or blue")
    dialog.select("Match by", "Distance in RGB")
    dialog.click_pixel((381, 509), 127, 349)
    dialog.type("Tolerance", "30.5")
    dialog.use("Copy as command")
    program, *words = shlex.split(desktop.clipboard())
    # GIMP 3.0 does not tell the file of an image that a script has loaded.
    assert words.pop() == ("picture.png" if gimp_version() == (3, 0) else str(file))
    result = tessera(*words, file)
    assert result.returncode == 0, (words, result.stderr)
    (row,) = parse_rows(result.stdout)
    assert len(row["color"]) == len("#rrrrggggbbbb")
    assert program == "tessera" and 0 < int(row["count"]) < int(row["total"]) < 509 * 381
    dialog.wait_for_text(f"{row['count']} of {row['total']} pixels")

    dialog.save_preset("my leaves")
    saved = tessera("count", "--preset=my leaves", file, XDG_CONFIG_HOME=desktop.folder / "config")
    assert [other["count"] for other in parse_rows(saved.stdout)] == [row["count"]]

    dialog.use("Copy as Script-Fu")
    script = desktop.clipboard()
    dialog.close("Cancel")
    assert desktop.gimp.eval(script)[2:4] == [int(row["count"]), int(row["total"])]


def test_set_scale_shows_in_a_measuring_dialog_and_is_undone(desktop):
    gimp = desktop.gimp
    image, layer = desktop.open(np.zeros((30, 40, 3), np.uint8))
    gimp.image_set_resolution(image, 254, 254)
    gimp.image_select_rectangle(image, REPLACE, 0, 0, 20, 10)
    dialog = desktop.open_entry("Set Scale").reset()
    dialog.wait_for_text("The selection gives 20.00 pixels")
    dialog.type("True length", "10")
    dialog.close()
    dialog = count_dialog(desktop)
    dialog.select("Match by", "All examined pixels")
    dialog.wait_for_text("5000 mm²")
    dialog.wait_for_text("Set Scale")
    dialog.close("Cancel")
    desktop.choose("Edit", "Undo")
    wait_for(lambda: gimp.run("count", image, layer, match="all", target="none").area == 200)


def test_repeat_measures_each_selection_in_the_picture(desktop, tmp_path):
    gimp, table = desktop.gimp, tmp_path / "plots.csv"
    pixels = np.full((30, 40, 3), 255, np.uint8)
    pixels[0, :3] = pixels[0, 10:15] = pixels[0, 20:27] = 0
    image, _ = desktop.open(pixels)
    gimp.image_select_rectangle(image, REPLACE, 0, 0, 10, 30)
    dialog = count_dialog(desktop)
    dialog.select("Match by", "Automatic threshold")
    dialog.select("Objects are", "Darker (lower levels)")
    dialog.expand()
    dialog.type("CSV file", str(table))
    dialog.close()
    for number in (1, 2):
        gimp.image_select_rectangle(image, REPLACE, 10 * number, 0, 10, 30)
        desktop.choose("Filters", "Repeat")
        wait_for(lambda number=number: len(gimp.layers(image)) == number + 2, "a result")
    wait_for(lambda: len(read_rows(table)) == 3, "three rows")
    assert [row["count"] for row in read_rows(table)] == ["3", "5", "7"]
