"""The scale that a file states, and the areas that come of it."""

import random
import struct

import numpy as np
import pytest
import tifffile
from PIL import Image
from PIL.TiffImagePlugin import IFDRational

from support import pictures
from support.batch import marked, parse_rows, write_marked
from support.paths import outside_file
from support.png import chunk, with_chunks
from support.tiff import geo_tags, write_pages

PIXELS = marked(100)
GRAY = np.zeros((20, 20), np.uint8)
INCH = 2.54
BY_RESOLUTION = "--pixel-size=resolution"
UTM = dict(k1024=1, k3072=32612)


def imagej(unit, x=2, y=None, extra="", **arguments):
    description = b"ImageJ=1.54f\nunit=" + (unit if isinstance(unit, bytes) else unit.encode())
    arguments = dict(resolution=(x, y or x), resolutionunit="NONE") | arguments
    return lambda path: write_pages(
        path, (PIXELS, dict(description=description + f"\n{extra}".encode(), **arguments))
    )


def ome(**sizes):
    return lambda path: tifffile.imwrite(path, GRAY, ome=True, metadata=sizes)


def described(text, **arguments):
    return lambda path: write_pages(path, (PIXELS, dict(description=text.encode(), **arguments)))


def geotiff(**keys):
    extra = dict(resolution=(300, 300), resolutionunit="INCH", extratags=geo_tags(**keys))
    return lambda path: tifffile.imwrite(path, PIXELS, **extra)


def tagged(tag, text):
    extra = dict(resolution=(64, 64), resolutionunit="INCH", extratags=[(tag, "s", 0, text)])
    return lambda path: write_pages(path, (PIXELS, extra))


def cited(name):
    """A map whose projection has a name, and no code."""
    keys = (
        1,
        1,
        0,
        4,
        1024,
        0,
        1,
        1,
        1026,
        34737,
        len(name) + 1,
        0,
        3072,
        0,
        1,
        32767,
        3076,
        0,
        1,
        9001,
    )
    tags = [
        (33550, "d", 3, (30, 20, 0)),
        (34735, "H", len(keys), keys),
        (34737, "s", 0, f"{name}|"),
    ]
    return lambda path: tifffile.imwrite(path, PIXELS, extratags=tags)


def saved(kind, exif=None, **arguments):
    def write(path):
        data = Image.Exif()
        data.update(exif or {})
        more = dict(exif=data.tobytes()) if exif else {}
        Image.fromarray(PIXELS).save(path, kind, **arguments, **more)

    return write


def with_phys(x, y, unit):
    def write(path):
        saved("PNG")(path)
        with_chunks(path, chunk(b"pHYs", struct.pack(">IIB", x, y, unit)))

    return write


def stated(x, y, unit):
    return lambda path: tifffile.imwrite(path, PIXELS, resolution=(x, y), resolutionunit=unit)


CAMERA = {282: 300.0, 283: 300.0, 296: 2, 0x8769: {0x920A: IFDRational(50)}}
TURNED = [0, 3, 0, 0, 4, 0, 0, 0, *[0] * 7, 1]

