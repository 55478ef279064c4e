"""The demo's script, on the build in a private profile."""

import re
import subprocess

import numpy as np
import pytest

from support import pictures
from support.batch import read_rows
from support.paths import ROOT
from support.profile import make_profile


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    environment = make_profile(tmp_path_factory.mktemp("demo"))
    awkward = tmp_path_factory.mktemp("temporary") / 'a "b" \\c\'d'
    awkward.mkdir()
    environment["TMPDIR"] = str(awkward)

    def run(picture, folder):
        command = [ROOT / "build-aux" / "demo" / "run", picture, folder, "builtin"]
        return subprocess.run(
            command, env=environment, capture_output=True, text=True, errors="replace"
        )

    return run


@pytest.mark.parametrize(
    ("name", "kind"), [("gray é \"'$(x)\\\udcff.PNG", "Grayscale"), ("-indexed", "Palette")]
)
def test_it_counts_a_colour_that_the_picture_has(demo, tmp_path, name, kind):
    pixels = np.full((30, 40), 200, np.uint8)
    pixels[:10] = 60
    plain = pictures.write(tmp_path / "plain.png", pixels)
    png = "PNG8" if kind == "Palette" else "PNG"
    subprocess.run(["convert", plain, "-strip", "-type", kind, f"{png}:{plain}"], check=True)

    done = demo(plain.rename(tmp_path / name), tmp_path / "demo")
    assert done.returncode == 0, done.stderr
    ran = re.findall(r"(\w+): +ran on builtin", done.stdout)
    assert ran == ["objects", "find", "count", "ink", "flats", "walk", "sobel", "hog"]
    assert "measured 24 coins" in done.stdout and "it found 24" in done.stdout
    assert len(read_rows(tmp_path / "demo" / "coins.csv")) == 24
    assert "800 of 1200 pixels are within 12 of #c8c8c8" in done.stdout
    assert (tmp_path / "demo" / "demo.xcf").read_bytes().startswith(b"gimp xcf")
    sobel, count = (pictures.read(tmp_path / "demo" / f"{n}.png") for n in ("sobel", "count"))
    assert sobel[:, 0, 0].nonzero()[0].tolist() == [9, 10]
    assert count[[0, -1], 0, :3].tolist() == [[60, 60, 60], [0, 255, 0]]


def test_it_fails_on_what_is_no_picture(demo, tmp_path):
    (tmp_path / "notes.png").write_text("not a picture")
    done = demo(tmp_path / "notes.png", tmp_path / "demo")
    assert done.returncode == 1
    assert "notes.png" in done.stderr
    assert not (tmp_path / "demo").exists()


def test_the_metainfo_is_valid():
    [metainfo] = (ROOT / "data").glob("*.metainfo.xml")
    command = ["appstreamcli", "validate", "--no-net", "--no-color", metainfo]
    done = subprocess.run(command, capture_output=True, text=True)
    # Tessera has no home page, which only newer validators mind.
    problems = re.findall(r"^[EW]: \S+ (\S+)", done.stdout, re.M)
    assert done.returncode == 0 or problems == ["url-homepage-missing"], done.stdout
