"""Paths and names as Windows has them."""

import os
import subprocess

import pytest

from support.batch import counts, listing, parse_rows, read_rows, scans, write_marked
from support.wine import DOWNLOAD, HELPER, drives, for_windows, wine


def printed_counts(result):
    assert result.returncode == 0, result.stderr
    return counts(parse_rows(result.stdout))


def test_the_c_runtime_is_microsofts():
    assert subprocess.check_output([HELPER, "runtime"], text=True) == "Microsoft's\n"


def test_names_may_be_in_any_script(tessera, tmp_path):
    names = ["Größe.png", "клетки.tif", "細胞 🔬.png"]
    for count, name in enumerate(names, 1):
        write_marked(tmp_path / "صور" / name, count)
    words = ["count", "--csv", "πίνακας.csv", "--out", "結果", "صور"]
    assert tessera(*words).returncode == 0
    rows = read_rows(tmp_path / "πίνακας.csv")
    assert [row["file"] for row in rows] == [f"صور/{name}" for name in names]
    assert [row["count"] for row in rows] == ["1", "2", "3"]
    assert listing(tmp_path / "結果") == ["Größe.png", "клетки.png", "細胞 🔬.png"]
    assert "Already there: 3" in tessera(*words).stderr
    assert "нет.png" in tessera("count", "нет.png").stderr


def test_a_picture_is_known_under_each_way_to_write_its_path(tessera, tmp_path):
    scans(tmp_path / "Scans" / "day 1", 2)
    full = for_windows(tmp_path / "Scans" / "day 1")
    ways = ["Scans\\day 1", ".\\scans/DAY 1\\", full, full.lower(), "\\\\?\\" + full, full[2:]]
    for way in ways:
        result = tessera("count", "--csv", "out\\t.csv", way)
        assert result.returncode == 0, (way, result.stderr)
    rows = read_rows(tmp_path / "out" / "t.csv")
    assert [row["file"] for row in rows] == ["../Scans/day 1/00.png", "../Scans/day 1/01.png"]


@pytest.mark.parametrize(
    ("link", "root"), [("r:", "R:\\"), ("unc/server/share", "\\\\server\\share\\")]
)
def test_pictures_and_results_may_be_on_another_drive(tessera, tmp_path, link, root):
    there = scans(tmp_path / "there" / "in", 2).parent
    here = tmp_path / "here"
    here.mkdir()
    (drives() / link).parent.mkdir(parents=True, exist_ok=True)
    (drives() / link).symlink_to(there)
    try:
        for table in (root + "t.csv", "here\\t.csv") * 2:
            result = tessera("count", "--csv", table, "--out", root + "out", root + "in")
            assert result.returncode == 0, result.stderr
    finally:
        (drives() / link).unlink()
    assert listing(there / "out") == ["00.png", "01.png"]
    for folder in (there, here):
        assert counts(read_rows(folder / "t.csv")) == [("00.png", 1), ("01.png", 2)]
    assert read_rows(here / "t.csv")[0]["file"] == root.replace("\\", "/") + "in/00.png"


def test_names_that_differ_only_in_case_get_separate_results(tessera, tmp_path):
    for path, count in [("mon/A.png", 1), ("tue/a.png", 2), ("wed/B.png", 3), ("wed/b.tif", 4)]:
        write_marked(tmp_path / path, count)
    assert len(printed_counts(tessera("count", "--out", "out", "mon", "tue", "wed"))) == 4
    assert len({name.lower() for name in listing(tmp_path / "out")}) == 4


def test_a_result_never_replaces_its_picture_under_another_case(tessera, tmp_path):
    before = write_marked(tmp_path / "in" / "A.PNG", 1).read_bytes()
    assert tessera("sobel", "--overwrite", "--out", "IN", "in\\a.png").returncode == 2
    assert listing(tmp_path / "in") == ["A.PNG"]
    assert (tmp_path / "in" / "A.PNG").read_bytes() == before


@pytest.mark.parametrize(
    ("pattern", "found"),
    [
        ("plate [2]\\*.PNG", [1, 2, 3]),
        ("plate*\\0?.png", [1, 2, 3]),
        ("plate [2]/0[02].png", [1, 3]),
        ("*\\0[!0].png", [2, 3]),
    ],
)
def test_wildcards_are_expanded(tessera, tmp_path, pattern, found):
    scans(tmp_path / "plate [2]", 3)
    assert [count for _, count in printed_counts(tessera("count", pattern))] == found


def test_a_pattern_that_matches_nothing_is_named(tessera):
    result = tessera("count", "*.tif")
    assert result.returncode == 2 and "*.tif" in result.stderr


def test_hidden_files_are_passed_over(tessera, tmp_path):
    scans(tmp_path / "in", 2)
    subprocess.run([HELPER, "hide", for_windows(tmp_path / "in" / "00.png")], check=True)
    for way in ("in", "in\\*.png"):
        assert printed_counts(tessera("count", way)) == [("01.png", 2)]


def test_an_options_string_keeps_its_backslashes(batch, tmp_path):
    scans(tmp_path / "new", 2)
    table = for_windows(tmp_path / "table.csv")
    call = dict(input=for_windows(tmp_path / "new"))
    assert batch("count", dict(csv=table), **call).done == 2
    assert counts(read_rows(tmp_path / "table.csv")) == [("00.png", 1), ("01.png", 2)]


@pytest.mark.parametrize("name", ["a b", "R&D (2)^", "100%PATH%", "it's $5", ";,=!"])
def test_a_copied_command_runs_in_the_command_prompt(tmp_path, name):
    scans(tmp_path / name, 1)
    words = [
        "count",
        "--within",
        "color='#ffffff' invert=true",
        "--csv",
        f"{name}.csv",
        name + "\\",
    ]
    line = subprocess.check_output([HELPER, "quote", *words], text=True)
    # In a batch file, % would mean something else, so the line is typed.
    environment = os.environ | dict(WINEPATH=for_windows(DOWNLOAD / "bin"))
    wine("cmd", input=f"{line}\r\n", cwd=tmp_path, env=environment)
    (row,) = read_rows(tmp_path / f"{name}.csv")
    assert (row["file"], row["count"], row["total"]) == (f"{name}/00.png", "1", "1")
