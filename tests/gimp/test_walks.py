"""A walk's frames and its path, in GIMP and in a batch."""

import numpy as np
import pytest
from PIL import Image

from support import pictures, walks
from support.gimp import Code
from support.strokes import read_svg

GROWING = [
    dict(style="density", steps=4000, walkers=3, edge="wrap"),
    dict(style="density", directions="free", steps=90, walkers=4, width=2.5, edge="reflect"),
    dict(
        guide="flow", directions="free", start="random", lift=True, walkers=900, steps=9, opacity=50
    ),
]


def small_photograph():
    return np.ascontiguousarray(pictures.photograph()[::6, ::6])


@pytest.mark.parametrize(
    "options, target", [*zip(GROWING, ["new-layer", "new-image", "new-layer"], strict=True)]
)
def test_frames_are_layers_that_grow_into_the_still(gimp, builtin, options, target):
    pixels = small_photograph()
    image, layer = gimp.open(pixels)
    last = gimp.run(
        "walk", image, layer, device="builtin", target=target, frames=4, **options
    ).layer
    layers = gimp.layers(gimp.item_get_image(last))
    assert list(layers[4:]) == ([layer] if target == "new-layer" else []) and layers[0] == last
    assert gimp.item_get_name(layers[3]) == "Random Walk, seed 1, 1 (60ms)(replace)"
    assert gimp.item_get_name(layers[0]) == "Random Walk, seed 1, 4 (2000ms)(replace)"
    frames = np.array([gimp.pixels(each)[..., :3] for each in layers[3::-1]]).astype(int)
    np.testing.assert_array_equal(frames[-1], builtin.run("walk", pixels, out=3, **options).pixels)
    # These colours only ever get darker, so none was scaled to its own frame.
    assert (np.diff(frames, axis=0) <= 0).all() and (np.diff(frames.sum((1, 2, 3))) < 0).all()


def test_a_frame_shows_its_share_of_every_walkers_steps(gimp, builtin):
    pixels, walk = small_photograph(), dict(directions="free", start="random", walkers=5, width=3)
    result = gimp.run("walk", *gimp.open(pixels), target="new-image", frames=3, steps=31, **walk)
    image = gimp.item_get_image(result.layer)
    for layer, steps in zip(gimp.layers(image), (31, 20, 10), strict=True):
        expected = builtin.run("walk", pixels, out=3, steps=steps, **walk).pixels
        np.testing.assert_array_equal(gimp.pixels(layer)[..., :3], expected)


def test_the_path_lies_on_the_walk_and_the_svg_has_the_images_print_size(gimp):
    image, layer = gimp.open(np.zeros((80, 100), np.uint8))
    gimp.layer_set_offsets(layer, 7, 3)
    gimp.image_set_resolution(image, 50, 50)
    walk, svg = dict(steps=12, walkers=2, directions="eight"), gimp.new_path(".svg")
    gimp.run("walk", image, layer, path=True, svg_file=svg, target="none", **walk)
    assert read_svg(svg)[0].get("width") == "50.8mm"
    kind = "path" if gimp.three else "vectors"
    path = gimp.call(f"gimp-image-get-{kind}-by-name", image, "Random Walk, seed 1")
    path = np.ravel(path)[0].item()
    for stroke, expected in enumerate(walks.paths((100, 80), **walk), 1):
        returned = gimp.call(f"gimp-{kind}-stroke-get-points", path, stroke)
        anchors = np.reshape(returned[-2], (-1, 3, 2))[:, 1]
        np.testing.assert_array_equal(anchors, expected + (7.5, 3.5))


def test_a_batch_numbers_the_frames_and_completes_them(tessera, tmp_path, builtin):
    pixels = small_photograph()
    pictures.write(tmp_path / "a.png", pixels)
    words = "walk --steps 900 --width 2 --frames 3 --svg-file .svg --out out a.png".split()
    assert tessera(*words).returncode == 0
    files = sorted((tmp_path / "out").glob("a*"))
    assert [file.name for file in files] == ["a-0001.png", "a-0002.png", "a-0003.png", "a.svg"]
    for file, steps in zip(files, (300, 600, 900), strict=False):
        expected = builtin.run("walk", pixels, out=3, steps=steps, width=2).pixels
        np.testing.assert_array_equal(pictures.read(file), expected)

    second = files[1].read_bytes()
    files[1].unlink()
    assert tessera(*words).returncode == 0 and files[1].read_bytes() == second
    files[2].unlink()
    refused = tessera(*words, "--seed", "2")
    assert "Conflict" in refused.stderr and files[1].read_bytes() == second


def test_gimp_exports_the_frames_as_an_animation(gimp):
    result = gimp.run(
        "walk", *gimp.open(small_photograph()), target="new-image", frames=5, steps=900
    )
    image, gif = gimp.item_get_image(result.layer), gimp.new_path(".gif")
    mode = Code("RUN-NONINTERACTIVE")
    gimp.image_convert_grayscale(image)
    if gimp.three:
        where = f'#:run-mode {mode} #:image {image} #:file "{gif}"'
        gimp.eval(f"(file-gif-export {where} #:as-animation TRUE)")
    else:
        gimp.call("file-gif-save", mode, image, result.layer, gif, gif, 0, 1, 100, 0)
    with Image.open(gif) as animation:
        assert (animation.n_frames, animation.info["duration"]) == (5, 60)


def test_the_ink_of_a_guided_walk_grows_evenly(tessera, tmp_path):
    pictures.write(tmp_path / "a.png", pictures.photograph()[::2, ::2])
    assert tessera(*"walk --preset portrait --frames 12 --out out a.png".split()).returncode == 0
    ink = [(255 - pictures.read(file)).mean() for file in sorted(tmp_path.glob("out/a-*.png"))]
    shares = np.diff([0, *ink]) / ink[-1]
    assert len(shares) == 12 and 0.5 / 12 < shares.min() and shares.max() < 1.6 / 12
