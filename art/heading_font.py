"""The gold capitals of `assets/fonts/heading.png`: the built-in font at twice its size, with its diagonals smoothed."""

import json
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).resolve().parent.parent
FONTS = ROOT / "assets" / "fonts"
SEPARATOR = (255, 0, 255, 255)
# The colour of each band of a letter, after the row at which it begins.
BANDS = [(0, (255, 241, 210, 255)), (7, (255, 217, 90, 255)), (13, (240, 160, 60, 255))]
HEIGHT = 20


def built_in_glyphs():
    text = (ROOT / "src" / "model" / "font" / "font.txt").read_text(encoding="utf-8")
    lines = [line for line in text.splitlines() if line]
    glyphs = {}
    for start in range(0, len(lines), 11):
        rows = [row.split(" ") for row in lines[start + 1 : start + 11]]
        for index, character in enumerate(lines[start]):
            glyphs[character] = [row[index] for row in rows]
    return glyphs


def doubled(rows):
    """The inked pixels at twice the size. A corner between two inked neighbours is filled, unless it is a right angle."""

    def is_ink(x, y):
        return 0 <= y < len(rows) and 0 <= x < len(rows[0]) and rows[y][x] == "#"

    for y in range(2 * len(rows)):
        for x in range(2 * len(rows[0])):
            column, row = x // 2, y // 2
            beside, above = column + (1 if x % 2 else -1), row + (1 if y % 2 else -1)
            if is_ink(column, row) or is_ink(beside, row) and is_ink(column, above) and not is_ink(beside, above):
                yield x, y


def build():
    glyphs = built_in_glyphs()
    characters = json.loads((FONTS / "heading.font.json").read_text(encoding="utf-8"))["characters"]
    widths = [2 * len(glyphs[character][0]) for character in characters]
    image = Image.new("RGBA", (sum(widths) + len(widths) + 1, HEIGHT), SEPARATOR)
    left = 1
    for character, width in zip(characters, widths):
        image.paste((0, 0, 0, 0), (left, 0, left + width, HEIGHT))
        for x, y in doubled(glyphs[character]):
            image.putpixel((left + x, y), [color for row, color in BANDS if row <= y][-1])
        left += width + 1
    image.save(FONTS / "heading.png", optimize=True)
