"""The meadow's tiles: earth under grass."""

import math
from random import Random

from canvas import Canvas

from world import plants, roadside
from world.paint import CELL, cobbles, leaning, load_maps, lump, standing

MAPS = load_maps("meadow")
WATER = "NuUV"
WALL_EDGE, WALL_RIM = "2110011221001122", "k"
# How deep the grass hangs in each column. All start and end alike, so that any two meet.
GRASS = (
    "6776556787655666",
    "6678876556776556",
    "6556787667887656",
    "6765567765678876",
    "6677655678987656",
    "6567765566776566",
)
BUMPS = ("0000110000001100", "0001100000110000", "0011000011100000")


def fill(variant, depth):
    random, tile = Random(variant * 7 + 3), Canvas()
    phases = random.uniform(0, 6), random.uniform(0, 6)
    for x, y in CELL:
        inside = math.sin(math.pi * (x + 0.5) / 16) * math.sin(math.pi * (y + 0.5) / 16)
        scallop = abs(math.sin(math.pi * (x + 3) / 8)) + abs(math.sin(math.pi * (y + 1) / 8)) - 1.2
        drift = inside * (math.sin(x / 3 + phases[0]) + math.sin(y / 3 + phases[1]))
        tile[x, y] = "b" if depth(x + 0.5, y + 0.5) - 0.13 * scallop + 0.14 * drift > 0.5 else "B"
    spots = [(random.randint(5, 10), random.randint(5, 10))]
    for _ in range(20):
        x, y = random.randint(2, 12), random.randint(2, 12)
        if all(math.hypot(x - a, y - b) > 7 for a, b in spots):
            spots.append((x, y))
    for i, (x, y) in enumerate(spots[:3]):
        is_deep = depth(x, y) > 0.5
        if i == 0 and variant >= 8:
            boulder = lump(8, 8, 6, 4.6, "sSt", 2).outlined("b")
            thing = (boulder, MAPS["bone"].moved(3, 6), MAPS["shell"].moved(4, 4), MAPS["gold"].moved(4, 5))[
                variant - 8
            ]
        elif i == 0 and variant in (0, 2, 5) and not is_deep:
            clod = lump(x, y, 4 + variant % 3, 3.4 + variant % 2, "BBB", variant)
            thing = Canvas({p: "b" for p in clod.rim(0, 1) + clod.rim(1, 1) if p[1] >= y and p[0] > x - 4})
            thing.update({p: "w" for p in clod.rim(0, -1) if x - 4 < p[0] < x + 1})
        elif i == 0 and variant in (4, 7):
            stone = lump(x, y, 4.6 - variant % 2 * 1.4, 3, "BwW", variant)
            thing = stone.swapped("BwW", "bbb").moved(0, 1).paste(stone)
        elif i == 0 and is_deep and variant % 3 == 2 or i == 1 and variant % 2 == 0 and not is_deep:
            thing = MAPS["pebble" if i == 0 else "grit"].moved(x - 1, y - 1)
        elif is_deep and (i or variant % 2):
            continue
        else:
            thing = Canvas().line((x - 1, y), (x + 1, y), "b").line((x + 1, y + 1), (x + 2, y + 1), "b")
        tile.tint(thing.swapped("bBwWCcsSt", "kbBBBwbBw") if is_deep else thing)
    return tile


def surface(x, y, ink, edges, variant):
    top, left, right, bottom = edges
    side = min(left, right)
    hang = int(GRASS[variant][x]) + (side < 3)
    if top + side < 1 or bottom + side < 3:
        return None
    if top < hang:
        if side == 0 or top + side == 1:
            return "1"
        if top == hang - 1:
            return "2"
        return "5" if top == 0 else "4" if top < 2 + int(GRASS[variant][(x + 3) % 16]) % 3 and right > 1 else "3"
    side -= int(BUMPS[variant % 3][y])
    bottom -= int(BUMPS[variant % 3][x])
    if min(side, bottom) < 0:
        return None
    if min(side, bottom) == 0 or edges.bottom + min(left, right) == 3:
        return "k"
    if top < hang + 2 or bottom < 3 + (x + 1) % 8 // 5 or right < left and side < 3:
        return "b"
    if left < right and side < 2 + (y % 8 in (1, 2, 3)):
        return "B" if y % 8 == 5 else "w"
    return ink


def wall(variant):
    random = Random(variant)
    seeds = [(4, 0), (12, 0), (0, 8), (8 + random.uniform(-1, 1), 8 + random.uniform(-2, 2))]
    tile = Canvas({p: "kbbb"[tone] for p, (_, tone) in cobbles(seeds).items()})
    if variant % 2:
        tile.paste(lump(8, 8, 6.5, 4 + variant / 3, "bbb", variant).outlined())
    return tile


def tuft(variant, frame):
    blades = (
        ((4, 5, -2), (6, 8, -2), (8, 9, 0), (10, 6, 1)),
        ((3, 4, -1), (5, 6, 0), (10, 3, -1), (12, 5, 0)),
        ((5, 7, -3), (7, 11, -1), (9, 8, 1), (11, 5, 1)),
    )[variant]
    tile, sway = Canvas(), plants.SWAY[(frame + variant) % 4]
    for x, height, bend in blades:
        tile.paste(plants.stalk(x + 1, 15, height - 1, bend + sway, "223"))
        tile.paste(plants.stalk(x, 15, height, bend + sway, "3445"))
    return tile


def flower(variant, frame):
    if variant == 0:
        return plants.flower()[frame].moved(1, 0)
    return leaning(standing(MAPS[("bluebells", "poppies")[variant - 1]]), plants.SWAY[frame] - 1, 10)


def stone(variant):
    if variant == 0:
        return standing(roadside.drawn("mushroom")[0], 1)
    stones = lump(6, 15, 2.5 + variant, 2.5 + variant, "sSt", variant).outlined()
    return stones.paste(lump(12, 15.5, 2.4, 2.2, "sSt", 5).outlined())


def fringe(variant):
    heights = ("0120010021000130", "1002100013001000", "0010230000120010")[variant]
    return Canvas({(x, 15 - i): "45"[i == int(h) - 1] for x, h in enumerate(heights) for i in range(int(h))})


def root(variant):
    return MAPS[f"root_{variant}"]


def vine(part, variant):
    return MAPS["vine_end" if part == "end" else f"vine_{variant}"]
