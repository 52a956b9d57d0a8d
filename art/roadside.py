"""Everything in the scenery that is not a plant."""

from canvas import Canvas, load_maps

MAPS = load_maps("scenery")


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


def ground():
    tile = Canvas({(x, y): "B" if y < 22 else "b" for x in range(32) for y in range(32)})
    for x, y, rx, ry in ((5, 22, 6, 3), (17, 21, 6, 4), (27, 23, 4, 3), (11, 28, 2, 1.3), (26, 30, 1, 1)):
        tile.paste(Canvas().ellipse(x, y, rx, ry, "B").wrapped(32))
    for x, y in ((14, 13), (27, 19), (8, 20)):
        tile.line((x, y), (x + 2, y), "b")
    tile.paste(MAPS["stone"], 17, 16).paste(MAPS["pebble"], 4, 13)
    for x, depth in enumerate("56776556787655665567887655677655"):
        light = int("23321233432122322343212332123321"[x])
        column = ("5" + "4" * light).ljust(int(depth) - 1, "3")[: int(depth) - 1] + "32bb"
        tile.update({(x, y): ink for y, ink in enumerate(column)})
    return [tile]


def cloud(puffs, base):
    """Round puffs (x, y, radius), back to front, cut flat at `base`."""
    vapour = Canvas()
    for x, y, radius in puffs:
        puff = Canvas().ellipse(x, y, radius * 1.25, radius, "v")
        vapour.paste(puff.tint(Canvas().ellipse(x - 2, y - 2.5, radius * 1.25, radius, "V")))
    return [Canvas({(x, y): "v" if y > base - 3 else ink for (x, y), ink in vapour.items() if y < base})]


def dust():
    stages = (
        ((6, 8.5, 2), (10, 8.5, 2)),
        ((4, 7, 2.8), (12, 7.5, 2.4), (8, 6.5, 3)),
        ((3, 6, 2.4), (13, 6.5, 2), (8, 4, 2.4)),
        ((2, 4.5, 1.6), (14, 5, 1.2), (8, 2.5, 1.6)),
        ((1.5, 3.5, 0.6), (14.5, 3.5, 0.6), (8, 1, 1)),
    )
    frames = []
    for puffs in stages:
        frame = Canvas()
        for x, y, radius in puffs:
            puff = Canvas().ellipse(x, y, radius, radius, "C")
            frame.paste(puff.tint(Canvas().ellipse(x - 0.6, y - 0.8, radius, radius, "c")))
        frames.append(frame)
    return frames
