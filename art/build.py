"""Rewrites the PNGs in sprites/."""

from pathlib import Path

import bat
import boar
import effects
import hero
import hud
import king
import props
import slime

SPRITES = Path(__file__).resolve().parent.parent / "sprites"

if __name__ == "__main__":
    sheets = {
        "bat": bat.sheet(),
        "boar": boar.sheet(),
        "effects": effects.sheet(),
        "hero": hero.sheet(),
        "hud": hud.sheet(SPRITES / "hud.xml"),
        "king": king.sheet(),
        "props": props.sheet(SPRITES / "props.xml"),
        "slime": slime.sheet(),
    }
    for name, image in sheets.items():
        image.save(SPRITES / f"{name}.png", optimize=True)
