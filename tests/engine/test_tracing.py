"""Line art as vectors, as librsvg draws them, and beside potrace's."""

from itertools import product

import cv2
import numpy as np
import pytest
from skimage import data

from support import drawings, pictures
from support.drawings import f_measure, photographed, polylines
from support.strokes import read_curves, render_svg
from support.tracing import compare_with_potrace

SHAPE = (300, 400)
BLACK = (25, 25, 35)


@pytest.fixture
def trace(builtin, tmp_path):
    """Returns the reply, the file's curves, and its picture."""

    def run(pixels, **options):
        result = builtin.run("ink", pixels, out=4, svg_file=tmp_path / "a.svg", **options)
        size = pixels.shape[1::-1]
        return result, read_curves(tmp_path / "a.svg"), render_svg(tmp_path / "a.svg", size)

    return run


def drawn(lines):
    return photographed((polylines(SHAPE, lines), BLACK), light=1, grain=1, quality=None)


def from_corner(*stops):
    return np.hypot(*np.diff([(0, 0), *stops], axis=0).T).sum()


def points_along(controls):
    t = np.linspace(0, 1, 30)[:, None, None]
    a, b, c, d = (controls[i : len(controls) - 3 + i : 3] for i in range(4))
    curves = (1 - t) ** 3 * a + 3 * (1 - t) ** 2 * t * b + 3 * (1 - t) * t**2 * c + t**3 * d
    return curves.swapaxes(0, 1).reshape(-1, 2)


def lettering(kind):
    page = np.full(SHAPE, 255, np.uint8)
    cv2.putText(page, "Sg&4", (15, 120), cv2.FONT_HERSHEY_DUPLEX, 4, 0, 8, kind)
    cv2.ellipse(page, (200, 225), (150, 45), 10, 0, 360, 0, 5, kind)
    return page


@pytest.mark.parametrize(
    "make, options",
    [
        (lambda: lettering(cv2.LINE_8), {}),
        (lambda: lettering(cv2.LINE_AA), {}),
        (lambda: np.uint8(data.horse()) * 255, dict(stroke=400)),
        (lambda: photographed((drawings.curves(SHAPE, [2, 3, 5, 9, 14]), BLACK)), {}),
        (pictures.photograph, dict(source="photo", blacks=30)),
    ],
    ids=["hard", "soft", "horse", "strokes", "photograph"],
)
def test_outlines_are_as_faithful_as_potraces_with_no_more_nodes(trace, tmp_path, make, options):
    result, *_ = trace(make(), trace="outline", **options)
    ours, theirs = compare_with_potrace(result.pixels[..., 3], tmp_path / "a.svg")
    assert ours.error <= theirs.error and ours.nodes <= 1.5 * theirs.nodes


@pytest.mark.parametrize("degrees", [0, 17, 45])
def test_corners_stay_sharp_and_a_circle_has_none(trace, degrees):
    corners = cv2.boxPoints(((110, 150), (130, 90), degrees))

    def draw(canvas):
        cv2.fillConvexPoly(canvas, np.int32(np.round(corners * 4 - 0.5)), 255)
        cv2.circle(canvas, (1200, 600), 240, 255, -1)

    _, curves, _ = trace(
        np.uint8(255 - 255 * drawings.coverage(SHAPE, draw)), trace="outline", stroke=300
    )
    box, circle = sorted(curves, key=lambda controls: controls[:, 0].mean())
    assert len(box) <= 3 * 5 + 1
    assert max(np.hypot(*(box[::3] - corner).T).min() for corner in corners) < 0.7
    assert len(circle) <= 3 * 6 + 1
    np.testing.assert_allclose(np.hypot(*(points_along(circle) - (300.1, 150.1)).T), 60.1, atol=0.5)
    into, out = circle[3::3] - circle[2::3], np.roll(circle[1::3] - circle[:-1:3], -1, 0)
    assert ((into * out).sum(1) > 0.999 * np.hypot(*into.T) * np.hypot(*out.T)).all()


@pytest.mark.parametrize("width", [2, 4, 7])
@pytest.mark.parametrize("angles", [(5, 95), (10, 60), (100, 135), (0, 60, 120)])
def test_centre_lines_run_on_through_a_crossing(trace, angles, width):
    ways = [np.array([np.cos(a), np.sin(a)]) for a in np.radians(angles)]
    _, curves, _ = trace(drawn([((200, 150) + np.outer((-130, 130), way), width) for way in ways]))
    assert len(curves) == len(ways)
    for points in (points_along(controls) - (200, 150) for controls in curves):
        way = max(ways, key=lambda each: abs(each @ points[0]))
        assert np.abs(points @ (way[::-1] * (1, -1))).max() < 1.3
        np.testing.assert_allclose(sorted(points[[0, -1]] @ way), (-130, 130), atol=1.6)


def test_a_ring_is_one_stroke_and_so_is_a_figure_of_eight(trace):
    t = np.linspace(0, 2 * np.pi, 200)
    ring, eight = (
        np.c_[x + 70 * np.sin(k * t), 150 + 110 * np.cos(t)] for x, k in [(100, 1), (300, 2)]
    )
    _, curves, _ = trace(drawn([(ring, 4), (eight, 4)]))
    assert [np.array_equal(each[0], each[-1]) for each in curves] == [True, True]


