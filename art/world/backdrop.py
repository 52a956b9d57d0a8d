"""Mountains and firs, for the distance."""

import math

from canvas import Canvas

WIDTH, HEIGHT = 320, 180


def wave(x, *terms):
    """A sum of sines, each (cycles across the screen, amplitude, phase)."""
    return sum(size * math.sin(math.tau * cycles * x / WIDTH + phase) for cycles, size, phase in terms)


def mountain(peak_x, peak_y, slope):
    rock = Canvas()
    for y in range(peak_y, HEIGHT):
        depth = y - peak_y
        rough = min(1, depth / 10)
        left = peak_x - 1 - depth * slope + rough * wave(y + peak_x, (17, 2, 0), (41, 1, 1))
        right = peak_x + 1 + depth * slope + rough * wave(y + peak_x, (14, 2, 2), (47, 1, 0))
        ridge = peak_x + depth * 0.2 + rough * (abs((depth + peak_x) % 16 - 8) - 4)
        for x in range(round(left), round(right)):
            snow = y < 74 + wave(x, (29, 3, 0), (67, 2, 1)) + (peak_y - 50) * 0.4
            gully = depth > 14 and wave((x - peak_x) * 60 / depth + peak_x, (9, 1, 0), (23, 0.6, y / 5)) > 1.1
            lit = x < ridge and not gully
            rock[x, y] = ("V" if lit else "M") if snow else ("M" if lit else "m")
    rock.update({p: "M" for p in rock.rim(0, -1) + rock.rim(-1, 0) if rock[p] == "V"})
    return rock


def fir(height, inks):
    tree = Canvas()
    for y in range(height):
        half = (y + 1) // 3 + (y % 4 == 3) - (y % 4 == 0 and y > 0)
        tree.update({(x, y - height): inks[x >= 0] for x in range(-half, half + 1)})
    return tree
