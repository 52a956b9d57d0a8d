"""Writes every effect and every piece of music to assets/sounds/."""

import io
import subprocess
import wave
from pathlib import Path

import numpy as np

from arrange import arrange
from effects import effects
from songs import SONGS
from synth import RATE, level, loudness

FOLDER = Path(__file__).resolve().parents[2] / "assets" / "sounds"
# In dBFS, over the loudest three seconds: under every effect that the player must notice.
MUSIC_LOUDNESS = -25
LARGEST_FILE = 250_000


def wav(signal):
    channels, file = np.atleast_2d(signal), io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((len(channels), 2, RATE, 0, "NONE", ""))
        writer.writeframes(np.round(channels.T * 32767).astype("<i2").tobytes())
    return file.getvalue()


def ogg(signal):
    # With no serial number given, each run would pick its own.
    command = ["oggenc", "--quiet", "--quality", "0.5", "--serial", "1", "-"]
    return subprocess.run(command, input=wav(signal), stdout=subprocess.PIPE, check=True).stdout


def save(name, encode, signal, decibels, seconds):
    signal = level(signal, decibels, seconds)
    content = encode(signal)
    assert len(content) < LARGEST_FILE, f"{name} has {len(content)} bytes"
    (FOLDER / name).write_bytes(content)
    levels = f"loudness {loudness(signal, seconds):5.1f} dB, peak {20 * np.log10(np.abs(signal).max()):5.1f} dB"
    print(f"{name:15}{signal.shape[-1] / RATE:6.2f} s {len(content) / 1000:4.0f} KB  {levels}")


def main():
    FOLDER.mkdir(parents=True, exist_ok=True)
    for name, (decibels, signal) in effects().items():
        save(f"{name}.wav", wav, signal, decibels, 0.1)
    for name, song in SONGS.items():
        save(f"{name}.ogg", ogg, arrange(song), MUSIC_LOUDNESS, 3)


if __name__ == "__main__":
    main()
