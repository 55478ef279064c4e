"""All that a filter gets from its kernel, its file and one line in a list."""

import re

import numpy as np
import pytest

from support import pictures, reference
from support.batch import listing, parse_rows, read_rows
from support.desktop import Desktop, wait_for
from support.gimp import Code, GimpError
from support.paths import ROOT


def picture(*counts):
    """Black, with that many white pixels in each row."""
    return (np.arange(8) < np.array(counts)[:, None]).astype(np.uint8) * 255


PICTURES = {"a.png": picture(3, 0, 8, 1), "dark.png": picture(0, 0), "z.png": picture(0, 5)}
ROWS = [("a.png", 0, 3), ("a.png", 2, 8), ("a.png", 3, 1), ("z.png", 1, 5)]
SUMMARY = [("a.png", 3, 12), ("dark.png", 0, 0), ("z.png", 1, 5)]


def figures(rows):
    """The file's name, and the two columns after the layer."""
    return [(name.split("/")[-1], int(a), int(b)) for name, _, a, b, *_ in map(dict.values, rows)]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "in").mkdir()
    for name, pixels in PICTURES.items():
        pictures.write(tmp_path / "in" / name, pixels)
    return tmp_path / "in"


@pytest.fixture
def run(batch, folder, tmp_path):
    """A batch with both tables.  Returns the files done, failed and kept."""

    def call(overwrite=False, **options):
        options = dict(device="builtin", summary_csv=tmp_path / "summary.csv") | options
        return batch(
            "bright", options, input=folder, csv=tmp_path / "rows.csv", overwrite=overwrite
        ).tally

    return call


def tables(tmp_path):
    return [figures(read_rows(tmp_path / name)) for name in ("rows.csv", "summary.csv")]


def test_nothing_else_knows_of_it():
    named = [
        str(path.relative_to(ROOT))
        for part in ("plug-in", "kernels", "build-aux", "tests")
        for path in sorted((ROOT / part).rglob("*"))
        if path.suffix in (".c", ".h", ".cl", ".build", ".in")
        and re.search(r"""['"_]bright['"_ ]|bright_count""", path.read_text())
    ]
    assert named == [f"tests/example/{name}" for name in ("bright.c", "bright.cl", "meson.build")]


@pytest.mark.parametrize("dtype, scale", [(np.uint8, 1), (np.uint16, 257)])
def test_its_kernel_runs_on_each_path(path, dtype, scale):
    pixels = pictures.noise(301, 517, 3, dtype)
    bright = reference.luma(pixels) >= 100 * scale
    result = path.run("bright", pixels, out=4, level=100, setup={"strip_rows": 64})
    assert (result.counts, result.pixels[..., 3].astype(bool).tolist()) == (
        bright.sum(1).tolist(),
        bright.tolist(),
    )


def test_the_procedure_returns_its_values_and_writes_its_files(gimp, tmp_path):
    image, layer = gimp.open(PICTURES["a.png"])
    gimp.image_select_rectangle(image, Code("CHANNEL-OP-REPLACE"), 2, 1, 6, 3)
    files = dict(csv=tmp_path / "rows.csv", summary_csv=tmp_path / "summary.csv")
    result = gimp.run(
        "bright", image, layer, device="builtin", profile_file=tmp_path / "p.txt", **files
    )
    assert (result.pixels, result.counts) == (6, [0, 6, 0])
    assert np.array_equal(gimp.pixels(result.layer)[..., 3], PICTURES["a.png"][1:, 2:])
    assert [[row[1:] for row in table] for table in tables(tmp_path)] == [[(2, 6)], [(1, 6)]]
    assert (tmp_path / "p.txt").read_text() == "0\n6\n0\n"


@pytest.mark.parametrize(
    "changes, message",
    [
        ({"summary_csv": "other.csv"}, "other.csv': it has other columns"),
        ({"summary_csv": "missing/summary.csv"}, "summary.csv' cannot be written"),
        ({"summary_csv": "./rows.csv"}, "'csv' and 'summary-csv' name the same file"),
        ({"profile_file": "p.npy"}, r"must end in \.txt"),
    ],
)
def test_if_one_file_is_refused_nothing_is_written(gimp, tmp_path, changes, message):
    (tmp_path / "other.csv").write_text("a,b\n")
    image, layer = gimp.open(PICTURES["a.png"])
    names = dict(csv="rows.csv", profile_file="p.txt") | changes
    with pytest.raises(GimpError, match=message):
        gimp.run("bright", image, layer, **{k: f"{tmp_path}/{v}" for k, v in names.items()})
    assert (listing(tmp_path), gimp.layers(image)) == (["other.csv"], [layer])


