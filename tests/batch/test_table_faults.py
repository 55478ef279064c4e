"""A table outlives kills, failing file systems, and programs that hold it."""

import fcntl
import random
import signal
import subprocess

import numpy as np
import pytest

from support import pictures
from support.batch import COMMAND, read_rows, scans, write_marked
from support.paths import BUILD
from support.sanitizers import preloading

FAULTS = preloading(BUILD / "tests" / "libfile-system.so")
OBJECTS = ["objects", "--quiet", "--device=builtin", "--level-from=9", "--min-size=1"]
OBJECTS += ["--csv=t.csv", "--summary-csv=s.csv", "in"]


def write_dots(folder, sides):
    """Each picture has the square of its side in objects."""
    folder.mkdir()
    for n, side in enumerate(sides):
        pixels = np.zeros((2 * side + 1,) * 2, np.uint8)
        pixels[1::2, 1::2] = 200
        pictures.write(folder / f'{n}, "é".png', pixels)


def take_tables(folder):
    """Removes them, and returns their lines in order."""
    lines = []
    for name in ("t.csv", "s.csv"):
        lines += (folder / name).read_bytes().splitlines(keepends=True)
        (folder / name).unlink()
    return sorted(lines)


@pytest.mark.parametrize("sides, kills", [((3, 0, 1, 2), 200), ((160,), 2)])
def test_a_kill_at_any_byte_is_made_good(tessera, tmp_path, sides, kills):
    write_dots(tmp_path / "in", sides)
    tessera(*OBJECTS)
    whole = take_tables(tmp_path)
    assert len(whole) == 2 + sum(side * side + 1 for side in sides)
    for place in random.Random(1).sample(range(sum(map(len, whole))), kills):
        assert tessera(*OBJECTS, FILE_FAULT=f"kill {place}", **FAULTS).returncode == -signal.SIGKILL
        assert tessera(*OBJECTS).returncode == 0, place
        assert take_tables(tmp_path) == whole, place


def test_eight_shards_at_once_give_the_table_of_one_run(tessera, tmp_path):
    write_dots(tmp_path / "in", range(40))
    tessera(*OBJECTS)
    whole = take_tables(tmp_path)
    runs = [
        subprocess.Popen([COMMAND, *OBJECTS, f"--shard={n}/8"], cwd=tmp_path) for n in range(1, 9)
    ]
    assert [run.wait(300) for run in runs] == [0] * 8
    assert take_tables(tmp_path) == whole


COUNT = ["count", "--device=builtin", "--csv=t.csv", "in"]


def test_the_new_copy_is_kept_if_a_rename_removes_the_old(tessera, tmp_path):
    scans(tmp_path / "in", 3)
    tessera(*COUNT)
    whole = (tmp_path / "t.csv").read_bytes()
    result = tessera(*COUNT, "--overwrite", FILE_FAULT="rename", **FAULTS)
    (kept,) = tmp_path.glob(".tessera-*")
    assert result.returncode == 1 and kept.name in result.stderr and kept.read_bytes() == whole


@pytest.mark.parametrize("fault, cause", [("close", "quota"), ("flock", "could not be locked")])
def test_a_call_that_fails_fails_the_run(tessera, tmp_path, fault, cause):
    scans(tmp_path / "in", 2)
    result = tessera(*COUNT, FILE_FAULT=fault, **FAULTS)
    assert result.returncode != 0 and cause in result.stderr and "Done: 2" not in result.stderr


@pytest.mark.parametrize(
    "holder", [".~lock.t.csv#", "~$t.csv", pytest.param("", marks=pytest.mark.slow)]
)
def test_a_table_that_another_program_holds_is_refused_before_any_work(tessera, tmp_path, holder):
    scans(tmp_path / "in", 1)
    tessera(*COUNT)
    write_marked(tmp_path / "in" / "new.png", 7)
    with (tmp_path / (holder or "t.csv")).open("a") as stream:
        fcntl.lockf(stream, fcntl.LOCK_EX)
        result = tessera(*COUNT, "--out=o")
    assert result.returncode != 0 and "Close it there" in result.stderr
    assert len(read_rows(tmp_path / "t.csv")) == 1 and not list(tmp_path.glob("o/*"))
