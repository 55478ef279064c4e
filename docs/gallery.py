#!/usr/bin/env python3
"""Makes the manual's galleries with the command, from scikit-image's and generated pictures.

Usage: gallery.py TESSERA [GALLERY...]
"""

import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from PIL import Image, ImageDraw, ImageOps
from skimage import data

IMAGES = Path(__file__).parent / "images"
# The tests have the generators of pictures.
sys.path.append(str(IMAGES.parents[1] / "tests"))
THUMBNAILS = Path(__file__).parents[1] / "data" / "thumbnails"
GUTTER = 8


def picture(
    name: str, size: tuple[int, int], centre: tuple[float, float] = (0.5, 0.5)
) -> Image.Image:
    source = Image.fromarray(getattr(data, name)()).convert("RGB")
    return ImageOps.fit(source, size, Image.Resampling.LANCZOS, centering=centre)


def filtered(source: Image.Image, words: str) -> Image.Image:
    with tempfile.TemporaryDirectory() as folder:
        source.save(Path(folder, "a.png"))
        command = [sys.argv[1], *shlex.split(words), "--out", "out", "a.png"]
        subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
        return Image.open(Path(folder, "out", "a.png")).convert("RGB")


def save_sheet(name: str, tiles: list[Image.Image], columns: int, shrink: int = 1) -> None:
    width, height = (side // shrink + GUTTER for side in tiles[0].size)
    size = (columns * width - GUTTER, len(tiles) // columns * height - GUTTER)
    sheet = Image.new("RGB", size, "#b0b0b0")
    for i, tile in enumerate(tiles):
        sheet.paste(tile.reduce(shrink), (i % columns * width, i // columns * height))
    sheet.save(IMAGES / name, quality=85)


def save_thumbnail(name: str, look: Image.Image) -> None:
    thumbnail = look.resize((66, 42), Image.Resampling.LANCZOS).quantize(64)
    thumbnail.save(THUMBNAILS / f"{name}.png", optimize=True)


def automatic() -> None:
    from support import photographs

    scenes = [photographs.dish(1), photographs.beads(4), photographs.tray(1), (data.coins(), 24)]
    sources = [Image.fromarray(pixels).convert("RGB") for pixels, _ in scenes]
    found = [filtered(each, "objects --numbers=false") for each in sources]
    save_sheet(
        "automatic.jpg", [ImageOps.pad(each, (420, 340), color="white") for each in found], 4
    )


def intensities() -> None:
    from support import cells

    labels = cells.nuclei()
    dna, spots = cells.dna(labels), (cells.foci(labels) // 7).clip(0, 255).astype("uint8")
    jobs = [
        ((dna * 0, cells.marker(labels) * 2, dna), "--intensity g=green --positive g_mean>80"),
        ((dna * 0, spots, dna), "--part 'measure=green flatten=7 side=above level-from=50'"),
        (cells.merge(labels).transpose(2, 0, 1), "--grow 6"),
    ]
    tiles = [
        filtered(
            Image.merge("RGB", [Image.fromarray(band) for band in bands]),
            f"objects --preset nuclei --measure blue --numbers=false {words}",
        )
        for bands, words in jobs
    ]
    save_sheet("intensities.jpg", tiles, 3)


def regions() -> None:
    plate = Image.new("RGB", (780, 540), "#d8d8d0")
    for row in range(8):
        for column in range(12):
            x, y, pale = 30 + 60 * column, 30 + 60 * row, 240 * column // 11
            color = (240, pale, pale + 12 * (7 - row) * (column < 8))
            ImageDraw.Draw(plate).ellipse((x + 3, y + 3, x + 57, y + 57), color, "gray")
    words = "count --measure chroma --level-from 90 --backdrop picture --highlight navy"
    grid = "--region rect:30,30,720,480 --grid 8x12 --grid-shape circle --grid-fill 70"
    save_sheet("regions.jpg", [filtered(plate, f"{words} {grid}")], 1)


def ink_drawings() -> None:
    page = picture("text", (448, 172))
    tiles = [page] + [
        filtered(page, f"ink --backdrop paper --preset {p}") for p in ("ink", "pencil")
    ]
    save_sheet("ink-drawings.jpg", tiles, 3)


def ink_photos() -> None:
    looks = ["--source photo", "--preset comic", "--preset fine-pen --keep-color"]
    tiles = []
    for name in ("astronaut", "chelsea", "coffee"):
        photo = picture(name, (720, 720))
        tiles += [photo] + [filtered(photo, f"ink --backdrop paper {look}") for look in looks]
    save_sheet("ink-photos.jpg", tiles, 4, 2)


def ink_thumbnails() -> None:
    """A drawing is shown as it was on the left, and lifted on the right."""
    import numpy as np

    from support import drawings

    shape, turns = (252, 396), np.linspace(0, 8 * np.pi, 300)
    loops = np.c_[50 + 12 * turns + 40 * np.sin(turns), 126 + 70 * np.cos(turns)]
    line, sketch = (drawings.polylines(shape, [(loops + off, 9)]) for off in (0, 17))
    rules = drawings.polylines(shape, [([(0, y), (396, y)], 6) for y in range(36, 252, 60)])
    upper = np.arange(252)[:, None] / np.float32(252)
    black, blue = (25, 25, 35), (110, 170, 245)
    pages = {
        "ink": [(line, black)],
        "pencil": [(line * (0.2 + 0.6 * upper), black)],
        "blue-pencil": [(line, black), (sketch, blue)],
        "ruled-paper": [(line, black), (rules, blue)],
        "colored-ink": [(line, (210, 30, 30)), (sketch, (30, 60, 200))],
    }
    for preset, inks in pages.items():
        page = Image.fromarray(drawings.photographed(*inks, light=0.9))
        lifted = filtered(page, f"ink --preset {preset} --backdrop paper --stroke 60")
        page.paste(lifted.crop((198, 0, 396, 252)), (198, 0))
        save_thumbnail(f"ink/{preset}", page)
    for preset in ("comic", "fine-pen"):
        drawn = filtered(
            picture("astronaut", (900, 900)), f"ink --preset {preset} --backdrop paper"
        )
        save_thumbnail(f"ink/{preset}", drawn.crop((190, 110, 600, 371)))


def flats() -> None:
    from PIL import ImageChops

    from support import drawings

    lines = Image.fromarray((255 - 255 * drawings.shapes_with_gaps(3, 600, 18)[0]).astype("uint8"))
    lines = lines.convert("RGB")
    tiles = [lines, ImageChops.multiply(filtered(lines, "flats"), lines)]
    save_sheet(
        "flats.jpg",
        [*tiles, filtered(picture("astronaut", (600, 600)), "ink --source photo --flats")],
        3,
    )


# Each of the walk's presets, and the picture that it is shown on.
WALKS = {
    "portrait": "astronaut", "engraving": "chelsea", "scratchboard": "camera", "crayon": "coffee",
    "oil": "chelsea", "straw": "astronaut", "one-line": "camera", "filigree": "horse",
    "dandelion": "camera", "ribbons": "camera", "circuit": "camera", "embers": "camera",
}  # fmt: skip


def walks() -> None:
    horse = ImageOps.invert(
        ImageOps.pad(Image.fromarray(data.horse()).convert("L"), (900, 900), color=255)
    )
    tiles = []
    for preset, name in WALKS.items():
        source = Image.merge("RGBA", [horse] * 4) if name == "horse" else picture(name, (900, 900))
        tiles.append(filtered(source, f"walk --preset {preset}"))
        middle = tiles[-1].crop(
            (136, 40, 764, 440)
            if name in ("astronaut", "camera") and len(tiles) < 8
            else (57, 200, 843, 700)
        )
        save_thumbnail(f"walk/{preset}", middle)
    save_sheet("walks.jpg", tiles, 3, 2)


def plots() -> None:
    from support.strokes import render_svg

    tiles = []
    for words in [
        "--preset portrait --pen-width 0.3",
        "--preset crayon --pen-width 0.4 --pens 'burlywood orangered slategray black'",
    ]:
        with tempfile.TemporaryDirectory() as folder:
            svg = Path(folder, "a.svg")
            source = picture("astronaut", (724, 1024), (0.35, 0.5))
            filtered(source, f"walk {words} --page A4 --svg-file {svg}")
            tiles.append(Image.fromarray(render_svg(svg, (1260, 1782)).astype("uint8")))
    save_sheet("plots.jpg", tiles, 2, 3)


def overview() -> None:
    jobs = {
        "coins": "objects --flatten 100 --smooth 1 --fill-holes --min-size 100",
        "immunohistochemistry": "count --preset dab --backdrop picture",
        "chelsea": "ink --preset comic --backdrop paper",
        "astronaut": "walk --preset portrait",
        "camera": "hog --output glyphs --cell 16 --backdrop picture",
    }
    # Drawings gain from being made larger, but numbers and glyphs must stay legible.
    size, factors = (384, 303), {"chelsea": 3, "astronaut": 3}
    tiles = []
    for name, words in jobs.items():
        factor = factors.get(name, 1)
        source = picture(name, (size[0] * factor, size[1] * factor), (0.5, 0.1))
        tiles.append(filtered(source, words).reduce(factor))
    save_sheet("overview.jpg", tiles, len(tiles))


GALLERIES: dict[str, Callable[[], None]] = {
    "overview": overview,
    "automatic": automatic,
    "regions": regions,
    "intensities": intensities,
    "ink-drawings": ink_drawings,
    "ink-photos": ink_photos,
    "ink-thumbnails": ink_thumbnails,
    "flats": flats,
    "walks": walks,
    "plots": plots,
}

if __name__ == "__main__":
    for gallery in sys.argv[2:] or GALLERIES:
        GALLERIES[gallery]()
