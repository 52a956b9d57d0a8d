"""What the hero collects."""

from canvas import Canvas, load_maps, stack

MAPS = load_maps("pickups")
MARKS = load_maps("effects")


def glinted(shape, at, ink="V"):
    """With a diagonal band of light across it."""
    return Canvas(shape).paste(shape.where(lambda x, y: 0 <= x + y - at < 3).filled(ink))


def coin():
    turning = [MAPS[f"coin_{i}"] for i in range(4)]
    return [face.outlined() for face in (*turning, turning[2].mirrored(), turning[1].mirrored())]


def gem():
    frames = [MAPS["gem"].outlined(), *(glinted(MAPS["gem"], at).outlined() for at in (-6, -2, 2))]
    return frames + [MAPS["gem"].outlined().paste(MARKS[star], 4, -4) for star in ("star_2", "star_1")]


def heart():
    return [MAPS["heart"].outlined(), MAPS["heart_beat"].outlined()]


def trophy():
    """The golden hen, on a cushion."""
    statue = stack(MAPS["plinth"], MAPS["hen"])
    frames = []
    for i in range(6):
        frame = Canvas(statue)
        for x, y, start in ((-3, -22, 0), (11, -11, 2), (-11, -9, 4)):
            if (age := (i - start) % 6) < 3:
                frame.paste(MARKS[("star_1", "star_3", "star_2")[age]], x, y)
        frames.append(frame.moved(0, 13))
    return frames
