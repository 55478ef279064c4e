"""Whatever goes wrong, the image is either finished or untouched."""

import os

import numpy as np
import pytest

from support import walks
from support.faults import believe_slow, faulty, without_library
from support.gimp import Gimp, GimpError
from support.pictures import noise
from support.processes import kill_when_busy

PICTURE = noise(200, 300, 3)
# Work enough for `auto` to think of a GPU on any processor, most of which is off the canvas.
HEAVY = dict(steps=3e8 * os.cpu_count(), start="point", start_x=10**9)


def assert_untouched(gimp, image, layer):
    assert gimp.layers(image) == [layer]
    assert not gimp.image_is_dirty(image)
    assert not gimp.drawable_has_alpha(layer)
    assert np.array_equal(gimp.pixels(layer), PICTURE)


def clean_image(gimp):
    image, layer = gimp.open(PICTURE)
    gimp.image_clean_all(image)
    return image, layer


def test_without_opencl_the_filters_are_there_and_run(tmp_path):
    with Gimp(tmp_path, **without_library(tmp_path)) as gimp:
        image, layer = clean_image(gimp)
        with pytest.raises(GimpError, match="'gpu'.*library cannot be loaded"):
            gimp.run("walk", image, layer, device="gpu")
        assert_untouched(gimp, image, layer)
        result = gimp.run("walk", image, layer)
        assert (result.device, result.visited) == (
            "builtin",
            np.count_nonzero(walks.marks((300, 200))[0]),
        )


def test_a_device_lost_in_mid_image(tmp_path):
    believe_slow(tmp_path, "walk")
    # A trial takes one launch.
    with Gimp(tmp_path, TESSERA_MAX_BUFFER=40000, **faulty(tmp_path, "lost", 5)) as gimp:
        image, layer = clean_image(gimp)
        for target in ("new-layer", "replace"):
            with pytest.raises(GimpError, match="Faulty GPU failed"):
                gimp.run("sobel", image, layer, device="gpu", target=target)
            assert_untouched(gimp, image, layer)
        result = gimp.run("walk", image, layer, **HEAVY)
        assert result.device == "builtin"
        assert (gimp.pixels(result.layer) == 255).all()
    assert gimp.log.read_text().count("Tessera used 'builtin' instead") == 1


@pytest.mark.parametrize("fault", ["crash-listing", "thread-compiling"])
def test_the_plug_in_outlives_its_driver(tmp_path, fault):
    believe_slow(tmp_path, "walk")
    with Gimp(tmp_path, **faulty(tmp_path, fault)) as gimp:
        for _ in range(2):
            assert gimp.run("walk", *clean_image(gimp), **HEAVY).device == "builtin"
    assert gimp.log.read_text().count("crashed") == 1


@pytest.mark.parametrize(
    "options", [{}, {"target": "replace"}, {"target": "replace", "transparent": True}]
)
def test_a_plug_in_killed_in_mid_run_changes_nothing(gimp, options):
    """GIMP's Cancel does just this."""
    image, layer = clean_image(gimp)
    walk = dict(device="builtin", steps=1e11, edge="wrap")
    gimp.send(gimp.filter_code("walk", image, layer, **walk, **options))
    kill_when_busy(gimp)
    with pytest.raises(GimpError):
        gimp.receive()
    assert_untouched(gimp, image, layer)
    assert "undo" not in gimp.log.read_text().lower()


def test_a_plug_in_killed_while_it_writes_a_descriptor_leaves_the_old_one(gimp, tmp_path):
    (tmp_path / "d.csv").write_text("old")
    picture = gimp.open(noise(1500, 1500))
    gimp.send(gimp.filter_code("hog", *picture, cell=2, descriptor_file=tmp_path / "d.csv"))
    kill_when_busy(gimp)
    with pytest.raises(GimpError):
        gimp.receive()
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("d.csv", "old")]
