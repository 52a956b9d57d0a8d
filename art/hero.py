"""The hero's animations, as poses of the fox."""

from canvas import Canvas, load_maps, pivot_grid, stack
from fox import MAPS, arm, face, figure, leg, tail

WIDTH, HEIGHT = 48, 32
PIVOT = (22, 32)
MARKS = load_maps("effects")


def idle():
    near, far = ((-3, -5), (-4, -3), (-3, -3)), ((1, -5), (1, -3), (3, -3))
    breath = (0, 0, 1, 1, 1, 0)
    tips = ((-10, -10), (-11, -10), (-12, -9), (-12, -8), (-11, -9), (-10, -10))
    return [
        figure((0, -12 + sink), near, far, (-5, -7 + sink), (6, -7 + breath[i - 1]), "raised",
               ((-10, 1), tip), "hang", eyes="shut" if i == 5 else "open")
        for i, (sink, tip) in enumerate(zip(breath, tips))
    ]


# One leg through a whole stride; the other leg is half a stride behind.
STRIDE = (
    ((4, -6), (5, -3), (7, -4)),  # contact
    ((2, -5), (1, -3), (3, -3)),  # weight
    ((-2, -5), (-4, -4), (-3, -3)),  # push
    ((-3, -7), (-7, -6), (-8, -5)),  # trail
    ((-3, -5), (-6, -6), (-8, -5)),  # heel up
    ((-1, -4), (-4, -5), (-5, -5)),  # fold
    ((4, -7), (3, -5), (4, -5)),  # knee through
    ((4, -8), (6, -6), (8, -7)),  # reach
)


def run():
    heights = (-14, -13, -14, -15)
    fists = ((-4, 4), (-2, 5), (1, 5), (3, 4), (3, 3), (1, 5), (-3, 5), (-5, 3))
    grips = ((9, 4), (9, 5), (8, 5), (7, 5), (7, 5), (7, 5), (8, 5), (9, 4))
    brushes = (((-8, -2), (-14, -7)), ((-6, -3), (-14, -8)), ((-7, -4), (-15, -4)), ((-7, -2), (-15, -1)))
    frames = []
    for i, ((fist_x, fist_y), (grip_x, grip_y)) in enumerate(zip(fists, grips)):
        beat = i % 4
        y = heights[beat]
        scarf, head = ("high", "head") if beat < 2 else ("low", "head_swept")
        frames.append(
            figure((2, y), STRIDE[i], STRIDE[i - 4], (fist_x, y + fist_y), (grip_x, y + grip_y), "raised",
                   brushes[beat], scarf, head, lean=1)
        )
    return frames


def jump():
    return [
        figure((1, -15), ((-3, -6), (-4, -4), (-4, -3)), ((1, -6), (0, -4), (0, -3)), (-5, -10), (7, -10),
               "raised", ((-7, -1), (-11, 6)), "hang", "head_swept"),
        figure((1, -14), ((-3, -6), (-5, -5), (-5, -4)), ((4, -8), (3, -6), (4, -5)), (-6, -11), (9, -10),
               "up", ((-8, -3), (-13, 2)), "low", "head_swept"),
    ]


def fall():
    return [
        figure((0, -14), ((-2, -6), (-3, -4), (-2, -3)), ((3, -7), (3, -5), (5, -5)), (-7, -13 + i), (8, -10),
               "up", ((-10, -1), (-10 - i, -12)), scarf)
        for i, scarf in enumerate(("high", "low"))
    ]


def smear(hollow, bottom):
    """The blade's arc down to `bottom`: an ellipse less one that is shifted by `hollow`."""
    oval = Canvas().ellipse(7, -15, 18, 14.2, "V")
    inside = oval.moved(*hollow)
    arc = Canvas({(x, y): "V" for x, y in oval if (x, y) not in inside and x > -4 and y < bottom})
    arc.update({(x, y): "v" for x, y in arc if (x - 3, y) in inside})
    arc.update({(x, y): "U" for x, y in arc if (x - 1, y) in inside})
    return arc


