"""The king's animations, as poses of the toad, and what he throws."""

from canvas import Canvas, ball, load_maps, pivot_grid
from toad import MAPS, mace, toad, toward

WIDTH, HEIGHT = 128, 88
PIVOT = (56, 88)
MARKS = load_maps("effects")
WIDE = ((-17, 0), (15, 0))


def dust(*puffs):
    """Round puffs (x, y, radius), back to front."""
    cloud = Canvas()
    for x, y, radius in puffs:
        cloud.paste(ball(x, y, radius, radius, "WCc"))
    return cloud


def idle():
    return [
        toad(sink=sink, nod=(0, nod), grip=(30, -16 + nod), hem=(-33 - nod, -4))
        for sink, nod in ((0, 0), (1, 0), (1, 1), (0, 1))
    ]


def windup():
    return [
        toad(-i, squash=squash, nod=(0, i), grip=(31, -15 + i), degrees=62 - 9 * i, feet=WIDE, eyes="rage",
             fist=(-14 - 3 * i, -14), hem=(-34 - i, -3))
        for i, squash in enumerate((1, 3, 4, 5))
    ]


def jump():
    return [
        toad(sink=-7 + i * 2, squash=-2 + i, nod=(0, -1), grip=(30, -27), degrees=60, fist=(-20, -11), eyes="rage",
             feet=((-16, -i), (8, -i)), hem=(-28 - 3 * i, -6))
        for i in range(2)
    ]


def fall():
    return [
        toad(sink=-2, grip=(31, -33), degrees=84, fist=(-26, -30), feet=((-14, -2), (17, -4)), hem=(-38, -47 - 4 * i),
             eyes="rage", gape=4, crown=(0, -4 - i))
        for i in range(2)
    ]


def land():
    def squat(squash, nod, **pose):
        return toad(squash=squash, nod=(1, nod), feet=WIDE, fist=(-18, -13), **pose)

    puffs = (
        ((30, -5, 6), (38, -4, 4.5), (44, -2, 2.6)), ((41, -9, 5), (35, -5, 5), (46, -5, 5)),
        ((44, -12, 3.2), (38, -6, 2.4), (50, -7, 3)), ((46, -15, 1.6), (52, -9, 1.6)),
    )
    poses = (
        squat(5, 3, grip=(33, -12), degrees=48, hem=(-42, -28), eyes="shut", crown=(0, -5)),
        squat(4, 3, grip=(33, -11), degrees=40, hem=(-41, -6), eyes="shut", crown=(0, 1)),
        squat(2, 1, grip=(32, -13), degrees=52, hem=(-37, -3)),
        toad(sink=-1, grip=(30, -16), degrees=66),
    )
    return [pose.paste(dust(*side)).paste(dust(*((-x, y, r) for x, y, r in side))) for pose, side in zip(poses, puffs)]


def smear(hollow, left):
    oval = Canvas().ellipse(18, -30, 52, 46, "V")
    inside = oval.moved(*hollow)
    arc = oval.without(inside).where(lambda x, y: x > left and y < -10)
    arc.update({(x, y): "v" for x, y in arc if (x - 6, y + 2) in inside})
    return arc.paste({(x, y): "U" for x, y in arc if (x - 2, y + 1) in inside})


