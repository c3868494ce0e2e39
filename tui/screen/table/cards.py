"""The rows of cards: the shop, the board and the hand."""

from collections.abc import Sequence

from rich.text import Text

from sim import Card, Counter
from tui import wording
from tui.screen.table.panel import Panel, Sight
from tui.screen.text import GOLD, GOOD, NOTE, columns, ends, line, wrapped

MINION_PRICE = 3
CHOICES = {
    "hero": "Choose a hero",
    "discover": "Discover",
    "trinket": "Choose a trinket",
    "dark_gift": "Choose a Dark Gift",
    "option": "Choose one",
}


class CardRow(Panel):
    """Cards numbered from the left, with signs on those that the advice concerns."""

    zone: str
    # The kinds of action whose index counts in this row.
    kinds: tuple[str, ...]

    def cards(self) -> Sequence[Card]:
        raise NotImplementedError

    def aside(self, index: int, card: Card) -> str:
        return ""

    def lines(self, width: int, height: int) -> list[Text]:
        cards, patch = self.cards(), self.sight.patch
        if not cards:
            return [line("  empty", style="dim")]
        if len(cards) > height:
            titles, half = [self._title(i, card, "") for i, card in enumerate(cards)], (len(cards) + 1) // 2
            return columns([(titles[:half], width // 2), (titles[half:], width // 2)], gap=0)
        digits = max(len(wording.stats(card, patch)) for card in cards)
        kinds = max(len(_kind(card, patch)) for card in cards)
        spare = height // len(cards) - 1 if self.roomy or (self.zone == "shop" and self.sight.view.choice) else 0
        lines = []
        for index, card in enumerate(cards):
            stats = f"{wording.stats(card, patch):>{digits}} " if digits else ""
            title = line(self._title(index, card, stats), (f" {wording.traits(card, patch)}".rstrip(), NOTE))
            aside = line(
                (self.aside(index, card), GOLD), (_kind(card, patch).rjust(kinds) if self.roomy else "", "dim")
            )
            text = wording.rules_text(card.card, patch, card.numbers)
            lines += [ends(title, aside, width), *wrapped(text, width, spare, 4 + len(stats))]
        return lines

    def _title(self, index: int, card: Card, stats: str) -> Text:
        sight, best = self.sight, self.sight.best
        advised = best is not None and best.kind in self.kinds and best.index == index
        aimed = best is not None and best.target and (best.target.zone, best.target.index) == (self.zone, index)
        chosen = sight.cursor == (self.zone, index)
        sign = "▶" if advised else "◎" if aimed else " "
        marker = f"{sign}{index + 1}{'»' if chosen else ''}".ljust(4)
        style = f"bold {GOOD}" if advised else GOLD if wording.is_golden(card) else ""
        warning = (" !" if card.card in sight.doubted else "", f"bold {GOLD}")
        parts = (marker, "" if advised or aimed or chosen else "dim"), (stats, "bold"), wording.title(card), warning
        return line(*parts, style=f"{style} reverse" if chosen else style)


def _kind(card: Card, patch: str | None) -> str:
    facts = wording.facts_of(card.card, patch)
    return f"  {wording.types(facts.tribes)} Tier {facts.tier}" if facts and facts.tier else ""


class Shop(CardRow):
    """What lies across the table: an open choice, the enemy's board, or the shop."""

    zone, kinds = "shop", ("buy", "choose")

    def cards(self) -> Sequence[Card]:
        view = self.sight.view
        return view.choice.cards if view.choice else view.fight.them.board if view.fight else view.shop

    def heading(self) -> str:
        view = self.sight.view
        if view.choice and view.choice.kind == "timewarp":
            return f"Timewarp ({view.us.counters.get(Counter.CHRONUM, 0)} Chronum to spend)"
        if view.choice:
            return CHOICES[view.choice.kind]
        if view.fight:
            return f"Enemy: {wording.name(view.fight.them.hero)}"
        if view.phase == "recruit":
            frozen = ", frozen" if any(card.frozen for card in view.shop) else ""
            return f"Shop (refresh {view.refresh_cost}{frozen})"
        return "Shop"

    def aside(self, index: int, card: Card) -> str:
        choice = self.sight.view.choice
        if card.cost is not None and choice and choice.kind == "timewarp":
            return f"{card.cost} Chronum"
        is_minion = wording.stats(card, self.sight.patch)
        if card.cost is None or (card.cost == MINION_PRICE and is_minion and not card.costs_health):
            return ""
        return f"{card.cost} {'Health' if card.costs_health else 'gold'}"


class Board(CardRow):
    zone, kinds = "board", ("sell", "move", "activate")

    def cards(self) -> Sequence[Card]:
        return self.sight.us.board

    def heading(self) -> str:
        order = self._order()
        if len(order) < 2:
            return "Board"
        if order == tuple(sorted(order)):
            return "Board, in its best order"
        return "Board, best order " + " ".join(str(index + 1) for index in order)

    def aside(self, index: int, card: Card) -> str:
        order = self._order()
        return f"→{order.index(index) + 1}" if index in order and order[index] != index else ""

    def _order(self) -> tuple[int, ...]:
        advice = self.sight.advice
        return advice.order or () if advice and self.sight.suggestions else ()


class Hand(CardRow):
    zone, kinds = "hand", ("play",)

    def show(self, sight: Sight, roomy: bool) -> None:
        super().show(sight, roomy)
        # What it does not need goes to the panel below.
        cards = max(len(self.cards()), 1)
        self.styles.height = (2 * cards if cards <= 3 else cards) + 2 if roomy else min(cards, 5) + 1

    def cards(self) -> Sequence[Card]:
        return self.sight.view.us.hand

    def heading(self) -> str:
        return "Hand"
