"""The meadow's parallax layers."""

from random import Random

from canvas import Canvas

from world import backdrop, plants, roadside
from world.paint import Layer, bands, dither, land, load_maps, wave

WIDTH, COLOUR = 640, "u"


def sky():
    return bands(32, 200, "u", (40, "U"), (84, "v"))


def clouds():
    picture, random = Canvas(), Random(5)
    big = roadside.cloud(((42, 14, 8), (28, 11, 10), (53, 19, 5), (16, 17, 7), (34, 20, 7), (6, 21, 4)), 22)[0]
    small = roadside.cloud(((22, 9, 5), (14, 7, 6), (6, 11, 4), (27, 11, 3)), 12)[0]
    long = roadside.cloud(
        ((58, 14, 7), (24, 13, 8), (41, 11, 11), (70, 18, 5), (12, 18, 5), (34, 20, 7), (80, 20, 3)), 21
    )[0]
    for cloud, x, y in (
        (small, 14, 30),
        (big, 84, 44),
        (small, 196, 8),
        (long, 236, 34),
        (big, 372, 14),
        (small, 452, 58),
        (long, 520, 26),
        (small, 340, 66),
    ):
        picture.paste(cloud, x, y)
    for drop in (0, 13):
        for x in range(0, WIDTH, 13):
            radius = random.randint(8, 14)
            y = 116 + drop + wave(x, WIDTH, (5, 8, 3.4), (9, 4, drop)) + random.randint(-3, 3)
            puff = Canvas().ellipse(x, y, radius * 1.2, radius, "V")
            picture.paste(puff.tint(Canvas().ellipse(x + 3, y + 8, radius * 1.2, radius, "v")))
    return picture


def mountains():
    picture = land(WIDTH, 160, lambda x: 70, "m")
    for peak in (
        (20, 72, 1.4),
        (350, 76, 1.5),
        (262, 64, 1.2),
        (112, 70, 1.3),
        (560, 66, 1.3),
        (420, 68, 1.2),
        (178, 50, 1.15),
        (486, 55, 1.25),
    ):
        picture.paste(backdrop.mountain(*peak).wrapped(WIDTH), 0, -48)
    return picture


def hills():
    def crest(x):
        return 38 + wave(x, WIDTH, (3, 6, 4.5), (7, 3, 1.6))

    random = Random(2)
    picture = load_maps("backdrop")["castle"].moved(220, round(crest(220)) + 2).paste(land(WIDTH, 130, crest, "H"))
    for x in range(0, WIDTH, 5):
        if wave(x, WIDTH, (5, 1, 0.2), (16, 0.7, 0)) > 0.1 and abs(x - 220) > 20:
            picture.paste(backdrop.fir(random.randint(8, 14), "hh"), x, round(crest(x)) + random.randint(2, 9))
    return picture


def wood(seed, top, ink):
    """Leafy crowns and firs along a skyline, over solid shade."""

    def skyline(x):
        return top + wave(x, WIDTH, (4, 4, seed), (11, 3, seed * 2))

    random, row = Random(seed), land(WIDTH, 170, lambda x: skyline(x) + 5, ink)
    for x in range(0, WIDTH, 10):
        y, radius = round(skyline(x)), random.randint(6, 11)
        if wave(x, WIDTH, (5, 1, seed * 3), (13, 0.8, 1)) > 0.4:
            row.paste(backdrop.fir(random.randint(16, 30), ink * 2), x, y + 10)
        else:
            crown = plants.foliage(((x, y + random.randint(4, 9), radius, radius - 1, 0),), x)
            row.paste(crown.swapped("12345", ink * 5))
    return row.wrapped(WIDTH)


def trees():
    """Mist lies between the far rows and sets each off from the next."""
    picture = wood(1, 30, "h")
    picture.tint(Canvas({(x, y): "H" for x, y in picture if min(0.5, (y - 40) / 24) > dither(x, y)}))
    return picture.paste(wood(2, 56, "h")).paste(wood(3, 80, "2"))


LAYERS = (
    Layer("Sky", sky, (32, 200), (0, 0.04), -20),
    Layer("Clouds", clouds, (WIDTH, 150), (0.05, 0.06), -28),
    Layer("Mountains", mountains, (WIDTH, 160), (0.1, 0.1), 36),
    Layer("Hills", hills, (WIDTH, 130), (0.2, 0.16), 64),
    Layer("Trees", trees, (WIDTH, 170), (0.4, 0.24), 84),
)
