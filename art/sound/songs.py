"""The scores.

A melody has one word for each quaver: a note, `-` to hold it or `.` for a rest. Each bar has one chord. Patterns give
the quavers of a bar as places in its chord: 0 is the root, 1 the third, 2 the fifth, 3 the octave, and so on up.
Drums have one letter for each semiquaver, and the fill replaces them in every eighth bar.
"""

from dataclasses import dataclass
from typing import Callable

from instruments import bell, flute, horn, reed


@dataclass
class Song:
    tempo: int
    lead: Callable
    chords: str
    melody: str
    bass: str
    harp: str
    drums: str
    fill: str
    echo: float = 0.2


SONGS = {
    # A fanfare, and a gentler answer.
    "title": Song(
        tempo=116,
        lead=horn,
        chords="C F C G  C F G C  Am Em F C  Dm Am F G",
        melody="""
            G4 - C5 D5 E5 - G5 -   | A5 - - G5 F5 - A5 -  | G5 - E5 - C5 - D5 E5 | D5 - - - G4 - . .  |
            G4 - C5 D5 E5 - G5 -   | A5 - - B5 C6 - A5 -  | G5 - - F5 D5 - B4 -  | C5 - - - - - . .   |
            E5 - - D5 C5 - E5 -    | G5 - - - B4 - - -    | A4 - C5 - F5 - A5 -  | G5 - - - E5 - - -  |
            F5 - - E5 D5 - F5 -    | E5 - - D5 C5 - A4 -  | A4 C5 F5 G5 A5 - F5 - | G5 - - - D5 - B4 .""",
        bass="0 - - 0 2 - 0 -",
        harp="0 2 3 4 3 2 3 2",
        drums="k...h.h.s...h.hh",
        fill="k...s.s.s.sst.t.",
    ),
    # A skipping tune to run to.
    "meadow": Song(
        tempo=144,
        lead=reed,
        chords="G C G D  G C D G  C D Bm Em  C G Am D",
        melody="""
            B4 D5 G5 - . D5 G5 A5  | G5 - E5 - . C5 E5 G5 | D5 - B4 D5 - B4 G4 B4  | A4 - D5 - F#5 - . .   |
            B4 D5 G5 - . D5 G5 A5  | C6 - G5 - . E5 G5 C6 | A5 - F#5 D5 - E5 F#5 A5 | G5 - - - . G5 F#5 G5 |
            E5 - - G5 - - C6 -     | A5 - - F#5 - - D5 -  | F#5 - - B5 - A5 F#5 -  | G5 - E5 - B4 - . .    |
            E5 - G5 E5 C5 - E5 G5  | B5 - G5 - D5 - B4 -  | C5 - E5 A5 - G5 E5 C5  | D5 - F#5 - A5 - . .""",
        bass="0 . 2 . 3 . 2 0",
        harp=". 3 . 4 . 3 2 4",
        drums="k.h.s.h.k.k.s.o.",
        fill="k.h.s.h.s.sst.tt",
    ),
    # Drips and echoes, more curious than afraid.
    "cave": Song(
        tempo=104,
        lead=bell,
        chords="Dm G Dm Am  Bb F Gm A  Dm G Bb F  Gm Dm Bb A",
        melody="""
            D5 - F5 A5 - - F5 -    | B5 - - A5 G5 - D5 -  | F5 - E5 D5 - - A4 -  | C5 - E5 - - - . .   |
            D5 - F5 Bb5 - - A5 G5  | A5 - - F5 C5 - - -   | Bb4 - D5 G5 - F5 D5 - | E5 - - - C#5 - . . |
            A5 - D6 - A5 F5 - A5   | B5 - D6 - B5 G5 - -  | Bb5 - F5 - D5 F5 - G5 | A5 - - - C6 - . .  |
            Bb5 - - A5 G5 - D5 -   | F5 - - E5 D5 - A4 -  | Bb4 D5 F5 - Bb5 - F5 - | E5 - C#5 - A4 - . .""",
        bass="0 - - 0 . . 2 -",
        harp="0 2 4 . 3 . 2 .",
        drums="k.....h.w...h..w",
        fill="k.....h.w.w.t.t.",
        echo=0.42,
    ),
    # A march.
    "castle": Song(
        tempo=128,
        lead=horn,
        chords="Am Am F E  Am Dm E Am  F G C Am  Dm Am F E",
        melody="""
            A4 - . A4 C5 - E5 -    | A5 - - G5 E5 - C5 -  | F5 - . F5 A5 - F5 -  | E5 - - D5 B4 - G#4 - |
            A4 - . A4 C5 - E5 -    | F5 - - E5 D5 - A5 -  | G#5 - E5 - B4 C5 D5 B4 | A4 - - - . A4 B4 C5 |
            C5 - F5 - A5 - - G5    | G5 - D5 - B4 - D5 G5 | E5 - G5 - C6 - - B5  | A5 - - - E5 - . .    |
            F5 - . F5 A5 - F5 D5   | E5 - . E5 A5 - E5 C5 | A4 C5 F5 - A5 - F5 - | E5 - G#5 - B5 - . .""",
        bass="0 . 0 0 2 . 0 .",
        harp="3 2 4 2 3 2 5 2",
        drums="k...s.ssk.k.s.h.",
        fill="k.sss.sst.t.tttt",
    ),
    # A chase, which leans on the semitone above its key note.
    "boss": Song(
        tempo=168,
        lead=reed,
        chords="Em Em F Em  Em C F B  Am Em F Em  C D B B",
        melody="""
            E5 . E5 G5 - E5 B5 -   | Bb5 A5 G5 - E5 - D5 E5 | F5 . F5 A5 - F5 C6 - | B5 - G5 - E5 - . .   |
            E5 . E5 G5 - E5 B5 -   | C6 B5 G5 - E5 - G5 C6  | A5 - F5 C5 - F5 A5 - | F#5 - D#5 - B4 - . . |
            A5 - - C6 - - A5 -     | G5 - - B5 - - G5 -     | F5 A5 C6 A5 F5 - C5 - | E5 - - - B4 - E5 -  |
            G5 - E5 G5 - C6 - G5   | A5 - F#5 A5 - D6 - A5  | B5 . B5 . F#5 . F#5 . | B4 D#5 F#5 A5 B5 A5 F#5 D#5""",
        bass="0 0 3 0 0 3 0 2",
        harp="3 5 4 3 5 4 6 5",
        drums="k.h.s.hkk.h.s.hh",
        fill="k.s.s.sstttts.ss",
        echo=0.12,
    ),
    # The title's tune, as a waltz home.
    "ending": Song(
        tempo=100,
        lead=flute,
        chords="F Bb F C  F Bb C F  Dm Am Bb F  Gm F Bb C",
        melody="""
            C5 - F5 G5 A5 C6 | D6 - - C6 Bb5 D6 | C6 - A5 - F5 A5 | G5 - - - C5 .  |
            C5 - F5 G5 A5 C6 | D6 - - E6 F6 D6  | C6 - - Bb5 G5 E5 | F5 - - - - .  |
            A5 - - G5 F5 A5  | C6 - - - E5 -    | D5 - F5 - Bb5 D6 | C6 - - - A5 - |
            Bb5 - - A5 G5 Bb5 | A5 - - G5 F5 C5 | D5 F5 Bb5 - D6 - | C6 - G5 - E5 .""",
        bass="0 - - - 2 -",
        harp="0 2 3 4 5 4",
        drums="k...h...h.h.",
        fill="k...h.h.w.w.",
        echo=0.3,
    ),
}
