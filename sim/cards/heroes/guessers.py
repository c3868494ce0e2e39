"""Heroes who guess."""

from sim.cards.families import TAVERN_COIN
from sim.counters import Counter
from sim.language import Effect, card, do, has, n, new, num, on, who

_NO_MINIONS = "BG23_HERO_303pt"
_SUSPECTS = who.SHOWN.of("opponent")
_LINEUP = new.several(
    new.plain(_SUSPECTS.random()).otherwise(new.named(_NO_MINIONS)),
    new.minion(tier=(1, num.TIER.of("opponent").at_least(1)), unlike=_SUSPECTS),
)
GUESSED_RIGHT = _SUSPECTS.matches(num.dbf().equals(num.dbf(who.SUBJECT)))


def guess_minion(*then: Effect) -> Effect:
    """Shows two minions, of which the next opponent had one in the last fight. In `then`, SUBJECT is the guess."""
    return do.discover(_LINEUP, *then, size=2, keep=False, kind="option")


_VERDICT = (
    do.when(has.card(_NO_MINIONS), do.get(TAVERN_COIN)),
    do.when(GUESSED_RIGHT, do.get(TAVERN_COIN), do.announce("guessed_minion", who.SUBJECT)),
)
HOLMES = card(
    "BG23_HERO_303p2",
    on.use(guess_minion(*_VERDICT)).when(num.TURN > 1),
    approximate="how the wrong minion is chosen is unpublished: it is any pool minion up to the opponent's tier",
)

# Each living rival in turn takes the place of the one drawn so far with a chance of one in those seen.
_SEATS, _SEEN, _DRAWN = 8, 6, 7
_CONSIDER_SEAT = do.when(
    (num.HERO_HEALTH.of("named") > 0) & ~num.HERO.of("named").equals(num.HERO),
    do.set_number(_SEEN, n(_SEEN) + 1),
    do.when(num.roll(n(_SEEN)).equals(1), do.set_number(_DRAWN, num.VALUE)),
)
_DRAW_A_RIVAL = (do.set_number(_SEEN, 0), *(do.let(seat, 0, _CONSIDER_SEAT) for seat in range(_SEATS)))
_FIGHTERS = new.several(new.by_dbf(num.HERO.of("named")), new.by_dbf(num.HERO.of("opponent").of("named")))
_WON = num.either(num.HERO.equals(n(0)) & num.counter(Counter.LAST_RESULT).equals(num.WON), 1)
_WAGER = do.next_turn(do.when(_WON + _WON.of("rivals") > 0, do.get(TAVERN_COIN, 3)), numbers=[num.dbf()])
BAROV = card(
    "TB_BaconShop_HP_081",
    on.use(*_DRAW_A_RIVAL, do.let(n(_DRAWN), 0, do.discover(_FIGHTERS, _WAGER, size=2, keep=False, kind="option"))),
    approximate="which fight is offered is unpublished: it is that of a random rival, even against the player",
)
