"""A result counts only if it was made from this input with these settings.  None is doubled."""

import csv
import os
import shutil
import subprocess

import pytest

from support.batch import COMMAND, counts, listing, read_rows, scans, snapshot, write_marked
from support.paths import BUILD
from support.sanitizers import preloading

NO_LOCKS = BUILD / "tests" / "libno-locks.so"


def rewrite(path, keep):
    with path.open(newline="") as stream:
        header, *rows = csv.reader(stream)
    with path.open("w", newline="") as stream:
        csv.writer(stream).writerows([header, *filter(keep, rows)])


@pytest.mark.parametrize(
    "first, change",
    [
        ("count --csv t.csv --out o", "--tolerance 255"),
        ("count --csv t.csv --out o", "--highlight red"),
        ("sobel --out o", "--resize-result 5x5"),
        ("sobel --out o", "--band 2"),
        ("hog --descriptor-file o/.npy", "--bins 4"),
    ],
)
def test_results_of_other_settings_are_a_conflict(tessera, tmp_path, first, change):
    scans(tmp_path / "in", 2)
    tessera(*first.split(), "in")
    before = snapshot(tmp_path)
    result = tessera(*first.split(), *change.split(), "in")
    assert result.returncode == 1 and snapshot(tmp_path) == before
    assert result.stderr.count("was made with other settings") == 2 and "'o/01." in result.stderr

    assert tessera(*first.split(), *change.split(), "--overwrite", "in").returncode == 0
    assert snapshot(tmp_path)[f"o/{listing(tmp_path / 'o')[1]}"] not in before.values()
    assert tessera(*first.split(), *change.split(), "in").returncode == 0
    assert tessera(*first.split(), "in").returncode == 1


def test_it_says_once_that_a_table_gets_its_pictures_a_second_time(tessera, tmp_path):
    scans(tmp_path / "in", 2)
    (tmp_path / "link").symlink_to("in")
    runs = ["in/01.png", "in", "--overwrite in", "--tolerance 3 link", "--tolerance 3 in"]
    said = [tessera("count", "--csv", "t.csv", *words.split()).stderr for words in runs]
    assert [text.count("more than once") for text in said] == [0, 0, 0, 1, 0]


def test_what_has_no_effect_is_no_other_setting(tessera, tmp_path):
    scans(tmp_path / "in", 2)
    tessera("count", "--color", "#f0f", "--csv", "t.csv", "--out", "o", "in")
    same = "--color magenta --smooth 9 --device builtin --jobs 1 --csv t.csv --out o in"
    assert "Done: 0. Failed: 0. Already there: 2." in tessera("count", *same.split()).stderr


@pytest.mark.parametrize(
    "words", ["count --csv t.csv", "sobel --out o", "hog --descriptor-file o/.csv --csv t.csv"]
)
def test_a_changed_scan_is_a_conflict_and_a_moved_or_touched_one_is_not(tessera, tmp_path, words):
    for name, count in [("a.tif", 1), ("b.tif", 2)]:
        write_marked(tmp_path / "work" / name, count)
    run = f"cd {{}} && tessera {words} {{}} *.tif"
    tessera("-c", run.format("work", ""), program="sh")
    folder = shutil.copytree(tmp_path / "work", tmp_path / "copy", copy_function=shutil.copy)
    again = tessera("-c", run.format("copy", ""), program="sh")
    assert again.returncode == 0 and "Already there: 2" in again.stderr

    times = (folder / "a.tif").stat()
    os.utime(write_marked(folder / "a.tif", 9), ns=(times.st_atime_ns, times.st_mtime_ns))
    before = snapshot(folder)
    result = tessera("-c", run.format("copy", ""), program="sh")
    assert result.returncode == 1 and "a.tif: Conflict" in result.stderr
    assert "Failed: 1. Already there: 1." in result.stderr and snapshot(folder) == before
    for extra in ("--overwrite", ""):
        assert tessera("-c", run.format("copy", extra), program="sh").returncode == 0
    assert "--csv" not in words or len(read_rows(folder / "t.csv")) == 2


@pytest.mark.parametrize("names", [("mon/a.png", "tue/a.png"), ("a.jpg", "a.png")])
def test_another_file_of_that_name_never_passes_for_done(tessera, tmp_path, names):
    tessera("sobel", "--out", "o", write_marked(tmp_path / names[0], 1))
    result = tessera("sobel", "--out", "o", write_marked(tmp_path / names[1], 2))
    assert result.returncode == 1 and "'o/a.png' was made from another picture" in result.stderr


def test_results_beside_their_scans_are_kept(tessera, tmp_path):
    for name in ("a.jpg", "b.jpg"):
        write_marked(tmp_path / "scans" / name, 1)
    for tally in ("Done: 2.", "Done: 0. Failed: 0. Already there: 2."):
        assert tally in tessera("sobel", "--out", "scans/", "scans/*.jpg").stderr
    assert listing(tmp_path / "scans") == ["a.jpg", "a.png", "b.jpg", "b.png"]


