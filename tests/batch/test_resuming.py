"""Running a batch again, and adding to a table that has been through a spreadsheet."""

import csv
import io

import numpy as np
import pytest

from support.batch import counts, listing, read_rows, scans, write_marked
from support.gimp import GimpError

ALL = [("00.png", 1), ("01.png", 2), ("02.png", 3)]


@pytest.fixture
def files(tmp_path):
    return dict(input=scans(tmp_path / "in", 3), csv=tmp_path / "t.csv")


def test_whatever_is_missing_is_made_and_nothing_else(batch, tmp_path):
    random = np.random.default_rng(2)
    out, table = tmp_path / "out", tmp_path / "t.csv"
    files = dict(input=scans(tmp_path / "in", 12), output=out, csv=table)
    batch("count", **files)
    header, *rows = table.read_bytes().splitlines(keepends=True)
    lose_row, lose_picture = random.random((2, 12)) < 0.4
    table.write_bytes(header + b"".join(np.array(rows, object)[~lose_row]))
    for name, lose in zip(listing(out), lose_picture, strict=True):
        if lose:
            (out / name).unlink()
    kept = {name: (out / name).stat().st_ino for name in listing(out)}

    lost = int((lose_row | lose_picture).sum())
    assert batch("count", **files).tally == (lost, 0, 12 - lost)
    assert sorted(table.read_bytes().splitlines(keepends=True)[1:]) == rows
    assert len(listing(out)) == 12 and all((out / n).stat().st_ino == kept[n] for n in kept)


def test_other_settings_are_another_measurement(batch, files):
    runs = [
        ("count", {}, {}),
        ("count", dict(color="white"), {}),
        ("count", dict(tolerance=3), {}),
        ("count", dict(pixels_per_cm=10), {}),
        ("count", {}, dict(resize="10x10")),
        ("palette", dict(colors="#f0f #fff"), {}),
        ("palette", dict(colors="#f0f"), {}),
        ("palette", {}, {}),
    ]
    for tally in [(3, 0, 0), (0, 0, 3)]:
        for name, options, arguments in runs:
            assert batch(name, options, **files, **arguments).tally == tally, (name, options)
    assert len(read_rows(files["csv"])) == 3 * (5 + 3 + 2 + 3)


def test_overwrite_replaces_this_runs_rows_where_they_stand(batch, files, tmp_path):
    files["csv"].symlink_to(tmp_path / "real.csv")
    batch("count", output=tmp_path / "out", **files)
    batch("count", dict(color="white"), **files)
    files["csv"].chmod(0o640)
    write_marked(files["input"] / "00.png", 50)
    (files["input"] / "01.png").write_text("broken since")
    write_marked(files["input"] / "03.png", 4)
    (tmp_path / "out" / "00.png").write_text("old")

    assert batch("count", output=tmp_path / "out", overwrite=True, **files).tally == (3, 1, 0)
    assert [n for _, n in counts(read_rows(files["csv"]))] == [50, 2, 3, 399, 398, 397, 4]
    assert (tmp_path / "out" / "00.png").read_bytes().startswith(b"\x89PNG")
    assert files["csv"].is_symlink() and files["csv"].stat().st_mode & 0o777 == 0o640


def resaved(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def respelt(rows):
    return [[{"true": "TRUE", "50": "50.00"}.get(field, field) for field in row] for row in rows]


SPREADSHEETS = {
    "mark": lambda rows: "\ufeff" + resaved(rows),
    "quoted": lambda rows: resaved(rows, quoting=csv.QUOTE_ALL, lineterminator="\n"),
    "old mac": lambda rows: resaved(rows, lineterminator="\r"),
    "capitals": lambda rows: resaved([[name.upper() for name in rows[0]], *rows[1:]]),
    "spaces": lambda rows: resaved([[row[0], *(f" {x} " for x in row[1:])] for row in rows]),
    "empty column": lambda rows: resaved([[*row, ""] for row in rows]),
    "no last newline": lambda rows: resaved(rows).rstrip(),
    "respelt and sorted": lambda rows: resaved(
        respelt(rows[:1] + sorted(rows[1:], key=lambda r: r[3]))
    ),
}


@pytest.mark.parametrize("spreadsheet", SPREADSHEETS)
def test_a_table_saved_by_a_spreadsheet_is_resumed(batch, files, spreadsheet):
    awkward = '=a, "b"\n.png'
    write_marked(files["input"] / awkward, 9)
    options = dict(colors="#f0f #fff")
    batch("palette", options, shard="2/2", **files)
    with files["csv"].open(newline="") as stream:
        saved = SPREADSHEETS[spreadsheet](list(csv.reader(stream))).encode()
    files["csv"].write_bytes(saved)

    assert batch("palette", options, **files).tally == (2, 0, 2)
    assert files["csv"].read_bytes().startswith(saved)
    with files["csv"].open(newline="") as stream:
        found = [(row[0], int(row[3])) for row in csv.reader(stream) if "#ff00ff" in row[2]]
    assert sorted(found) == [(f"{files['input']}/{n}", c) for n, c in [*ALL, (awkward, 9)]]


@pytest.mark.parametrize(
    "change, message",
    [
        (lambda data: b"name,weight\r\nleaf,3\r\n", "t.csv': .*column"),
        (lambda data: b"Leaves; June\r\n" + data, "t.csv': there are lines above its header"),
        (lambda data: data.decode().encode("utf-16"), "t.csv': it is not UTF-8"),
    ],
)
def test_another_table_is_refused_by_name_and_left_whole(batch, files, change, message):
    batch("count", shard="1/2", **files)
    changed = change(files["csv"].read_bytes())
    files["csv"].write_bytes(changed)
    with pytest.raises(GimpError, match=message):
        batch("count", overwrite=True, **files)
    assert files["csv"].read_bytes() == changed


def test_the_filters_own_csv_option_names_the_table(batch, files, tmp_path):
    batch("count", dict(csv=files["csv"]), input=files["input"])
    assert counts(read_rows(files["csv"])) == ALL
    with pytest.raises(GimpError, match="Two CSV files"):
        batch("count", dict(csv=tmp_path / "other.csv"), **files)
