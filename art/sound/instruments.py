"""The band. An instrument makes a note from a frequency and a length in seconds, and a drum is one sound."""

import numpy as np

from synth import clock, glide, harmonics, mix, noise, pulse, saw, shape, sine, triangle


def sung(frequency, seconds):
    """A pitch whose vibrato begins once the note has been held a while."""
    time = clock(seconds)
    return frequency * (1 + 0.007 * np.clip(time / 0.2 - 0.8, 0, 1) * np.sin(2 * np.pi * 5.5 * time))


def reed(frequency, seconds):
    return shape(pulse(sung(frequency, seconds * 0.94), 0.25), 0.006, 0.3, 0.03)


def horn(frequency, seconds):
    pitch = sung(frequency, seconds * 0.95)
    brightness = 1.5 + 4 * np.minimum(clock(seconds * 0.95) / 0.06, 1)
    return shape(harmonics(pitch, lambda n: np.exp((1 - n) / brightness) / n**0.7), 0.012, 0.2, 0.04) * 0.75


def flute(frequency, seconds):
    pitch = sung(frequency, seconds)
    return shape(triangle(pitch) + 0.2 * sine(2 * pitch), 0.025, 0.25, 0.06) * 0.8


def bell(frequency, seconds):
    partials = [(1, 1, 2), (2, 0.3, 4), (3, 0.12, 6), (4.2, 0.08, 14)]
    ring = seconds + 0.25
    return sum(gain * shape(sine(glide(ring, frequency * ratio)), fall=fall) for ratio, gain, fall in partials)


def harp(frequency, seconds):
    time = clock(seconds + 0.2)
    return shape(harmonics(glide(seconds + 0.2, frequency), lambda n: np.exp(-7 * n * time) / n), 0.003, 0.6)


def strings(frequency, seconds):
    voices = sum(saw(glide(seconds + 0.1, frequency * detune)) for detune in (0.997, 1.003))
    return shape(voices, 0.12, 0.1, 0.15) * 0.5


def bass(frequency, seconds):
    pitch = glide(seconds * 0.9, frequency)
    # The pulse is what a small loudspeaker can still play of it.
    return shape(triangle(pitch) + 0.4 * shape(pulse(pitch, 0.3), fall=2), 0.004, 0.35, 0.02)


def thump(seconds, high, low):
    return shape(sine(low + (high - low) * np.exp(-6 * clock(seconds) / seconds)), 0.001, 2)


def hiss(seconds, *centres, sharpness=1.0, attack=0.001, fall=2.5, seed=1):
    return shape(noise(glide(seconds, *centres), sharpness, seed), attack, fall)


DRUMS = {
    "k": mix(thump(0.16, 190, 52), 0.2 * hiss(0.015, 2500)),
    "s": mix(0.5 * thump(0.08, 280, 180), 0.75 * hiss(0.15, 3000, 2200, sharpness=0.7)),
    "h": 0.22 * hiss(0.045, 8500, sharpness=2),
    "o": 0.2 * hiss(0.18, 8000, sharpness=2),
    "t": 0.8 * thump(0.2, 220, 110),
    "w": 0.35 * thump(0.05, 1100, 880),
}
