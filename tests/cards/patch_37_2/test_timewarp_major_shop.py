from sim.cards.families import BOUNTIES
from sim.cards.patch_37_2 import timewarp_major_shop as c
from sim.cards.timewarp import major_shop as older
from tests.cards.forms import forms
from tests.cards.patch_37_2.timewarp_scenes import BANANA, BLOOD_GEM, BUSKER, COIN, gained, is_gifted, offers, tiers
from tests.cards.sandbox import Tavern, dummy, facts, gold, hand, ids, m, shop, stats, types

TIER_3_MINION = "Timewarped Duke"
TIER_5_MINION = "Timewarped Mecherel"


def _shown(tavern):
    return [card for options in offers(tavern) for card in options]


def test_timewarped_ball_of_minions():
    for card, times in forms(c.TIMEWARPED_BALL_OF_MINIONS):
        assert Tavern([m(card, 10, 20), dummy()]).activate(0, 1).stats[1] == (1 + 10 * times, 1 + 20 * times)
        assert not Tavern([card, card]).can("activate")


def test_timewarped_bandit_37_2():
    for card, times in forms(c.TIMEWARPED_BANDIT_37_2):
        tavern = Tavern([card, dummy()], hand=[dummy()]).activate(0, hand(0))
        assert not tavern.hand and gained(tavern.board[0]) == (4 * times, 4 * times)
        assert tavern.stats[1] == (1 + 4 * times, 1 + 4 * times)


def test_timewarped_engineer():
    for card, times in forms(c.TIMEWARPED_ENGINEER):
        tavern = Tavern([card, "BG34_Giant_067", older.TIMEWARPED_SUBSTRATE]).activate()
        assert tavern.held == {"Sellemental": times, "Temperature Shift": times} and tavern.gold == 7


def test_timewarped_gem_smuggler():
    for card, times in forms(c.TIMEWARPED_GEM_SMUGGLER):
        tavern = Tavern([dummy()], hand=[card]).play()
        assert tavern.stats[0] == (1 + 2 * times, 1 + 2 * times)
        assert tavern.activate(1).stats[0] == (1 + 4 * times, 1 + 4 * times) and gained(tavern.board[1]) == (0, 0)


def test_timewarped_kthir():
    for card, times in forms(c.TIMEWARPED_KTHIR):
        tavern = Tavern([card, dummy()], hand=[COIN, dummy(), BLOOD_GEM]).activate()
        assert not tavern.hand and tavern.stats[1] == (1 + 15 * times, 1 + 15 * times)


def test_timewarped_mosher():
    for card, times in forms(c.TIMEWARPED_MOSHER):
        tavern = Tavern([card, dummy(1, 1, "demon")]).activate(0, 1).end_turn()
        assert tavern.stats[1] == (1, 1 + 15 * times) and all("resilient" in one.keywords for one in tavern.board)
        assert not Tavern([card, dummy()]).can("activate")


def test_timewarped_nether_construct():
    for card, times in forms(c.TIMEWARPED_NETHER_CONSTRUCT):
        tavern = Tavern([card], shop=[dummy(2, 3), dummy()]).activate()
        assert stats(tavern.shop) == [(2 + 2 * times, 3 + 3 * times), (1 + times, 1 + times)]


def test_timewarped_bloodbinder_37_2():
    for card, times in forms(c.TIMEWARPED_BLOODBINDER_37_2):
        tavern = Tavern([card, dummy()], counters={"spell_attack": 3}).end_turn().activate()
        assert tavern.held == {"Blood Gem": 5 * times}
        assert tavern.play(0, 1).stats[1] == (5, 2) and tavern.counter("tavern_spells_cast") == 1


def test_timewarped_clunker():
    for card, times in forms(c.TIMEWARPED_CLUNKER):
        shown = offers(Tavern([card], tier=6).activate())
        assert len(shown) == 3 * times
        assert all("mech" in types(one) and "Magnetic" in facts(one).text for options in shown for one in options)


