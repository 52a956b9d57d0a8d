"""The slime: one dome, squashed and stretched."""

from canvas import Canvas, grid, load_maps

WIDTH, HEIGHT = 32, 24
PIVOT = (16, 24)
MAPS = load_maps("slime")


def slime(width, height, lift=0, lean=0, eyes="open"):
    rx, ry = width / 2, height * 0.62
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


def sheet():
    idle = [slime(16, 12), slime(17, 11), slime(18, 10, eyes="shut"), slime(17, 11)]
    walk = [
        slime(18, 10, lean=-1), slime(20, 8), slime(14, 13, lift=1, lean=2),
        slime(14, 12, lift=4, lean=1), slime(15, 12, lift=2), slime(18, 10, lean=1),
    ]
    flash = slime(20, 9, 0, -2, "hurt").swapped("pPq345", "qVVqVV")
    hurt = [flash, slime(14, 14, 2, -2, "hurt"), slime(20, 8, 0, -1, "hurt"), slime(16, 11, 0, 1, "hurt")]
    return grid([idle, walk, hurt], WIDTH, HEIGHT)
