"""Replays the moves in the shop, and finds what is to blame for each that diverges."""

from collections.abc import Callable, Iterator

from controller.steps import LoggedMove, Recording
from daemon.replay.blame import Blame, rule_behind, unreadable
from daemon.replay.differences import card_used, differences, name_move, odd_cards
from daemon.replay.masks import USES, compare_masks
from ledger.replay_events import Difference, Divergence
from sim import TapsterError
from sim.replay import Frame, Replayer, ShopReplayer


def replay_moves(
    recording: Recording, replayer: Replayer, silent: Callable[[], Replayer | None], blame: Blame
) -> Iterator[tuple[int, Divergence | None]]:
    """Yields the number of each move in which only modelled cards act, with its divergence or None."""
    carried: ShopReplayer | None = None
    for number, move in enumerate(recording.moves):
        earlier, carried = carried, None
        if blame.excused(actors_of(move)):
            continue
        # The kernel's own state knows more than the log's View, so it goes on for as long as it agrees.
        if earlier and not _judge(move, earlier, blame, recording.exact_targets):
            shopper, divergence = earlier, None
        else:
            try:
                shopper = replayer.shopper(move.before)
            except TapsterError as refusal:
                yield number, unreadable(move.before.turn, "action", str(refusal))
                continue
            divergence = _judge(move, shopper, blame, recording.exact_targets)
        if divergence and (other := silent()):
            shopper = other.shopper(move.before)
            divergence = _judge(move, shopper, blame, recording.exact_targets) and divergence
        carried = None if divergence or move.action.kind == "end_turn" else shopper
        yield number, divergence


def actors_of(move: LoggedMove) -> list[str]:
    view, action = move.before, move.action
    card = card_used(view, action)
    used = card and action.kind in USES and (action.kind != "play" or card.health is None or action.target)
    return [*move.actors, *([card.card] if card and used else [])]


def _judge(move: LoggedMove, shopper: ShopReplayer, blame: Blame, exact_targets: bool) -> Divergence | None:
    view, cards = move.before, actors_of(move)
    found: tuple[Difference, ...]
    if move.offered and (masks := compare_masks(view, shopper.legal(), blame, exact_targets)):
        found, cards = (masks[0],), masks[1]
    else:
        try:
            miss = shopper.step(move.action, move.after)
        except TapsterError:
            found = (Difference(what="legal", expected=name_move(view, move.action), actual="not legal"),)
        else:
            if miss is None:
                return None
            found, cards = differences(move.after, miss.actual), cards or _odd(move.after, miss.actual)
    rule = None if cards or not found else rule_behind(found[0].what, found[0].expected)
    bystanders = blame.bystanders(card.card for card in (*view.us.board, *view.us.hero_powers))
    excuse = blame.excuse(bystanders[0]) if bystanders and not blame.old_rule(rule) else None
    return Divergence(
        turn=view.turn,
        part="action",
        step=name_move(view, move.action),
        cause="retired" if blame.old_rule(rule) else excuse or "fault",
        cards=bystanders if excuse else tuple(sorted(set(cards))),
        rule=None if excuse else rule,
        differences=found,
    )


def _odd(logged: Frame, actual: Frame) -> list[str]:
    """Returns the log's cards that differ. The kernel's may only be stand-ins for a draw that it could not make."""
    odd = {card for place, row in logged.rows.items() for card in odd_cards(row, actual.rows[place])}
    return [card.card for row in logged.rows.values() for card in row if card.card in odd]