def test_timewarped_deliverer():
    for card, times in forms(c.TIMEWARPED_DELIVERER):
        shown = _shown(Tavern([card]).activate())
        assert len(shown) == 3 * times and tiers(shown) == {4} and all(facts(one).is_golden for one in shown)


def test_timewarped_mirror_mage():
    for card, times in forms(c.TIMEWARPED_MIRROR_MAGE):
        assert ids(Tavern([card, TIER_3_MINION, gold(BUSKER), TIER_5_MINION]).activate().hand) == [BUSKER] * times


def test_timewarped_murozond():
    for card, times in forms(c.TIMEWARPED_MUROZOND):
        shown = [facts(one) for one in _shown(Tavern([card]).activate())]
        assert len(shown) == 3 * times
        assert all(one.name.startswith("Timewarped") and (one.tier, one.cost) == (5, 2) for one in shown)


def test_timewarped_tickatus():
    for card, times in forms(c.TIMEWARPED_TICKATUS):
        shown = _shown(Tavern([card]).activate())
        assert len(shown) == 3 * times and tiers(shown) == {3} and all("Treasure" in one for one in ids(shown))


def test_timewarped_wallow():
    for card, times in forms(c.TIMEWARPED_WALLOW):
        shown = _shown(Tavern([card, dummy(1, 1, "beast")], turn=10).activate())
        assert len(shown) == 3 * times and tiers(shown) <= {4, 5, 6}
        assert all("beast" in types(one) and is_gifted(one) for one in shown)


def test_timewarped_huhuran():
    for card, times in forms(c.TIMEWARPED_HUHURAN):
        tavern = Tavern([card], hand=["Timewarped Cub", "Timewarped Contortionist"]).play().play()
        assert tavern.held == {"Goldrinn's Blessing": times} and tavern.counter("spell_attack") == times


def test_timewarped_slinger():
    for card, times in forms(c.TIMEWARPED_SLINGER):
        board = Tavern([BUSKER, "Timewarped Holmes", TIER_5_MINION], hand=[card]).play(0, 2).board
        assert [facts(one).is_golden for one in board[:3]] == [False, times == 2, True]


def test_timewarped_tour_group():
    for card, times in forms(c.TIMEWARPED_TOUR_GROUP):
        tavern = Tavern([dummy(), card], hand=[TIER_3_MINION, BLOOD_GEM]).play().play(0, 0)
        assert tavern.stats[0] == (2, 2) and list(map(gained, tavern.board[1:])) == [(2 * times, 2 * times)] * 2


def test_timewarped_voidpriest():
    for card, times in forms(c.TIMEWARPED_VOIDPRIEST):
        tavern = Tavern([c.TIMEWARPED_KTHIR, card], hand=[COIN] * 8).activate()
        assert tavern.held == {"Tavern Coin": 3 * times} == tavern.end_turn().activate().held


def test_timewarped_endurer():
    for card, times in forms(c.TIMEWARPED_ENDURER):
        tavern = Tavern([*[dummy()] * 6, card], hand=[BANANA, *[BLOOD_GEM] * 7]).play(0, 6)
        for index in range(7):
            tavern.play(0, index)
        assert ["resilient" in one.keywords for one in tavern.board] == [index < 3 * times for index in range(7)]
        assert not any(one.keywords for one in tavern.end_turn().board)


def test_timewarped_terrorguard():
    for card, times in forms(c.TIMEWARPED_TERRORGUARD):
        tavern = Tavern([card, dummy()], hand=[COIN, BLOOD_GEM]).play().play(0, 1)
        assert [gained(tavern.refresh().board[0]) for _ in range(2)] == [(4 * times, 4 * times)] * 2


def _check_summoning(spell):
    tavern = Tavern(hand=[spell], shop=[BUSKER, TIER_3_MINION, TIER_5_MINION, COIN]).play(0, shop(0))
    assert [facts(one).tier for one in tavern.shop] == [1, 3, 5, 1] and tavern.shop[3].card == COIN
    assert all("pirate" in types(one) for one in tavern.shop[:3])


def test_timewarped_summoning():
    _check_summoning(c.TIMEWARPED_SUMMONING)