def test_a_batch_fills_both_tables_and_resumes(run, tmp_path):
    profiles = f"{tmp_path}/profiles/.txt"
    for tally in [(3, 0, 0), (0, 0, 3)]:
        assert run(profile_file=profiles) == tally
        assert tables(tmp_path) == [ROWS, SUMMARY]
    assert listing(tmp_path / "profiles") == ["a.txt", "dark.txt", "z.txt"]
    assert (tmp_path / "profiles" / "a.txt").read_text() == "3\n0\n8\n1\n"

    (tmp_path / "profiles" / "z.txt").unlink()
    assert run(profile_file=profiles) == (1, 0, 2)
    assert run(level=0) == (3, 0, 0)
    assert [len(table) for table in tables(tmp_path)] == [4 + 8, 3 + 3]


@pytest.mark.parametrize("lost, tally", [("rows.csv", (2, 0, 1)), ("summary.csv", (3, 0, 0))])
def test_a_lost_table_is_made_again_and_the_other_is_not_doubled(run, tmp_path, lost, tally):
    run()
    (tmp_path / lost).unlink()
    assert run() == tally
    assert tables(tmp_path) == [ROWS, SUMMARY]


def test_without_the_summary_a_picture_with_no_rows_is_tried_again(run, tmp_path):
    assert [run(summary_csv=""), run(summary_csv="")] == [(3, 0, 0), (1, 0, 2)]
    assert figures(read_rows(tmp_path / "rows.csv")) == ROWS


def test_overwrite_replaces_many_rows_by_none_and_none_by_many(run, folder, tmp_path):
    run()
    pictures.write(folder / "a.png", picture(0))
    pictures.write(folder / "dark.png", picture(2, 4))
    assert run(overwrite=True) == (3, 0, 0)
    assert tables(tmp_path) == [
        [("z.png", 1, 5), ("dark.png", 0, 2), ("dark.png", 1, 4)],
        [("a.png", 0, 0), ("dark.png", 2, 6), ("z.png", 1, 5)],
    ]


def test_a_batch_makes_no_table_beside_one_that_it_refuses(run, tmp_path):
    with pytest.raises(GimpError, match="would both be written to .*rows.csv"):
        run(summary_csv=tmp_path / "rows.csv")
    (tmp_path / "summary.csv").write_text("a,b\n")
    with pytest.raises(GimpError, match="it has other columns"):
        run()
    assert not (tmp_path / "rows.csv").exists()


def test_the_command_prints_the_first_table_and_has_help(tessera, folder, tmp_path):
    words = ["--summary-csv", "summary.csv", "--profile-file", ".txt", "--out", "o", "in"]
    result = tessera("bright", "--device", "builtin", *words)
    assert result.returncode == 0 and "Device: builtin" in result.stderr
    assert figures(parse_rows(result.stdout)) == ROWS
    assert figures(read_rows(tmp_path / "summary.csv")) == SUMMARY
    assert listing(tmp_path / "o") == [
        f"{n}.{e}" for n in ("a", "dark", "z") for e in ("png", "txt")
    ]
    options = re.findall(r"^  (--[-\w]+)", tessera("bright", "--help").stdout, re.M)
    assert options[:4] == ["--device", "--level", "--summary-csv", "--profile-file"]


def test_the_dialog_has_controls_a_preview_figures_and_copy(tmp_path, probe):
    with Desktop(tmp_path, probe, registry="example") as desktop, desktop.test():
        image, _ = desktop.open(np.dstack([PICTURES["a.png"]] * 3))
        dialog = desktop.open_entry("Bright Rows")
        dialog.type("Profile file", str(tmp_path / "p.txt"))
        dialog.wait_for_text("Bright pixels: 12")
        dialog.settle()
        dialog.wait_for_preview(lambda shown: (shown == (255, 0, 0)).all(-1).any(), "red marks")
        listed = dialog.window.find(type="GtkTreeView").text
        assert listed.split() == "0 3 14  2 8 36  3 1 5".split()  # row, count and bar
        dialog.use("Copy")
        assert desktop.clipboard() == "y\tcount\n0\t3\n2\t8\n3\t1\n\nrows\tpixels\n3\t12\n"

        dialog.type("Level", "0")
        dialog.wait_for_text("Bright pixels: 32")
        assert not (tmp_path / "p.txt").exists()
        dialog.close()
        assert (tmp_path / "p.txt").read_text() == "8\n" * 4
        wait_for(lambda: len(desktop.gimp.layers(image)) == 2, "the new layer")
