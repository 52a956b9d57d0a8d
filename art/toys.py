"""The things of the examples of cloth, flocks and rigid bodies."""

import math

from canvas import Canvas, ball


def crate():
    wood = Canvas().box(1, 1, 14, 14, "w").box(3, 3, 10, 10, "B").line((3, 12), (12, 3), "w").line((3, 11), (11, 3), "W")
    return wood.edged("W", (0, -1), (-1, 0)).outlined().box(0, 0, 16, 1, "k").box(0, 15, 16, 1, "k")


def wheel():
    disc = ball(8, 8, 7, 7, "sSt")
    return disc.tint(Canvas().box(7, 0, 2, 16, "s").box(0, 7, 16, 2, "s")).ellipse(8, 8, 2, 2, "y").outlined()


def boulder():
    stone = Canvas().polygon([(5, 1), (13, 2), (15, 10), (10, 15), (1, 12)], "S")
    return stone.edged("s", (0, 1), (1, 0)).edged("t", (0, -1)).line((6, 7), (9, 9), "s").outlined()


def plank(length):
    return Canvas().box(0, 0, length, 4, "k").box(1, 0, length - 2, 1, "W").box(1, 1, length - 2, 2, "w")


def link():
    return Canvas().box(0, 1, 6, 1, "S").box(1, 0, 4, 3, "t").box(2, 1, 2, 1, "s")


def banner():
    cloth = Canvas().box(0, 0, 32, 16, "r").box(0, 1, 32, 1, "y").box(0, 14, 32, 1, "y")
    return cloth.polygon([(16, 3), (22, 8), (16, 13), (10, 8)], "c")


def swallow(phase):
    tip = round(3 * math.cos(phase * math.pi / 2))
    return Canvas().line((1, 3), (5, 3), "k").line((4, 3), (2, 3 - tip), "k").box(6, 3, 1, 1, "O")


def sheet():
    """The places are those of `sprites/toys.xml`."""
    page = Canvas().paste(crate()).paste(wheel(), 16).paste(boulder(), 32).paste(banner(), 48)
    page.paste(plank(64), 0, 16).paste(plank(8), 64, 16).paste(link(), 72, 16)
    for phase in range(4):
        page.paste(swallow(phase), 7 * phase, 20)
    return page.image(80, 27)
