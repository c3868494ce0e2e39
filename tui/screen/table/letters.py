"""Draws a move's verb in letters three lines high, to be read at a glance on a second monitor."""

from sim import Action

# Five rows of dots for each sign.
_SIGNS = {
    "A": ".#. #.# ### #.# #.#",
    "B": "##. #.# ##. #.# ##.",
    "C": ".## #.. #.. #.. .##",
    "D": "##. #.# #.# #.# ##.",
    "E": "### #.. ##. #.. ###",
    "F": "### #.. ##. #.. #..",
    "G": ".### #... #.## #..# .##.",
    "I": "### .#. .#. .#. ###",
    "K": "#.# #.# ##. #.# #.#",
    "L": "#.. #.. #.. #.. ###",
    "M": "#...# ##.## #.#.# #...# #...#",
    "N": "#..# ##.# #.## #..# #..#",
    "O": ".##. #..# #..# #..# .##.",
    "P": "##. #.# ##. #.. #..",
    "R": "##. #.# ##. #.# #.#",
    "S": ".## #.. .#. ..# ##.",
    "T": "### .#. .#. .#. .#.",
    "U": "#.# #.# #.# #.# ###",
    "V": "#.# #.# #.# #.# .#.",
    "W": "#...# #...# #.#.# ##.## #...#",
    "Y": "#.# #.# .#. .#. .#.",
    "Z": "### ..# .#. #.. ###",
    "0": "### #.# #.# #.# ###",
    "1": ".#. ##. .#. .#. ###",
    "2": "### ..# ### #.. ###",
    "3": "### ..# .## ..# ###",
    "4": "#.# #.# ### ..# ..#",
    "5": "### #.. ### ..# ###",
    "6": "### #.. ### #.# ###",
    "7": "### ..# ..# ..# ..#",
    "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ###",
    " ": ". . . . .",
}
_VERBS = {
    "buy": "BUY {}",
    "sell": "SELL {}",
    "play": "PLAY {}",
    "refresh": "ROLL",
    "freeze": "FREEZE",
    "upgrade": "LEVEL",
    "hero_power": "POWER",
    "move": "MOVE {}",
    "activate": "USE {}",
    "dark_gift": "GIFT",
    "choose": "PICK {}",
    "end_turn": "DONE",
}
_HALVES = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}
WIDTH = 28


def verb(action: Action) -> str:
    if action.kind == "choose" and action.index is None:
        return "LEAVE"
    return _VERBS[action.kind].format((action.index or 0) + 1)


def large(words: str) -> list[str]:
    rows = [".".join(_SIGNS[sign].split()[row] for sign in words) for row in range(5)]
    rows.append("." * len(rows[0]))
    return ["".join(_HALVES[a + b] for a, b in zip(rows[top], rows[top + 1], strict=True)) for top in (0, 2, 4)]
