"""Find Similar as a detector, against OpenCV's."""

import cv2
import numpy as np
import pytest

from support.engine import EngineError
from support.finding import rows_of
from support.opencv_hog import detector, for_opencv, needs_opencv_hog, save_people_detector
from support.pictures import photograph

pytestmark = needs_opencv_hog

EVERY_WINDOW = dict(min_score=-1000, overlap=1, most=100000)


@pytest.fixture
def people(tmp_path):
    return save_people_detector(tmp_path)


def scores_of(hog, pixels):
    places, scores = hog.detect(for_opencv(pixels), hitThreshold=-1000, winStride=(8, 8))
    return np.array(places) + np.array(hog.winSize) / 2, np.ravel(scores)


def assert_like_detect(found, places, scores):
    order = np.lexsort([found.xs, found.ys])
    np.testing.assert_allclose(np.array([found.xs, found.ys]).T[order], places, atol=0.011)
    return abs(np.array(found.scores)[order] - scores)


@pytest.mark.parametrize("setup", [{}, {"max_buffer": 800000}])
@pytest.mark.parametrize("gray", [False, True])
def test_scores_are_those_of_detect(path, people, gray, setup):
    pixels = photograph(gray=gray)
    found = path.run(
        "find", pixels, model_file=people, min_scale=1, max_scale=1, setup=setup, **EVERY_WINDOW
    )
    assert assert_like_detect(found, *scores_of(detector(people), pixels)).max() < 1e-4


@pytest.mark.parametrize("scale", [0.7, 1.05, 1.05**19])
def test_other_scales_are_those_of_opencvs_pyramid(path, people, scale):
    pixels, size = photograph(), np.rint(np.array([509, 381]) / scale).astype(int)
    level = cv2.resize(pixels, size, interpolation=cv2.INTER_LINEAR_EXACT)
    places, scores = scores_of(detector(people), level)
    found = path.run(
        "find", pixels, model_file=people, min_scale=scale, max_scale=scale, **EVERY_WINDOW
    )
    assert assert_like_detect(found, places * [509, 381] / size, scores).max() < 1e-3


def test_a_model_searches_all_larger_sizes(builtin, people, tmp_path):
    builtin.run("find", photograph(), model_file=people, csv=tmp_path / "t.csv", **EVERY_WINDOW)
    scales = sorted({row["scale"] for row in rows_of(tmp_path / "t.csv")})
    assert scales == pytest.approx(1.05 ** np.arange(-4, 23), abs=1e-4)


@pytest.mark.parametrize(
    "size, dtype, shape, sqrt",
    [
        ((16, 16), "<f8", (-1,), False),
        ((96, 40), ">f4", (-1, 1), True),
        ((24, 56), "f4", (1, -1), True),
    ],
)
def test_any_window_and_any_vector_of_floats(path, tmp_path, size, dtype, shape, sqrt):
    weights = 36 * (size[0] // 8 - 1) * (size[1] // 8 - 1)
    model, pixels = tmp_path / "m.npy", photograph()[:150, :333]
    np.save(
        model, np.random.default_rng(1).normal(0, 0.1, weights + 1).astype(dtype).reshape(shape)
    )
    options = dict(window="{}x{}".format(*size), sqrt=sqrt, min_scale=1, max_scale=1)
    found = path.run("find", pixels, model_file=model, **options, **EVERY_WINDOW)
    assert assert_like_detect(found, *scores_of(detector(model, size, sqrt), pixels)).max() < 1e-4


@pytest.mark.parametrize(
    "array, options, cause",
    [
        (
            np.zeros(3780),
            {},
            "has 3780 numbers, and a window of 64x128 needs 3780 weights and then",
        ),
        (np.zeros(3781), dict(window="48x96"), "needs 1980"),
        (np.zeros(3781), dict(window="60x128"), "multiples of 8"),
        (np.zeros(3781), dict(window="64"), "like 64x128"),
        (np.zeros(3781, int), {}, "float32 or float64"),
        (np.zeros(3781, complex), {}, "float32 or float64"),
        (np.array([{}]), {}, "float32 or float64"),
        (np.zeros((19, 199)), {}, "single row or column"),
        (np.r_[0, np.nan, np.zeros(3779)], {}, "Number 2 .* not a number"),
        (np.zeros(3781), dict(min_scale=4), "64x128 pixels is larger than the 509x381"),
    ],
)
def test_a_wrong_model_is_refused(builtin, tmp_path, array, options, cause):
    np.save(tmp_path / "m.npy", array)
    with pytest.raises(EngineError, match=cause):
        builtin.run("find", photograph(), model_file=tmp_path / "m.npy", **options)


@pytest.mark.parametrize("length", [0, 5, 11, 12, 40, 128, 15000])
def test_a_model_that_is_cut_off_is_refused(builtin, people, length):
    people.write_bytes(people.read_bytes()[:length])
    with pytest.raises(EngineError, match="people.npy' cannot be used"):
        builtin.run("find", photograph(), model_file=people)
