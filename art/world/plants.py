"""Trees, bushes and the small plants that sway. Light falls from the upper left."""

import math
from random import Random

from canvas import NEIGHBOURS, Canvas
from world.paint import load_maps

MAPS = load_maps("roadside")
LEAF = "12345"
SWAY = (0, 1, 2, 1)


def foliage(balls, seed):
    """Balls of leaves, back to front, each (x, y, rx, ry, brightness)."""
    random = Random(seed)
    crown = Canvas()
    for cx, cy, rx, ry, brightness in balls:
        crown.ellipse(cx, cy + 1, rx, ry, LEAF[0 if brightness < 0 else 1])
        tufts = []
        for row, y in enumerate(range(-ry, ry + 1, 3)):
            for x in range(-rx + row % 2 * 2, rx + 1, 4):
                if math.hypot(x / rx, y / ry) <= 0.95:
                    light = 3.8 + brightness - 2.1 * math.hypot(x / rx + 0.35, y / ry + 0.65)
                    tone = max(0, min(len(LEAF) - 1, int(light + random.uniform(-0.4, 0.4))))
                    tufts.append((tone, cx + x + random.randint(-1, 1), cy + y + random.randint(-1, 0)))
        for tone, x, y in sorted(tufts):
            crown.paste(MAPS["leaves_" + random.choice("abc")].swapped("#", LEAF[tone]), x, y)
    for x, y in crown:
        around = [crown.get((x + dx, y + dy)) for dx, dy in NEIGHBOURS]
        if None not in around and min(around) > crown[x, y]:
            crown[x, y] = min(around)  # a pinhole between tufts
    return crown


def trunk(centre, top, bottom, radius):
    wood = Canvas()
    for y in range(top, bottom):
        half = radius + 6 * math.exp((y - bottom) / 4)
        middle = centre + radius * 0.35 * math.sin((y - bottom) / 9)
        for x in range(round(middle - half), round(middle + half)):
            across = (x + 0.5 - middle) / half
            tone = 3 if across < -0.75 else 2 if across < -0.1 else 1 if across < 0.6 else 0
            groove = round(across * 4 + 0.7 * math.sin(y / 4)) in (-2, 1) and (y + x // 3 * 4) % 11 < 7
            wood[x, y] = "bBwW"[max(0, tone - groove)]
    return wood


def tree():
    wood = Canvas().line((40, 70), (24, 52), "B", 4).line((45, 66), (62, 50), "b", 4).paste(trunk(44, 44, 100, 6))
    wood.ellipse(43, 79, 3.2, 4.4, "W").ellipse(43, 78.6, 2.2, 3.4, "b").ellipse(43, 78, 1.5, 2, "k")
    crown = foliage(
        (
            (44, 44, 28, 13, -1.0), (68, 46, 14, 10, -0.2), (18, 47, 13, 10, 0.2), (62, 27, 16, 13, 0.2),
            (42, 18, 19, 13, 0.9), (22, 31, 15, 11, 0.8), (49, 39, 15, 10, 0.4),
        ),
        seed=3,
    )
    shade = wood.swapped("BwW", "bbB")
    wood.update({(x, y): shade[x, y] for x, y in wood if (x - 2, y - 7) in crown})
    return [wood.outlined().paste(crown.outlined("1"))]


def pine():
    picture = trunk(24, 60, 84, 2.5).outlined()
    for top, height, spread in ((44, 26, 22), (32, 24, 18), (21, 21, 15), (11, 18, 11), (1, 16, 7)):
        tier = Canvas()
        for x in range(-spread, spread):
            across = (x + 0.5) / spread
            hem = height - 3 * across**2 - (0, 1, 3, 2, 1)[(abs(x) + top) % 5]
            for y in range(round(abs(across) ** 0.85 * (height - 5)), round(hem)):
                slant = (x + 0.5) / (1 + spread * y / height)
                light = -slant + 0.28 * math.sin(slant * 11 + top)
                tier[24 + x, top + y] = "4" if light > 0.85 else "3" if light > 0.1 else "2" if light > -0.7 else "1"
        picture.tint(tier.swapped("234", "111"), 1, 3).paste(tier)
    return [picture.outlined("1")]


def bush():
    leaves = foliage(((29, 15, 7, 6, 0.2), (19, 11, 9, 6, 0.8), (10, 16, 6, 5, 0.8)), seed=8)
    for x, y in ((13, 12), (22, 9), (25, 15), (31, 13), (17, 17)):
        leaves.paste({(0, 0): "q", (1, 0): "r", (0, 1): "r", (1, 1): "R"}, x, y)
    return [leaves.outlined("1")]


def stalk(x, bottom, height, bend, inks):
    """A curved blade, coloured from root to tip."""
    return Canvas(
        {(x + round(bend * (i / height) ** 2), bottom - i): inks[i * len(inks) // height] for i in range(height)}
    )


def flower():
    frames = []
    for sway in SWAY:
        plant = stalk(5, 15, 8, sway - 1, "34").paste(stalk(8, 15, 5, 3 + sway // 2, "34"))
        plant.line((4, 14), (2, 12), "4").line((4, 15), (1, 12), "3")
        plant.paste(MAPS["bud"], 10 + sway // 2, 11)
        frames.append(plant.paste(MAPS["blossom"], 4 + sway, 6))
    return frames
