"""What the second release, 1.1.0 of commit 33344d6, was asked to do.

record_2.py keeps its answers in format-2/, and the tests ask today's build the same.
"""

import shutil
from pathlib import Path

RECORDED = Path(__file__).with_name("format-2")
# Discs on a ground that is lit from one side, at 254 ppi.
PICTURE = RECORDED / "scans" / "discs.png"
# Noise.  Otsu's threshold divides it, so it tells that threshold from the automatic one.
NOISE = RECORDED / "noise.png"

CALLS = [
    ("sobel", dict(output="line-art", backdrop="paper")),
    ("hog", dict(output="glyphs", ink="#204080", gain=2, backdrop="paper")),
    ("count", dict(match="threshold", threshold="otsu", pixel_size="0.5mm", unit="mm")),
    ("count", dict(match="threshold", threshold="yen", measure="chroma", pixels_per_cm=40)),
    ("count", dict(match="level-range", measure="dab", level_from=0.2, pixel_size="2cm/30")),
    (
        "count",
        dict(
            match="hsv-range",
            hue_to=40,
            within="match=threshold threshold=triangle smooth=1 flatten=15",
            unit="px",
        ),
    ),
    ("palette", dict(colors="skin=#c8a08c dark=black", tolerance=-1, pixel_size="3um", unit="um")),
    ("objects", dict(threshold="otsu", unit="px")),
    ("objects", dict(threshold="otsu", smooth=1, split=True, output="colors", pixel_size="1mm")),
    ("objects", dict(match="level-range", level_to=90, fill_holes=True, output="mask", unit="px")),
    ("walk", dict(steps=40, walkers=60, directions="free", start="random", width=2.5, opacity=60)),
    ("walk", dict(steps=30, walkers=200, directions="free", start="random", guide="flow", seed=4)),
]

# Each is run in a folder that holds scans/ and disc.png.  After it come the options that the
# changelog asks for, so that it means today what it meant then.
BY_OTSU, BY_RESOLUTION = "--threshold otsu", "--pixel-size resolution"
MANY_COLORS = ",".join(f"#{n:02x}{n:02x}{n:02x}" for n in range(0, 256, 2))
COMMANDS = [
    (
        "objects --split --csv objects.csv --summary-csv pictures.csv --labels-file .npy"
        " --out checks scans",
        f"{BY_OTSU} {BY_RESOLUTION}",
    ),
    (
        "objects --min-size 5000 --unit px --csv objects.csv --summary-csv pictures.csv scans",
        BY_OTSU,
    ),
    ("count --match threshold --pixel-size 0.1mm --csv areas.csv scans", BY_OTSU),
    ("count --color #c8a08c --tolerance 40 --csv areas.csv --out marks scans", BY_RESOLUTION),
    (
        "count --match level-range --level-from 99 --band 2 --unit px --csv areas.csv scans",
        BY_RESOLUTION,
    ),
    (
        f"palette --colors {MANY_COLORS} --tolerance -1 --unit px --csv grays.csv scans",
        BY_RESOLUTION,
    ),
    ("palette --top 3 --unit px --csv areas.csv scans", BY_RESOLUTION),
    ("find --example-file disc.png --csv hits.csv --summary-csv found.csv scans", "--most 1000"),
    ("hog --cell 16 --descriptor-file features/.npy --csv angles.csv scans", ""),
]

LIVE_FILTERS = [
    ("edges", dict(draw="line-art", low=20, high=90, backdrop="paper")),
    ("hog-glyphs", dict(cell=12, ink="#204080", gain=2, backdrop="picture")),
    ("color-match", dict(color="#c8a08c", tolerance=40, backdrop="picture")),
    ("line-art", dict(strength=60, weight=1, ink="#102080")),
]

# Each dialog's title, what was entered in it, and today's arguments that mean the same.  The
# settings were saved as a preset, and then used.
DIALOGS = {
    "objects": (
        "Count Objects",
        {"Least size": 3, "Part": "match=threshold side=below"},
        dict(min_size=3, threshold="otsu", part="match=threshold threshold=otsu side=below"),
    ),
    "count": (
        "Count Color",
        {"Match by": "Automatic threshold", "Pixel size": "2mm"},
        dict(match="threshold", threshold="otsu"),
    ),
    "ink": ("Line Art", {"Strength": 70}, dict(strength=70)),
}

# Set Scale made 10 pixels one centimetre.  The picture was then scaled to twice its size.
SCALED_AREA = 160 * 120 / 10**2


def copy_scans(folder):
    shutil.copytree(RECORDED / "scans", folder / "scans")
    shutil.copy(RECORDED / "disc.png", folder)
    return folder
