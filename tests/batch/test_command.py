"""The command `tessera`."""

import os
import pty
import re
import signal
import subprocess

import numpy as np
import pytest

from support import pictures, processes
from support.batch import COMMAND, counts, listing, parse_rows, read_rows, scans, write_marked
from support.locales import build_locale
from support.paths import BUILD, ROOT
from support.registry import filters


def test_awkward_names_and_a_cut_off_file(tessera, tmp_path):
    for count, name in enumerate(["a.png", "B.PNG", 'b, é "x".png', "=1+1.png"], 1):
        write_marked(tmp_path / name, count)
    (tmp_path / "notes.txt").write_text("notes")
    (tmp_path / "cut.png").write_bytes((tmp_path / "a.png").read_bytes()[:60])
    result = tessera("count", "--color", "magenta", "--device", "builtin", "--unit", "px", ".")
    assert result.returncode == 1
    assert [(row["file"], row["count"]) for row in parse_rows(result.stdout)] == [
        ("./=1+1.png", "4"),
        ("./B.PNG", "2"),
        ("./a.png", "1"),
        ('./b, é "x".png', "3"),
    ]
    assert result.stderr.splitlines() == [
        "tessera: ./cut.png: The file is cut off.",
        "tessera: Done: 4. Failed: 1. Already there: 0. Device: builtin.",
    ]


def test_names_are_data_and_a_table_is_resumed_from_anywhere(tessera, tmp_path):
    names = ['") (gimp-quit 1) (".png', "$(id) `id` \\'.png", "--out.png", "=1+1.png", "[1].png"]
    names += ["caf\udce9.png"]
    for count, name in enumerate(names, 1):
        write_marked(tmp_path / name, count)
    out = "o \"' \udcff"
    words = ["--unit=px", "--csv=t.csv", "--out", out]
    result = tessera("count", "--quiet", *words, "--", *names, "a\nb.png")
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr == "tessera: a\nb.png: No such file or directory.\n"
    assert listing(tmp_path / out) == names
    shown = [*names[:2], "'--out.png", "'=1+1.png", "[1].png", "caf\\351.png"]
    assert counts(read_rows(tmp_path / "t.csv")) == list(zip(shown, range(1, 7), strict=True))

    words = ["--unit=px", "--csv", tmp_path / "t.csv", "--recursive", "false"]
    again = tessera("count", *words, tmp_path)
    assert again.returncode == 0 and "Done: 0. Failed: 0. Already there: 6." in again.stderr


def test_a_decimal_comma_changes_nothing(tessera, tmp_path):
    german = build_locale(tmp_path)
    assert tessera("%.1f", "1", program="/usr/bin/printf", **german).stdout == "1,0"
    pixels = pictures.read(write_marked(tmp_path / "a.png", 50))
    result = tessera("count", "--tolerance", "0.5", "--out", "o", "a.png", **german)
    (row,) = parse_rows(result.stdout)
    assert (row["percent"], row["tolerance"]) == ("12.5", "0.5")
    assert np.array_equal(pictures.read(tmp_path / "o" / "a.png")[..., 3] > 0, pixels[..., 1] == 0)


def test_without_an_opencl_driver_a_gpu_is_a_wrong_call(tessera, tmp_path):
    scans(tmp_path / "in", 1)
    (tmp_path / "vendors").mkdir()
    result = tessera("count", "--device", "gpu", "in", OCL_ICD_VENDORS=tmp_path / "vendors")
    assert (result.returncode, result.stdout) == (2, "")
    assert "No usable device matches 'gpu'" in result.stderr


def test_gimps_gradients_are_there_and_a_terminal_shows_progress(command_profile, tmp_path):
    ours, theirs = pty.openpty()
    words = ["walk", "--style", "time", "--gradient", "Incandescent", "--steps", "99", "--out", "o"]
    process = subprocess.Popen(
        [COMMAND, *words, scans(tmp_path / "in", 3)],
        cwd=tmp_path,
        env=command_profile,
        stderr=theirs,
    )
    assert process.wait(300) == 0
    os.close(theirs)
    shown = b""
    with open(ours, "rb", buffering=0) as terminal:
        while b"Done: 3" not in shown:
            shown += terminal.read(4096)
    assert re.search(rb"\r\[#{20} {10}\] 2/3", shown)
    assert np.ptp(pictures.read(tmp_path / "o" / "00.png").astype(int), axis=2).any()


def test_an_interrupted_run_is_tidy_and_can_be_completed(batch, command_profile, tmp_path):
    """The run cannot end first: its rows fill a pipe that nobody reads until the signal."""
    folder = scans(tmp_path / "in", 100)
    colors = " ".join(f"#{i:06x}" for i in range(200))
    process = subprocess.Popen(
        [COMMAND, "palette", "--colors", colors, "--out", "o", folder],
        cwd=tmp_path,
        env=command_profile,
        stdout=subprocess.PIPE,
    )
    for _ in range(2):
        process.stdout.readline()
    process.send_signal(signal.SIGTERM)
    process.communicate(timeout=300)
    assert process.returncode == -signal.SIGTERM
    made = listing(tmp_path / "o")
    assert 0 < len(made) < 100
    assert all(pictures.read(tmp_path / "o" / name).shape == (20, 20, 4) for name in made)
    result = batch("palette", dict(colors=colors), input=folder, output=tmp_path / "o")
    assert result.tally == (100 - len(made), 0, len(made))


