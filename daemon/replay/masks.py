"""Compares the kernel's legal moves with the client's Options."""

from collections.abc import Iterable

from msgspec.structs import replace

from daemon.replay.blame import Blame
from daemon.replay.differences import card_used, name_move
from ledger.replay_events import Difference
from sim import Action, View

# The moves whose legality is up to a card's text.
USES = ("play", "hero_power", "activate")
_FULL_BOARD = 7


def compare_masks(
    view: View, legal: Iterable[Action], blame: Blame, exact_targets: bool
) -> tuple[Difference, list[str]] | None:
    """Returns how the client's and the kernel's legal moves differ, and the cards concerned, or None.

    Without `exact_targets` the client's list has too many targets.
    """
    logged, ours = _comparable(view, view.legal, blame), _comparable(view, legal, blame)
    if not exact_targets:
        aimed = {replace(action, target=None) for action in logged if action.target}
        logged = {action for action in logged if action.target is None} | ours & (logged | aimed)
    if logged == ours:
        return None
    cards = [card.card for action in logged ^ ours if action.kind in USES and (card := card_used(view, action))]
    return Difference(what="legal", expected=_list(view, logged - ours), actual=_list(view, ours - logged)), cards


def _comparable(view: View, actions: Iterable[Action], blame: Blame) -> set[Action]:
    """Drops the uses of cards that have no definition to say when they can be used, and on what."""
    kept = set()
    for action in actions:
        card = card_used(view, action)
        if not (card and action.kind in USES and blame.excuse(card.card)):
            kept.add(action)
        elif action.kind == "play" and card.health is not None and len(view.us.board) < _FULL_BOARD:
            kept.add(replace(action, target=None, option=None))
    # The client offers to freeze an empty shop, which does nothing.
    if not view.shop:
        kept.discard(Action(kind="freeze"))
    return kept


def _list(view: View, actions: Iterable[Action]) -> str:
    names = sorted({name_move(view, action) for action in actions})
    return f"also {', '.join(names)}" if names else "no more"
