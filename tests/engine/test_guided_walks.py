"""Walks that follow a picture, or stay inside a shape."""

import cv2
import numpy as np
import pytest
from scipy import ndimage
from skimage import data

from support import pictures
from support.engine import EngineError
from support.registry import preset
from support.strokes import read_svg

STROKES = dict(directions="free", start="random", step_length=3)


def darkness(path, pixels, **options):
    return 1 - path.run("walk", pixels, out=1, **options).pixels / 255


def blurred(pixels, sigma=4):
    return ndimage.gaussian_filter(pixels.astype(float), sigma).ravel()


@pytest.mark.parametrize("name", ["astronaut", "chelsea", "camera", "coffee"])
@pytest.mark.slow
def test_a_portrait_has_the_tones_of_its_photograph_and_is_made_of_strokes(builtin, name):
    pixels = cv2.resize(getattr(data, name)(), (640, 640), interpolation=cv2.INTER_CUBIC)
    gray = pixels if pixels.ndim == 2 else cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    result = builtin.run("walk", pixels, out=1, **preset("walk", "portrait")).pixels
    assert np.corrcoef(blurred(result), blurred(gray))[0, 1] > 0.95
    fine = [np.std(each.ravel() - blurred(each, 1.5)) for each in (result, gray)]
    assert fine[0] > 2.5 * fine[1]


@pytest.mark.parametrize(
    "options",
    [
        dict(directions="eight", start="random", walkers=300, steps=300),
        STROKES | dict(walkers=20000, steps=30, opacity=40),
        STROKES | dict(walkers=20000, steps=20, opacity=40, lift=True),
        STROKES | dict(walkers=200, steps=10),
    ],
)
@pytest.mark.parametrize("guide", ["tone", "flow"])
@pytest.mark.slow
def test_ink_gathers_where_the_picture_is_dark(builtin, guide, options):
    steps = np.repeat(np.uint8([255, 170, 60]), 50)[None].repeat(120, 0)
    found = darkness(builtin, steps, guide=guide, **options)
    white, light, dark = (found[:, x + 6 : x + 44].mean() for x in (0, 50, 100))
    assert dark > 1.4 * light and light > 3 * white and dark < 0.97


@pytest.mark.slow
def test_one_walker_of_the_lattice_finds_the_dark(builtin):
    found = darkness(builtin, np.repeat(np.uint8([255, 60]), 70)[None].repeat(120, 0), guide="tone")
    assert found[:, 76:].mean() > 0.6 and found[:, :64].mean() < 0.1


@pytest.mark.slow
def test_the_flow_does_not_trap_a_long_walk_between_two_edges(builtin):
    bands = np.repeat(np.uint8([255, 170, 60]), 50)[None].repeat(120, 0)
    walk = dict(guide="flow", directions="free", turn=60, step_length=2, width=0.5)
    assert darkness(builtin, bands, **walk)[:, 106:].mean() > 0.3


def test_negative_and_shading_say_where_the_ink_goes(builtin):
    halves = np.repeat(np.uint8([255, 0]), 60)[None].repeat(90, 0)
    walk = STROKES | dict(guide="tone", lift=True, walkers=30000, steps=9)
    negative, even = (
        darkness(builtin, halves, **walk, **o) for o in (dict(negative=True), dict(shading=0))
    )
    assert negative[:, :55].mean() > 0.7 and not negative[:, 66:].any()
    assert min(even[:, :55].mean(), even[:, 65:].mean()) > 0.7


@pytest.mark.parametrize("degrees", [0, 30, 90, 125])
def test_flow_runs_along_the_edges(builtin, tmp_path, degrees):
    y, x = np.mgrid[:150, :150]
    across = y * np.cos(np.radians(degrees)) - x * np.sin(np.radians(degrees))
    stripes = np.uint8(128 + 80 * np.sin(across / 4))
    agreements = []
    for guide in ("flow", "tone"):
        builtin.run(
            "walk",
            stripes,
            guide=guide,
            walkers=150,
            steps=8,
            svg_file=tmp_path / "a.svg",
            **STROKES,
        )
        moves = np.concatenate([np.diff(line, axis=0) for line in read_svg(tmp_path / "a.svg")[1]])
        agreements.append(np.mean(np.cos(2 * (np.angle(moves @ [1, 1j]) - np.radians(degrees)))))
    assert agreements[0] > 0.85 and agreements[1] < 0.5


