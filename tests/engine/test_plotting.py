"""Walks for a pen plotter: the page, the pen, the pens' layers, and the order of the strokes."""

from itertools import permutations, product

import numpy as np
import pytest

from support import pictures
from support.engine import EngineError, open_path
from support.registry import preset
from support.strokes import SVG, read_svg, render_svg

INKSCAPE = "{http://www.inkscape.org/namespaces/inkscape}"
WIDE = np.full((100, 200, 3), 255, np.uint8)
SCATTERED = dict(directions="free", start="random", walkers=300, steps=4, step_length=3)


@pytest.fixture
def plot(builtin, tmp_path):
    def run(pixels=WIDE, **options):
        result = builtin.run("walk", pixels, out=3, svg_file=tmp_path / "a.svg", **options)
        return result, *read_svg(tmp_path / "a.svg")

    return run


def in_mm(root, lines):
    """The page's sides, the pen's width and the lines, as a plotter takes them from the file."""
    sides = np.array([float(root.get(name).removesuffix("mm")) for name in ("width", "height")])
    box = np.array(root.get("viewBox").split(), float)
    pen = next(float(g.get("stroke-width")) for g in root.iter(f"{SVG}g") if g.get("stroke"))
    zoom = sides / box[2:]
    return sides, pen * zoom.prod() ** 0.5, [(line - box[:2]) * zoom for line in lines]


def travel(lines):
    down = sum(np.hypot(*np.diff(line, axis=0).T).sum() for line in lines)
    return down, sum(np.hypot(*(b[0] - a[-1])) for a, b in zip(lines, lines[1:], strict=False))


@pytest.mark.parametrize(
    "pixels, options, sides, box",
    [
        (WIDE, dict(page="A4"), (297, 210), (10, 35.75, 287, 174.25)),
        (WIDE.swapaxes(0, 1), dict(page="a5", margin=0), (148, 210), (21.5, 0, 126.5, 210)),
        (WIDE, dict(page="50x400", margin=5), (400, 50), (160, 5, 240, 45)),
        (WIDE, dict(page="letter"), (279.4, 215.9), (10, 43.1, 269.4, 172.8)),
        (
            WIDE,
            dict(page="A4", setup=dict(x_ppi=200, y_ppi=50)),
            (210, 297),
            (35.75, 10, 174.25, 287),
        ),
        (WIDE, dict(setup=dict(x_ppi=25.4, y_ppi=25.4)), (200, 100), (0, 0, 200, 100)),
    ],
)
def test_the_drawing_fills_its_page_and_the_travel_is_in_mm(plot, pixels, options, sides, box):
    result, root, lines = plot(pixels, **SCATTERED | dict(steps=30), pen_width=0.3, **options)
    found, pen, lines = in_mm(root, lines)
    points = np.concatenate(lines)
    np.testing.assert_allclose([*found, pen], [*sides, 0.3], rtol=0.005)
    np.testing.assert_allclose([*points.min(0), *points.max(0)], box, atol=0.02)
    assert (result.pen_down, result.pen_up) == pytest.approx(travel(lines), rel=0.002)
    assert result.lifts == len(lines)


def test_the_layer_has_the_pens_width_and_opaque_ink(plot):
    straight = dict(directions="free", turn=0, steps=1, step_length=40, opacity=20)
    result, _, _ = plot(page="120x70", pen_width=3, **straight)
    assert (1 - result.pixels[..., 0] / 255).sum() == pytest.approx(40 * 6 + np.pi * 9, rel=0.02)


def test_without_a_plot_there_is_no_travel_and_a_page_needs_no_file(builtin, plot):
    assert builtin.run("walk", WIDE, **SCATTERED).lifts == -1
    written = plot(page="A3", **SCATTERED)[0]
    assert builtin.run("walk", WIDE, page="A3", **SCATTERED).pen_up == written.pen_up > 0


def from_corner(lines):
    return np.hypot(*lines[0][0]) + travel(lines)[1]


def by_nearest_ends(lines):
    """The lines in turn, if the pen starts at the top left and always goes to the nearest end."""
    ends, pen = np.array([line[[0, -1]] for line in lines]), np.zeros(2)
    for _ in lines:
        i, end = divmod(np.hypot(*(ends.reshape(-1, 2) - pen).T).argmin(), 2)
        yield lines[i][:: -1 if end else 1]
        pen, ends[i] = ends[i, 1 - end].copy(), np.inf


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("start", ["random", "center"])
def test_the_pen_travels_less_than_by_nearest_ends_and_no_stroke_changes(plot, seed, start):
    walk = SCATTERED | dict(seed=seed, start=start, walkers=[2, 9, 64, 300][seed])
    ordered, walked = plot(**walk)[2], plot(style="walker", **walk)[2]

    def as_set(lines):
        return sorted(min(line.tolist(), line[::-1].tolist()) for line in lines)

    assert as_set(ordered) == as_set(walked)
    # At the centre all ends are equally near, so the way by nearest ends is a matter of luck.
    share = 1.1 if start == "center" else 0.9 if len(walked) > 100 else 1.001
    assert from_corner(ordered) < share * from_corner(list(by_nearest_ends(walked)))


