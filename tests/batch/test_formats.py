"""How files of each format are read, and the PNG files that are written."""

import shutil
import struct
import zlib

import cv2
import numpy as np
import pytest
import tifffile
from PIL import Image, ImageCms

from support import pictures
from support.batch import counts, listing, marked, parse_rows, read_rows, write_marked
from support.colorimetry import adobe_rgb_profile, srgb_to_linear
from support.gimp import Code
from support.paths import outside_file
from support.png import chunk, with_chunks

ADAM7 = [(0, 0, 8, 8), (0, 4, 8, 8), (4, 0, 8, 4), (0, 2, 4, 4), (2, 0, 4, 2), (0, 1, 2, 2)]
ADAM7 += [(1, 0, 2, 1)]
WIDE_GAMUT = struct.pack(">8I", 31270, 32900, 64000, 33000, 21000, 71000, 15000, 6000)


def save(gimp, image, path):
    run_mode = Code("RUN-NONINTERACTIVE")
    if gimp.three:
        gimp.file_save(run_mode, image, path)
    else:
        gimp.file_save(run_mode, image, gimp.layers(image)[0], path, path)
    gimp.image_delete(image)


def assert_agrees_with_gimp(gimp, batch, folder, name, options):
    """Each file gives the picture and the counts that it gives when GIMP opens it."""
    paths = sorted(path for path in folder.iterdir() if path.suffix != ".csv" and path.is_file())
    table = folder / f"{name}.csv"
    result = batch(name, options, input=folder, output=folder / name, csv=table)
    assert result.tally == (len(paths), 0, 0), result.report
    for path in paths:
        image, layer = gimp.load(path)
        if gimp.three:
            gimp.image_policy_rotate(image, False)
        made = gimp.run(name, image, layer, target="new-image", **options)
        ours, theirs = pictures.read(folder / name / f"{path.stem}.png"), gimp.pixels(made.layer)
        assert np.array_equal(ours, theirs), path.name
        if name == "count":
            (row,) = [row for row in read_rows(table) if row["file"] == str(path)]
            assert (int(row["count"]), int(row["total"])) == (made.count, made.total), path.name
            assert made.count > 0


@pytest.mark.slow
def test_pngsuite_has_the_pixels_that_gimp_shows(gimp, batch, tmp_path):
    suite = shutil.copytree(outside_file("pngsuite"), tmp_path / "suite")
    # GIMP 3's loader takes a colour map for sRGB and converts it to the file's gamma, which
    # changes the picture.  Without that chunk it has nothing to convert.
    for path in suite.glob("*3p*.png") if gimp.three else ():
        path.write_bytes(path.read_bytes().replace(chunk(b"gAMA", struct.pack(">I", 100000)), b""))
    assert_agrees_with_gimp(gimp, batch, suite, "resample", dict(method="nearest"))


def test_jpegs_and_tiffs_have_the_pixels_that_gimp_shows(gimp, batch, tmp_path):
    pixels = pictures.photograph()[:123, :171]
    picture, exif = Image.fromarray(pixels), Image.Exif()
    exif[274] = 6
    picture.save(tmp_path / "usual.jpg")
    picture.save(tmp_path / "fine.jpg", quality=98, subsampling=0)
    picture.save(tmp_path / "progressive.jpg", progressive=True, subsampling=1, exif=exif)
    picture.convert("L").save(tmp_path / "gray.jpg")
    picture.convert("YCbCr").save(tmp_path / "compressed.tif", compression="jpeg")
    picture.convert("YCbCr").save(tmp_path / "chroma.tif")
    tifffile.imwrite(tmp_path / "deep.tif", pictures.photograph(np.uint16)[:50, :60])
    assert_agrees_with_gimp(
        gimp, batch, tmp_path, "resample", dict(method="nearest", channels="rgb")
    )


def test_profiles_mean_what_they_do_in_gimp(gimp, batch, tmp_path):
    photograph = pictures.photograph()[::6, ::6]
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    gamma = chunk(b"gAMA", struct.pack(">I", 55555))
    variants = {
        "gamma": [gamma],
        "wide": [gamma, chunk(b"cHRM", WIDE_GAMUT)],
        "icc": [chunk(b"iCCP", b"p\0\0" + zlib.compress(srgb))],
        "plain": [],
    }
    for name, chunks in variants.items():
        with_chunks(pictures.write(tmp_path / f"{name}.png", photograph), *chunks)
    with_chunks(pictures.write(tmp_path / "gray.png", photograph[..., 1]), gamma)
    swapped = srgb.replace(b"rXYZ", b"????").replace(b"gXYZ", b"rXYZ").replace(b"????", b"gXYZ")
    for name in ("tagged.jpg", "swapped.tif"):
        Image.fromarray(photograph).save(tmp_path / name, icc_profile=swapped)
    options = dict(color="#c06040", color_space="srgb", match="ciede2000", tolerance=35)
    assert_agrees_with_gimp(gimp, batch, tmp_path, "count", options | dict(highlight="#4080c0"))


