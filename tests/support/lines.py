"""Thick lines of known lengths, at any angle."""

import numpy as np
from scipy import spatial


def segment(start, end):
    return np.linspace(start, end, int(4 * np.hypot(*np.subtract(end, start))) + 2)


def arc(radius, degrees):
    turn = np.linspace(0, np.radians(degrees), int(4 * radius * np.radians(degrees)))
    return radius * np.c_[np.cos(turn), np.sin(turn)]


def towards(start, degrees, length):
    way = np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])
    return segment(start, start + length * way)


def length_of(curve):
    return np.hypot(*np.diff(curve, axis=0).T).sum()


def draw(curves, width, degrees=0, seed=0, blunt=False, ragged=0):
    """Round ends reach half the width beyond a curve.  `blunt` cuts a single one off square."""
    random, angle = np.random.default_rng(seed), np.radians(degrees)
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    points = np.vstack(curves) @ turn
    points += width + 4 + random.random(2) - points.min(0)
    shape = np.ceil(points.max(0) + width + 4).astype(int)[::-1]
    pixels = np.moveaxis(np.indices(shape)[::-1], 0, 2) + 0.5
    distance, nearest = spatial.cKDTree(points).query(pixels, distance_upper_bound=width + 4)
    mask = distance + ragged * random.uniform(-1, 1, shape) < width / 2
    return mask & ~(blunt & ((nearest == 0) | (nearest == len(points) - 1)))


def sheet_of(masks):
    """One under the other, so that their objects are numbered in this order."""
    width = max(mask.shape[1] for mask in masks)
    return np.vstack([np.pad(mask, [(0, 0), (0, width - mask.shape[1])]) for mask in masks])
