"""Chooses the tiles of a level's layers from its text map."""

from random import Random

from world.layout import ALL, AROUND, CORNERS, E, S, SIDES, SLOPES, SPIKES, W, blob, variants, weight

SOLID = {"#", *SLOPES}


class Tiler:
    """`layers` maps a layer's name to its tile ids by (column, row)."""

    def __init__(self, source):
        self.source = source
        self.layers = {name: {} for name in ("Back", "Decor", "Ground", "Water", "Front")}
        self.walls = {cell for cell in source.cells if self.has_wall(*cell)}
        for x, y in source.cells:
            self.lay_wall(x, y)
            self.lay_ground(x, y)
            self.lay_water(x, y)
            self.decorate(x, y)

    def clamped(self, x, y):
        """The map's edge cells go on for ever."""
        return min(max(x, 0), self.source.width - 1), min(max(y, 0), self.source.height - 1)

    def at(self, x, y):
        return self.source.cells[self.clamped(x, y)]

    def random(self, x, y, purpose):
        """Each cell has dice of its own, so that an edit changes nothing elsewhere."""
        return Random(f"{self.source.seed} {x} {y} {purpose}")

    def put(self, layer, x, y, kind, part):
        ids = variants(kind, part)
        ids = [i for i in ids if i not in (self.layers[layer].get(it) for it in ((x - 1, y), (x, y - 1)))] or ids
        self.layers[layer][x, y] = self.random(x, y, layer).choices(ids, list(map(weight, ids)))[0]

    def mask(self, x, y, test):
        return sum(1 << bit for bit, (dx, dy) in enumerate(AROUND) if test(x + dx, y + dy))

    def beyond(self, x, y, dx, dy, skipped):
        """The first letter that way that is not skipped."""
        while self.source.cells.get((x, y), "#") in skipped:
            x, y = x + dx, y + dy
        return self.source.cells.get((x, y), "#")

    def has_wall(self, x, y):
        """Things, planks and the like have a back wall where it lies on both sides, or opposite the ground."""
        if any(0 <= x - left < width and 0 <= y - top < height for left, top, width, height in self.source.walls):
            return True
        skipped = {*"?=H~|;", *SPIKES}
        ends = [[self.beyond(x, y, dx * way, dy * way, skipped) for way in (-1, 1)] for dx, dy in ((1, 0), (0, 1))]
        return any(":" in pair and "." not in pair for pair in ends)

    def lay_wall(self, x, y):
        def is_backed(x, y):
            return self.clamped(x, y) in self.walls or self.is_wet(*self.clamped(x, y))

        # It also goes behind the ground beside it and beside water, where it shows through nicks in the outline.
        sides = {"#": AROUND[::2], **dict.fromkeys(SLOPES, AROUND[:1])}.get(self.at(x, y), ())
        if (x, y) in self.walls or any(is_backed(x + dx, y + dy) for dx, dy in sides):
            mask = self.mask(x, y, lambda x, y: is_backed(x, y) or self.at(x, y) in SOLID)
            self.put("Back", x, y, "wall", mask & SIDES)

    def is_inner(self, x, y):
        return all(self.at(x + dx, y + dy) == "#" for dx, dy in ((0, 0), *AROUND))

    def lay_ground(self, x, y):
        letter, above = self.at(x, y), self.at(x, y - 1)
        if letter == "#":
            mask = blob(self.mask(x, y, lambda x, y: self.at(x, y) in SOLID))
            deep = blob(self.mask(x, y, self.is_inner)) & CORNERS if self.is_inner(x, y) else 0
            if above in SLOPES and mask & (E | S | W) == E | S | W:
                tile = "under", above
            else:
                tile = ("deep", deep) if deep and mask == ALL else ("ground", mask)
        elif letter in SLOPES:
            tile = "slope", letter
        elif letter in SPIKES:
            tile = "spikes", SPIKES[letter]
        elif letter == "H":
            tile = "ladder", "middle" if above == "H" else "top"
        elif letter == "=":
            left, right = (self.at(x + dx, y) in "=#" for dx in (-1, 1))
            tile = "plank", (("single", "left"), ("right", "middle"))[left][right]
        else:
            return
        self.put("Ground", x, y, *tile)

    def is_wet(self, x, y):
        ends = {self.beyond(x, y, dx, 0, {"?", "H", *SPIKES}) for dx in (-1, 1)}
        return "~" in ends and ends <= {"~", "#"}

    def lay_water(self, x, y):
        if self.is_wet(x, y):
            self.put("Water", x, y, "water", "body" if self.is_wet(x, y - 1) or self.at(x, y - 1) == "#" else "surface")
            # The same tile lies behind, so that only things in the water show through it.
            self.layers["Decor"][x, y] = self.layers["Water"][x, y]
            if self.at(x, y - 1) == "|":
                self.put("Back", x, y, "fall", "stream")
        elif self.at(x, y) == "|":
            self.put("Decor", x, y, "fall", "foot" if self.at(x, y + 1) in "~#" else "stream")

    def decorate(self, x, y):
        letter, roll = self.at(x, y), self.random(x, y, "scatter").random()
        if letter == ";":
            self.put("Decor", x, y, "vine", "middle" if self.at(x, y + 1) == ";" else "end")
        elif letter in ".:?" and not self.is_wet(x, y) and self.source.decor > 0:
            roll /= self.source.decor
            if self.at(x, y + 1) == "#":
                self.put("Front", x, y, "decor", "fringe")
                if letter != "?" and roll < 0.55:
                    self.put("Decor", x, y, "decor", "tuft" if roll < 0.3 else "flower" if roll < 0.47 else "stone")
            elif self.at(x, y - 1) == "#" and roll < 0.5:
                self.put("Decor", x, y, "decor", "root")
