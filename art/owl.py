"""The old owl: a head that nods on a round body, and a far wing that it raises to make a point."""

from canvas import Canvas, load_maps, pivot_grid, stack

WIDTH, HEIGHT = 28, 26
PIVOT = (14, 26)
MAPS = load_maps("owl")


def owl(nod=0, eyes="open", beak="shut", brows=0, wing=None):
    """`nod` and `brows` move those down. `wing` is how far down the raised wing is, if it shows."""
    head = Canvas(MAPS["head"]).paste(MAPS[f"eyes_{eyes}"]).paste(MAPS["brows"], 0, brows)
    figure = Canvas(MAPS["body"]).paste(MAPS["wing_folded"]).paste(MAPS["feet"]).paste(head, 0, nod)
    figure.paste(MAPS["scarf"], 0, nod).paste(MAPS[f"beak_{beak}"], 0, nod)
    behind = [] if wing is None else [MAPS["wing_raised"].moved(0, wing)]
    return stack(*behind, figure).moved(0, -1)


def sheet():
    idle = [owl(), owl(1), owl(eyes="shut")]
    talk = [owl(beak="open", brows=-1, wing=0), owl(wing=1), owl(1, beak="open", wing=2), owl(1)]
    return pivot_grid((idle, talk), WIDTH, HEIGHT, PIVOT)
