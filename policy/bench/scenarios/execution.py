"""Scenarios that the rules alone settle. One is kept only if chance has no part in its answer."""

from string import ascii_uppercase

from msgspec.structs import replace

from policy.bench.readings import after, executed, stats_text
from policy.bench.scenarios.dealing import Dealer, Draft, require
from policy.bench.tasks import WORDS, Label, Question, TaskOption
from policy.phrasing import Phrasing
from sim import Action, Card, Spot, View

EXECUTIONS = 64
_END_TURN = Action(kind="end_turn")
_GOLD = r"^Gain \d Gold"
# Minions that can neither bring a card nor change a price.
_NO_TRADER = r"(?i)^(?!.*(sell|activate|tavern|gold|buy|spell))"


def settled(dealer: Dealer, question: Question, executions: int = EXECUTIONS) -> Draft:
    answer = executed(question, dealer.seed(), dealer.rules)
    require(all(executed(question, dealer.seed(), dealer.rules) == answer for _ in range(executions - 1)))
    return question, Label(answer=answer, source="execution", runs=executions)


def _then(dealer: Dealer, view: View, *moves: Action) -> View:
    return after(view, moves, dealer.seed(), dealer.rules)


def _a_move(dealer: Dealer, view: View, *kinds: str) -> Action:
    kind = dealer.pick([kind for kind in kinds if any(action.kind == kind for action in view.legal)])
    return dealer.pick([action for action in view.legal if action.kind == kind])


def allowed_moves(dealer: Dealer) -> Draft:
    board = dealer.board(dealer.pick([0, 4, 6, 7, 7]))
    hand = [dealer.card("tavern_spell", ""), *dealer.minions(dealer.pick([1, 2, 9]))]
    shop = [*dealer.minions(3), dealer.card("tavern_spell", "")]
    most_gifts = dealer.rules.settings.dark_gift_uses
    gold, gifts = dealer.chance.randint(0, min(dealer.turn + 2, 8)), dealer.chance.randint(0, most_gifts)
    view = dealer.view(dealer.side(board, hand=tuple(hand)), gold=gold, shop=tuple(shop), dark_gifts_left=gifts)
    moves = [Action(kind="upgrade"), Action(kind="refresh"), Action(kind="freeze")]
    moves += [Action(kind="dark_gift")] if most_gifts else []
    moves += [Action(kind="buy", index=0), Action(kind="buy", index=3), *(Action(kind="play", index=n) for n in (0, 1))]
    moves += [Action(kind="sell", index=0)] if board else []
    say = Phrasing(view, dealer.rules.catalog).say
    offered = zip(ascii_uppercase, dealer.shuffled(moves)[:6], strict=False)
    options = tuple(TaskOption(key=key, text=say(move), moves=(move,)) for key, move in offered)
    question, label = settled(dealer, Question(ask="allowed", state=view, options=options))
    require(isinstance(label.answer, tuple) and 0 < len(label.answer) < len(options))
    return question, label


def _changed_board(dealer: Dealer, view: View, move: Action, untouched: tuple[Card, ...]) -> Question:
    """The move must do something to the stats."""
    then = _then(dealer, view, move)
    require(then.us.board and stats_text(then.us.board) != stats_text(untouched))
    require(move == _END_TURN or then.choice is None)
    return Question(ask="board_stats", state=view, moves=(move,))


def minion_played(dealer: Dealer) -> Draft:
    hand = dealer.card("minion", dealer.pick(["Battlecry", ""]))
    listener = dealer.minions(1, "(?i)(after|whenever) you (play|summon)")
    view = dealer.view(dealer.side(dealer.board(dealer.chance.randint(2, 5), *listener), hand=(hand,)))
    move = dealer.pick([action for action in view.legal if action.kind == "play"])
    require(move.target is None or "Magnetic" not in dealer.rules.catalog[hand.card].plain_text)
    return settled(dealer, _changed_board(dealer, view, move, view.us.board + view.us.hand))


def turn_passed(dealer: Dealer) -> Draft:
    grower = dealer.card("minion", "(?i)(end|start) of your turn|permanently")
    board = dealer.board(dealer.chance.randint(2, 5), grower)
    # Its own end of turn would change the board that the question shows.
    foe = dealer.side(dealer.board(dealer.chance.randint(1, 3), pattern="(?i)^(?!.*end of)"))
    view = dealer.view(dealer.side(board), foe)
    return settled(dealer, replace(_changed_board(dealer, view, _END_TURN, view.us.board), foe=foe))


