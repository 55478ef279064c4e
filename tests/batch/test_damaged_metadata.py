"""No profile or calibration, however damaged, ends a batch.

TESSERA_FUZZ multiplies the number of files, for a run at length.
"""

import io
import os
import random
import struct

import numpy as np
import pytest
from PIL import Image, ImageCms

from support import pictures
from support.batch import parse_rows
from support.tiff import geo_tags, write_pages

ROUNDS = int(os.environ.get("TESSERA_FUZZ", "1"))
SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
PIXELS = pictures.noise(8, 8, 3)


def damaged(data, rng, start=0):
    data = bytearray(data)
    for _ in range(rng.randrange(1, 4)):
        place = rng.randrange(start, len(data))
        if rng.random() < 0.1:
            data[place : place + rng.randrange(3)] = rng.randbytes(rng.randrange(3))
        else:
            data[place] = rng.choice([0, 255, 128, rng.randrange(256)])
    return bytes(data)


def assert_each_file_has_an_outcome(result, names):
    assert result.returncode in (0, 1) and "Done: " in result.stderr, result.stderr[-2000:]
    done = {row["file"].removeprefix("./") for row in parse_rows(result.stdout)}
    assert all(name in done or f"{name}: " in result.stderr for name in names)
    assert 0 < len(done) < len(names)


@pytest.mark.parametrize("seed", range(ROUNDS))
def test_damaged_profiles(tessera, tmp_path, seed):
    rng = random.Random(seed)
    profiles = [SRGB[:222] + b"\0" + SRGB[223:], SRGB[:300] + SRGB[304:] + bytes(4)]
    profiles += [damaged(SRGB, rng) for _ in range(150)]
    names = [f"{n}.{('jpg', 'png', 'tif')[n % 3 * (n > 1)]}" for n in range(len(profiles))]
    for name, profile in zip(names, profiles, strict=True):
        Image.fromarray(PIXELS).save(tmp_path / name, icc_profile=profile)
    result = tessera("count", "--color-space=srgb", "--device=builtin", ".")
    assert_each_file_has_an_outcome(result, names)
    assert all("profile is damaged" in tessera("count", name).stderr for name in names[:2])


def with_curve(formula, *parameters):
    """sRGB's profile with another formula, which has no more parameters than its own."""
    numbers = struct.pack(
        f">Hxx{len(parameters)}i", formula, *[round(n * 65536) for n in parameters]
    )
    start = SRGB.index(b"para") + 8
    return SRGB[:start] + numbers + SRGB[start + len(numbers) :]


@pytest.mark.parametrize("curve", [(0, 2), (1, 2, 1, 0), (2, 2, 1, 0, 0), (3, 2, 1, 0, 0.1, -0.5)])
def test_each_of_iccs_formulas_gives_its_curve(tessera, tmp_path, curve):
    """Each is the square.  sRGB's #777777 is 18.4% of white, whose root is 109.5 of 255."""
    pixels = np.repeat([[[100] * 3, [110] * 3, [119] * 3]], [1, 2, 4], 1).astype(np.uint8)
    Image.fromarray(pixels).save(tmp_path / "a.tif", icc_profile=with_curve(*curve))
    result = tessera("count", "--color=#777", "--tolerance=2", "--color-space=srgb", "a.tif")
    assert [row["count"] for row in parse_rows(result.stdout)] == ["2"]


def test_more_profiles_than_babl_has_room_for(tessera, tmp_path):
    for n in range(120):
        Image.fromarray(PIXELS).save(tmp_path / f"{n}.png", icc_profile=with_curve(0, 2 + n / 100))
    words = ["count", "--color-space=srgb", "--device=builtin", "--csv=t.csv", "."]
    room = 120 - tessera(*words).stderr.count("too many different color profiles")
    assert room in (6, 24)
    assert (
        f"Done: {room}. Failed: {120 - 2 * room}. Already there: {room}." in tessera(*words).stderr
    )


OME = '<OME><Pixels SizeX="8" SizeY="8" PhysicalSizeX="2"><TiffData IFD="0"/></Pixels></OME>'
LSM = struct.pack("<2I8i3d", 0x400494C, 64, 8, 8, *[1] * 6, 1e-6, 1e-6, 1e-6)
CALIBRATIONS = [
    dict(description="ImageJ=1.54f\nimages=1\nunit=um\ncf=0\nc0=-3\nc1=2\n", resolution=(2, 2)),
    dict(description="SCIFIO=0.4\naxes=X,Y\nlengths=8,8\nscales=0.5,0.5\nunits=um,um\n"),
    dict(description="Aperio Image Library\r\n8x8 (240x240) RGB|AppMag = 20|MPP = 0.5"),
    dict(description=OME),
    dict(extratags=[(34682, "s", 0, "[Scan]\r\nPixelWidth=2e-006\r\nResolutionX=8\r\n")]),
    dict(extratags=[(34118, "s", 0, "0\r\n0\r\n0\r\n1e-8\r\nPixel Size = 10 nm\r\nWidth = 10 um")]),
    dict(extratags=[(34412, "B", len(LSM), LSM), (33629, "2I", 1, [1, 1])]),
    dict(extratags=geo_tags(k1024=1, k3072=32612, k3076=32767, k3077=2.0)),
]


@pytest.mark.parametrize("seed", range(ROUNDS))
def test_damaged_calibrations(tessera, tmp_path, seed):
    rng = random.Random(seed)
    sound = [write_pages(io.BytesIO(), (PIXELS[..., 0], each)).getvalue() for each in CALIBRATIONS]
    names = [f"{n}.tif" for n in range(600)]
    for name in names:
        data = rng.choice(sound)
        # The tags of the picture's size come first, and are left alone so that it stays small.
        (tmp_path / name).write_bytes(damaged(data[:-64], rng, 34) + data[-64:])
    result = tessera("count", "--level-from=9", "--device=builtin", ".")
    assert_each_file_has_an_outcome(result, names)
    assert all(0 <= float(row["area"]) < np.inf for row in parse_rows(result.stdout))
