"""TIFF in all its usual forms, against the arrays that the files were written from."""

import itertools
import os
import subprocess

import numpy as np
import pytest
import tifffile
from PIL import Image, ImageOps

from support import pictures, reference
from support.batch import COMMAND, listing, marked, parse_rows
from support.paths import outside_file
from support.tiff import write_packed, write_pages

RANDOM = np.random.default_rng(11)


@pytest.fixture
def read_back(tessera, tmp_path):
    """The pixels of each file in the folder, by its stem, and what the command said."""

    def run(*words):
        out = f"o{len(list(tmp_path.iterdir()))}"
        result = tessera("resample", "--quiet", "--method", "nearest", "--out", out, *words, ".")
        assert result.returncode == 0, result.stderr
        return {p.stem: pictures.read(p) for p in (tmp_path / out).iterdir()}, result.stderr

    return run


@pytest.fixture
def census(tessera):
    def run(*words):
        result = tessera("palette", "--quiet", "--unit", "px", *words)
        assert result.returncode == 0, result.stderr
        rows = parse_rows(result.stdout)
        return {row["color"]: int(row["count"]) for row in rows[:-1]}, result.stderr

    return run


def level(number):
    return "#" + f"{number:04x}" * 3


def test_every_layout_gives_the_same_pixels(read_back, tmp_path):
    expected = {}
    blocks = [dict(rowsperstrip=7), dict(rowsperstrip=99), dict(tile=(16, 32)), dict(tile=(64, 64))]
    packing = [{}, dict(compression="zlib", predictor=True, byteorder=">"), dict(bigtiff=True)]
    forms = itertools.product([np.uint8, np.uint16], [1, 3, 4], blocks, packing, [False, True])
    for i, (dtype, channels, block, packed, planar) in enumerate(forms):
        pixels = expected[str(i)] = pictures.noise(37, 53, channels, dtype, seed=i)
        arguments = block | packed | dict(photometric="rgb" if channels > 1 else "minisblack")
        if channels == 4:
            pixels[..., 3] |= 1
        if planar and channels > 1:
            pixels, arguments = np.moveaxis(pixels, 2, 0), arguments | dict(planarconfig="separate")
        tifffile.imwrite(tmp_path / f"{i}.tif", pixels, **arguments)
    found, said = read_back()
    assert said == "" and len(found) == 144
    assert [name for name in expected if not np.array_equal(found[name], expected[name])] == []


def test_compressed_files_are_read_as_pillow_reads_them(read_back, tmp_path):
    photograph = Image.fromarray(pictures.photograph()[:99, :131])
    forms = [("RGB", "tiff_lzw"), ("L", "packbits"), ("1", "group4"), ("P", "tiff_adobe_deflate")]
    forms += [("RGB", "jpeg"), ("YCbCr", "jpeg"), ("1", "raw")]
    for i, (mode, compression) in enumerate(forms):
        photograph.convert(mode).save(tmp_path / f"{i}.tif", compression=compression)
    found, _ = read_back()
    for i, (mode, _) in enumerate(forms):
        expected = Image.open(tmp_path / f"{i}.tif").convert("L" if mode in "1L" else "RGB")
        assert np.array_equal(found[str(i)], expected), forms[i]


def test_samples_of_1_to_32_bits_keep_their_numbers(read_back, tmp_path):
    expected = {}
    for bits, bands in itertools.product(range(1, 33), (1, 3)):
        most = min(2**bits, 65536) - 1
        samples = RANDOM.integers(0, most + 1, (5, 11, bands)).squeeze()
        write_packed(tmp_path / f"{bits}-{bands}.tif", samples, bits, 1 if bands == 1 else 2)
        # With under 8 bits the greatest number is white.
        expected[f"{bits}-{bands}"] = np.floor(samples * 255 / most + 0.5) if bits < 8 else samples
    found, said = read_back()
    assert said == ""
    assert [name for name in expected if not np.array_equal(found[name], expected[name])] == []


@pytest.mark.parametrize("dtype", ["i2", "i4", "u4", "i8", "f2", "f4", "f8", ">i4"])
def test_labels_are_classes_of_their_own_numbers(census, tmp_path, dtype):
    tifffile.imwrite(tmp_path / "a.tif", np.array([[3, 3, 7], [0, 3, 7]], dtype))
    assert census("a.tif")[0] == {level(3): 3, level(7): 2, "#000000": 1}


