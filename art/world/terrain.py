"""The shapes of ground, slope and back-wall tiles. A theme supplies the colours."""

from typing import NamedTuple

from canvas import Canvas

from world.layout import AROUND, E, N, NE, NW, S, SE, SLOPES, SW, TILE, W
from world.paint import CELL

FAR = 99


class Edges(NamedTuple):
    """How many pixels of ground lie between a pixel and the air, each way."""

    top: int
    left: int
    right: int
    bottom: int


def _run(is_solid, x, y, dx, dy):
    return next((i for i in range(12) if not is_solid(x + dx * (i + 1), y + dy * (i + 1))), FAR)


def _surfaced(theme, is_solid, variant, has_sides=True):
    fill, tile = theme.fill(variant, lambda x, y: 0), Canvas()
    for x, y in CELL:
        if not is_solid(x, y):
            continue
        # The top's cover tapers off into a wall that rises from it.
        top = min(_run(is_solid, x + dx, y, 0, -1) + 2 * abs(dx) for dx in range(-3, 4) if is_solid(x + dx, y))
        others = (_run(is_solid, x, y, *way) if has_sides else FAR for way in ((-1, 0), (1, 0), (0, 1)))
        edges = Edges(top, *others)
        if ink := theme.surface(x, y, fill[x, y], edges, variant):
            tile[x, y] = ink
    return tile


def ground(theme, mask, variant):
    filled = {(0, 0)} | {way for bit, way in enumerate(AROUND) if mask >> bit & 1}
    if len(filled) == 9:
        return theme.fill(variant, lambda x, y: 0)
    return _surfaced(theme, lambda x, y: (x // TILE, y // TILE) in filled, variant)


def slope(theme, letter, below=0):
    """A slope's tile, or with `below` of 1 the one under it."""
    left, right = SLOPES[letter]

    def is_solid(x, y):
        return y + below * TILE + 0.5 >= TILE - left - (right - left) * (x + 0.5) / TILE

    return _surfaced(theme, is_solid, 0, has_sides=False)


def deep(theme, mask, variant):
    """Fill that darkens towards the corners in the mask."""

    def depth(x, y):
        u, v = (min(1, max(0, at / TILE)) for at in (x, y))
        shares = {NW: (1 - u) * (1 - v), NE: u * (1 - v), SW: (1 - u) * v, SE: u * v}
        return sum(share for corner, share in shares.items() if mask & corner)

    return theme.fill(variant, depth)


def wall(theme, mask, variant):
    tile = theme.wall(variant)
    for side, place in (
        (N, lambda x, y: (y, x)),
        (S, lambda x, y: (15 - y, x)),
        (W, lambda x, y: (x, y)),
        (E, lambda x, y: (15 - x, y)),
    ):
        for point in [] if mask & side else list(tile):
            inward, along = place(*point)
            inward -= int(theme.WALL_EDGE[along])
            if inward < 0:
                del tile[point]
            elif inward < len(theme.WALL_RIM):
                tile[point] = theme.WALL_RIM[inward]
    return tile
