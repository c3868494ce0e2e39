"""Scenarios that ask which line of moves does best against a known board."""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from statistics import fmean
from string import ascii_uppercase

from msgspec.structs import replace

from policy.bench.prompts import narrated
from policy.bench.scenarios.dealing import Dealer, Draft, UnfitError, matched, require
from policy.bench.tasks import Label, Question, TaskOption
from policy.ordering import moves_towards
from sim import Action, Card, Choice, Game, Side, View
from sim.playouts import fights_after

Line = tuple[Action, ...]
# What to do with a card, wherever it lies by then.
Errand = tuple[str, Card]
FIGHTS_EACH = 1024
# The best option must lead every other by this much, and by this many standard errors.
LEAST_LEAD, STANDARD_ERRORS = 0.05, 3
_GLANCE, _PILOT, _PILOT_LEAD = 16, 96, 0.09
_LINES, _OFFERED, _SPARE = 14, 5, 2
_NO_PICK = "^(?!.*(Discover|Choose One))"
_BATTLECRY = f"{_NO_PICK}.*Battlecry: (Give|Make|Choose|Your|Gain a)"
_AIMED = "(?i)^(give|set|choose) an? (friendly )?minion"


def leads(best: float, other: float) -> bool:
    error = math.sqrt((best * (1 - best) + other * (1 - other)) / FIGHTS_EACH)
    return best - other >= max(LEAST_LEAD, STANDARD_ERRORS * error)


def _decision(dealer: Dealer, view: View, lines: Sequence[Line], *foes: Card, offered: int | None = None) -> Draft:
    """Offers every line, or else the best and, up to `offered` in all, the closest that it clearly beats."""
    require(len(lines) >= (offered or 3))

    def wins(lines: Sequence[Line], foe: Side, runs: int) -> dict[Line, float]:
        threads = dealer.workshop.threads if runs > _GLANCE else 1
        results = fights_after(view, lines, foe, runs, dealer.seed(), dealer.rules, threads)
        return dict(sorted(zip(lines, (won for won, _ in results), strict=True), key=lambda pair: -pair[1]))

    size = len(view.us.board) + dealer.chance.randint(0, 2)
    foe = matched(dealer.foe(size, *foes), lambda foe: fmean(wins(lines[:7], foe, _GLANCE).values()))
    # A pilot spares most deals the full count. The label comes from other fights.
    (first, top), *rest = wins(lines, foe, _PILOT).items()
    behind = [line for line, won in rest if top - won >= _PILOT_LEAD]
    wanted = (offered or len(lines)) - 1
    require(len(behind) >= wanted)
    final = wins([first, *behind[: wanted + _SPARE]], foe, FIGHTS_EACH)
    best = next(iter(final))
    beaten = [line for line, won in final.items() if leads(final[best], won)][:wanted]
    require(len(beaten) == wanted)
    keyed = dict(zip(ascii_uppercase, dealer.shuffled([best, *beaten]), strict=False))
    options = tuple(
        TaskOption(key=key, text=narrated(view, line, dealer.rules), moves=line) for key, line in keyed.items()
    )
    values = {key: final[line] for key, line in keyed.items()}
    label = Label(answer=max(values, key=values.__getitem__), source="fights", runs=FIGHTS_EACH, values=values)
    return Question(ask="best_fight", state=view, foe=foe, options=options), label


def _line(dealer: Dealer, view: View, errands: Iterable[Errand], placed: bool = False) -> Line:
    """Targets are drawn at random, and so are places on the board if `placed`."""
    game, line = Game.from_view(view, 0, dealer.rules), []
    for kind, card in errands:
        now = game.view(0)
        row = {"buy": now.shop, "play": now.us.hand, "sell": now.us.board}.get(kind, now.choice and now.choice.cards)
        index = dealer.pick([index for index, one in enumerate(row or ()) if one.card == card.card])
        ways = [way for way in now.legal if (way.kind, way.index) == (kind, index)]
        action = dealer.pick([way for way in ways if way.target is None or way.target.zone == "board"])
        if placed and kind == "play" and action.target is None:
            action = replace(action, position=dealer.chance.randint(0, len(now.us.board)))
        game.step(0, action)
        line.append(action)
    require(game.view(0).choice is None)
    return tuple(line)


def _lines(dealer: Dealer, view: View, plans: Iterable[Iterable[Errand]], placed: bool = False) -> list[Line]:
    """Those of the plans that can be carried out."""
    lines = []
    for errands in plans:
        try:
            lines.append(_line(dealer, view, errands, placed))
        except UnfitError:
            continue
    return list(dict.fromkeys(lines))


def positioning(ours: str = "", theirs: str = "") -> Callable[[Dealer], Draft]:
    """The patterns are those of two of our minions, and of one of the foe's."""

    def deal(dealer: Dealer) -> Draft:
        threat = dealer.card("minion", theirs)
        size = dealer.chance.randint(4, 7)
        view = dealer.view(dealer.side(dealer.board(size, *dealer.minions(2, ours))))
        drawn = [tuple(dealer.shuffled(range(size))) for _ in range(_LINES)]
        orders = {tuple(moves_towards(order)): order for order in drawn}
        question, label = _decision(dealer, view, list(orders), threat, offered=_OFFERED)
        names = [f"{dealer.rules.catalog.name(card.card)} ({at})" for at, card in enumerate(view.us.board, 1)]
        options = (
            replace(one, order=orders[one.moves], text="Order: " + ", ".join(names[at] for at in orders[one.moves]))
            for one in question.options
        )
        return replace(question, options=tuple(options)), label

    return deal


