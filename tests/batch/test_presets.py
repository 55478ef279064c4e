"""Presets, and a row's settings, repeat a measurement."""

import shlex

import pytest

from support import pictures
from support.batch import parse_rows, read_rows
from support.locales import build_locale
from support.registry import filters

PRESET = (
    "format=2\n# Leaves\nmatch=threshold\nsmooth=1.5\nwithin=match=level-range level-to=200.5\n"
)
OPTIONS = ["--match=threshold", "--smooth=1.5", "--within=match=level-range level-to=200.5"]


@pytest.fixture
def count(tessera, tmp_path):
    pictures.write(tmp_path / "a.png", pictures.photograph())

    def run(*words, **environment):
        result = tessera("count", *words, "a.png", **environment)
        assert result.returncode == 0, result.stderr
        return parse_rows(result.stdout)

    return run


@pytest.mark.parametrize(
    "saved",
    [
        PRESET.encode(),
        PRESET.encode("utf-8-sig"),
        PRESET.replace("\n", " \r\n\r\n").encode(),
        PRESET.replace("smooth=", "Smooth = ").rstrip().encode(),
    ],
)
def test_a_preset_file_is_its_options(count, tmp_path, saved):
    (tmp_path / "p.preset").write_bytes(saved)
    assert count("--preset", "p.preset") == count(*OPTIONS)


def test_a_preset_and_a_rows_settings_repeat_in_any_locale(count, tmp_path):
    german = build_locale(tmp_path)
    (tmp_path / "p.preset").write_text(PRESET)
    (row,) = count(*OPTIONS)
    assert 0 < int(row["count"]) < int(row["total"]) < 509 * 381
    assert count("--preset", "p.preset", **german) == [row]
    assert count(*(f"--{word}" for word in shlex.split(row["settings"])), **german) == [row]


def test_options_come_over_a_preset_and_ones_own_over_a_shipped_one(count, tmp_path):
    assert count("--side=above", "--preset=leaf-on-white") == count(
        "--match=threshold", "--measure=blue", "--side=above"
    )
    own = tmp_path / "config" / "tessera" / "presets" / "count"
    own.mkdir(parents=True)
    (own / "dab.preset").write_text(PRESET)
    assert count("--preset=dab", XDG_CONFIG_HOME=tmp_path / "config") == count(*OPTIONS)


def test_the_procedure_takes_a_preset(count, batch, tmp_path):
    (expected,) = count("--preset=dab")
    batch("count", preset="dab", input=tmp_path / "a.png", csv=tmp_path / "a.csv")
    (row,) = read_rows(tmp_path / "a.csv")
    assert (row["count"], row["settings"]) == (expected["count"], expected["settings"])


@pytest.mark.parametrize("name", filters())
def test_every_shipped_preset_runs(tessera, tmp_path, name):
    pictures.write(tmp_path / "a.png", pictures.photograph()[::3, ::3])
    refusal = tessera(name, "--preset=nothing", "--out=results", "a.png")
    assert refusal.returncode == 2
    listed = refusal.stderr.split(" are: ")[1].split(".")[0]
    for preset in set(listed.split(", ")) - {"(none)"}:
        result = tessera(name, "--preset", preset, "--out", preset, "a.png")
        assert (result.returncode, "no effect" in result.stderr) == (0, False), result.stderr


@pytest.mark.parametrize(
    "line, cause",
    [
        ("smooth=2", "set twice"),
        ("tolerance=1,5", "tolerance"),
        ("tollerance=1", "tollerance"),
        ("invert", "name=value"),
        ("filter=sobel", "preset of 'sobel'"),
        ("csv=elsewhere.csv", "cannot set 'csv'"),
    ],
)
def test_a_bad_preset_is_refused_with_its_line(tessera, tmp_path, line, cause):
    (tmp_path / "p.preset").write_text(f"{PRESET}\n{line}\n")
    result = tessera("count", "--preset=p.preset", "a.png")
    assert (result.returncode, result.stdout) == (2, "")
    assert "line 7" in result.stderr and cause in result.stderr


def test_an_idle_option_gets_one_notice(tessera, tmp_path):
    for name in ("a.png", "b.png"):
        pictures.write(tmp_path / name, pictures.noise(4, 4))
    idle = tessera("count", "--match=threshold", "--tolerance=9", "a.png", "b.png")
    assert (idle.returncode, idle.stderr.count("tolerance")) == (0, 1)
    assert "tolerance" not in tessera("count", "--tolerance=9", "a.png").stderr
