"""The 32 colours, by the letter that stands for each in pixel maps. Ramps run dark to light."""

COLOURS = {
    "k": "2a1d35",  # outline
    "R": "a5402f", "o": "e6732e", "O": "f9a846",  # fur
    "C": "e3bb94", "c": "fff1d2",  # cream
    "b": "50303b", "B": "7d4a3b", "w": "ab7148", "W": "d5a163",  # wood and earth
    "1": "1d3f47", "2": "27654f", "3": "3f9150", "4": "7abf50", "5": "c4e26b",  # leaves
    "N": "3a69bd",  # cloth
    "u": "62a8e5", "U": "8ccbee", "v": "bfe6f0", "V": "f6fcf7",  # sky
    "m": "7496cc", "M": "9ab4e0",  # mountains
    "h": "58a0a0", "H": "7fc2ae",  # hills
    "s": "474d7a", "S": "858ba3", "t": "bcc4d0",  # stone and steel
    "p": "6b3590", "P": "b054b8", "q": "f09ad2",  # slime
    "r": "dc3b4e",  # red
    "y": "ffd95a",  # gold
}
