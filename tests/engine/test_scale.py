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


@pytest.mark.parametrize("ppi, told", [(72, True), (96, True), (300, False), (75, False)])
def test_a_placeholder_of_a_resolution_gets_a_notice_unless_it_is_not_used(builtin, ppi, told):
    setup = dict(x_ppi=ppi, y_ppi=ppi)
    notices = builtin.run("count", SQUARE, setup=setup).notices
    assert [f"{ppi} ppi" in notice for notice in notices] == [True] * told
    assert builtin.run("count", SQUARE, setup=setup, pixel_size="1mm").notices == []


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
