from sim.cards.families import BOUNTIES
from sim.cards.patch_37_2 import pirates
from tests.cards.forms import forms
from tests.cards.sandbox import Tavern, card_id, dummy, facts, gold, ids, m

BLOOD_GEM = "BG20_GEM"
CLEVER_CASTAWAY = "BG36_342"  # Activate: Discover a Tavern spell
COIN = "BG28_810"  # A Tavern spell that costs 1
HOOKTUSK = "BG36_344"
SURFING_SYLVAR = "BG32_235"


def pirate():
    return dummy(1, 1, "pirate")


def prices(tavern):
    return [card.cost for card in tavern.shop]


def test_cut_rate_crewman():
    crewman = card_id(pirates.CUT_RATE_CREWMAN)
    tavern = next(one for seed in range(99) if crewman in ids((one := Tavern(seed=seed).refresh()).shop))
    assert tavern.buy(ids(tavern.shop).index(crewman)).gold == 7 and tavern.hand[0].keywords == ("taunt",)


def test_ambitious_cannoneer():
    for cannoneer, times in forms(pirates.AMBITIOUS_CANNONEER):
        tavern = Tavern([m(cannoneer, 6, 1)], hand=[BLOOD_GEM])
        assert tavern.end_turn().gold == 4
        assert tavern.play(0, 0).end_turn().gold == 5 + times
        assert tavern.end_turn().gold == 6 + times


def test_ambitious_cannoneer__starts_afresh_when_tripled():
    cannoneer = pirates.AMBITIOUS_CANNONEER
    tavern = Tavern([m(cannoneer, 7, 7), cannoneer], shop=[cannoneer]).freeze().end_turn().buy().play()
    assert ids(tavern.board) == [gold(cannoneer)] and tavern.end_turn(2).counter("extra_max_gold") == 3


def test_hostile_haggler():
    for haggler, times in forms(pirates.HOSTILE_HAGGLER):
        tavern = Tavern([haggler], shop=[*[dummy()] * 3, m(COIN, cost=3)]).freeze().end_turn()
        assert sorted(prices(tavern)) == [3 - times, 3 - times, 3, 3]


def test_peggy_sturdybone():
    for peggy, times in forms(pirates.PEGGY_STURDYBONE):
        tavern = Tavern([m(peggy, 1, 1), pirate(), dummy()], shop=[COIN]).buy()
        assert tavern.stats == [(1, 1), (1 + 2 * times, 1 + 2 * times), (1, 1)]


def test_ruthless_pursuer():
    for pursuer, times in forms(pirates.RUTHLESS_PURSUER):
        shop = Tavern([pursuer]).sell().shop
        assert [card.cost for card in shop if card.card in BOUNTIES] == [1] * 2 * times
        assert len(shop) == min(4 + 2 * times, 7) and facts(shop[0]).type == 4


def test_crooked_banker():
    for banker, times in forms(pirates.CROOKED_BANKER):
        tavern = Tavern([banker], shop=[dummy(), COIN]).activate()
        assert prices(tavern) == [3 - times, 0] and tavern.buy().gold == 6 + times


def test_freedom_fighter():
    for fighter, times in forms(pirates.FREEDOM_FIGHTER):
        tavern = Tavern([m(fighter, 1, 1), dummy()], shop=[dummy(), dummy(cost=2), COIN])
        assert tavern.buy().stats == [(1, 1), (1, 1)]
        assert tavern.buy().buy().stats == [(1 + 8 * times, 1 + 8 * times), (1, 1)]


def test_wizened_captain():
    for captain, times in forms(pirates.WIZENED_CAPTAIN):
        tavern = Tavern([m(captain, 1, 1), pirate(), dummy()], hand=[COIN, BLOOD_GEM]).play().play(0, 2)
        assert tavern.stats == [(1 + 3 * times, 1 + 2 * times)] * 2 + [(2, 2)]


def test_hooktusk_master_marauder__has_new_numbers():
    for hooktusk, times in forms(HOOKTUSK):
        tavern = Tavern([CLEVER_CASTAWAY, pirate(), hooktusk], counters={"goldens_played": 1}).activate().choose()
        assert tavern.stats[1] == (1 + 4 * times, 1 + 4 * times)


def test_surfing_sylvar__has_new_numbers():
    assert Tavern([SURFING_SYLVAR, dummy()]).end_turn().stats == [(2, 4), (3, 1)]
    assert Tavern([gold(SURFING_SYLVAR), dummy()]).end_turn().stats == [(4, 8), (9, 1)]
