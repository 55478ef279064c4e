"""Which files a batch takes, what it calls the results, and what it leaves alone."""

import os

import cv2
import numpy as np
import pytest
from skimage.feature import hog

from support import pictures, reference
from support.batch import counts, listing, read_rows, scans, write_marked
from support.engine import through_opencl
from support.gimp import GimpError


def magenta_in(path):
    return int((pictures.read(path)[..., 1] < 128).sum())


def test_a_folder_its_subfolders_and_a_pattern(batch, tmp_path):
    folder = tmp_path / "in"
    for count, name in enumerate(["b.png", "a.png", "sub/c.png", "._a.png", ".git/d.png"], 1):
        write_marked(folder / name, count)
    (folder / "notes.txt").write_text("not a picture")
    (folder / "sub" / "loop").symlink_to(folder)

    batch("count", input=folder, csv=tmp_path / "flat.csv")
    assert counts(read_rows(tmp_path / "flat.csv")) == [("a.png", 2), ("b.png", 1)]
    batch("count", input=folder / "[bn]*", csv=tmp_path / "some.csv")
    assert counts(read_rows(tmp_path / "some.csv")) == [("b.png", 1)]
    # The second time, the results lie within the input.
    for tally in [(3, 0, 0), (0, 0, 3)]:
        assert batch("sobel", input=folder, output=folder / "out", recursive=True).tally == tally
    assert listing(folder / "out") == ["a.png", "b.png", "sub/c.png"]


def test_pictures_of_one_name_do_not_share_a_result(batch, tmp_path):
    names = ["mon/a.png", "mon/a.jpg", "mon/b.tif", "tue/a.png", "tue/c.PNG", "tue/c.png"]
    names += ["tue/c.PNG.png"]
    for count, name in enumerate(names, 1):
        write_marked(tmp_path / "in" / name, 40 * count)
    assert batch("resample", input=tmp_path / "in" / "*", output=tmp_path / "out").done == 7
    found = {name: magenta_in(tmp_path / "out" / name) for name in listing(tmp_path / "out")}
    assert found == {
        "mon/a.png": 40,
        "mon/a.jpg.png": 80,
        "b.png": 120,
        "tue/a.png": 160,
        "c.PNG.png": 200,
        "c.png": 240,
        "c.PNG-2.png": 280,
    }


def test_nor_do_they_in_separate_calls(batch, tmp_path):
    for name in ("a.bmp", "a.png"):
        write_marked(tmp_path / name, 1)
    for name in ("a.bmp", "a.png"):
        assert batch("sobel", input=tmp_path / name, output=tmp_path / "out").done == 1
    assert listing(tmp_path / "out") == ["a.bmp.png", "a.png"]


@pytest.mark.parametrize("output", ["in", "link", "in/../in"])
def test_an_input_is_never_overwritten(batch, tmp_path, output):
    before = (scans(tmp_path / "in", 2) / "00.png").read_bytes()
    (tmp_path / "link").symlink_to(tmp_path / "in")
    with pytest.raises(GimpError, match="00.png' is an input"):
        batch("sobel", input=tmp_path / "in", output=tmp_path / output, overwrite=True)
    assert (tmp_path / "in" / "00.png").read_bytes() == before
    assert listing(tmp_path / "in") == ["00.png", "01.png"]


def test_what_cannot_be_read_or_written_is_named_and_the_rest_go_on(batch, tmp_path):
    folder = scans(tmp_path / "in", 3)
    (folder / "empty.png").touch()
    (folder / "text.jpg").write_text("not a picture")
    (folder / "gone.png").symlink_to("nowhere")
    os.mkfifo(folder / "pipe.png")
    damaged = bytearray((folder / "00.png").read_bytes())
    damaged[50] ^= 0xFF
    (folder / "damaged.png").write_bytes(damaged)
    (tmp_path / "out" / "01.png").mkdir(parents=True)

    result = batch("count", input=folder, output=tmp_path / "out", csv=tmp_path / "t.csv")
    assert result.tally == (2, 6, 0)
    for message in [
        "01.png' cannot be written",
        "damaged.png: The PNG file is damaged",
        "empty.png: The file is empty",
        "gone.png: No such file",
        "pipe.png: It is not an ordinary file",
        "text.jpg: GIMP cannot read it",
    ]:
        assert message in result.report
    assert counts(read_rows(tmp_path / "t.csv")) == [("00.png", 1), ("02.png", 3)]
    assert listing(tmp_path / "out") == ["00.png", "02.png"]


@pytest.mark.parametrize(
    "name, options, arguments, message",
    [
        ("none", {}, {}, "Choose one of the filters: sobel, hog"),
        ("count", dict(colour="red"), {}, "no option 'colour'"),
        ("count", dict(device="no such device"), {}, "No usable device"),
        ("walk", dict(device="no such device"), {}, "No usable device"),
        ("sobel", dict(output="line-art", low=9, high=1), {}, "reversed"),
        ("hog", dict(descriptor_file="d.txt"), {}, "must end in .npy or .csv"),
        ("count", {}, dict(shard="0/8"), "not a shard"),
        ("count", {}, dict(shard="9/8"), "not a shard"),
        ("count", {}, dict(resize="64"), "not a size"),
        ("count", {}, dict(resize_result="99999x99999"), "too many"),
        ("count", {}, dict(input=""), "There is no input"),
        ("count", {}, dict(input="/no/such/*.png"), "no file or folder '/no/such/"),
    ],
)
def test_a_wrong_call_writes_nothing(batch, tmp_path, name, options, arguments, message):
    files = dict(input=scans(tmp_path / "in", 1), output=tmp_path / "out", csv=tmp_path / "t.csv")
    with pytest.raises(GimpError, match=message):
        batch(name, options, **files | arguments)
    assert [path.name for path in tmp_path.iterdir()] == ["in"]