# How the file is written, its pixels per cm, scale_from, and what is said of it.
FILES = {
    "tifffile's ImageJ": (
        lambda path: tifffile.imwrite(
            path, GRAY, imagej=True, resolution=(2, 2), metadata={"unit": "um"}
        ),
        (20000, 20000),
        "file",
        None,
    ),
    "mm": (imagej("mm"), (20, 20), "file", None),
    "micron": (imagej("micron", 0.4), (4000, 4000), "file", None),
    "Microns": (imagej("Microns", 2, 4), (20000, 40000), "file", None),
    "escaped µ": (imagej("\\u00B5m"), (20000, 20000), "file", None),
    "Latin-1 µ": (imagej(b"\xb5m"), (20000, 20000), "file", None),
    "UTF-8 μ": (imagej("μm"), (20000, 20000), "file", None),
    "Ångström": (imagej("\\u00C5"), (2e8, 2e8), "file", None),
    "yunit": (imagej("nm", extra="yunit=um"), (2e7, 20000), "file", None),
    "ImageJ's inch": (imagej("inch", 254, resolutionunit="INCH"), (100, 100), "file", None),
    "um beside cm": (imagej("um", 5000, resolutionunit="CENTIMETER"), (5000, 5000), "file", None),
    "um beside inch": (imagej("um", resolutionunit="INCH"), (20000, 20000), "file", None),
    "ImageJ's pixels": (imagej("pixel"), None, "none", "states no scale"),
    "furlongs": (imagej("furlong", resolutionunit="INCH"), None, "none", "in 'furlong'"),
    "OME": (ome(PhysicalSizeX=0.5, PhysicalSizeY=0.25), (20000, 40000), "file", None),
    "OME's x alone": (ome(PhysicalSizeX=0.5), (20000, 20000), "file", None),
    "OME in nm": (ome(PhysicalSizeX=50, PhysicalSizeXUnit="nm"), (2e5, 2e5), "file", None),
    "OME without sizes": (ome(), None, "none", "states no scale"),
    "OME with a prefix": (
        described('<o:OME><o:Pixels SizeX="20" SizeY="20" PhysicalSizeX="2"/></o:OME>'),
        (5000, 5000),
        "file",
        None,
    ),
    "OME of another size": (
        described('<OME><Pixels SizeX="40" SizeY="40" PhysicalSizeX="2"/></OME>'),
        None,
        "none",
        "another size",
    ),
    "OME with a comma": (
        described('<OME><Pixels SizeX="20" SizeY="20" PhysicalSizeX="2,5"/></OME>'),
        None,
        "none",
        "no size",
    ),
    "OME elsewhere": (described("<OME><BinaryOnly/></OME>"), None, "none", "another file"),
    "UTM": (geotiff(**UTM, k3076=9001), (1 / 3000, 1 / 2000), "file", None),
    "UTM by its code": (geotiff(**UTM), (1 / 3000, 1 / 2000), "file", None),
    "feet": (geotiff(k1024=1, k3076=9002), (1 / 914.4, 1 / 609.6), "file", None),
    "own unit": (geotiff(k1024=1, k3076=32767, k3077=2.0), (1 / 6000, 1 / 4000), "file", None),
    "turned map": (geotiff(matrix=TURNED, **UTM), (1 / 400, 1 / 300), "file", None),
    "Mercator": (geotiff(k1024=1, k3072=3857), None, "none", "projection"),
    **{
        f"Mercator as {code}": (
            geotiff(k1024=1, k3072=code, k3076=9001),
            None,
            "none",
            "projection",
        )
        for code in (3395, 3785, 3832)
    },
    "Mercator by its method": (
        geotiff(k1024=1, k3072=32767, k3075=7, k3076=9001),
        None,
        "none",
        "projection",
    ),
    **{
        f"Mercator named {name}": (cited(name), None, "none", "projection")
        for name in ("WGS_1984_Web_Mercator_Auxiliary_Sphere", "Google Maps Global Mercator")
    },
    "SCIFIO": (
        described(
            "SCIFIO=0.45.0\naxes=X,Y\nlengths=20,20\nscales=0.5,0.25\nunits=micron,micron\n",
            resolution=(20000, 40000),
            resolutionunit="CENTIMETER",
        ),
        (20000, 40000),
        "file",
        None,
    ),
    "FEI": (
        tagged(34682, "[Scan]\r\nPixelWidth=2e-006\r\n[Image]\r\nResolutionX=20\r\n"),
        (5000, 5000),
        "file",
        None,
    ),
    "FEI, halved": (
        tagged(34682, "[Scan]\r\nPixelWidth=2e-006\r\n[Image]\r\nResolutionX=40\r\n"),
        None,
        "none",
        "another size",
    ),
    "Zeiss SEM": (
        tagged(34118, "0\r\nAP_PIXEL_SIZE\r\nPixel Size = 10 nm\r\n"),
        (20 / 1024e-6,) * 2,
        "file",
        None,
    ),
    "Aperio": (
        described("Aperio Image Library\r\n20x20 (240x240) RGB|MPP = 0.5"),
        (20000, 20000),
        "file",
        None,
    ),
    "saved by an editor": (imagej("mm", software="GIMP 2.10"), None, "none", "picture editor"),
    "degrees": (geotiff(k1024=2), None, "none", "in degrees"),
    "unknown projection": (geotiff(k1024=1, k3072=2263), None, "none", "does not state a unit"),
    "TIFF without a unit": (stated(300, 300, "NONE"), None, "none", "states no scale"),
    "TIFF in cm": (stated(500000, 500000, "CENTIMETER"), (5e5, 5e5), "resolution", None),
    "TIFF in inches": (stated(254, 508, "INCH"), (100, 200), "resolution", None),
    "TIFF of zeros": (stated(0, 0, "INCH"), None, "none", "states no scale"),
    "bare TIFF": (saved("TIFF"), None, "none", "states no scale"),
    "bare PNG": (saved("PNG"), None, "none", "states no scale"),
    "bare JPEG": (saved("JPEG"), None, "none", "states no scale"),
    "PNG's aspect": (with_phys(2, 1, 0), None, "none", "states no scale"),
    "fine PNG": (with_phys(50_000_000, 50_000_000, 1), (5e5, 5e5), "resolution", None),
    "PNG of 72 ppi": (with_phys(2835, 2835, 1), (28.35, 28.35), "resolution", None),
    "JPEG of 96 ppi": (saved("JPEG", dpi=(96, 96)), (96 / INCH,) * 2, "resolution", None),
    "JFIF": (saved("JPEG", dpi=(254, 508)), (100, 200), "resolution", None),
    "Exif alone": (saved("JPEG", {282: 50.0, 283: 25.0, 296: 3}), (50, 25), "resolution", None),
    "Exif's orientation alone": (saved("JPEG", {274: 1}), None, "none", "states no scale"),
    "turned": (saved("JPEG", {274: 6}, dpi=(254, 508)), (200, 100), "resolution", None),
    "camera": (saved("JPEG", CAMERA), (300 / INCH,) * 2, "resolution", None),
}


