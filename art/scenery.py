"""Paints each thing into the rectangles that the scenery's descriptor gives it."""

from xml.etree import ElementTree

import plants
import roadside
from canvas import Canvas

WIDTH, HEIGHT = 256, 128


def sheet(descriptor):
    things = {
        "tree": plants.tree(),
        "pine": plants.pine(),
        "bush": plants.bush(),
        "grass": plants.grass(),
        "flower": plants.flower(),
        "mushroom": roadside.drawn("mushroom"),
        "rock": roadside.drawn("rock"),
        "fence": roadside.drawn("fence"),
        "sign": roadside.drawn("sign"),
        "lantern": roadside.lantern(),
        "ground": roadside.ground(),
        "cloud": roadside.cloud(((42, 14, 8), (28, 11, 10), (53, 19, 5), (16, 17, 7), (34, 20, 7), (6, 21, 4)), 22),
        "cloud_small": roadside.cloud(((22, 9, 5), (14, 7, 6), (6, 11, 4), (27, 11, 3)), 12),
        "dust": roadside.dust(),
    }
    page = Canvas()
    for animation in ElementTree.parse(descriptor).iter("animation"):
        for frame, picture in zip(animation.iter("frame"), things[animation.get("name")], strict=True):
            x, y, width, height = (int(frame.get(key)) for key in ("x", "y", "width", "height"))
            page.paste(picture.cropped(width, height), x, y)
    return page.image(WIDTH, HEIGHT)
