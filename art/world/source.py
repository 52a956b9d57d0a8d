"""Reads a level's text: settings and objects, then a line `map` and the rows. README.md gives the format."""

import re
import shlex
from dataclasses import dataclass, field, replace

from world.layout import PROPS, SLOPES, SPIKES, THEMES

TERRAIN = {*"#.:=H~|;", *SLOPES, *SPIKES}
PROP_SLOTS = {name: slot for slot, names in enumerate(PROPS) for name in names}


class Fault(Exception):
    """A mistake in the text: its line, and what is wrong."""


@dataclass
class Thing:
    """An object or a prop. `place` is a cell, or a cell and a size, in tiles."""

    is_prop: bool
    kind: str
    place: tuple
    properties: dict


@dataclass
class Source:
    theme: str = THEMES[0]
    seed: int = 1
    decor: float = 1
    horizon: int | None = None
    properties: dict = field(default_factory=dict)
    things: list = field(default_factory=list)
    walls: list = field(default_factory=list)
    cells: dict = field(default_factory=dict)  # a letter of TERRAIN for each (column, row), or `?` under a thing
    width: int = 0
    height: int = 0


def _value(text):
    if re.fullmatch(r"-?\d+(\.\d+)?", text):
        return float(text) if "." in text else int(text)
    return {"true": True, "false": False}.get(text, text)


def _split(words):
    """The numbers, and the KEY=VALUE pairs."""
    numbers = tuple(_value(word) for word in words if "=" not in word)
    for number in numbers:
        if type(number) not in (int, float):
            raise ValueError(f"`{number}` is neither a number nor KEY=VALUE")
    return numbers, {key: _value(text) for key, text in (word.split("=", 1) for word in words if "=" in word)}


def _thing(words, counts):
    what, kind, *rest = words
    place, properties = _split(rest)
    if what == "prop" and kind not in PROP_SLOTS:
        raise ValueError(f"there is no prop `{kind}`; the props are {', '.join(PROP_SLOTS)}")
    if len(place) not in counts:
        raise ValueError(f"expected {' or '.join(map(str, counts))} numbers after `{kind}`, not {len(place)}")
    return Thing(what == "prop", kind, place, properties)


def _setting(source, legend, words):
    match words:
        case []:
            pass
        case ["theme", name]:
            if name not in THEMES:
                raise ValueError(f"there is no theme `{name}`; the themes are {', '.join(THEMES)}")
            source.theme = name
        case ["seed", number]:
            source.seed = int(number)
        case ["horizon", row]:
            source.horizon = int(row)
        case ["decor", number]:
            source.decor = float(number)
        case ["property", *pairs] if all("=" in pair for pair in pairs):
            source.properties.update(_split(pairs)[1])
        case ["back", *area] if len(area) == 4:
            source.walls.append(tuple(map(int, area)))
        case [letter, "=", "object" | "prop", _, *_]:
            if len(letter) != 1 or letter in TERRAIN:
                raise ValueError(f"`{letter}` must be one letter, and none of {' '.join(sorted(TERRAIN))}")
            legend[letter] = _thing(words[2:], (0,))
        case ["object" | "prop" as what, _, *_]:
            source.things.append(_thing(words, (2, 4) if what == "object" else (2,)))
        case _:
            raise ValueError(f"`{shlex.join(words)}` is not a setting, an object or a prop; see art/world/README.md")


def parse(text):
    source, legend, lines = Source(), {}, [line.rstrip() for line in text.rstrip().split("\n")]
    if "map" not in lines[:-1]:
        raise Fault(len(lines), "expected a line `map`, and then the rows")
    start = lines.index("map") + 1
    for number, line in enumerate(lines[: start - 1], 1):
        try:
            _setting(source, legend, shlex.split(line, comments=True))
        except ValueError as error:
            raise Fault(number, str(error)) from None
    rows = lines[start:]
    source.width, source.height = max(map(len, rows)), len(rows)
    for y, row in enumerate(rows):
        for x, letter in enumerate(row.ljust(source.width).replace(" ", ".")):
            if letter in legend:
                source.things.append(replace(legend[letter], place=(x, y)))
            elif letter not in TERRAIN:
                raise Fault(start + y + 1, f"`{letter}` in column {x} means nothing; add `{letter} = object TYPE`")
            source.cells[x, y] = "?" if letter in legend else letter
    if source.horizon is None:
        floors = (thing.place[1] + 1 for thing in source.things if thing.kind == "player")
        source.horizon = round(next(floors, source.height - 2))
    return source
