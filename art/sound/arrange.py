"""Plays a score as a stereo loop. Whatever rings on past the end is heard at the start, so there is no seam."""

import numpy as np

from instruments import DRUMS, bass, bell, harp, strings
from synth import RATE, hertz, key, semitone

# Each part's RMS level in dB, beside the melody's, and its place from left (-1) to right (1).
PARTS = {
    "melody": (0, 0),
    "second": (-13, 0.5),
    "harp": (-8, -0.5),
    "strings": (-13, 0.3),
    "bass": (-1.5, 0),
    "drums": (-5, 0),
}


def notes(words):
    """(first quaver, quavers, word) for each note of a melody or a pattern."""
    found = []
    for at, word in enumerate(words):
        if word == "-":
            found[-1][1] += 1
        elif word != ".":
            found.append([at, 1, word])
    return found


def chord_key(chord, place, lowest):
    """The MIDI number of a place in a chord whose root is in the octave from `lowest` up."""
    root = lowest + (semitone(chord.rstrip("m")) - lowest) % 12
    return root + (0, 3 if chord.endswith("m") else 4, 7)[place % 3] + 12 * (place // 3)


def parts(song):
    """Each part of a song, in mono."""
    chords, bars = song.chords.split(), [bar.split() for bar in song.melody.split("|")]
    width, quaver = len(song.bass.split()), 30 / song.tempo
    assert len(bars) == len(chords) and all(len(bar) == width for bar in bars), "a bar has the wrong length"
    size = round(len(bars) * width * quaver * RATE)
    tracks = {name: np.zeros(size) for name in PARTS}

    def put(name, at, signal):
        tracks[name][(round(at * quaver * RATE) + np.arange(len(signal))) % size] += signal

    for number, (chord, bar) in enumerate(zip(chords, bars)):
        start = number * width
        for at, length, note in notes(bar):
            put("melody", start + at, song.lead(hertz(key(note)), length * quaver) * (0.85 if at % 2 else 1))
            # The second half gains a voice: the nearest note of the chord that is at least a third below.
            if number >= len(bars) // 2 and length > 1:
                below = max(it for place in range(12) if (it := chord_key(chord, place, 48)) <= key(note) - 3)
                put("second", start + at, bell(hertz(below), length * quaver))
        for name, instrument, pattern, lowest in [("bass", bass, song.bass, 38), ("harp", harp, song.harp, 50)]:
            for at, length, place in notes(pattern.split()):
                put(name, start + at, instrument(hertz(chord_key(chord, int(place), lowest)), length * quaver))
        for place in range(3):
            # Keeping all three notes in one octave makes each move by the least that it can.
            put("strings", start, strings(hertz(55 + (chord_key(chord, place, 0) - 55) % 12), width * quaver))
        for at, letter in enumerate(song.fill if number % 8 == 7 else song.drums):
            if letter != ".":
                put("drums", start + at / 2, DRUMS[letter] * (0.7 if at % 2 else 1))
    return tracks


def arrange(song):
    """Left and right."""
    total = 0
    for name, track in parts(song).items():
        decibels, pan = PARTS[name]
        track = track * 10 ** (decibels / 20) / track.std()
        stereo = np.outer([np.sqrt(1 - pan), np.sqrt(1 + pan)], track)
        if name in ("melody", "second", "harp"):
            for repeat in range(1, 5):
                stereo[repeat % 2] += song.echo**repeat * np.roll(track, round(repeat * 45 / song.tempo * RATE))
        total = total + stereo
    return total
