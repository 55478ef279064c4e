"""Files that 1.1.0 made, and settings that it stored, still work."""

import shutil

import numpy as np
import pytest

from compat import cases_2
from compat.cases_2 import RECORDED
from live.client import needs_gimp_3
from support import pictures
from support.batch import listing, parse_rows, read_rows
from support.gimp import Gimp

BATCHES = RECORDED / "batches"


def assert_holds_the_recorded_batches(folder, but=()):
    inputs = ("scans/", "disc.png")
    assert [name for name in listing(folder) if not name.startswith(inputs)] == listing(BATCHES)
    for name in listing(BATCHES):
        if name.endswith(".png"):
            assert np.array_equal(pictures.read(folder / name), pictures.read(BATCHES / name))
        elif name.endswith(".csv"):
            expected = read_rows(BATCHES / name)
            kept = [column for column in expected[0] if column not in but]
            assert [[row[c] for c in kept] for row in read_rows(folder / name)] == [
                [row[c] for c in kept] for row in expected
            ], name
        else:
            assert (folder / name).read_bytes() == (BATCHES / name).read_bytes(), name


def test_commands_write_the_same_tables_descriptors_and_pictures(tessera, tmp_path):
    cases_2.copy_scans(tmp_path)
    for command, steps in cases_2.COMMANDS:
        assert "Done: 2. Failed: 0." in tessera(*command.split(), *steps.split()).stderr
    # Sizes in pixels need no upgrade step, and then their rows name no scale.
    assert_holds_the_recorded_batches(tmp_path, but=("version", "settings", "scale_from"))


def test_its_tables_and_results_are_resumed(tessera, tmp_path):
    shutil.copytree(BATCHES, cases_2.copy_scans(tmp_path), dirs_exist_ok=True)
    for command, steps in cases_2.COMMANDS:
        assert "Failed: 0." in tessera(*command.split(), *steps.split()).stderr, command
    assert_holds_the_recorded_batches(tmp_path)
    assert not list(tmp_path.glob(".*.csv.tessera-records"))


def test_without_the_changelogs_steps_no_row_is_doubled_or_changed(tessera, tmp_path):
    shutil.copytree(BATCHES, cases_2.copy_scans(tmp_path), dirs_exist_ok=True)
    for command, steps in cases_2.COMMANDS:
        result = tessera(*command.split())
        differs = cases_2.BY_RESOLUTION in steps or command.startswith("objects")
        assert ("Conflict" in result.stderr) == differs, command
    assert_holds_the_recorded_batches(tmp_path)


def figures(result):
    assert result.returncode == 0, result.stderr
    return [row | {"settings": "", "record": ""} for row in parse_rows(result.stdout)]


@pytest.mark.parametrize(
    "name, words",
    [
        ("count", ["--match=threshold", "--threshold=otsu", "--pixel-size=2mm"]),
        (
            "objects",
            [
                "--min-size=3",
                "--threshold=otsu",
                "--part=match=threshold threshold=otsu side=below",
            ],
        ),
    ],
)
def test_its_presets_mean_what_they_meant(tessera, name, words):
    stored = tessera(name, "--preset=mine", cases_2.NOISE, XDG_CONFIG_HOME=RECORDED / "config")
    assert figures(stored) == figures(tessera(name, *words, cases_2.NOISE))
    assert sum(int(row["count"]) for row in figures(stored)) > 1000


@needs_gimp_3
def test_the_last_values_are_repeated(tmp_path):
    shutil.copytree(RECORDED / "profile", tmp_path / "profile")
    face = RECORDED / "scans" / "=face; é.png"
    with Gimp(tmp_path) as gimp:
        for name, (_, _, options) in cases_2.DIALOGS.items():
            image, layer = gimp.load(face if name == "ink" else cases_2.NOISE)
            call = gimp.filter_code(name, image, layer)
            repeated, *_ = gimp.eval(call.replace("RUN-NONINTERACTIVE", "RUN-WITH-LAST-VALS"))
            pixels = gimp.pixels(repeated)
            assert np.array_equal(
                pixels, gimp.pixels(gimp.run(name, image, layer, **options).layer)
            )
            assert not np.array_equal(pixels, gimp.pixels(gimp.run(name, image, layer).layer))


@needs_gimp_3
def test_its_stored_scale_still_follows_the_image(gimp):
    image, layer = gimp.load(RECORDED / "scale.xcf")
    for _ in range(2):
        area = gimp.run("count", image, layer, match="all", target="none").area
        assert area == pytest.approx(cases_2.SCALED_AREA)
        gimp.image_scale(image, 80, 60)
