"""A file is measured by the numbers that it stores, and by all of its picture and no more."""

import numpy as np
import pytest
import tifffile
from PIL import Image

from support import pictures
from support.batch import marked, parse_rows, write_marked
from support.gimp import GimpError
from support.scenes import DISC_PIXELS, discs
from support.tiff import write_packed, write_pages

IMAGEJ = "ImageJ=1.54f\n"
RAMP = np.arange(256, dtype=np.uint16) * 257
LOOKUPS = {
    "blue": dict(photometric="palette", colormap=np.stack([0 * RAMP, 0 * RAMP, RAMP])),
    "fire": dict(photometric="palette", colormap=np.stack([RAMP * 3, RAMP, RAMP[::-1]])),
    "inverted": dict(photometric="miniswhite"),
}


def by_imagej(path, pixels, description="", **arguments):
    return write_pages(path, (pixels, dict(description=IMAGEJ + description, **arguments)))


def means(tessera, *words):
    result = tessera("objects", *words)
    assert result.returncode == 0, result.stderr
    return [(int(row["count"]), float(row["mean"])) for row in parse_rows(result.stdout)]


@pytest.mark.parametrize("lookup", LOOKUPS)
def test_a_lookup_table_changes_no_number(tessera, gimp, tmp_path, lookup):
    file = by_imagej(tmp_path / "a.tif", discs(10), **LOOKUPS[lookup])
    assert means(tessera, file) == [(DISC_PIXELS, 200)] * 25
    gimp.run("objects", *gimp.load(file), csv=tmp_path / "t.csv")
    assert [row["mean"] for row in parse_rows((tmp_path / "t.csv").read_text())] == ["200"] * 25


@pytest.mark.parametrize(
    "pixels, description, arguments",
    [
        (discs(10, 200, np.uint16), "", LOOKUPS["inverted"]),
        (discs(10, 200, np.float32), "", LOOKUPS["inverted"]),
        (discs(32760, 32968, np.uint16), "cf=0\nc0=-32768.0\nc1=1.0\n", {}),
        (discs(5, 100), "cf=0\nc0=0\nc1=2\n", {}),
    ],
    ids=["inverted", "inverted floats", "signed", "a straight calibration"],
)
def test_numbers_that_gimp_changes_are_right_in_a_batch_and_refused_in_gimp(
    tessera, gimp, tmp_path, pixels, description, arguments
):
    file = by_imagej(tmp_path / "a.tif", pixels, description, **arguments)
    assert means(tessera, file) == [(DISC_PIXELS, 200)] * 25
    with pytest.raises(GimpError, match="GIMP changes the numbers"):
        gimp.run("objects", *gimp.load(file))


def test_a_curved_calibration_is_refused(tessera, tmp_path):
    result = tessera("objects", by_imagej(tmp_path / "a.tif", discs(), "cf=7\nc0=1\nc1=2\n"))
    assert result.returncode == 1 and "calibration" in result.stderr


def totals(tessera, *words):
    result = tessera("count", "--level-from=0.5", *words)
    assert result.returncode == 0, result.stderr
    return [(int(row["count"]), int(row["total"])) for row in parse_rows(result.stdout)]


def test_a_picture_behind_its_thumbnail(tessera, tmp_path):
    write_pages(tmp_path / "a.tif", (discs()[::10, ::10], dict(subifds=1, subfiletype=1)), discs())
    assert totals(tessera, "a.tif") == [(25 * DISC_PIXELS, 90000)]


def test_a_band_is_only_numbers(tessera, tmp_path):
    first = np.zeros((40, 60), np.float32)
    first[:16, :20] = 1
    arguments = dict(photometric="minisblack", planarconfig="contig", extrasamples=["unassalpha"])
    write_pages(tmp_path / "a.tif", (np.dstack([first, 1 - first]), arguments))
    assert totals(tessera, "--band=1", "a.tif") == [(320, 2400)]


STACK = np.stack([np.tri(8, 8, k, np.uint8) for k in range(4)])


def test_a_stack_with_one_directory_gives_all_its_planes_or_fails(tessera, tmp_path):
    tifffile.imwrite(tmp_path / "a.tif", STACK, imagej=True, truncate=True)
    write_pages(tmp_path / "b.stk", (STACK[0], dict(extratags=[(33629, "2I", 4, [1] * 8)])))
    with (tmp_path / "b.stk").open("ab") as stream:
        stream.write(STACK[1:].tobytes())
    assert totals(tessera, ".") == [(plane.sum(), 64) for plane in STACK] * 2
    for name in ("a.tif", "b.stk"):
        (tmp_path / name).write_bytes((tmp_path / name).read_bytes()[:-70])
        assert tessera("count", name).returncode == 1


def test_masked_pixels_are_not_examined(tessera, tmp_path):
    mask = np.tri(300, 300, dtype=bool)
    write_pages(tmp_path / "a.tif", discs(), (mask, dict(subfiletype=4, photometric=4)))
    assert totals(tessera, "a.tif") == [((mask & (discs() > 0)).sum(), mask.sum())]


