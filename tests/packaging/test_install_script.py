"""The Linux download's install.sh, with stand-ins for its programs, for GIMP and for Flatpak."""

import shutil
import subprocess

import pytest

from support.batch import listing
from support.paths import ROOT

PLUG_IN = "plug-ins/tessera/tessera"
NATIVE_MODULE = ".local/share/gegl-0.4/plug-ins/tessera.so"
FLATPAK_MODULE = ".var/app/org.gimp.GIMP/data/gegl-0.4/plug-ins/tessera.so"


def write_script(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)


class User:
    def __init__(self, folder):
        self.home, self.programs = folder / "a home", folder / "programs"
        self.download = folder / "the 'download' [1]"
        self.home.mkdir()
        for name in [
            "bin/tessera",
            PLUG_IN,
            "live-filters/tessera.so",
            "licenses/a",
            "share/man/a",
        ]:
            write_script(self.download / name, "echo new")
        (self.download / "lib").mkdir()
        shutil.copy(ROOT / "build-aux" / "linux" / "install.sh", self.download)
        shutil.copy(ROOT / "build-aux" / "user-folders.sh", self.download / "lib")
        for name in ("gimp", "gimp-console", "flatpak"):
            write_script(self.programs / name, "exit 127")

    def give_gimp(self, program, version):
        """Like GIMP, it makes its user folder when it is started for more than its version."""
        started = f'mkdir -p "$HOME/.config/GIMP/{version}" && touch "$HOME/started"'
        answer = f"echo GNU Image Manipulation Program version {version}.4"
        cases = f'case "$*" in *--version) {answer} ;; *) {started} ;; esac'
        write_script(self.programs / program, cases)

    def run(self, script, *words):
        environment = dict(HOME=self.home, PATH=f"{self.programs}:/usr/bin:/bin")
        return subprocess.run([script, *words], env=environment, capture_output=True, text=True)

    def install(self):
        return self.run(self.download / "install.sh")


@pytest.fixture
def user(tmp_path):
    return User(tmp_path)


def test_it_serves_each_gimp_and_removes_only_its_own_files(user):
    user.give_gimp("gimp", "3.0")
    user.give_gimp("flatpak", "3.2")
    theirs = ".config/GIMP/3.0/plug-ins/other/other"
    write_script(user.home / theirs, "")
    for _ in range(2):
        assert user.install().returncode == 0
    plug_ins = [f".config/GIMP/{version}/{PLUG_IN}" for version in ("3.0", "3.2")]
    shutil.rmtree(user.download)
    for name in [*plug_ins, NATIVE_MODULE, FLATPAK_MODULE, ".local/bin/tessera"]:
        assert user.run(user.home / name).stdout == "new\n"

    assert user.run(user.home / ".local/lib/tessera/install.sh", "uninstall").returncode == 0
    assert listing(user.home) == [theirs, "started"]
    assert list(user.home.rglob("*tessera*")) == []


def test_gimp_2_10_is_left_out_and_told_of(user):
    user.give_gimp("gimp-console", "2.10")
    result = user.install()
    assert "this download is for GIMP 3" in result.stdout and "only the command" in result.stdout
    assert sorted(path.name for path in user.home.iterdir()) == [".local"]
    assert not (user.home / NATIVE_MODULE).exists()


def test_on_a_system_that_cannot_run_it_nothing_is_installed(user):
    user.give_gimp("gimp", "3.0")
    write_script(user.download / "bin" / "tessera", "echo 'GLIBC_2.28 not found' >&2; exit 1")
    result = user.install()
    assert result.returncode == 1 and "GLIBC_2.28 not found" in result.stderr
    assert list(user.home.iterdir()) == []