@pytest.mark.parametrize("dtype", [np.uint16, np.float32, np.float16])
def test_a_linear_tiff_is_seen_through_the_curve_of_srgb(batch, tmp_path, dtype):
    light = srgb_to_linear(pictures.row_of(*[(18, 52, 86)] * 3, (18, 52, 87)) / 255)
    stored = np.round(light * 65535) if dtype == np.uint16 else light
    icc = adobe_rgb_profile(gamma=1)
    tags = [(34675, "B", len(icc), icc)]
    tifffile.imwrite(tmp_path / "a.tif", stored.astype(dtype), photometric="rgb", extratags=tags)
    batch("count", dict(color="#123456"), input=tmp_path, csv=tmp_path / "t.csv")
    assert counts(read_rows(tmp_path / "t.csv")) == [("a.tif", 3)]
    batch("resample", input=tmp_path, output=tmp_path / "o")
    assert np.round(pictures.read(tmp_path / "o" / "a.png")[0, 0] / 257).tolist() == [18, 52, 86]


@pytest.mark.parametrize(
    "kind, data",
    [(b"tRNS", b"\0\xff" * 3), (b"pHYs", struct.pack(">IIB", 9, 9, 1)), (b"iCCP", b"p\0\0" * 40)],
)
def test_a_bad_checksum_on_a_chunk_that_matters_fails(tessera, tmp_path, kind, data):
    for name, damaged in [("a.png", chunk(kind, data)), ("b.png", chunk(b"tEXt", b"a\0b"))]:
        with_chunks(write_marked(tmp_path / name, 5), damaged[:-1] + bytes([damaged[-1] ^ 1]))
    result = tessera("count", ".")
    assert f"a.png: The PNG file is damaged ({kind.decode()}: CRC error)" in result.stderr
    assert counts(parse_rows(result.stdout)) == [("b.png", 5)]


def test_a_jpeg_that_has_lost_some_data_fails(tessera, tmp_path):
    data = pictures.write(tmp_path / "a.jpg", pictures.photograph()).read_bytes()
    (tmp_path / "a.jpg").write_bytes(data[:5000] + data[9000:])
    result = tessera("count", "a.jpg")
    assert result.returncode == 1 and "The JPEG file is damaged" in result.stderr


@pytest.mark.parametrize("suffix", ["png", "jpg", "bmp"])
def test_a_band_is_a_channel_in_any_format(batch, tmp_path, suffix):
    colors = np.uint8([(0, 0, 255), (255, 255, 0), (0, 0, 255)]).repeat(16, 0)[None].repeat(16, 0)
    Image.fromarray(colors).save(tmp_path / f"a.{suffix}", subsampling=0)
    files = dict(input=tmp_path, csv=tmp_path / "t.csv")
    for band in (1, 3, 1):
        batch("count", dict(color="white", tolerance=9), band=band, **files)
    rows = read_rows(tmp_path / "t.csv")
    assert [(row["layer"], row["count"]) for row in rows] == [("band=1", "256"), ("band=3", "512")]
    assert "no band 4" in batch("count", band=4, **files).report


def test_a_colour_is_the_files_own_numbers_whatever_its_chunks(batch, tmp_path):
    swatch = Image.new("RGB", (10, 10), "#123456")
    for name, picture in [("rgb.png", swatch), ("indexed.png", swatch.quantize())]:
        picture.save(tmp_path / name)
        gamma = chunk(b"gAMA", struct.pack(">I", 45455))
        with_chunks(tmp_path / name, gamma, chunk(b"cHRM", WIDE_GAMUT))
    batch("count", dict(color="#123456"), input=tmp_path, csv=tmp_path / "t.csv")
    assert counts(read_rows(tmp_path / "t.csv")) == [("indexed.png", 100), ("rgb.png", 100)]


