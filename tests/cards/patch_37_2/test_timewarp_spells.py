from sim.cards.patch_37_2 import timewarp_spells as c
from tests.cards.patch_37_2.timewarp_scenes import BUSKER, is_gifted, offers, tiers
from tests.cards.sandbox import Tavern, dummy, facts, gold, ids, m, names, stats, types


def _bought(spell, board=(), **setting):
    return Tavern(board, shop=[spell], powers=["BG32_HERO_001p"], **setting).buy()


def test_power_of_buttons():
    tavern = _bought(c.POWER_OF_BUTTONS, turn=7).end_turn()
    assert names(tavern.hero_powers)[1] == "Growing Collection" and tavern.choice.kind == "trinket"


def test_power_of_clocksworth():
    assert ids(_bought(c.POWER_OF_CLOCKSWORTH, [BUSKER, BUSKER]).hand) == [gold(BUSKER)]


def test_power_of_murozond():
    tavern = _bought(c.POWER_OF_MUROZOND, turn=7).end_turn()
    assert tavern.choice.kind == "timewarp" and tiers(tavern.options) == {5}


def test_power_of_snake_eyes():
    assert names(_bought(c.POWER_OF_SNAKE_EYES).hero_powers) == ["Wisdom of Ancients", "Lucky Roll"]


def test_power_of_zerek():
    assert _bought(c.POWER_OF_ZEREK, [dummy(4, 5)]).power(0, index=1).stats == [(4, 5), (4, 5)]


def test_timewarped_piggy_bank():
    assert Tavern(hand=[c.TIMEWARPED_PIGGY_BANK], gold=0).play().gold == 2
    assert Tavern(hand=[c.TIMEWARPED_PIGGY_BANK]).end_turn(2).play().gold == 5 + 6


def test_timewarped_telescope():
    options = Tavern([dummy(1, 1, "mech")], hand=[c.TIMEWARPED_TELESCOPE], tier=4, turn=7).play().options
    assert len(options) == 3 and all("mech" in types(card) and is_gifted(card) for card in options)


def test_timewarped_scroll():
    tavern = Tavern(hand=[c.TIMEWARPED_SCROLL])
    assert not tavern.can("play")
    shapes = [facts(tavern.end_turn().hand[0]) for _ in range(4)]
    assert all(card.name.startswith("Timewarped") and (card.tier, card.cost) == (3, 2) for card in shapes)
    assert len({card.id for card in shapes}) > 2


def test_timewarped_scroll__stops_once_played():
    taverns = (Tavern(hand=[c.TIMEWARPED_SCROLL], seed=seed).end_turn(2) for seed in range(9))
    tavern = next(tavern for tavern in taverns if tavern.hand[0].health)
    assert tavern.hand[0].attached and not tavern.play().board[0].attached


def test_timewarped_fuel():
    first, second = offers(Tavern(hand=[c.TIMEWARPED_FUEL], turn=10).play())
    assert tiers(first + second) == {6} and all(map(is_gifted, first + second))


def test_timewarped_rite_of_atrocity():
    tavern = Tavern([m(gold(BUSKER), 50, 50)], hand=[c.TIMEWARPED_RITE_OF_ATROCITY], turn=10).play(0, 0).choose()
    assert ids(tavern.hand) == [BUSKER] and is_gifted(tavern.hand[0])


def test_timewarped_story():
    keywords = Tavern([dummy()], hand=[c.TIMEWARPED_STORY]).play(0, 0).board[0].keywords
    assert set(keywords) == {"taunt", "divine_shield", "reborn", "venomous", "windfury", "resilient"}


def test_timewarped_wisdomball():
    tavern = Tavern(hand=[c.TIMEWARPED_WISDOMBALL], gold=40).play()
    sizes = {len(tavern.refresh().shop) for _ in range(40)}
    assert sizes == {4, 7} and not tavern.end_turn().effects


def test_timewarped_thief():
    tavern = Tavern(hand=[c.TIMEWARPED_THIEF]).play()
    assert tiers(tavern.options) <= {4, 5, 6} and stats(tavern.choose().hand) == [(20, 20)]


def test_timewarped_master_thief():
    tavern = Tavern([dummy(100, 40), dummy(20, 60)], hand=[c.TIMEWARPED_MASTER_THIEF]).play()
    assert stats(tavern.choose().hand) == [(60, 50)]
