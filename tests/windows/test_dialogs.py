"""The dialogs in a GIMP for Windows, on the screen that .ci/check-windows has started.

Each leaves a screenshot in the build folder, to be looked at.
"""

import subprocess

import numpy as np
import pytest

from support import pictures
from support.desktop import wait_for
from support.gimp import Gimp
from support.paths import BUILD, ROOT

COINS = ROOT / "build-aux" / "demo" / "coins.png"


@pytest.fixture
def gimp(tmp_path):
    """Not the shared one, which minds the warnings that the cross-built GTK prints of its icons."""
    with Gimp(tmp_path) as process:
        yield process


def xdotool(*words):
    return subprocess.run(["xdotool", *words], capture_output=True, text=True).stdout.split()


def open_dialog(gimp, name, title):
    image, layer = gimp.open(pictures.read(COINS))
    gimp.send(gimp.filter_code(name, image, layer).replace("NONINTERACTIVE", "INTERACTIVE"))

    def find_window():
        assert "crashed" not in gimp.log.read_text(errors="replace")
        return xdotool("search", "--onlyvisible", "--name", title)

    wait_for(find_window, title, pause=0.5)
    return [layer]


def screenshot(name):
    path = BUILD / f"dialog-{name}.png"
    subprocess.run(["import", "-silent", "-window", "root", f"PNG24:{path}"], check=True)
    return pictures.read(path).astype(int)


def accept(gimp, name):
    """Clicks OK, the third button from the corner."""
    rows, columns = np.nonzero(screenshot(name).min(axis=2) > 200)
    place = str(columns.max() - 232), str(rows.max() - 29)
    xdotool("mousemove", *place, "sleep", "1", "click", "1")
    return gimp.receive()


def test_count_objects_outlines_the_coins_and_counts_them(gimp):
    open_dialog(gimp, "objects", "Count Objects")

    def has_outlines():
        red, green, blue = np.moveaxis(screenshot("objects"), 2, 0)
        return ((green - red > 100) & (abs(blue - green) < 10)).sum() > 1000

    wait_for(has_outlines, "the preview", pause=1)
    assert accept(gimp, "objects")[2] == 24


@pytest.mark.parametrize(
    "name, title",
    [
        ("palette", "Count Palette"),
        ("sobel", "Sobel"),
        ("ink", "Line Art"),
        ("walk", "Random Walk"),
    ],
)
def test_ok_makes_a_layer(gimp, name, title):
    before = open_dialog(gimp, name, title)
    wait_for(lambda: screenshot(name).std() > 20, "the dialog to be drawn", pause=1)
    layer = accept(gimp, name)[0]
    assert layer in gimp.layers(gimp.item_get_image(layer)) and layer not in before
