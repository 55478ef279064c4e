"""Filters > Tessera > Batch..., with no image open."""

import shlex

import pytest

from support.batch import counts, listing, read_rows, scans
from support.desktop import Dialog, wait_for


class Containing(str):
    __hash__ = None

    def __eq__(self, other):
        return str(self) in (other or "")


def next_window(dialog, text):
    """The plug-in goes on in another window."""
    desktop = dialog.desktop
    wait_for(lambda: any(text in (w.text or "") for w in desktop.look(dialog.process)), text)
    return Dialog(desktop, dialog.process)


@pytest.fixture
def dialog(desktop):
    return desktop.open_entry("Batch").reset()


def test_a_wrong_entry_is_put_right_and_the_table_and_failures_are_shown(desktop, dialog, tmp_path):
    folder = scans(tmp_path / "in", 2)
    (folder / "empty.png").touch()
    assert not dialog.field("OK").sensitive
    dialog.select("Filter", "Count Color")
    dialog.type("Tolerance", "3")
    dialog.type("Pictures", tmp_path / "absent")
    dialog.type("Output folder", tmp_path / "out")
    dialog.type("CSV file", tmp_path / "t.csv")
    dialog.use("OK")
    assert "absent" in desktop.dismiss_error()

    dialog = next_window(dialog, "absent")
    assert dialog.field("Tolerance").text == "3.0"
    dialog.type("Pictures", folder)
    dialog.use("Overwrite results")
    dialog.use("OK")
    outcome = next_window(dialog, "Done: 2. Failed: 1.")
    failure, notice = outcome.wait_for_text("empty.png: The file is empty.").splitlines()
    assert failure.startswith("Failed: ") and "empty.png" in failure and "no scale" in notice
    listed = outcome.window.find(type="GtkTreeView").text.splitlines()
    assert [row.split("\t")[1] for row in listed] == ["1", "2"]
    table = outcome.window.find(type="GtkTreeView")
    desktop.click(table, 30, 70)
    outcome.use("Open Check Picture")
    wait_for(lambda: desktop.look().find(title=Containing("20x20")), "the check picture")
    desktop.leftovers.callback(desktop.keys, "ctrl+w")
    desktop.leftovers.callback(desktop.run, "xdotool", "search", "--name", "GIMP$", "windowfocus")
    outcome.focus()
    outcome.use("Copy")
    pasted = [line.split("\t") for line in wait_for(desktop.clipboard).splitlines()]
    outcome.close("Close")
    again = desktop.open_entry("Batch")
    assert (
        again.field("Pictures").text == str(folder) and not again.field("Overwrite results").active
    )
    again.close("Cancel")

    rows = read_rows(tmp_path / "t.csv")
    assert counts(rows) == [("00.png", 1), ("01.png", 2)] and rows[0]["tolerance"] == "3"
    assert pasted == [list(rows[0]), *(list(row.values()) for row in rows)]
    assert listing(tmp_path / "out") == ["00.png", "01.png"]


def test_a_preset_and_controls_give_the_command_and_are_kept(desktop, dialog, tmp_path):
    folder = scans(tmp_path / "it's", 1)
    dialog.reach("Filter")
    desktop.keys("Down")
    dialog.wait_for_text("Count Objects")
    dialog.select("Filter", "Line Art")
    dialog.type("Close gaps", "4")
    dialog.select("Filter", "Count Objects")
    dialog.select("Preset", "Leaves on white")
    dialog.type("Minimum size", "7")
    # Neither of these may reach the options, since each is idle.
    dialog.use("Split touching objects")
    dialog.type("Split tolerance", "2")
    dialog.use("Split touching objects")
    dialog.type("Pictures", folder)
    assert dialog.texts().count("CSV file") == 1 and "Select the objects" not in dialog.texts()
    dialog.use("Copy as command")
    expected = "tessera objects --measure=blue --side=below --smooth=0 --flatten=0 --unit=auto"
    expected += " --min-size=7 --exclude-edge=true --keep-holes=true"
    assert shlex.split(wait_for(desktop.clipboard)) == [*expected.split(), str(folder)]
    dialog.use("OK")
    outcome = next_window(dialog, "Done: 1. Failed: 0.")
    assert outcome.window.find(type="GtkTreeView")
    outcome.close("Close")

    dialog = desktop.open_entry("Batch")
    assert [dialog.field(label).text for label in ("Channel", "Minimum size")] == ["Blue", "7"]
    dialog.close("Cancel")


def test_stop_ends_a_long_batch_and_leaves_no_partial_file(desktop, dialog, tmp_path):
    dialog.select("Filter", "Random Walk")
    dialog.type("Steps", "90000000000")
    dialog.type("Pictures", scans(tmp_path / "in", 3))
    dialog.type("Output folder", tmp_path / "out")
    dialog.use("OK")
    progress = next_window(dialog, "Picture 1 of 3")
    progress.use("Stop")
    assert progress.wait_for_text("Stopped").startswith("Done: 0. Failed: 0.")
    progress.close("Close")
    assert listing(tmp_path / "out") == []
