"""The slime: one dome, squashed and stretched."""

from canvas import Canvas, ball, grid, load_maps

WIDTH, HEIGHT = 32, 24
PIVOT = (16, 24)
MAPS = load_maps("slime")


def slime(width, height, lift=0, lean=0, eyes="open", roundness=0.62):
    rx, ry = width / 2, height * roundness
    body = Canvas().ellipse(0, ry - height, rx, ry, "p")
    body = Canvas({p: ink for p, ink in body.items() if p[1] < 0})
    body.tint(Canvas().ellipse(-1, ry - height - 2.2, rx, ry * 0.85, "P"))
    body.tint(Canvas().ellipse(-rx * 0.35, 2.6 - height, rx * 0.5, height * 0.25, "q"))
    body = Canvas({(x + round(-lean * y / height), y): ink for (x, y), ink in body.items()})
    for nub in set(body.rim(0, -1)) & set(body.rim(0, 1)):
        del body[nub]
    body.tint(MAPS["shine"], lean - round(rx * 0.55), 2 - height)
    body.tint(MAPS[f"eyes_{eyes}"], 1 + lean // 2, -round(height * 0.6))
    body.paste(MAPS["sprout"], 0, -height - 1)
    return body.outlined().moved(PIVOT[0], PIVOT[1] - 1 - lift)


def burst(spread, drop, size, puddle, sprout):
    """Drops in flight over a puddle, and the sprout at a height of its own."""
    frame = ball(0, 0, puddle, 2 + puddle / 6, "pPPq").where(lambda x, y: y < -1).outlined()
    for dx, dy, radius in ((-1, -10, 2.4), (-0.55, -16, 1.8), (0.5, -15, 2.4), (1, -9, 1.9)) if size else ():
        frame.paste(ball(round(dx * spread), min(dy + drop, -3), radius * size, radius * size, "pPq").outlined())
    return frame.paste(MAPS["sprout"].outlined(), 0, -sprout).moved(*PIVOT)


def sheet():
    idle = [slime(16, 12), slime(17, 11), slime(18, 10, eyes="shut"), slime(17, 11)]
    walk = [
        slime(18, 10, lean=-1), slime(20, 8), slime(14, 13, lift=1, lean=2),
        slime(14, 12, lift=4, lean=1), slime(15, 12, lift=2), slime(18, 10, lean=1),
    ]
    flash = slime(20, 9, 0, -2, "hurt").swapped("pPq345", "qVVqVV")
    hurt = [flash, slime(14, 14, 2, -2, "hurt"), slime(20, 8, 0, -1, "hurt"), slime(16, 11, 0, 1, "hurt")]
    windup = [slime(*shape, "cross") for shape in ((17, 12, 0, -1), (20, 9, 0, -2), (23, 8, 0, -3), (24, 7, 0, -2))]
    jump = [slime(12, 17, 0, 2, "cross", 0.52), slime(14, 15, 1, 1, "cross", 0.52)]
    fall = [slime(16, 13, 1, 0, roundness=0.5), slime(14, 15, 0, -1, roundness=0.55)]
    land = [slime(25, 7, eyes="shut"), slime(20, 9, eyes="shut"), slime(15, 13)]
    die = [
        slime(19, 15, eyes="hurt").swapped("pPq345", "qVVqVV"), burst(7, 2, 1.3, 9, 14), burst(11, -1, 1, 11, 18),
        burst(13, 3, 0.8, 10, 16), burst(13, 10, 0.6, 8, 10), burst(0, 0, 0, 5, 4),
    ]
    return grid([idle, walk, hurt, windup, jump + fall, land, die], WIDTH, HEIGHT)