@pytest.mark.parametrize("name", FILES)
def test_the_scale_is_the_one_that_the_file_states(tessera, tmp_path, name):
    write, scale, origin, notice = FILES[name]
    write(tmp_path / "a.tif")
    words = ["count", "--quiet", "--tolerance", "1000", "a.tif"]
    if origin != "file":
        assert parse_rows(tessera(*words).stdout)[0]["unit"] == "px"
        assert "need a scale" in tessera(*words, "--unit=mm").stderr
    if notice == "states no scale":
        assert "states no resolution" in tessera(*words, BY_RESOLUTION).stderr
    result = tessera(
        *words, *["--unit=mm"] * bool(scale), *[BY_RESOLUTION] * (origin == "resolution")
    )
    (row,) = parse_rows(result.stdout)
    assert (result.returncode, row["count"], row["scale_from"]) == (0, "400", origin)
    assert notice in result.stderr if notice else result.stderr == ""
    figures = [row[c] for c in ("pixels_per_cm_x", "pixels_per_cm_y", "area_cm2", "area")]
    if scale:
        area = 400 / scale[0] / scale[1]
        assert list(map(float, figures)) == pytest.approx([*scale, area, 100 * area], rel=1e-12)
        assert row["unit"] == "mm"
    else:
        assert (figures, row["unit"]) == (["", "", "", "400"], "px")
        assert (notice in row["notes"]) == (notice != "states no scale")


@pytest.mark.parametrize(
    "name, micrometers",
    [("fei.tif", 3.3724), ("zeiss-sem.tif", 0.01165), ("test.lsm", 0.691888), ("small.svs", 0.499)],
)
def test_instruments_give_their_scale_and_no_thumbnail(tessera, name, micrometers):
    rows = parse_rows(tessera("count", outside_file("instruments")).stdout)
    (row,) = [row for row in rows if row["file"].endswith(name)]
    assert 1e4 / float(row["pixels_per_cm_x"]) == pytest.approx(micrometers, rel=5e-4)
    assert [row["unit"] for row in rows if row["file"].endswith("jeol.tif")] == ["px"]


