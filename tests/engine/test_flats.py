"""Flats of drawings whose regions are known."""

import cv2
import numpy as np
import pytest
from scipy import ndimage
from skimage import measure

from support import drawings, pictures
from support.drawings import photographed, polylines
from support.engine import EngineError
from support.paths import outside_file

RED, BLUE, WHITE = (200, 30, 40), (20, 60, 220), (255, 255, 255)


def on_white(cover):
    return np.uint8(255 - 255 * cover)


def flats(path, pixels, **options):
    return path.run("flats", pixels, out=3, **options)


def numbered(colors):
    """A number for each piece of one colour, as a bucket fill would find it."""
    return measure.label(colors.astype(np.int64) @ [1, 256, 65536] + 1, connectivity=1)


def two_rooms(gap, width=5):
    """A box whose inner wall, at x = 150, has a gap of that many pixels."""
    box = [(30, 30), (270, 30), (270, 170), (30, 170), (30, 30)]
    reach = (gap + width) / 2 if gap else 0
    walls = [[(150, 30), (150, 100 - reach)], [(150, 100 + reach), (150, 170)]]
    return polylines((200, 300), [(line, width) for line in [box, *walls]])


@pytest.mark.parametrize("make", [drawings.cells_with_gaps, drawings.shapes_with_gaps])
@pytest.mark.slow
def test_regions_are_found_in_spite_of_gaps(builtin, make):
    drawn = [make(seed, 450, 10) for seed in range(100, 108)]
    right, every = sum(
        drawings.count_right(flats(builtin, on_white(cover)).pixels, rooms)
        for cover, rooms in drawn
    )
    assert every > 60 and right >= 0.97 * every


@pytest.mark.parametrize("seed", range(5))
def test_each_region_is_one_piece_of_its_own_colour_and_neighbours_differ_clearly(builtin, seed):
    cover = drawings.curves((200, 260), [1, 2, 3, 5, 9] * 4, seed)
    result = flats(builtin, on_white(cover), min_size=seed * 20)
    pieces, colors = numbered(result.pixels), result.pixels.astype(int)
    assert result.regions == pieces.max() == len(np.unique(colors.reshape(-1, 3), axis=0)) > 10
    assert np.bincount(pieces.ravel())[1:].min() >= seed * 20
    for axis in (0, 1):
        steps = np.abs(np.diff(colors, axis=axis)).max(-1)
        assert steps[steps > 0].min() > 30


@pytest.mark.parametrize("width", [3, 12, 25])
def test_colours_meet_under_the_middle_of_a_line(builtin, width):
    cover = polylines((300, 300), [([(-20, 60), (320, 230)], width)])
    pieces = numbered(flats(builtin, on_white(cover)).pixels)
    y, x = np.mgrid[:300, 40:260] + 0.5
    below = (y - 70 - x / 2) / np.hypot(1, 0.5)
    assert pieces.max() == 2
    assert np.array_equal((pieces[:, 40:260] == 2)[abs(below) > 1], below[abs(below) > 1] > 0)


def test_gap_is_the_widest_that_is_closed(builtin):
    regions = [flats(builtin, on_white(two_rooms(20)), gap=gap).regions for gap in (15, 22, 60)]
    assert regions == [2, 3, 3]


def test_a_narrow_place_where_no_line_ends_is_no_gap(builtin):
    lines = np.full((200, 300), 255, np.uint8)
    cv2.rectangle(lines, (30, 30), (270, 170), 0, 3)
    cv2.circle(lines, (150, 100), 60, 0, 3)
    assert flats(builtin, lines, gap=40).regions == 3


def on_transparency(cover, color):
    return np.dstack([*(np.full(cover.shape, c) for c in color), 255 * cover]).astype(np.uint8)


@pytest.mark.parametrize(
    "present",
    [
        lambda cover: on_transparency(cover, (0, 0, 0)),
        lambda cover: on_transparency(cover, WHITE),
        lambda cover: on_transparency(cover, (0, 0, 0))[..., 2:],
        lambda cover: np.dstack(
            [on_white(cover), 255 * ndimage.binary_fill_holes(cover > 0)]
        ).astype(np.uint8),
        lambda cover: photographed((cover, (25, 25, 35))),
        lambda cover: photographed((cover, (250, 220, 30)), paper=WHITE, light=1),
        lambda cover: pictures.deepen(on_white(cover), np.uint16),
        lambda cover: pictures.deepen(on_white(cover), np.float32),
    ],
    ids=["black", "white", "grey", "cut-out", "photographed", "yellow", "16-bit", "float"],
)
def test_lines_are_read_from_transparency_and_from_paper(builtin, present):
    pixels = present(two_rooms(8))
    result = flats(builtin, pixels)
    pieces = numbered(np.round(255.0 * result.pixels / pictures.white(pixels.dtype)))
    assert result.regions == 3 and len({pieces[5, 5], pieces[100, 80], pieces[100, 220]}) == 3