def test_shards_cover_the_folder_once(batch, tmp_path):
    folder = scans(tmp_path / "in", 7)
    done = [
        batch("count", input=folder, csv=tmp_path / "t.csv", shard=shard).done
        for shard in ("2/3", "1/3", "3/3", "8/8")
    ]
    assert done == [2, 3, 2, 0]
    assert sorted(counts(read_rows(tmp_path / "t.csv"))) == [(f"0{i}.png", i + 1) for i in range(7)]


def test_rows_are_in_order_although_large_files_take_longer(batch, tmp_path):
    sides = np.random.default_rng(5).choice([8, 700], 40)
    for i, side in enumerate(sides):
        write_marked(tmp_path / f"{i:02}.png", i, side)
    batch("count", input=tmp_path, output=tmp_path / "out", csv=tmp_path / "t.csv")
    assert counts(read_rows(tmp_path / "t.csv")) == [(f"{i:02}.png", i) for i in range(40)]


@pytest.mark.parametrize("device", ["builtin", through_opencl("opencl")])
def test_resampling_before_and_after_the_filter(batch, tmp_path, device):
    pixels = pictures.photograph()
    pictures.write(tmp_path / "a.png", pixels)
    files = dict(input=tmp_path, resize="100x0", resize_method="area")
    batch("resample", dict(device=device), output=tmp_path / "small", **files)
    small = pictures.read(tmp_path / "small" / "a.png")
    assert (
        np.abs(small - cv2.resize(pixels, (100, 75), None, 0, 0, cv2.INTER_AREA).astype(int)).max()
        <= 1
    )

    after = dict(resize_result="200x150", convert_result="rgb", resize_method="nearest")
    batch("sobel", dict(device=device), input=tmp_path / "small", output=tmp_path / "out", **after)
    edges = reference.edges(small).repeat(2, 0).repeat(2, 1)
    assert np.array_equal(pictures.read(tmp_path / "out" / "a.png"), np.dstack([edges] * 3))


def test_hog_writes_a_descriptor_and_a_row_for_each_file(batch, tmp_path):
    window = pictures.photograph(gray=True)[:128, 100:164]
    pictures.write(tmp_path / "a.png", np.dstack([window.repeat(2, 0).repeat(2, 1)] * 3))
    stripes = np.add.outer(np.arange(128), np.arange(64)) // 8 % 2 * 255
    pictures.write(tmp_path / "b.png", stripes.astype(np.uint8))
    files = dict(input=tmp_path, output=tmp_path / "out", csv=tmp_path / "t.csv")
    batch("hog", resize="64x128", resize_method="nearest", convert="gray", **files)
    assert listing(tmp_path / "out") == ["a.npy", "a.png", "b.npy", "b.png"]
    expected = hog(window, cells_per_block=(2, 2), feature_vector=False)
    assert np.abs(np.load(tmp_path / "out" / "a.npy") - expected).max() < 1e-5
    assert float(read_rows(tmp_path / "t.csv")[1]["angle"]) == pytest.approx(45, abs=1)


def test_where_descriptors_go(batch, tmp_path):
    folder = scans(tmp_path / "in", 2)
    cases = [
        (folder, ".csv", ["o/00.csv", "o/00.png", "o/01.csv", "o/01.png"]),
        (folder, "{}/d/hog.npy", ["d/00.hog.npy", "d/01.hog.npy", "o/00.png", "o/01.png"]),
        (folder / "00.png", "{}/one.npy", ["o/00.png", "one.npy"]),
        (folder, "none", ["o/00.png", "o/01.png"]),
    ]
    for i, (source, name, expected) in enumerate(cases):
        here = tmp_path / str(i)
        batch("hog", dict(descriptor_file=name.format(here)), input=source, output=here / "o")
        assert listing(here) == expected


def test_a_picture_too_small_for_a_descriptor_fails_only_if_one_was_asked_for(batch, tmp_path):
    write_marked(tmp_path / "a.png", 5, side=9)
    asked = batch("hog", dict(descriptor_file=".npy"), input=tmp_path, output=tmp_path / "out")
    implied = batch("hog", input=tmp_path, output=tmp_path / "out", csv=tmp_path / "t.csv")
    assert (
        read_rows(tmp_path / "t.csv")[0]["notes"] == "No descriptor was written for this picture."
    )
    assert (asked.tally, implied.tally) == ((0, 1, 0), (1, 0, 0))
    assert "at least 16x16" in asked.report and "at least 16x16" in implied.report
    assert listing(tmp_path / "out") == ["a.png"]


@pytest.mark.parametrize(
    "name, options",
    [
        ("sobel", dict(output="line-art", ink="#ff0000")),
        ("sobel", dict(output="direction")),
        ("hog", dict(output="glyphs")),
        ("walk", dict(steps=2000, style="time", seed=4)),
    ],
)
def test_a_result_is_what_the_filter_gives_in_gimp(gimp, batch, tmp_path, name, options):
    path = pictures.write(tmp_path / "a.png", pictures.photograph(gray=True)[:48, :64])
    batch(name, options, input=path, output=tmp_path / "out")
    expected = gimp.pixels(gimp.run(name, *gimp.load(path), target="new-image", **options).layer)
    assert np.array_equal(pictures.read(tmp_path / "out" / "a.png"), expected)
