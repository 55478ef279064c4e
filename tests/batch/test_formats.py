"""Both routes by which a file is read, and the PNG files that are written."""

import shutil
import struct
import zlib

import cv2
import numpy as np
import pytest
from PIL import Image, ImageCms

from support import pictures
from support.batch import counts, listing, marked, read_rows, write_marked
from support.gimp import Code
from support.paths import OUTSIDE_DATA
from support.png import chunk, with_chunks

ADAM7 = [(0, 0, 8, 8), (0, 4, 8, 8), (4, 0, 8, 4), (0, 2, 4, 4), (2, 0, 4, 2), (0, 1, 2, 2)]
ADAM7 += [(1, 0, 2, 1)]
WIDE_GAMUT = struct.pack(">8I", 31270, 32900, 64000, 33000, 21000, 71000, 15000, 6000)


def save_xcf(gimp, image, path):
    run_mode = Code("RUN-NONINTERACTIVE")
    if gimp.three:
        gimp.file_save(run_mode, image, path)
    else:
        gimp.file_save(run_mode, image, gimp.layers(image)[0], path, path)
    gimp.image_delete(image)


def by_both_routes(batch, folder, runs):
    """A copy of each PNG file is marked as upside down, which leaves it to GIMP to open."""
    exif = Image.Exif()
    exif[0x0112] = 3
    names = [path.name for path in sorted(folder.glob("*.png"))]
    (folder / "turned").mkdir()
    for png in names:
        shutil.copy(folder / png, folder / "turned")
        with_chunks(folder / "turned" / png, chunk(b"eXIf", exif.tobytes()[len("Exif00") :]))

    for name, options in runs:
        results = []
        for source in (folder, folder / "turned"):
            out, table = source / name, source / f"{name}.csv"
            result = batch(name, options, input=source, output=out, csv=table)
            assert result.tally == (len(names), 0, 0), result.report
            rows = read_rows(table) if name != "sobel" else []
            figures = [(row["count"], row["total"], float(row["area_cm2"])) for row in rows]
            results.append((figures, [pictures.read(out / png) for png in names]))
        (our_figures, ours), (gimps_figures, gimps) = results
        for png, upright, turned in zip(names, ours, gimps, strict=True):
            assert np.array_equal(upright, np.rot90(turned, 2)), (name, png)
        for upright, turned in zip(our_figures, gimps_figures, strict=True):
            assert upright == (*turned[:2], pytest.approx(turned[2]))
        assert any(pixels.std() > 0 for pixels in ours)


def test_pngsuite_gives_the_same_counts_and_edges_by_both_routes(gimp, batch, tmp_path):
    if not (OUTSIDE_DATA / "pngsuite").is_dir():
        pytest.skip("PngSuite is not here")
    shutil.copytree(OUTSIDE_DATA / "pngsuite", tmp_path / "suite")
    # GIMP 3's loader takes a colour map for sRGB and converts it to the file's gamma, which
    # changes the picture.  Without that chunk it has nothing to convert.
    for path in (tmp_path / "suite").glob("*3p*.png") if gimp.three else ():
        path.write_bytes(path.read_bytes().replace(chunk(b"gAMA", struct.pack(">I", 100000)), b""))
    runs = [
        ("palette", dict(colors="#000 #fff #f00 #0f0 #00f #888", tolerance=40)),
        ("sobel", dict(channels="each")),
    ]
    by_both_routes(batch, tmp_path / "suite", runs)


def test_profiles_and_resolutions_mean_the_same_by_both_routes(batch, tmp_path):
    photograph = pictures.photograph()[::6, ::6]
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    gamma = chunk(b"gAMA", struct.pack(">I", 55555))
    variants = {
        "gamma": [gamma, chunk(b"pHYs", struct.pack(">IIB", 4000, 2000, 1))],
        "wide": [gamma, chunk(b"cHRM", WIDE_GAMUT), chunk(b"pHYs", struct.pack(">IIB", 2, 1, 0))],
        "icc": [chunk(b"iCCP", b"p\0\0" + zlib.compress(srgb))],
        "plain": [],
    }
    for name, chunks in variants.items():
        with_chunks(pictures.write(tmp_path / f"{name}.png", photograph), *chunks)
    with_chunks(pictures.write(tmp_path / "gray.png", photograph[..., 1]), gamma)
    options = dict(color="#c06040", color_space="srgb", match="ciede2000", tolerance=25)
    by_both_routes(batch, tmp_path, [("count", options | dict(highlight="#4080c0"))])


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