@pytest.mark.parametrize("shape", [(1, 1), (1, 700), (700, 1), (2, 3), (60, 258)])
def test_an_empty_picture_is_one_region_and_any_shape_is_taken(builtin, shape):
    for level in (0, 255):
        for channels in (1, 2):
            assert flats(builtin, np.full((*shape, channels), level, np.uint8)).regions == 1
    result = flats(builtin, pictures.noise(*shape, 4), gap=1000, min_size=0)
    assert result.regions == numbered(result.pixels).max()


def test_a_real_drawing_has_its_parts_apart(builtin):
    lines = pictures.read(outside_file("drawings/open-lines.png"))
    pieces = numbered(flats(builtin, lines).pixels)
    face, neck, collars = (560, 900), (720, 910), [(820, 830), (820, 990)]
    hair, ground = [(200, 740), (400, 1120), (300, 1178)], [(100, 300), (100, 1500)]
    inside = [pieces[place] for place in (face, neck, *collars)]
    assert len(set(inside)) == 4 and not set(inside) & {pieces[place] for place in hair + ground}
    assert not {pieces[place] for place in hair} & {pieces[place] for place in ground}


def dabs(folder, *strokes, ground=None):
    """A file with (start, end, colour) painted on it, with soft rims."""
    picture = np.zeros((200, 300, 4), np.float32)
    picture[...] = (*ground, 255) if ground else 0
    for start, end, color in strokes:
        cover = polylines((200, 300), [([start, end], 9)])[..., None]
        picture = picture * (1 - cover) + cover * (*color, 255)
    picture[..., :3] *= 255 / np.maximum(picture[..., 3:], 1e-3)
    return pictures.write(folder / "dabs.png", np.uint8(picture.round()))


@pytest.mark.parametrize("ground", [None, WHITE])
@pytest.mark.parametrize("gap", [0, 8, 70])
def test_dabs_colour_their_rooms_even_through_a_wide_gap(builtin, tmp_path, gap, ground):
    hints = dabs(tmp_path, ((50, 50), (50, 50), RED), ((170, 110), (250, 150), BLUE), ground=ground)
    result = flats(builtin, on_white(two_rooms(gap)), hints_file=hints, gap=12)
    assert (result.pixels[35:165, 35:140] == RED).all()
    assert (result.pixels[35:165, 160:265] == BLUE).all()
    assert (result.pixels[:25] == 255).all() and result.regions == 3


def test_a_stroke_colours_all_that_it_crosses_but_not_where_it_slipped_out(builtin, tmp_path):
    lines = np.full((200, 300), 255, np.uint8)
    for left in (100, 130, 160):
        cv2.rectangle(lines, (left, 60), (left + 30, 140), 0, 3)
    colors = flats(builtin, lines, hints_file=dabs(tmp_path, ((108, 100), (194, 100), RED))).pixels
    assert (colors[65:135, 105:185] == RED).all() and (colors[:, 195:] == 255).all()


def test_hints_that_cannot_be_used_are_refused(builtin, tmp_path):
    lines = on_white(two_rooms(0))
    with pytest.raises(EngineError, match="either 'hints-layer' or 'hints-file'"):
        flats(builtin, lines, colors="hints")
    with pytest.raises(EngineError, match="It has 300x200 pixels, and the drawing has 300x100"):
        flats(builtin, lines[:100], hints_file=dabs(tmp_path))
    assert (flats(builtin, lines, hints_file=dabs(tmp_path)).pixels == 255).all()


@pytest.mark.parametrize("dtype", [np.uint8, np.uint16, np.float32])
@pytest.mark.parametrize("keep_color", [False, True])
def test_line_art_lays_its_lines_over_the_flats(builtin, dtype, keep_color):
    page = pictures.deepen(photographed((two_rooms(8), (120, 20, 30))), dtype)
    lines, both = (
        builtin.run("ink", page, out=4, keep_color=keep_color, flats=each).pixels
        / pictures.white(dtype)
        for each in (False, True)
    )
    under = flats(builtin, np.uint8(np.round(255 * lines))).pixels / 255
    expected = under + (lines[..., :3] - under) * lines[..., 3:]
    clear = ndimage.maximum_filter(lines[..., 3], 3) == 0
    clear[85:115, 140:160] = False
    sure = clear | (lines[..., 3] == 1)
    np.testing.assert_allclose(both[sure, :3], expected[sure], atol=0.003)
    assert (both[..., 3] == 1).all()
