"""Follows each card through the moves of a plan, whose indices are those of a table that is still to come."""

from difflib import SequenceMatcher
from typing import NamedTuple, Self

from msgspec.structs import replace

from controller.screen.gestures import landing, merges
from sim import Action, Card, Game, Rules, Spot, TapsterError, View
from sim.view import Zone

__all__ = ["TrackedTable"]

# A card is known by where it lies now or, if the plan has yet to make it, by its id.
Identity = Spot | str
# The row that a move's index counts in.
ROWS: dict[str, Zone] = {"buy": "shop", "play": "hand", "sell": "board", "move": "board", "activate": "board"}


def cards_in(view: View) -> dict[Zone, tuple[Card, ...]]:
    return {"shop": view.shop, "board": view.us.board, "hand": view.us.hand}


class TrackedTable(NamedTuple):
    """The table after some moves, and which card each one in its rows is."""

    view: View
    rows: dict[Zone, list[Identity]]
    rules: Rules
    game: Game | None = None

    @classmethod
    def now(cls, view: View, rules: Rules) -> Self:
        rows = cards_in(view).items()
        return cls(view, {zone: [Spot(zone=zone, index=n) for n in range(len(row))] for zone, row in rows}, rules)

    def card_of(self, action: Action) -> Identity | None:
        return self.rows[ROWS[action.kind]][action.index or 0] if action.kind in ROWS else None

    def target_of(self, action: Action) -> Identity | None:
        return self.rows[action.target.zone][action.target.index] if action.target else None

    def after(self, action: Action) -> "TrackedTable | None":
        """Returns the table after a move, or None if the move cannot be made here."""
        try:
            game = self.game.clone() if self.game else Game.from_view(self.view, 0, self.rules)
            game.step(self.view.seat, action)
        except TapsterError:
            return None
        view, plain = game.view(self.view.seat), self.rules.catalog.plain
        rows = {
            zone: [(identity, plain(card.card)) for identity, card in zip(self.rows[zone], row, strict=True)]
            for zone, row in cards_in(self.view).items()
        }
        if action.kind in ("buy", "sell", "play", "move"):
            taken, gap = rows[ROWS[action.kind]].pop(action.index or 0), landing(self.view, action)
            if action.kind == "buy":
                rows["hand"].append(taken)
            elif gap is not None and not merges(self.view, action):
                rows["board"].insert(gap, taken)
        # Effects and triples also add and remove cards.
        actual = {zone: [plain(card.card) for card in row] for zone, row in cards_in(view).items()}
        return TrackedTable(view, {zone: _aligned(rows[zone], actual[zone]) for zone in rows}, self.rules, game)

    def same_move(self, action: Action, made_at: "TrackedTable") -> Action | None:
        """Returns the move that does here what `action` does at another table, or None if its card is missing."""
        if action.kind in ROWS:
            row = self.rows[ROWS[action.kind]]
            if (card := made_at.card_of(action)) is None or card not in row:
                return None
            index: int | None = row.index(card)
        else:
            index = action.index
        target = action.target
        if target:
            if (card := made_at.target_of(action)) is None or card not in self.rows[target.zone]:
                return None
            target = Spot(zone=target.zone, index=self.rows[target.zone].index(card))
        position = None if action.position is None else min(action.position, len(self.rows["board"]))
        return replace(action, index=index, target=target, position=position)


def _aligned(expected: list[tuple[Identity, str]], cards: list[str]) -> list[Identity]:
    found: list[Identity] = list(cards)
    for old, new, length in SequenceMatcher(None, [card for _, card in expected], cards).get_matching_blocks():
        found[new : new + length] = [identity for identity, _ in expected[old : old + length]]
    return found
