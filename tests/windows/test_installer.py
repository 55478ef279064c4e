"""The installer, run without its windows, and what it leaves for GIMP and for a shell."""

import os
import re
import shutil
from pathlib import Path

import pytest

from support.batch import listing, parse_rows, write_marked
from support.paths import ROOT
from support.profile import batch_words
from support.wine import DOWNLOAD, GIMP, for_windows, held_open, wine

LISTING = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\Tessera"
USERS_PATH = r"%USERPROFILE%\tools;C:\Größe"


class User:
    """Wine's user, with none of the variables by which other tests move GIMP's folders."""

    def __init__(self):
        (self.data,) = (Path(os.environ["WINEPREFIX"]) / "drive_c" / "users").glob("*/AppData")
        self.home = self.data / "Local" / "Programs" / "Tessera"
        self.gimp = self.data / "Roaming" / "GIMP"
        self.module = self.data / "Local" / "gegl-0.4" / "plug-ins" / "tessera.dll"
        self.environment = {k: v for k, v in os.environ.items() if not k.startswith("XDG_D")}

    def run(self, *words, **keywords):
        return wine(*words, env=self.environment, **keywords)

    def install(self):
        return self.run(ROOT / "dist" / f"{DOWNLOAD.name}-setup.exe", "/S").returncode

    def uninstall(self):
        """It works from a copy of itself, and does not wait for that unless it is told where."""
        copy = shutil.copy(self.home / "uninstall.exe", self.data)
        try:
            return self.run(copy, "/S", f"_?={for_windows(self.home)}").returncode
        finally:
            os.remove(copy)

    def set_path(self, text):
        words = ["reg", "add", r"HKCU\Environment", "/v", "Path", "/t", "REG_EXPAND_SZ", "/f"]
        self.run(*words, "/d", text, check=True)

    def path(self):
        saved = self.data / "path.reg"
        self.run("reg", "export", r"HKCU\Environment", for_windows(saved), "/y", check=True)
        text = saved.read_text("utf-16").replace("\\\n", "")
        saved.unlink()
        digits = re.search(r'"Path"=hex\(2\):(.*)', text, re.I)[1].replace(",", " ")
        return bytes.fromhex(digits).decode("utf-16-le").rstrip("\0")

    def our_files(self):
        """Without the cache of kernels, which other tests fill meanwhile."""
        return [n for n in listing(self.data) if "tessera" in n.lower() and "INetCache" not in n]


@pytest.fixture
def user():
    user = User()
    user.set_path(USERS_PATH)
    for version in ("2.10", "3.0", "3.2"):
        (user.gimp / version).mkdir(parents=True, exist_ok=True)
    yield user
    if user.home.exists():
        user.uninstall()
    shutil.rmtree(user.gimp, ignore_errors=True)
    user.set_path("")


def test_it_installs_upgrades_and_uninstalls(user):
    theirs = write_marked(user.gimp / "3.0" / "plug-ins" / "other" / "icon.png", 1)
    assert user.install() == 0
    installed = user.our_files()
    assert user.install() == 0 and user.our_files() == installed
    places = [path.parts[-4] for path in sorted(user.gimp.glob("*/plug-ins/tessera/tessera.exe"))]
    assert places == ["3.0", "3.2"] and user.module.exists()
    for part in ("help/en/README.html", "locale/de/LC_MESSAGES/tessera.mo"):
        assert (user.gimp / "3.0" / "plug-ins" / "tessera" / part).exists()
    assert re.fullmatch(re.escape(USERS_PATH) + r";C:\\[^;]*\\Tessera\\bin", user.path())
    assert "uninstall.exe" in user.run("reg", "query", LISTING).stdout

    assert user.uninstall() == 0
    assert user.our_files() == [] and not user.home.exists() and theirs.exists()
    assert user.path() == USERS_PATH
    assert user.run("reg", "query", LISTING).returncode != 0


def test_gimp_and_the_command_use_what_it_installed(user, tmp_path):
    shutil.rmtree(user.gimp)
    assert user.run(GIMP / "bin" / "gimp-console-3.0.exe", "-i", *batch_words("0")).returncode == 0
    assert user.install() == 0
    write_marked(tmp_path / "a.bmp", 7)
    script = """(let* ((image (car (gimp-file-load RUN-NONINTERACTIVE "a.bmp")))
                       (layers (car (gimp-image-get-layers image))))
      (gimp-message (number->string (+ 1000 (caddr
        (plug-in-tessera-count #:run-mode RUN-NONINTERACTIVE #:image image #:drawables layers)))))
      (gimp-drawable-merge-new-filter (vector-ref layers 0) "tessera:edges" "" 0 1.0))"""
    words = [GIMP / "bin" / "gimp-console-3.0.exe", "-i", "-f", *batch_words(script)]
    result = user.run(*words, cwd=tmp_path)
    assert result.returncode == 0 and "1007" in result.stderr, result.stderr

    result = user.run(user.home / "bin" / "tessera.exe", "count", "a.bmp", cwd=tmp_path)
    assert [row["count"] for row in parse_rows(result.stdout)] == ["7"], result.stderr


def test_without_gimp_it_installs_a_command_that_needs_none(user, tmp_path):
    shutil.rmtree(user.gimp)
    assert user.install() == 3 and not user.module.exists()
    write_marked(tmp_path / "a.png", 7)
    del user.environment["WINEPATH"]
    result = user.run(user.home / "bin" / "tessera.exe", "count", "a.png", cwd=tmp_path)
    assert [row["count"] for row in parse_rows(result.stdout)] == ["7"], result.stderr


def test_while_gimp_uses_it_nothing_is_changed(user):
    assert user.install() == 0
    installed = user.our_files()
    with held_open(user.module):
        assert user.install() == 2 and user.uninstall() == 2
    assert user.our_files() == installed


def test_a_path_that_is_too_long_for_it_stays_whole(user):
    long = ";".join(f"C:\\tools\\{n}" for n in range(900))
    user.set_path(long)
    assert user.install() == 0 and user.path() == long
    assert user.uninstall() == 0 and user.path() == long
