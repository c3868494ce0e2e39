"""A match's decisions, each with the mistakes that were possible in it and those that the player made."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from policy.ordering import moves_towards
from policy.playbook.habits.mistakes import LEAVING, Mistake, Tag, Tagger, mistakes
from sim import Action, Card, Rules, TapsterError, View
from sim.hindsight import plan_shop
from sim.lookahead import ValueNet, best_order

__all__ = ["PlayerMatch", "judge_moves"]

# A move whose value is nearer than this to the search's own is a matter of taste.
_LEAST_LOSS = 0.02
_END_TURN, _FREEZE = Action(kind="end_turn"), Action(kind="freeze")
# With more Gold than this, going on with the turn is no sign that the player would not stop early.
_LAST_GOLD = 4
POOR_ORDER, _UNSPENT = Mistake("reorder", "skip"), Mistake("end_turn", "extra")
Line = tuple[Action, ...]


class PlayerMatch(NamedTuple):
    """One of the player's matches: each View in which they moved, and the move."""

    id: str
    moves: Sequence[tuple[View, Action]]


class JudgedMove(NamedTuple):
    """One decision. `made` is only a suspicion, until replays of the two `lines` have priced it."""

    match: str
    # Its number among the match's moves, and that of its shop. A refresh or a new turn brings the next shop.
    move: int
    shop: int
    view: View
    played: Action
    # The search's moves in this shop, or the drags that order the board.
    plan: Line
    chances: set[Mistake]
    made: set[Mistake]
    # What the value network thinks that it lost.
    loss: float
    # With the player's move, and without it. The search plays on from the end of each.
    lines: tuple[Line, Line]


def judge_moves(match: PlayerMatch, net: ValueNet) -> list[JudgedMove]:
    """Compare each move with the search's plan. Positions that the simulator cannot play faithfully are left out."""
    found, shop = list[JudgedMove](), 0
    for _, turn in groupby(enumerate(match.moves), key=lambda move: move[1][0].turn):
        moves = [(number, view, _as_leaving(view, played)) for number, (view, played) in turn if _counts(view, played)]
        taggers = [Tagger(view, net.rules) for _, view, _ in moves]
        done = [tagger.tags([played]) for tagger, (_, _, played) in zip(taggers, moves, strict=True)]
        for at, (number, view, played) in enumerate(moves):
            left = next((end for end in range(at, len(moves)) if moves[end][2].kind in LEAVING), len(moves))
            # What the player does later is put off and not skipped. A purchase can only be made from this shop.
            later = {tag for end in range(at, len(moves)) for tag in done[end] if tag[0] != "buy" or end <= left}
            if _is_modelled(view, net.rules):
                with suppress(TapsterError):
                    found += _judged(match.id, number, shop, view, played, later, taggers[at], net)
            shop += played.kind == "refresh"
        shop += 1
    return found


def _is_modelled(view: View, rules: Rules) -> bool:
    us, offered = view.us, view.choice.cards if view.choice else ()
    cards = (*us.board, *us.hand, *us.hero_powers, *us.trinkets, *us.effects, *view.shop, *offered)
    return not any(_is_unmodelled(rules, card.card, card.attached) for card in cards)


@lru_cache(4096)
def _is_unmodelled(rules: Rules, card: str, attached: tuple[str, ...]) -> bool:
    return bool(rules.unmodelled([], [Card(card=card, attached=attached)]))


def _counts(view: View, played: Action) -> bool:
    """Drags and freezes are judged by how they leave the table as the turn ends."""
    return view.phase == "recruit" and played.kind not in ("move", "freeze")


def _as_leaving(view: View, played: Action) -> Action:
    frozen = view.shop and all(card.frozen for card in view.shop)
    return _FREEZE if played.kind == "end_turn" and frozen else played


def _judged(
    match: str, number: int, shop: int, view: View, played: Action, later: set[Tag], tagger: Tagger, net: ValueNet
) -> Iterator[JudgedMove]:
    plan, ends = plan_shop(net, view), played.kind in ("freeze", "end_turn")
    order = best_order(view, [], 0, net.rules) if ends else ()
    # The board is put in order in both lines, so that its order is priced apart from the rest.
    ordered = (*moves_towards(order), _END_TURN)
    made, loss = set[Mistake](), 0.0
    if replace(played, position=None) != plan.moves[0]:
        own = plan_shop(net, view, played)
        if (loss := plan.value - own.value) >= _LEAST_LOSS:
            made = mistakes(tagger.tags(plan.moves) - tagger.tags(own.moves) - later, "skip")
            made |= mistakes(tagger.unplanned(plan.moves, [played]), "extra")
    chances = tagger.chances(plan.moves, [played]) - ({_UNSPENT} if view.gold > _LAST_GOLD else set())
    chances |= made if ends else set()
    yield JudgedMove(
        match,
        number,
        shop,
        view,
        played,
        plan.moves,
        chances,
        made & chances,
        loss,
        (ordered if ends else (played,), ()),
    )
    if ends and len(order) > 1:
        board = [replace(card, entity=0) for card in view.us.board]
        made = {POOR_ORDER} if board != [board[index] for index in order] else set()
        yield JudgedMove(match, number, shop, view, played, ordered, {POOR_ORDER}, made, 0.0, ((_END_TURN,), ordered))