def swing():
    def raised(x, grip, degrees, gape=0):
        return toad(x, -1, -1, (x // 2, -1), grip, degrees, (-3, -17), WIDE, (-34, -3), "rage", gape)

    def smashed(squash, hem, **pose):
        return toad(6, 0, squash, (3, 2), (34, -15), -11, (-23, -19), ((-16, 0), (19, 0)), hem, **pose)

    return [
        toad(-1, grip=(30, -27), degrees=85, eyes="rage"),
        raised(-2, (23, -45), 115),
        raised(-4, (10, -57), 140),
        raised(-6, (-3, -61), 164, 2),
        raised(-6, (-4, -61), 168, 3).paste(MARKS["star_3"], -31, -70),
        smear((-19, 7), -4).paste(smashed(2, (-33, -28), eyes="rage", gape=4, crown=(-2, -2))),
        smear((-6, -1), 30).paste(smashed(3, (-32, -7), eyes="shut", gape=2, crown=(1, -3)))
        .paste(dust((45, -4, 5), (67, -4, 4.5), (40, -2, 3))),
        smashed(2, (-30, -3)).paste(dust((43, -8, 3), (69, -8, 2.4))),
        toad(3, 1, grip=(32, -15), degrees=35, feet=WIDE),
    ]


def spit():
    return [
        toad(-1, nod=(-1, -1), puff=2, grip=(31, -13), degrees=55),
        toad(-2, -1, nod=(-2, -2), puff=5, grip=(31, -12), degrees=42, eyes="rage"),
        toad(-3, -1, -1, (-3, -3), (31, -12), 36, puff=9, eyes="shut"),
        toad(2, 0, 1, (4, -2), (31, -10), 8, (-20, -17), WIDE, (-34, -6), "rage", 9, crown=(-2, -2)),
        toad(1, 0, 1, (2, -1), (31, -11), 18, (-15, -15), WIDE, gape=4),
        toad(grip=(31, -14), degrees=50),
    ]


def slumped(nod, eyes, gape=3, **pose):
    return toad(0, 2, 2, nod, (31, -7), 8, (-17, -10), WIDE, (-36, -3), eyes, gape, **pose)


def dizzy():
    frames = []
    for i, nod in enumerate(((0, 2), (2, 3), (3, 2), (1, 1))):
        frame = slumped(nod, f"swirl_{i % 2}", crown=(-2, 1))
        for star in range(3):
            x, y = toward((0, 0), star * 120 + i * 30, 19)
            frame.paste(MARKS["daze"].outlined(), 7 + round(x), -53 + round(y / 4))
        frames.append(frame)
    return frames


def die():
    """He rears, drops the mace and sags; the crown tumbles off behind him."""
    def rearing(x):
        return toad(x, -2, -1, (-2, -2), (30, -30), 70, (-26, -26), WIDE, (-37, -6), "shut", 8, crown=(-1, -4))

    def flat(squash, nod, gape):
        return mace((35, -5), 13).paste(
            toad(0, 0, squash, (4, nod), (32, -5), 0, (-25, -11), ((-24, 0), (20, 0)), (-38, -3), "out", gape,
                 crown=None, armed=False))

    crown = MAPS["crown"].outlined()
    return [
        rearing(-2).flashed(), rearing(-3), rearing(-1),
        slumped((0, 0), "swirl_0", 5, crown=None).paste(crown, -14, -56),
        slumped((2, 3), "swirl_1", 4, crown=None).paste(crown.turned().mirrored(), -22, -54),
        flat(5, 5, 1).paste(crown.upended(), -38, -38).paste(dust((-30, -4, 5), (34, -4, 5), (41, -3, 3))),
        flat(4, 4, 3).paste(crown.turned(), -50, -14).paste(dust((-33, -9, 3), (38, -10, 3))),
        flat(5, 5, 2).paste(crown, -46, -1),
    ]


def glob():
    return [MAPS[f"glob_{i}"].outlined().moved(0, -16) for i in range(3)]


def wave():
    """A crest of force that curls forward and throws up stones."""
    frames = []
    for i, height in enumerate((15, 17, 16, 14)):
        corners = ((-15, -1), (-8, -4), (-4, 6 - height), (0, 1 - height), (7, -height), (4, 5 - height), (5, -6),
                   (9, -1))
        crest = Canvas().polygon(corners, "o")
        crest.tint(crest.filled("O"), 3, 1).tint(crest.filled("y"), 5, 2)
        crest = crest.edged("V", (2, 0)).edged("r", (-1, 0)).outlined()
        stone = ball(0, 0, 1.6, 1.6, "St").outlined()
        frames.append(crest.paste(stone, -8 - 2 * i, -(11, 14, 13, 8)[i]).paste(dust((-12 - i, -2, 3 - i / 2))))
    return frames


def sheet():
    rows = (idle() + windup(), jump() + fall() + land(), swing(), spit(), dizzy(), die(), glob() + wave())
    return pivot_grid(rows, WIDTH, HEIGHT, PIVOT)
