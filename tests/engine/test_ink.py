"""Line art from drawings whose strokes are known, and from photographs."""

import cv2
import numpy as np
import pytest
from scipy import ndimage

from support import drawings, pictures
from support.drawings import f_measure, photographed, polylines
from support.engine import EngineError
from support.paths import outside_file
from support.registry import preset

SHAPE = (600, 800)
BLACK = (25, 25, 35)
WIDTHS = [1, 2, 3, 5, 8, 12, 20, 30, 40]


def ink(path, pixels, **options):
    return path.run("ink", pixels, out=4, **options).pixels


def opacity(path, pixels, **options):
    return ink(path, pixels, **options)[..., 3]


def bar(y, width, shape=SHAPE):
    return polylines(shape, [([(60, y), (shape[1] - 60, y + 20)], width)])


def core(cover):
    return ndimage.binary_erosion(cover == 1)


def far_from(cover):
    return ndimage.distance_transform_edt(cover == 0) > 3


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.slow
def test_strokes_of_1_to_40_pixels_are_lifted_from_under_a_shadow(builtin, seed):
    cover = drawings.curves(SHAPE, WIDTHS, seed)
    result = ink(builtin, photographed((cover, BLACK), seed=seed))
    assert f_measure(result[..., 3] >= 128, cover >= 0.5) >= 0.98
    assert np.mean(result[core(cover), 3] == 255) > 0.995
    assert not result[far_from(cover), 3].any()
    assert not result[..., :3].any()
    rim = (cover > 0.35) & (cover < 0.65)
    assert np.mean((result[rim, 3] > 0) & (result[rim, 3] < 255)) > 0.9


@pytest.mark.parametrize("width", [2, 5, 40])
@pytest.mark.slow
def test_each_width_is_lifted_on_its_own(builtin, width):
    cover = drawings.curves(SHAPE, [width] * 5)
    assert f_measure(opacity(builtin, photographed((cover, BLACK))) >= 128, cover >= 0.5) >= 0.98


@pytest.mark.slow
def test_old_pages_come_out_better_than_by_dividing_by_the_closing(builtin):
    scores = [
        [f_measure(result[..., 3] >= 128, cover >= 0.5) for result in results]
        for page, cover in (drawings.old_page((400, 700), seed) for seed in range(20, 25))
        for results in [(ink(builtin, page), drawings.divide_by_closing(page, 31))]
    ]
    ours, recipe = np.mean(scores, 0)
    assert ours > recipe + 0.02


@pytest.mark.parametrize("options", [{}, dict(pressure=100), dict(source="photo")])
@pytest.mark.parametrize("grain, quality", [(0, None), (2, 60), (6, 90)])
@pytest.mark.slow
def test_a_blank_page_stays_blank(builtin, options, grain, quality):
    light = drawings.shadow((300, 400), 0 if options.get("source") else 0.5)
    nothing = (np.zeros((300, 400), np.float32), BLACK)
    page = photographed(nothing, light=light, grain=grain, quality=quality)
    assert not opacity(builtin, page, **options).any()


def test_a_black_area_stays_filled_and_a_shadow_of_its_size_vanishes(builtin):
    area = np.zeros(SHAPE, np.float32)
    area[200:350, 100:260] = 1
    light = 1 - 0.6 * ndimage.gaussian_filter(area[:, ::-1], 25)
    found = opacity(builtin, photographed((area, BLACK), light=light))
    assert (found[core(area)] == 255).all() and not found[far_from(area)].any()


@pytest.mark.slow
def test_stroke_says_how_large_an_area_stays_solid(builtin):
    area = np.zeros(SHAPE, np.float32)
    area[100:500, 200:600] = 1
    page = photographed((area, BLACK), light=1)
    assert (opacity(builtin, page, stroke=420)[core(area)] == 255).all()
    assert not opacity(builtin, page, stroke=50)[150:450, 250:550].any()


@pytest.mark.slow
def test_pencil_keeps_its_pressure(builtin):
    shares = [0.15, 0.3, 0.45, 0.6]
    bars = [bar(80 + 120 * i, 9) for i in range(4)]
    page = photographed(
        (sum(b * s for b, s in zip(bars, shares, strict=True)), (0, 0, 0)), grain=1.5
    )
    found = opacity(builtin, page, pressure=100)
    means = np.array([found[core(b)].mean() for b in bars])
    np.testing.assert_allclose(means / means[-1], np.divide(shares, 0.6), atol=0.05)
    assert means[-1] > 230 and not found[far_from(sum(bars))].any()


def kept_share(found, cover):
    return np.mean(found[cover > 0.9] >= 128)