def attack():
    coiled = ((-4, -5), (-5, -3), (-4, -3)), ((2, -5), (3, -3), (5, -3))
    lunge = ((-3, -5), (-7, -3), (-6, -3)), ((6, -6), (6, -3), (8, -3))
    upright = ((-2, -5), (-4, -3), (-3, -3)), ((3, -5), (3, -3), (5, -3))
    lift = figure((-1, -12), *coiled, (-6, -8), (8, -11), "up", ((-9, 1), (-12, -7)), "hang", eyes="fierce")
    wind_up = figure((-2, -12), *coiled, (2, -9), (-10, -14), "back", ((-7, 2), (-13, -1)), "hang",
                     "head_swept", "fierce", lean=-1)
    strike = figure((3, -12), *lunge, (-4, -9), (10, -9), "level", ((-6, -3), (-15, -4)), "high",
                    "head_swept", "fierce", lean=1)
    follow = figure((4, -12), *lunge, (-3, -10), (11, -9), "low", ((-8, -1), (-13, -9)), "low",
                    eyes="fierce", lean=1)
    recover = figure((1, -12), *upright, (-4, -7), (7, -7), "level", ((-10, 0), (-11, -11)), "hang")
    return [lift, wind_up, smear((-9, 3), -8).paste(strike), smear((-4, -2), -6).paste(follow), recover]


def wall():
    """Paw and soles on a wall at x = 5, looking back over the shoulder."""
    frames = []
    for i, (scarf, tip) in enumerate((("high", (-13, 2)), ("low", (-14, 1)), ("high", (-14, 0)))):
        frame = stack(
            tail((-4, -7), (-5, 4), tip),
            MAPS[f"scarf_{scarf}"].moved(-3, -14),
            leg((-1, -8), (1, -9), (3, -7), (3, -8)).swapped("oc", "RC"),
            arm((0, -12), (3, -16)).swapped("u", "N").line((3, -17), (3, -16), "c", 2),
            leg((-4, -8), (-1, -4), (3, -3), (3, -4)).paste(MAPS["torso"].mirrored(), -3, -15),
            face().mirrored().moved(-5, -15),
            MAPS["sword_raised"].mirrored().moved(-6, -10).paste(arm((-3, -11), (-7, -10))),
        )
        frames.append(frame.paste({(4 - i % 2, -20 - 2 * i): "c", (4, -11 - i): "c"}))
    return frames


