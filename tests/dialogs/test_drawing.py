"""From a scan to its flats, on screen."""

import numpy as np

from support import drawings

RING = drawings.broken_outline(8, 3, np.random.default_rng(1))


def names(gimp, image):
    return [gimp.item_get_name(layer) for layer in gimp.layers(image)]


def seen(gimp, image):
    return gimp.pixels(gimp.layer_new_from_visible(image, image, "seen"))[..., :3]


def test_lines_are_seen_on_white_after_ok(desktop):
    gimp = desktop.gimp
    image, _ = desktop.open(drawings.photographed((RING, (25, 25, 35))))
    dialog = desktop.open_entry("Line Art").reset()
    desktop.click(dialog.with_tooltip("Pencil"))
    dialog.settle()
    assert dialog.field("Pressure").text == "100"
    dialog.close()
    assert names(gimp, image)[:2] == ["Line Art", "White Paper"]
    assert (seen(gimp, image)[100:200, 100:200] == 255).all()


def test_flats_from_dabs_are_seen_through_lines_on_paper(desktop):
    gimp = desktop.gimp
    image, dabs = gimp.open(
        np.pad(np.full((9, 9, 4), (250, 120, 0, 255), np.uint8), [(140, 151), (140, 151), (0, 0)])
    )
    gimp.item_set_name(dabs, "Dabs")
    _, scan = gimp.open(np.uint8(np.dstack([255 - 255 * RING] * 3)))
    lines = gimp.layer_new_from_drawable(scan, image)
    gimp.image_insert_layer(image, lines, 0, 0)
    desktop.show(image, lines)
    dialog = desktop.open_entry("Flats").reset()
    dialog.wait_for_text("Regions: 2.")
    dialog.select("Colors", "From my dabs of color")
    dialog.select("Layer with the dabs", "Dabs")
    dialog.wait_for_preview(lambda shown: (shown == (250, 120, 0)).all(-1).mean() > 0.1, "orange")
    dialog.close()
    assert names(gimp, image)[1:] == ["Flats", "Dabs"]
    picture = seen(gimp, image)
    assert (picture[100:200, 100:200] == (250, 120, 0)).all() and not picture[RING == 1].any()


def test_a_gap_that_tessera_chooses_is_shown_as_auto(desktop):
    desktop.open(np.uint8(np.dstack([255 - 255 * RING] * 3)))
    dialog = desktop.open_entry("Flats").reset()
    assert dialog.field("Widest gap").text == "auto"
    dialog.type("Widest gap", "3")
    dialog.wait_for_text("Widest gap: 3 pixels")
    dialog.type("Widest gap", "auto")
    dialog.wait_for_text("Widest gap: 20 pixels")
    dialog.close("Cancel")


def test_the_plotter_stays_while_presets_are_tried(desktop):
    desktop.open(drawings.photographed((RING, (25, 25, 35))))
    dialog = desktop.open_entry("Line Art").reset()
    dialog.expand()
    dialog.type("Page", "A4")
    dialog.select("Preset", "Pencil")
    dialog.settle()
    assert [dialog.field(name).text for name in ("Pressure", "Page")] == ["100", "A4"]
    dialog.close("Cancel")
