"""Each dialog, from the menu to the pixels, and GIMP's ways of using it again."""

import shlex

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from support import pictures
from support.desktop import wait_for
from support.reference import edges
from support.registry import filters

GRAY = pictures.photograph(gray=True)[100:220, 150:310]
PICTURE = np.dstack([GRAY] * 3)


def top_pixels(desktop, image):
    return desktop.gimp.pixels(desktop.gimp.layers(image)[0])


@pytest.mark.parametrize(
    ("menu", "title", "name", "typed", "options"),
    [
        ("Edge-Detect", "Sobel Edges", "sobel", ("Smooth", "1.5"), {"smooth": 1.5}),
        ("Edge-Detect", "HOG Gradients", "hog", ("Square root", None), {"sqrt": True}),
        ("Tessera", "Count Color", "count", ("Tolerance", "60"), {"tolerance": 60}),
        ("Tessera", "Count Palette", "palette", ("Number of colors", "40"), {"top": 40}),
        ("Render", "Random Walk", "walk", ("Seed", "77"), {"seed": 77}),
    ],
)
def test_cancel_ok_and_undo(desktop, menu, title, name, typed, options):
    gimp = desktop.gimp
    image, layer = desktop.open(PICTURE)
    gimp.context_set_foreground((0, 0, 0))

    def fill_in(menu):
        own = menu == "Tessera"
        dialog = desktop.open_entry(title) if own else desktop.open_dialog("Filters", menu, title)
        dialog.reset()
        assert dialog.window.title == title
        if name == "count":
            dialog.use("Foreground")
        # A number that is still being typed counts too.
        dialog.type(*typed, leave=False) if typed[1] else dialog.use(typed[0])
        return dialog

    dialog = fill_in("Tessera")
    dialog.settle()
    dialog.close("Cancel")
    assert gimp.layers(image) == [layer]
    assert not gimp.image_is_dirty(image)

    fill_in(menu).close()
    assert len(gimp.layers(image)) == 2
    result = top_pixels(desktop, image)
    desktop.choose("Edit", "Undo")
    wait_for(lambda: gimp.layers(image) == [layer], "the undo")
    assert not gimp.image_is_dirty(image)
    assert_array_equal(gimp.pixels(layer), PICTURE)

    common = {"color": "#000000"} if name == "count" else {}
    assert_array_equal(result, gimp.pixels(gimp.run(name, image, layer, **common, **options).layer))
    assert not np.array_equal(result, gimp.pixels(gimp.run(name, image, layer, **common).layer))


def test_repeat_and_reshow_keep_the_values_and_scripts_do_not(desktop):
    gimp = desktop.gimp
    image, layer = desktop.open(GRAY)
    dialog = desktop.open_entry("Sobel").reset()
    dialog.type("Gain", "0.25")
    dialog.close()
    once = top_pixels(desktop, image)
    assert_array_equal(once, edges(GRAY, gain=0.25))

    desktop.choose("Filters", "Repeat")
    wait_for(lambda: len(gimp.layers(image)) == 3, "the repeat")
    assert_array_equal(top_pixels(desktop, image), edges(once, gain=0.25))
    assert_array_equal(gimp.pixels(gimp.run("sobel", image, layer).layer), edges(GRAY))

    dialog = desktop.open_dialog("Filters", "Re-Show")
    assert dialog.field("Gain").text == "0.25"
    assert dialog.reset().field("Gain").text == "1.00"
    dialog.close("Cancel")


def test_saved_settings(desktop):
    if not desktop.gimp.three:
        pytest.skip("GIMP 2.10 has no saved settings for plug-ins")
    desktop.open(GRAY)
    dialog = desktop.open_entry("Sobel").reset()
    dialog.select("Output", "Line art")
    dialog.type("Low threshold", "20")
    dialog.use("Save Settings")
    assert "Low threshold" not in dialog.reset().texts()
    dialog.use("Load Saved Settings")
    assert dialog.field("Low threshold").text == "20.0"
    dialog.close("Cancel")


