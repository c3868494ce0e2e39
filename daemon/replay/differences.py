"""Describes in words how a frame of the log differs from the kernel's."""

from collections.abc import Iterable, Sequence

from ledger.replay_events import Difference
from sim import Action, Card, View, catalog
from sim.replay import Frame

_RESULTS = {1: "a win", 0: "a tie", -1: "a loss"}
_OWNERS = ("our", "their")
_EVENT_FIGURES = ("side", "attacker", "target", "result", "damage")


def differences(expected: Frame, actual: Frame) -> tuple[Difference, ...]:
    pairs = {"next": (_event(expected, expected), _event(actual, expected))}
    for place, row in expected.rows.items():
        if odd_cards(row, actual.rows[place]):
            pairs[place] = _row(row), _row(actual.rows[place])
            if len(set(pairs[place])) == 1:
                # Two cards can share a name.
                pairs[place] = _ids(row), _ids(actual.rows[place])
    for figure, value in expected.figures.items():
        if figure not in _EVENT_FIGURES:
            pairs[figure] = str(value), str(actual.figures.get(figure))
    return tuple(Difference(what=what, expected=a, actual=b) for what, (a, b) in pairs.items() if a != b)


def odd_cards(logged: Sequence[Card], ours: Sequence[Card]) -> list[str]:
    """Returns the cards in which two rows differ or, if there are none, those that are out of place."""
    spare, odd = list(ours), []
    for card in logged:
        if twin := next((other for other in spare if _agrees(card, other)), None):
            spare.remove(twin)
        else:
            odd.append(card)
    misplaced = [card for card, other in zip(logged, ours, strict=False) if not _agrees(card, other)]
    return [card.card for card in odd + spare or misplaced]


def _agrees(logged: Card, ours: Card) -> bool:
    return (
        catalog().plain(logged.card) == catalog().plain(ours.card)
        and logged.frozen == ours.frozen
        and (logged.keywords is None or set(logged.keywords) == set(ours.keywords or ()))
        and logged.attack in (None, ours.attack)
        and logged.health in (None, ours.health)
        and (ours.cost is None or logged.cost in (None, ours.cost))
    )


def _row(cards: Iterable[Card]) -> str:
    return ", ".join(map(_card, cards)) or "nothing"


def _ids(cards: Iterable[Card]) -> str:
    return ", ".join(card.card for card in cards)


def _card(card: Card) -> str:
    stats = [] if card.health is None else [f"{card.attack}/{card.health}"]
    marks = [*sorted(card.keywords or ()), *["frozen"] * card.frozen, *[f"for {card.cost}"] * (card.cost is not None)]
    return " ".join([catalog().name(card.card), *stats, *marks])


def _event(frame: Frame, logged: Frame) -> str:
    figures = frame.figures
    if "result" in figures:
        return _RESULTS[figures["result"]] + (f" for {figures['damage']}" if "damage" in logged.figures else "")
    if "side" not in figures:
        return ""
    side = figures["side"]
    rows = frame.rows["board"], frame.rows["enemy"]
    attacker, target = _at(rows[side], figures["attacker"]), _at(rows[1 - side], figures["target"])
    return f"{_OWNERS[side]} {attacker} attacks {target}"


def _at(row: Sequence[Card], place: int) -> str:
    return f"{catalog().name(row[place].card)} (place {place + 1})" if 0 <= place < len(row) else "dying minion"


def card_used(view: View, action: Action) -> Card | None:
    us = view.us
    rows = {"buy": view.shop, "play": us.hand, "hero_power": us.hero_powers}
    row = view.choice.cards if action.kind == "choose" and view.choice else rows.get(action.kind, us.board)
    return row[action.index] if action.index is not None and action.index < len(row) else None


def name_move(view: View, action: Action) -> str:
    card, target = card_used(view, action), action.target
    words = [action.kind.replace("_", " "), *([catalog().name(card.card)] if card else [])]
    words += [f"(half {action.option + 1})"] if action.option is not None else []
    return " ".join(words + ([f"on {target.zone} {target.index + 1}"] if target else []))
