"""The title: BRAMBLEFOX in bevelled letters with a fox for its O, over a sword that a bramble has overgrown."""

from math import cos, pi, sin

from canvas import Canvas, load_maps, stack

MAPS = load_maps("logo")
MARKS = load_maps("effects")
# Each letter's map, left edge and top edge; the pivot is the logo's centre.
BRAMBLE = (("B", -102, -25), ("R", -81, -17), ("A", -62, -17), ("M", -43, -17), ("b", -20, -17), ("L", -3, -17),
           ("E", 12, -17))
FOX = (("F", 28, -25), ("X", 68, -21))
DEPTH = 3
TWIST = 40


def enlarged(glyph):
    """Twice the size, with its steps smoothed into slopes."""
    large = Canvas()
    for x in range(-1, 13):
        for y in range(-1, 17):
            for dx in (-1, 1):
                for dy in (-1, 1):
                    side, end = (x + dx, y) in glyph, (x, y + dy) in glyph
                    corner = side == end != ((x - dx, y) in glyph) and end != ((x, y - dy) in glyph)
                    if side if corner else (x, y) in glyph:
                        large[2 * x + (dx > 0), 2 * y + (dy > 0)] = "#"
    return large


def letter(name, ramp):
    """`ramp` is the lit edge, three bands from the top down, and the shaded edge."""
    shape = enlarged(MAPS[name])
    height = max(y for _, y in shape)
    face = Canvas()
    for x, y in shape:
        level = y + (x + y) % 2
        face[x, y] = ramp[1 + (level > height * 0.42) + (level > height * 0.72)]
    return face.edged(ramp[4], (1, 0), (0, 1)).edged(ramp[0], (0, -1))


def word(letters, ramp):
    faces = Canvas()
    for name, x, y in letters:
        faces.paste(letter(name, ramp), x, y)
    return faces


def raised(faces, side):
    block = Canvas()
    for depth in range(1, DEPTH + 1):
        block.paste(faces.filled(side), 0, depth)
    return block.paste(faces).outlined()


def brush():
    """The fox's tail, which curls up behind the X."""
    fur = Canvas()
    radii = (2, 2.4, 3, 4, 5, 6, 6.8, 7.2, 7, 6.4, 5.4, 4, 2.4, 0.8)
    spine = [(82 + 2 * t * (1 - t) * 26 + t * t * 10, 7 + 2 * t * (1 - t) * -6 - t * t * 34)
             for t in (i / (len(radii) - 1) for i in range(len(radii)))]
    for stretch in zip(spine, spine[1:], radii, radii[1:]):
        fur.limb(*stretch, "o")
    fur = fur.edged("O", (-2, -1)).edged("R", (2, 2))
    tip = fur.where(lambda x, y: y < -15 + abs(x % 6 - 3) * 1.4)
    return fur.paste(tip.swapped("OoR", "VcC"))


def sword():
    blade = Canvas().polygon(((-66, 16), (72, 16), (86, 19), (72, 22), (-66, 22)), "t")
    blade.tint(Canvas().box(-66, 16, 160, 3, "V")).tint(Canvas().box(-62, 18, 118, 1, "v").box(-62, 19, 118, 1, "S"))
    return stack(blade.edged("S", (0, 1)), MAPS["hilt"].moved(-64, 20))


def bramble():
    """The vine behind the blade, the vine before it, and its leaves and berries."""
    behind, growth = Canvas(), Canvas()
    for step in range(-206, 252):
        x = step / 4
        angle = 2 * pi * (x + 32) / TWIST
        behind.ellipse(x, 19 + 6.5 * sin(angle), 1.5, 1.5, "3")
    for turn in range(3):
        x = turn * TWIST - 32
        for dx, y, upright in ((-15, 13, True), (-5, 13, True), (6, 24, False), (15, 24, False)):
            behind.paste(MAPS["thorn"] if upright else MAPS["thorn"].upended(), x + dx, y + (-1 if upright else 2))
        growth.paste(MAPS["leaf"].upended().mirrored().outlined(), x - 1, 20)
        growth.paste(MAPS["berry"].outlined(), x + 11, 27)
    vine = behind.edged("4", (0, -1)).edged("2", (0, 1)).outlined()
    before = vine.where(lambda x, y: cos(2 * pi * (x + 32) / TWIST) > 0)
    return vine, before, growth


def frames():
    """At rest, then with a glint that crosses the letters."""
    left, right = word(BRAMBLE, "VcyOw"), word(FOX, "cOorR")
    mask = MAPS["O"].doubled().moved(56, -20)
    behind, before, growth = bramble()
    still = brush().outlined().paste(behind).paste(sword()).paste(before)
    still.paste(raised(left, "B").paste(raised(right, "b")).paste(raised(mask, "b")).outlined()).paste(growth)
    faces = left.paste(right)
    glints = [
        Canvas(still).paste(faces.where(lambda x, y: (x + y // 2 - at) in (0, 1, 2, 3, 4, 5, 6, 9, 10)).filled("V"))
        for at in range(-102, 80, 21)
    ]
    return [still, *glints, *(Canvas(still).paste(MARKS[star], 83, 18) for star in ("star_3", "star_4"))]
