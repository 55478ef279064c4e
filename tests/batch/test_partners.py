"""Intensities from paired files, bands and hyperstacks."""

import numpy as np
import pytest
import tifffile
from skimage import measure

from support import pictures
from support.batch import listing, parse_rows, read_rows
from support.objects import assert_intensities, columns_of, grains, gray, intensities
from support.pictures import DTYPES, noise

MASK = grains(60, 80, 6, 7)
LABELS = measure.label(MASK)
LIGHT = ["objects", "--level-from=128", "--min-size=1"]
PAIRED = [*LIGHT, "--intensity=g=file:dna/gfp"]


def channel(seed, dtype=np.uint16):
    return noise(*MASK.shape, dtype=dtype, seed=seed)


def write(folder, **files):
    for name, pixels in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        tifffile.imwrite(folder / f"{name}.tif", pixels, photometric="minisblack")


def rows_from(result):
    assert result.returncode == 0, result.stderr
    return parse_rows(result.stdout)


def assert_measures(rows, name, pixels):
    assert_intensities(columns_of(rows), name, intensities(pixels, LABELS), atol=1e-9)


@pytest.mark.parametrize("dtype", [*DTYPES, np.int16])
def test_a_paired_file_gives_its_own_numbers(tessera, tmp_path, dtype):
    numbers = channel(1).view(dtype) if dtype == np.int16 else channel(1, dtype)
    numbers = numbers * 5000 - 7 if dtype == np.float32 else numbers
    write(tmp_path, a_dna=gray(MASK), a_gfp=numbers, other=gray(MASK))
    rows = rows_from(tessera(*PAIRED, "."))
    assert {row["file"] for row in rows} == {"./a_dna.tif"}
    assert_measures(rows, "g", numbers)


def test_pairs_by_folder_by_ending_and_in_color(tessera, tmp_path):
    write(tmp_path, **{"dna/1": gray(MASK), "gfp/1": channel(1), "x": gray(MASK)})
    assert_measures(rows_from(tessera(*PAIRED, "--recursive", ".")), "g", channel(1))
    colors = noise(*MASK.shape, 3)
    for ending in ("png", "bmp"):
        pictures.write(tmp_path / f"x.{ending}", colors)
        rows = rows_from(tessera(*LIGHT, f"--intensity=b=blue:file:.tif/.{ending}", "x.tif"))
        assert_measures(rows, "b", colors[..., 2])


def test_a_partner_is_no_input_even_if_its_name_fits(tessera, tmp_path):
    write(tmp_path, a_c1=gray(MASK), a_c1b=channel(1))
    rows = rows_from(tessera(*LIGHT, "--intensity=g=file:c1/c1b", "."))
    assert {row["file"] for row in rows} == {"./a_c1.tif"}


def test_a_bad_partner_fails_its_picture_by_name(tessera, tmp_path):
    firsts = "good_dna missing_dna small_dna stack_dna cut_dna dna_dna".split()
    write(tmp_path, **{name: gray(MASK) for name in firsts}, good_gfp=channel(1))
    write(tmp_path, small_gfp=channel(1)[1:], stack_gfp=np.stack([channel(1)] * 2))
    write(tmp_path, gfp_gfp=channel(1), dna_gfp=channel(1))
    (tmp_path / "cut_gfp.tif").write_bytes((tmp_path / "good_gfp.tif").read_bytes()[:999])
    result = tessera(*PAIRED, *(f"{name}.tif" for name in firsts))
    assert {row["file"] for row in parse_rows(result.stdout)} == {"good_dna.tif"}
    for message in [
        "missing_dna.tif: Its paired file 'missing_gfp.tif' is missing.",
        "small_dna.tif: Its paired file 'small_gfp.tif' cannot be used. It has 80x59 pixels",
        "stack_dna.tif: Its paired file 'stack_gfp.tif' cannot be used. "
        "It has another number of pages than the picture: 2",
        "cut_dna.tif: Its paired file 'cut_gfp.tif' cannot be used.",
        "dna_dna.tif: Its paired file could be 'gfp_gfp.tif' or 'dna_gfp.tif'.",
    ]:
        assert message in result.stderr
    assert result.returncode == 1


def test_calls_that_cannot_work_are_refused(tessera, tmp_path):
    write(tmp_path, **{"dna/a": gray(MASK), "gfp/a": channel(1)})
    before = (tmp_path / "gfp" / "a.tif").read_bytes()
    for words, message in [
        (["--intensity=g=file:dapi/gfp"], "No picture has 'dapi' in its name"),
        (["--intensity=g=layer:GFP"], "open in GIMP"),
        (["--match=labels", "--resize=40x30"], "mix the labels"),
        ([PAIRED[-1], "--out=gfp", "--format=tiff", "--overwrite"], "is an input"),
    ]:
        result = tessera("objects", *words, "dna")
        assert result.returncode == 2 and message in result.stderr
    assert (tmp_path / "gfp" / "a.tif").read_bytes() == before


def test_a_changed_partner_makes_the_rows_stale(tessera, tmp_path):
    write(tmp_path, a_dna=gray(MASK), a_gfp=channel(1))
    words = [*PAIRED, "--csv=t.csv", "."]
    assert "Done: 1" in tessera(*words).stderr and "Already there: 1" in tessera(*words).stderr
    write(tmp_path, a_gfp=channel(2))
    assert "has changed since its rows" in tessera(*words).stderr
    assert_measures(read_rows(tmp_path / "t.csv"), "g", channel(1))
    assert tessera(*words, "--overwrite").returncode == 0
    assert_measures(read_rows(tmp_path / "t.csv"), "g", channel(2))