def test_timewarped_summoning_golden():
    _check_summoning(c.TIMEWARPED_SUMMONING_GOLDEN)


def test_timewarped_summoner():
    for card, _ in forms(c.TIMEWARPED_SUMMONER):
        tavern = Tavern(hand=[card]).play()
        assert tavern.held["Timewarped Summoning"] == 1 == tavern.end_turn().held["Timewarped Summoning"]


def test_timewarped_concierge():
    for card, times in forms(c.TIMEWARPED_CONCIERGE):
        tavern = Tavern(hand=[card], shop=[m(BANANA, cost=3), m(COIN, cost=3)]).play()
        assert [tavern.buy().gold, tavern.buy().gold] == [7 + times, 4 + times]


def test_timewarped_future_fighter():
    for card, times in forms(c.TIMEWARPED_FUTURE_FIGHTER):
        tavern = Tavern([card]).end_turn(4)
        while not any("<b>Battlecry" in facts(one).text for one in tavern.shop):
            tavern.refresh()
        minions = [one for one in tavern.shop if facts(one).health]
        assert [one.cost for one in minions] == [3 - times * ("<b>Battlecry" in facts(one).text) for one in minions]


def test_timewarped_flat_tusk():
    for card, times in forms(c.TIMEWARPED_FLAT_TUSK):
        tavern = Tavern([card, dummy(1, 1, "quilboar"), dummy()])
        assert tavern.refresh(4).stats[1] == (1, 1)
        assert tavern.refresh(6).stats[1:] == [(1 + 2 * times, 1 + 2 * times), (1, 1)]


def test_timewarped_looter():
    for card, times in forms(c.TIMEWARPED_LOOTER):
        offered = Tavern([card], tier=1 + times).refresh().shop
        assert [one in BOUNTIES for one in ids(offered)[:4]] == [True] * 4 and len(offered) == 5
        tavern = Tavern([card], tier=4)
        minions = [one for _ in range(10) for one in tavern.refresh().shop if facts(one).health]
        assert min(tiers(minions)) == 2 + times


def test_timewarped_nalaa_37_2():
    for card, times in forms(c.TIMEWARPED_NALAA_37_2):
        tavern = Tavern([card, dummy(1, 1, "beast"), dummy()], hand=[COIN, COIN]).play().play().end_turn()
        assert tavern.stats[1:] == [(1 + 9 * times, 1 + 9 * times), (1, 1)]
        assert gained(tavern.end_turn().board[0]) == (12 * times, 12 * times)


def test_timewarped_painter_37_2():
    for card, times in forms(c.TIMEWARPED_PAINTER_37_2):
        tavern = Tavern([card], hand=[TIER_5_MINION, TIER_3_MINION]).play().play().end_turn()
        assert list(map(gained, tavern.board)) == [(2 * times, 2 * times)] * 3


def test_timewarped_prismscale_37_2():
    for card, times in forms(c.TIMEWARPED_PRISMSCALE_37_2):
        assert Tavern([card, dummy()]).end_turn().stats[1] == (1 + 8 * times, 1 + 8 * times)


def test_timewarped_sanctifier():
    for card, times in forms(c.TIMEWARPED_SANCTIFIER):
        tavern = Tavern([card, dummy(1, 1, "divine_shield"), dummy(1, 1, "divine_shield"), dummy()]).end_turn()
        assert tavern.stats[1:] == [(1 + 12 * times, 1), (1 + 12 * times, 1), (1, 1)]


# Older definitions with new numbers


def test_timewarped_imp_filtrator__season_15():
    for card, times in forms(older.TIMEWARPED_IMP_FILTRATOR):
        tavern = Tavern([card])
        assert [tavern.refresh(6).counter("shop_attack"), tavern.refresh().counter("shop_attack")] == [0, 3 * times]


def test_timewarped_nomi__season_15():
    for card, times in forms(older.TIMEWARPED_NOMI):
        tavern = Tavern([card], hand=[dummy(1, 1, "elemental")], shop=[dummy()]).play()
        assert stats(tavern.shop) == [(1 + 5 * times, 1 + 5 * times)]
