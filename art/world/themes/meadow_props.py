"""The meadow's large props. Each is a list of frames."""

import math
from random import Random

from canvas import Canvas

from world import plants, roadside
from world.paint import box, lump
from world.themes.meadow import vine


def blossom():
    wood = (
        Canvas().line((30, 52), (19, 38), "B", 3).line((33, 50), (45, 37), "b", 3).paste(plants.trunk(32, 34, 74, 3.5))
    )
    balls = (
        (32, 32, 21, 9, -0.9),
        (50, 33, 10, 8, 0.8),
        (13, 33, 10, 8, 1.1),
        (44, 20, 12, 9, 1),
        (28, 14, 14, 10, 1.2),
        (17, 24, 10, 8, 1.2),
        (35, 28, 11, 7, 1),
    )
    crown, random = plants.foliage(balls, 6).swapped("12345", "pPPqq"), Random(2)
    for x, y in random.sample(sorted(crown), 46):
        petal = {"q": "c", "P": "q"}.get(crown[x, y], "P")
        crown.tint(box(x, y, 2, 1, petal).paste(box(x, y - 1, 1, 1, petal)))
    return [wood.outlined().paste(crown.outlined("p"))]


def shrub():
    leaves = plants.foliage(
        (
            (14, 14, 10, 8, 0.3),
            (36, 17, 9, 7, 0),
            (25, 11, 10, 8, 0.8),
            (6, 21, 6, 5, 0.7),
            (22, 21, 10, 5, 0.5),
            (43, 22, 5, 4, 0.4),
        ),
        11,
    )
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
    """A broken arch, with ivy."""
    blocks = {}
    for x, y in box(-27, -54, 54, 54, ""):
        dx, dy = x + 0.5, min(0, y + 26.5)
        course = (y + 26) // 7 if dy == 0 else -1 - int(math.atan2(-dy, abs(dx)) / 0.36)
        if 15 < math.hypot(dx, dy) < 25 + course % 2 and (x < 0 or course > -2 or course == -5):
            blocks.setdefault((x < 0 or course == -5, course), Canvas())[x, y] = "S"
    stones = Canvas()
    for block in blocks.values():
        block.update(dict.fromkeys(block.rim(0, 2) + block.rim(2, 0), "s"))
        block.update(dict.fromkeys(block.rim(0, -1) + block.rim(-1, 0), "t"))
        block.update(dict.fromkeys(block.rim(0, 1), "k"))
        stones.paste(block)
    stones = stones.outlined().paste(lump(10, -2, 6, 4, "sSt", 2).outlined())
    for x, y, part in ((-16, -46, "middle"), (-16, -30, "end"), (-7, -43, "end"), (15, -33, "end")):
        stones.paste(vine(part, 0), x - 4, y)
    for x, y, rx in ((-14, -47, 7), (-24, -3, 7), (27, -2, 5)):
        stones.paste(plants.foliage(((x, y, rx, 4, 0.9),), x).outlined("1"))
    return [Canvas({(x, y): ink for (x, y), ink in stones.items() if y < 0})]


def pictures():
    return [
        plants.tree(),
        plants.pine(),
        blossom(),
        plants.bush(),
        shrub(),
        roadside.drawn("rock"),
        stump(),
        log(),
        ruin(),
        roadside.drawn("fence"),
        roadside.drawn("sign"),
        roadside.lantern(),
    ]