def test_runs_with_other_intensities_share_a_table(tessera, tmp_path):
    write(tmp_path, a_dna=gray(MASK), a_gfp=channel(1))
    for words in (PAIRED, LIGHT, [*LIGHT, "--skeleton", "--intensity=d=luma"]) * 2:
        assert tessera(*words, "--csv=t.csv", "a_dna.tif").returncode == 0
    rows = read_rows(tmp_path / "t.csv")[:: LABELS.max()]
    filled = [(bool(row["g_mean"]), bool(row["d_mean"])) for row in rows]
    assert filled == [(True, False), (False, False), (False, True)]


def test_a_partner_is_resized_with_its_picture(tessera, tmp_path):
    double = np.ones((2, 2), np.uint8)
    write(tmp_path, a_dna=np.kron(gray(MASK), double), a_gfp=np.kron(channel(1), double))
    rows = rows_from(tessera(*PAIRED, "--resize=80x60", "--resize-method=area", "."))
    assert_measures(rows, "g", channel(1))


def hyperstack():
    """Two times, three slices and three channels, of which the second has the objects."""
    planes = np.array([channel(seed) for seed in range(18)]).reshape(2, 3, 3, *MASK.shape)
    planes[:, :, 1] = gray(MASK)
    return planes


SCIFIO = "SCIFIO=0.45\naxes=X,Y,Z,Channel,Time\nlengths=80,60,3,3,2\nimages=18\nchannels=3\n"
MANAGER = "ImageJ=1.48\nimages=18\nchannels=3\nslices=3\nframes=2\norder=zct\n"


@pytest.mark.parametrize(
    "axes, options",
    [
        ("TZC", dict(imagej=True)),
        ("TZC", dict(imagej=True, truncate=True)),
        ("TCZ", dict(description=MANAGER, metadata=None)),
        ("TCZ", dict(description=SCIFIO, metadata=None)),
        ("TZC", dict(ome=True)),
        ("TCZ", dict(ome=True)),
        ("CTZ", dict(ome=True)),
    ],
)
def test_the_channels_of_a_hyperstack_are_bands(tessera, tmp_path, axes, options):
    planes = hyperstack()
    stored = planes.transpose(*("TZC".index(axis) for axis in axes), 3, 4)
    options = dict(metadata=dict(axes=axes + "YX"), photometric="minisblack") | options
    tifffile.imwrite(tmp_path / "h.tif", stored, **options)
    words = [*LIGHT, "--band=2", "--intensity=a=band:1 c=band:3", "h.tif"]
    rows = rows_from(tessera(*words, "--out=out"))
    assert listing(tmp_path / "out") == [f"h-p00{page}.png" for page in range(1, 7)]
    for page, scene in enumerate(planes.reshape(6, 3, *MASK.shape), 1):
        own = [row for row in rows if row["page"] == str(page)]
        assert_measures(own, "a", scene[0])
        assert_measures(own, "c", scene[2])
    for wrong in ("--band=4", "--intensity=d=band:4"):
        assert "It has no band 4: its last is 3." in tessera(*words, wrong).stderr
    assert "this one is gray" in tessera(*words, "--intensity=g=green").stderr


def test_without_a_band_a_hyperstack_keeps_all_its_pages(tessera, tmp_path):
    tifffile.imwrite(tmp_path / "h.tif", hyperstack(), imagej=True, metadata=dict(axes="TZCYX"))
    assert len(rows_from(tessera("count", "h.tif"))) == 18
    assert (
        "the option 'band'" in tessera(*LIGHT, "--intensity=a=band:1", "--pages=2", "h.tif").stderr
    )


def test_bands_and_colors_beside_the_band_that_is_thresholded(tessera, tmp_path):
    bands = np.dstack([channel(1), channel(2), gray(MASK), channel(3), channel(4)])
    tifffile.imwrite(tmp_path / "b.tif", bands, photometric="rgb", extrasamples=[0, 0])
    rows = rows_from(tessera(*LIGHT, "--band=3", "--intensity=g=green e=band:5 v=luma", "b.tif"))
    for name, band in dict(g=1, e=4, v=2).items():
        assert_measures(rows, name, bands[..., band])


def test_a_lookup_table_changes_no_intensity(tessera, tmp_path):
    fire = np.random.default_rng(1).integers(0, 256, (3, 256)).astype(np.uint16) * 257
    write(tmp_path, a_dna=gray(MASK))
    tifffile.imwrite(tmp_path / "a_gfp.tif", channel(1, np.uint8), imagej=True, colormap=fire)
    assert_measures(rows_from(tessera(*PAIRED, ".")), "g", channel(1, np.uint8))


@pytest.mark.parametrize("dtype", [np.uint32, np.int64, np.float32])
def test_labels_of_any_size_stay_apart(tessera, tmp_path, dtype):
    values = np.r_[0, 16_000_001 + np.arange(LABELS.max())]
    write(tmp_path, a_dna=values[LABELS].astype(dtype), a_gfp=channel(1))
    rows = rows_from(tessera("objects", "--match=labels", PAIRED[-1], "."))
    assert [int(row["label"]) for row in rows] == list(values[1:])
    assert_measures(rows, "g", channel(1))