@pytest.mark.parametrize("seed", range(4))
def test_closed_curves_begin_at_the_nodes_that_make_the_route_short(trace, seed):
    t, shifts = np.linspace(0, 2 * np.pi, 99), np.random.default_rng(seed).integers(60, 240, 3)
    radii = 40 + 6 * np.sin(5 * t)
    flowers = [
        (np.c_[70 + 130 * i + radii * np.sin(t), y + radii * np.cos(t)], 3)
        for i, y in enumerate(shifts)
    ]
    _, curves, _ = trace(drawn(flowers), page="A4")
    assert [np.array_equal(each[0], each[-1]) for each in curves] == [True] * 3
    shortest = min(from_corner(*nodes) for nodes in product(*(each[::3] for each in curves)))
    assert from_corner(*(each[0] for each in curves)) < 1.02 * shortest


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("kind, least", [("outline", 0.975), ("centerline", 0.93)])
def test_the_file_looks_like_the_layer(trace, seed, kind, least):
    cover = drawings.curves(SHAPE, [2, 3, 4, 6], seed)
    cv2.circle(cover, (80, 80), 30, 1, -1)
    result, _, picture = trace(photographed((cover, BLACK), light=1), trace=kind)
    assert f_measure(picture[..., 0] < 128, result.pixels[..., 3] >= 128) > least
    assert picture[60:100, 60:100].max() < 70


@pytest.mark.parametrize("kind", ["centerline", "outline"])
def test_the_layer_shows_what_a_pen_draws_and_the_travel_is_in_mm(trace, kind):
    page = photographed((drawings.curves(SHAPE, [7, 8, 9]), BLACK))
    result, curves, picture = trace(page, trace=kind, page="200x150", margin=0, pen_width=1.5)
    assert (
        np.abs(255 - picture[..., 0] - result.pixels[..., 3]).sum()
        < 0.05 * result.pixels[..., 3].sum()
    )
    lines = [points_along(controls) / 2 for controls in curves]
    down = sum(np.hypot(*np.diff(line, axis=0).T).sum() for line in lines)
    up = sum(np.hypot(*(b[0] - a[-1])) for a, b in zip(lines, lines[1:], strict=False))
    np.testing.assert_allclose(
        (result.pen_down, result.pen_up, result.lifts), (down, up, len(lines)), rtol=0.003
    )
    assert result.pixels[..., 3].sum() / 255 / 4 == pytest.approx(1.5 * down, rel=0.08)


@pytest.mark.parametrize("kind", ["centerline", "outline"])
@pytest.mark.parametrize("pens", ["", "blue red black"])
def test_lines_keep_their_colours_or_take_the_nearest_pen(trace, tmp_path, kind, pens):
    t = np.linspace(0, 2 * np.pi, 99)
    rings = [
        polylines(SHAPE, [(np.c_[x + 70 * np.sin(t), 150 + 70 * np.cos(t)], 8)]) for x in (100, 300)
    ]
    colors = [(210, 30, 30), (30, 60, 200)]
    page = photographed(*zip(rings, colors, strict=True), light=1, quality=None)
    _, _, picture = trace(page, trace=kind, pens=pens, keep_color=True, channel="darkest")
    expected = [(255, 0, 0), (0, 0, 255)] if pens else colors
    np.testing.assert_allclose(picture[80, [100, 300]], expected, atol=0 if pens else 12)
    assert (picture[150, [100, 300]] == 255).all()
    assert (tmp_path / "a.svg").read_text().count("groupmode") == (2 if pens else 0)


@pytest.mark.parametrize("pen", [0.4, 0.7, 1.3])
def test_a_hatched_area_has_no_stripes(trace, pen):
    page = drawn([([(100, 150), (300, 150)], 60), ([(20, 20), (380, 20)], 3)])
    result, _, _ = trace(page, page="200x150", margin=0, pen_width=pen, stroke=80)
    assert result.pixels[130:170, 110:290, 3].min() == 255


def test_an_area_is_traced_where_it_lies(trace):
    _, [line], _ = trace(drawn([([(150, 200), (300, 200)], 4)]), area=(100, 120, 250, 150))
    np.testing.assert_allclose(sorted(line[[0, -1]].tolist()), [(150, 200), (300, 200)], atol=1)


@pytest.mark.parametrize("kind", ["centerline", "outline"])
@pytest.mark.parametrize("shape", [(1, 1), (1, 300), (300, 1), (3, 2), (70, 90)])
def test_any_picture_gives_a_file_that_can_be_read(trace, kind, shape):
    result, curves, _ = trace(np.full(shape, 200, np.uint8), trace=kind)
    assert (curves, result.lifts) == ([], 0)
    for seed, options in enumerate(
        [dict(strength=100), dict(source="photo", keep_color=True, pen_width=0.2)]
    ):
        result, curves, _ = trace(pictures.noise(*shape, 3, np.uint8, seed), trace=kind, **options)
        assert len(curves) == result.lifts and all(np.isfinite(each).all() for each in curves)


@pytest.mark.parametrize("seed", range(3))
def test_outlines_take_no_more_travel_than_by_their_nearest_nodes(trace, seed):
    page = photographed((drawings.curves(SHAPE, [7, 8, 9, 9], seed), BLACK))
    curves, stops = trace(page, trace="outline", pen_width=0.1)[1], [np.zeros(2)]
    left = [each[::3] for each in curves]
    assert len(curves) > 1
    while left:
        far = [np.hypot(*(nodes - stops[-1]).T) for nodes in left]
        nearest = np.argmin([each.min() for each in far])
        stops.append(left.pop(nearest)[far[nearest].argmin()])
    assert from_corner(*(each[0] for each in curves)) <= from_corner(*stops[1:]) + 0.1
