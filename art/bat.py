"""The bat: one body between a pair of wings. It hangs from a ceiling 8 pixels above the pivot."""

from canvas import Canvas, load_maps, pivot_grid, stack

WIDTH, HEIGHT = 40, 32
PIVOT = (20, 16)
MAPS = load_maps("bat")
FEET = Canvas().box(-2, 6, 1, 2, "S").box(1, 6, 1, 2, "S")


def body(face):
    return Canvas(MAPS["body"]).paste(MAPS[f"face_{face}"])


def flying(wing, y=0, face="mad"):
    return stack(MAPS[f"wing_{wing}"].doubled(), body(face)).moved(0, y)


def hanging(face, wing=None, sink=0):
    """Upside down, wrapped in its wings unless they have a pose."""
    if wing:
        return stack(MAPS[f"wing_{wing}"].doubled(), body(face).paste(FEET)).upended()
    return stack(body(face).moved(0, -2 - sink), Canvas(FEET).paste(MAPS["cloak"])).upended()


def sheet():
    hang = [hanging("shut"), hanging("shut", sink=1)]
    windup = [hanging("mad"), hanging("mad", "half"), hanging("mad", "level"), hanging("mad", "up")]
    fly = [flying("up", 1), flying("level", 1), flying("down", -1), flying("half", -2), flying("level", -1)]
    white = flying("level", 0, "out").flashed()
    die = [white, flying("up", -1, "out"), flying("half", 0, "out").turned(), flying("down", -2, "out").upended(),
           flying("half", -5, "out").upended()]
    return pivot_grid((hang, windup, fly, die), WIDTH, HEIGHT, PIVOT)
