"""Rewrites the PNGs in sprites/, and those of the default menu theme, the palettes and the heading font."""

from pathlib import Path

import bat
import boar
import effects
import heading_font
import hero
import hud
import king
import owl
import palettes
import portraits
import props
import slime
import theme
import toys
import wizard

ROOT = Path(__file__).resolve().parent.parent
SPRITES = ROOT / "sprites"
THEME = ROOT / "src" / "ui" / "art"

if __name__ == "__main__":
    sheets = {
        "bat": bat.sheet(),
        "boar": boar.sheet(),
        "effects": effects.sheet(),
        "hero": hero.sheet(),
        "hud": hud.sheet(SPRITES / "hud.xml"),
        "king": king.sheet(),
        "owl": owl.sheet(),
        "portraits": portraits.sheet(),
        "props": props.sheet(SPRITES / "props.xml"),
        "slime": slime.sheet(),
        "toys": toys.sheet(),
    }
    for name, image in sheets.items():
        image.save(SPRITES / f"{name}.png", optimize=True)
    wizard.build(SPRITES)
    theme.sheet(THEME / "theme.json").save(THEME / "theme.png", optimize=True)
    palettes.slime().save(ROOT / "assets" / "palettes" / "slime.png", optimize=True)
    heading_font.build()
