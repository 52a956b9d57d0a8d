"""The castle's tiles: pale masonry in front of dark brick."""

from random import Random

from canvas import Canvas

from world.paint import CELL, box, load_maps, standing
from world.themes import meadow

MAPS = load_maps("castle")
WATER = "NuUV"
WALL_EDGE, WALL_RIM = "0" * 16, "kB"
# Mortar, shade, face and light, from the surface inward.
RAMPS = ("sSSt", "kssS", "kkss", "kkkk")


def fill(variant, depth):
    """A whole block, over the halves of two that it shares with its neighbours."""
    random, tile = Random(variant * 3 + 2), Canvas()
    for left, top, width in [(-8, 8, 16), (8, 8, 16)] + ([(0, 0, 16)] if variant % 3 else [(0, 0, 10), (10, 0, 6)]):
        deep = depth(left + width / 2, top + 4)
        level = 0 if deep < 0.2 else 1 if deep < 0.7 else 2 if deep < 0.95 else 3
        if top == 0 and variant in (2, 9):
            level = (1, 1, 2, 2)[level]
        mortar, shade, face, light = RAMPS[level]
        block = box(0, 0, width, 8, mortar).paste(box(0, 0, width - 1, 7, face))
        block.paste(box(0, 6, width - 1, 1, shade)).paste(box(0, 0, width - 3, 1, light)).paste(box(0, 0, 1, 4, light))
        block.paste({(width - 2, 6): mortar, (0, 6): mortar})
        if level == 3:
            if top == 0 and variant % 6 == 1:
                block.paste(box(1, 0, min(width - 3, random.randint(4, 11)), 1, "s")).paste(box(0, 1, 1, 3, "s"))
        elif top == 0 and width > 6:
            x = random.randint(3, width - 5)
            marks = (
                [],
                [(x, 3), (x + 1, 3), (x + 3, 4)],
                [(x, 0), (x, 1), (x + 1, 2), (x + 1, 3), (x + 2, 4)],
                [(x, 4)],
            )
            block.update(dict.fromkeys(marks[variant * 3 % 4], mortar))
        tile.paste(block, left, top)
    if variant >= 10 and depth(8, 8) == 0:
        for x in range(2, 14):
            tile.update({(x, i): "432"[i] for i in range(random.randint(1, 3))})
    return tile


def surface(x, y, ink, edges, variant):
    top, left, right, bottom = edges
    side = min(left, right)
    if top + side < 1 or bottom + side < 1:
        return None
    if side == 0 or bottom == 0 or top == 6:
        return "k"
    if top < 6:
        if x == 15 and top:
            return "Ss"[top > 1]
        is_chipped = variant % 2 and (x - variant * 2, top) in ((0, 2), (1, 3), (1, 4), (2, 4))
        return "S" if is_chipped or top and right == 1 else "cttttS"[top]
    if top == 7 or right == 1 or bottom < 3:
        return "s"
    return "t" if left == 1 and ink != "s" else ink


def wall(variant):
    random = Random(variant)
    tile = Canvas({(x, y): "k" if y % 4 == 3 or (x + y // 4 % 2 * 4) % 8 == 7 else "b" for x, y in CELL})
    for _ in range(variant % 3):
        row = random.randrange(4)
        tile.paste(box(4 if row % 2 else random.choice((0, 8)), row * 4, random.randint(3, 6), 1, "B"))
    return tile.paste(box(4, 4, 7, 3, "k")) if variant == 7 else tile


def tuft(variant, frame):
    return meadow.tuft(variant, frame).swapped("2345", "1223").moved(0, 3) if variant else Canvas(stone(1)).moved(2, 1)


def flower(variant, frame):
    """Candles."""
    tile = Canvas()
    for i, (x, height) in enumerate((((5, 6), (10, 3)), ((7, 5),), ((3, 3), (7, 7), (11, 4)))[variant]):
        top, flick = 16 - height, (frame + i) % 4
        tile.paste(box(x, top, 2, height, "c").paste(box(x + 1, top + 1, 1, height, "C")).outlined())
        tile.paste(box(x, top - 3, 2, 2, "y")).paste({(x + flick % 2, top - 4): "O", (x + flick // 2, top - 2): "V"})
        tile.paste({(x, top - 5): "o"} if flick == 2 else {})
    return tile


def stone(variant):
    return meadow.stone(variant) if variant else standing(MAPS["bones"].outlined(), 1)


def fringe(variant):
    return meadow.fringe(2).swapped("45", "23") if variant == 0 else Canvas({(variant * 5, 15): "S"})


def root(variant):
    corbel = Canvas(
        {
            (x, y): "t" if x == 4 + y // 2 else "s" if x > 9 - y // 2 or y == 0 else "S"
            for y in range(6)
            for x in range(4 + y // 2, 12 - y // 2)
        }
    )
    ivy = meadow.root(2).swapped("34", "23")
    return (corbel.outlined(), ivy, Canvas(MAPS["chain"]).paste(MAPS["hook"], 0, 7), ivy.moved(0, -2))[variant]


def vine(part, variant):
    return Canvas(MAPS["chain"]).paste(MAPS["hook" if part == "end" else "chain"], 0, 8)
