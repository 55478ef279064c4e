"""Find Similar, with an example."""

import itertools

import cv2
import numpy as np
import pytest

from support.engine import EngineError
from support.finding import coins, nearest, paste, rows_of, scene, thing
from support.pictures import deepen, noise, photograph, white, write

PAIRS = np.array([*itertools.combinations(range(8), 2)])


def selecting(pixels, box):
    mask = np.zeros(pixels.shape[:2], pixels.dtype)
    mask[box[1] : box[1] + box[3], box[0] : box[0] + box[2]] = white(pixels.dtype)
    return dict(mask=mask, area=box)


@pytest.fixture
def example(tmp_path):
    return write(tmp_path / "example.png", thing())


@pytest.fixture
def table(tmp_path):
    return tmp_path / "hits.csv"


@pytest.mark.slow
# The largest coin is 1.6 times the smallest, which shows when no margin softens it.
@pytest.mark.parametrize("margin, largest", [(0, 1.6), (1, "auto"), (4, "auto")])
def test_from_any_coin_the_best_24_hits_are_the_24_coins(builtin, margin, largest):
    pixels, boxes = coins()
    middles = np.array([(x + w / 2, y + h / 2) for x, y, w, h in boxes])
    assert len(boxes) == 24
    for x, y, w, h in boxes:
        box = (x - margin, y - margin, w + 2 * margin, h + 2 * margin)
        found = builtin.run(
            "find", pixels, min_score=0, most=24, max_scale=largest, **selecting(pixels, box)
        )
        assert (found.xs[0], found.ys[0]) == (x + w / 2, y + h / 2)
        assert found.scores[0] > 0.9999
        assert nearest(found, middles)[1].max() < 15, box


def test_copies_are_found_at_other_sizes_and_brightness(path, example, table):
    copies = [(100, 120, 1, 1, 0), (333, 205, 0.82, 0.4, 0), (611, 431, 1.22, 1, 40)]
    copies += [(850, 650, 0.9, 0.5, 110), (200, 600, 1.1, 0.15, 10), (43, 711, 1, 1, 0)]
    pixels = scene()
    for x, y, scale, gain, offset in copies:
        paste(pixels, thing(), x, y, scale, 0, gain, offset)
    found = path.run("find", pixels, example_file=example, csv=table)
    which, distances = nearest(found, np.array(copies)[:, :2])
    assert found.found == len(copies) and distances.max() < 8
    rows = rows_of(table)
    assert [row["hit"] for row in rows] == [1, 2, 3, 4, 5, 6]
    assert [row["score"] for row in rows] == found.scores == sorted(found.scores, reverse=True)
    for i, (_, _, scale, *_) in zip(which, copies, strict=True):
        assert rows[i]["scale"] == pytest.approx(scale, rel=0.1)
        assert rows[i]["width"] == pytest.approx(84 * scale, rel=0.1)


@pytest.mark.parametrize("seed", range(3))
def test_turned_copies_are_found_only_if_asked_for(path, example, table, seed):
    random = np.random.default_rng(seed)
    places = np.array([*itertools.product([100, 300, 500], [100, 290])])
    places += random.integers(-15, 15, places.shape)
    angles, pixels = random.uniform(35, 325, len(places)), scene(600, 400)
    for (x, y), angle in zip(places, angles, strict=True):
        paste(pixels, thing(), x, y, random.uniform(0.8, 1.25), angle, random.uniform(0.5, 1.1))
    assert path.run("find", pixels, example_file=example).found == 0
    found = path.run("find", pixels, example_file=example, rotate=True, csv=table)
    which, distances = nearest(found, places)
    assert found.found == len(places) and distances.max() < 9
    assert abs(np.array([rows_of(table)[i]["angle"] for i in which]) - angles).max() < 12


@pytest.mark.parametrize("rotate", [False, True])
def test_pictures_without_the_thing_give_no_hits(builtin, example, rotate):
    ramp = np.tile(np.linspace(0, 255, 300).astype(np.uint8), (200, 1))
    for pixels in [photograph(), coins()[0], noise(200, 300, 3), noise(200, 300) >> 6, ramp]:
        assert builtin.run("find", pixels, example_file=example, rotate=rotate).found == 0


def test_flat_areas_score_nothing(path, example):
    for pixels in [np.full((200, 200), 90, np.uint8), 90 + (noise(200, 200) >> 7)]:
        found = path.run("find", pixels, example_file=example, min_score=-1)
        assert found.found > 3 and max(found.scores) < 0.1


@pytest.mark.parametrize("dtype, gain", [(np.uint16, 1), (np.uint16, 1 / 200), (np.float32, 4000)])
@pytest.mark.parametrize("gray", [False, True])
def test_the_range_that_a_deep_picture_uses_does_not_matter(path, example, gray, dtype, gain):
    pixels = paste(scene(400, 300), thing(), 222, 133)
    pixels = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY) if gray else pixels
    plain = path.run("find", pixels, example_file=example)
    deep = path.run("find", (deepen(pixels, dtype) * gain).astype(dtype), example_file=example)
    assert (deep.xs, deep.ys, deep.found) == (plain.xs, plain.ys, 1)
    assert deep.scores == pytest.approx(plain.scores, abs=0.01)


@pytest.mark.parametrize("ink", [0, 255])
def test_symbols_on_transparency_are_found_whatever_lies_hidden(path, ink):
    alpha = np.zeros((120, 400), np.uint8)
    cv2.putText(alpha, "A B A Z A", (10, 80), cv2.FONT_HERSHEY_DUPLEX, 2, 255, 4, cv2.LINE_AA)
    pixels = np.dstack([np.where(alpha > 0, ink, noise(120, 400)), alpha])
    found = path.run("find", pixels, **selecting(pixels, (6, 32, 48, 54)))
    assert found.found == 3 and min(found.scores) > 0.8


