"""Writes the `font-*.ttf` and `font-*.otf` beside this file. It needs fontTools."""

from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import newTable
from fontTools.ttLib.tables._g_l_y_f import Glyph, GlyphComponent
from fontTools.ttLib.tables._k_e_r_n import KernTable_format_0

HERE = Path(__file__).parent
# The last row of each stands on the baseline. `Q` is listed in the fonts, but has no shape.
PIXELS = {"A": ".#. #.# ### #.#", "V": "#.# #.# #.# .#.", "o": "### #.# ###", "space": "", "Q": "", ".notdef": ""}
CHARACTERS = {ord("A"): "A", ord("V"): "V", ord("o"): "o", ord("Q"): "Q", ord(" "): "space"}
ORDER = [".notdef", "space", "A", "V", "o", "Q"]


def squares(pen, rows, side):
    for y, row in enumerate(reversed(rows.split())):
        for x in (x for x, pixel in enumerate(row) if pixel == "#"):
            corners = [(round(a * side), round(b * side)) for a, b in [(x, y), (x, y + 1), (x + 1, y + 1), (x + 1, y)]]
            pen.moveTo(corners[0])
            for corner in corners[1:]:
                pen.lineTo(corner)
            pen.closePath()


def drop(pen, rows, side):
    if rows:
        pen.moveTo((0, 0))
        pen.qCurveTo((0, 4 * side), (3 * side, 4 * side))
        pen.closePath()


def build(name, em, side, draw=squares, kerning=None, depth=0):
    is_truetype = name.endswith(".ttf")
    parts = [f"part{level}" for level in range(depth)]
    font = FontBuilder(em, isTTF=is_truetype)
    font.setupGlyphOrder(ORDER + parts)
    font.setupCharacterMap(CHARACTERS | ({ord("X"): parts[-1]} if parts else {}))
    glyphs = {}
    for glyph, rows in PIXELS.items():
        pen = TTGlyphPen(None) if is_truetype else T2CharStringPen(round(4 * side), None)
        draw(pen, rows, side)
        glyphs[glyph] = pen.glyph() if is_truetype else pen.getCharString()
    # Each part is four of the one before it.
    for part, inner in zip(parts, ["A"] + parts):
        component = GlyphComponent()
        component.glyphName, component.x, component.y, component.flags = inner, 0, 0, 0
        glyphs[part] = Glyph()
        glyphs[part].numberOfContours, glyphs[part].components = -1, [component] * 4
    if depth:
        font.font.recalcBBoxes = False
        for glyph in glyphs.values():
            glyph.xMin, glyph.yMin, glyph.xMax, glyph.yMax = 0, 0, 300, 400
    if is_truetype:
        font.setupGlyf(glyphs, calcGlyphBounds=not depth)
    else:
        font.setupCFF("Sample", {}, glyphs, {})
    font.setupHorizontalMetrics({glyph: (round(4 * side), 0) for glyph in glyphs})
    font.setupHorizontalHeader(ascent=round(5 * side), descent=-round(side))
    if kerning == "GPOS":
        font.addOpenTypeFeatures(f"feature kern {{ pos A V {-round(side)}; pos [V] [o] {-round(side)}; }} kern;")
    elif kerning == "kern":
        pairs = KernTable_format_0()
        pairs.coverage, pairs.kernTable = 1, {("A", "V"): -round(side), ("V", "o"): -round(side)}
        font.font["kern"] = newTable("kern")
        font.font["kern"].version, font.font["kern"].kernTables = 0, [pairs]
    font.font["head"].created = font.font["head"].modified = 0
    font.font.recalcTimestamp = False
    font.save(HERE / name)


build("font-pixel.ttf", 800, 100, kerning="GPOS")
build("font-pixel.otf", 1000, 1000 / 12, kerning="kern")
build("font-odd-size.ttf", 1050, 100)
build("font-smooth.ttf", 800, 100, draw=drop)
build("font-nested.ttf", 800, 100, depth=30)
