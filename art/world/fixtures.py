"""Planks, ladders, spikes and water, which all themes share."""

import math
from random import Random

from canvas import Canvas

from world.layout import FRAMES, TILE
from world.paint import CELL, box, load_maps

MAPS = load_maps("fixtures")


def plank(part):
    tile = Canvas(MAPS["plank"])
    if part in ("left", "single"):
        tile.paste(MAPS["plank_left"])
        del tile[0, 0], tile[0, 6]
    if part in ("right", "single"):
        tile.paste(MAPS["plank_right"])
        del tile[15, 0], tile[15, 6]
    return tile


def ladder(part):
    tile = Canvas(MAPS["ladder"]).paste(MAPS["ladder"], 0, 8)
    return tile.paste(MAPS["ladder_top"]) if part == "top" else tile


def spikes(way):
    turn = {
        "up": lambda x, y: (x, y),
        "down": lambda x, y: (x, 15 - y),
        "left": lambda x, y: (y, x),
        "right": lambda x, y: (15 - y, x),
    }[way]
    return Canvas({turn(x, y + 4): ink for (x, y), ink in MAPS["spikes"].items()})


def water(part, variant, frame, inks):
    """The inks run from the body to the foam."""
    body, ripple, light, foam = inks
    tile, random = box(0, 0, TILE, TILE, body), Random(variant + 4)
    for i in range(variant if part == "body" else 1):
        x, y, length = random.randint(3, 11), 12 - i * 8, (1, 2, 3, 2)[(frame + i * 2 + variant) % FRAMES]
        tile.line((x - length + 1, y), (x + length, y), ripple)
    if part == "surface":
        for x, y in CELL:
            phase = math.tau * (x / TILE - frame / FRAMES)
            under = y - round(3 + 0.9 * math.sin(phase))
            if under < 0:
                del tile[x, y]
            elif under < 2:
                tile[x, y] = (foam, light)[under]
            elif y < 7.5 + math.sin(phase + 2) or y == 9 and (x + frame * 2) % 8 < 4:
                tile[x, y] = ripple
    return tile


def fall(part, frame, inks):
    body, ripple, light, foam = inks
    tile = Canvas()
    for x, y in CELL:
        along = (y - frame * 4 + (0, 9, 9, 3, 13, 6, 6, 1, 11, 4, 4, 14, 8, 2, 2, 12)[x]) % TILE
        tile[x, y] = light if along < (7, 4, 0, 9, 0)[x % 5] else foam if along == 7 and x % 5 == 0 else ripple
        if x in (0, 15) or x in (2, 7, 12) and along < 6:
            tile[x, y] = body if x or along > 3 else foam
    if part == "foot":
        for i, x in enumerate((0, 5, 11, 16)):
            radius = (3, 4.2, 5, 3.8)[(frame + i % 3 * 3) % FRAMES]
            tile.ellipse(x, 15, radius, radius + 1, foam).ellipse(x + 1, 17, radius - 1, radius - 1, "v")
    return tile
