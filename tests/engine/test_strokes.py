"""Walks with free headings and wide or faint strokes, and the same as lines."""

import numpy as np
import pytest
from scipy import ndimage

from support import walks
from support.engine import EngineError
from support.strokes import SVG, cairo_strokes, read_svg, render_svg

SIZE = (240, 180)
CANVAS = np.zeros(SIZE[::-1], np.uint8)
FREE = dict(directions="free", start="random", walkers=6, steps=40, step_length=5)


def opacity(path, canvas=CANVAS, **options):
    return path.run("walk", canvas, out=2, transparent=True, **options).pixels[..., 1]


def lines_of(path, folder, canvas=CANVAS, **options):
    result = path.run("walk", canvas, out=3, svg_file=folder / "a.svg", **options)
    return result, read_svg(folder / "a.svg")[1]


@pytest.mark.parametrize("turn, steps", [(0, 7), (12.5, 1000), (180, 300000)])
@pytest.mark.slow
def test_free_steps_are_those_of_the_manual(builtin, tmp_path, turn, steps):
    canvas = np.zeros((6000, 6000) if turn else (99, 99), np.uint8)
    walk = dict(directions="free", turn=turn, steps=steps, walkers=2, step_length=2, seed=7)
    # In colours of their own, the walkers keep their order.
    result = builtin.run("walk", canvas, svg_file=tmp_path / "a.svg", style="walker", **walk)
    expected = list(walks.free_paths(canvas.shape[::-1], **walk))
    np.testing.assert_allclose(read_svg(tmp_path / "a.svg")[1], np.add(expected, 0.5), atol=0.01)
    assert (result.end_x, result.end_y) == pytest.approx(expected[0][-1])
    moves = np.diff(expected[0], axis=0) @ [1, 1j]
    np.testing.assert_allclose(np.abs(moves), 2, atol=0.002)
    assert np.degrees(np.abs(np.angle(moves[1:] / moves[:-1]))).max() == pytest.approx(
        turn, abs=0.3
    )


@pytest.mark.parametrize("width, percent", [(0.5, 100), (1, 100), (2.5, 100), (12, 100), (7, 30)])
@pytest.mark.parametrize("seed", range(3))
def test_strokes_agree_with_cairos(builtin, width, percent, seed):
    walk = FREE | dict(turn=20, seed=seed)
    found = opacity(builtin, width=width, opacity=percent, **walk).astype(int)
    lines = [line + 0.5 for line in walks.free_paths(SIZE, **walk)]
    expected = cairo_strokes(SIZE, lines, width, percent / 100)
    errors = np.abs(found - expected)[(found > 0) | (expected > 0)]
    assert errors.mean() < 7 and np.percentile(errors, 99) < 40
    assert found.sum() == pytest.approx(expected.sum(), rel=0.03)


