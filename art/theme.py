"""The engine's default menu theme. It is for any game, so it has colours of its own."""

import json

from canvas import Canvas, load_maps

MAPS = load_maps("theme")
COLOURS = {
    "k": "0d0e1a",  # outline
    "d": "131524", "n": "1d2033", "s": "2b304d", "f": "353c63", "m": "505987",  # slate
    "S": "8089b0", "t": "bcc2d9", "c": "f4f0e6",  # steel and cream
    "b": "7a4e2a", "o": "d99a3d", "y": "ffd95a", "Y": "fff0a8",  # gold
}


def check_stretches(name, picture, center):
    """A nine-slice must be uniform along each direction in which it stretches."""
    left, top, width, height = (center[key] for key in ("x", "y", "width", "height"))
    for x, y in picture:
        row = [(left + i, y) for i in range(width)] if left <= x < left + width else []
        column = [(x, top + i) for i in range(height)] if top <= y < top + height else []
        if any(picture.get(other) != picture[x, y] for other in row + column):
            raise ValueError(f"`{name}` would smear at {x}, {y} when it is stretched")


def sheet(descriptor):
    """Paints each part into the rectangles that the descriptor gives it."""
    parts = {name: [picture] for name, picture in MAPS.items()}
    parts["more"] = [MAPS["more"].moved(0, y) for y in range(3)]
    page, right, bottom = Canvas(), 0, 0
    for animation in json.loads(descriptor.read_text())["animations"]:
        name = animation["name"]
        for frame, picture in zip(animation["frames"], parts[name], strict=True):
            x, y, width, height = (frame[key] for key in ("x", "y", "width", "height"))
            if len(picture.cropped(width, height)) < len(picture):
                raise ValueError(f"{descriptor.name}: `{name}` does not fit its {width}x{height} frame at {x}, {y}")
            for center in animation.get("boxes", ()):
                check_stretches(name, picture, center)
            page.paste(picture, x, y)
            right, bottom = max(right, x + width), max(bottom, y + height)
    return page.image(right, bottom, COLOURS)
