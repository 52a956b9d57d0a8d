"""Short bursts and particles, drawn about their centres."""

from math import cos, pi, sin

from canvas import Canvas, ball, load_maps, pivot_grid

WIDTH, HEIGHT = 32, 32
PIVOT = (16, 16)
MAPS = load_maps("effects")


def around(count, radius, turn=0.0):
    angles = ((i / count + turn) * 2 * pi for i in range(count))
    return [(radius * cos(angle), radius * sin(angle)) for angle in angles]


def star(points, outer, inner, ink, turn=0.0):
    tips, dips = around(points, outer, turn), around(points, inner, turn + 0.5 / points)
    return Canvas().polygon([corner for pair in zip(tips, dips) for corner in pair], ink)


def poof():
    frames = [star(8, 10, 5, "y").paste(Canvas().ellipse(0, 0, 5, 5, "V"))]
    stages = ((5, 4.6, 0, 5), (8, 5, 0, 3), (10, 4.4, 2.6, 0), (11.5, 3.2, 2.6, 0), (13, 1.5, 0, 0))
    for reach, size, bite, core in stages:
        cloud = Canvas()
        for i, (x, y) in enumerate(sorted(around(7, reach, 0.03), key=lambda place: place[1])):
            radius = size * (1, 0.8)[i % 2]
            puff = ball(x, y, radius, radius, "MvVV")
            cloud.paste(puff.without(Canvas().ellipse(x * 0.76, y * 0.76, bite, bite, "k")) if bite else puff)
        frames.append(cloud.paste(ball(0, 0, core, core, "vVV")) if core else cloud)
    return frames


def hit():
    def rays(start, end, ink):
        lines = Canvas()
        for near, far in zip(around(8, start), around(8, end)):
            lines.line(*((round(x), round(y)) for x, y in (near, far)), ink)
        return lines

    burst = star(4, 14, 4, "y").paste(star(4, 10, 4, "y", 1 / 8)).outlined("o")
    return [
        star(4, 11, 2.8, "V", 1 / 8).outlined("y"),
        burst.paste(star(4, 11, 3, "V")).paste(star(4, 6, 3, "V", 1 / 8)),
        rays(6, 12, "y").paste(rays(8, 10, "V")).paste(hoop(5, 5, 1.4, "V")),
        rays(11, 13, "O").paste(rays(12, 12, "y")),
    ]


def hoop(rx, ry, thickness, ink):
    hole = Canvas().ellipse(0, 0, rx - thickness * rx / ry / 1.4, ry - thickness, ink)
    return Canvas().ellipse(0, 0, rx, ry, ink).without(hole)


def ring():
    frames = [hoop(*size, "V") for size in ((6, 2.6, 1.6), (10, 3.6, 1.6), (13, 4.2, 1.2), (15, 4.6, 1.1))]
    frames = [frame.paste(frame.where(lambda x, y: y < -1).filled("v")) for frame in frames]
    return [*frames[:3], frames[3].filled("v").where(lambda x, y: abs(x + 0.5) % 6 > 2)]


def dust():
    """It rises from its pivot."""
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
        frames.append(frame.moved(-8, -10))
    return frames


def series(name, numbers):
    return [MAPS[f"{name}_{i}"] for i in numbers]


def sheet():
    rows = (
        poof(), hit(), series("star", (1, 2, 3, 4, 5)), ring(),
        series("spark", range(3)), series("leaf", range(4)), series("ember", range(3)), dust(),
    )
    return pivot_grid(rows, WIDTH, HEIGHT, PIVOT)
