"""Makes Views with one thing changed, so that the search can measure how much that thing matters."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from msgspec.structs import replace

from sim import Card, Rules, Side, View
from sim.rules.pool import TAVERN_SPELL
from sim.view import Keyword, Tribe, next_rival

Row = Literal["board", "hand", "trinkets", "hero_powers", "shop", "choice"]
# Blood Golem, which has no type and no text, and an id that no card has.
_PLAIN_MINION, _NO_CARD = "BG30_MagicItem_442t", "NO_CARD"


class Slot(NamedTuple):
    row: Row
    at: int


def row_of(view: View, row: Row) -> tuple[Card, ...]:
    if row == "choice":
        return view.choice.cards if view.choice else ()
    cards: tuple[Card, ...] = view.shop if row == "shop" else getattr(view.us, row)
    return cards


def card_at(view: View, slot: Slot) -> Card:
    return row_of(view, slot.row)[slot.at]


def slots(view: View, *rows: Row) -> list[Slot]:
    return [Slot(row, at) for row in rows for at in range(len(row_of(view, row)))]


def changed(view: View, change: Callable[[Card], Card], *where: Slot) -> View:
    """Returns the View with `change` applied to those cards. Every card keeps its position, so moves stay valid."""
    for row, at in where:
        cards = tuple(change(card) if index == at else card for index, card in enumerate(row_of(view, row)))
        if row == "shop":
            view = replace(view, shop=cards)
        elif row == "choice":
            view = replace(view, choice=view.choice and replace(view.choice, cards=cards))
        else:
            view = replace(view, us=replace(view.us, **{row: cards}))
    return view


def stats_of(card: Card, rules: Rules) -> tuple[int, int]:
    """Returns a card's Attack and Health. Only a minion has Health."""
    facts = rules.facts(card.card)
    printed = (facts.attack, facts.health) if facts else (0, 0)
    return printed[0] if card.attack is None else card.attack, printed[1] if card.health is None else card.health


def keywords_of(card: Card, rules: Rules) -> tuple[Keyword, ...]:
    facts = rules.facts(card.card)
    return facts.keywords if facts and card.keywords is None else card.keywords or ()


def types_of(card: Card, rules: Rules) -> tuple[Tribe, ...]:
    facts = rules.facts(card.card)
    return tuple(tribe for tribe in rules.types if card.memory.get(tribe, bool(facts and tribe in facts.tribes)))


def without_text(card: Card, rules: Rules) -> Card:
    """Returns a stand-in with no text. For a minion it has the same stats, keywords and types, but makes no triple."""
    (attack, health), keywords = stats_of(card, rules), keywords_of(card, rules)
    price = Card(card=_NO_CARD, cost=card.cost, costs_health=card.costs_health, frozen=card.frozen)
    if not health:
        facts = rules.facts(card.card)
        return replace(price, memory={"tavern_spell": int(bool(facts and facts.type == TAVERN_SPELL))})
    memory = dict.fromkeys(("no_triple", *types_of(card, rules)), 1)
    return replace(price, card=_PLAIN_MINION, attack=attack, health=health, keywords=keywords, memory=memory)


def without_type(card: Card, tribe: Tribe) -> Card:
    return replace(card, memory=card.memory | {tribe: 0})


def shrunk(card: Card) -> Card:
    return replace(card, attack=1, health=1, keywords=())


def worthless(card: Card) -> Card:
    """Returns a plain 1/1 with the card's price."""
    return Card(card=_PLAIN_MINION, attack=1, health=1, cost=card.cost, frozen=card.frozen, memory={"no_triple": 1})


def with_life(view: View, life: int) -> View:
    return replace(view, us=replace(view.us, health=life, armor=0))


def with_next_board(view: View, side: Side, **fields: int) -> View:
    """Returns the View as if the next opponent had shown this board last turn."""
    rival = next_rival(view)
    seen = rival and replace(rival, last_seen=side, last_seen_turn=max(view.turn - 1, 1), **fields)
    return replace(view, rivals=tuple(seen if seen and other is rival else other for other in view.rivals))


def with_harmless_opponent(view: View) -> View:
    return with_next_board(view, Side(board=(Card(card=_PLAIN_MINION, attack=1, health=1),)), tier=1)


def with_offer(view: View, card: str) -> View:
    """Returns the View with this card in place of the shop's first."""
    return replace(view, shop=(Card(card=card), *view.shop[1:]))
