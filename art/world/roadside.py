"""What stands by the road, and clouds."""

from canvas import Canvas
from world.paint import load_maps

MAPS = load_maps("roadside")


def drawn(name):
    return [MAPS[name].outlined()]


def lantern():
    post = Canvas(MAPS["lantern_post"])
    for y in range(10, 44):
        inks = "WwwB" if y % 9 > 2 else "WwBB"
        if y > 37:
            inks = {38: "tttS", 41: "ssss"}.get(y, "tSSs")
        post.update({(1 + x, y): ink for x, ink in enumerate(inks)})
    post = post.paste(MAPS["lantern_glass"]).outlined()
    return [Canvas(post).paste(MAPS[f"flame_{i}"]) for i in range(4)]


def cloud(puffs, base):
    """Round puffs (x, y, radius), back to front, cut flat at `base`."""
    vapour = Canvas()
    for x, y, radius in puffs:
        puff = Canvas().ellipse(x, y, radius * 1.25, radius, "v")
        vapour.paste(puff.tint(Canvas().ellipse(x - 2, y - 2.5, radius * 1.25, radius, "V")))
    return [Canvas({(x, y): "v" if y > base - 3 else ink for (x, y), ink in vapour.items() if y < base})]
