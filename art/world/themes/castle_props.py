"""The castle's large props. Each is a list of frames."""

import math

from canvas import Canvas

from world import roadside
from world.paint import box, halo, lump
from world.themes.castle import MAPS


def arch(half, height, ink):
    """A pointed arch, centred on column 0, that stands on row 0."""
    spring = height - half * 1.4
    return Canvas(
        {
            (x, -1 - up): ink
            for up in range(height)
            for x in range(-half, half)
            if up < spring or math.hypot(abs(x + 0.5) + half / 2, up - spring) < half * 1.5
        }
    )


def slab(x, y, width, height):
    stone = box(x, y, width, height, "S").paste(box(x, y + height - 1, width, 1, "s"))
    return stone.paste(box(x + width - 2, y, 2, height, "s")).paste(box(x, y, width - 1, 1, "t")).outlined()


def surround(half, height):
    stones = arch(half, height, "S")
    stones.update({(x, y): "s" for x, y in stones if (y - abs(x + 0.5) // 3 * (y < half * 1.2 - height)) % 7 == 0})
    stones.update({p: "t" for p in stones.rim(-1, 0) + stones.rim(0, -1) if stones[p] == "S"})
    return stones.outlined()


def pillar():
    shaft = Canvas(
        {(x - 7, y): "k" if y % 22 == 0 else ink for x, ink in enumerate("sSSsSSsssksskk") for y in range(-74, 0)}
    )
    shaft = shaft.outlined()
    for y, half, height in ((-9, 9, 3), (-5, 11, 5), (-74, 9, 3), (-79, 11, 4)):
        shaft.paste(slab(-half, y, half * 2, height).swapped("tS", "Ss"))
    return [shaft]


def window():
    glass = arch(10, 42, "p")
    for x, y in glass:
        is_lead = (x + y) % 6 == 0 or (x - y + 1) % 6 == 0
        band = (y + 42 + (x + y) % 6 // 2) // 9
        glass[x, y] = "k" if x in (-1, 0) or y == -24 else ("spPqOO" if is_lead else "NPqOyy")[band]
    return [surround(14, 47).paste(glass.outlined()).paste(slab(-16, 0, 32, 4))]


def barrel():
    wood = Canvas()
    for y in range(20):
        half = round(7 + 2 * math.sin(math.pi * (y + 0.5) / 20))
        for x in range(-half, half):
            place = int((x + half) / half * 8)
            wood[x, y] = ("SttttSSSSSSsssss" if y in (3, 4, 15, 16) else "wWWBWwwwBwwBbBBb")[place]
    return [wood.paste(box(-7, 0, 13, 1, "C")).outlined()]


def crate():
    def one(x, y, size):
        wood = box(0, 0, size, size, "w").paste(box(0, 0, size, 1, "C")).paste(box(0, 1, 1, size - 1, "W"))
        wood.paste(box(2, 2, size - 4, size - 4, "b"))
        for i in range(3, size - 3, 3):
            wood.paste(box(i, 3, 2, size - 5, "B"))
        wood.line((2, size - 4), (size - 4, 2), "w", 2).line((2, size - 4), (size - 4, 2), "W")
        return wood.outlined().moved(x, y)

    return [one(0, 0, 16).paste(one(17, 3, 13)).paste(one(4, -14, 13))]


def banner():
    frames = []
    for frame in range(4):
        cloth = Canvas({(x, y): "ROrrrrrrrrrrrrROR"[x] for x in range(17) for y in range(32 + abs(x - 8))})
        cloth.update({p: "O" for p in cloth.rim(0, 2)})
        cloth.paste(box(0, 0, 17, 2, "R")).paste(MAPS["crest"], 4, 10)
        cloth = Canvas(
            {(x + round(y / 34 * math.sin(y / 7 - frame * math.pi / 2)), y): ink for (x, y), ink in cloth.items()}
        )
        rod = (
            box(-3, -2, 23, 1, "W")
            .paste(box(-3, -1, 23, 1, "B"))
            .paste(box(-4, -3, 2, 3, "y"))
            .paste(box(19, -3, 2, 3, "y"))
        )
        frames.append(cloth.paste(rod).outlined())
    return frames


def torch():
    """Its glow is made for the back wall."""
    return [
        halo(4.5, 7, (14, 15, 14.5, 13)[i], "B")
        .paste(halo(4.5, 6, (7, 8, 7.5, 6.5)[i], "R"))
        .paste(MAPS["sconce"].outlined(), 1, 9)
        .paste(MAPS[f"flame_{i}"])
        for i in range(4)
    ]


def brazier():
    stand = Canvas({(x, y): "tSSs"[(x - y + 3) * 4 // (15 - 2 * y)] for y in range(4) for x in range(y - 3, 12 - y)})
    stand.paste(box(3, 4, 3, 13, "S")).paste(box(5, 4, 1, 13, "s")).paste(box(2, 9, 5, 2, "O")).paste(
        box(-3, 0, 15, 1, "O")
    )
    stand = stand.outlined().paste(slab(-1, 17, 11, 3))
    return [
        Canvas()
        .paste(MAPS[f"flame_{(i + 2) % 4}"], -3, -8)
        .paste(MAPS[f"flame_{(i + 1) % 4}"], 3, -8)
        .paste(MAPS[f"flame_{i}"], 0, -12)
        .paste(box(1, -4, 7, 4, "y"))
        .paste(box(3, -5, 3, 5, "c"))
        .paste(stand)
        for i in range(4)
    ]


def door():
    wood = arch(13, 40, "w")
    wood.update(
        {
            (x, y): "k"
            if x == 0
            else "t"
            if y in (-8, -25) and x % 4 == 2
            else "s"
            if y in (-8, -7, -25, -24)
            else "bwBBB"[x % 5]
            for x, y in wood
        }
    )
    for x in (-4, 3):
        wood.paste(box(x, -18, 2, 3, "O")).paste({(x, -18): "y"})
    return [surround(18, 46).paste(wood.outlined())]


def battlement():
    wall = Canvas()
    for x, y, width in ((0, 8, 15), (16, 8, 15), (32, 8, 15), (3, 0, 9), (19, 0, 9), (35, 0, 9)):
        wall.paste(slab(x, y, width, 7).swapped("tS", "Ss"))
    return [wall]


def pictures():
    rubble = (
        slab(0, 0, 13, 7)
        .paste(slab(14, 2, 9, 5))
        .paste(slab(6, -7, 11, 6))
        .paste(lump(-2, 4, 4, 3, "sSt", 2).outlined())
    )
    armour = slab(-1, 31, 22, 4).paste(MAPS["armour"].outlined())
    return [
        pillar(),
        [armour],
        window(),
        barrel(),
        crate(),
        [rubble],
        banner(),
        torch(),
        door(),
        battlement(),
        roadside.drawn("sign"),
        brazier(),
    ]