@pytest.mark.parametrize("name, side", [("a.tif", "20000"), ("b.tif", "5000")])
def test_each_file_of_an_ome_set_has_its_own_scale_or_none(tessera, tmp_path, name, side):
    images = "".join(
        f'<Image><Pixels SizeX="20" SizeY="20" PhysicalSizeX="{size}"><TiffData IFD="0">'
        f'<UUID FileName="{file}">urn:uuid:{file}</UUID></TiffData></Pixels></Image>'
        for file, size in [("a.tif", 0.5), ("b.tif", 2)]
    )
    for file in (name, "renamed.tif"):
        described(f"<OME>{images}</OME>")(tmp_path / file)
    assert [scale for _, _, scale in scales(tessera, ".")] == [side, ""]


def scales(tessera, *words):
    rows = parse_rows(tessera("count", *words).stdout)
    return [(row["page"], row["total"], row["pixels_per_cm_x"]) for row in rows]


def at(ppi, **arguments):
    return dict(resolution=(ppi, ppi), resolutionunit="INCH", **arguments)


def test_each_page_has_its_own_scale_and_thumbnails_are_no_pages(tessera, tmp_path):
    thumbnail = (marked(1, 5), at(72, subfiletype=1))
    pages = [(PIXELS, at(1524)), thumbnail, (marked(1, 30), at(254)), (PIXELS, {})]
    write_pages(tmp_path / "a.tif", thumbnail, *pages)
    assert scales(tessera, BY_RESOLUTION, "--pages=1", "a.tif") == [("1", "400", "600")]
    assert scales(tessera, BY_RESOLUTION, "a.tif") == [("1", "400", "600"), ("2", "900", "100")]
    assert scales(tessera, "a.tif") == [("1", "400", ""), ("2", "900", ""), ("3", "400", "")]


