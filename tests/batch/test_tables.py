"""A table is the user's: it is moved, copied, and changed in a spreadsheet."""

import csv
import io
import re
import unicodedata

import numpy as np
import pytest

from support import pictures
from support.batch import listing, read_rows, scans, write_marked
from support.finding import thing

COUNT = ["count", "--pixels-per-cm=7", "--csv=t.csv", "in"]


def read_cells(path, separator=","):
    text = path.read_bytes().decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))


def write_cells(path, rows, separator=","):
    with path.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream, delimiter=separator).writerows(rows)


def column(rows, name):
    return [row[rows[0].index(name)] for row in rows[1:]]


def test_a_project_can_be_moved_and_has_no_hidden_file(tessera, tmp_path):
    scans(tmp_path / "old" / "in", 2)
    (tmp_path / "old" / "results").mkdir()
    call = "cd {} && tessera count --csv results/t.csv in"
    tessera("-c", call.format("old"), program="sh")
    results = (tmp_path / "old").rename(tmp_path / "new") / "results"
    assert "Already there: 2" in tessera("-c", call.format("new"), program="sh").stderr
    assert column(read_cells(results / "t.csv"), "file") == ["../in/00.png", "../in/01.png"]
    assert [path.name for path in results.iterdir()] == ["t.csv"]


def test_one_file_under_several_names_has_its_rows_once(tessera, tmp_path):
    pictures.write(tmp_path / "ex.png", thing())
    picture = pictures.write(tmp_path / "é.png", thing())
    for example in ("ex.png", "./ex.png", tmp_path / "ex.png"):
        assert tessera("find", "--example-file", example, "--csv=t.csv", "é.png").returncode == 0
    picture = picture.rename(tmp_path / unicodedata.normalize("NFD", "é.png"))
    assert tessera("find", "--example-file=ex.png", "--csv=t.csv", picture.name).returncode == 0
    assert len(read_rows(tmp_path / "t.csv")) == 1


def test_names_that_differ_by_an_apostrophe_have_a_row_each(tessera, tmp_path):
    for count, name in enumerate(["=x.png", "'=x.png", "''=x.png"], 1):
        write_marked(tmp_path / name, count)
    for _ in range(2):
        assert tessera("count", "--csv=t.csv", ".").returncode == 0
    assert sorted(column(read_cells(tmp_path / "t.csv"), "count")) == ["1", "2", "3"]


def test_a_copy_of_the_table_knows_that_its_picture_has_changed(tessera, tmp_path):
    scans(tmp_path / "in", 2)
    tessera(*COUNT)
    older = (tmp_path / "t.csv").read_bytes()
    write_marked(tmp_path / "in" / "00.png", 9)
    tessera(*COUNT, "--overwrite")
    for name in ("copy.csv", "t.csv"):
        (tmp_path / name).write_bytes(older)
        result = tessera(*COUNT, f"--csv={name}")
        assert result.returncode == 1 and "00.png: Conflict" in result.stderr


def test_what_has_no_record_counts_only_if_it_is_right(tessera, tmp_path):
    scans(tmp_path / "in", 2)
    tessera(*COUNT)
    rows = [row[:23] for row in read_cells(tmp_path / "t.csv")]
    rows[1][rows[0].index("area_cm2")] = "13.5"
    write_cells(tmp_path / "t.csv", rows)
    result = tessera(*COUNT)
    assert "00.png: Conflict" in result.stderr and "Already there: 1" in result.stderr
    assert list(map(bool, column(read_cells(tmp_path / "t.csv"), "record"))) == [False, True]

    theirs = write_marked(tmp_path / "o" / "00.png", 3).read_bytes()
    assert "Conflict: 'o/00.png'" in tessera("sobel", "--out=o", "in").stderr
    assert (tmp_path / "o" / "00.png").read_bytes() == theirs


@pytest.mark.parametrize("separator, mark", [(",", "."), (";", ","), ("\t", ".")])
def test_the_users_columns_order_and_dialect_are_kept(tessera, tmp_path, separator, mark):
    table = tmp_path / "t.csv"
    scans(tmp_path / "in", 2)
    tessera(*COUNT)
    rows = [
        [own, *(re.sub(r"^(\d+)\.(\d+)$", rf"\1{mark}\2", cell) for cell in reversed(row))]
        for own, row in zip(["treatment", "wet; 1,5", "=1+1"], read_cells(table), strict=True)
    ]
    write_cells(table, rows, separator)
    write_marked(tmp_path / "in" / "02.png", 3)
    assert "Done: 1. Failed: 0. Already there: 2." in tessera(*COUNT).stderr
    now = read_cells(table, separator)
    assert now[:3] == rows and column(now, "percent")[2:] == [f"0{mark}75"]

    write_marked(tmp_path / "in" / "00.png", 9)
    assert tessera(*COUNT, "--overwrite").returncode == 0
    now = read_cells(table, separator)
    assert column(now, "count") == ["9", "2", "3"]
    assert column(now, "treatment") == ["wet; 1,5", "=1+1", ""]


