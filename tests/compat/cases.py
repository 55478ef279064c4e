"""What the first release, commit 8d40efa, was asked to do.

record.py keeps its answers in format-1/, and the tests ask today's build the same.
"""

import hashlib
import re
import shutil
from pathlib import Path

import numpy as np

from support import pictures

RECORDED = Path(__file__).with_name("format-1")
PICTURE = RECORDED / "scans" / "a.png"

SKIN = "#c8a08c"
CALLS = [
    ("sobel", {}),
    ("sobel", dict(output="x", operator="scharr", channels="each", border="wrap", gain=0.7)),
    ("sobel", dict(output="y", operator="prewitt", border="black", invert=True)),
    ("sobel", dict(output="direction", channels="strongest", normalize=True, smooth=1.3)),
    ("sobel", dict(output="line-art", low=20, high=90, ink="#102080", border="reflect")),
    ("sobel", dict(output="thin-lines", smooth=1, low=20, high=60)),
    ("hog", {}),
    ("hog", dict(output="orientation", signed=True, sqrt=True)),
    ("hog", dict(output="glyphs", cell=12, bins=6, interpolate=True)),
    ("count", dict(color=SKIN, tolerance=40)),
    ("count", dict(color=SKIN, match="distance", tolerance=40.5, highlight="#0080ff")),
    ("count", dict(color=SKIN, match="ciede2000", tolerance=12, pixels_per_cm=37.5)),
    ("count", dict(match="rgb-range", color="#402010", color_to=SKIN)),
    ("count", dict(match="hsv-range", hue_from=350, hue_to=30, saturation_from=20, value_to=90)),
    ("palette", dict(top=5)),
    ("palette", dict(colors=f"{SKIN} black rgb(200, 200, 190)", tolerance=-1, match="distance")),
    ("walk", dict(steps=3000, seed=7, edge="wrap")),
    ("walk", dict(steps=500, walkers=9, style="density", start="random", directions="eight")),
    ("walk", dict(steps=900, style="time", edge="reflect", step_length=3, transparent=True)),
    ("walk", dict(steps=900, walkers=3, style="walker", start="point", start_x=9, start_y=40)),
    ("walk", dict(steps=3000, style="image", edge="wrap", paper="#203040")),
    ("resample", dict(width=50)),
    ("resample", dict(height=150, method="nearest", channels="rgba")),
    ("resample", dict(width=31, height=17, method="area", channels="gray")),
]
SOURCES = ["rgb", "gray", "deep", "selected"]
TARGETS = ["new-layer", "replace", "new-image"]

# Each is run in a folder that holds scans/.
COMMANDS = [
    f"count --color {SKIN} --tolerance 40 --csv areas.csv --out marks scans",
    "count --match hsv-range --hue-to 30 --pixels-per-cm 37.5 --csv areas.csv scans",
    f"count --color {SKIN} --tolerance 40 --resize 48x0 --convert rgba --csv areas.csv scans",
    f"palette --colors {SKIN},black --tolerance -1 --csv areas.csv scans",
    "palette --top 3 --csv areas.csv scans",
    "hog --cell 16 --output glyphs --csv angles.csv --out windows scans",
    "hog --cell 24 --bins 4 --norm l1 --descriptor-file features/.csv --csv more.csv scans",
]

# A layer for each, from the top.
LIVE_FILTERS = [
    ("edges", dict(draw="direction", operator="scharr", border="wrap", smooth=1.3, gain=0.7)),
    ("edges", dict(draw="line-art", channels="strongest", low=20, high=90, ink="#102080")),
    ("edges", dict(draw="y", invert=True, values="stored", device="builtin")),
    ("hog-glyphs", dict(cell=12, bins=6, signed=True, interpolate=True, sqrt=True)),
    ("color-match", dict(color=SKIN, match="distance", tolerance=40.5, highlight="#0080ff")),
    ("color-match", dict(match="rgb-range", color="#402010", color_to=SKIN, color_space="srgb")),
    ("color-match", dict(match="hsv-range", hue_from=350, hue_to=30, value_to=90, min_opacity=9)),
]

# Each dialog's title, what was entered in it, and the arguments that mean the same.
DIALOGS = {
    "sobel": (
        "Sobel Edges",
        {"Output": "Line art", "Smooth": 1.5, "Low threshold": 20, "Invert": True},
        dict(output="line-art", smooth=1.5, low=20, invert=True),
    ),
    "hog": (
        "HOG Gradients",
        {"Output": "Glyphs", "Cell size": 12, "Signed": True},
        dict(output="glyphs", cell=12, signed=True),
    ),
    "count": (
        "Count Color",
        {"Match by": "Distance in RGB", "Tolerance": 190},
        dict(match="distance", tolerance=190),
    ),
    "palette": ("Count Palette", {"Commonest": 40}, dict(top=40)),
    "walk": ("Random Walk", {"Seed": 77, "Steps": 900}, dict(seed=77, steps=900)),
    "resample": (
        "Resample",
        {"Width": 48, "Method": "Nearest pixel"},
        dict(width=48, method="nearest"),
    ),
}


def digest(pixels):
    return hashlib.sha256(repr(pixels.shape).encode() + pixels.tobytes()).hexdigest()[:16]


def name_of(name, options):
    return " ".join([name, *(f"{key}={value}" for key, value in options.items())])


def open_source(gimp, source):
    pixels = pictures.read(PICTURE)
    deep = pixels.astype(np.uint16) * 256 + pixels[::-1, ::-1]
    image, layer = gimp.open({"gray": pixels[..., 1], "deep": deep}.get(source, pixels))
    gimp.image_set_resolution(image, 300, 150)
    if source == "selected":
        gimp.image_select_rectangle(image, 2, 10, 5, 70, 50)
    return image, layer


def answer(gimp, name, options, turn):
    """The picture and values for two of the sources.  The calls share out those and the targets."""
    found = {}
    for n, source in enumerate(SOURCES[turn % 2 :: 2]):
        target = TARGETS[(turn + n) % 3]
        refused = (source, name) == ("selected", "resample") or (
            source == "gray" and options.get("output") in ("direction", "orientation", "colors")
        )
        if target == "replace" and refused:
            target = "new-layer"
        image, layer = open_source(gimp, source)
        result = gimp.run(name, image, layer, target=target, device="builtin", **options)
        # Script-Fu prints ten digits in GIMP 3, and fewer in 2.10.
        values = re.sub(r"[\d.]+(e-\d+)?\b(?=[],])", rounded, repr(list(vars(result).values())[2:]))
        picture = f"{digest(gimp.pixels(result.layer))} at {gimp.offsets(result.layer)}"
        found[f"{source}, {target}"] = f"{picture} {values}"
    return found


def rounded(number):
    return f"{float(number[0]):.6g}"


def copy_scans(folder):
    shutil.copytree(RECORDED / "scans", folder / "scans")
    return folder


def shown_alone(gimp, image):
    """What each layer looks like through its live filter.  Colour under alpha 0 is not seen."""
    layers, digests = gimp.layers(image), []
    for layer in layers:
        for other in layers:
            gimp.item_set_visible(other, other == layer)
        pixels = gimp.pixels(gimp.layer_new_from_visible(image, image, "visible"))
        assert pixels[..., 3].any()
        digests.append(digest(pixels * (pixels[..., 3:] > 0)))
    return digests


def options_of(tessera, name):
    """The options that the command takes for a filter."""
    return re.findall(
        r" (--[-\w]+)", tessera(name, "--?").stderr.split("It has:")[1].split("\n")[0]
    )
