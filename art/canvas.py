"""An unbounded picture of palette letters, and the few ways of drawing on it."""

from pathlib import Path

from PIL import Image

from palette import COLOURS

NEIGHBOURS = ((1, 0), (-1, 0), (0, 1), (0, -1))


class Canvas(dict):
    """Maps (x, y) to a palette letter. A missing pixel is clear."""

    def paste(self, other, x=0, y=0):
        self.update({(px + x, py + y): ink for (px, py), ink in other.items()})
        return self

    def tint(self, other, x=0, y=0):
        """Pastes only over pixels that are already painted."""
        self.update({p: ink for p, ink in other.moved(x, y).items() if p in self})
        return self

    def moved(self, x, y):
        return Canvas().paste(self, x, y)

    def swapped(self, old, new):
        table = dict(zip(old, new))
        return Canvas({p: table.get(ink, ink) for p, ink in self.items()})

    def filled(self, ink):
        return Canvas(dict.fromkeys(self, ink))

    def flashed(self):
        """White within its outlines, as when struck."""
        return Canvas({p: ink if ink == "k" else "V" for p, ink in self.items()})

    def where(self, test):
        return Canvas({(x, y): ink for (x, y), ink in self.items() if test(x, y)})

    def without(self, other):
        return self.where(lambda x, y: (x, y) not in other)

    def mirrored(self):
        """Left for right, about the origin."""
        return Canvas({(-1 - x, y): ink for (x, y), ink in self.items()})

    def upended(self):
        """Top for bottom, about the origin."""
        return Canvas({(x, -1 - y): ink for (x, y), ink in self.items()})

    def turned(self):
        """A quarter turn clockwise about the origin."""
        return Canvas({(-1 - y, x): ink for (x, y), ink in self.items()})

    def doubled(self):
        """With its mirror image, for a map that holds half of a thing."""
        return self.mirrored().paste(self)

    def edged(self, ink, *offsets):
        """Recolours the rim on the side of each offset."""
        return Canvas(self).paste({p: ink for offset in offsets for p in self.rim(*offset)})

    def outlined(self, ink="k"):
        edge = {(x + dx, y + dy): ink for x, y in self for dx, dy in NEIGHBOURS}
        return Canvas(edge).paste(self)

    def cropped(self, width, height):
        return Canvas({(x, y): ink for (x, y), ink in self.items() if 0 <= x < width and 0 <= y < height})

    def wrapped(self, width):
        """Folds what overhangs either side back in, so that the picture tiles."""
        return Canvas({(x % width, y): ink for (x, y), ink in self.items()})

    def line(self, start, end, ink, brush=1):
        (x0, y0), (x1, y1) = start, end
        steps = max(abs(x1 - x0), abs(y1 - y0), 1)
        for i in range(steps + 1):
            x, y = round(x0 + (x1 - x0) * i / steps), round(y0 + (y1 - y0) * i / steps)
            self.update({(x + dx, y + dy): ink for dx in range(brush) for dy in range(brush)})
        return self

    def ellipse(self, cx, cy, rx, ry, ink):
        for y in range(int(cy - ry) - 1, int(cy + ry) + 2):
            for x in range(int(cx - rx) - 1, int(cx + rx) + 2):
                if ((x + 0.5 - cx) / rx) ** 2 + ((y + 0.5 - cy) / ry) ** 2 <= 1:
                    self[x, y] = ink
        return self

    def box(self, x, y, width, height, ink):
        return self.paste({(dx, dy): ink for dx in range(width) for dy in range(height)}, x, y)

    def polygon(self, corners, ink):
        xs, ys = zip(*corners)
        sides = list(zip(corners, (*corners[1:], corners[0])))
        for y in range(int(min(ys)) - 1, int(max(ys)) + 1):
            mid = y + 0.5
            cuts = [x0 + (mid - y0) * (x1 - x0) / (y1 - y0) for (x0, y0), (x1, y1) in sides if (y0 > mid) != (y1 > mid)]
            for x in range(int(min(xs)) - 1, int(max(xs)) + 1):
                if sum(cut > x + 0.5 for cut in cuts) % 2:
                    self[x, y] = ink
        return self

    def limb(self, start, end, radius, end_radius, ink):
        """A stroke with round ends, which tapers from one radius to the other."""
        for i in range(33):
            x, y, r = (a + (b - a) * i / 32 for a, b in zip((*start, radius), (*end, end_radius)))
            self.ellipse(x, y, r, r, ink)
        return self

    def rim(self, dx, dy):
        """The pixels that have nothing at that offset from them."""
        return [(x, y) for x, y in self if (x + dx, y + dy) not in self]

    def image(self, width, height, colours=COLOURS):
        image = Image.new("RGBA", (width, height))
        for position, ink in self.cropped(width, height).items():
            image.putpixel(position, (*bytes.fromhex(colours[ink]), 255))
        return image


def stack(*layers):
    """Layers from back to front, each with its own outline."""
    picture = Canvas()
    for layer in layers:
        picture.paste(layer.outlined())
    return picture


def ball(cx, cy, rx, ry, ramp):
    """An ellipse lit from the top left, in three or four inks from dark to light."""
    shape = Canvas().ellipse(cx, cy, rx, ry, ramp[0])
    for ink, (shift, size) in zip(ramp[1:], ((0.16, 0.92), (0.34, 0.62), (0.46, 0.26))):
        shape.tint(Canvas().ellipse(cx - rx * shift * 0.8, cy - ry * shift * 1.1, rx * size, ry * size, ink))
    return shape


def load_maps(name, folder=Path(__file__).parent):
    """Reads maps/NAME.txt: blocks of a `name [x y]` line, with the origin, and rows of letters."""
    maps = {}
    for block in (folder / "maps" / f"{name}.txt").read_text().strip().split("\n\n"):
        header, *rows = block.split("\n")
        key, *origin = header.split()
        ox, oy = map(int, origin or (0, 0))
        maps[key] = Canvas(
            {(x - ox, y - oy): ink for y, row in enumerate(rows) for x, ink in enumerate(row) if ink != "."}
        )
    return maps


def grid(rows, width, height):
    """An image of rows of cells."""
    sheet = Canvas()
    for j, row in enumerate(rows):
        for i, cell in enumerate(row):
            sheet.paste(cell.cropped(width, height), i * width, j * height)
    return sheet.image(width * max(map(len, rows)), height * len(rows))


def pivot_grid(rows, width, height, pivot):
    """An image of rows of cells, each drawn about the origin."""
    return grid([[cell.moved(*pivot) for cell in row] for row in rows], width, height)
