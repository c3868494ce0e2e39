"""Text measured in terminal cells, so that wide characters line up. None of it is ever read as markup."""

from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.text import Text

# Textual draws plain "yellow" as an orange that a terminal of eight colours shows as dark red.
GOLD = "#ffff5f"
GOOD, BAD, NOTE = "#5fff87", "#ff8787", "#5fd7ff"
RESULTS = {"win": GOOD, "loss": BAD}
Part = str | Text | tuple[str, str]
_CONSOLE = Console()


def line(*parts: Part, style: str = "") -> Text:
    """Returns one line, which is cut rather than wrapped."""
    return Text.assemble(*parts, style=style, no_wrap=True, overflow="ellipsis")


def fitted(text: Text | str, width: int) -> Text:
    """Returns the text cut or padded to exactly this width."""
    text = line(text)
    text.truncate(max(width, 1), overflow="ellipsis", pad=True)
    return text


def ends(left: Text, right: Text, width: int) -> Text:
    """Returns a line with one text at each end. The left one is cut if they do not fit."""
    return line(fitted(left, width - right.cell_len - 1), " ", right)


def tail(text: str, width: int) -> str:
    """Returns as much of the end of a text as fits, since the end of a path says more than its start."""
    return text if cell_len(text) <= width else "…" + set_cell_size(text[::-1], max(width - 1, 0))[::-1].lstrip()


def wrapped(text: Text | str, width: int, most: int, indent: int = 0, style: str = "dim") -> list[Text]:
    """Wraps a text into at most `most` lines. The last ends in … if the text was cut."""
    if most < 1:
        return []
    room = max(width - indent, 10)
    lines = list(Text.assemble(text).wrap(_CONSOLE, room)) if text else []
    if len(lines) > most:
        lines[most - 1].rstrip()
        lines[most - 1 :] = [fitted(line(lines[most - 1], "…"), room)]
    return [line(" " * indent, part, style=style) for part in lines]


def captioned(paragraphs: Sequence[tuple[str, str]], width: int, most: int) -> list[Text]:
    """Returns each paragraph beside its label, in at most `most` lines each."""
    margin = max((len(label) for label, _ in paragraphs), default=0) + 2
    return [
        line((f" {'' if number else label}".ljust(margin), NOTE), row)
        for label, words in paragraphs
        for number, row in enumerate(wrapped(words, width - margin, most, style=""))
    ]


def columns(blocks: Sequence[tuple[Sequence[Text], int]], gap: int = 2) -> list[Text]:
    """Returns blocks of lines side by side, each in its own width."""
    rows = range(max(len(lines) for lines, _ in blocks))
    cells = ([fitted(lines[row] if row < len(lines) else "", width) for lines, width in blocks] for row in rows)
    return [line(" " * gap).join(row) for row in cells]


def stacked(lines: Sequence[Text]) -> Text:
    return line("\n").join(lines)
