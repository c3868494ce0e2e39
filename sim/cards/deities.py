"""The Deities. Each player has a hidden one, which awakens in a fight once enough Aberrations have died."""

from sim.language import Ability, Effect, Who, card, do, has, n, new, num, on, who
from sim.language.nodes import Number

__all__ = ["DEATHS_TO_AWAKEN"]

DEATHS_TO_AWAKEN = 4
_CTHUN, _YSHAARJ, _NZOTH = "BGFYM_000", "BGFYM_011", "N'Zoth"
ANY_DEITY = has.card(_CTHUN, _YSHAARJ, _NZOTH)
# Whom "give your Deity" reaches: the hidden one, and in a fight also the one that has awakened.
YOUR_DEITY = who.DEITY.plus(who.FRIENDS.where(ANY_DEITY & has.IN_COMBAT))

_FOLLOWER = has.ABERRATION & ~ANY_DEITY
_FALLEN = who.DEAD.where(_FOLLOWER)
_ROOM = num.BOARD_SPACE > 0


def _awaken(place: Who) -> Effect:
    """Summons the Deity where that minion died, or at the right end in the seasons that have it so."""
    in_place = place.where(num.setting("deity_awakens_in_place") > 0)
    return do.repeat(
        1,
        do.summon(new.exact(who.DEITY), beside=in_place, then=do.announce("deity_awakened", who.IT)),
        # "After this awakens" follows what answers the summon.
        do.trigger(who.FRIENDS.where(ANY_DEITY).leftmost(), "awaken"),
    )


# It waits for room if its Aberrations' Deathrattles have filled the board.
_WAIT = do.lasting(on.avenged(do.EXPIRE, _awaken(who.SUBJECT)).when(_ROOM), lasts="until_next_turn")


def _awakens_after(deaths: Number, *first: Effect) -> Ability:
    awaken = do.when(_ROOM, _awaken(_FALLEN.rightmost()), otherwise=_WAIT)
    return on.avenged(*first, awaken).when(_FOLLOWER & (num.count(_FALLEN) >= deaths)).works_in("deity")


def _sleeps(deaths: Number) -> Ability:
    """Awakens the Deity once in a fight, after that many Aberrations have died."""
    return _awakens_after(deaths).limit(1, "combat")


def _bring_back(count: Number) -> Ability:
    again = do.summon_with_stats(new.plain(who.IT).golden(has.GOLDEN), num.attack(), num.max_health())
    return on.deathrattle(do.each(_FALLEN.leftmost(count), again))


CTHUN = card(
    _CTHUN,
    _sleeps(DEATHS_TO_AWAKEN),
    on.named("awaken", do.split(who.OTHERS, num.attack(who.ME) * num.TWICE, num.max_health(who.ME) * num.TWICE)),
)
YSHAARJ = card(_YSHAARJ, _sleeps(DEATHS_TO_AWAKEN), _bring_back(n(0)))
YSHAARJ_37_2 = card(_YSHAARJ, _sleeps(n(0)), _bring_back(n(1)), since="37.2")

# The hidden N'Zoth's number for the count of deaths at which it reawakens. It is 0 unless it has returned to sleep.
_ALARM = 6
_CLEAR_ALARM = do.set_number(_ALARM, 0)
NZOTH_DEITY = card(
    _NZOTH,
    _sleeps(n(0)),
    on.deathrattle(do.set_number(_ALARM, num.count(_FALLEN) + n(1), who.DEITY)).when(~has.ALIVE),
    _awakens_after(n(_ALARM), _CLEAR_ALARM).when(n(_ALARM) > 0),
    on.combat_end(_CLEAR_ALARM).works_in("deity"),
    traits=has.TAUNT,
    approximate="it reawakens without what it gained on the board, and its Deathrattle does nothing while it lives",
)
