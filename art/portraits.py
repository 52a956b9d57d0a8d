"""The faces beside lines of dialogue. Each is a bust that the bottom of its cell cuts off."""

from canvas import Canvas, ball, grid, load_maps, stack

SIZE = 32
MAPS = load_maps("portraits")
# The centres of the owl's eyes, which are rimmed by its spectacles.
NEAR, FAR, LEVEL = 12, 23, 15


def owl(eye, brow="calm", beak="shut"):
    head = ball(16, 15, 14, 11.4, "BwW").paste(MAPS["owl_tufts"]).paste(MAPS["owl_crown"])
    face = Canvas().ellipse(NEAR + 0.5, 16, 7, 7.4, "c").ellipse(FAR, 16, 6.4, 7, "c").ellipse(18, 21, 7, 4.4, "c")
    head.paste(face.edged("C", (0, 1), (0, 2), (1, 0), (-1, 0)))
    for x in (NEAR, FAR):
        head.paste(MAPS[f"owl_eye_{eye}"], x, LEVEL)
    head.line((NEAR + 4, LEVEL - 1), (FAR - 4, LEVEL - 1), "B").paste(MAPS[f"owl_beak_{beak}"], 18, 18)
    brows = MAPS[f"owl_brow_{brow}"]
    head.paste(brows, NEAR, LEVEL).paste(brows.mirrored(), FAR + 1, LEVEL)
    return stack(MAPS["owl_body"], head)


def worried(eye, drip):
    return owl(eye, "worried", "open").paste(MAPS["sweat"].outlined(), 2, 13 + drip)


def fox(eyes):
    return stack(MAPS["fox_body"], Canvas(MAPS["fox_head"]).paste(MAPS[f"fox_eyes_{eyes}"]))


def sheet():
    rows = ([owl("open"), owl("shut")], [worried("wide", 0), worried("wide", 1)], [fox("open"), fox("shut")])
    return grid(rows, SIZE, SIZE)