def test_a_full_disk_under_standard_output_is_a_failure(tessera, tmp_path):
    scans(tmp_path / "in", 1)
    result = tessera("-c", "tessera count in > /dev/full", program="sh")
    assert result.returncode == 1 and "No space left" in result.stderr


@pytest.mark.parametrize("word", ["false", "False", "NO", "0", "off"])
def test_a_switch_can_be_turned_off_in_words(tessera, tmp_path, word):
    scans(tmp_path / "in", 1)
    tessera("sobel", "--out", "o", "in")
    result = tessera("sobel", "--out", "o", "--overwrite", word, "in")
    assert result.returncode == 0 and "Done: 0. Failed: 0. Already there: 1." in result.stderr


def test_a_folder_may_be_called_like_a_switchs_value(tessera, tmp_path):
    scans(tmp_path / "0" / "below", 1)
    assert counts(parse_rows(tessera("count", "--recursive", "0").stdout)) == [("00.png", 1)]


def test_a_tilde_is_the_home_folder(tessera, tmp_path):
    home = scans(tmp_path / "home" / "in", 1).parent
    words = ["--out=~/o", "--csv=~/t.csv", "--descriptor-file=~/d/.npy", "~/in"]
    assert tessera("hog", *words, HOME=home).returncode == 0
    assert listing(tmp_path) == [
        f"home/{n}" for n in ("d/00.npy", "in/00.png", "o/00.png", "t.csv")
    ]


@pytest.mark.slow
@pytest.mark.parametrize("words, pinned", [([], True), (["--jobs", "1"], False)])
def test_it_starts_no_more_threads_than_it_may_use(tmp_path, words, pinned):
    """The run waits, with all its threads, once its rows have filled the pipe."""
    colors = " ".join(f"#{i:06x}" for i in range(100))
    allowed = list(os.sched_getaffinity(0))[: 1 if pinned else None]
    with subprocess.Popen(
        [
            COMMAND,
            "palette",
            "--colors",
            colors,
            "--device",
            "builtin",
            *words,
            scans(tmp_path, 20, 900),
        ],
        stdout=subprocess.PIPE,
        preexec_fn=lambda: os.sched_setaffinity(0, allowed),
    ) as process:
        for _ in range(2):
            process.stdout.readline()
        assert processes.status(process.pid, "Threads") == "1"
        assert len(process.stdout.readlines()) == 20 * 101 - 1


@pytest.mark.parametrize(
    "words, message",
    [
        ("", "Name a filter"),
        ("blur a.png", "The filters are: sobel, hog"),
        ("count", "Name a picture"),
        ("count --colour red a.png", "no option '--colour'. It has: .*--color "),
        ("count -r a.png", "no option '-r'"),
        ("count --color", "Put a color in quotes"),
        ("count --csv --overwrite a.png", "--csv needs a value"),
        ("count --tolerance 0,5 a.png", "'0,5' is not a value of 'tolerance'"),
        ("count --output marks a.png", "given with --out"),
        ("sobel --output lines/ a.png", "given with --out.*magnitude, x, y"),
        ("sobel a.png", "name a folder for them with --out"),
        ("hog --shard 3 a.png", "not a shard"),
        ("hog --resize 64,128 a.png", "not a size"),
        ("hog --pages 5-2 a.png", "not a choice of pages"),
        ("hog --pages 0 a.png", "not a choice of pages"),
        ("devices now", "does not take 'now'"),
    ],
)
def test_a_wrong_call_is_told(tessera, words, message):
    result = tessera(*words.split(), PATH="")
    assert (result.returncode, result.stdout) == (2, "")
    assert re.search(message, result.stderr)


@pytest.mark.parametrize("name", filters())
def test_help_and_the_manual_page_have_every_option(tessera, name):
    result = tessera(name, "--help", PATH="")
    assert result.returncode == 0 and max(map(len, result.stdout.splitlines())) < 80
    accepted = set(re.findall(r" (--[-\w]+)", tessera(name, "--?").stderr.split("It has:")[1]))
    for_images = {f"--{param.name}" for param in filters()[name].params if param.image_only}
    expected = accepted - for_images - {"--csv", "--csv-style", "--help"}
    assert {"--device", "--out", "--shard"} < expected
    assert expected <= set(re.findall(r"^  (--[-\w]+)", result.stdout, re.M))
    page = (BUILD / "plug-in" / "command" / "tessera.1").read_text().replace("\\-", "-")
    assert expected <= set(re.findall(r"^\.B \\&(--[-\w]+)", page, re.M))
    assert f"\n  {name} " in tessera("--help").stdout


def test_version(tessera):
    version = re.search(r"version: '(.*)'", (ROOT / "meson.build").read_text())[1]
    assert tessera("--version", PATH="").stdout == f"tessera {version}\n"


@pytest.mark.parametrize(
    "words, is_quiet",
    [("--quiet", True), ("--quiet true", True), ("--quiet=false", False), ("--quiet no", False)],
)
def test_quiet_is_a_switch_like_any_other(tessera, tmp_path, words, is_quiet):
    write_marked(tmp_path / "a.png", 1)
    result = tessera("count", *words.split(), "a.png")
    assert result.returncode == 0 and ("Done: 1." in result.stderr) != is_quiet


@pytest.mark.parametrize("condition, rows", [("page=1", 1), ("page>=1", 1), ("page>1", 0)])
def test_a_condition_compares_the_page_as_a_number(tessera, tmp_path, condition, rows):
    write_marked(tmp_path / "a.png", 100)
    result = tessera("objects", "--side=below", f"--keep={condition}", "a.png")
    assert result.returncode == 0 and len(parse_rows(result.stdout)) == rows