def _ordering(dealer: Dealer, hand: Sequence[Card], size: int, sale: bool = False, placed: bool = False) -> Draft:
    view = dealer.view(dealer.side(dealer.board(size), hand=tuple(dealer.shuffled(hand))))
    plays = [("play", card) for card in hand]
    plans = (dealer.shuffled(plays + [("sell", dealer.pick(view.us.board))] * sale) for _ in range(_LINES))
    return _decision(dealer, view, _lines(dealer, view, plans, placed), offered=4)


def plays_and_a_sale(dealer: Dealer) -> Draft:
    return _ordering(dealer, [dealer.card("minion", _BATTLECRY), *dealer.minions(1, _NO_PICK)], 5, sale=True)


def battlecries(dealer: Dealer) -> Draft:
    hand = [dealer.card("minion", _BATTLECRY), *dealer.minions(1, _BATTLECRY), *dealer.minions(1, _NO_PICK)]
    return _ordering(dealer, hand, dealer.chance.randint(1, 4))


def plays_and_wide_spells(dealer: Dealer) -> Draft:
    spells = [dealer.card("tavern_spell", "^Give (your|.* friendly) minions") for _ in range(dealer.pick([1, 2]))]
    return _ordering(dealer, [*spells, *dealer.minions(2, _NO_PICK)], dealer.chance.randint(2, 5))


def neighbours(dealer: Dealer) -> Draft:
    hand = [dealer.card("minion", "(?i)adjacent (?!enem)"), *dealer.minions(2, _NO_PICK)]
    return _ordering(dealer, hand, dealer.chance.randint(2, 4), placed=True)


def plays_a_spell_and_a_sale(dealer: Dealer) -> Draft:
    return _ordering(dealer, [dealer.card("tavern_spell", _AIMED), *dealer.minions(2, _NO_PICK)], 5, sale=True)


def _targets(dealer: Dealer, us: Side, kind: str, index: int = 0, gold: int = 0) -> Draft:
    view = dealer.view(us, gold=gold)
    aimed = [way for way in view.legal if (way.kind, way.index) == (kind, index) and way.target and not way.option]
    return _decision(dealer, view, [(way,) for way in aimed])


def _few(dealer: Dealer, *among: Card) -> tuple[Card, ...]:
    return dealer.board(dealer.chance.randint(4, 6), *among)


def spell_target(dealer: Dealer) -> Draft:
    hand = (dealer.card("tavern_spell", _AIMED),)
    return _targets(dealer, dealer.side(_few(dealer), hand=hand), "play")


def activate_target(dealer: Dealer) -> Draft:
    card = dealer.card("minion", r"Activate.*(another|different|a friendly)")
    board = _few(dealer, card)
    return _targets(dealer, dealer.side(board), "activate", [one.card for one in board].index(card.card), gold=3)


def power_target(dealer: Dealer) -> Draft:
    power = dealer.card("hero_power", "(?i)(give|choose) an? (friendly )?minion(?! in the Tavern)")
    return _targets(dealer, dealer.side(_few(dealer), hero_powers=(power,)), "hero_power", gold=3)


def magnetic_host(dealer: Dealer) -> Draft:
    hand = (dealer.grown(dealer.card("minion", "^Magnetic")),)
    return _targets(dealer, dealer.side(_few(dealer), hand=hand), "play")


def sale_for_room(dealer: Dealer) -> Draft:
    card = dealer.grown(dealer.card("minion", _NO_PICK))
    view = dealer.view(dealer.side(dealer.board(7), hand=(card,)))
    lines = _lines(dealer, view, ([("sell", sold), ("play", card)] for sold in view.us.board))
    require(len(lines) == len(view.us.board))
    return _decision(dealer, view, lines)


def purchases(dealer: Dealer) -> Draft:
    shop, count = dealer.minions(5, _NO_PICK), dealer.pick([2, 2, 3]) if dealer.turn >= 7 else 2
    require(dealer.turn >= 4)
    us = dealer.side(dealer.board(dealer.chance.randint(2, 7 - count)))
    view = dealer.view(us, gold=3 * count, shop=tuple(shop))
    plans = ([(kind, card) for card in bought for kind in ("buy", "play")] for bought in combinations(shop, count))
    return _decision(dealer, view, _lines(dealer, view, plans), offered=_OFFERED)


def discover(dealer: Dealer) -> Draft:
    cards = dealer.minions(3, _NO_PICK)
    view = dealer.view(dealer.side(_few(dealer)), choice=Choice(kind="discover", cards=tuple(cards)))
    return _decision(dealer, view, _lines(dealer, view, ([("choose", card), ("play", card)] for card in cards)))


def last_slot(dealer: Dealer) -> Draft:
    hand = tuple(map(dealer.grown, dealer.minions(3, "^(?!.*(Discover|Choose One|Magnetic))")))
    view = dealer.view(dealer.side(dealer.board(6), hand=hand))
    return _decision(dealer, view, _lines(dealer, view, ([("play", card)] for card in hand)))
