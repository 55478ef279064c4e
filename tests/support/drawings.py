"""Drawings whose strokes are known, as a scanner or a phone would give them."""

import io

import cv2
import numpy as np
from PIL import Image
from scipy import ndimage

FINE = 4  # Strokes are drawn this many times as large, and then averaged.


def coverage(shape, draw):
    """How much of each pixel is inked by draw(canvas), whose pixels are FINE times as small."""
    canvas = np.zeros((shape[0] * FINE, shape[1] * FINE), np.uint8)
    draw(canvas)
    return cv2.resize(canvas, shape[::-1], interpolation=cv2.INTER_AREA) / np.float32(255)


def polylines(shape, lines):
    """The coverage of (points, width) pairs."""

    def draw(canvas):
        for points, width in lines:
            fine = np.round(np.asarray(points, float) * FINE).astype(np.int32)
            cv2.polylines(canvas, [fine], False, 255, round(width * FINE))

    return coverage(shape, draw)


def curves(shape, widths, seed=1):
    random = np.random.default_rng(seed)
    t = np.linspace(0, 1, 60)[:, None]
    lines = []
    for width in widths:
        a, b, c = random.uniform(0.04, 0.96, (3, 2)) * shape[::-1]
        lines.append(((1 - t) ** 2 * a + 2 * t * (1 - t) * b + t**2 * c, width))
    return polylines(shape, lines)


def broken_outline(gap, width, random):
    """A wavy ring around the middle of 300x300 pixels, with three gaps that wide."""
    angles = np.linspace(0, 2 * np.pi, 3000) + random.uniform(0, 7)
    radii = 110 + 10 * np.sin(3 * angles + random.uniform(0, 7))
    points = 150 + radii[:, None] * np.c_[np.cos(angles), np.sin(angles)]
    arcs = np.split(points, 3)
    ends = [(arc, np.hypot(*(arc - arc[-1]).T), np.hypot(*(arc - arc[0]).T)) for arc in arcs]
    clear = (gap + width) / 2
    return polylines((300, 300), [(arc[(a > clear) & (b > clear)], width) for arc, a, b in ends])


