"""Pirates."""

from sim.cards.families import BOUNTIES
from sim.counters import Counter
from sim.language import Effect, Who, card, do, golden, has, n, new, num, on, who

_PIRATES = who.FRIENDS.where(has.PIRATE)


def _cheapen(cards: Who) -> Effect:
    return do.set_cost(cards, num.cost() - n(0))


# Tiers 1 and 2
CUT_RATE_CREWMAN = card("Cut-rate Crewman", on.self_offered(do.set_cost(who.ME, n(0))))
AMBITIOUS_CANNONEER = card(
    "Ambitious Cannoneer",
    on.turn_end(do.count(Counter.EXTRA_MAX_GOLD, n(1))).when(num.attack(who.ME) >= n(0)).mission(),
)
HOSTILE_HAGGLER = card("Hostile Haggler", on.turn_start(_cheapen(who.SHOP.random(2))))

# Tiers 3 and 4
PEGGY_STURDYBONE = card(
    "BG25_032", on.added_to_hand(do.twice(do.buff(_PIRATES.but(who.ME).random(), n(0), n(1)))), since="37.2"
)
RUTHLESS_PURSUER = card(
    "Ruthless Pursuer",
    on.self_sold(do.refresh(), do.offer(new.any_of(*BOUNTIES), golden(2, 4), then=do.set_cost(who.IT, n(0)))),
)
CROOKED_BANKER = card("Crooked Banker", on.activate(_cheapen(who.SHOP)))

# Tiers 5 and 6
FREEDOM_FIGHTER = card("Freedom Fighter", on.bought(do.twice(do.buff(_PIRATES, n(1), n(2)))).when(n(0) >= num.VALUE))
WIZENED_CAPTAIN = card(
    "BG33_826", on.casting(do.twice(do.buff(_PIRATES, n(0), n(1)))).when(has.TAVERN_SPELL), since="37.2"
)
