"""The hero, a fox with a sword: pixel maps for head, body and blade on posed limbs and tail.

Poses are in pixels from the pivot between the feet, with y negative upwards.
"""

from canvas import Canvas, grid, load_maps

WIDTH, HEIGHT = 48, 32
PIVOT = (22, 32)
MAPS = load_maps("hero")
TAIL_RADII = (1.0, 1.1, 1.4, 1.9, 2.5, 3.0, 3.3, 3.3, 2.9, 2.3, 1.6, 0.8)


def tail(root, bend, tip):
    """A brush along a curve; `bend` and `tip` are relative to `root`."""
    fur = Canvas()
    for i, radius in enumerate(TAIL_RADII):
        t = i / (len(TAIL_RADII) - 1)
        x, y = (r + 2 * t * (1 - t) * b + t * t * e for r, b, e in zip(root, bend, tip))
        fur.ellipse(x, y, radius, radius, "c" if i > 8 else "o")
    lit, shaded = fur.swapped("o", "O"), fur.swapped("oc", "RC")
    fur.update({p: lit[p] for p in fur.rim(0, -1)})
    fur.update({p: shaded[p] for p in fur.rim(0, 1)})
    return fur


def leg(hip, knee, heel, toe):
    return Canvas().line(hip, knee, "o", 2).line(knee, heel, "o", 2).line(heel, toe, "c", 2)


def arm(shoulder, hand):
    return Canvas().line(shoulder, hand, "u", 2).line(hand, hand, "c", 2)


def figure(neck, near, far, fist, grip, sword, brush, scarf, head="head", eyes="open", lean=0):
    """One frame. `near` and `far` are legs as (knee, heel, toe); `fist` and `grip` are the hands."""
    x, y = neck
    face = Canvas(MAPS[head]).paste(MAPS[f"eyes_{eyes}"])
    torso = Canvas({(px + x - (lean if py > 3 else 0), py + y): ink for (px, py), ink in MAPS["torso"].items()})
    hip = x - lean
    body = leg((hip - 3 + lean, y + 6), *near).paste(torso)
    layers = (
        tail((hip - 3, y + 5), *brush),
        MAPS[f"scarf_{scarf}"].moved(x, y),
        MAPS[f"sword_{sword}"].moved(*grip).paste(arm((x + 1, y + 2), grip).swapped("u", "N")),
        leg((hip, y + 6), *far).swapped("oc", "RC"),
        body,
        face.moved(x + lean, y),
    )
    frame = Canvas()
    for layer in layers:
        frame.paste(layer.outlined())
    # Over the tunic the near arm has a softer outline, and over the scarf none.
    for p, ink in arm((x - 3, y + 3), fist).outlined().items():
        if ink != "k" or p not in body:
            frame[p] = ink
        elif body[p] not in "rR":
            frame[p] = "s"
    return frame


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


def sheet():
    rows = (idle(), run(), jump() + fall(), attack())
    return grid([[frame.moved(*PIVOT) for frame in row] for row in rows], WIDTH, HEIGHT)
