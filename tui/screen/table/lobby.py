"""The panel that lists the other players."""

from collections.abc import Sequence

from rich.text import Text

from sim import Card, Rival, View
from sim.view import next_rival
from tui import wording
from tui.screen.table.panel import Panel
from tui.screen.text import GOLD, NOTE, columns, ends, fitted, line, wrapped

LOBBY_TYPES = 5
# A narrower line has no room for triples.
_HALF = 30


def ranked(view: View) -> list[Rival]:
    """Returns the rivals in the order of the game's leaderboard."""
    return sorted(
        view.rivals,
        key=lambda rival: (is_gone(rival, view), rival.health <= 0, rival.place or 0, -rival.health - rival.armor),
    )


def is_gone(rival: Rival, view: View) -> bool:
    """Returns whether a rival is out of the game, and is not the ghost that we fight next."""
    return rival.health <= 0 and rival.seat != view.next_opponent


def _health(rival: Rival) -> str:
    return wording.health(rival.health, rival.armor) if rival.health > 0 else "ghost"


def main_type(board: Sequence[Card], patch: str | None) -> str:
    """Returns the type that a board is built on, such as "4 Murloc"."""
    types = [tribe for card in board if (facts := wording.facts_of(card.card, patch)) for tribe in facts.tribes]
    most = max(sorted(set(types)), key=types.count, default=None)
    return f"{types.count(most)} {most.capitalize()}" if most and types.count(most) >= max(len(board) / 2, 2) else ""


def summary(rival: Rival, view: View, width: int) -> Text:
    """Returns one line with everything about a rival but their board. It needs 64 cells or more."""
    is_next = rival.seat == view.next_opponent
    style = "bold" if is_next else "dim" if rival.health <= 0 else ""
    hero = line(
        ("next " if is_next else "     ", NOTE), fitted(wording.name(rival.hero), 22 if width > 80 else 16), " "
    )
    if is_gone(rival, view):
        return line(hero, "out", style=style)
    triples = wording.count(rival.triples, "triple") if rival.triples else ""
    hero.append(f"Tier {rival.tier} {_health(rival):>5} {'HP' if rival.health > 0 else '':2}  {triples:<10}")
    hero.append(wording.names(rival.trinkets) if width > 90 else "", GOLD)
    hero.rstrip()
    built = main_type(rival.last_seen.board, view.patch) if rival.last_seen else ""
    return line(ends(hero, line(", ".join(filter(None, [built, wording.age(rival, view.turn)]))), width), style=style)


class LobbyPanel(Panel):
    def heading(self) -> str:
        tribes = [tribe.capitalize() for tribe in self.state.view.tribes]
        unknown = LOBBY_TYPES - len(tribes)
        if self.roomy:
            more = [f"{wording.count(unknown, 'type')} not known yet"] if unknown > 0 else []
            return "Lobby: " + ", ".join(tribes + more)
        # Five types must fit in half of 80 columns.
        return "Lobby: " + " ".join([tribe[:4] if len(tribe) > 5 else tribe for tribe in tribes] + ["?"] * unknown)

    def lines(self, width: int, height: int) -> list[Text]:
        view = self.state.view
        if not any(rival.hero for rival in view.rivals):
            return [line("  not known yet", style="dim")]
        if not self.roomy:
            return self._compact(width, height)
        boards = {r.seat: r.last_seen.board for r in view.rivals if r.last_seen and not is_gone(r, view)}
        # Spare lines go to the next opponent's board, then to the freshest ones, and then give each a second line.
        ages = {rival.seat: view.turn - (rival.last_seen_turn or 0) for rival in view.rivals}
        claims = [(seat, row) for row in (0, 1) for seat in sorted(boards, key=ages.__getitem__)]
        claims = sorted(claims, key=lambda claim: claim[0] != view.next_opponent)[: max(height - len(view.rivals), 0)]
        lines = []
        for rival in ranked(view):
            lines.append(summary(rival, view, width))
            if (rival.seat, 0) in claims:
                style = "" if rival.seat == view.next_opponent else "dim"
                rows = _board(boards[rival.seat], width - 5, (rival.seat, 1) in claims, view.patch)
                lines += [line("     ", row, style=style) for row in rows]
        return lines

    def _compact(self, width: int, height: int) -> list[Text]:
        """Returns the next opponent and their board, and then the others, two to a line if lines are scarce."""
        view, coming = self.state.view, next_rival(self.state.view)
        others = [rival for rival in ranked(view) if rival is not coming]
        lines = [self._short(coming, width)] if coming else []
        living = [rival for rival in others if rival.health > 0]
        paired = len(lines) + len(living) > height
        if coming and coming.last_seen:
            board = f"{wording.age(coming, view.turn)}: {wording.row(coming.last_seen.board, view.patch)}"
            lines += wrapped(board, width, height - 1 - (-(-len(living) // 2) if paired else len(living)), 2, "")
        if paired:
            halves = ([self._short(rival, width // 2) for rival in living[start::2]] for start in (0, 1))
            return [*lines, *columns([(half, width // 2) for half in halves], gap=0)][:height]
        return [*lines, *(self._short(rival, width) for rival in others)][:height]

    def _short(self, rival: Rival, width: int) -> Text:
        view = self.state.view
        is_next = rival.seat == view.next_opponent
        hero = line(("next " if is_next else " ", NOTE), wording.name(rival.hero))
        if is_gone(rival, view):
            return line(ends(hero, line("out"), width), style="dim")
        if width < _HALF:
            return ends(hero, line(f"T{rival.tier} {rival.health + rival.armor:>2}"), width)
        triples = wording.count(rival.triples, "triple") + " " if rival.triples else ""
        return line(
            ends(hero, line(f"{triples}T{rival.tier} {_health(rival):>5}"), width), style="bold" if is_next else ""
        )


def _board(cards: Sequence[Card], width: int, doubled: bool, patch: str | None) -> list[Text]:
    """Returns a board with a cell for each minion. With `doubled`, a second line has the stats and keywords."""
    if not cards:
        return [line("no minions")]
    cell = width // len(cards) - 1
    names = [line(wording.title(card), style=GOLD if wording.is_golden(card) else "") for card in cards]
    stats = [line((wording.stats(card, patch), "bold"), " ") for card in cards]
    if doubled:
        signs = [(" ".join(wording.keywords(card, patch)), NOTE) for card in cards]
        rows = [names, [line(*pair) for pair in zip(stats, signs, strict=True)]]
    else:
        rows = [[line(*pair) for pair in zip(stats, names, strict=True)]]
    return [line(" ").join(fitted(text, min(cell, 24)) for text in row) for row in rows]