@pytest.mark.parametrize("side", [12, 30, 450])
def test_small_and_large_examples(path, side):
    copy = cv2.resize(thing(), (side, side), interpolation=cv2.INTER_AREA)
    pixels = np.full((side + 40, 2 * side + 77, 3), 200, np.uint8)
    for left in (20, side + 57):
        pixels[20 : 20 + side, left : left + side] = copy
    found = path.run("find", pixels, **selecting(pixels, (20, 20, side, side)))
    assert found.xs == pytest.approx([20 + side / 2, 57 + 1.5 * side], abs=side / 15 + 1)


def sides(row):
    """For each side of a hit's box, n and d such that n . point <= d inside."""
    turns = np.radians(np.array([0, 90, 180, 270]) - row["angle"])
    normals = np.stack([np.cos(turns), np.sin(turns)], 1)
    return normals, normals @ (row["x"], row["y"]) + row["scale"] * np.array([42, 50, 42, 50])


def overlaps(a, b, most):
    """The corners of what they share are the crossings of two sides that lie within all eight."""
    if np.hypot(a["x"] - b["x"], a["y"] - b["y"]) > 66 * (a["scale"] + b["scale"]):
        return False
    normals, distances = map(np.concatenate, zip(sides(a), sides(b), strict=True))
    pairs = PAIRS[abs(np.linalg.det(normals[PAIRS])) > 1e-6]
    crossings = np.linalg.solve(normals[pairs], distances[pairs][..., None])[..., 0]
    corners = crossings[(crossings @ normals.T <= distances + 1e-6).all(1)].astype(np.float32)
    common = cv2.contourArea(cv2.convexHull(corners)) if len(corners) > 2 else 0
    areas = [8400 * row["scale"] ** 2 for row in (a, b)]
    return common > most * (sum(areas) - common) or common > 0.9 * min(areas)


@pytest.mark.parametrize("rotate, overlap", [(False, 0.3), (True, 0.3), (True, 0), (False, 0.6)])
def test_a_hit_is_dropped_only_if_it_overlaps_a_better_one(
    builtin, example, tmp_path, rotate, overlap
):
    def search(name, **options):
        options |= dict(example_file=example, rotate=rotate, min_score=0.2, most=100000)
        builtin.run("find", photograph(), csv=tmp_path / name, **options)
        return rows_of(tmp_path / name)

    kept = []
    for row in search("all.csv", overlap=1):
        if not any(overlaps(row, other, overlap) for other in kept):
            kept.append(row)
    hits = search("few.csv", overlap=overlap)
    assert len(kept) > 5
    assert [(row["x"], row["y"]) for row in hits] == [(row["x"], row["y"]) for row in kept]


def test_a_higher_score_or_a_limit_only_cuts_the_list_short(builtin, example):
    every = builtin.run("find", photograph(), example_file=example, min_score=0)
    some = builtin.run("find", photograph(), example_file=example, min_score=0.2)
    three = builtin.run("find", photograph(), example_file=example, min_score=0, most=3)
    assert 0 < some.found == sum(score >= 0.2 for score in every.scores) < every.found
    assert some.xs == every.xs[: some.found] and three.xs == every.xs[:3]
    assert every.notices == [] and "more hits than these 3" in three.notices[0]


def test_with_an_example_file_the_selection_says_where_to_look(path, example):
    pixels = scene(600, 300)
    for x in (100, 300, 500):
        paste(pixels, thing(), x, 150)
    selection = selecting(pixels, (30, 40, 550, 230))
    selection["mask"][:, 250:350] = 0
    found = path.run("find", pixels, example_file=example, **selection)
    assert sorted(found.xs) == pytest.approx([100, 500], abs=5)


def test_boxes_are_drawn_where_the_table_says(path, example, table):
    pixels = paste(scene(400, 300), thing(), 222, 133)
    drawn = path.run("find", pixels, example_file=example, csv=table, highlight="red", out=4).pixels
    [row] = rows_of(table)
    box = tuple(row[name] for name in ("left", "top", "width", "height"))
    assert cv2.boundingRect(drawn[..., 3].copy()) == box
    assert drawn[133, int(row["left"])].tolist() == [255, 0, 0, 255]
    assert drawn[133, 222, 3] == 0 and (drawn == 255).all(2).any()


@pytest.mark.parametrize(
    "picture, options, cause",
    [
        (thing()[:11], {}, "too small: it has 84x11"),
        (np.full((50, 50), 77, np.uint8), {}, "flat"),
        (noise(12, 250), {}, "20 times as long"),
        (noise(480, 100), {}, "100x480 pixels is larger than the 509x381"),
        (thing(), dict(min_scale=2, max_scale=1), "min-scale"),
        (thing(), dict(model_file=__file__), "not both"),
    ],
)
def test_what_cannot_be_searched_for_is_refused(builtin, tmp_path, picture, options, cause):
    file = write(tmp_path / "bad.png", picture)
    with pytest.raises(EngineError, match=cause):
        builtin.run("find", photograph(), example_file=file, **options)


def test_a_missing_or_damaged_example_is_refused(builtin, example):
    with pytest.raises(EngineError, match="Select one of the things"):
        builtin.run("find", photograph())
    example.write_bytes(example.read_bytes()[:2000])
    with pytest.raises(EngineError, match="example.png' cannot be used"):
        builtin.run("find", photograph(), example_file=example)
    example.write_text("GIF89a")
    with pytest.raises(EngineError, match="example.png' cannot be used"):
        builtin.run("find", photograph(), example_file=example)
