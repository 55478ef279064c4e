"""The preview shows what OK would make, changes nothing, and never holds the dialog up."""

import cv2
import numpy as np
import pytest

from support import pictures
from support.desktop import wait_for


def middle(pixels, like):
    top, left = ((pixels.shape[n] - like.shape[n] + 1) // 2 for n in (0, 1))
    return pixels[top : top + like.shape[0], left : left + like.shape[1]]


def test_the_preview_has_the_pixels_of_the_result(desktop):
    # Too large to be kept whole, and with its strongest edge out of view.
    pixels = np.tile(pictures.photograph() // 4, (2, 3, 1))
    pixels[:20, :20] = 255
    gimp = desktop.gimp
    image, layer = desktop.open(pixels)
    options = {"smooth": 2, "channels": "each"}
    plain = gimp.pixels(gimp.run("sobel", image, layer, **options).layer)
    normalized = gimp.pixels(gimp.run("sobel", image, layer, **options, normalize=True).layer)
    for result in gimp.layers(image)[:2]:
        gimp.image_remove_layer(image, result)
    gimp.displays_flush()

    def expect(picture, what, moved=(0, 0)):
        picture = np.roll(picture, moved, (0, 1))
        dialog.wait_for_preview(lambda shown: np.array_equal(shown, middle(picture, shown)), what)

    dialog = desktop.open_entry("Sobel").reset()
    dialog.type("Smooth", "2")
    dialog.select("Channels", "Each channel")
    expect(plain, "the edges")
    dialog.use("Normalize")
    expect(normalized, "the normalised edges")

    x, y = dialog.preview().x + 200, dialog.preview().y + 200
    drag = ["mousedown", 1, "mousemove", x - 50, y - 20, "mousemove", x - 100, y - 40, "mouseup", 1]
    desktop.run("xdotool", "mousemove", x, y, *drag)
    expect(normalized, "the dragged edges", (-40, -100))
    dialog.use("Preview")
    expect(pixels, "the original picture", (-40, -100))
    dialog.close("Cancel")


def test_a_long_walk_is_dropped_for_a_new_one(desktop):
    gimp = desktop.gimp
    image, layer = desktop.open(np.zeros((300, 400, 3), np.uint8))
    dialog = desktop.open_entry("Random Walk").reset()
    # Minutes of work: the test would run out of patience.
    dialog.expand()
    dialog.select("At the edge", "Wrap around")
    dialog.select("Color mode", "By number of visits")
    dialog.type("Steps", "100000000000")
    wait_for(lambda: dialog.window.find(type="GtkProgressBar"), "the progress bar")
    dialog.use("New Seed")
    wait_for(lambda: dialog.field("Seed").text != "1", "a new seed")
    seed = int(dialog.field("Seed").text)
    assert "Computing..." in dialog.texts()

    dialog.type("Steps", "50000")
    dialog.settle()
    walk = gimp.run("walk", image, layer, steps=50000, seed=seed, edge="wrap", target="none")
    dialog.focus()
    dialog.wait_for_text(f"Pixels visited: {walk.visited:.0f}")

    dialog.type("Steps", "100000000000")
    wait_for(lambda: dialog.window.find(type="GtkProgressBar"), "the progress bar")
    dialog.close("Cancel")
    assert gimp.layers(image) == [layer]


def test_the_walk_is_shown_on_the_whole_canvas(desktop):
    gimp = desktop.gimp
    image, layer = desktop.open(np.zeros((1200, 1600), np.uint8))
    made = gimp.pixels(gimp.run("walk", image, layer).layer)

    def shows_the_walk(shown):
        small = cv2.resize(made, (len(shown) * 4 // 3, len(shown)), interpolation=cv2.INTER_AREA)
        ink, seen = (cv2.blur(255.0 - p, (5, 5)) for p in (small, middle(shown[..., 0], small)))
        return (small < 128).sum() > 1000 and np.abs(seen - ink)[:, 5:-5].sum() < 0.3 * ink.sum()

    dialog = desktop.open_entry("Random Walk").reset()
    dialog.wait_for_preview(shows_the_walk, "the walk")
    dialog.close("Cancel")


@pytest.mark.parametrize(
    ("title", "label", "name"),
    [("Count Color", "CSV file", "areas.csv"), ("HOG", "Descriptor file", "hog.npy")],
)
def test_only_ok_writes_files_and_selects(desktop, tmp_path, title, label, name):
    gimp = desktop.gimp
    image, _ = desktop.open(np.full((32, 32, 3), (255, 0, 255), np.uint8))
    dialog = desktop.open_entry(title).reset()
    dialog.expand()
    dialog.type(label, str(tmp_path / name))
    if name == "areas.csv":
        dialog.use("Select the counted pixels")
    dialog.settle()
    assert list(tmp_path.iterdir()) == []
    assert gimp.selection_is_empty(image)
    dialog.close()
    if name == "areas.csv":
        assert len((tmp_path / name).read_text().splitlines()) == 2
        assert not gimp.selection_is_empty(image)
    else:
        assert np.load(tmp_path / name).shape == (3, 3, 2, 2, 9)


def test_the_preview_has_most_of_the_window_and_keeps_the_size_that_it_is_given(desktop):
    desktop.leftovers.callback((desktop.folder / "profile" / "tessera.ini").unlink, True)
    desktop.open(np.tile(np.arange(0, 4000, 10, np.uint16), (300, 1)))
    dialog = desktop.open_entry("Line Art").reset()
    dialog.settle()
    view, window = dialog.preview(), dialog.window
    assert view.width * view.height > window.width * window.height / 2

    dialog.use("Preview")
    x, y = dialog.place((300, 400), 100, 150)
    dialog.wait_for_preview(lambda shown: abs(shown[y, x, 0] - 64.0) < 4, "a stretched picture")
    dialog.reach("Contrast")
    desktop.keys("Page_Up", "Page_Up")
    dialog.wait_for_preview(lambda shown: not 32 < shown[y, x, 0] < 128, "another contrast")

    desktop.drag(view, (view.width + 1, 100), (view.width - 199, 100))
    wait_for(lambda: dialog.preview().width == view.width - 200, "the divider to move")
    dialog.close("Cancel")
    dialog = desktop.open_entry("Line Art")
    wait_for(lambda: dialog.preview().width == view.width - 200, "the divider to be kept")
    dialog.close("Cancel")