@pytest.mark.parametrize(
    "numbers, dtype",
    [
        ([3, -3, -7], "i2"),
        ([3, 2_000_001, 2_000_002], "u4"),
        ([3, 2**31, 2**32 - 1], "u4"),
        ([3, 7.5, -9], "f4"),
    ],
)
def test_a_census_has_a_class_for_each_label(tessera, tmp_path, numbers, dtype):
    tifffile.imwrite(tmp_path / "a.tif", np.array([numbers], dtype).repeat([1, 2, 3], 1))
    rows = parse_rows(tessera("palette", "a.tif").stdout)[:-1]
    assert [(float(row["name"]), int(row["count"])) for row in rows] == [
        (numbers[n], n + 1) for n in (2, 1, 0)
    ]
    if abs(numbers[1]) < 2e6 and dtype != "f4":
        assert parse_rows(tessera("count", "--color", level(3), "a.tif").stdout)[0]["count"] == "1"


def test_floats_from_0_to_1_are_fractions_of_white(read_back, tmp_path):
    for dtype in ("f2", "f4", "f8"):
        tifffile.imwrite(tmp_path / f"{dtype}.tif", np.array([[0, 0.25, 2**-15, 1]], dtype))
    found, said = read_back()
    assert said == "" and [p.tolist() for p in found.values()] == [[[0, 16384, 2, 65535]]] * 3