def test_a_white_picture_gets_no_strokes(builtin, tmp_path):
    white = np.full((60, 80), 255, np.uint8)
    result = builtin.run(
        "walk", white, out=1, svg_file=tmp_path / "a.svg", **preset("walk", "portrait")
    )
    assert result.visited == 0 and read_svg(tmp_path / "a.svg")[1] == []


def parted_disc():
    """A disc, cut in two by a slanting gap whose pixels meet only at their corners."""
    y, x = np.mgrid[:120, :160]
    return (np.hypot(x - 80, y - 60) < 50) & (x - y != 32), x - y < 32


@pytest.mark.parametrize("by", ["selection", "opacity"])
@pytest.mark.parametrize("directions", ["four", "eight", "free"])
@pytest.mark.parametrize("length, width", [(1, 1), (9, 1), (4, 6)])
def test_a_confined_walk_fills_its_shape_and_jumps_no_gap(builtin, by, directions, length, width):
    shape, own_side = parted_disc()
    levels = np.uint8(255 * shape)
    pixels, mask = (levels, levels) if by == "selection" else (np.dstack([levels, levels]), None)
    walk = dict(directions=directions, step_length=length, steps=3000, walkers=30, turn=90)
    inked = darkness(builtin, pixels, mask=mask, confine=True, width=width, **walk) > 0
    assert not inked[~(shape & own_side)].any()
    assert ndimage.binary_dilation(inked, iterations=length + 1)[shape & own_side].mean() > 0.9


@pytest.mark.parametrize("guide", ["none", "flow"])
def test_every_letter_gets_walkers_and_their_lines_stay_inside(builtin, tmp_path, guide):
    letters = cv2.putText(np.zeros((120, 300), np.uint8), "Hi o", (10, 100), 0, 4, 255, 17)
    walk = STROKES | dict(confine=True, guide=guide, walkers=200, steps=40, width=4)
    layer = np.dstack([0 * letters, letters])
    inked = darkness(builtin, layer, svg_file=tmp_path / "a.svg", **walk) > 0
    labels, count = ndimage.label(letters)
    assert not inked[letters == 0].any() and set(labels[inked]) == set(range(1, count + 1))
    x, y = np.concatenate(read_svg(tmp_path / "a.svg")[1]).astype(int).T
    assert ndimage.distance_transform_edt(letters)[y, x].min() >= 2


def test_a_start_outside_the_shape_moves_into_it(builtin):
    dot = np.zeros((900, 900), np.uint8)
    dot[700, 30] = 255
    result = builtin.run("walk", dot, mask=dot, confine=True, steps=50)
    assert (result.end_x, result.end_y, result.visited) == (30, 700, 1)
    with pytest.raises(EngineError, match="nothing to confine the walk to"):
        builtin.run("walk", np.dstack([dot, 0 * dot]), confine=True)


@pytest.mark.parametrize("shape", [(1, 1), (1, 300), (300, 1), (2, 3)])
@pytest.mark.parametrize("steps", [0, 40])
def test_any_canvas_is_taken(builtin, shape, steps):
    for options in [
        dict(edge="wrap"),
        dict(edge="reflect"),
        dict(confine=True),
        dict(guide="flow", style="carried"),
    ]:
        walk = STROKES | dict(walkers=50, steps=steps, width=3) | options
        assert builtin.run("walk", pictures.noise(*shape) // 2, out=4, **walk).visited > 0


@pytest.mark.slow
def test_darkness_bends_the_middle_tones_and_detail_keeps_them(builtin):
    ramp = np.tile(np.linspace(0, 255, 400).astype(np.uint8), (300, 1))

    def middle(**options):
        options = preset("walk", "portrait") | dict(relative=False, walkers=30000) | options
        return builtin.run("walk", ramp, out=1, **options).pixels[:, 180:220].astype(float)

    light, usual, dark, coarse = (
        middle(darkness=0),
        middle(),
        middle(darkness=100),
        middle(detail=0),
    )
    np.testing.assert_allclose(
        [light.mean(), dark.mean()], usual.mean() + np.array([64, -64]), atol=14
    )
    assert coarse.mean() == pytest.approx(usual.mean(), abs=12)
    crossings = [np.abs(np.diff(each > each.mean(), axis=1)).mean() for each in (usual, coarse)]
    assert crossings[1] < 0.75 * crossings[0]