@pytest.mark.slow
def test_strength_keeps_fainter_strokes(builtin):
    bars = [bar(y, 8) for y in (100, 280, 460)]
    page = photographed((bars[0] + 0.3 * bars[1] + 0.085 * bars[2], BLACK), light=1, grain=1.5)
    for strength, kept in [(0, 1), (50, 2), (100, 3)]:
        found = opacity(builtin, page, strength=strength)
        assert [round(kept_share(found, b), 1) for b in bars] == [1] * kept + [0] * (3 - kept)
        assert not found[far_from(sum(bars))].any()


@pytest.mark.parametrize("seed", range(3))
def test_light_lines_are_kept_beside_heavy_ones(builtin, seed):
    border = polylines(SHAPE, [([(20, 20), (780, 20), (780, 580), (20, 580), (20, 20)], 12)])
    sketch = drawings.curves(SHAPE, [2, 2, 3, 3, 4], seed) * (border == 0)
    seal = polylines(SHAPE, [([(650, 480), (690, 500)], 14)]) * far_from(sketch)
    page = photographed((border, BLACK), (sketch, (185,) * 3), (seal, (235, 110, 100)), light=1)
    found = opacity(builtin, page)
    assert min(kept_share(found, cover) for cover in (border, sketch, seal)) > 0.96
    assert not found[far_from(border + sketch + seal)].any()


@pytest.mark.parametrize("shade", [0, 120, 190])
def test_short_lines_of_one_pixel_are_kept(builtin, shade):
    page = np.full((100, 200), 255, np.uint8)
    page[20, 20:40] = page[40:60, 100] = page[range(60, 80), range(140, 160)] = shade
    found = opacity(builtin, page)
    assert (found[page < 255] > 200).all() and not found[far_from(page < 255)].any()


def test_what_shows_through_blurred_is_dropped_though_it_is_as_dark(builtin):
    front, back = (drawings.writing(SHAPE, np.random.default_rng(s), 2, 4) for s in (1, 2))
    front[:, 400:] = 0
    back = ndimage.gaussian_filter(back[:, ::-1], 3.5)
    back *= 0.4 / back.max()
    found = opacity(builtin, photographed((0.4 * front, (0, 0, 0)), (back, (0, 0, 0)), light=1))
    assert kept_share(found, front) > 0.97 and f_measure(found >= 128, front >= 0.5) > 0.95


def test_real_pages_come_out_as_their_contests_truth_has_them(builtin):
    scores = {}
    for truth in sorted(outside_file("pages").glob("*-ink.png")):
        name = truth.name.removesuffix("-ink.png")
        found = opacity(builtin, pictures.read(truth.with_name(f"{name}.jpg"))) >= 128
        scores[name] = f_measure(found, cv2.imread(str(truth), 0) < 128)
    assert np.mean(list(scores.values())) >= 0.9
    assert min(scores[name] for name in ("2013_H07", "2017_H01", "2017_H04")) > 0.8


@pytest.mark.parametrize("rule", [(150, 190, 225), (190, 190, 190)])
def test_the_preset_for_ruled_paper_leaves_the_writing(builtin, rule):
    rules = polylines(SHAPE, [([(0, y), (800, y + 25)], 1.5) for y in range(0, 600, 30)])
    margin = polylines(SHAPE, [([(90, 0), (72, 600)], 1.5)])
    pen = drawings.curves(SHAPE, [3] * 4)
    page = photographed((rules, rule), (margin, (235, 120, 130)), (pen, (35, 40, 110)), light=1)
    assert f_measure(opacity(builtin, page) >= 128, pen >= 0.5) < 0.6
    found = opacity(builtin, page, **preset("ink", "ruled-paper"))
    assert kept_share(found, pen) > 0.98 and f_measure(found >= 128, pen >= 0.5) > 0.93


@pytest.mark.parametrize("table", [15, 90])
@pytest.mark.parametrize("page", [np.s_[:, 30:], np.s_[40:, :-60], np.s_[90:-90, 110:-110]])
def test_faint_lines_are_kept_on_a_page_that_lies_on_a_dark_table(path, page, table):
    around, well_inside = np.ones(SHAPE, np.float32), np.zeros(SHAPE, bool)
    around[page], well_inside[120:-120, 140:-140] = 0, True
    faint = drawings.curves(SHAPE, [2, 2, 3, 3] * 3) * well_inside
    pixels = photographed((faint, (210,) * 3), (around, (table,) * 3), light=1, grain=1.5)
    found = opacity(path, pixels)
    assert kept_share(found, faint) > 0.95 and not found[far_from(faint)].any()