@pytest.mark.parametrize("kind", [dict(subfiletype=1), {}], ids=["marked", "unmarked"])
def test_the_levels_of_a_pyramid_are_no_pages(tessera, tmp_path, kind):
    tiled = dict(tile=(16, 16))
    levels = [(marked(1, side), at(254 * side // 100, **tiled, **kind)) for side in (50, 25)]
    write_pages(tmp_path / "a.tif", (marked(1, 100), at(254, **tiled)), *levels)
    assert scales(tessera, BY_RESOLUTION, "a.tif") == [("1", "10000", "100")]
    assert "pages" not in tessera("count", "a.tif").stderr


def test_an_ome_series_of_half_the_size_is_a_page(tessera, tmp_path):
    with tifffile.TiffWriter(tmp_path / "a.tif", ome=True) as writer:
        for side in (64, 32):
            writer.write(np.zeros((side, side), np.uint8), tile=(16, 16))
    assert [row[:2] for row in scales(tessera, "--pages=all", "a.tif")] == [
        ("1", "4096"),
        ("2", "1024"),
    ]


def test_a_stack_and_each_series_keep_their_calibrations(tessera, tmp_path):
    stack = np.zeros((2, 20, 20), np.uint8)
    tifffile.imwrite(
        tmp_path / "a.tif", stack, imagej=True, resolution=(2, 2), metadata={"unit": "mm"}
    )
    with tifffile.TiffWriter(tmp_path / "b.tif", ome=True) as writer:
        for size in (0.5, 2):
            writer.write(stack, metadata=dict(axes="ZYX", PhysicalSizeX=size))
    found = [scale for _, _, scale in scales(tessera, "--pages", "all", ".")]
    assert found == ["20", "20", "20000", "20000", "5000", "5000"]


@pytest.mark.parametrize(
    "words", [["--pixels-per-cm", "100"], ["--pixel-size", "0.1mm"], [BY_RESOLUTION]]
)
def test_a_scale_describes_the_picture_before_it_is_resized(tessera, tmp_path, words):
    Image.fromarray(marked(10**6, 1000)).save(
        tmp_path / "a.png", dpi=(7 if words[1:] else 254,) * 2
    )
    (row,) = parse_rows(tessera("count", *words, "--resize", "250x100", "a.png").stdout)
    assert [row[c] for c in ("count", "area_cm2", "area")] == ["25000", "100", "100"]
    assert row["scale_from"] == ("argument" if words[1:] else "resolution")


def test_the_run_says_once_that_there_is_no_scale_and_invents_none_for_results(tessera, tmp_path):
    for name in ("a.png", "b.jpg", "c.tif"):
        saved(Image.registered_extensions()[name[1:]])(tmp_path / name)
    imagej("mm")(tmp_path / "d.tif")
    geotiff(**UTM)(tmp_path / "e.tif")
    assert tessera("count", "--out", "o", ".").stderr.count("states no scale") == 1
    found = [Image.open(tmp_path / "o" / f"{name}.png").info.get("dpi") for name in "abcde"]
    assert found == [None, None, None, pytest.approx((50.8, 50.8)), None]


def test_other_formats_have_a_resolution_only_if_they_state_one(batch, tmp_path):
    for name, arguments in [("a.bmp", dict(dpi=(254, 254))), ("b.gif", {}), ("c.ppm", {})]:
        Image.fromarray(PIXELS).save(tmp_path / name, **arguments)
    write_marked(tmp_path / "d.bmp", 1)
    result = batch("count", dict(pixel_size="resolution"), input=tmp_path, csv=tmp_path / "t.csv")
    rows = parse_rows((tmp_path / "t.csv").read_text())
    assert [row["pixels_per_cm_x"] for row in rows] == ["100"]
    assert result.report.count("states no resolution") == 3


def test_land_cover_in_hectares(tessera):
    words = ["--color", "#68aa63", "--unit", "ha", outside_file("files/nlcd.tif")]
    (row,) = parse_rows(tessera("count", *words).stdout)
    assert (row["count"], round(float(row["area"])), row["scale_from"]) == ("767537", 76292, "file")


@pytest.mark.parametrize("name", ["tifffile's ImageJ", "um beside cm", "OME", "UTM", "degrees"])
def test_gimp_agrees_as_far_as_it_kept_the_calibration(gimp, tmp_path, name):
    write, scale, origin, _ = FILES[name]
    write(tmp_path / "a.tif")
    image, layer = gimp.load(tmp_path / "a.tif")
    options = dict(tolerance=1000, target="none", csv=tmp_path / "t.csv")
    result = gimp.run("count", image, layer, **options)
    assert result.area == pytest.approx(400 / scale[0] / scale[1] if scale else 400, rel=1e-5)
    assert result.unit == ("cm" if scale else "px")
    assert parse_rows((tmp_path / "t.csv").read_text())[0]["scale_from"] == origin


def test_any_description_gives_a_finite_scale_or_none(tessera, tmp_path):
    rng = random.Random(4)
    seeds = [
        "ImageJ=1.54f\nimages=1\nunit=micron\nyunit=nm\n",
        '<OME UUID="a"><Image><Pixels SizeX="2" SizeY="2" PhysicalSizeX="0.5" PhysicalSizeY="1e3"'
        ' PhysicalSizeYUnit="µm"><TiffData IFD="0"><UUID>a</UUID></TiffData>'
        "</Pixels></Image></OME>",
    ]
    pieces = [*'<>"=\n /&-.e0µ\\%', "1e999", "nan", "%s%n", "<Pixels>", "<TiffData/>", "unit="]
    for i in range(400):
        text = list(rng.choice(seeds))
        for _ in range(rng.randrange(4)):
            place = rng.randrange(len(text))
            text[place : place + rng.randrange(3)] = rng.choice(pieces)
        resolution = dict(resolution=(rng.choice([0, 1e-9, 3, 4e9]),) * 2, resolutionunit="NONE")
        page = (pictures.noise(2, 2), dict(description="".join(text).encode(), **resolution))
        write_pages(tmp_path / f"{i}.tif", page)
    result = tessera("count", "--tolerance", "1000", ".")
    rows = parse_rows(result.stdout)
    assert len(rows) + result.stderr.count("OME description is cut off or faulty") == 400
    assert {row["scale_from"] for row in rows} == {"file", "none"}
    for row in rows:
        assert 0 < float(row["area"]) < np.inf
        assert (row["scale_from"] == "none") == (row["area_cm2"] == "") == (row["unit"] == "px")
