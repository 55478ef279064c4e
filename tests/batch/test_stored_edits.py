"""Corrections in a batch: those that an XCF file holds, and those that a call gives."""

import math
import shlex

import pytest
from skimage import data

from support import pictures
from support.batch import parse_rows, read_rows
from support.manual import commands
from support.scenes import discs


@pytest.fixture
def corrected(gimp, tmp_path):
    """Saves the discs on a larger canvas, with the first removed and the next two joined."""

    def save(change=lambda image, layer, result: None):
        image, layer = gimp.open(discs())
        gimp.image_resize(image, 340, 320, 40, 20)
        result = gimp.run("objects", image, layer, edits="remove:30,30 join:90,30,150,30").layer
        change(image, layer, result)
        path = tmp_path / "a.xcf"
        gimp.xcf_save(1, image, *([path] if gimp.three else [layer, path, path]))
        return path

    return save


def test_a_folder_repeats_them_and_resumes(batch, corrected, tmp_path):
    corrected()
    pictures.write(tmp_path / "b.png", discs())
    table = tmp_path / "out" / "t.csv"
    assert batch("objects", input=tmp_path, csv=table).tally == (2, 0, 0)
    rows = read_rows(table)
    assert [int(row["object"]) for row in rows] == [2, *range(4, 26), *range(1, 26)]
    assert "edits='remove:70,50 join:130,50,190,50'" in rows[0]["settings"]
    assert "edits" not in rows[-1]["settings"] and rows[0]["notes"] == "Removed by hand: 1."
    assert batch("objects", input=tmp_path, csv=table).tally == (0, 0, 2)


@pytest.mark.parametrize(
    ("options", "arguments", "objects", "note"),
    [
        (dict(edits="none"), {}, 25, ""),
        (dict(edits="remove:70,110"), {}, 24, ""),
        ({}, dict(resize="170x160"), 23, ""),
        (dict(min_size=20), {}, 23, "this picture were made with other settings"),
    ],
)
def test_they_meet_the_batchs_settings(
    batch, corrected, tmp_path, options, arguments, objects, note
):
    batch("objects", options, input=corrected(), csv=tmp_path / "t.csv", **arguments)
    rows = read_rows(tmp_path / "t.csv")
    assert len(rows) == objects and note in rows[0]["notes"]
    assert "change nothing" not in rows[0]["notes"]


def test_those_that_may_be_in_the_wrong_places_fail_their_picture(gimp, batch, corrected, tmp_path):
    def store(result, text):
        gimp.eval(f'(gimp-item-attach-parasite {result} (list "tessera-measurement" 1 {text}))')

    later = '"format=2 serial=1 filter-name=objects more=1"'
    for change, message in [
        (lambda image, *_: gimp.image_crop(image, 300, 300, 0, 0), "The picture has changed"),
        (lambda _, layer, __: gimp.drawable_invert(layer, False), "The picture has changed"),
        (lambda image, *_: gimp.add_layer(image, discs(), "b"), "other layers are visible too"),
        (lambda _, __, result: store(result, later), "They may be from a later Tessera"),
    ]:
        result = batch("objects", input=corrected(change), csv=tmp_path / "t.csv")
        assert result.failed == 1 and message in result.report and "edits=none" in result.report


def test_a_rows_settings_repeat_it_on_one_picture_only(tessera, tmp_path):
    for name in "ab":
        pictures.write(tmp_path / f"{name}.png", discs())
    first = parse_rows(tessera("objects", "--edits=cut:30,0,30,60 remove:90,30", "a.png").stdout)
    words = [f"--{word}" for word in shlex.split(first[0]["settings"])]
    assert parse_rows(tessera("objects", *words, "a.png").stdout) == first and len(first) == 25
    result = tessera("objects", *words, ".")
    assert result.returncode == 2 and "Corrections belong to one picture" in result.stderr
    (tmp_path / "p.preset").write_text("format=2\nedits=add:1,1\n")
    assert "cannot set 'edits'" in tessera("objects", "--preset=p.preset", "a.png").stderr


def test_the_manuals_command(tessera, tmp_path):
    pictures.write(tmp_path / "coins.png", data.coins())
    plain = parse_rows(tessera("objects", "coins.png").stdout)
    [command] = commands("correcting")
    tessera("-ec", command, program="sh")
    rows = read_rows(tmp_path / "corrected.csv")
    [removed] = [r for r in plain if math.dist((float(r["x"]), float(r["y"])), (44, 54)) < 10]
    kept = [row["object"] for row in plain if row is not removed]
    assert [row["object"] for row in rows] == [*kept, str(len(plain) + 1)]
    assert [row["edited"] for row in rows] == ["false"] * len(kept) + ["true"]
