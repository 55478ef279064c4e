"""Files that 1.0.0 made, and settings that it stored, still work."""

import shutil

import numpy as np
import pytest
from PIL import Image

from compat import cases
from compat.cases import RECORDED
from live.client import needs_gimp_3
from support import pictures
from support.batch import listing, read_rows
from support.desktop import Desktop, build_probe
from support.gimp import Gimp

BATCHES = RECORDED / "batches"
TABLES = ["angles.csv", "areas.csv", "more.csv"]
# With the changelog's step for those who relied on the resolution.
COMMANDS = [
    command + " --pixel-size resolution" * ("areas.csv" in command and "per-cm" not in command)
    for command in cases.COMMANDS
]


def assert_holds_the_recorded_batches(folder):
    assert [name for name in listing(folder) if not name.startswith("scans/")] == listing(BATCHES)
    for name in listing(BATCHES):
        if name.endswith(".png"):
            assert np.array_equal(pictures.read(folder / name), pictures.read(BATCHES / name))
        elif name in TABLES:
            expected = read_rows(BATCHES / name)
            assert [
                dict(list(row.items())[: len(expected[0])]) for row in read_rows(folder / name)
            ] == expected
        else:
            assert (folder / name).read_bytes() == (BATCHES / name).read_bytes(), name


def test_commands_write_the_same_tables_descriptors_and_pictures(tessera, tmp_path):
    cases.copy_scans(tmp_path)
    for command in COMMANDS:
        assert "Done: 2. Failed: 0." in tessera(*command.split()).stderr
    assert_holds_the_recorded_batches(tmp_path)


@pytest.mark.parametrize(
    ("words", "tally"),
    [([], "Done: 0. Failed: 0. Already there: 2."), (["--overwrite"], "Done: 2. Failed: 0.")],
)
def test_its_tables_and_results_are_resumed(tessera, tmp_path, words, tally):
    shutil.copytree(BATCHES, cases.copy_scans(tmp_path), dirs_exist_ok=True)
    for command in COMMANDS:
        assert tally in tessera(*command.split(), *words).stderr
    assert_holds_the_recorded_batches(tmp_path)


def test_its_tables_take_new_rows_and_keep_every_cell(tessera, tmp_path):
    shutil.copytree(BATCHES, cases.copy_scans(tmp_path), dirs_exist_ok=True)
    # Its areas came from a resolution that nobody had asked for.
    assert tessera(*cases.COMMANDS[0].split()).stderr.count("Conflict") == 2
    assert (tmp_path / "areas.csv").read_bytes() == (BATCHES / "areas.csv").read_bytes()

    Image.new("RGB", (48, 48), "white").save(tmp_path / "scans" / "new.png", dpi=(254, 254))
    for tally in ("Done: 1. Failed: 0. Already there: 2.", "Done: 0. Failed: 0. Already there: 3."):
        for command in COMMANDS:
            assert tally in tessera(*command.split()).stderr
    for name in TABLES:
        old, rows = read_rows(BATCHES / name), read_rows(tmp_path / name)
        assert [{column: row[column] for column in old[0]} for row in rows[: len(old)]] == old
        assert all(row["record"] for row in rows)
        assert {(row["file"], row["page"]) for row in rows[len(old) :]} == {("scans/new.png", "1")}


@needs_gimp_3
def test_the_last_values_are_repeated(tmp_path):
    shutil.copytree(RECORDED / "profile", tmp_path / "profile")
    with Gimp(tmp_path) as gimp:
        for name, (_, _, options) in cases.DIALOGS.items():
            image, layer = gimp.load(cases.PICTURE)
            call = gimp.filter_code(name, image, layer)
            repeated, *_ = gimp.eval(call.replace("RUN-NONINTERACTIVE", "RUN-WITH-LAST-VALS"))
            pixels = gimp.pixels(repeated)
            assert np.array_equal(
                pixels, gimp.pixels(gimp.run(name, image, layer, **options).layer)
            )
            assert not np.array_equal(pixels, gimp.pixels(gimp.run(name, image, layer).layer))


def test_dialogs_read_the_saved_settings_and_the_chosen_device(tmp_path):
    shutil.copytree(RECORDED / "profile", tmp_path / "profile")
    with Desktop(tmp_path, build_probe(tmp_path)) as desktop, desktop.test():
        desktop.show(*desktop.gimp.load(cases.PICTURE))
        dialog = desktop.open_entry("Compute Devices")
        assert dialog.field("Dialogs start with").text == "Built-in path"
        dialog.close("Cancel")
        if desktop.gimp.three:
            dialog = desktop.open_entry("Sobel").reset()
            dialog.use("Load Saved Settings")
            shown = [dialog.field(label).text for label in ("Output", "Smooth", "Low threshold")]
            assert shown == ["Line art", "1.50", "20.0"]
            dialog.close("Cancel")