@pytest.mark.parametrize("corner", [np.s_[:150, :160], np.s_[-120:, -170:], np.s_[:170, -110:]])
def test_a_black_area_in_a_corner_is_filled_and_a_table_along_a_side_is_not(builtin, corner):
    area, table = np.zeros((2, *SHAPE), np.float32)
    area[corner] = table[:, :60] = 1
    assert (opacity(builtin, photographed((area, BLACK), light=1))[core(area)] == 255).all()
    assert not opacity(builtin, photographed((table, BLACK), light=1))[:, :50].any()


@pytest.mark.slow
def test_pencil_finds_nothing_on_a_large_photograph_of_mottled_paper(builtin):
    random, shape = np.random.default_rng(1), (3000, 4000)
    mottle = sum(0.015 * drawings.clouds(shape, size, random) for size in (60, 250))
    page = np.uint8(205 * (1 + mottle) + random.standard_normal(shape, np.float32))
    assert not opacity(builtin, drawings.as_jpeg(page, 85), pressure=100).any()


@pytest.mark.parametrize("tone", [48, 56, 64])
def test_a_dark_shirt_is_filled_whole(builtin, tone):
    shirt = polylines((300, 400), [([(150, 200), (250, 200)], 150)])
    folds = drawings.clouds(shirt.shape, 30, np.random.default_rng(tone))
    photo = np.where(shirt > 0.5, tone + 5 * folds, 230)
    photo[:40, :60] = 5
    found = opacity(builtin, np.uint8(photo), source="photo", detail=42, blacks=36)
    assert (found[ndimage.binary_erosion(shirt == 1, iterations=3)] == 255).all()


@pytest.mark.parametrize(
    "channel, color",
    [("blue", (90, 150, 245)), ("red", (245, 90, 90)), ("green", (80, 240, 90))]
    + [("lightest", (90, 150, 245))],
)
@pytest.mark.slow
def test_under_drawing_drops_out(builtin, channel, color):
    inked, sketch = drawings.curves(SHAPE, [4] * 3), drawings.curves(SHAPE, [5] * 9, 2)
    page = photographed((inked, BLACK), (sketch, color), paper=(240, 240, 240), quality=92)
    assert f_measure(opacity(builtin, page) >= 128, inked >= 0.5) < 0.6
    assert f_measure(opacity(builtin, page, channel=channel) >= 128, inked >= 0.5) > 0.97


@pytest.mark.parametrize("weight", [0, 3])
def test_kept_colours_have_no_pale_fringe_nor_the_papers_tint(builtin, weight):
    inks = [(bar(100, 8), (210, 30, 30)), (bar(300, 14), (30, 60, 200)), (bar(480, 5), BLACK)]
    page = photographed(*inks, quality=None, grain=1)
    result = ink(builtin, page, keep_color=True, channel="darkest", weight=weight)
    for cover, color in inks:
        seen = result[ndimage.binary_dilation(cover > 0, iterations=5) & (result[..., 3] > 0)]
        assert (seen[:, 3] < 200).sum() > 300
        assert np.percentile(np.abs(seen[:, :3].astype(int) - color), 99) <= 24


@pytest.mark.slow
def test_no_softness_is_hard(builtin):
    cover = drawings.curves(SHAPE, WIDTHS)
    for source in ("drawing", "photo"):
        page = photographed((cover, BLACK))
        hard, usual, soft = (
            opacity(builtin, page, source=source, softness=s) for s in (0, 50, 100)
        )
        between = [np.sum((found > 0) & (found < 255)) for found in (hard, usual, soft)]
        assert between[1] < between[2] and (source == "photo" or between[0] < between[1] / 100)
        assert f_measure(hard >= 128, usual >= 128) > 0.98


def test_specks_go_by_their_size(builtin):
    page = np.full((200, 300), 240, np.uint8)
    marks = [(20, 20, 6, 6), (20, 100, 7, 3), (100, 20, 3, 7), (100, 100, 3, 3), (194, 150, 6, 6)]
    for y, x, height, width in marks:
        page[y : y + height, x : x + width] = 20
    assert np.array_equal(opacity(builtin, page, stroke=20) == 255, page == 20)
    found = opacity(builtin, page, stroke=20, despeckle=6)
    assert [bool(found[y, x]) for y, x, *_ in marks] == [False, True, True, False, False]
    assert np.count_nonzero(found) == 42


