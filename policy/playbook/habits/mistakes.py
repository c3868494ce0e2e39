"""The kinds of mistake that a habit can be: a kind of move, on a kind of card, that is skipped or made too readily."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple, get_args

from hearthstone.enums import CardType, GameTag
from msgspec import Struct

from sim import Action, Card, Rules, View
from sim.view import Keyword, Tribe

Move = Literal[
    "buy", "sell", "play", "choose", "target", "upgrade", "refresh", "freeze", "hero_power", "dark_gift", "activate",
    "end_turn", "reorder",
]  # fmt: skip
Way = Literal["skip", "extra"]
# A kind of move, and one of the `CARDS` or None for any card.
Tag = tuple[Move, str | None]

_TRIBES = {
    tribe: tribe.capitalize() + ("" if tribe in ("naga", "quilboar", "undead") else "s") for tribe in get_args(Tribe)
}
# Comparisons are among the minions of the card's row: the shop, the board, the hand or the choice.
CARDS = {
    "minion": "minions",
    "spell": "spells",
    "trinket": "trinkets",
    "triple": "the third copy of a minion",
    "pair": "minions of which you own another copy",
    "golden": "golden minions",
    "biggest": "the minion with the biggest stats",
    "smallest": "the minion with the smallest stats",
    "leftmost": "the leftmost card",
    "rightmost": "the rightmost card",
    "top_tier": "the minion of the highest tier",
    "bottom_tier": "the minion of the lowest tier",
    "own_type": "minions of your main type",
    "other_type": "minions outside your main type",
    "taunt": "Taunt minions",
    "divine_shield": "Divine Shield minions",
    "battlecry": "Battlecry minions",
    "deathrattle": "Deathrattle minions",
    **_TRIBES,
}
# What the player does, and what to do when it is about to happen.
_WORDS: dict[tuple[Move, Way], tuple[str, str]] = {
    ("buy", "skip"): ("You miss good chances to buy {}", "Buy here"),
    ("buy", "extra"): ("You buy {} too readily", "Check that purchase"),
    ("sell", "skip"): ("You are too slow to sell {}", "Sell here"),
    ("sell", "extra"): ("You sell {} too readily", "Check that sale"),
    ("play", "skip"): ("You leave {} in your hand", "Play from your hand"),
    ("play", "extra"): ("You play {} too soon", "Keep that card in hand"),
    ("choose", "skip"): ("You pass over {} in a choice", "Look again"),
    ("choose", "extra"): ("You take {} in a choice too readily", "Look again"),
    ("target", "extra"): ("You aim effects at {} too readily", "Check your target"),
    ("upgrade", "skip"): ("You level late", "Level this turn"),
    ("upgrade", "extra"): ("You level too early", "Do not level now"),
    ("refresh", "skip"): ("You refresh too little", "Refresh this shop"),
    ("refresh", "extra"): ("You refresh when there is something better to do", "Do not refresh yet"),
    ("freeze", "skip"): ("You let shops go that are worth freezing", "Freeze this shop"),
    ("freeze", "extra"): ("You freeze shops that are not worth keeping", "Do not freeze"),
    ("hero_power", "skip"): ("You leave your hero power unused", "Use it this turn"),
    ("hero_power", "extra"): ("You use your hero power too readily", "Do not use it now"),
    ("dark_gift", "skip"): ("You put off your Dark Gifts", "Take one now"),
    ("dark_gift", "extra"): ("You spend Dark Gifts too soon", "Save it"),
    ("activate", "skip"): ("You forget to activate your minions", "Activate this turn"),
    ("activate", "extra"): ("You activate minions too readily", "Do not activate now"),
    ("end_turn", "extra"): ("You end turns with Gold unspent", "Spend your Gold"),
    ("reorder", "skip"): ("You fight with your minions in a poor order", "Order your board"),
}
_WITH_CARDS = ("buy", "sell", "play", "choose", "target")
LEAVING = ("refresh", "freeze", "end_turn")
_SPENDING = ("buy", "refresh", "upgrade", "hero_power", "dark_gift", "activate")


class Mistake(Struct, frozen=True):
    """`skip` is leaving out a move that the search would make, and `extra` is making one that it would not."""

    move: Move
    way: Way
    cards: str | None = None

    def __post_init__(self) -> None:
        if (self.move, self.way) not in _WORDS or (
            self.cards is not None and (self.cards not in CARDS or self.move not in _WITH_CARDS)
        ):
            raise ValueError("no such mistake")

    def words(self) -> str:
        return _WORDS[self.move, self.way][0].format(CARDS[self.cards] if self.cards else "cards")

    def remedy(self) -> str:
        return _WORDS[self.move, self.way][1]


_MISTAKES = {
    (way, (move, cards)): Mistake(move, way, cards)
    for move, way in _WORDS
    for cards in (None, *(CARDS if move in _WITH_CARDS else ()))
    # A player may reach for the nearest card, but does not shun a card for where it lies.
    if not (way == "skip" and cards in ("leftmost", "rightmost"))
    # "You buy too little" is better said by what the player does instead.
    if (move, way, cards) != ("buy", "skip", None)
}


def mistakes(tags: Iterable[Tag], way: Way) -> set[Mistake]:
    """The mistakes of that way, for the tags that have one."""
    return {_MISTAKES[way, tag] for tag in tags if (way, tag) in _MISTAKES}


class _Traits(NamedTuple):
    names: set[str]
    plain: str
    stats: int
    tier: int


@lru_cache(4096)
def _printed(rules: Rules, card: str, keywords: tuple[Keyword, ...] | None) -> _Traits:
    facts = rules.facts(card)
    if facts is None:
        return _Traits(set(), card, 0, 0)
    if facts.type != CardType.MINION:
        return _Traits({"trinket" if facts.type == CardType.BATTLEGROUND_TRINKET else "spell"}, card, 0, 0)
    marks = {
        "golden": facts.is_golden,
        "battlecry": facts.tag(GameTag.BATTLECRY),
        "deathrattle": facts.tag(GameTag.DEATHRATTLE),
    }
    names = {"minion", *facts.tribes, *(facts.keywords if keywords is None else keywords)}
    names.update(name for name, holds in marks.items() if holds)
    return _Traits(names & CARDS.keys(), rules.catalog.plain(card), facts.attack + facts.health, facts.tier)


class Tagger:
    """Describes the moves of one View in a player's terms."""

    def __init__(self, view: View, rules: Rules) -> None:
        self._view, self._rules = view, rules
        rows = {"shop": view.shop, "board": view.us.board, "hand": view.us.hand}
        rows["choice"] = view.choice.cards if view.choice else ()
        self._rows = {zone: [self._traits(card) for card in row] for zone, row in rows.items()}
        owned = (*self._rows["board"], *self._rows["hand"])
        copies = Counter(card.plain for card in owned if "minion" in card.names and "golden" not in card.names)
        types = Counter(name for card in self._rows["board"] for name in sorted(card.names & _TRIBES.keys()))
        main = next((name for name, count in types.most_common(1) if count >= 2), None)
        for zone, row in self._rows.items():
            _compare(row)
            for card in (card for card in row if "minion" in card.names):
                others = 0 if "golden" in card.names else copies[card.plain] - (zone in ("board", "hand"))
                card.names.update(["triple" if others > 1 else "pair"] if others else [])
                card.names.update(["own_type" if main in card.names else "other_type"] if main else [])

    def _traits(self, card: Card) -> _Traits:
        printed = _printed(self._rules, card.card, card.keywords)
        stats = printed.stats if card.health is None else (card.attack or 0) + card.health
        return _Traits(printed.names | ({"golden"} if card.golden else set()), printed.plain, stats, printed.tier)

    def _on(self, move: Move, zone: str, index: int) -> set[Tag]:
        return {(move, None), *((move, name) for card in self._rows[zone][index : index + 1] for name in card.names)}

    def tags(self, moves: Iterable[Action]) -> set[Tag]:
        """Of all these moves together. A card that is not yet in its row gives none."""
        found: set[Tag] = set()
        for move in moves:
            match move.kind:
                case "buy" | "sell" | "play" | "choose":
                    zone = {"buy": "shop", "sell": "board", "play": "hand", "choose": "choice"}[move.kind]
                    found |= set() if move.index is None else self._on(move.kind, zone, move.index)
                case "move":
                    continue
                case kind:
                    found.add((kind, None))
            if move.target:
                found |= self._on("target", move.target.zone, move.target.index) - {("target", None)}
        return found

    def unplanned(self, plan: Sequence[Action], moves: Collection[Action]) -> set[Tag]:
        """What these moves do that the plan does not. Leaving the shop before the plan is done counts."""
        ends_early = self._view.gold > 0 and any(move.kind in _SPENDING for move in plan)
        found = self.tags(moves) - self.tags(plan[:-1] or plan) - {("end_turn", None)}
        if plan[-1].kind == "freeze":
            found.discard(("freeze", None))
        ending = any(move.kind in ("end_turn", "freeze") for move in moves)
        return found | {("end_turn", None)} if ends_early and ending else found

    def chances(self, plan: Sequence[Action], played: Sequence[Action] = ()) -> set[Mistake]:
        """The mistakes that the player is in a position to make, given the search's plan for this shop."""
        view, planned = self._view, self.tags(plan)
        # The wrong card can only be taken where there is a right one, or where the player takes one.
        kinds = {move for move, cards in planned if move != "buy" or cards == "minion"}
        kinds |= {move.kind for move in played if move.kind in ("buy", "play")}
        extra = {(move, cards) for move, cards in self.unplanned(plan, view.legal) if not cards or move in kinds}
        # A player is about to freeze only in the turn's last shop.
        extra -= {("freeze", None)} if plan[-1].kind == "refresh" else set()
        return mistakes(planned, "skip") | mistakes(extra, "extra")


def _compare(row: Sequence[_Traits]) -> None:
    """Add the traits that a card has by comparison with the others of its row."""
    if len(row) > 1:
        row[0].names.add("leftmost")
        row[-1].names.add("rightmost")
    minions = [card for card in row if "minion" in card.names]
    for sizes, least, most in (
        ([card.stats for card in minions], "smallest", "biggest"),
        ([card.tier for card in minions], "bottom_tier", "top_tier"),
    ):
        if len(set(sizes)) > 1:
            ends = {min(sizes): least, max(sizes): most}
            for card, size in zip(minions, sizes, strict=True):
                card.names.update([ends[size]] if size in ends else [])
