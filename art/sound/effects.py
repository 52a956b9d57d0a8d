"""The game's effects. Each has its loudness in dBFS over its loudest tenth of a second."""

import numpy as np

from instruments import bell, hiss, horn, thump
from synth import glide, hertz, key, mix, pulse, saw, shape, sine, triangle, wobble


def run(instrument, notes, gap, last):
    """Notes one after another, `gap` seconds apart, with the last held."""
    notes = notes.split()
    lengths = [gap] * (len(notes) - 1) + [last]
    return mix(*[(gap * at, instrument(hertz(key(note)), lengths[at])) for at, note in enumerate(notes)])


def blip(frequency, seconds):
    return shape(pulse(glide(seconds, frequency)), fall=0.5 if seconds < 0.1 else 2)


def chirp(seconds, *pitches, wave=pulse, fall=1.0):
    return shape(wave(glide(seconds, *pitches)), fall=fall)


def clank(seconds, frequency):
    """Struck metal, whose partials are not harmonics."""
    partials = enumerate([1, 1.59, 2.76, 4.07, 5.4], 1)
    return sum(chirp(seconds, frequency * ratio, wave=sine, fall=2 + n) / n for n, ratio in partials)


def growl(seconds, *pitches, rasp=28):
    throat = saw(wobble(glide(seconds, *pitches), 9, 0.04)) + 0.7 * hiss(seconds, 500, 900, 350, sharpness=3, fall=0)
    return shape(wobble(np.tanh(2 * throat), rasp, 0.5), 0.05, 0.8)


def rattle(count, gap, frequency):
    return mix(*[(gap * at, clank(0.07, frequency * (1 + 0.13 * (at * 2 % 3)))) for at in range(count)])


def effects():
    """Name to (loudness, signal)."""
    chord = mix(*[0.45 * horn(hertz(key(note)), 0.9) for note in ("C4", "G4", "E5")])
    bubbles = [(0.03 + 0.04 * at, 0.5 * chirp(0.05, low, 2 * low, wave=sine)) for at, low in enumerate((420, 300, 520))]
    return {
        # The hero.
        "jump": (-20, chirp(0.15, 290, 520, 700, wave=lambda pitch: pulse(pitch, 0.3))),
        "land": (-23, mix(thump(0.1, 220, 80), 0.6 * hiss(0.08, 1100, 400))),
        "step": (-31, mix(0.5 * thump(0.04, 260, 150), hiss(0.05, 1600, 800))),
        "rung": (-28, mix(thump(0.06, 620, 480), 0.3 * thump(0.03, 1500, 1300), 0.3 * hiss(0.02, 2200))),
        "dash": (-19, mix(hiss(0.24, 700, 3800, 1500, sharpness=2, attack=0.015, fall=1.3), 0.2 * chirp(0.14, 200, 700))),
        "swing": (-21, hiss(0.15, 4500, 2200, 800, sharpness=3.5, attack=0.025, fall=1.5)),
        "hit": (-15, np.tanh(2 * mix(thump(0.12, 420, 90), hiss(0.1, 3200, 700), 0.3 * clank(0.14, 930)))),
        "hurt": (-15, mix(shape(saw(wobble(glide(0.28, 700, 420, 200), 34, 0.12))), 0.6 * hiss(0.08, 1800, 600))),
        "die": (-16, mix(hiss(0.15, 2000, 400), run(blip, "B5 G5 E5 Bb4", 0.09, 0.09), (0.36, chirp(0.5, 392, 98)))),
        # Pickups, machinery and menus.
        "coin": (-20, mix(run(blip, "G5 D6 G6", 0.035, 0.22), (0.07, 0.4 * bell(hertz(key("G6")), 0.05)))),
        "gem": (-17, run(bell, "E6 G6 B6 D7 G6 B6", 0.055, 0.3)),
        "heart": (-18, run(lambda pitch, seconds: chirp(seconds * 2, pitch, wave=triangle), "C5 G5 E5 C6", 0.07, 0.2)),
        "boing": (-17, shape(triangle(wobble(glide(0.42, 150, 380, 470, 520), 19, 0.2)), fall=1.4)),
        "checkpoint": (-17, mix(run(horn, "G4 C5 E5 G5", 0.08, 0.32), (0.24, 0.6 * bell(hertz(key("C6")), 0.35)))),
        "gate": (-18, mix(0.5 * hiss(0.6, 200, 420, attack=0.05, fall=0.7), (0.05, run(bell, "D5 A5 D6 F#6", 0.11, 0.4)))),
        "bars": (-16, mix(0.45 * rattle(7, 0.04, 700), (0.29, clank(0.5, 230)), (0.29, thump(0.25, 170, 55)))),
        "select": (-22, run(blip, "A5 E6", 0.04, 0.1)),
        "pause": (-22, run(blip, "D6 A5 D5", 0.06, 0.16)),
        "poof": (-20, mix(hiss(0.3, 2400, 700, 300, attack=0.008), 0.5 * chirp(0.06, 300, 900, wave=sine))),
        "win": (-16, mix(run(horn, "G4 C5 E5 G5 E5 G5 C6", 0.12, 0.9), (0.72, chord), (0.72, thump(0.3, 180, 65)))),
        # Enemies.
        "leap": (-24, shape(triangle(wobble(glide(0.16, 170, 260, 520), 30, 0.1)), 0.008)),
        "splat": (-22, mix(hiss(0.16, 2000, 350, sharpness=3), 0.6 * thump(0.08, 260, 100), *bubbles)),
        "snort": (-19, mix(growl(0.12, 150, 120, rasp=55), (0.15, growl(0.2, 170, 100, rasp=48)))),
        "thud": (-17, np.tanh(2 * mix(thump(0.26, 190, 55), 0.7 * hiss(0.16, 700, 180)))),
        "wake": (-24, mix(chirp(0.06, 1900, 2900, wave=triangle), (0.08, chirp(0.1, 2100, 3200, 2400, wave=triangle)))),
        "flap": (-29, hiss(0.1, 350, 900, 400, sharpness=2, attack=0.02, fall=2)),
        # The king.
        "quake": (-14, np.tanh(2 * mix(thump(0.5, 160, 42), wobble(hiss(0.8, 600, 160, 80, fall=1.6), 14, 0.5)))),
        "heave": (-18, mix(growl(0.36, 80, 105, 190, rasp=22), 0.5 * hiss(0.36, 300, 1400, attack=0.2, fall=1))),
        "spit": (-19, mix(hiss(0.05, 3500), (0.02, chirp(0.16, 750, 330, 200, wave=triangle)), hiss(0.2, 2400, 900))),
        "roar": (-14, growl(1.0, 85, 150, 135, 110, 62)),
    }
