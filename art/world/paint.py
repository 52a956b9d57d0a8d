"""Ways of drawing that the themes share."""

import math
from pathlib import Path
from random import Random
from typing import Callable, NamedTuple

import canvas
from canvas import Canvas

from world.layout import TILE

CELL = [(x, y) for y in range(TILE) for x in range(TILE)]
BAYER = ((0, 8, 2, 10), (12, 4, 14, 6), (3, 11, 1, 9), (15, 7, 13, 5))


class Layer(NamedTuple):
    """A backdrop's picture, which repeats sideways. `top` is its place on the screen when the horizon is at home."""

    name: str
    painter: Callable
    size: tuple
    parallax: tuple
    top: int


def load_maps(name):
    return canvas.load_maps(name, Path(__file__).parent)


def box(x, y, width, height, ink):
    return Canvas({(x + i, y + j): ink for i in range(width) for j in range(height)})


def mirrored(picture, width=TILE):
    return Canvas({(width - 1 - x, y): ink for (x, y), ink in picture.items()})


def bounds(*pictures):
    """The left, top, width and height of what is painted."""
    xs, ys = zip(*(point for picture in pictures for point in picture))
    return min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1


def standing(picture, sunk=0):
    """In the middle of a tile's bottom edge."""
    left, top, width, height = bounds(picture)
    return picture.moved((TILE - width) // 2 - left, TILE - height - top + sunk)


def dither(x, y):
    return (BAYER[y % 4][x % 4] + 0.5) / 16


def wave(x, period, *terms):
    """A sum of sines, each (cycles in a period, amplitude, phase)."""
    return sum(size * math.sin(math.tau * cycles * x / period + phase) for cycles, size, phase in terms)


def land(width, height, skyline, ink):
    return Canvas({(x, y): ink for x in range(width) for y in range(round(skyline(x)), height)})


def bands(width, height, first, *rest):
    """Horizontal bands, each (top, ink), that melt into one another."""
    picture = box(0, 0, width, height, first)
    for top, ink in rest:
        picture.update(
            {(x, y): ink for x, y in box(0, top - 5, width, height - top + 5, ink) if (y - top + 6) / 11 > dither(x, y)}
        )
    return picture


def lump(cx, cy, rx, ry, inks, seed=0):
    """A stone with flat faces, lit from the upper left. Its inks are shade, body and light."""
    random = Random(seed)
    turn = random.uniform(0, 1)
    faces = [(turn + i * math.tau / 7 + random.uniform(-0.2, 0.2), random.uniform(0.82, 0.98)) for i in range(7)]
    stone = Canvas(
        {
            (x, y): inks[1]
            for x, y in Canvas().ellipse(cx, cy, rx + 1, ry + 1, inks[1])
            if all((x + 0.5 - cx) / rx * math.cos(a) + (y + 0.5 - cy) / ry * math.sin(a) < far for a, far in faces)
        }
    )
    thick = max(1, round(ry / 2.6))
    stone.update({p: inks[2] for p in stone.rim(0, -thick) + stone.rim(-1, -1) if p[0] < cx + rx / 2 and p[1] < cy})
    stone.update({p: inks[0] for p in stone.rim(0, thick) + stone.rim(thick, 1) if stone[p] == inks[1]})
    return stone


def cobbles(seeds):
    """Stones around seeds that repeat with the tile. Maps a pixel to its seed and its tone: gap, shade, body, light."""
    seeds = [(x + i, y + j) for x, y in seeds for i in (-TILE, 0, TILE) for j in (-TILE, 0, TILE)]
    owner = {}
    for x, y in box(-2, -2, TILE + 4, TILE + 4, ""):
        (near, seed), (second, _), (third, _) = sorted(
            (math.hypot(x + 0.5 - a, y + 0.5 - b), (a, b)) for a, b in seeds
        )[:3]
        owner[x, y] = seed if second - near > 0.95 and third - near > 1.9 else None

    def tone(x, y):
        if not owner[x, y]:
            return 0
        if not owner[x, y - 1] and x < owner[x, y][0] + 2:
            return 3
        return 2 if owner[x, y + 1] else 1

    return {p: (owner[p], tone(*p)) for p in CELL}


def halo(cx, cy, radius, ink):
    """A glow: solid in the middle, and a thinning chequer further out."""
    disc = Canvas().ellipse(cx, cy, radius, radius, ink)
    return Canvas(
        {(x, y): ink for x, y in disc if 2.2 * (1 - math.hypot(x + 0.5 - cx, y + 0.5 - cy) / radius) > dither(x, y)}
    )


def leaning(plant, lean, above):
    """With all that is above a row moved sideways."""
    return Canvas({(x + lean * (y < above), y): ink for (x, y), ink in plant.items()})
