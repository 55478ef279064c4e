"""Filters > Tessera > Batch..., with no image open."""

from support.batch import counts, listing, read_rows, scans
from support.desktop import Desktop, Dialog, build_probe, wait_for


def test_a_wrong_entry_is_put_right_and_the_batch_runs(tmp_path):
    folder = scans(tmp_path / "in", 2)
    (folder / "empty.png").touch()
    (tmp_path / "desktop").mkdir()

    def shown(text):
        return wait_for(lambda: any(text in (w.text or "") for w in desktop.look()), text)

    with Desktop(tmp_path / "desktop", build_probe(tmp_path)) as desktop, desktop.test():
        dialog = desktop.open_dialog("Filters", "Tessera", "Batch")
        dialog.select("Filter", "Count Color")
        dialog.type("Options", "colour=magenta")
        dialog.type("Input", folder)
        dialog.type("Output folder", tmp_path / "out")
        dialog.type("CSV file", tmp_path / "t.csv")
        dialog.use("OK")
        shown("There is no option 'colour'")

        wait_for(lambda: desktop.look(dialog.process).find(text=str(folder)), "the same entries")
        dialog = Dialog(desktop, dialog.process)
        dialog.type("Options", "color=magenta")
        dialog.close()
        shown("Done: 2. Failed: 1.")
        shown("empty.png: The file is empty.")
    assert counts(read_rows(tmp_path / "t.csv")) == [("00.png", 1), ("01.png", 2)]
    assert listing(tmp_path / "out") == ["00.png", "01.png"]