def test_files_that_are_cut_off_fail(tessera, tmp_path):
    write_pages(tmp_path / "a.tif", (discs(), dict(description='<OME><Pixels SizeX="3')))
    Image.fromarray(pictures.photograph()).save(tmp_path / "b.tga", compression="tga_rle")
    (tmp_path / "b.tga").write_bytes((tmp_path / "b.tga").read_bytes()[:200000])
    result = tessera("count", ".")
    assert parse_rows(result.stdout) == [] and result.stderr.count("cut off") == 2


def test_levels_that_gimp_would_rescale_are_refused(batch, tmp_path):
    pixels = discs(10, 200, ">u2")
    (tmp_path / "a.pgm").write_bytes(b"P5 300 300 4095\n" + pixels.tobytes())
    (tmp_path / "b.pgm").write_bytes(b"P5 300 300 255\n" + discs().tobytes())
    cards = dict(SIMPLE="T", BITPIX=16, NAXIS=2, NAXIS1=300, NAXIS2=300)
    header = "".join(f"{key:8}= {value:>20}".ljust(80) for key, value in cards.items()) + "END"
    (tmp_path / "c.fits").write_bytes(header.ljust(2880).encode() + pixels.tobytes() + bytes(1440))
    result = batch("count", dict(level_from=150), input=tmp_path, csv=tmp_path / "t.csv")
    assert result.tally == (1, 2, 0) and result.report.count("GIMP changes the numbers") == 2


def test_a_path_through_a_linked_folder_is_the_one_that_the_system_reads(tessera, tmp_path):
    write_marked(tmp_path / "real" / "scans" / "a.bmp", 5)
    write_marked(tmp_path / "scans" / "a.bmp", 9)
    (tmp_path / "real" / "work").mkdir()
    (tmp_path / "link").symlink_to(tmp_path / "real" / "work")
    result = tessera("-c", "cd link && tessera count ../scans/a.bmp", program="sh")
    assert [row["count"] for row in parse_rows(result.stdout)] == ["5"]


def test_check_pictures_of_a_deep_stack_share_one_stretch(tessera, tmp_path):
    write_pages(tmp_path / "a.tif", discs(100, 300, np.uint16), discs(100, 500, np.uint16))
    assert tessera("objects", "--numbers=false", "--out=o", "a.tif").returncode == 0
    shown = [pictures.read(path)[[0, 30], [0, 30], 0] for path in sorted(tmp_path.glob("o/*.png"))]
    np.testing.assert_allclose(np.divide(shown, 65535), [[0, 0.5], [0, 1]], atol=0.01)


def test_results_can_be_tiff_with_floats_and_the_scale_or_jpeg(tessera, tmp_path):
    pixels = discs(-3.5, 700.25, np.float32)
    by_imagej(tmp_path / "a.tif", pixels, "unit=um\n", resolution=(4, 4), resolutionunit="NONE")
    pictures.write(tmp_path / "b.png", marked(200))
    for tally in ("Done: 1.", "Already there: 1."):
        assert tally in tessera("resample", "--format=tiff", "--out=o", "a.tif").stderr
        assert tally in tessera("resample", "--format=jpeg", "--out=o", "b.png").stderr
    assert np.array_equal(tifffile.imread(tmp_path / "o" / "a.tif"), pixels)
    (row,) = parse_rows(tessera("count", "--level-from=9", "--unit=um", "o/a.tif").stdout)
    assert float(row["area"]) == pytest.approx(25 * DISC_PIXELS / 16)
    assert np.abs(pictures.read(tmp_path / "o" / "b.jpg") - marked(200).astype(int)).mean() < 4


@pytest.mark.parametrize(
    "call", ["ink", "walk --guide tone --start random --walkers 900 --steps 20"]
)
def test_drawings_of_data_that_does_not_fill_its_range(tessera, tmp_path, call):
    page = discs(255, 30)
    page[:, ::50] = 30
    for name, pixels in [("a", page), ("b", page.astype(np.uint16) * 16), ("c", np.float32(page))]:
        tifffile.imwrite(tmp_path / f"{name}.tif", pixels)
    assert tessera(*call.split(), "--out=o", ".").returncode == 0
    drawn = [
        np.atleast_3d(pictures.read(tmp_path / "o" / f"{name}.png"))[..., -1] for name in "abc"
    ]
    shares = [each.mean() / pictures.white(each.dtype) for each in drawn]
    assert 0 < shares[0] < 1 and shares == pytest.approx([shares[0]] * 3, abs=0.01)


def test_floats_with_white_at_zero_keep_their_objects(tessera, tmp_path):
    file = write_pages(tmp_path / "a.tif", (discs(20, 200, np.float32), LOOKUPS["inverted"]))
    assert [count for count, _ in means(tessera, file)] == [DISC_PIXELS] * 25


def test_imagejs_palette_of_four_bits_gives_its_indices(tessera, tmp_path):
    tags = dict(t320=list(range(48)), t270=IMAGEJ)
    file = write_packed(tmp_path / "a.tif", np.full((8, 8), 3), 4, photometric=3, **tags)
    assert parse_rows(tessera("palette", "--band=1", file).stdout)[0]["color"] == "#030303"
