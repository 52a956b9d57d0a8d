"""Oscillators, noise, filters and envelopes. A signal is a NumPy array at RATE samples a second."""

import numpy as np

RATE = 32_000
# Oscillators stop here, so nothing aliases and nothing is shrill.
BRIGHTEST = 9_000
SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}


def semitone(name):
    """Of `F#` or `Bb`, from C."""
    return SEMITONES[name[0]] + name.count("#") - name[1:].count("b")


def key(note):
    """The MIDI number of a note such as `F#5`."""
    return semitone(note[:-1]) + 12 * (int(note[-1]) + 1)


def hertz(number):
    return 440 * 2 ** ((number - 69) / 12)


def clock(seconds):
    return np.arange(round(seconds * RATE)) / RATE


def glide(seconds, *pitches):
    """A pitch that passes through each of those frequencies, evenly to the ear."""
    return np.exp(np.interp(clock(seconds), np.linspace(0, seconds, len(pitches)), np.log(pitches)))


def wobble(signal, speed, depth):
    """Vibrato on a pitch, or tremolo on a sound."""
    return signal * (1 + depth * np.sin(2 * np.pi * speed * np.arange(len(signal)) / RATE))


def harmonics(pitch, weight):
    """The sum of the harmonics of a changing pitch, where `weight(n)` is the strength of the nth."""
    phase = 2 * np.pi * np.cumsum(pitch) / RATE
    total = np.zeros(len(pitch))
    for n in range(1, min(int(BRIGHTEST / pitch.min()), 48) + 1):
        total += weight(n) * np.sin(n * phase) * np.clip(2 - 2 * n * pitch / BRIGHTEST, 0, 1)
    return total


def sine(pitch):
    return np.sin(2 * np.pi * np.cumsum(pitch) / RATE)


def triangle(pitch):
    return harmonics(pitch, lambda n: np.sin(n * np.pi / 2) / n**2)


def pulse(pitch, duty=0.5):
    return harmonics(pitch, lambda n: np.sin(n * np.pi * duty) / n)


def saw(pitch):
    return harmonics(pitch, lambda n: 0.7 / n)


def noise(centre, sharpness=1.0, seed=1):
    """White noise through a band-pass filter that follows the frequencies in `centre`."""
    # The legacy generator's numbers are the same in every version of NumPy.
    source = np.random.RandomState(seed).uniform(-1, 1, len(centre))
    out, band, low = np.zeros(len(centre)), 0.0, 0.0
    for index, (sample, slope) in enumerate(zip(source, np.tan(np.pi * centre / RATE))):
        middle = (band + slope * (sample - low)) / (1 + slope * (slope + 1 / sharpness))
        band, low = 2 * middle - band, low + 2 * slope * middle
        out[index] = middle
    return 0.4 * out / out.std()


def shape(signal, attack=0.002, fall=1.0, release=0.008):
    """Rises for `attack` seconds, then dies away: not at all if `fall` is 0, and quickly if it is 4."""
    time = np.arange(len(signal)) / RATE
    left = time[::-1]
    dying = np.minimum(left / (time[-1] - attack), 1) ** fall
    return signal * np.minimum(time / attack, 1) * np.minimum(left / release, 1) * dying


def mix(*parts):
    """Adds signals, each given alone or as (start in seconds, signal)."""
    parts = [part if isinstance(part, tuple) else (0, part) for part in parts]
    total = np.zeros(max(round(start * RATE) + len(signal) for start, signal in parts))
    for start, signal in parts:
        total[round(start * RATE) :][: len(signal)] += signal
    return total


def loudness(signal, seconds):
    """The RMS level of the loudest stretch of that length, in dBFS, with the bass discounted as the ear does."""
    channels = np.atleast_2d(signal)
    size = channels.shape[1] + round(seconds * RATE)
    frequency = np.fft.rfftfreq(size, 1 / RATE)
    heard = np.fft.irfft(np.fft.rfft(channels, size) * frequency / np.hypot(frequency, 150), size)
    energy, width = np.cumsum(np.append(0, (heard**2).mean(axis=0))), round(seconds * RATE)
    return 10 * np.log10((energy[width:] - energy[:-width]).max() / width)


def level(signal, decibels, seconds):
    """The signal at that loudness, or as near as it gets with its peak 2 dB under full scale."""
    return signal * min(10 ** ((decibels - loudness(signal, seconds)) / 20), 0.79 / np.abs(signal).max())
