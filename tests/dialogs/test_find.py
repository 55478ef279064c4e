"""Find Similar on screen."""

from support.finding import coins
from support.gimp import Code


def test_it_asks_for_an_example_and_its_slider_sorts_the_hits(desktop):
    pixels, boxes = coins()
    image, _ = desktop.open(pixels)
    dialog = desktop.open_entry("Find Similar").reset()
    dialog.wait_for_text("Select one of the things to find")
    dialog.close("Cancel")

    desktop.gimp.image_select_rectangle(image, Code("CHANNEL-OP-REPLACE"), *boxes[9])
    dialog = desktop.open_entry("Find Similar")
    dialog.type("Minimum score", "0.5")
    dialog.wait_for_text("Found: 24")
    slider = dialog.with_tooltip("for more hits")
    desktop.click(slider, slider.width // 2)
    desktop.keys("End", "Left")
    dialog.wait_for_text("Found: 1")
    dialog.settle()
    assert "Found: 1" in dialog.texts() and dialog.field("Minimum score").text == "0.99"
    dialog.close()
    assert desktop.gimp.item_get_name(desktop.gimp.layers(image)[0]) == "Found: 1"
