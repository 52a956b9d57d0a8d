"""The meadow's large props. Each is a list of frames."""

from random import Random

import plants
import props
from canvas import Canvas

from world.paint import box, lump


def blossom():
    wood = Canvas().line((30, 52), (19, 38), "B", 3).line((33, 50), (45, 37), "b", 3).paste(plants.trunk(32, 34, 74, 3.5))
    balls = ((32, 32, 21, 9, -0.9), (50, 33, 10, 8, 0.2), (13, 33, 10, 8, 0.5), (44, 20, 12, 9, 0.5),
             (28, 14, 14, 10, 1.1), (17, 24, 10, 8, 0.9), (35, 28, 11, 7, 0.7))
    return [wood.outlined().paste(plants.foliage(balls, 6).swapped("12345", "pPqqc").outlined("p"))]


def shrub():
    leaves = plants.foliage(((14, 14, 10, 8, 0.3), (36, 17, 9, 7, 0), (25, 11, 10, 8, 0.8), (6, 21, 6, 5, 0.7),
                             (22, 21, 10, 5, 0.5), (43, 22, 5, 4, 0.4)), 11)
    return [leaves.outlined("1").moved(4, 0).cropped(60, 25)]


def stump():
    wood = plants.trunk(14, 4, 17, 6).ellipse(12.5, 4, 6.5, 2.6, "C").ellipse(12.5, 4, 4, 1.5, "w")
    return [wood.ellipse(12.5, 4, 2, 0.8, "C").outlined().cropped(30, 17)]


def log():
    wood, random = Canvas(), Random(1)
    for y, ink in enumerate("wWWwwwBwBBbb"):
        wood.paste(box(3 if y in (0, 11) else 2, y + 4, 32, 1, ink))
    for _ in range(9):
        x, y = random.randint(3, 26), random.randint(6, 12)
        wood.line((x, y), (x + 4, y), "B" if y < 10 else "b")
    for rx, ry, ink in ((5, 6, "b"), (4, 5.4, "C"), (2.6, 3.8, "w"), (1.6, 2.6, "k")):
        wood.ellipse(34, 10, rx, ry, ink)
    for x, depth in enumerate("123323443221"):
        wood.update({(8 + x, 3 + i): "5433"[i] for i in range(int(depth))})
    return [wood.outlined().cropped(44, 16)]


def ruin():
    stones, random = Canvas(), Random(3)
    for left, courses in ((2, 7), (38, 4)):
        for course in range(courses):
            x, y = left + random.randint(0, 1) + max(0, course - 4) ** 2 * 2, 49 - course * 7
            block = box(x, y, 13, 6, "S").paste(box(x, y + 5, 13, 1, "s")).paste(box(x + 11, y, 2, 6, "s"))
            block.paste(box(x, y, 11, 1, "t")).paste(box(x, y, 1, 5, "t"))
            stones.paste(block.paste(box(x + random.randint(3, 8), y + 1, 1, random.randint(2, 5), "s")).outlined())
    stones.paste(lump(30, 53, 6, 4, "sSt", 2).outlined())
    for x, y, rx in ((16, 8, 7), (5, 22, 4), (45, 28, 6), (7, 51, 7)):
        stones.paste(plants.foliage(((x, y, rx, 3, 0.6),), x).outlined("1"))
    return [stones.moved(4, 0).cropped(64, 55)]


def pictures():
    return [plants.tree(), plants.pine(), blossom(), plants.bush(), shrub(), props.drawn("rock"), stump(), log(), ruin(),
            props.drawn("fence"), props.drawn("sign"), props.lantern()]
