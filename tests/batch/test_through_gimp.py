"""What the command still starts GIMP for, and how it does without."""

import os
import shutil
import signal
import subprocess
import time

import pytest
from PIL import Image

from support import pictures, processes
from support.batch import COMMAND, counts, marked, parse_rows, read_rows, write_marked
from support.profile import gimp_version


def test_without_gimp_other_formats_and_its_palettes_are_refused_by_name(tessera, tmp_path):
    for name, count in [("a.png", 1), ("b.bmp", 2), ("c.tif", 3), ("d.jpg", 0)]:
        write_marked(tmp_path / name, count)
    bare = dict(program=COMMAND, PATH="")
    result = tessera("count", "--color", "hsl(300, 100%, 50%)", ".", **bare)
    assert result.returncode == 1
    assert counts(parse_rows(result.stdout)) == [("a.png", 1), ("c.tif", 3), ("d.jpg", 0)]
    assert "b.bmp: It is not a PNG, JPEG or TIFF file" in result.stderr
    assert "GIMP cannot be found: the PATH has none of" in result.stderr

    result = tessera("palette", "--palette", "Web", "a.png", **bare)
    assert result.returncode == 2 and "Only GIMP knows its palettes" in result.stderr
    assert "builtin" in tessera("devices", **bare).stdout


def test_the_command_needs_no_library_of_gimp_or_of_a_display():
    libraries = subprocess.check_output(["ldd", COMMAND], text=True)
    assert "libtiff" in libraries
    assert [name for name in ("gimp", "gegl", "gtk", "gdk", "X11") if name in libraries] == []


def test_what_is_missing_is_named(tessera, tmp_path, command_profile):
    words = ["count", write_marked(tmp_path / "a.bmp", 1)]
    result = tessera(*words, TESSERA_GIMP="no-such-gimp")
    assert result.returncode == 1 and "TESSERA_GIMP is 'no-such-gimp'" in result.stderr

    (tmp_path / "gimp").write_text("#!/bin/sh\necho out of order >&2\n")
    (tmp_path / "gimp").chmod(0o755)
    assert "It said:\nout of order" in tessera(*words, TESSERA_GIMP=tmp_path / "gimp").stderr

    bare = tmp_path / "bare"
    shutil.copytree(command_profile["GIMP3_DIRECTORY"], bare, ignore=lambda *_: ["plug-ins"])
    result = tessera(*words, GIMP2_DIRECTORY=bare, GIMP3_DIRECTORY=bare)
    if result.returncode == 0:
        pytest.skip("Tessera is installed in GIMP's system folder")
    assert "plug-in cannot be found" in result.stderr and str(bare) in result.stderr


def state_of(folder):
    return {path: path.stat().st_mtime_ns for path in [folder, *folder.rglob("*")]}


@pytest.mark.parametrize("variable", [True, False], ids=["chosen folder", "usual folder"])
def test_it_agrees_with_the_procedure_and_leaves_gimps_folder_alone(
    batch, command_profile, tmp_path, variable
):
    profile = tmp_path / "config" / "GIMP" / ".".join(map(str, gimp_version()))
    shutil.copytree(command_profile["GIMP3_DIRECTORY"], profile)
    (profile / "palettes").mkdir(exist_ok=True)
    (profile / "palettes" / "mine.gpl").write_text("GIMP Palette\nName: Mine\n#\n255 0 255 a\n")
    (profile / "templaterc").write_text("# saved by another GIMP\n")
    (tmp_path / "scratch").mkdir()
    environment = {k: v for k, v in command_profile.items() if not k.endswith("_DIRECTORY")}
    environment |= dict(XDG_CONFIG_HOME=tmp_path / "config", TMPDIR=tmp_path / "scratch")
    if variable:
        environment |= dict(GIMP2_DIRECTORY=profile, GIMP3_DIRECTORY=profile, XDG_CONFIG_HOME="/")
    folder = write_marked(tmp_path / "in" / "a.tif", 1).parent
    Image.fromarray(marked(2)).save(folder / "b.bmp", dpi=(254, 254))
    write_marked(folder / "c.ppm", 3)

    before = state_of(tmp_path / "config")
    words = [COMMAND, "palette", "--palette", "Mine", "--csv", "ours.csv", "--out", "ours", folder]
    subprocess.run(words, cwd=tmp_path, env=environment, check=True)
    assert state_of(tmp_path / "config") == before
    assert not list((tmp_path / "scratch").glob("tessera-*"))

    files = dict(input=folder, csv=tmp_path / "theirs.csv", output=tmp_path / "theirs")
    batch("palette", dict(colors="a=magenta"), **files)
    assert read_rows(tmp_path / "ours.csv") == read_rows(tmp_path / "theirs.csv")
    assert counts(read_rows(tmp_path / "ours.csv"))[::2] == [
        ("a.tif", 1),
        ("b.bmp", 2),
        ("c.ppm", 3),
    ]
    for name in ("a.png", "b.png", "c.png"):
        assert (tmp_path / "ours" / name).read_bytes() == (tmp_path / "theirs" / name).read_bytes()


@pytest.mark.parametrize("victim", ["GIMP", "The plug-in in GIMP"])
def test_a_killed_gimp_is_told_as_that_and_the_rest_go_on(command_profile, tmp_path, victim):
    for i in range(12):
        pictures.write(tmp_path / f"{i:02}.bmp", marked(i))
    run = subprocess.Popen(
        [COMMAND, "count", "--jobs", "1", tmp_path],
        env=command_profile,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )
    for _ in range(2):
        run.stdout.readline()
    run.send_signal(signal.SIGSTOP)
    (gimp,) = processes.children(run.pid)
    (ours,) = [p for p in processes.children(gimp) if processes.status(p, "Name") == "tessera"]
    os.kill(gimp if victim == "GIMP" else ours, signal.SIGKILL)
    time.sleep(0.1)
    run.send_signal(signal.SIGCONT)
    _, said = run.communicate(timeout=300)
    assert f".bmp: {victim} was killed" in said and "Install" not in said
    assert run.returncode == 1 and "Done: 11. Failed: 1." in said
