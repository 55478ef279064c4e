import numpy as np
import pytest

from support import walks
from support.engine import EngineError
from support.options import picker
from support.pictures import DTYPES, noise, white

STYLES = ["solid", "time", "density", "walker", "image"]


def canvas(width, height, dtype=np.uint8):
    return np.zeros((height, width), dtype)


@pytest.mark.parametrize(
    "word, answer",
    [
        (0, [0x6627E8D5, 0xE169C58D, 0xBC57AC4C, 0x9B00DBD8]),
        (0xFFFFFFFF, [0x408F276D, 0x41C83B0E, 0xA20BC7C6, 0x6D5451FD]),
    ],
)
def test_the_reference_gives_philoxs_published_answers(word, answer):
    assert walks.philox([word] * 4, [word] * 2).tolist() == answer


def test_the_first_steps_of_seed_0_spell_philoxs_published_answer(path):
    ends = [path.run("walk", canvas(1, 1), seed=0, steps=n) for n in range(65)]
    moves = np.diff([(end.end_x, end.end_y) for end in ends], axis=0).tolist()
    bits = sum(walks.FOUR.tolist().index(move) << 2 * i for i, move in enumerate(moves))
    assert bits == 0x9B00DBD8_BC57AC4C_E169C58D_6627E8D5


def test_the_default_walk_equals_the_reference(path):
    visits, _, _, end = walks.marks((640, 481))
    result = path.run("walk", canvas(640, 481), out=1)
    assert np.array_equal(result.pixels, np.where(visits, 0, 255))
    assert (result.end_x, result.end_y, result.visited) == (*end, np.count_nonzero(visits))


@pytest.mark.parametrize("seed", range(60))
def test_random_settings_equal_the_reference(path, seed):
    pick = picker(seed)
    size = pick(1, 2, 37, 300), pick(1, 3, 211)
    steps, walkers = pick((0, 50), (1, 9), (63, 300), (64, 1), (65, 7), (4097, 20), (150001, 2))
    walk = dict(steps=steps, walkers=walkers, seed=pick(0, seed, 2**31 - 1))
    walk |= dict(directions=pick("four", "eight"), step_length=pick(1, 1, 2, 7))
    walk |= dict(start=pick("center", "random", "point"), start_x=pick(0, -9), start_y=pick(0, 300))
    walk |= dict(edge=pick("leave", "wrap", "reflect"))
    style, dtype = STYLES[seed % 4], DTYPES[seed % 3]
    visits, time, highest, end = walks.marks(size, **walk)
    darkness = {
        "solid": 1,
        "time": time / (steps * walk["step_length"]) if steps else 1,
        "density": np.log1p(visits) / np.log1p(max(visits.max(), 1)),
        "walker": highest / walkers,
    }[style] * (visits > 0)

    setup = pick({}, {"max_buffer": 20000})
    result = path.run("walk", canvas(*size, dtype), out=1, style=style, setup=setup, **walk)
    assert (result.end_x, result.end_y, result.visited) == (*end, np.count_nonzero(visits))
    # A gradient has 1024 steps.
    allowed = (
        0 if style == "solid" else 0.51 / 1023 + (0.5 / white(dtype) if dtype != np.float32 else 0)
    )
    assert np.abs(1 - result.pixels / white(dtype) - darkness).max() <= allowed


@pytest.mark.slow
def test_many_walkers_spread_as_theory_says(path):
    ends = np.array([walks.steps_of(1, walker, 1000).sum(0) for walker in range(10000)])
    assert np.abs(ends.mean(0)).max() < 1
    assert abs((ends**2).sum(1).mean() - 1000) < 50
    # The engine walks those very walks.
    options = dict(walkers=10000, steps=1000, style="walker")
    _, _, highest, _ = walks.marks((301, 301), walkers=10000, steps=1000)
    result = path.run("walk", canvas(301, 301, np.float32), out=1, **options)
    assert np.abs(1 - result.pixels - highest / 10000).max() <= 0.51 / 1023


def test_a_shorter_walk_is_the_beginning_of_a_longer_one(path):
    short, long = (
        path.run("walk", canvas(400, 400), out=1, steps=n).pixels == 0 for n in (5000, 90000)
    )
    assert (long >= short).all()
    assert long.sum() > short.sum()


@pytest.mark.parametrize("style", STYLES)
def test_crossing_walkers_give_the_same_pixels_everywhere(builtin, other_path, style):
    pixels = noise(150, 200, 4)
    options = dict(
        out=4, style=style, walkers=300, steps=3000, edge="wrap", ink="#f80", paper="#024"
    )
    expected = builtin.run("walk", pixels, **options).pixels
    groups = [{}] if other_path.device == "builtin" else [{}, {"group": 4}]
    for setup in groups:
        assert np.array_equal(
            other_path.run("walk", pixels, setup=setup, **options).pixels, expected
        )


