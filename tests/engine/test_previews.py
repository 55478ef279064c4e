"""A preview repeats only the steps that a change touches, and still gives what a new job does."""

import numpy as np
import pytest

from support import drawings, pictures

COVER = drawings.curves((150, 200), [2, 3, 5] * 3, 4)
PAGE = drawings.photographed((COVER, (90, 25, 35)))


def check_changes(path, name, pixels, kernel, changes):
    """Each change comes with whether it has to launch that kernel of an early step."""
    settings, steps = {}, []
    for change, _ in changes:
        settings = settings | change
        steps.append((settings, path.run(name, pixels, out=4, **settings).pixels))
    for (settings, expected), (change, is_early) in zip(steps, changes, strict=True):
        shown = path.run(name, pixels, out=4, setup=dict(remember=True, timed=True), **settings)
        np.testing.assert_array_equal(shown.pixels, expected, str(change))
        assert any(launch[0] == kernel for launch in shown.launches) == is_early, change


@pytest.mark.parametrize("source", ["drawing", "photo"])
def test_line_art_keeps_its_lines(path, source):
    early = [dict(strength=70), dict(softness=10), dict(despeckle=9), dict(channel="red")]
    early += [dict(detail=60), dict(blacks=30)] * (source == "photo")
    early += [dict(pressure=50), dict(stroke=30), dict(smooth=1)] * (source == "drawing")
    late = [dict(close_gaps=12), dict(weight=1.5), dict(close_gaps=0), dict(ink="red")]
    late += [dict(page="A5", pen_width=2), dict(pen_width=0), dict(flats=True)]
    changes = [(dict(source=source), True), *((c, False) for c in late)]
    changes += [(c, True) for c in early] + [(dict(keep_color=True), source == "drawing")]
    check_changes(path, "ink", PAGE, "plane_tone", changes)


def test_flats_keep_their_lines_and_dabs_leave_no_trace(path, tmp_path):
    dabs = np.zeros((*COVER.shape, 4), np.uint8)
    dabs[2:6, 2:6], dabs[2:6, 12:16] = (255, 0, 0, 255), (0, 0, 255, 255)
    hints = dict(colors="hints", hints_file=pictures.write(tmp_path / "dabs.png", dabs))
    plain = dict(colors="random", hints_file="")
    changes = [({}, True), (hints, False), (plain, False)]
    sizes = [dict(gap=2), dict(min_size=300)]
    check_changes(path, "flats", PAGE, "plane_tone", changes + [(c, False) for c in sizes])


def test_objects_keep_their_pieces(path):
    late = [dict(min_size=200), dict(exclude_edge=True), dict(keep="area>300")]
    changes = [({}, True), *((c, False) for c in late), (dict(split=True), True)]
    check_changes(path, "objects", PAGE, "label_pack", changes)


@pytest.mark.parametrize("style", ["solid", "density", "walker", "image", "carried"])
def test_a_walk_keeps_its_strokes(builtin, style):
    walk = dict(directions="free", start="random", walkers=300, steps=20, step_length=3, width=2)
    late = [dict(ink="red"), dict(paper="#112233"), dict(transparent=True)]
    early = [dict(guide="flow"), dict(seed=5), dict(darkness=80), dict(opacity=40)]
    early += [dict(confine=True), dict(pens="red blue"), dict(page="A5", pen_width=2)]
    changes = [(walk | dict(style=style), True), *((c, False) for c in late)]
    changes += [*((c, True) for c in early[:5]), (dict(ink="blue"), False)]
    changes += [*((c, True) for c in early[5:]), (dict(ink="green"), True)]
    check_changes(builtin, "walk", PAGE, "stroke_draw", changes)
