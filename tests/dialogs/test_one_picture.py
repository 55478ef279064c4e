"""What belongs to one picture does not pass to the next."""

import numpy as np
import pytest
import tifffile

from support.batch import read_rows
from support.desktop import wait_for
from support.gimp import Code
from support.scenes import discs


def test_a_typed_scale_stays_with_its_image(desktop, tmp_path):
    first, _ = desktop.open(discs())
    dialog = desktop.open_entry("Count Objects").reset()
    dialog.type("Pixel size", "1mm")
    dialog.select("Preset", "Fluorescent nuclei")
    dialog.wait_for_text("A pixel is 1 mm")
    dialog.type("CSV file", str(tmp_path / "t.csv"))
    dialog.close()
    assert desktop.repeat(first).split()[4] == "mm²"

    second, _ = desktop.open(discs())
    assert desktop.repeat(second).endswith(" px")
    dialog = desktop.open_entry("Count Objects")
    dialog.wait_for_text("There is no scale")
    dialog.reset().use("As before: 1mm")
    dialog.wait_for_text("A pixel is 1 mm")
    dialog.close("Cancel")
    origins = [row["scale_from"] for row in read_rows(tmp_path / "t.csv")]
    assert origins[::25] == ["argument", "image", "none"]


def test_a_correction_by_hand_stays_with_its_image(desktop):
    gimp = desktop.gimp
    shaded = discs(0, 120) + (discs(0, 1) * np.arange(300) % 60 * 2).astype(np.uint8)
    first, _ = desktop.open(shaded)
    dialog = desktop.open_entry("Count Objects").reset()
    dialog.use("Select the objects")
    dialog.close()
    assert desktop.repeat(first).startswith("Objects: 25, with 17900 px")
    gimp.image_select_rectangle(first, Code("CHANNEL-OP-SUBTRACT"), 0, 0, 60, 60)
    assert desktop.repeat(first).startswith("Objects: 24,")
    dialog = desktop.open_entry("Count Objects")
    dialog.wait_for_text("Objects: 24")
    dialog.close()

    second, _ = desktop.open(discs())
    gimp.image_select_rectangle(second, Code("CHANNEL-OP-REPLACE"), 0, 0, 120, 300)
    assert desktop.repeat(second).startswith("Objects: 10,")


def test_a_side_file_is_not_replaced_unasked_or_for_another_image(desktop, tmp_path):
    file = tmp_path / "walk.svg"
    desktop.open(discs())
    dialog = desktop.open_entry("Random Walk").reset()
    dialog.type("Steps", "50")
    dialog.expand()
    dialog.type("SVG file", str(file))
    dialog.close()
    file.write_text("the first drawing")

    dialog = desktop.open_entry("Random Walk")
    dialog.press("OK")
    question = wait_for(lambda: desktop.look(dialog.process).find(title="Replace File"))
    desktop.click(question.find(text="Cancel"))
    wait_for(lambda: not desktop.look(dialog.process).find(title="Replace File"))
    dialog.focus()
    dialog.close("Cancel")

    other, _ = desktop.open(discs())
    desktop.repeat(other)
    desktop.open_entry("Random Walk").close()
    assert file.read_text() == "the first drawing"


def test_set_scale_shows_both_lengths_and_takes_what_is_typed_at_once(desktop):
    gimp, kind = desktop.gimp, "path" if desktop.gimp.three else "vectors"
    image, layer = desktop.open(discs())
    path = gimp.call(f"gimp-{kind}-new", image, "old")
    stroke = gimp.call(f"gimp-{kind}-bezier-stroke-new-moveto", path, 10, 10)
    gimp.call(f"gimp-{kind}-bezier-stroke-lineto", path, stroke, 50, 10)
    gimp.call(f"gimp-image-insert-{kind}", image, path, 0, 0)
    gimp.selection_all(image)
    for length in (3, 12):
        dialog = desktop.open_entry("Set Scale")
        dialog.wait_for_text("The selection gives 300.00 pixels.\nThe path, which is 40.00")
        desktop.run("xdotool", "type", length)
        dialog.wait_for_text("A pixel will be")
        dialog.close()
        area = gimp.run("count", image, layer, match="all", target="none").area
        assert round(area, 6) == length**2


def test_set_scale_does_not_keep_what_the_last_image_was_measured_along(desktop):
    gimp = desktop.gimp
    for along in ("The selection's height", None):
        image, _ = desktop.open(discs())
        gimp.image_select_rectangle(image, Code("CHANNEL-OP-REPLACE"), 0, 0, 20, 10)
        dialog = desktop.open_entry("Set Scale")
        dialog.wait_for_text("The selection gives 20.00 pixels")
        if along:
            dialog.select("Taken from", along)
        dialog.type("True length", "1")
        dialog.close()


def test_a_calibration_is_stored_with_one_button_and_stays_with_its_image(desktop, tmp_path):
    gimp, file = desktop.gimp, tmp_path / "a.tif"
    tifffile.imwrite(file, discs(), imagej=True, resolution=(2, 2), metadata={"unit": "mm"})
    image, layer = desktop.show(*gimp.load(file))
    dialog = desktop.open_entry("Count Color").reset()
    dialog.use(dialog.wait_for_text("As in the file"))
    dialog.settle()
    dialog.close()
    gimp.image_crop(image, 100, 100, 0, 0)
    area = gimp.run("count", image, layer, match="all", target="none", unit="mm").area
    assert area == pytest.approx(100 * 100 / 4)
    desktop.open(discs())
    dialog = desktop.open_entry("Count Color")
    dialog.wait_for_text("There is no scale")
    assert not any(text.startswith("As before: 500") for text in dialog.texts())
    dialog.close("Cancel")