def test_palettes_white_is_zero_and_premultiplied_alpha(read_back, tmp_path):
    colors = RANDOM.integers(0, 65536, (3, 65536), np.uint16)
    indices = RANDOM.integers(0, 65536, (9, 9), np.uint16)
    gray = pictures.noise(9, 9)
    tifffile.imwrite(tmp_path / "deep.tif", indices, colormap=colors)
    tifffile.imwrite(tmp_path / "usual.tif", gray, colormap=colors[:, :256])
    tifffile.imwrite(tmp_path / "doubled.tif", indices, colormap=colors // 256 * 257)
    write_packed(tmp_path / "small.tif", gray % 4, 2, 3, t320=colors[:, :4].ravel().tolist())
    tifffile.imwrite(tmp_path / "inverted.tif", gray, photometric="miniswhite")
    write_packed(tmp_path / "fax.tif", gray % 2, 1, 0)
    dimmed = np.uint8([[[50, 100, 20, 128], [1, 2, 3, 255]]])
    tifffile.imwrite(tmp_path / "dimmed.tif", dimmed, extrasamples=["assocalpha"])
    expected = {
        "deep": colors.T[indices],
        "usual": colors.T[gray] >> 8,
        "doubled": colors.T[indices] >> 8,
        "small": colors.T[gray % 4] >> 8,
        "inverted": 255 - gray,
        "fax": 255 - gray % 2 * 255,
        "dimmed": [[[100, 199, 40, 128], [1, 2, 3, 255]]],
    }
    found, _ = read_back()
    assert [name for name in expected if not np.array_equal(found[name], expected[name])] == []
    assert np.array_equal(read_back("--band", "1")[0]["small"], gray % 4)


def test_the_first_page_has_its_own_colour_map(census):
    colors, said = census("--pages=1", outside_file("files/multipage.tiff"))
    assert colors == {"#008000": 100} and said == ""


def test_an_extra_band_is_no_alpha_unless_the_file_says_so(census, tmp_path):
    pixels = np.dstack([marked(30), np.zeros((20, 20), np.uint8)])
    tifffile.imwrite(tmp_path / "a.tif", pixels, photometric="rgb", extrasamples=["unspecified"])
    colors, said = census("a.tif")
    assert colors == {"#ffffff": 370, "#ff00ff": 30} and "Only 3 of its 4 bands" in said
    assert census("--band", "4", "a.tif") == ({"#000000": 400}, "")


@pytest.mark.parametrize("planar", ["contig", "separate"])
def test_each_of_six_bands_can_be_read(tessera, read_back, tmp_path, planar):
    bands = pictures.noise(20, 30, 6, np.uint16)
    stored = np.moveaxis(bands, 2, 0) if planar == "separate" else bands
    tifffile.imwrite(tmp_path / "a.tif", stored, photometric="minisblack", planarconfig=planar)
    found, said = read_back()
    assert np.array_equal(found["a"], bands[..., 0]) and "Only 1 of its 6 bands" in said
    for band in (1, 5, 6):
        found, said = read_back("--band", str(band))
        assert np.array_equal(found["a"], bands[..., band - 1]) and said == ""
    result = tessera("count", "--band", "7", "a.tif")
    assert result.returncode == 1 and "It has no band 7: its last is 6." in result.stderr


@pytest.mark.parametrize("name", ["a.tif", "a.jpg"])
def test_cmyk_is_converted_with_a_notice_and_an_ink_can_be_read(census, tmp_path, name):
    inks = np.zeros((8, 24, 4), np.uint8)
    inks[:, :8], inks[:, 8:16], inks[:, 16:] = (0, 0, 0, 255), 255, (50, 100, 20, 60)
    Image.fromarray(inks, "CMYK").save(
        tmp_path / name, **dict(quality=100) if "jpg" in name else {}
    )
    colors, said = census(name)
    # The second colour is what GIMP 3 shows.
    assert colors == {"#000000": 128, "#ceb5da": 64} and "CMYK colors were converted" in said
    assert census("--band", "4", name) == ({"#ffffff": 128, "#3c3c3c": 64}, "")
    assert census("--band", "1", name)[0] == {"#000000": 64, "#ffffff": 64, "#323232": 64}


@pytest.mark.parametrize(
    "dtype, gap, tag", [("u1", 255, "255"), ("i2", -9999, "-9999"), ("f4", -3.4e38, "-3.4e+38")]
)
def test_no_data_is_not_examined(census, tmp_path, dtype, gap, tag):
    pixels = np.array([[3, gap, 3, gap, 3]], dtype)
    tifffile.imwrite(tmp_path / "a.tif", pixels, extratags=[(42113, "s", 0, tag)])
    assert census("a.tif")[0] == {"#030303" if dtype == "u1" else level(3): 3}


def test_nor_are_floats_that_are_no_numbers_or_missing_tiles(census, tmp_path):
    tifffile.imwrite(tmp_path / "a.tif", np.float32([[1, np.nan, 0]]))
    assert census("a.tif") == ({"#000000": 1, "#ffffff": 1}, "")
    tiles = iter([np.full((16, 16), 9, np.uint8), None])
    tifffile.imwrite(tmp_path / "b.tif", tiles, shape=(16, 32), dtype="u1", tile=(16, 16))
    colors, said = census("b.tif")
    assert colors == {"#090909": 256} and "1 of its strips or tiles" in said


def test_a_sparse_file_may_leave_out_a_tile_in_only_some_bands(census, tessera, tmp_path):
    full = np.full((16, 16), 9, np.uint8)
    layout = dict(shape=(3, 16, 32), dtype="u1", tile=(16, 16), planarconfig=2, photometric="rgb")
    tiles = [full, None, None, full, full, full]
    tifffile.imwrite(tmp_path / "a.tif", iter(tiles), **layout)
    assert census("a.tif") == ({"#000909": 256, "#090009": 256}, "")
    tifffile.imwrite(tmp_path / "b.tif", iter(tiles), **layout, extratags=[(42113, "s", 0, "255")])
    assert "one band at a time" in tessera("palette", "b.tif").stderr
    assert census("--band=1", "b.tif")[0] == {"#090909": 256}


def test_all_eight_orientations_in_each_format(read_back, tmp_path):
    picture, expected = Image.fromarray(pictures.noise(70, 131, 3)), {}
    for orientation in range(1, 9):
        exif = Image.Exif()
        exif[274] = orientation
        picture.save(tmp_path / f"p{orientation}.png", exif=exif)
        extra = [(274, "H", 1, orientation)]
        tifffile.imwrite(tmp_path / f"t{orientation}.tif", np.asarray(picture), extratags=extra)
        turned = ImageOps.exif_transpose(Image.open(tmp_path / f"p{orientation}.png"))
        expected |= {f"p{orientation}": turned, f"t{orientation}": turned}
    found, _ = read_back()
    assert [name for name in expected if not np.array_equal(found[name], expected[name])] == []


def test_pages_have_their_own_rows_and_results(tessera, tmp_path):
    write_pages(tmp_path / "a.tif", *(marked(n, 10 + n) for n in range(1, 7)))
    write_pages(tmp_path / "b.tif", marked(9))
    words = ["count", "--csv", "t.csv", "--out", "o"]
    some = tessera(*words, "--pages", "2-3", ".")
    assert some.returncode == 1 and "b.tif: It has no page 2: its last is 1." in some.stderr
    assert "has no page 9: its last is 6" in tessera(*words, "--pages", "5-9", "a.tif").stderr
    for tally in ("Done: 2. Failed: 0.", "Done: 0. Failed: 0. Already there: 2."):
        assert tally in tessera(*words, "--pages", "all", ".").stderr
    rows = parse_rows((tmp_path / "t.csv").read_text())
    found = [(row["file"], int(row["page"]), int(row["count"])) for row in rows]
    assert found == [*(("a.tif", n, n) for n in (2, 3, 5, 6, 1, 4)), ("b.tif", 1, 9)]
    assert listing(tmp_path / "o") == [*(f"a-p00{n}.png" for n in range(1, 7)), "b.png"]
    assert pictures.read(tmp_path / "o" / "a-p004.png").shape == (14, 14, 4)


def test_a_pages_result_never_takes_the_place_of_an_input(tessera, tmp_path):
    write_pages(tmp_path / "a.tif", marked(1), marked(2))
    pictures.write(tmp_path / "a-p002.png", marked(3))
    result = tessera("sobel", "--pages", "all", "--overwrite", "--out", ".", ".")
    assert result.returncode == 2 and "a-p002.png' is an input" in result.stderr


def test_only_pages_that_are_left_out_get_a_notice(tessera, tmp_path):
    write_pages(tmp_path / "unlike.tif", marked(1), pictures.noise(7, 9, dtype=np.uint16))
    layers = [(37724, "B", 40, b"Adobe Photoshop Document Data Block\0".ljust(40, b"\0"))]
    tifffile.imwrite(tmp_path / "layered.tif", marked(1), extratags=layers)
    stack = np.zeros((5, 8, 8), np.uint8)
    tifffile.imwrite(tmp_path / "long.tif", stack, imagej=True, truncate=True)
    frames = [Image.fromarray(marked(n)) for n in (1, 2, 3)]
    frames[0].save(tmp_path / "moving.png", save_all=True, append_images=frames[1:])
    result = tessera("count", "--quiet", "--unit", "px", ".")
    assert [row["count"] for row in parse_rows(result.stdout)] == list("100000110")
    (moving,) = result.stderr.splitlines()
    assert "moving.png: Only the first of its 3 pages or frames" in moving


def test_damage_is_named_and_the_rest_go_on(tessera, tmp_path):
    pixels = pictures.photograph()
    write_pages(tmp_path / "good.tif", pixels)
    data = write_pages(tmp_path / "cut.tif", pixels, pixels).read_bytes()
    (tmp_path / "cut.tif").write_bytes(data[: len(data) // 2 + 20])
    for name, compression in [("zip.tif", "tiff_adobe_deflate"), ("jpeg.tif", "jpeg")]:
        Image.fromarray(pixels).save(tmp_path / name, compression=compression)
        data = bytearray((tmp_path / name).read_bytes())
        data[3000:3400] = b"\xff\xd3" * 200
        (tmp_path / name).write_bytes(data)
    tifffile.imwrite(tmp_path / "complex.tif", np.zeros((4, 4), np.complex64))
    write_packed(tmp_path / "codec.tif", pixels[:2, :2], 8, 2, t259=[34712])
    result = tessera("count", "--out", "o", ".")
    assert result.returncode == 1 and listing(tmp_path / "o") == ["good.png"]
    for message in [
        "cut.tif: The file is cut off",
        "zip.tif: The TIFF file is damaged",
        "jpeg.tif: The TIFF file is damaged",
        "complex.tif: This kind of TIFF file cannot be read (SampleFormat 6",
        "codec.tif: This kind of TIFF file cannot be read (Compression 34712)",
    ]:
        assert message in result.stderr


def write_large(path, tile, across, down):
    """A page of that many tiles, which share their bytes."""
    shape = (tile.shape[0] * down, tile.shape[1] * across, *tile.shape[2:])
    tiles = itertools.chain([tile], itertools.repeat(None, across * down - 1))
    layout = dict(shape=shape, dtype=tile.dtype, tile=tile.shape[:2], compression="zlib")
    tifffile.imwrite(path, tiles, **layout)
    with tifffile.TiffFile(path, mode="r+b") as file:
        for name in ("TileOffsets", "TileByteCounts"):
            tag = file.pages[0].tags[name]
            tag.overwrite((tag.value[0],) * across * down)
    return path


@pytest.mark.slow
def test_a_page_past_the_limit_for_whole_pictures_is_counted_in_bands(tessera, tmp_path):
    write_large(tmp_path / "a.tif", marked(7, 256)[..., 1], 100, 100)
    words = [COMMAND, "count", "--color", "black", "--device", "builtin", tmp_path / "a.tif"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as process:
        (row,) = parse_rows(process.stdout.read())
        assert os.waitpid(process.pid, 0)[1] == 0
    assert (row["count"], row["total"]) == ("70000", "655360000")
    drawn = tessera("count", "--out", "o", "a.tif")
    assert drawn.returncode == 1 and "25600x25600 pixels are too many" in drawn.stderr


@pytest.mark.slow
def test_filters_see_the_same_pixels_in_bands_and_damage_is_found_there(tessera, tmp_path):
    tile = pictures.noise(128, 256, 3, np.uint16)
    path = write_large(tmp_path / "a.tif", tile, 32, 25)
    assert tessera("sobel", "--border", "wrap", "--out", "o", "a.tif").returncode == 0
    expected = reference.edges(np.tile(tile, (3, 3, 1)))[128:256, 256:512]
    assert np.array_equal(
        pictures.read(tmp_path / "o" / "a.png")[..., 0], np.tile(expected, (25, 32))
    )

    with tifffile.TiffFile(path, mode="r+b") as file:
        tag = file.pages[0].tags["TileOffsets"]
        tag.overwrite((*tag.value[:-1], 8))
    result = tessera("hog", "--descriptor-file", "d/.npy", "--cell", "64", "a.tif")
    assert result.returncode == 1 and "The TIFF file is damaged" in result.stderr
    assert (parse_rows(result.stdout), listing(tmp_path / "d")) == ([], [])