@pytest.mark.parametrize("edge", ["leave", "wrap", "reflect"])
@pytest.mark.parametrize("length", [1, 7])
def test_a_faint_walk_of_the_lattice_builds_up_with_its_visits(builtin, edge, length):
    walk = dict(steps=3000 // length, walkers=3, step_length=length, edge=edge, seed=4)
    visits = walks.marks((37, 29), **walk)[0]
    result = builtin.run(
        "walk", np.zeros((29, 37), np.uint16), out=2, transparent=True, opacity=10, **walk
    )
    found = np.log(1 - result.pixels[..., 1] / 65536) / np.log(0.9)
    # A step straight back covers nothing that the one before it did not.
    assert np.array_equal(found > 0, visits > 0) and result.visited == np.count_nonzero(visits)
    assert (found[visits < 30] <= visits[visits < 30] + 0.01).all()
    assert found[visits < 30].sum() > 0.7 * visits[visits < 30].sum()
    assert np.allclose(found[visits == 1], 1, atol=0.01)


def test_joins_are_no_darker_than_their_stroke(builtin):
    found = opacity(builtin, directions="free", turn=5, steps=80, width=15, opacity=40)
    assert found.max() <= 103 and np.sum(np.abs(found - 102.0) <= 1) > 0.8 * 80 * 15


def test_ink_does_not_wrap_round_however_much_there_is(path):
    found = opacity(path, np.zeros((3, 3), np.uint8), walkers=20000, steps=0, opacity=99.9)
    assert found[1, 1] == 255 and found.sum() == 255


def test_a_wrapped_picture_tiles(builtin):
    walk = dict(directions="free", steps=60, step_length=9, seed=3)
    [line] = walks.free_paths((70, 50), **walk)
    copies = [line + 0.5 + (70 * x, 50 * y) for x in range(-8, 9) for y in range(-11, 12)]
    found = opacity(builtin, CANVAS[:50, :70], edge="wrap", width=5, **walk)
    assert np.abs(found - cairo_strokes((70, 50), copies, 5).astype(int)).mean() < 4


@pytest.mark.parametrize("style", ["time", "walker"])
def test_wide_strokes_have_the_colours_of_thin_ones_along_their_middles(builtin, style):
    walk = dict(style=style, steps=60, walkers=4, step_length=8, start="random", edge="wrap")
    canvas = np.zeros((160, 240), np.uint8)
    thin, wide = (builtin.run("walk", canvas, out=1, width=w, **walk).pixels for w in (1, 1.001))
    assert np.ptp(thin[thin < 255]) > 100 and np.abs(thin - wide.astype(int)).max() <= 5


def test_walkers_carry_the_colour_of_their_start(builtin):
    canvas = np.zeros((*SIZE[::-1], 3), np.uint8)
    canvas[:, :120], canvas[:, 120:] = (200, 30, 10), (0, 90, 250)
    walk = dict(style="carried", start="point", start_x=100, start_y=90, steps=900, step_length=6)
    result = builtin.run(
        "walk", canvas, out=4, transparent=True, width=3, edge="wrap", **walk
    ).pixels
    assert result[:, 120:, 3].any() and (result[result[..., 3] > 0, :3] == (200, 30, 10)).all()


def test_relative_lengths_follow_the_canvas(builtin, tmp_path):
    walk = dict(directions="free", relative=True, steps=20, step_length=20, width=8)
    small, large = (
        lines_of(builtin, tmp_path, np.zeros((n, n), np.uint8), **walk)[1] for n in (250, 1000)
    )
    np.testing.assert_allclose((small[0] - 0.5) * 4, large[0] - 0.5, atol=0.05)
    assert read_svg(tmp_path / "a.svg")[0].find(f"{SVG}g").get("stroke-width") == "8"


@pytest.mark.parametrize(
    "options",
    [
        dict(steps=4000),
        dict(steps=500, step_length=9, edge="reflect", start="random", walkers=3, ink="#c03010"),
        FREE | dict(width=3, edge="wrap", steps=150, paper="#102030", ink="#ffeeaa"),
        FREE | dict(width=6, opacity=40, turn=10, step_length=12),
        FREE | dict(width=4, edge="reflect", style="walker"),
    ],
)
def test_an_svg_looks_like_the_layer(builtin, tmp_path, options):
    result, lines = lines_of(builtin, tmp_path, np.dstack([CANVAS] * 3), **options)
    errors = np.abs(render_svg(tmp_path / "a.svg", SIZE) - result.pixels).max(2)
    drawn = ndimage.binary_dilation((result.pixels != np.median(result.pixels, (0, 1))).any(2))
    assert 0.02 < drawn.mean() < 0.7 and errors[drawn].mean() < 6 and errors[~drawn].max() < 3
    points = np.concatenate(lines)
    assert (points >= 0).all() and (points <= SIZE).all()


@pytest.mark.parametrize("directions", ["four", "eight", "free"])
@pytest.mark.parametrize("length", [1, 13, 100])
def test_no_line_crosses_the_page_where_a_walk_wraps(builtin, tmp_path, directions, length):
    walk = dict(directions=directions, step_length=length, steps=2000 // length, edge="wrap")
    _, lines = lines_of(builtin, tmp_path, CANVAS[:20, :30], **walk)
    [whole] = (walks.free_paths if directions == "free" else walks.paths)(
        (30, 20), **{k: v for k, v in walk.items() if k != "edge"}
    )
    lengths = np.concatenate([np.hypot(*np.diff(line, axis=0).T) for line in lines])
    assert len(lines) > 5 and lengths.max() <= length * 2**0.5 + 0.02
    assert lengths.sum() == pytest.approx(np.hypot(*np.diff(whole, axis=0).T).sum(), rel=0.002)


def test_an_svg_has_the_print_size(builtin, tmp_path):
    builtin.run(
        "walk", CANVAS, steps=5, svg_file=tmp_path / "a.svg", setup=dict(x_ppi=120, y_ppi=60)
    )
    root, _ = read_svg(tmp_path / "a.svg")
    assert (root.get("width"), root.get("height")) == ("50.8mm", "76.2mm")


@pytest.mark.parametrize(
    "options, message",
    [
        (
            dict(svg_file="a.svg", steps=5e6, walkers=2),
            "10000002 points, and the limit for svg-file",
        ),
        (dict(path=True, steps=5e5), "500001 points, and the limit for path is 500000"),
        (dict(frames=3, target="replace"), "Frames cannot replace"),
        (dict(frames=3, walkers=5e6, steps=1), "at most 4194304 walkers"),
        (dict(width=400, steps=1e9), "the limit is 1e13"),
    ],
)
def test_too_much_is_refused_before_any_work(builtin, options, message):
    with pytest.raises(EngineError, match=message):
        builtin.run("walk", CANVAS, out=1, **options)
