"""The king's body: an armoured toad with a cape and a mace, posed about the pivot between his feet."""

from math import cos, radians, sin

from canvas import Canvas, ball, load_maps, stack

MAPS = load_maps("king")
HAFT = 24


def toward(start, degrees, distance):
    """The place that far from `start`; 0 degrees is forward and 90 is up."""
    return start[0] + distance * cos(radians(degrees)), start[1] - distance * sin(radians(degrees))


def mace(grip, degrees):
    cx, cy = (round(value) for value in toward(grip, degrees, HAFT))
    butt = toward(grip, degrees, -7)
    haft = Canvas().limb(butt, (cx, cy), 1.6, 1.6, "w").edged("B", (1, 0), (0, 1))
    haft.paste(ball(*butt, 2.4, 2.4, "oOy")).paste(ball(*toward(grip, degrees, HAFT - 9), 3, 3, "oOy"))
    spikes = Canvas()
    for angle in range(0, 360, 45):
        if abs((angle - degrees) % 360 - 180) > 22:
            tip = toward((cx + 0.1, cy + 0.1), angle, 13)
            spikes.polygon((toward((cx, cy), angle + 24, 7), tip, (cx, cy)), "V")
            spikes.polygon((toward((cx, cy), angle - 24, 7), tip, (cx, cy)), "t")
    iron = ball(cx, cy, 8, 8, "sStV")
    iron.paste(MAPS["stud"], cx, cy)
    return stack(haft, spikes, iron)


def arm(shoulder, hand, inks="432"):
    light, mid, dark = inks
    skin = Canvas().limb(shoulder, hand, 4, 3.2, mid).edged(dark, (0, 1), (1, 1)).edged(light, (0, -1))
    cuff = [a + (b - a) * 0.68 for a, b in zip(shoulder, hand)]
    return skin.paste(ball(*cuff, 4, 4, "oOy"))


def hind_leg(hip, foot):
    (hx, hy), (x, y) = (hip[0], min(hip[1], -9)), foot
    shin = Canvas().limb((hx - 2, hy + 3), (x - 2, y - 4), 3.5, 2.5, "3").edged("2", (1, 0))
    thigh = ball(hx, hy, 8, 7, "2345")
    for dx, dy in ((-4, 1), (-1, 3), (2, 1)):
        thigh.box(hx + dx, hy + dy, 2, 1, "2")
    return shin.tint(thigh.outlined("2")).paste(thigh).paste(MAPS["foot"], x, y)


def trunk(x, y, rx, ry):
    """A breastplate and a belt, with the belly bulging out below."""
    skin = ball(x, y, rx, ry, "234")
    for dx, dy, narrower, lower, ink in ((7, 3, 7, 2, "W"), (6, 1, 8, 3, "C"), (5, 0, 10, 4, "c")):
        skin.tint(Canvas().ellipse(x + dx, y + dy, rx - narrower, ry - lower, ink))
    plate = ball(x, y, rx + 1, ry + 1, "sS").tint(ball(x + 5, y - 1, rx - 8, ry - 6, "Stt"))
    plate.tint(Canvas().line((x - 1, y - 3), (x - 1, y), "V", 2).line((x + 8, y - 8), (x + 8, y + 4), "S"))
    for (px, py), ink in plate.items():
        row = py - y + round(3 * ((px - x - 7) / rx) ** 2)
        if row < 8:
            skin[px, py] = ink if row < 3 else ("O" if ink == "s" else "y") if row == 3 else "kBBb"[row - 4]
    return skin.paste(MAPS["buckle"].outlined(), x + 8, y + 5)


def ripple(cloth):
    return Canvas({(x, y + round(1.6 * sin(x / 3))): ink for (x, y), ink in cloth.items()})


def cape(x, y, hem):
    """From the shoulders at (x, y) to a hem whose far corner is at `hem`."""
    hx, hy = hem
    flying = hy < -15
    inner = (hx - 1, hy + 16) if flying else (x, min(hy + 8, -1))
    back = ((x + 2, y - 5), (x - 8, y - 2), ((x + hx) / 2 - 5, (y + hy) / 2 - 1), (hx, hy - 2))
    cloth = Canvas().polygon((*back, hem, inner, (x + 4, y + 20)), "r")
    for share, width in ((0.3, 1), (0.62, 2), (0.9, 3)):
        fold = [round(a + (b - a) * share) for a, b in zip(hem, inner)]
        cloth.tint(Canvas().line((x - 5, y + 4), fold, "R", width))
    ermine = Canvas().limb(hem, inner, 3.4, 3.4, "V")
    shift = (1, 0) if flying else (1, -3)
    for share in (0.12, 0.42, 0.72):
        ermine.box(*(round(a + (b - a) * share) + d for a, b, d in zip(hem, inner, shift)), 1, 2, "s")
    cloth.tint(ermine)
    if flying:
        return Canvas({(px + round(1.4 * sin(py / 2.6)), py): ink for (px, py), ink in ripple(cloth).items()})
    return cloth


def head(eyes, gape, puff):
    jaw = MAPS["jaw"].moved(0, gape)
    if puff:
        jaw.paste(ball(14, 5 + puff * 0.6, 8 + puff * 0.8, 3 + puff * 0.7, "PqqV").where(lambda x, y: y > 1))
    maw = Canvas().polygon(((-8, 2), (-3, -2), (20, -2), (18, gape / 2), (21, gape + 2), (-7, gape + 4)), "b")
    maw.tint(ball(9, gape + 1, 8, 3, "Rrq"))
    picture = stack(maw if gape else Canvas(), jaw, Canvas(MAPS["skull"]).paste(MAPS[f"eyes_{eyes}"]))
    for x in (2, 19):
        picture.paste(MAPS["fang"].outlined().where(lambda _, y: y < 0), x, gape + 1)
    return picture


def toad(x=0, sink=0, squash=0, nod=(0, 0), grip=(30, -15), degrees=66, fist=(-8, -15), feet=((-15, 0), (14, 0)),
         hem=(-33, -4), eyes="glare", gape=0, puff=0, crown=(0, 0), armed=True):
    """One frame. `sink` lowers the body, `squash` widens it, `nod` shifts the head and `crown` the crown on it."""
    y = -17 + sink + squash
    top = y - 13 + squash
    hx, hy = x + 3 + nod[0], top - 3 + nod[1]
    shoulder = (x - 13 - squash, top + 6)
    frame = stack(cape(x - 12, top, hem), hind_leg((x + 13 + squash, y + 8), feet[1]).swapped("345", "234"))
    frame.paste(arm((x + 14, top + 8), grip, "321").outlined())
    if armed:
        frame.paste(mace(grip, degrees))
    frame.paste(stack(
        MAPS["fist"].moved(*grip), trunk(x, y, 20 + squash, 14 - squash), hind_leg((x - 16 - squash, y + 7), feet[0]),
    ))
    if crown:
        frame.paste(MAPS["crown"].outlined(), hx - 9 + crown[0], hy - 9 + crown[1])
    frame.paste(head(eyes, gape, puff), hx, hy)
    fist = (fist[0] + x, fist[1] + sink + squash)
    return frame.paste(stack(arm(shoulder, fist), MAPS["fist"].moved(*fist), MAPS["pauldron"].moved(*shoulder)))
