"""Cariel Roame's Conviction and its improvements."""

from sim.language import Effect, card, do, has, n, new, num, on, who

_CONVICTION = "BG21_HERO_000p"
_ATTACK, _HEALTH, _MINIONS = range(3)


def _raise(index: int) -> Effect:
    return do.set_number(index, num.number(who.IT, index) + 1, who.POWERS.where(has.card(_CONVICTION)))


def improve_conviction() -> Effect:
    """Improves one part of Conviction at random."""
    return do.one_of(_raise(_ATTACK), _raise(_HEALTH), _raise(_MINIONS))


OFFENSIVE_STANCE = card("BG21_HERO_000_Buddyt", on.use(_raise(_ATTACK)))
DEFENSIVE_STANCE = card("BG21_HERO_000_Buddyt2", on.use(_raise(_HEALTH)))
UNITED_STANCE = card("BG21_HERO_000p_t1", on.use(_raise(_MINIONS)))

_STANCES = new.any_of(OFFENSIVE_STANCE, DEFENSIVE_STANCE, UNITED_STANCE)
CARIEL = card(
    _CONVICTION,
    on.use(do.buff(who.FRIENDS.random(n(_MINIONS)), n(_ATTACK), n(_HEALTH))),
    on.turn_start(do.discover(_STANCES, do.trigger(who.IT, on.use), keep=False, kind="option")).when(num.TURN > 1),
    approximate="the card data has Stances of +1, +2 and +4 and does not say which are offered: +1 is used",
)