def test_a_table_can_start_with_semicolons(tessera, tmp_path):
    scans(tmp_path / "in", 1)
    tessera(*COUNT, "--csv-style=semicolon")
    assert (tmp_path / "t.csv").read_text(encoding="utf-8").startswith("\ufefffile;layer;")
    assert column(read_cells(tmp_path / "t.csv", ";"), "percent") == ["0,25"]


def test_overwrite_keeps_notes_beside_rows_even_of_objects_that_have_gone(tessera, tmp_path):
    words = ["palette", "--csv=t.csv", "--overwrite", "a.png"]
    write_marked(tmp_path / "a.png", 3)
    tessera(*words)
    header, white, magenta, other = read_cells(tmp_path / "t.csv")
    write_cells(tmp_path / "t.csv", [header, [*white, "paper"], [*magenta, "ink"], other])
    write_marked(tmp_path / "a.png", 0)
    for _ in range(2):
        assert tessera(*words).returncode == 0
        rows = read_cells(tmp_path / "t.csv")
        assert [(row[3], row[len(header) :]) for row in rows[1:3]] == [
            ("400", ["paper"]),
            ("", ["ink"]),
        ]


def write_squares(path, lefts):
    pixels = np.full((40, 200), 255, np.uint8)
    for left in lefts:
        pixels[10:30, left : left + 20] = 0
    pictures.write(path, pixels)


@pytest.mark.parametrize(
    "typed, expected",
    [
        (["a", "b", "", "d"], {"": "a", "61": "b", "110": "", "160": "d"}),
        (["wet"] * 4, {"61": "wet", "110": "wet", "160": "wet"}),
    ],
    ids=["about each object", "about the picture"],
)
def test_overwrite_keeps_a_note_with_its_object_whose_number_changes(
    tessera, tmp_path, typed, expected
):
    words = ["objects", "--side=below", "--csv=t.csv", "--overwrite", "a.png"]
    write_squares(tmp_path / "a.png", [0, 50, 100, 150])
    tessera(*words)
    rows = read_cells(tmp_path / "t.csv")
    write_cells(tmp_path / "t.csv", [[*r, c] for r, c in zip(rows, ["own", *typed], strict=True)])
    write_squares(tmp_path / "a.png", [51, 100, 150])
    assert tessera(*words).returncode == 0
    rows = read_cells(tmp_path / "t.csv")
    assert dict(zip(column(rows, "x"), column(rows, "own"), strict=True)) == expected


def test_a_conflict_in_a_later_frame_writes_no_earlier_one(tessera, tmp_path):
    words = ["walk", "--steps=90", "--frames=3", "--out=o", "a.png"]
    write_marked(tmp_path / "a.png", 3)
    tessera(*words)
    (tmp_path / "o" / "a-0001.png").unlink()
    assert "Conflict" in tessera(*words, "--seed=77").stderr and len(listing(tmp_path / "o")) == 2
    assert tessera(*words).returncode == 0 and len(listing(tmp_path / "o")) == 3


def test_a_walk_that_only_a_small_picture_allows_has_all_its_frames(tessera, tmp_path):
    write_marked(tmp_path / "a.png", 3, side=4)
    words = "walk --relative --width 500 --step-length 1000 --steps 20000000 --frames 2 --out o"
    assert tessera(*words.split(), "a.png").returncode == 0
    assert listing(tmp_path / "o") == ["a-0001.png", "a-0002.png"]


def test_a_jpeg_result_that_comes_out_the_same_is_no_conflict(tessera, tmp_path):
    words = ["count", "--format=jpeg", "--out=o", "--csv=t.csv", "a.png"]
    write_marked(tmp_path / "a.png", 50)
    tessera(*words)
    assert tessera(*words, "--pixel-size=1mm").returncode == 0
    assert "Conflict" in tessera(*words, "--color=white").stderr
    assert listing(tmp_path / "o") == ["a.jpg"]


@pytest.mark.parametrize("labels", [".tif", "labels.tif", "labels/.tif"])
def test_a_batch_does_not_measure_its_own_label_files(tessera, tmp_path, labels):
    (tmp_path / "sub").mkdir()
    for name in ("a.png", "sub/b.png", "sub/c.png"):
        write_squares(tmp_path / name, [50])
    words = ["objects", "--recursive", f"--labels-file={labels}", "--csv=t.csv", "."]
    assert "Done: 3." in tessera(*words).stderr
    again = tessera(*words)
    assert again.returncode == 0 and "Done: 0." in again.stderr and "there: 3" in again.stderr


def test_overwrite_removes_the_frames_that_are_no_longer_made(tessera, tmp_path):
    write_marked(tmp_path / "a.png", 3)
    for frames in (6, 3):
        tessera("walk", "--steps=90", f"--frames={frames}", "--overwrite", "--out=o", "a.png")
        assert len(listing(tmp_path / "o")) == frames
