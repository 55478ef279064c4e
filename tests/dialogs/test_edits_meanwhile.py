"""The user goes on working in GIMP while a filter runs."""

import os
import signal
from contextlib import contextmanager

import numpy as np

from support.desktop import is_running, wait_for
from support.gimp import Code
from support.pictures import noise
from support.processes import wait_until_busy

PICTURE = noise(300, 300, 3)
REPLACE, SUBTRACT = Code("CHANNEL-OP-REPLACE"), Code("CHANNEL-OP-SUBTRACT")
# Over a second on any processor.  The walk covers every pixel, and only then touches the image.
STEPS = 4 * 10**8 * os.cpu_count()

EDITS = {
    "select none": (lambda gimp, image, _: gimp.selection_none(image), "selection was changed"),
    "cut a hole": (
        lambda gimp, image, _: gimp.image_select_rectangle(image, SUBTRACT, 90, 90, 5, 5),
        "selection was changed",
    ),
    "crop": (lambda gimp, image, _: gimp.image_crop(image, 90, 70, 0, 0), "layer was changed"),
    "grey": (lambda gimp, image, _: gimp.image_convert_grayscale(image), "layer was changed"),
    "remove": (lambda gimp, *picture: gimp.image_remove_layer(*picture), "layer was changed"),
    "lock": (lambda gimp, _, layer: gimp.item_set_lock_content(layer, True), "are locked"),
}


def prepare_repeat(desktop, result):
    """Makes a long walk the filter that Repeat runs."""
    desktop.open(PICTURE[:20, :20])
    dialog = desktop.open_entry("Random Walk").reset()
    dialog.expand()
    dialog.select("At the edge", "Wrap around")
    dialog.select("Result", result)
    dialog.select("Device", "Built-in path")
    dialog.type("Steps", str(STEPS))
    dialog.close()


@contextmanager
def during_a_walk(desktop):
    """Yields an image with a selection, and its top layer.  The walk is held still meanwhile."""
    gimp = desktop.gimp
    image, below = gimp.open(PICTURE)
    layer = gimp.layer_new_from_drawable(below, image)
    gimp.image_insert_layer(image, layer, 0, 0)
    gimp.image_select_rectangle(image, REPLACE, 50, 60, 100, 80)
    desktop.show(image, layer)
    desktop.choose("Filters", "Repeat")
    process = wait_until_busy(gimp, 0.7)
    os.kill(process, signal.SIGSTOP)
    try:
        yield image, layer
    finally:
        os.kill(process, signal.SIGCONT)
    wait_for(lambda: not is_running(process), "the walk to end")


def test_replace_gives_an_error_and_changes_nothing(desktop):
    gimp = desktop.gimp
    prepare_repeat(desktop, "Replace the layer")
    for name, (edit, message) in EDITS.items():
        with during_a_walk(desktop) as (image, layer):
            edit(gimp, image, layer)
            before = gimp.pixels(gimp.layers(image)[0])
            gimp.image_clean_all(image)
        assert message in desktop.dismiss_error(), name
        assert not gimp.image_is_dirty(image), name
        assert np.array_equal(gimp.pixels(gimp.layers(image)[0]), before), name


def test_a_new_layer_is_made_from_the_selection_as_it_was(desktop):
    gimp = desktop.gimp
    prepare_repeat(desktop, "New layer")
    with during_a_walk(desktop) as (image, _):
        gimp.image_select_rectangle(image, REPLACE, 0, 0, 5, 5)
    result = gimp.layers(image)[0]
    assert (gimp.offsets(result), gimp.size(result)) == ((50, 60), (100, 80))
    assert (gimp.pixels(result) == (0, 0, 0, 255)).all()
