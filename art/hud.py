"""The sheet of icons, the boss's bar and the logo."""

import logo
from atlas import painted
from canvas import NEIGHBOURS, Canvas, load_maps, stack

MAPS = load_maps("hud")


def bar_frame():
    """Gold round a dark trough of 100 by 4 pixels."""
    rim = Canvas().box(-52, -4, 104, 8, "y").edged("o", (0, 1))
    frame = stack(MAPS["bar_crown"].moved(0, 1), rim.paste(MAPS["bar_cap"].moved(-1, 1).doubled()))
    return frame.box(-51, -3, 102, 6, "k").box(-50, -2, 100, 4, "b")


def sheet(descriptor):
    icons = {name: [MAPS[name].outlined()] for name in ("coin", "clock", "skull")}
    return painted(descriptor, icons | {
        "heart_full": [MAPS["heart"].outlined()],
        "heart_empty": [MAPS["heart"].filled("s").edged("S", *NEIGHBOURS).outlined()],
        "bar_frame": [bar_frame()],
        "logo": logo.frames(),
    })