def encode(samples, depth, color_type, interlaced, chunks):
    """A PNG file written from its specification."""

    def packed(rows):
        if depth == 16:
            return [row.astype(">u2").tobytes() for row in rows]
        bits = np.unpackbits(rows.astype(np.uint8)[..., None], axis=-1)[..., 8 - depth :]
        return [np.packbits(row.ravel()).tobytes() for row in bits]

    passes = [samples[y::dy, x::dx] for y, x, dy, dx in ADAM7] if interlaced else [samples]
    data = b"".join(b"\0" + row for part in passes if part.size for row in packed(part))
    header = struct.pack(">IIBBBBB", *samples.shape[1::-1], depth, color_type, 0, 0, interlaced)
    parts = [chunk(b"IHDR", header), *chunks, chunk(b"IDAT", zlib.compress(data)), chunk(b"IEND")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(parts)


def random_png(random, color_type, depth, interlaced, keyed):
    """The file, and its pixels as RGBA."""
    channels = {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}[color_type]
    samples = random.integers(0, 1 << depth, (*random.integers(1, 20, 2), channels))
    white, chunks = 65535 if depth == 16 else 255, []
    if color_type == 3:
        palette = random.integers(0, 256, (1 << depth, 4), np.uint8)
        chunks.append(chunk(b"PLTE", palette[:, :3].tobytes()))
        palette[len(palette) - 1 if keyed else 0 :, 3] = 255
        chunks += [chunk(b"tRNS", palette[:-1, 3].tobytes())] * keyed
        rgba = palette[samples[..., 0]]
    else:
        values = samples * (white // ((1 << depth) - 1))
        alpha = values[..., -1] if channels % 2 == 0 else np.full(values.shape[:2], white)
        if keyed and channels % 2:
            chunks.append(chunk(b"tRNS", samples[0, 0].astype(">u2").tobytes()))
            alpha[(samples == samples[0, 0]).all(axis=2)] = 0
        rgba = np.dstack([values[..., [0, 1, 2] if channels > 2 else [0, 0, 0]], alpha])
    return encode(samples, depth, color_type, interlaced, chunks), rgba


def test_every_kind_of_png_is_read_and_written_exactly(batch, tmp_path):
    random = np.random.default_rng(7)
    depths = {0: [1, 2, 4, 8, 16], 2: [8, 16], 3: [1, 2, 4, 8], 4: [8, 16], 6: [8, 16]}
    expected = {}
    for color_type, depth in [(kind, depth) for kind in depths for depth in depths[kind]]:
        for interlaced, keyed in [(0, 0), (0, 1), (1, 0), (1, 1)]:
            name = f"{color_type}-{depth}-{interlaced}-{keyed}.png"
            data, expected[name] = random_png(random, color_type, depth, interlaced, keyed)
            (tmp_path / name).write_bytes(data)
    options = dict(method="nearest", channels="rgba", device="builtin")
    result = batch("resample", options, input=tmp_path, output=tmp_path / "out")
    assert result.tally == (60, 0, 0), result.report
    for name, rgba in expected.items():
        found, visible = pictures.read(tmp_path / "out" / name), rgba[..., 3] > 0
        assert np.array_equal(found[..., 3], rgba[..., 3]), name
        assert np.array_equal(found[visible], rgba[visible]), name


def test_other_formats_go_through_gimp_whatever_they_are_called(gimp, batch, tmp_path):
    folder = tmp_path / "50% #1?"
    for name, count in [("a.tif", 1), ("b.bmp", 2), ("c.ppm", 3), ("é\udce9.TIFF", 7)]:
        write_marked(folder / name, count)
    Image.fromarray(marked(4)).save(folder / "d.webp", lossless=True)
    Image.fromarray(marked(5)).save(folder / "e.png", format="TIFF")
    Image.fromarray(marked(6)).save(folder / "f.jpg", format="PNG")
    images = gimp.eval("(gimp-get-images)" if gimp.three else "(gimp-image-list)")
    result = batch("count", input=folder, csv=tmp_path / "t.csv")
    assert result.tally == (7, 0, 0), result.report
    assert [count for _, count in counts(read_rows(tmp_path / "t.csv"))] == list(range(1, 8))
    assert gimp.eval("(gimp-get-images)" if gimp.three else "(gimp-image-list)") == images


def test_an_xcf_is_read_as_it_looks_and_a_stack_page_by_page(gimp, batch, tmp_path):
    image, _ = gimp.open(marked(30))
    for count, visible in [(50, True), (90, False)]:
        other, layer = gimp.open(marked(count))
        copy = gimp.layer_new_from_drawable(layer, image)
        gimp.image_insert_layer(image, copy, 0, 0)
        gimp.item_set_visible(copy, visible)
        gimp.image_delete(other)
    save(gimp, image, tmp_path / "layers.xcf")
    pages = [Image.fromarray(marked(count)) for count in (1, 2, 3)]
    pages[0].save(tmp_path / "stack.tif", save_all=True, append_images=pages[1:])
    result = batch("count", input=tmp_path, csv=tmp_path / "t.csv")
    assert counts(read_rows(tmp_path / "t.csv")) == [
        ("layers.xcf", 50),
        *(("stack.tif", n) for n in (1, 2, 3)),
    ]
    assert "pages" not in result.report


def test_resolution_gives_the_area_and_is_kept(batch, tmp_path):
    Image.fromarray(marked(90000, 300)).save(tmp_path / "a.png", dpi=(300, 150))
    Image.fromarray(marked(90000, 300)).save(tmp_path / "b.tif", dpi=(300, 150))
    files = dict(input=tmp_path, output=tmp_path / "out", csv=tmp_path / "t.csv")
    batch("count", dict(pixel_size="resolution"), resize="150x0", **files)
    areas = [float(row["area_cm2"]) for row in read_rows(tmp_path / "t.csv")]
    assert areas == pytest.approx([12.9032] * 2, rel=2e-4)  # PNG has whole pixels a metre
    assert Image.open(tmp_path / "out" / "b.png").info["dpi"] == pytest.approx((150, 75), rel=1e-3)


def test_a_profile_goes_with_the_result(batch, tmp_path):
    icc = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    Image.fromarray(marked(3)).save(tmp_path / "a.png", icc_profile=icc)
    batch("resample", input=tmp_path, output=tmp_path / "rgb")
    batch("resample", dict(channels="gray"), input=tmp_path, output=tmp_path / "gray")
    assert Image.open(tmp_path / "rgb" / "a.png").info["icc_profile"] == icc
    assert "icc_profile" not in Image.open(tmp_path / "gray" / "a.png").info


def test_floats_are_written_clipped_as_16_bits(batch, tmp_path):
    cv2.imwrite(str(tmp_path / "a.tif"), np.tile(np.float32([0, 0.05, 0.1, 0.6, 0.6]), (3, 1)))
    batch("sobel", dict(values="stored"), input=tmp_path, output=tmp_path / "out")
    expected = np.minimum(4 * np.array([0.05, 0.1, 0.55, 0.5, 0]), 1) * 65535
    assert np.abs(pictures.read(tmp_path / "out" / "a.png") - expected).max() <= 1


def claim_size(path, side):
    data = bytearray(path.read_bytes())
    if path.suffix == ".png":
        data[8:33] = chunk(b"IHDR", struct.pack(">II", side, side) + data[24:29])
    elif path.suffix == ".jpg":
        struct.pack_into(">HH", data, data.index(b"\xff\xc0") + 5, side, side)
    elif path.suffix == ".bmp":
        struct.pack_into("<ii", data, 18, side, -side)
    else:
        for tag in (256, 257):
            place = data.index(struct.pack("<HHI", tag, 3, 1))
            struct.pack_into("<HHII", data, place, tag, 4, 1, 5 * side)
    path.write_bytes(data)


def test_a_header_that_claims_too_much_is_refused(batch, tmp_path):
    for suffix in ("png", "jpg", "tif", "bmp"):
        claim_size(write_marked(tmp_path / f"a.{suffix}", 1), 60000)
    (tmp_path / "a.xcf").write_bytes(b"gimp xcf file\0" + struct.pack(">III", 60000, 60000, 0))
    result = batch("count", input=tmp_path, csv=tmp_path / "t.csv")
    assert result.tally == (0, 5, 0)
    assert result.report.count("60000x60000 pixels are too many: the limit is 500 megapixels") == 4
    assert "300000x300000 pixels are too many: the limit for TIFF is 50 gigapixels" in result.report


def test_a_file_cut_off_anywhere_fails_and_is_never_measured(batch, tmp_path):
    random = np.random.default_rng(3)
    picture = Image.fromarray(pictures.photograph()[::4, :505:4])
    for suffix in ("png", "jpg", "tif", "webp", "bmp", "gif", "ppm", "tga"):
        picture.save(tmp_path / f"whole.{suffix}")
        data = (tmp_path / f"whole.{suffix}").read_bytes()
        for i, size in enumerate(
            [14, 30, len(data) - 40, *random.integers(100, len(data) - 40, 5)]
        ):
            (tmp_path / f"cut{i}.{suffix}").write_bytes(data[:size])
    result = batch("count", input=tmp_path, output=tmp_path / "out", csv=tmp_path / "t.csv")
    assert result.tally == (8, 64, 0)
    assert result.report.count("The file is cut off.") == 64
    assert all(name.startswith("whole.") for name in listing(tmp_path / "out"))
    assert len(read_rows(tmp_path / "t.csv")) == 8


@pytest.mark.parametrize("dtype", [np.uint8, np.uint16])
def test_a_png_of_several_chunks_has_the_results_pixels(tessera, tmp_path, dtype):
    pixels = pictures.noise(701, 603, 3, dtype=dtype)
    pictures.write(tmp_path / "a.tif", pixels)
    assert tessera("resample", "--method=nearest", "--out=o", "a.tif").returncode == 0
    assert (tmp_path / "o" / "a.png").read_bytes().count(b"IDAT") > 1
    np.testing.assert_array_equal(pictures.read(tmp_path / "o" / "a.png"), pixels)