@pytest.mark.parametrize("weight", [-6, -2.5, -0.5, 0.5, 1, 4.5, 10])
@pytest.mark.slow
def test_weight_moves_each_side_of_a_line(builtin, weight):
    line = [(40, 40), (260, 160)]
    found = opacity(
        builtin, photographed((polylines((200, 300), [(line, 20)]), BLACK)), weight=weight
    )
    expected = polylines((200, 300), [(line, 20 + 2 * weight)])
    assert abs(found.sum() / 255 - expected.sum()) / (2 * 250) < 0.5
    assert f_measure(found >= 128, expected >= 0.5) > 0.94


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_thinning_breaks_no_line(builtin, seed):
    page = photographed((drawings.curves(SHAPE, WIDTHS[1:], seed), BLACK))
    before, after = (opacity(builtin, page, weight=weight) >= 64 for weight in (0, -4))
    assert after.sum() < 0.8 * before.sum() and not (after & ~before).any()
    assert ndimage.label(after, np.ones((3, 3)))[1] == ndimage.label(before, np.ones((3, 3)))[1]
    rooms, paper = ndimage.label(~after)[0], ndimage.label(~before)[0]
    assert len(np.unique(rooms[~before])) == paper.max()


def disc(size):
    """A dark disc on a light ground with a sensor's noise, and each pixel's place in radii."""
    away = np.hypot(*np.ogrid[-1.6 : 1.6 : size * 1j, -1.6 : 1.6 : size * 1j])
    grain = np.random.default_rng(1).normal(0, 4, away.shape)
    return np.uint8(np.where(away < 1, 45, 200) + grain), away


@pytest.mark.slow
def test_an_edge_becomes_one_smooth_line(builtin):
    pixels, away = disc(500)
    found = opacity(builtin, pixels, source="photo")
    assert ndimage.label(found > 0)[1] == 1 and ndimage.label(found < 128)[1] == 2
    assert 0.94 < away[found > 0].min() and away[found > 0].max() < 1.02
    assert len(np.unique(found)) > 100
    assert (opacity(builtin, pixels, source="photo", blacks=50)[away < 0.97] == 255).all()


@pytest.mark.slow
def test_a_photograph_gives_the_same_drawing_at_any_size(builtin):
    small = cv2.resize(pictures.photograph(), (1000, 750), interpolation=cv2.INTER_CUBIC)
    large = cv2.resize(small, None, fx=3, fy=3, interpolation=cv2.INTER_CUBIC)
    found = [opacity(builtin, pixels, source="photo") for pixels in (small, large)]
    reduced = cv2.resize(found[1], (1000, 750), interpolation=cv2.INTER_AREA)
    assert 0.05 < np.mean(found[0] >= 128) < 0.3
    assert f_measure(reduced >= 128, found[0] >= 128) > 0.93
    # The edges are as crisp, so there is less of them for each pixel of ink.
    soft = [np.sum((each > 0) & (each < 255)) / np.sum(each >= 128) for each in found]
    assert soft[1] < 0.4 * soft[0]


@pytest.mark.slow
def test_more_detail_draws_more_and_finer_lines(builtin):
    pixels = pictures.photograph()
    coarse, fine = (opacity(builtin, pixels, source="photo", detail=d) >= 128 for d in (10, 60))
    rims = [np.sum(found & ~ndimage.binary_erosion(found)) for found in (coarse, fine)]
    assert rims[1] > 1.3 * rims[0] and fine.sum() / rims[1] < 0.8 * coarse.sum() / rims[0]


@pytest.mark.parametrize("dtype", [np.uint16, np.float32])
def test_deeper_pixels_give_the_same_lines(builtin, dtype):
    page = photographed((drawings.curves((200, 300), [2, 9]), (200, 30, 30)))
    expected = ink(builtin, page, keep_color=True) / 255
    result = ink(builtin, pictures.deepen(page, dtype), keep_color=True) / pictures.white(dtype)
    np.testing.assert_allclose(result, expected, atol=0.003)


def test_what_is_transparent_is_paper(builtin):
    cover = drawings.curves((200, 300), [2, 9])
    layer = np.dstack([np.zeros_like(cover), 255 * cover]).astype(np.uint8)
    assert f_measure(opacity(builtin, layer) >= 128, cover >= 0.5) > 0.97


@pytest.mark.parametrize("shape", [(1, 1), (1, 700), (700, 1), (2, 3), (5, 258)])
@pytest.mark.parametrize("source", ["drawing", "photo"])
def test_any_shape_is_taken(builtin, shape, source):
    options = dict(source=source, keep_color=True, close_gaps=100, weight=-10, despeckle=1)
    assert not opacity(builtin, np.full(shape, 200, np.uint8), **options).any()
    assert opacity(builtin, pictures.noise(*shape, 4), **options).shape == shape


def test_too_large_a_picture_is_refused(builtin):
    with pytest.raises(EngineError, match="at most 500 megapixels, and the picture has 900"):
        ink(
            builtin,
            pictures.noise(8, 8),
            setup=dict(full_width=30000, full_height=30000, discard=True),
        )