def test_a_side_file_without_a_record_is_checked_by_making_it_again(tessera, tmp_path):
    scans(tmp_path / "in", 2)
    words = ["hog", "--descriptor-file", "o/.npy", "--csv", "t.csv", "in"]
    tessera(*words)
    (tmp_path / "o" / ".tessera-records").unlink()
    (tmp_path / "o" / "00.npy").write_text("mine")
    assert "Done: 0. Failed: 1. Already there: 1." in tessera(*words).stderr
    assert (tmp_path / "o" / "00.npy").read_text() == "mine"


@pytest.mark.parametrize("format_1", [False, True])
def test_overwrite_deletes_no_row_that_it_does_not_replace(tessera, tmp_path, format_1):
    scans(tmp_path / "in", 1)
    table, words = tmp_path / "t.csv", ["count", "--csv", "t.csv", "in"]
    for scale in ("10", "20", "39.3333333333"):
        tessera(*words, "--pixels-per-cm", scale)
    if format_1:
        lines = table.read_text().splitlines()
        table.write_text("".join(",".join(line.split(",")[:23]) + "\n" for line in lines))
    for _ in range(2):
        assert tessera(*words, "--overwrite").returncode == 0
    assert [row["pixels_per_cm_x"] for row in read_rows(table)] == ["10", "20", "39.3333333333", ""]


@pytest.mark.parametrize("colors", [["#f0f #fff", "#f0f"], [""]], ids=["palettes", "census"])
@pytest.mark.parametrize("format_1", [False, True])
def test_rows_that_were_deleted_come_back_and_none_is_doubled(tessera, tmp_path, colors, format_1):
    scans(tmp_path / "in", 2)
    table = tmp_path / "t.csv"
    runs = [
        ["palette", "--colors", listed, "--pixels-per-cm=9", "--csv", "t.csv", "in"]
        for listed in colors
    ]

    def figures():
        return sorted((row["file"], row["color"], row["count"]) for row in read_rows(table))

    for words in runs:
        tessera(*words)
    whole = figures()
    rewrite(table, lambda row: row[2] != "other")
    if format_1:
        with table.open(newline="") as stream:
            table.write_text("".join(",".join(row[:23]) + "\n" for row in csv.reader(stream)))
    for words in runs * 2:
        assert tessera(*words).returncode == 0
    assert figures() == whole


def test_a_long_list_of_colours_stands_once_for_each_picture(tessera, tmp_path):
    scans(tmp_path / "in", 2)
    lists = [" ".join(f"#{i:06x}" for i in range(n)) for n in (200, 201)]
    for extra in ([], [], ["--overwrite"]):
        for listed in lists:
            tessera("palette", "--colors", listed, "--csv", "t.csv", "in", *extra)
        rows = read_rows(tmp_path / "t.csv")
        assert len(rows) == 2 * (201 + 202)
        settings = [row["settings"] for row in rows if row["settings"]]
        assert [text.split("'")[1] for text in settings] == [x for x in lists for _ in range(2)]


@pytest.mark.parametrize("locks", [True, False], ids=["locks", "no locks"])
@pytest.mark.parametrize("extra", ["", "--overwrite", "--shard {}/4"])
def test_runs_at_once_never_double_a_row(tmp_path, locks, extra):
    scans(tmp_path / "in", 60)
    environment = os.environ | ({} if locks else preloading(NO_LOCKS))
    runs = [
        subprocess.Popen(
            [COMMAND, *f"count --quiet --csv t.csv --out o {extra.format(n)} in".split()],
            cwd=tmp_path,
            env=environment,
        )
        for n in (1, 2, 3, 4)
    ]
    assert [run.wait(300) for run in runs] == [0] * 4
    assert sorted(counts(read_rows(tmp_path / "t.csv"))) == [
        (f"{i:02}.png", i + 1) for i in range(60)
    ]
    assert len(listing(tmp_path / "o")) == 60 and not list(tmp_path.glob(".*.lock"))


@pytest.mark.slow
def test_without_locks_a_run_waits_for_another_and_outlasts_a_killed_one(tmp_path):
    scans(tmp_path / "in", 1)
    (tmp_path / ".t.csv.lock").mkdir()
    environment = os.environ | preloading(NO_LOCKS)
    run = subprocess.Popen(
        [COMMAND, "count", "--csv", "t.csv", "in"], cwd=tmp_path, env=environment
    )
    with pytest.raises(subprocess.TimeoutExpired):
        run.wait(1)
    assert read_rows(tmp_path / "t.csv") == []
    assert run.wait(300) == 0 and counts(read_rows(tmp_path / "t.csv")) == [("00.png", 1)]


@pytest.mark.parametrize("written", ["(1)", "\u22121", "1-"])
def test_a_spreadsheets_way_with_negative_numbers_doubles_no_row(tessera, tmp_path, written):
    table = tmp_path / "t.csv"
    write_marked(tmp_path / "a.png", 3)
    words = ["palette", "--colors=red", "--tolerance=-1", "--csv=t.csv", "a.png"]
    assert tessera(*words).returncode == 0
    saved = table.read_bytes().replace(b",-1,", f",{written},".encode())
    assert saved != table.read_bytes()
    table.write_bytes(saved)
    assert (tessera(*words).returncode, table.read_bytes()) == (0, saved)
