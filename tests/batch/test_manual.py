"""Runs the commands of docs/batch.md as they are written, and the examples."""

import re
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from support import pictures
from support.batch import COMMAND, counts, listing, parse_rows, read_rows, write_marked
from support.gimp import Gimp, scheme
from support.manual import commands
from support.paths import ROOT
from support.profile import gimp_version

EXAMPLES = ROOT / "data" / "examples"
LEAVES = [f"leaf-{n}.png" for n in range(1, 6)]
PAPER = [(name, 30000) for name in LEAVES]

# Runs the last word for each task of an array, with the variables that Slurm sets.
SBATCH = """#!/bin/sh -e
for word; do
  case $word in --array=1-*) count=${word#*=1-} ;; esac
done
for task in $(seq "$count"); do
  SLURM_ARRAY_TASK_ID=$task SLURM_ARRAY_TASK_COUNT=$count sh -c "$word"
done
"""


@pytest.fixture
def desk(tmp_path):
    """Leaves of 1 cm² at 100 pixels a centimetre, each browner than the last."""
    (tmp_path / "scans").mkdir()
    for n, name in enumerate(LEAVES, 1):
        pixels = np.full((200, 200, 3), 255, np.uint8)
        pixels[50:150, 50:150] = (70, 150, 40)
        pixels[50:150, 50 : 50 + 10 * n] = (130, 85, 45)
        Image.fromarray(pixels).save(tmp_path / "scans" / name, dpi=(254, 254))
    write_marked(tmp_path / "a.png", 100)
    write_marked(tmp_path / "b.jpg", 100)
    return tmp_path


def check_opening(desk, _):
    assert counts(read_rows(desk / "areas.csv")) == [(name, 0) for name in LEAVES]
    for name in ("a.png", "b.png"):
        ink = pictures.read(desk / "lines" / name)[..., 3]
        assert ink[5].min() > 0 and ink[15].max() == 0


def check_trial(desk, printed):
    assert [row["count"] for row in parse_rows(printed)] == ["9000", "1000", "30000", "0"]
    assert tuple(pictures.read(desk / "check" / "leaf-1.png")[100, 55]) == (140, 90, 40, 255)


def check_leaves(desk, printed):
    assert printed == commands("batch", "text")[0]
    brown = [row["area_cm2"] for row in read_rows(desk / "leaves.csv") if row["color"] == "#8c5a28"]
    assert brown == ["0.1", "0.2", "0.3", "0.4", "0.5"]


def check_help(_, printed):
    assert "--tolerance" in printed and "builtin (built-in path)" in printed


def check_windows(desk, _):
    assert [np.load(path).size for path in (desk / "windows").glob("*.npy")] == [3780] * 5
    assert pictures.read(desk / "windows" / "leaf-5.png").shape == (128, 64, 4)
    assert list(read_rows(desk / "angles.csv")[4])[:4] == ["file", "layer", "angle", "coherence"]


def check_parallel(desk, _):
    assert sorted(counts(read_rows(desk / "paper.csv"))) == PAPER


def check_slurm(desk, _):
    assert sorted(counts(read_rows(desk / "all.csv"))) == PAPER


CHECKS = [check_opening, check_trial, check_leaves, check_help, check_windows]
CHECKS += [check_parallel, check_slurm]


@pytest.mark.parametrize(
    "block, check", [*zip(commands("batch"), CHECKS, strict=True)], ids=[c.__name__ for c in CHECKS]
)
def test_commands(tessera, command_profile, desk, block, check):
    (desk / "bin").mkdir()
    (desk / "bin" / "sbatch").write_text(SBATCH)
    (desk / "bin" / "sbatch").chmod(0o755)
    path = f"{desk / 'bin'}:{command_profile['PATH']}"
    result = tessera("-ec", block, program="sh", PATH=path, PARALLEL_HOME=desk / "bin")
    assert result.returncode == 0, result.stderr
    check(desk, result.stdout)


def test_the_procedures_call_and_the_script_fu_example(desk, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(desk)
    with Gimp(tmp_path_factory.mktemp("gimp")) as gimp:
        for_three, for_two = commands("batch", "scheme")
        assert gimp.eval(for_three if gimp.three else for_two)[:4] == [5, 0, 0, "builtin"]
        assert counts(read_rows(desk / "white.csv")) == PAPER

        example = (EXAMPLES / ("gimp-3.scm" if gimp.three else "gimp-2.10.scm")).read_text()
        calls = f'(coverage {scheme(desk / "a.png")} "#ff00fe") (trace-folder "scans" "it\'s $x")'
        assert gimp.eval(f"(let () {example} (list {calls}))") == [25, 5]
    assert listing(desk / "it's $x") == LEAVES


def test_the_python_example_for_gimp_3(tessera, desk):
    if gimp_version() < (3, 0):
        pytest.skip("it is for GIMP 3")
    code = "import gimp_3; print('covered:', gimp_3.coverage('a.png', '#ff00fe'), flush=True)"
    words = ["-idf", "--batch-interpreter=python-fu-eval", "-b", code, "--quit"]
    result = tessera(*words, program="gimp-console", PYTHONPATH=EXAMPLES)
    assert "covered: 25.0" in result.stdout, result.stderr


def test_the_python_example_for_the_command(tessera, tmp_path):
    upright = np.tile(np.arange(64) // 4 % 2 * 200, (64, 1)).astype(np.uint8)
    for name, pixels in dict(a=upright, b=upright.T, c=upright // 2, d=upright.T // 2).items():
        pictures.write(tmp_path / f"{name}.png", pixels)
    printed = tessera(EXAMPLES / "similar.py", ".", program=sys.executable).stdout
    assert re.findall(r"(\w) is nearest to (\w)", printed) == list(zip("abcd", "cdab", strict=True))


def test_the_manual_page_is_well_formed():
    page = COMMAND.with_name("tessera.1")
    result = subprocess.run(["groff", "-man", "-ww", "-Tascii", page], capture_output=True)
    assert result.stderr == b"" and b"@" not in result.stdout and b"1024" in result.stdout


def test_the_call_on_the_page_about_scripting(gimp):
    image, layer = gimp.open(np.uint8([[(255, 0, 255), (252, 4, 255), (250, 0, 255)]]))
    for_three, for_two = commands("scripting", "scheme")
    call = for_three if gimp.three else for_two
    assert gimp.eval(f"(let ((image {image}) (layer {layer})) {call})")[2:4] == [2, 3]
