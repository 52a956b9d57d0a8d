"""Paints a sheet whose frames differ in size, into the rectangles of its XML descriptor."""

from xml.etree import ElementTree

from canvas import Canvas


def painted(descriptor, things):
    """`things` gives each animation one picture for each of its rectangles, drawn about the pivot."""
    page, right, bottom = Canvas(), 0, 0
    for animation in ElementTree.parse(descriptor).iter("animation"):
        name, pivot = animation.get("name"), animation.find("pivot")
        for frame, picture in zip(animation.iter("frame"), things[name], strict=True):
            x, y, width, height = (int(frame.get(key)) for key in ("x", "y", "width", "height"))
            origin = (width // 2, height) if pivot is None else (int(pivot.get("x")), int(pivot.get("y")))
            placed = picture.moved(*origin)
            if len(placed.cropped(width, height)) < len(placed):
                raise ValueError(f"{descriptor.name}: `{name}` does not fit its {width}x{height} frame at {x}, {y}")
            page.paste(placed, x, y)
            right, bottom = max(right, x + width), max(bottom, y + height)
    return page.image(right, bottom)
