"""Rewrites the PNGs in sprites/."""

from pathlib import Path

import backdrop
import hero
import scenery
import slime

SPRITES = Path(__file__).resolve().parent.parent / "sprites"

if __name__ == "__main__":
    sheets = {
        "backdrop": backdrop.sheet(),
        "hero": hero.sheet(),
        "scenery": scenery.sheet(SPRITES / "scenery.xml"),
        "slime": slime.sheet(),
    }
    for name, image in sheets.items():
        image.save(SPRITES / f"{name}.png", optimize=True)