def climb():
    """From behind, with the sword slung on the back."""
    frames = []
    for left, right, sway in ((-3, 3, 4), (0, 0, 1), (3, -3, -4), (0, 0, -1)):
        y = -14 if left else -15
        frames.append(stack(
            Canvas().line((-5, y + 2), (-9, y + left // 3), "u", 2).paste(arm((-9, y), (-9, y - 3 + left))),
            Canvas().line((3, y + 2), (7, y + right // 3), "N", 2)
            .paste(arm((7, y), (7, y - 3 + right)).swapped("u", "N")),
            leg((-4, y + 7), (-5, -6 + right // 2), (-5, -5 + right * 2 // 3), (-6, -5 + right * 2 // 3)),
            leg((2, y + 7), (3, -6 + left // 2), (3, -5 + left * 2 // 3), (4, -5 + left * 2 // 3)),
            MAPS["torso_back"].moved(0, y),
            MAPS["head_back"].moved(0, y),
            tail((0, y + 6), (0, 5), (sway * 2, 6 - abs(sway) // 2)),
        ))
    return frames


def dash():
    frames = []
    for i, scarf in enumerate(("high", "low", "high")):
        streaks = Canvas()
        for j, (x, y, length) in enumerate(((-2, -21, 12), (-3, -17, 16), (-11, -4, 6), (-6, -1, 12))):
            x -= (i + j) % 3 * 2
            streaks.line((x - length + i * 2, y), (x, y), "U").line((x - length // 2, y), (x, y), "V")
        frames.append(streaks.paste(
            figure((6, -12), ((-2, -5), (-6, -5), (-8, -5)), ((5, -5), (1, -3), (0, -3)), (-2, -9), (11, -8),
                   "level", ((-7, -3), (-17, -4 + i)), scarf, "head_swept", "fierce", lean=2)
        ))
    return frames


def hurt():
    def reel(x, tip):
        return figure((x, -14), ((0, -6), (2, -4), (3, -5)), ((4, -8), (6, -7), (7, -8)), (x - 8, -12), (x + 9, -11),
                      "up", ((-7, 5), tip), "low", "head_yelp", "hurt", lean=-1)

    return [reel(-2, (-13, 1)).flashed(), reel(-3, (-13, 2)), reel(-2, (-13, -1))]


def fallen(lift, brush):
    """Flat on the belly, chin on the ground."""
    return stack(
        tail((-7, -5), *brush),
        leg((-7, -4), (-9, -3), (-12, -3 - lift), (-13, -3 - lift)),
        MAPS["torso"].turned().upended().moved(0, -5),
        face("head_limp", "out").moved(4, -2 - lift),
        arm((-3, -4), (0, -3)),
    )


def die():
    """The sword flies from the paw and sticks in the ground."""
    planted = MAPS["sword_planted"].outlined().moved(19, 0).where(lambda x, y: y < 0)
    flung = figure((-3, -16), ((0, -8), (3, -7), (4, -8)), ((3, -11), (6, -10), (7, -11)), (-11, -16), (6, -14),
                   None, ((-6, 6), (-12, 5)), "low", "head_yelp", "hurt", lean=-1)
    stagger = figure((-1, -12), ((-3, -5), (-4, -3), (-3, -3)), ((2, -5), (3, -3), (5, -3)), (-6, -7), (4, -7),
                     None, ((-9, 3), (-13, -3)), "hang", "head_limp", "out", lean=-1)
    kneel = figure((1, -9), ((-2, -3), (-6, -3), (-7, -3)), ((1, -3), (-2, -3), (-3, -3)), (-1, -4), (5, -4),
                   None, ((-8, 0), (-14, -4)), "hang", "head_limp", "out", lean=1)
    return [
        flung.paste(MAPS["sword_up"].outlined(), 11, -21),
        stagger.paste(MAPS["sword_low"].outlined(), 10, -26),
        kneel.paste(MAPS["sword_planted"].outlined(), 19, -8),
        fallen(0, ((-5, -4), (-6, -13))).paste(planted),
        fallen(1, ((-7, -3), (-11, -9))).paste(planted),
        fallen(0, ((-6, -5), (-13, 0))).paste(planted),
    ]


def win():
    stance = ((-4, -5), (-5, -3), (-4, -3)), ((2, -5), (3, -3), (5, -3))
    crouch = figure((0, -11), *stance, (-5, -6), (7, -6), "level", ((-10, 1), (-13, -6)), "hang", eyes="shut")
    lift = figure((0, -13), *stance, (-6, -8), (10, -12), "up", ((-10, 1), (-12, -9)), "low", "head_swept")
    held = [
        figure((0, -13), *stance, (-7, -9), (12, -15), "high", ((-10, 1), (tip, -11)), scarf, "head_grin", "glad")
        .paste(MARKS[glint], 13, -27)
        for tip, scarf, glint in ((-10, "high", "star_1"), (-11, "low", "star_3"), (-12, "high", "star_2"),
                                  (-11, "low", "star_0"))
    ]
    return [crouch, lift, *held]


def seated(eyes, sink, tip, nod=0):
    """Legs out in front, beside the planted sword."""
    return stack(
        MAPS["sword_planted"].moved(16, 0),
        tail((-4, -4), (-10, 2), tip),
        MAPS["scarf_hang"].moved(-1, -9),
        leg((1, -4), (4, -4), (8, -4), (8, -6)).swapped("oc", "RC"),
        MAPS["torso"].moved(-1, -9),
        leg((-1, -3), (2, -3), (5, -3), (5, -5)),
        arm((-4, -6), (-6, -3)),
        face("head", eyes).moved(nod - 1, sink - 9),
    ).where(lambda x, y: y < 0)


def sit():
    return [seated("open", 0, (-10, -11)), seated("open", 0, (-12, -9)), seated("shut", 0, (-10, -11))]


def sleep():
    frames = []
    for i, (sink, small, large) in enumerate(((0, (9, -21), None), (1, (10, -23), None), (2, (9, -20), (15, -28)),
                                              (1, None, (16, -30)))):
        frame = seated("asleep", sink, (-14, -1 - i % 2), nod=sink // 2)
        for name, place in (("snore_small", small), ("snore", large)):
            if place:
                frame.paste(MAPS[name].outlined(), *place)
        frames.append(frame)
    return frames


def sheet():
    rows = (idle(), run(), jump() + fall(), attack(), wall() + climb(), dash() + hurt(), die(), win(),
            sit() + sleep())
    return pivot_grid(rows, WIDTH, HEIGHT, PIVOT)