def test_exif_rotation_is_applied(batch, tmp_path):
    pixels = np.zeros((16, 32, 3), np.uint8)
    pixels[:, :16] = 255
    exif = Image.Exif()
    exif[0x0112] = 6
    for name in ("a.jpg", "b.png"):
        Image.fromarray(pixels).save(tmp_path / name, exif=exif, quality=100)
    assert batch("resample", input=tmp_path, output=tmp_path / "out").tally == (2, 0, 0)
    for name in ("a.png", "b.png"):
        found = pictures.read(tmp_path / "out" / name)
        assert found.shape == (32, 16, 3)
        assert np.abs(found.astype(int) - np.rot90(pixels, -1)).max() <= 2


def test_an_xcf_is_read_as_it_looks_and_a_stack_by_its_first_page(gimp, batch, tmp_path):
    image, _ = gimp.open(marked(30))
    for count, visible in [(50, True), (90, False)]:
        other, layer = gimp.open(marked(count))
        copy = gimp.layer_new_from_drawable(layer, image)
        gimp.image_insert_layer(image, copy, 0, 0)
        gimp.item_set_visible(copy, visible)
        gimp.image_delete(other)
    save_xcf(gimp, image, tmp_path / "layers.xcf")
    pages = [Image.fromarray(marked(count)) for count in (1, 2, 3)]
    pages[0].save(tmp_path / "stack.tif", save_all=True, append_images=pages[1:])
    result = batch("count", input=tmp_path, csv=tmp_path / "t.csv")
    assert counts(read_rows(tmp_path / "t.csv")) == [("layers.xcf", 50), ("stack.tif", 1)]
    assert "stack.tif: Only the first of its 3 pages" in result.report


def test_resolution_gives_the_area_and_is_kept(batch, tmp_path):
    Image.fromarray(marked(90000, 300)).save(tmp_path / "a.png", dpi=(300, 150))
    Image.fromarray(marked(90000, 300)).save(tmp_path / "b.tif", dpi=(300, 150))
    batch("count", input=tmp_path, output=tmp_path / "out", csv=tmp_path / "t.csv", resize="150x0")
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
            struct.pack_into("<H", data, data.index(struct.pack("<HHI", tag, 3, 1)) + 8, side)
    path.write_bytes(data)


def test_a_header_that_claims_too_much_is_refused(batch, tmp_path):
    for suffix in ("png", "jpg", "tif", "bmp"):
        claim_size(write_marked(tmp_path / f"a.{suffix}", 1), 60000)
    (tmp_path / "a.xcf").write_bytes(b"gimp xcf file\0" + struct.pack(">III", 60000, 60000, 0))
    result = batch("count", input=tmp_path, csv=tmp_path / "t.csv")
    assert result.tally == (0, 5, 0)
    assert result.report.count("60000x60000 pixels are too many: the limit is 500 megapixels") == 5


def test_a_file_cut_off_anywhere_fails_and_is_never_measured(batch, tmp_path):
    random = np.random.default_rng(3)
    picture = Image.fromarray(pictures.photograph()[::4, ::4])
    for suffix in ("png", "jpg", "tif", "webp", "bmp"):
        picture.save(tmp_path / f"whole.{suffix}")
        data = (tmp_path / f"whole.{suffix}").read_bytes()
        for i, size in enumerate([14, 30, *random.integers(100, len(data) - 400, 6)]):
            (tmp_path / f"cut{i}.{suffix}").write_bytes(data[:size])
    result = batch("count", input=tmp_path, output=tmp_path / "out", csv=tmp_path / "t.csv")
    assert result.tally == (5, 40, 0)
    assert result.report.count("The file is cut off.") == 40
    assert all(name.startswith("whole.") for name in listing(tmp_path / "out"))
    assert len(read_rows(tmp_path / "t.csv")) == 5
