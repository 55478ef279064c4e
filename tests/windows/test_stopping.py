"""A batch on Windows that is stopped, killed, or kept from its table."""

import subprocess
import sys

import pytest

from support.batch import COMMAND, counts, listing, read_rows, scans
from support.desktop import wait_for
from support.wine import DOWNLOAD, HELPER, for_windows, held_open

PICTURES = 150
WORDS = ["count", "--jobs", "1", "--csv", "t.csv", "--out", "out", "in"]
STATUS_CONTROL_C_EXIT = 0xC000013A


def wait_until_under_way(folder):
    wait_for(lambda: len(listing(folder / "out")) > 3, "the first results", pause=0.005)


def check_that_it_resumes(tessera, folder):
    assert len(read_rows(folder / "t.csv")) < PICTURES
    assert tessera(*WORDS).returncode == 0
    names = listing(folder / "in")
    assert sorted(counts(read_rows(folder / "t.csv"))) == [(n, int(n[:-4]) + 1) for n in names]
    # A kill between the end of a file and its renaming leaves it hidden, as on any system.
    assert (
        listing(folder / "out")[-len(names) :] == names
        and len(listing(folder / "out")) <= len(names) + 1
    )


def test_a_killed_batch_resumes(tessera, tmp_path):
    scans(tmp_path / "in", PICTURES, side=600)
    with subprocess.Popen([COMMAND, *WORDS], cwd=tmp_path) as run:
        wait_until_under_way(tmp_path)
        run.kill()
    check_that_it_resumes(tessera, tmp_path)


def test_ctrl_c_stops_a_batch_cleanly(tessera, tmp_path):
    scans(tmp_path / "in", PICTURES, side=600)
    program = for_windows(DOWNLOAD / "bin" / "tessera.exe")
    line = " ".join([f'"{program}"', *WORDS])
    pipes = dict(stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    with subprocess.Popen([HELPER, "interrupt", line], cwd=tmp_path, **pipes) as run:
        wait_until_under_way(tmp_path)
        printed, _ = run.communicate(b"\n", timeout=120)
    assert int.from_bytes(printed, sys.byteorder) == STATUS_CONTROL_C_EXIT
    assert not any(name.startswith(".") for name in listing(tmp_path / "out"))
    check_that_it_resumes(tessera, tmp_path)


@pytest.mark.parametrize("overwrite", [[], ["--overwrite"]])
def test_a_table_that_excel_holds_is_named_and_left_whole(tessera, tmp_path, overwrite):
    scans(tmp_path / "in", 1)
    tessera("count", "--csv", "t.csv", "in")
    before = (tmp_path / "t.csv").read_bytes()
    scans(tmp_path / "in", 2)
    with held_open(tmp_path / "t.csv"):
        result = tessera("count", "--csv", "t.csv", *overwrite, "in")
    assert result.returncode != 0 and "t.csv' is locked by another program" in result.stderr
    assert (tmp_path / "t.csv").read_bytes() == before
    assert tessera("count", "--csv", "t.csv", *overwrite, "in").returncode == 0
    assert counts(read_rows(tmp_path / "t.csv")) == [("00.png", 1), ("01.png", 2)]


def test_a_result_that_a_viewer_holds_fails_alone(tessera, tmp_path):
    scans(tmp_path / "in", 2)
    tessera("sobel", "--out", "out", "in")
    before = (tmp_path / "out" / "00.png").read_bytes()
    with held_open(tmp_path / "out" / "00.png"):
        result = tessera("sobel", "--gain", "0.5", "--overwrite", "--out", "out", "in")
    assert result.returncode == 1 and "Done: 1. Failed: 1." in result.stderr
    assert listing(tmp_path / "out") == ["00.png", "01.png"]
    assert (tmp_path / "out" / "00.png").read_bytes() == before


@pytest.mark.parametrize("overwrite", [[], ["--overwrite"]])
def test_runs_at_once_share_a_table(tmp_path, overwrite):
    scans(tmp_path / "in", 60)
    words = [COMMAND, "count", "--csv", "t.csv", *overwrite, "in"]
    runs = [subprocess.Popen(words, cwd=tmp_path) for _ in range(4)]
    assert [run.wait(120) for run in runs] == [0] * 4
    expected = [(f"{i:02}.png", i + 1) for i in range(60)]
    assert sorted(counts(read_rows(tmp_path / "t.csv"))) == expected