def test_what_does_not_apply_is_hidden_or_greyed_and_nonsense_is_refused(desktop):
    desktop.open(GRAY)
    dialog = desktop.open_entry("Sobel")
    assert "Ink" not in dialog.reset().texts()
    dialog.select("Output", "Thin lines (Canny)")
    assert "Ink" in dialog.texts()
    dialog.type("Low threshold", "200")
    dialog.wait_for_text("The range is reversed")
    assert not dialog.field("OK").sensitive
    dialog.type("High threshold", "300")
    dialog.settle()
    assert dialog.field("OK").sensitive
    dialog.close("Cancel")

    dialog = desktop.open_entry("HOG").reset()
    assert not dialog.field("Cell size").sensitive
    dialog.select("Output", "Glyphs")
    assert dialog.field("Cell size").sensitive
    dialog.close("Cancel")


def test_a_filter_without_a_preview(desktop):
    image, _ = desktop.open(GRAY)
    dialog = desktop.open_entry("Resample").reset()
    dialog.type("Width", "80")
    dialog.select("Method", "Nearest pixel")
    dialog.expand()
    dialog.select("Result", "Replace the layer")
    dialog.close()
    assert_array_equal(top_pixels(desktop, image), GRAY[1::2, 1::2])


def test_the_chosen_device_is_for_dialogs_only(desktop):
    gimp = desktop.gimp
    image, layer = desktop.open(GRAY)
    names = gimp.eval("(plug-in-tessera-devices RUN-NONINTERACTIVE)")[-2]
    others = [name for name in names if name != "builtin"]
    if not others:
        pytest.skip("there is no OpenCL device")

    def choose(text, button):
        dialog = desktop.open_entry("Compute Devices")
        report = dialog.wait_for_text("Self-test: passed")
        assert all(name in report for name in names)
        shown = dialog.field("Dialogs start with").text
        dialog.select("Dialogs start with", text)
        dialog.close(button)
        return shown

    desktop.leftovers.callback((desktop.folder / "profile" / "tessera.ini").unlink, True)
    choose("Built-in path", "Cancel")
    assert choose(others[0], "OK") == "Automatic"
    dialog = desktop.open_entry("Sobel")
    assert dialog.settle() == f"Computed on: {others[0]}"
    dialog.close("Cancel")
    dialog = desktop.open_entry("Batch")
    dialog.select("Filter", "Sobel Edges")
    dialog.use("Copy as command")
    assert f"--device={others[0]}" in shlex.split(wait_for(desktop.clipboard))
    dialog.close("Cancel")
    assert gimp.run("sobel", image, layer).device == "builtin"


def test_a_photograph_starts_as_a_portrait_and_a_thumbnail_chooses_its_walk(desktop):
    desktop.open(np.zeros((9, 9), np.uint8))
    desktop.open_entry("Random Walk").reset().close()
    desktop.open(np.full((60, 80), 255, np.uint8))
    dialog = desktop.open_entry("Random Walk")
    assert dialog.field("Preset").text == "(none)"
    dialog.close("Cancel")

    desktop.open(pictures.photograph())
    dialog = desktop.open_entry("Random Walk")
    assert dialog.field("Preset").text == "Portrait" and "Dandelion" in dialog.texts()
    shown = [w for w in dialog.window if w.type == "GtkImage" and w.width >= 66 and w.height >= 42]
    assert len(shown) == len(filters()["walk"].presets)
    desktop.click(dialog.window.find(tooltip="Engraving"))
    dialog.wait_for_preview(
        lambda shown: (np.abs(shown - [0xF7, 0xF1, 0xE1]).max(2) < 3).mean() > 0.02, "its paper"
    )
    assert dialog.field("Preset").text == "Engraving"
    dialog.close()
    dialog = desktop.open_entry("Random Walk")
    assert dialog.field("Preset").text == "Engraving"
    dialog.reset().close()
