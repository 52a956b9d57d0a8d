"""The castle's parallax layers: towers against a dusk sky."""

from random import Random

from canvas import Canvas

from world.paint import Layer, bands, box, halo, land, wave

WIDTH, COLOUR = 640, "k"


def sky():
    picture, random = bands(320, 220, "k", (22, "s"), (48, "p"), (76, "P"), (108, "q"), (134, "O")), Random(3)
    for i in range(60):
        x, y = random.randrange(2, 318), random.randrange(2, 68)
        if i % 12 == 0:
            picture.line((x - 1, y), (x + 1, y), "m").line((x, y - 1), (x, y + 1), "m")
        picture[x, y] = "V" if i % 4 == 0 else "m"
    moon = Canvas().ellipse(236, 64, 17, 17, "C").tint(Canvas().ellipse(233, 62, 17, 17, "c"))
    for x, y, radius in ((230, 58, 3.5), (241, 68, 4), (229, 71, 2), (241, 55, 2), (224, 65, 1.3)):
        moon.ellipse(x, y, radius, radius, "C")
    return picture.paste(halo(236, 64, 24, "P")).paste(moon)


def clouds():
    picture, random = Canvas(), Random(7)
    for x, y, length, inks in (
        (50, 36, 46, "Pq"),
        (214, 60, 52, "qc"),
        (340, 32, 38, "Pq"),
        (450, 38, 44, "Pq"),
        (590, 64, 36, "qc"),
        (120, 92, 50, "PO"),
        (320, 90, 44, "PO"),
        (520, 94, 56, "PO"),
    ):
        cloud = Canvas().ellipse(x, y, length, 2.2, inks[0]).ellipse(x + length / 2, y + 4, length / 2, 1.6, inks[0])
        for dx in range(-length * 2 // 3, length * 2 // 3, 9):
            radius = 2 + random.uniform(2, 6) * (1 - abs(dx) / length)
            cloud.paste(
                {
                    p: ink
                    for p, ink in Canvas().ellipse(x + dx, y - 1, radius * 1.8, radius, inks[0]).items()
                    if p[1] <= y
                }
            )
        cloud.update(dict.fromkeys(cloud.rim(0, 1) + cloud.rim(2, 1), inks[1]))
        picture.paste(cloud)
    return picture


def mountains():
    def ridge(x):
        return 8 + abs(wave(x, WIDTH, (3, 20, 1))) + abs(wave(x, WIDTH, (8, 7, 0))) + wave(x, WIDTH, (41, 1, 0))

    return land(WIDTH, 130, ridge, "P")


def tower(x, top, half, is_roofed, inks, foot):
    body, rim, window = inks
    stone = box(x - half, top, half * 2 + 1, foot - top, body).paste(
        box(x - half - 2, top, half * 2 + 5, half // 2 + 2, body)
    )
    stone.paste(box(x - half - 1, top + half // 2 + 2, half * 2 + 3, 2, body))
    if is_roofed:
        rise = half * 3 + 5
        for up in range(rise):
            reach = round((half + 3) * (1 - up / rise) ** 1.3)
            stone.paste(box(x - reach, top - up, reach * 2 + 1, 1, body))
        stone.paste(box(x, top - rise - 5, 1, 6, body))
    else:
        for left in range(x - half - 2, x + half + 1, 5):
            stone.paste(box(left, top - 3, 3, 3, body))
        stone.paste(box(x + half, top - 3, 3, 3, body))
    stone.update(dict.fromkeys((p for p in stone.rim(1, 0) if (p[0] - 1, p[1]) in stone), rim))
    if is_roofed:
        stone.paste(box(x + 1, top - rise - 5, 3, 2, body)).paste(box(x + 3, top - rise - 4, 3, 2, body))
    random, size = Random(x), 1 + half // 5
    for y in range(top + half + 5, foot - 8, 10 + half):
        left = x - size // 2 + random.choice((-1, 0, 1)) * (half // 2)
        stone.paste(box(left, y, size, size + 2, window if random.random() < 0.65 else rim))
    return stone


def skyline(height, wall, towers, inks):
    """Towers (x, top, half its width, whether it has a roof) along a crenellated wall."""
    picture = land(WIDTH, height, lambda x: wall(x) - 2 * (x % 8 < 4), inks[0])
    for x, top, half, is_roofed in towers:
        picture.paste(tower(x, top, half, is_roofed, inks, round(wall(x)) + 14))
    return picture


def towers():
    spires = (
        (52, 60, 5, 1),
        (92, 56, 4, 1),
        (74, 42, 7, 1),
        (110, 68, 6, 0),
        (186, 70, 5, 0),
        (270, 62, 4, 1),
        (286, 70, 6, 0),
        (400, 60, 6, 0),
        (446, 50, 4, 1),
        (424, 44, 8, 1),
        (464, 66, 5, 1),
        (560, 64, 5, 1),
    )
    return skyline(200, lambda x: 78 if 50 < x < 110 or 400 < x < 464 else 88, spires, "pPO")


def ramparts():
    spires = ((22, 62, 11, 0), (168, 48, 10, 1), (192, 78, 7, 0), (350, 70, 13, 0), (500, 74, 7, 1), (526, 46, 11, 1))
    picture, random = skyline(240, lambda x: 96 if 168 < x < 350 else 102, spires, "ksO"), Random(2)
    for x in range(8, WIDTH, 32):
        picture.ellipse(x + 8, 130, 8, 9, "s").ellipse(x + 9, 131, 8, 9, "k").paste(box(x, 130, 1, 36, "s"))
    for _ in range(150):
        picture.paste(box(random.randrange(WIDTH), random.randrange(108, 240, 4), random.randint(2, 4), 1, "b"))
    return picture


LAYERS = (
    Layer("Sky", sky, (320, 220), (0, 0.04), -30),
    Layer("Clouds", clouds, (WIDTH, 100), (0.05, 0.06), -2),
    Layer("Mountains", mountains, (WIDTH, 130), (0.1, 0.09), 84),
    Layer("Towers", towers, (WIDTH, 200), (0.2, 0.14), 32),
    Layer("Ramparts", ramparts, (WIDTH, 240), (0.4, 0.24), 22),
)
