"""The hero's body: pixel maps for head, tunic and blade on posed limbs and tail.

Poses are in pixels from the pivot between the feet, with y negative upwards.
"""

from canvas import Canvas, load_maps, stack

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


def face(head="head", eyes="open"):
    return Canvas(MAPS[head]).paste(MAPS[f"eyes_{eyes}"])


def figure(neck, near, far, fist, grip, sword, brush, scarf, head="head", eyes="open", lean=0):
    """One frame. `near` and `far` are legs as (knee, heel, toe); `fist` and `grip` are the hands."""
    x, y = neck
    torso = Canvas({(px + x - (lean if py > 3 else 0), py + y): ink for (px, py), ink in MAPS["torso"].items()})
    hip = x - lean
    body = leg((hip - 3 + lean, y + 6), *near).paste(torso)
    layers = (
        tail((hip - 3, y + 5), *brush),
        MAPS[f"scarf_{scarf}"].moved(x, y),
        (MAPS[f"sword_{sword}"] if sword else Canvas()).moved(*grip).paste(arm((x + 1, y + 2), grip).swapped("u", "N")),
        leg((hip, y + 6), *far).swapped("oc", "RC"),
        body,
        face(head, eyes).moved(x + lean, y),
    )
    frame = stack(*layers)
    # Over the tunic the near arm has a softer outline, and over the scarf none.
    for p, ink in arm((x - 3, y + 3), fist).outlined().items():
        if ink != "k" or p not in body:
            frame[p] = ink
        elif body[p] not in "rR":
            frame[p] = "s"
    return frame
