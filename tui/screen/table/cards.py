"""The rows of cards: the shop, the board and the hand."""

from collections.abc import Sequence

from rich.text import Text

from sim import Card, Counter
from tui import wording
from tui.screen.table.panel import Panel, TableState
from tui.screen.text import GOLD, GOOD, NOTE, columns, ends, line, wrapped

MINION_PRICE = 3
# In cells: where a card's text begins, and the least width of a row that also names types and tiers.
_INDENT, _WIDE = 4, 44
CHOICES = {
    "hero": "Choose a hero",
    "discover": "Discover",
    "trinket": "Choose a trinket",
    "dark_gift": "Choose a Dark Gift",
    "option": "Choose one",
}


class CardRow(Panel):
    """A numbered list of cards, with signs on those that the advice concerns."""

    zone: str
    # The kinds of action whose index counts in this row.
    kinds: tuple[str, ...]

    def cards(self) -> Sequence[Card]:
        raise NotImplementedError

    def aside(self, index: int, card: Card) -> str:
        """Returns a note for the right end of a card's line."""
        return ""

    def lines(self, width: int, height: int) -> list[Text]:
        cards, patch = self.cards(), self.state.patch
        if not cards:
            return [line("  empty", style="dim")]
        if len(cards) > height:
            titles, half = [self._title(i, card, "") for i, card in enumerate(cards)], (len(cards) + 1) // 2
            return columns([(titles[:half], width // 2), (titles[half:], width // 2)], gap=0)
        digits = max(len(wording.stats(card, patch)) for card in cards)
        kinds = [_kind(card, patch, width) for card in cards]
        texts = [wording.rules_text(card.card, patch, card.numbers) for card in cards]
        shares = self._shares([len(wrapped(text, width, height, _INDENT)) for text in texts], height - len(cards))
        lines = []
        for index, card in enumerate(cards):
            stats = f"{wording.stats(card, patch):>{digits}} " if digits else ""
            title = line(self._title(index, card, stats), (f" {wording.traits(card, patch)}".rstrip(), NOTE))
            aside = line((self.aside(index, card), GOLD), (kinds[index].rjust(max(map(len, kinds))), "dim"))
            lines += [ends(title, aside, width), *wrapped(texts[index], width, shares[index], _INDENT)]
        return lines

    def _shares(self, needs: Sequence[int], spare: int) -> list[int]:
        """Returns how many spare lines each card's text gets. The selected and advised cards are served first."""
        order = sorted(
            range(len(needs)), key=lambda at: (self.state.cursor != (self.zone, at), not self._is_advised(at))
        )
        claims = [index for number in range(max(needs)) for index in order if needs[index] > number][:spare]
        return [claims.count(index) for index in range(len(needs))]

    def _is_advised(self, index: int) -> bool:
        best = self.state.best
        return best is not None and best.kind in self.kinds and best.index == index

    def _title(self, index: int, card: Card, stats: str) -> Text:
        state, best = self.state, self.state.best
        advised = self._is_advised(index)
        aimed = best is not None and best.target and (best.target.zone, best.target.index) == (self.zone, index)
        chosen = state.cursor == (self.zone, index)
        sign = "▶" if advised else "◎" if aimed else " "
        marker = f"{sign}{index + 1}{'»' if chosen else ''}".ljust(4)
        style = f"bold {GOOD}" if advised else GOLD if wording.is_golden(card) else ""
        warning = (" !" if card.card in state.doubted else "", f"bold {GOLD}")
        look_for = (" ◆" if self.zone == "shop" and card.card in state.looked_for else "", f"bold {GOOD}")
        parts = (marker, "" if advised or aimed or chosen else "dim"), (stats, "bold"), wording.title(card)
        return line(*parts, look_for, warning, style=f"{style} reverse" if chosen else style)


def _kind(card: Card, patch: str | None, width: int) -> str:
    facts = wording.facts_of(card.card, patch)
    if not (facts and facts.tier) or width < _WIDE:
        return ""
    return f" {wording.types(facts.tribes)} Tier {facts.tier}"


class ShopRow(CardRow):
    """The far side of the table: an open choice, the enemy's board, or the shop."""

    zone, kinds = "shop", ("buy", "choose")

    def cards(self) -> Sequence[Card]:
        view = self.state.view
        return view.choice.cards if view.choice else view.fight.them.board if view.fight else view.shop

    def heading(self) -> str:
        view = self.state.view
        if view.choice and view.choice.kind == "timewarp":
            return f"Timewarp ({view.us.counters.get(Counter.CHRONUM, 0)} Chronum to spend)"
        if view.choice:
            return CHOICES[view.choice.kind]
        if view.fight:
            return f"Enemy: {wording.name(view.fight.them.hero)}"
        if view.phase == "recruit":
            frozen = ", frozen" if any(card.frozen for card in view.shop) else ""
            return f"Shop (refresh {view.refresh_cost} gold{frozen})"
        return "Shop"

    def aside(self, index: int, card: Card) -> str:
        choice = self.state.view.choice
        if card.cost is not None and choice and choice.kind == "timewarp":
            return f"{card.cost} Chronum"
        is_minion = wording.stats(card, self.state.patch)
        if card.cost is None or (card.cost == MINION_PRICE and is_minion and not card.costs_health):
            return ""
        return f"{card.cost} {'Health' if card.costs_health else 'gold'}"


class BoardRow(CardRow):
    zone, kinds = "board", ("sell", "move", "activate")

    def cards(self) -> Sequence[Card]:
        return self.state.us.board

    def heading(self) -> str:
        order = self._order()
        if len(order) < 2:
            return "Board"
        if order == tuple(sorted(order)):
            return "Board, in its best order"
        return "Board, best order " + " ".join(str(index + 1) for index in order)

    def aside(self, index: int, card: Card) -> str:
        order = self._order()
        return f"to {wording.ordinal(order.index(index) + 1)}" if index in order and order[index] != index else ""

    def _order(self) -> tuple[int, ...]:
        advice = self.state.advice
        return advice.order or () if advice and self.state.suggestions else ()


class HandRow(CardRow):
    zone, kinds = "hand", ("play",)

    def show(self, state: TableState, roomy: bool) -> None:
        super().show(state, roomy)
        # What it does not need goes to the panel below.
        cards, frame = len(self.cards()), 2 if self.is_large else 1
        lines = (3 * cards if cards < 3 else 2 * cards) if roomy else cards
        most = 5 if self.app.size.height < 40 else 10 if self.is_large else 8
        self.styles.height = min(max(lines, 1), most) + frame

    def cards(self) -> Sequence[Card]:
        return self.state.view.us.hand

    def heading(self) -> str:
        return "Hand"