def clouds(shape, size, random):
    """Smooth noise with a deviation of 1."""
    coarse = random.normal(size=(shape[0] // size + 3, shape[1] // size + 3)).astype(np.float32)
    field = cv2.resize(coarse, shape[::-1], interpolation=cv2.INTER_CUBIC)
    return field / field.std()


def shadow(shape, depth=0.55):
    """The light of a lamp at one corner, with a hand's soft shadow across the page."""
    y, x = np.ogrid[0 : 1 : shape[0] * 1j, 0 : 1 : shape[1] * 1j]
    edge = 1 / (1 + np.exp(-(x + 0.4 * y - 0.8) / 0.02))
    return ((1 - 0.2 * x * y) * (1 - depth * edge)).astype(np.float32)


def as_jpeg(pixels, quality):
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "JPEG", quality=quality)
    return np.array(Image.open(file))


def photographed(*inks, light=None, paper=(238, 228, 200), grain=3, quality=85, seed=2):
    """A page with each (coverage, colour) on it.  Ink filters the light that the paper returns."""
    shape = inks[0][0].shape
    page = (shadow(shape) if light is None else light * np.ones(shape, np.float32))[..., None]
    page = page * np.float32(paper)
    for cover, color in inks:
        page = page * (1 - cover[..., None] * (1 - np.float32(color) / 255))
    page = page + np.random.default_rng(seed).standard_normal((*shape, 1), np.float32) * grain
    pixels = np.clip(page, 0, 255).round().astype(np.uint8)
    return as_jpeg(pixels, quality) if quality else pixels


def large_drawing():
    """A page of 24 megapixels with strokes of 2 to 40 pixels, and their coverage."""
    cover = cv2.resize(curves((2000, 3000), [1, 2, 3, 5, 8, 12, 20] * 8), (6000, 4000))
    return photographed((cover, (25, 25, 35))), cover


def writing(shape, random, size, width):
    def draw(canvas):
        for y in np.arange(45 * size, shape[0] - 10, 42 * size):
            text = "".join(random.choice(list("abcdefghiklmnopqrstuvwy    "), 200))
            font = cv2.FONT_HERSHEY_SCRIPT_SIMPLEX
            cv2.putText(
                canvas, text, (80, int(y * FINE)), font, size * FINE, 255, int(width * FINE)
            )

    return coverage(shape, draw)


def old_page(shape, seed):
    """Fading writing on stained paper, through which the other side shows.  Also its coverage."""
    random = np.random.default_rng(seed)
    size, width = random.uniform(1, 2), random.uniform(2, 5)
    front, back = writing(shape, random, size, width), writing(shape, random, size * 1.07, width)
    ink = np.clip(random.uniform(0.45, 0.8) + 0.12 * clouds(shape, 40, random), 0.25, 0.95)
    stains = np.clip(3 * clouds(shape, 120, random) + clouds(shape, 25, random) - 3, 0, 1)
    layers = [
        ndimage.gaussian_filter(front, random.uniform(0.6, 1.2)) * ink,
        ndimage.gaussian_filter(back[:, ::-1], random.uniform(1.5, 2.5)) * random.uniform(0.1, 0.4),
        ndimage.gaussian_filter(stains, 2) * random.uniform(0.1, 0.35),
        np.clip(0.05 + 0.02 * clouds(shape, 3, random), 0, 1),
    ]
    return photographed(*[(layer, (0, 0, 0)) for layer in layers], light=1, seed=seed), front


def f_measure(found, true):
    return 2 * np.sum(found & true) / (np.sum(found) + np.sum(true))


def divide_by_closing(pixels, width):
    """The usual recipe in OpenCV: black ink on transparency, half opaque at Otsu's level."""
    gray = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    square = cv2.getStructuringElement(cv2.MORPH_RECT, (width, width))
    paper = cv2.morphologyEx(cv2.blur(gray, (3, 3)), cv2.MORPH_CLOSE, square)
    even = cv2.divide(gray, paper, scale=255)
    level = min(cv2.threshold(even, 0, 255, cv2.THRESH_OTSU)[0], 224)
    ramp = np.clip(0.5 + (level + 0.5 - np.arange(256)) / ((255 - level) / 2), 0, 1)
    black = np.zeros_like(gray)
    return cv2.merge([black, black, black, cv2.LUT(even, np.uint8(np.round(255 * ramp)))])


def cells_with_gaps(seed, size=600, widest=12):
    """A net of wavy lines with gaps in it and at its knots, and the number of each pixel's cell."""
    random = np.random.default_rng(seed)
    y, x = np.mgrid[:size, :size] + np.array([6 * clouds((size, size), 90, random) for _ in "yx"])
    centres = (np.mgrid[:5, :5].reshape(2, -1).T + random.uniform(0.1, 0.9, (25, 2))) * size / 5
    cells = np.argmin([np.hypot(y - b, x - a) for a, b in centres], 0) + 1
    return outlined(cells, random, widest)


def shapes_with_gaps(seed, size=600, widest=12):
    """The same for outlines that hide one another, as the things in a drawing do."""
    random = np.random.default_rng(seed)
    shapes = np.ones((size, size), np.uint8)
    for number in range(2, 11):
        middle, axes = random.uniform(0.1, 0.9, 2) * size, random.uniform(0.1, 0.35, 2) * size
        box = (tuple(middle), tuple(axes), random.uniform(0, 180))
        if number % 2:
            cv2.ellipse(shapes, box, number, -1)
        else:
            cv2.fillConvexPoly(shapes, np.int32(cv2.boxPoints(box)), number)
    return outlined(shapes, random, widest)


def outlined(regions, random, widest):
    """Returns the coverage of lines between the regions, which have gaps, and the regions."""
    width = random.uniform(1.5, 4)
    sides = (regions != np.roll(regions, 1, 0)) | (regions != np.roll(regions, 1, 1))
    sides[0], sides[:, 0] = sides[1], sides[:, 1]
    cover = np.clip(width / 2 + 0.5 - ndimage.distance_transform_edt(~sides), 0, 1)
    rooms, places, gaps = ndimage.label(cover < 0.5)[0], np.argwhere(sides), []
    erased = np.zeros(regions.shape, np.uint8)
    for place in places[random.integers(len(places), size=60)]:
        if all(np.hypot(*(place - other)) > 3 * widest + width for other in gaps):
            gaps.append(place)
            cv2.circle(
                erased, tuple(map(int, place[::-1])), int(random.uniform(3, widest) / 2), 1, -1
            )
    return np.float32(cover * (erased == 0)), rooms


def count_right(colors, rooms, least=300):
    """How many rooms of that size share nine tenths of their union with one colour, of how many."""
    found = np.unique(colors.astype(np.int64) @ [1, 256, 65536], return_inverse=True)[1]
    table = np.zeros((rooms.max() + 1, found.max() + 1), int)
    np.add.at(table, (rooms.ravel(), found.ravel()), 1)
    table = table[1:]
    areas, shared = table.sum(1), table.max(1)
    union = areas + table.sum(0)[table.argmax(1)] - shared
    return np.array([np.sum((shared > 0.9 * union) & (areas >= least)), np.sum(areas >= least)])
