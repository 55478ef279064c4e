"""Generated photographs of things to count, with noise, uneven light and often JPEG's artefacts.

Each function takes a seed, and returns the pixels and the number of objects.
"""

import cv2
import numpy as np
from scipy import ndimage

SIZES = [(300, 400), (480, 480), (600, 800)]
# Of the table, the agar, the colonies and the rim.
DISHES = [
    ((30, 28, 25), (215, 210, 195), (110, 75, 40), None),
    ((240, 240, 240), (180, 150, 80), (30, 25, 50), (120, 120, 110)),
    ((20, 20, 22), (70, 60, 35), (225, 215, 180), (170, 170, 170)),
    ((200, 200, 200), (150, 30, 30), (230, 215, 190), (250, 250, 250)),
    ((225, 225, 225), (222, 220, 210), (90, 60, 130), (130, 130, 130)),
]
TRAYS = [
    ((40, 35, 30), (225, 225, 220), (120, 80, 40)),
    ((235, 235, 235), (30, 60, 140), (210, 180, 110)),
    ((0, 0, 0), (240, 240, 235), (50, 110, 40)),
]
# Of the ground and the objects.  Two of them differ in hue, and hardly in brightness.
PAIRS = [
    ((200, 200, 200), (70, 70, 70)),
    ((60, 60, 60), (170, 170, 170)),
    ((90, 140, 200), (150, 130, 70)),
    ((120, 90, 60), (70, 130, 50)),
    ((150, 150, 150), (110, 110, 110)),
]
BEADS = [(230, 40, 40), (250, 220, 60), (40, 170, 70), (30, 40, 160), (20, 20, 20), (245, 245, 245)]


class Scene:
    def __init__(self, seed, ground):
        self.seed, self.random = seed, np.random.default_rng(seed)
        self.height, self.width = SIZES[seed % 3]
        self.side = min(self.height, self.width)
        self.pixels = np.full((self.height, self.width, 3), ground, np.float32)
        self.radius = self.side * self.random.uniform(0.012, 0.025)
        self.placed = []

    def paint(self, x, y, radius, color, flatness=1, angle=0):
        cover = np.zeros(self.pixels.shape[:2], np.uint8)
        center, axes = (int(16 * x), int(16 * y)), (int(16 * radius), int(16 * radius * flatness))
        cv2.ellipse(cover, center, axes, angle, 0, 360, 255, -1, cv2.LINE_AA, 4)
        where = cover.nonzero()
        self.pixels[where] += (np.float32(color) - self.pixels[where]) * (cover[where] / 255)[
            :, None
        ]

    def scatter(self, colors, number=None, radii=None, allows=lambda x, y, radius: True):
        """Ellipses that touch neither each other nor the picture's edge."""
        uniform = self.random.uniform
        number = self.random.integers(6, 40) if number is None else number
        for _ in range(200 * number):
            radius = radii() if radii else self.radius * uniform(0.7, 1.3)
            room = radius + 5
            x, y = uniform(room, self.width - room), uniform(room, self.height - room)
            apart = all(np.hypot(x - a, y - b) > room + other for a, b, other in self.placed)
            if len(self.placed) < number and apart and allows(x, y, room):
                self.placed.append((x, y, radius))
                color = colors[len(self.placed) % len(colors)]
                self.paint(x, y, radius, color, uniform(0.6, 1), uniform(0, 180))

    def photograph(self, fall=0.45):
        """The light falls by up to that part."""
        y, x = np.mgrid[: 1 : self.height * 1j, : 1 : self.width * 1j]
        away = (x - self.random.random()) ** 2 + (y - self.random.random()) ** 2
        light = 1 - self.random.choice([0, fall / 3, fall]) * away / away.max()
        grain = self.random.normal(0, self.random.uniform(1, 6), (*light.shape, 1))
        pixels = cv2.GaussianBlur(self.pixels, (0, 0), 0.7) * light[..., None] + grain
        pixels = np.clip(pixels, 0, 255).round().astype(np.uint8)
        if self.seed % 2:
            pixels = cv2.imdecode(
                cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, 85])[1], 1
            )
        return pixels, len(self.placed)


