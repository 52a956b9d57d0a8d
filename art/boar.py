"""The boar: maps for body and head on four posed legs."""

from canvas import Canvas, ball, load_maps, pivot_grid, stack

WIDTH, HEIGHT = 48, 32
PIVOT = (24, 32)
MAPS = load_maps("boar")
MARKS = load_maps("effects")
# Where the hooves are, as (forward, up) from under the hips: near hind, near fore, far hind, far fore.
STANDING = ((0, 0),) * 4
HIPS = (-10, -1, -7, 3)


def leg(hip, top, hoof, inks):
    x, y = hip + hoof[0], -3 - hoof[1]
    hide = Canvas().line((hip, top), (x, y), inks[0], 2).box(hip - 1, top - 1, 4, 2, inks[0])
    return hide.box(x, y + 1, 3, 1, inks[1])


def boar(hooves=STANDING, x=0, y=0, nod=0, eye="calm", tail="down"):
    legs = [leg(hip + x, y - 6, (hoof[0] - x, hoof[1]), "wC" if i < 2 else "Bw")
            for i, (hip, hoof) in enumerate(zip(HIPS, hooves))]
    body = legs[0].paste(legs[1]).paste(MAPS["body"], x, y).paste(MAPS[f"tail_{tail}"], x, y)
    head = Canvas(MAPS["head"]).paste(MAPS[f"eye_{eye}"]).moved(x, y + nod)
    frame = stack(legs[2], legs[3], body)
    frame.paste({p: "bB"[p[1] - y < -11] if ink == "k" and p in body and p not in head else ink
                 for p, ink in head.outlined().items()})
    return frame.paste(MAPS["tusk"].outlined(), x, y + nod)


def dust(x, y, radius):
    return ball(x, y, radius, radius, "Ccc")


def walk():
    step = ((2, 0), (1, 0), (-1, 0), (-2, 0), (-1, 1), (1, 1))
    return [
        boar((step[i], step[i - 3], step[i - 3], step[i]), y=-(i % 3 == 1), nod=i % 3 == 1)
        for i in range(6)
    ]


def windup():
    def paw(hoof):
        return boar((hoof, (0, 0), (0, 0), (1, 0)), -1, -1, 2, "mad", "up")

    return [
        boar(y=-1, nod=-2, eye="mad", tail="up").paste(MAPS["alert"].outlined()),
        paw((3, 1)).paste(MAPS["snort_0"]),
        paw((-2, 0)).paste(MAPS["snort_1"]),
        dust(-19, -3, 2.6).paste(dust(-22, -8, 1.5)).paste(paw((-6, 3))),
        boar(((1, 0), (2, 0), (1, 0), (2, 0)), -3, 1, 1, "mad", "up").paste(MAPS["snort_1"], -3, 0),
    ]


def charge():
    gallop = (
        (((-4, 1), (4, 2), (-4, 0), (5, 2)), -1), (((-4, 3), (2, 0), (-4, 2), (3, 1)), -1),
        (((2, 1), (-2, 0), (1, 2), (-2, 0)), 0), (((1, 0), (0, 2), (0, 0), (1, 2)), -1),
    )
    return [
        dust(-15 - 2 * i, -2.5 - i, (2, 3, 2.4, 1.4)[i]).paste(boar(hooves, 1, y, 1, "mad", "up"))
        for i, (hooves, y) in enumerate(gallop)
    ]


def stunned():
    frames = [boar(((-1, 1), (3, 2), (0, 0), (3, 3)), -2, -2, -2, "out", "up").paste(MARKS["star_3"], 14, -15)]
    orbit = ((-8, 0), (-6, 2), (-1, 3), (5, 2), (8, 0), (6, -2), (1, -3), (-5, -2))
    for i in range(4):
        frame = boar(((-4, 0), (2, 0), (-3, 0), (5, 0)), 0, 2, i // 2, "out")
        for x, y in (orbit[i], orbit[i + 4]):
            frame.paste(MARKS["daze"].outlined(), 5 + x, -22 + y)
        frames.append(frame)
    return frames


def die():
    """Knocked into the air, to land on its back."""
    struck = boar(((-3, 1), (3, 2), (-3, 1), (4, 2)), 0, -1, -2, "out", "up")
    kicks = (((-2, 0), (2, 0), (-1, 1), (2, 1)), ((1, 1), (0, 1), (1, 0), (1, 0)))
    over = [boar(hooves, eye="out").upended().moved(0, -17) for hooves in kicks]
    return [struck.flashed(), struck.moved(-1, -5), over[0].moved(-2, -9), over[1].moved(-3, 0), over[0].moved(-3, -3),
            over[0].moved(-3, 0)]


def sheet():
    return pivot_grid((walk(), windup(), charge(), stunned(), die()), WIDTH, HEIGHT, PIVOT)