def golden_made(dealer: Dealer) -> Draft:
    card = dealer.card("minion", "")
    view = dealer.view(dealer.side(dealer.board(dealer.chance.randint(2, 5), card, card)), gold=3, shop=(card,))
    move = Action(kind="buy", index=0)
    then = _then(dealer, view, move)
    require(then.triples and len(then.us.hand) == 1)
    return settled(dealer, Question(ask="minion_stats", state=view, moves=(move,), subject=Spot(zone="hand", index=0)))


def spell_cast(dealer: Dealer) -> Draft:
    spell = dealer.card("tavern_spell", "Give|Set|Make")
    view = dealer.view(dealer.side(dealer.board(dealer.chance.randint(2, 6)), hand=(spell,)))
    return settled(dealer, _changed_board(dealer, view, _a_move(dealer, view, "play"), view.us.board))


def magnetized(dealer: Dealer) -> Draft:
    magnet = dealer.grown(dealer.card("minion", "^Magnetic"))
    view = dealer.view(dealer.side(dealer.board(dealer.chance.randint(2, 6)), hand=(magnet,)))
    move = dealer.pick([action for action in view.legal if action.kind == "play" and action.target])
    return settled(dealer, Question(ask="minion_stats", state=view, moves=(move,), subject=move.target))


def gold_after_trading(dealer: Dealer) -> Draft:
    shop = (*dealer.minions(4), dealer.card("tavern_spell", ""))
    us = dealer.side(dealer.board(dealer.chance.randint(3, 6)))
    view, moves = dealer.view(us, gold=min(dealer.turn + 2, 10), shop=shop), list[Action]()
    for _ in range(dealer.chance.randint(3, 5)):
        moves.append(_a_move(dealer, _then(dealer, view, *moves), "buy", "sell"))
    require(len({move.kind for move in moves}) == 2)
    return settled(dealer, Question(ask="gold", state=view, moves=tuple(moves)))


def next_upgrade_cost(dealer: Dealer) -> Draft:
    dealer.tier = dealer.chance.randint(1, 4)
    dealer.turn = 2 * dealer.tier + dealer.chance.randint(0, 1)
    cost = dealer.rules.settings.upgrade_prices[dealer.tier - 1] - dealer.chance.randint(1, 4)
    view = dealer.view(dealer.side(dealer.board(dealer.tier)), gold=min(dealer.turn + 2, 10), upgrade_cost=cost)
    moves = dealer.wanted([(_END_TURN,), (Action(kind="upgrade"), _END_TURN)])
    return settled(dealer, Question(ask="upgrade_cost", state=view, moves=moves))


def triple_in_reach(dealer: Dealer) -> Draft:
    card, owned = dealer.card("minion", _NO_TRADER), dealer.chance.randint(1, 2)
    board = dealer.board(owned + dealer.chance.randint(0, 3), *[card] * owned, pattern=_NO_TRADER)
    hand = (dealer.card("tavern_spell", _GOLD),) if dealer.chance.random() < 0.5 else ()
    shop = dealer.shuffled([*[card] * (3 - owned), *dealer.minions(2, _NO_TRADER)])
    view = dealer.view(dealer.side(board, hand=hand), gold=dealer.chance.randint(0, 8 - 3 * owned), shop=tuple(shop))
    subject = Spot(zone="board", index=[one.card for one in board].index(card.card))
    question = Question(ask="triple", state=view, subject=subject)
    require(executed(question, dealer.seed(), dealer.rules) == dealer.wanted(WORDS["triple"]))
    return settled(dealer, question)


def gold_after_hand(dealer: Dealer) -> Draft:
    hand = [dealer.card("tavern_spell", _GOLD), dealer.card("tavern_spell", r"Gold\b"), *dealer.minions(2)]
    us = dealer.side(dealer.board(dealer.chance.randint(1, 4)), hand=tuple(dealer.shuffled(hand)))
    view, moves = dealer.view(us, gold=dealer.chance.randint(0, 6)), list[Action]()
    for _ in hand:
        moves.append(_a_move(dealer, _then(dealer, view, *moves), "play"))
    then = _then(dealer, view, *moves)
    require(not then.us.hand and then.choice is None)
    return settled(dealer, Question(ask="gold", state=view, moves=tuple(moves)))
