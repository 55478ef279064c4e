"""The arguments that give a scale and a unit."""

import random

import numpy as np
import pytest

from support.engine import EngineError

SQUARE = np.full((10, 10, 3), (255, 0, 255), np.uint8)


@pytest.mark.parametrize(
    "size, unit, area",
    [
        ("0.325um", "um", 100 * 0.325**2),
        ("0.325 µm", "nm", 100 * 325**2),
        ("2 microns", "mm", 100 * 0.002**2),
        ("30 m", "ha", 9),
        ("30m", "km", 0.09),
        ("3e1m", "m", 90000),
        ("20cm/1260", "cm", 100 * (20 / 1260) ** 2),
        (" 1 in / 300 px ", "in", 100 / 300**2),
        (".5mm", "px", 100),
    ],
)
def test_an_area_is_in_the_square_of_the_unit(builtin, size, unit, area):
    result = builtin.run("count", SQUARE, pixel_size=size, unit=unit)
    assert (result.area, result.unit) == (pytest.approx(area, rel=1e-12), unit)


@pytest.mark.parametrize(
    "size", ["0,325um", "5", "um", "0um", "-1um", "1px", "1ha", "1Mm", "1cm/0", "1e-200m", "1cm/"]
)
def test_what_is_no_size_is_refused(builtin, size):
    with pytest.raises(EngineError, match="is not a pixel-size"):
        builtin.run("count", SQUARE, pixel_size=size)


def test_two_scales_are_refused(builtin):
    with pytest.raises(EngineError, match="pixel-size and pixels-per-cm both"):
        builtin.run("palette", SQUARE, pixel_size="1mm", pixels_per_cm=10)


@pytest.mark.parametrize("ppi", [72, 150, 300])
def test_a_resolution_is_a_scale_only_when_it_is_asked_for(builtin, ppi):
    setup = dict(x_ppi=ppi, y_ppi=ppi)
    plain = builtin.run("count", SQUARE, setup=setup)
    assert (plain.area, plain.unit) == (plain.count, "px")
    asked = builtin.run("count", SQUARE, setup=setup, pixel_size="resolution", unit="in")
    assert asked.area == pytest.approx(plain.count / ppi**2) and asked.notices == []
    with pytest.raises(EngineError, match="need a scale.*pixel-size"):
        builtin.run("count", SQUARE, setup=setup, unit="mm")


@pytest.mark.parametrize("text", ["20cm/1.260", "20cm/1,260", "1in/12.000"])
def test_a_count_of_pixels_that_may_be_in_thousands_is_refused(builtin, text):
    with pytest.raises(EngineError):
        builtin.run("count", SQUARE, pixel_size=text)
    assert builtin.run("count", SQUARE, pixel_size="20cm/126.5").unit == "cm"


def test_any_size_gives_a_finite_area_or_is_refused(builtin):
    rng, areas = random.Random(2), []
    pieces = [*"0123.e-+/ ,µ", "um", "cm", "m", "px", "1e99", "inf", "%s"]
    for _ in range(2000):
        try:
            size = "1" + "".join(rng.choices(pieces, k=rng.randrange(5)))
            areas.append(builtin.run("count", SQUARE[:1, :1], pixel_size=size, unit="nm").area)
        except EngineError as error:
            assert "is not a pixel-size" in str(error)
    assert len(areas) > 50 and all(0 < area < np.inf for area in areas)


@pytest.mark.parametrize(
    ("size", "unit", "area"),
    [("2nm", "nm", 4), ("0.325um", "um", 0.325**2), ("1in/254", "mm", 0.01), ("30m", "km", 9e-4)],
)
def test_the_automatic_unit_suits_the_scale(builtin, size, unit, area):
    pixel = np.zeros((1, 1), np.uint8)
    reply = builtin.run("count", pixel, match="all", pixel_size=size, unit="auto")
    assert (reply.unit, reply.area) == (unit, pytest.approx(area))
    assert builtin.run("count", pixel, match="all", unit="auto").unit == "px"
    with pytest.raises(EngineError, match="needs a unit that is the same for every picture"):
        builtin.run("objects", pixel, pixel_size=size, unit="auto", keep="area>1")
