from sim.cards.spells import tavern as spells
from tests.cards.sandbox import Tavern, dummy, facts, gold, ids, killer, stats, wall
from tests.cards.spells.casting import BONUS, RISEN_RIDER, cast, discard

PLAIN_TAVERN = [dummy(), dummy()]


def gains(cards):
    return [(card.attack - facts(card).attack, card.health - facts(card).health) for card in minions(cards)]


def minions(cards):
    return [card for card in cards if facts(card).health]


def test_tavern_coin_spell():
    assert cast(spells.TAVERN_COIN_SPELL, gold=0).gold == 1


def test_consolation_coin():
    assert cast(spells.CONSOLATION_COIN, gold=0).gold == 1


def test_hasty_excavation():
    tavern = Tavern(shop=[spells.HASTY_EXCAVATION], gold=0, health=30).buy().play()
    assert (tavern.health, tavern.gold) == (27, 1)


def test_wealthy_bounty():
    assert cast(spells.WEALTHY_BOUNTY, gold=0).gold == 2


def test_careful_investment():
    tavern = cast(spells.CAREFUL_INVESTMENT)
    assert [tavern.end_turn().gold for _ in range(2)] == [4 + 2, 5]


def test_strike_oil():
    assert cast(spells.STRIKE_OIL, turn=10).end_turn(2).gold == 11


def test_corrupted_coin():
    assert cast(spells.CORRUPTED_COIN, gold=0).gold == 2
    assert discard(spells.CORRUPTED_COIN, turn=10).end_turn(2).gold == 12


def test_overconfidence():
    results = [cast(spells.OVERCONFIDENCE, [wall(1)], enemy=enemy) for enemy in ([], [wall()], [killer()])]
    assert [tavern.end_turn().gold for tavern in results] == [4 + 3, 4 + 1, 4]
    assert results[0].end_turn().gold == 5


def test_leaf_through_the_pages():
    assert cast(spells.LEAF_THROUGH_THE_PAGES).refresh(3).gold == 9


def test_them_apples():
    assert stats(cast(spells.THEM_APPLES, shop=PLAIN_TAVERN).shop) == [(2, 3)] * 2


def test_staff_of_enrichment():
    tavern = cast(spells.STAFF_OF_ENRICHMENT, shop=PLAIN_TAVERN, counters=BONUS)
    assert stats(tavern.shop) == [(13, 23)] * 2
    assert gains(tavern.end_turn().shop) == [(12, 22)] * 3


def test_easterly_winds():
    assert sorted(gains(cast(spells.EASTERLY_WINDS).refresh(2).shop)) == [(0, 0), (0, 0), (9, 9)]


def test_blood_gem_barrage():
    shop = cast(spells.BLOOD_GEM_BARRAGE, counters=BONUS).refresh(2).shop
    assert (gains(shop), shop[0].memory["gem_attack"]) == ([(12, 22)] * 3, 12)


def test_golden_touch():
    assert ids(cast(spells.GOLDEN_TOUCH, shop=[gold(RISEN_RIDER), RISEN_RIDER]).shop) == [gold(RISEN_RIDER)] * 2


def test_saloons_finest():
    shop = cast(spells.SALOONS_FINEST, shop=PLAIN_TAVERN, tier=5).shop
    assert (len(shop), minions(shop)) == (6, [])


def test_lost_staff_of_hamuul():
    shop = cast(spells.LOST_STAFF_OF_HAMUUL, [dummy(1, 1, "mech")], 0, tier=6).shop
    assert ["mech" in facts(card).tribes for card in shop] == [True] * 7


def test_eonars_favor():
    shop = [dummy(1, 1, "beast"), dummy(1, 1, "beast", "mech"), dummy(1, 1, "mech"), dummy()]
    assert stats(cast(spells.EONARS_FAVOR, shop[:1], 0, shop=shop).shop) == [(4, 4), (4, 4), (1, 1), (1, 1)]
    assert stats(cast(spells.EONARS_FAVOR, shop[1:2], 0, shop=shop).shop) == [(4, 4), (4, 4), (4, 4), (1, 1)]


def test_armor_stash():
    assert [cast(spells.ARMOR_STASH, armor=armor).armor for armor in (0, 9)] == [5, 5]


def test_unmasked_identity():
    old = "TB_BaconShop_HP_063"
    tavern = cast(spells.UNMASKED_IDENTITY, powers=[old])
    assert len(set(ids(tavern.options)) - {old}) == 3
    assert old not in ids(tavern.choose().hero_powers)
    assert len(tavern.hero_powers) == 1
