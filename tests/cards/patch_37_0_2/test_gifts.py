from sim.cards.patch_37_0_2 import gifts
from tests.cards.sandbox import Tavern, stats, wall
from tests.cards.test_gifts import COIN, gifted, pick


def test_desecration_gift_37_0_2():
    tavern = pick(gifted(gifts.DESECRATION_GIFT_37_0_2), counters={"discards": 5}).play()
    assert tavern.stats == [(17, 13)]


def test_hostility_gift_37_0_2():
    tavern = pick(gifted(gifts.HOSTILITY_GIFT_37_0_2), enemy=[wall(1)]).play()
    assert (tavern.stats, stats(tavern.fight().start)) == ([(17, 3)], [(34, 3)])


def test_resistance_gift_37_0_2():
    tavern = pick(gifted(gifts.RESISTANCE_GIFT_37_0_2), enemy=[wall(1)]).play()
    assert (tavern.stats, stats(tavern.fight().start)) == ([(2, 18)], [(2, 36)])


def test_incubation_gift_37_0_2():
    tavern = pick(gifted(gifts.INCUBATION_GIFT_37_0_2)).play()
    assert [tavern.end_turn().stats[0] for _ in range(4)] == [(8, 9), (16, 18), (16, 18), (16, 18)]


def test_toughened_shield_gift_37_0_2():
    assert Tavern([gifted(gifts.TOUGHENED_SHIELD_GIFT_37_0_2)], hand=[COIN]).play().stats == [(2, 5)]