def dish(seed, number=None):
    table, agar, colony, rim = DISHES[seed % len(DISHES)]
    scene = Scene(seed, table)
    radius, flatness = scene.side * scene.random.uniform(0.33, 0.48), scene.random.uniform(0.93, 1)
    x0, y0 = (scene.random.uniform(radius, side - radius) for side in (scene.width, scene.height))
    for part, color in [(1, rim), (0.985, table), (0.965, rim), (0.95, agar)]:
        scene.paint(x0, y0, radius * part, color or table, flatness)

    def allows(x, y, room):
        return np.hypot(x - x0, (y - y0) / flatness) < 0.91 * radius - room

    scene.scatter([colony], number, allows=allows)
    return scene.photograph(0.3)


def empty_dish(seed):
    return dish(seed, 0)


def tray(seed):
    table, inside, seeds = TRAYS[seed % len(TRAYS)]
    scene = Scene(seed, table)
    sides = [scene.width, scene.height] * 2
    left, top, right, bottom = (scene.random.uniform(0.03, 0.2, 4) * sides).astype(int)
    scene.pixels[top:-bottom, left:-right] = inside

    def allows(x, y, room):
        return min(x - left, y - top, scene.width - right - x, scene.height - bottom - y) > room + 3

    scene.scatter([seeds], allows=allows)
    return scene.photograph()


def grains(seed):
    ground, color = PAIRS[seed % len(PAIRS)]
    scene = Scene(seed, ground)
    scene.scatter([color])
    return scene.photograph()


def beads(seed):
    """Of many colours, both brighter and darker than the ground."""
    ground = [(240, 240, 235), (15, 15, 15), (128, 128, 128), (40, 90, 190)][seed % 4]
    scene = Scene(seed, ground)
    scene.scatter([color for color in BEADS if np.abs(np.subtract(color, ground)).max() > 65])
    return scene.photograph(0.15)


def powder(seed):
    """The largest particle has over a hundred times the area of the smallest."""
    scene = Scene(seed, 220)
    scene.scatter([60], 35, lambda: 3.2 * np.exp(scene.random.uniform(0, 2.5)))
    return scene.photograph()


def dusty_leaves(seed):
    scene = Scene(seed, 235)
    scene.scatter([(50, 100, 40)], 4, lambda: scene.side * scene.random.uniform(0.1, 0.18))
    for x, y in scene.random.random((150, 2)) * (scene.width, scene.height):
        scene.paint(x, y, min(scene.random.pareto(2.5) + 1, 5), (70, 70, 50))
    return scene.photograph()


def seeds_and_card(seed):
    scene = Scene(seed, (150, 165, 175))
    right, bottom = scene.side // 3, scene.side // 4
    scene.pixels[10:bottom, 10:right] = 30
    scene.scatter([(60, 40, 20)], allows=lambda x, y, room: max(x - right, y - bottom) > room)
    pixels, seeds = scene.photograph()
    return pixels, seeds + 1


def nothing(seed):
    return Scene(seed, np.random.default_rng(seed).uniform(30, 230)).photograph()


def cells(seed):
    """A merge of blue nuclei and green actin."""
    scene = Scene(seed, 8)
    scene.scatter([(10, 15, 140), (10, 15, 220)], radii=lambda: 0.03 * scene.side)
    actin = np.zeros(scene.pixels.shape[:2], np.float32)
    for x, y, radius in scene.placed:
        axes = (int(4 * radius), int(2.2 * radius))
        cv2.ellipse(actin, (int(x), int(y)), axes, scene.random.uniform(0, 180), 0, 360, 60, -1)
    for x, y, radius in scene.placed * 12:
        ends = scene.random.normal((x, y), 2 * radius, (2, 2)).astype(int).tolist()
        cv2.line(actin, *ends, scene.random.uniform(90, 220), int(scene.random.integers(1, 4)))
    scene.pixels[..., 1] += actin
    return scene.photograph(0.15)


def scratch(seed):
    """Cells with a wavy gap of the same mean brightness.  Returns the gap's percentage too."""
    scene = Scene(seed, 130)
    y, x = np.mgrid[: scene.height, : scene.width] / scene.width
    middle = scene.random.uniform(0.4, 0.6) + 0.03 * np.sin(y * scene.random.uniform(5, 20))
    gap = np.abs(x - middle) < scene.random.uniform(0.04, 0.25) + 0.01 * np.sin(31 * y)
    pattern = ndimage.gaussian_filter(scene.random.normal(size=gap.shape), 1 + seed % 2)
    scene.pixels += (~gap * pattern * scene.random.uniform(18, 30) / pattern.std())[..., None]
    return scene.photograph(0.3)[0], 100 * gap.mean()


COUNTED = [dish, empty_dish, tray, grains, beads, powder, dusty_leaves, seeds_and_card, nothing]