def test_a_few_strokes_take_nearly_the_shortest_route(plot):
    shares = []
    for seed in range(8):
        lines = plot(**SCATTERED | dict(seed=seed, walkers=5, step_length=12, edge="reflect"))[2]
        ends = [line[[0, -1]] for line in lines]
        routes = (
            [line[::way] for line, way in zip(order, ways, strict=True)]
            for order in permutations(ends)
            for ways in product([1, -1], repeat=len(ends))
        )
        shares.append(from_corner(ends) / min(map(from_corner, routes)))
    assert np.mean(shares) < 1.02


def test_very_many_strokes_are_drawn_by_nearest_ends(plot):
    lines = plot(np.full((900, 900, 3), 255, np.uint8), **SCATTERED | dict(walkers=20500))[2]
    for line, expected in zip(lines[:30], by_nearest_ends(lines), strict=False):
        np.testing.assert_array_equal(line, expected)


@pytest.mark.parametrize(
    "name",
    "portrait engraving scratchboard straw dandelion one-line circuit ribbons embers".split(),
)
def test_a_presets_pen_is_mostly_down(plot, name):
    options = preset("walk", name) | dict(page="A4", pen_width=0.3, gradient="")
    options |= dict(pens="navy teal") if name == "ribbons" else {}
    down, up = travel(plot(pictures.photograph()[::2, ::2], **options)[2])
    assert 0 <= up < down / 5


def test_the_paper_is_seen_and_is_no_shape(plot, tmp_path):
    _, root, _ = plot(page="A5", paper="#102030", ink="white", **SCATTERED)
    shapes = {"rect", "path", "polygon", "circle", "ellipse", "line", "image", "use"}
    assert not shapes & {each.tag.removeprefix(SVG) for each in root.iter()}
    rendered = render_svg(tmp_path / "a.svg", (210, 148))
    assert (rendered[[1, -2], [1, -2]] == (0x10, 0x20, 0x30)).all() and rendered.max() > 200


@pytest.mark.parametrize("style", ["carried", "image"])
def test_each_stroke_takes_the_nearest_pen_and_each_pen_is_a_layer(plot, tmp_path, style):
    halves = WIDE.copy()
    halves[:, :100], halves[:, 100:] = (200, 60, 40), (30, 50, 160)
    pens = "blue, rgb(0, 255, 0) red #00f"
    result, root, _ = plot(halves, style=style, pens=pens, width=3, **SCATTERED)
    layers = root.findall(f"{SVG}g[@{INKSCAPE}groupmode='layer']")
    assert [each.get(f"{INKSCAPE}label") for each in layers] == ["1 #0000ff", "2 #ff0000"]
    for layer, side in zip(layers, (1, -1), strict=True):
        xs = [float(line.get("points").split(",")[0]) for line in layer]
        assert len(xs) > 100 and min((x - 100) * side for x in xs) > -14
        assert layer.get("stroke") in layer.get(f"{INKSCAPE}label")
    errors = np.abs(render_svg(tmp_path / "a.svg", (200, 100)) - result.pixels).max(2)
    assert np.delete(errors, np.s_[85:115], 1).mean() < 4


@pytest.mark.opencl
def test_opencl_paints_the_same_pens(builtin, driver):
    options = SCATTERED | dict(style="carried", pens="red blue black", page="A5", pen_width=2)
    pixels = pictures.noise(100, 200, 3)
    ours, theirs = (
        path.run("walk", pixels, out=3, **options)
        for path in (builtin, open_path(driver, "opencl"))
    )
    assert theirs.device != ours.device and theirs.pen_up == ours.pen_up
    np.testing.assert_array_equal(theirs.pixels, ours.pixels)


@pytest.mark.parametrize("style", ["solid", "walker"])
def test_the_layer_has_only_the_pens_colors(plot, style):
    result, root, _ = plot(style=style, ink="#801010", pens="red white", width=4, **SCATTERED)
    assert (result.pixels[..., 0] == 255).all() and result.pixels[..., 1].min() == 0
    assert {each.get("stroke") for each in root.iter()} <= {None, "#ff0000", "#ffffff"}


@pytest.mark.parametrize(
    "options, message",
    [
        (dict(page="B5"), "'B5' is not a paper size"),
        (dict(page="0x100"), "'0x100' is not a paper size"),
        (dict(page="20,5x30"), "'20,5x30' is not a paper size"),
        (dict(page="A5", margin=74), "A margin of 74 mm leaves no room"),
        (dict(pens="red nothing"), "'nothing' is not a color"),
        (dict(pens=" ".join(f"#0000{i:02x}" for i in range(65))), "at most 64 pens"),
        (dict(page="A4", steps=2e7), "the limit for page is 10000000"),
    ],
)
def test_what_cannot_be_plotted_is_refused(builtin, options, message):
    with pytest.raises(EngineError, match=message):
        builtin.run("walk", WIDE, out=3, **options)