@pytest.mark.parametrize("transparent", [False, True])
def test_the_image_style_reveals_the_layer(path, transparent):
    pixels = noise(60, 80, 3)
    seen = walks.marks((80, 60), steps=2000)[0] > 0
    options = dict(style="image", steps=2000, paper="#102030", transparent=transparent)
    result = path.run("walk", pixels, out=4, **options).pixels
    assert np.array_equal(result[seen, :3], pixels[seen])
    assert np.array_equal(result[..., 3], np.where(seen | (not transparent), 255, 0))
    assert transparent or (result[~seen, :3] == [16, 32, 48]).all()


def test_on_transparent_paper_a_gradient_fades_pure_ink(path):
    options = dict(style="time", steps=5000, transparent=True, ink="#336699")
    result = path.run("walk", noise(90, 90, 3), out=4, edge="wrap", **options).pixels
    assert (result[..., :3] == [0x33, 0x66, 0x99]).all()
    time = walks.marks((90, 90), edge="wrap", steps=5000)[1]
    assert np.abs(result[..., 3] - time / 5000 * 255).max() <= 0.7


def test_a_selection_is_the_canvas(path):
    result = path.run("walk", canvas(200, 200), out=1, area=(120, 30, 50, 40), steps=999)
    assert np.array_equal(result.pixels == 0, walks.marks((50, 40), steps=999)[0] > 0)


def test_progress_rises_to_the_end(builtin):
    progress = builtin.run("walk", canvas(64, 64), out=1, steps=3e7, edge="wrap").progress
    assert len(progress) > 4
    assert progress == sorted(progress)
    assert progress[-1] == pytest.approx(1)


def test_cancel_stops_the_longest_walk(path):
    with pytest.raises(EngineError, match="Cancelled") as cancelled:
        path.run("walk", canvas(64, 64), steps=1e11, edge="wrap", setup={"cancel_after": 0.01})
    assert cancelled.value.reply.progress[-1] < 0.5


@pytest.mark.slow
def test_steps_past_32_bits_continue_the_same_walk(builtin):
    """The last block's steps lead from the end of one walk to the end of the other."""
    steps = 2**32 + 640
    before, after = (builtin.run("walk", canvas(1, 1), steps=n) for n in (steps, steps + 64))
    words = walks.philox((steps // 64, 0, 0, 0), (1, 0))
    moved = walks.FOUR[(words[:, None] >> np.arange(0, 32, 2)) & 3].sum((0, 1))
    assert [after.end_x - before.end_x, after.end_y - before.end_y] == moved.tolist()


@pytest.mark.slow
def test_visits_and_times_past_32_bits(path):
    """With steps of 1000 pixels, a small canvas sees only those to and from its centre."""
    steps = 4_400_000
    places = np.vstack([[0, 0], walks.steps_of(1, 0, steps)]).cumsum(0)
    at_center, at_right = ((places == place).all(1) for place in ([0, 0], [1, 0]))
    crossings = (at_center[:-1] & at_right[1:]).sum() + (at_right[:-1] & at_center[1:]).sum()
    assert crossings > 0

    def darkness(style):
        options = dict(out=1, steps=steps, step_length=1000, style=style)
        return 1 - path.run("walk", canvas(21, 21, np.float32), **options).pixels

    expected = np.log1p(crossings) / np.log1p(at_center.sum())
    assert darkness("density")[10, 15] == pytest.approx(expected, abs=1e-3)
    assert darkness("time")[10, 10] == pytest.approx(
        np.flatnonzero(at_center)[-1] / steps, abs=1e-3
    )


@pytest.mark.parametrize(
    "options, message",
    [
        (dict(steps=1e9, walkers=101), "101000000000, and the limit is 1e11"),
        (dict(steps=1e9, walkers=11, step_length=10), "the limit is 1e11"),
        (dict(steps=1e11 + 1), "from 0 to 100000000000"),
        (dict(steps=10.5), "must be a whole number"),
        (dict(walkers=1.5), "whole numbers"),
        (dict(style="time", gradient="Nope"), "no gradient named 'Nope'"),
    ],
)
def test_an_impossible_walk_is_refused(builtin, options, message):
    with pytest.raises(EngineError, match=message):
        builtin.run("walk", canvas(4, 4), **options)


@pytest.mark.parametrize("style", ["solid", "density"])
@pytest.mark.parametrize("dtype", [np.uint8, np.uint16, np.float32])
def test_visited_leaves_out_what_the_selection_hides(path, dtype, style):
    mask = noise(70, 301, 1, dtype) * (noise(70, 301, seed=2) > 100)
    marked = walks.marks((301, 70), steps=30000, edge="wrap")[0] > 0
    result = path.run("walk", mask, mask=mask, steps=30000, edge="wrap", style=style)
    assert result.visited == (marked & (mask > 0)).sum() < marked.sum()
