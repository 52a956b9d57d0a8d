"""The sky and two layers of land, each a whole screen that tiles sideways."""

import math
from random import Random

from canvas import Canvas, grid, load_maps

WIDTH, HEIGHT = 320, 180
DITHER = ((0, 2), (3, 1))


def wave(x, *terms):
    """A sum of sines, each (cycles across the screen, amplitude, phase)."""
    return sum(size * math.sin(math.tau * cycles * x / WIDTH + phase) for cycles, size, phase in terms)


def land(skyline, ink):
    return Canvas({(x, y): ink for x in range(WIDTH) for y in range(round(skyline(x)), HEIGHT)})


def sky():
    picture = land(lambda x: 0, "u")
    for edge, ink in ((24, "U"), (58, "v")):
        for x, y in land(lambda x: edge - 6, ink):
            if y >= edge + DITHER[y % 2][x % 2] * 3 - 6:
                picture[x, y] = ink
    random = Random(5)
    for drop in (0, 12):
        bank = Canvas()
        for x in range(0, WIDTH, 13):
            radius = random.randint(8, 14)
            y = 92 + drop + wave(x, (3, 5, 3.4), (5, 4, drop)) + random.randint(-3, 3)
            puff = Canvas().ellipse(x, y, radius * 1.2, radius, "V")
            bank.paste(puff.tint(Canvas().ellipse(x + 3, y + 8, radius * 1.2, radius, "v")))
        picture.paste(bank.wrapped(WIDTH))
    return picture


def mountain(peak_x, peak_y, slope):
    rock = Canvas()
    for y in range(peak_y, HEIGHT):
        depth = y - peak_y
        rough = min(1, depth / 10)
        left = peak_x - 1 - depth * slope + rough * wave(y + peak_x, (17, 2, 0), (41, 1, 1))
        right = peak_x + 1 + depth * slope + rough * wave(y + peak_x, (14, 2, 2), (47, 1, 0))
        ridge = peak_x + depth * 0.2 + rough * (abs((depth + peak_x) % 16 - 8) - 4)
        for x in range(round(left), round(right)):
            snow = y < 74 + wave(x, (29, 3, 0), (67, 2, 1)) + (peak_y - 50) * 0.4
            gully = depth > 14 and wave((x - peak_x) * 60 / depth + peak_x, (9, 1, 0), (23, 0.6, y / 5)) > 1.1
            lit = x < ridge and not gully
            rock[x, y] = ("V" if lit else "M") if snow else ("M" if lit else "m")
    rock.update({p: "M" for p in rock.rim(0, -1) + rock.rim(-1, 0) if rock[p] == "V"})
    return rock


def far():
    picture = Canvas()
    for peak in ((20, 72, 1.4), (262, 64, 1.2), (112, 70, 1.3), (178, 50, 1.15)):
        picture.paste(mountain(*peak).wrapped(WIDTH))
    return picture


def fir(height, inks):
    tree = Canvas()
    for y in range(height):
        half = (y + 1) // 3 + (y % 4 == 3) - (y % 4 == 0 and y > 0)
        tree.update({(x, y - height): inks[x >= 0] for x in range(-half, half + 1)})
    return tree


def near():
    random = Random(2)

    def meadow(x):
        return 117 + wave(x, (2, 5, 2.9), (3, 3, 5.1))

    def wood(x):
        return 139 + wave(x, (3, 3, 1), (7, 2, 0))

    picture = load_maps("backdrop")["castle"].moved(206, 113).paste(land(meadow, "H"))
    for x in range(0, WIDTH, 5):
        if wave(x, (3, 1, 4.9), (8, 0.7, 0)) > 0.1:
            picture.paste(fir(random.randint(8, 14), "hh"), x, round(meadow(x)) + random.randint(2, 6))
    picture.paste(land(wood, "h"))
    for x in range(0, WIDTH, 8):
        radius = random.randint(5, 8)
        picture.ellipse(x, wood(x) - random.randint(0, 3), radius, radius, "h")
    return picture.wrapped(WIDTH)


def sheet():
    return grid([[sky()], [far()], [near()]], WIDTH, HEIGHT)
