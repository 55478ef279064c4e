"""What a newcomer leans on: GIMP's search, Help, and the keyboard."""

from pathlib import Path
from urllib.parse import unquote, urlparse
from xml.etree import ElementTree

import numpy as np
import pytest

from support import pictures
from support.desktop import wait_for
from support.paths import BUILD
from support.registry import filters

HELP = BUILD / "docs" / "help" / "en"


def test_gimps_search_knows_the_words_that_people_use(desktop):
    desktop.open(pictures.photograph()[:50, :50])
    desktop.choose("Help", "Search and Run")
    window = wait_for(lambda: desktop.look().find(title="Search Actions"), "the search")
    desktop.focus(window)
    for words, label in [
        ("particles", "Count Objects"),
        ("area", "Count Color"),
        ("line art", "Line Art"),
        ("ruler", "Set Scale"),
        ("stencil", "Line Art"),
        ("scale bar", "Add Scale Bar"),
        ("template", "Find Similar"),
        ("canny", "Sobel Edges"),
    ]:
        desktop.keys("ctrl+a")
        desktop.run("xdotool", "type", "--", words)

        def is_listed(label=label):
            found = desktop.look().find(id=window.id).find(type="GtkTreeView")
            return found and label in found.text.replace("_", "")

        wait_for(is_listed, f"{label} for {words}")


def test_each_dialog_has_a_page_that_names_it():
    index = ElementTree.parse(HELP / "gimp-help.xml").findall("help-item")
    pages = {item.get("id"): (HELP / item.get("ref")).read_text() for item in index}
    names = [*filters(), "set-scale", "scale-bar", "show-table", "batch", "devices"]
    assert sorted(item.get("id") for item in index) == sorted(f"plug-in-tessera-{n}" for n in names)
    assert [procedure for procedure, page in pages.items() if procedure not in page] == []


@pytest.mark.parametrize(
    ("entry", "page"), [("Line Art", "line-art"), ("Batch", "batch"), ("Set Scale", "scale")]
)
def test_help_opens_that_page(desktop, entry, page):
    desktop.open(pictures.photograph()[:50, :50])
    desktop.browsed.unlink(missing_ok=True)
    dialog = desktop.open_entry(entry)
    dialog.use("Help")
    address = wait_for(lambda: desktop.browsed.exists() and desktop.browsed.read_text(), "a page")
    assert Path(unquote(urlparse(address.strip()).path)).samefile(HELP / f"{page}.html")
    dialog.close("Cancel")


def test_tab_reaches_every_control_and_the_preview_takes_keys(desktop):
    desktop.open(np.tile(pictures.photograph(), (2, 1, 1)))
    dialog = desktop.open_entry("Count Objects").reset()
    dialog.expand()
    dialog.settle()
    kinds = ("SpinButton", "Entry", "ComboBoxText", "CheckButton", "ColorButton", "TreeView")
    waiting = {w.id for w in dialog.window if w.sensitive and w.type.endswith(kinds)}
    assert len(waiting) > 20
    for _ in dialog.window:
        desktop.keys("Tab")
        dialog.catch_up()
        waiting -= {each.id for each in dialog.window.find(focus=True).ancestors()}
        if not waiting and dialog.preview().focus:
            break
    assert waiting == set()

    desktop.keys("1")
    dialog.wait_for_text("100%")
    dialog.settle()
    before = desktop.screenshot(dialog.preview())[30:-30, 250:-250]
    desktop.keys("Down")
    dialog.wait_for_preview(
        lambda after: np.array_equal(after[30:-70, 250:-250], before[40:]), "a move of 40 pixels"
    )
    dialog.close("Cancel")
