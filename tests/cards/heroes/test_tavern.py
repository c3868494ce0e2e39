from sim.cards.families import TAVERN_COIN
from sim.cards.heroes import tavern as powers
from tests.cards.sandbox import Tavern, dummy, facts, gold, ids, m, shop, stats, types

RIDER = "BG25_001"


def minions(cards):
    return [card for card in cards if facts(card).health]


def test_saurfang():
    tavern = Tavern(shop=[RIDER, "BG28_300", "BG29_611", "BG29_888"], powers=[powers.SAURFANG]).buy().buy().buy()
    assert stats(tavern.hand) == [(3, 2), (2, 2), (2, 2)] and stats(tavern.shop) == [(3, 6)]


def test_sindragosa():
    tavern = Tavern(hero="TB_BaconShop_HERO_27")
    before = ids(tavern.shop)
    assert [card.cost for card in minions(tavern.shop)] == [2, 2]
    assert ids(tavern.end_turn().shop) == before


def test_ysera():
    offered = minions(Tavern(powers=[powers.YSERA]).refresh().shop)
    assert len(offered) == 4 and "dragon" in types(offered[-1])


def test_enhance_o():
    offered = minions(Tavern(powers=[powers.ENHANCE_O]).refresh().shop)
    assert sum(len(card.keywords) - len(facts(card).keywords) for card in offered) == 2


def test_varden():
    offered = minions(Tavern(powers=[powers.VARDEN], tier=3).refresh().shop)
    first, second = [card for card in offered if card.frozen]
    assert len(offered) == 5 and first.card == second.card
    assert facts(first).tier == max(facts(card).tier for card in offered)


def test_chromie_power():
    tavern = Tavern(shop=[dummy()], powers=[powers.CHROMIE_POWER]).power()
    assert len(tavern.shop) == 4 and minions(tavern.shop) == []


def test_tess():
    tavern = Tavern(enemy=[m(gold(RIDER), 9, 9), "BG28_300"], powers=[powers.TESS]).end_turn().power()
    assert ids(tavern.shop) == [RIDER, "BG28_300"] and stats(tavern.shop) == [(2, 1), (1, 1)]


def test_toki():
    tavern = Tavern(powers=[powers.TOKI]).power()
    assert [facts(card).tier for card in minions(tavern.shop)] == [1, 2, 2]
    assert {facts(card).tier for card in tavern.refresh().shop} == {1}


def test_toki__deals_minions_that_the_refresh_buffs():
    tavern = Tavern(powers=[powers.TOKI], counters={"barrage_attack": 50}).power()
    assert [card.attack > 50 for card in minions(tavern.shop)] == [True] * 3


def test_silas():
    tavern = Tavern(powers=[powers.SILAS], tier=3, gold=99)
    for _ in range(3):
        assert "Prize" not in tavern.held
        while not any(card.attached for card in tavern.shop):
            tavern.refresh()
        tavern.buy(next(index for index, card in enumerate(tavern.shop) if card.attached))
    assert tavern.held["Prize"] == 1


def test_silas_prize():
    tavern = Tavern(hand=[m(powers.SILAS_PRIZE, numbers=(2, 0, 0, 0, 0, 0))], tier=3).play()
    assert [facts(card).tier for card in tavern.options] == [2, 2, 2]


def test_galakrond():
    tavern = Tavern(shop=[RIDER, dummy()], powers=[powers.GALAKROND]).power(shop(0))
    options = tavern.options
    assert [facts(card).tier for card in options] == [2, 2, 2]
    assert ids(tavern.choose().shop) == ids([options[0], dummy()]) and tavern.hand == []


def test_malygos():
    tavern = Tavern([RIDER], shop=[TAVERN_COIN], powers=[powers.MALYGOS], tier=4).power(0).power(shop(0))
    [minion], [spell] = tavern.board, tavern.shop
    assert minion.card != RIDER and spell.card != TAVERN_COIN and minions([spell]) == []
    assert (facts(minion).tier, facts(spell).tier, tavern.can("hero_power")) == (1, 1, False)


def test_jandice():
    tavern = Tavern([dummy(5, 5), *[dummy()] * 6], shop=[dummy(2, 2)] * 7, powers=[powers.JANDICE]).power(0)
    assert tavern.stats == [(2, 2), *[(1, 1)] * 6] and sorted(stats(tavern.shop)) == [*[(2, 2)] * 6, (5, 5)]
    shops = [
        Tavern([dummy(5, 5)], shop=[dummy()] * 2, powers=[powers.JANDICE], seed=seed).power(0).shop
        for seed in range(12)
    ]
    assert {stats(shop).index((5, 5)) for shop in shops} == {0, 1}
    assert not Tavern([gold(RIDER)], shop=[dummy()], powers=[powers.JANDICE]).can("hero_power")


def test_xyrella():
    tavern = Tavern(shop=[dummy(9, 1)], powers=[powers.XYRELLA]).power(shop(0))
    assert (stats(tavern.hand), tavern.shop, tavern.gold) == ([(2, 2)], [], 8)


def test_bazhial():
    tavern = Tavern(shop=[TAVERN_COIN], powers=[powers.BAZHIAL]).power(shop(0))
    assert (ids(tavern.hand), tavern.shop, tavern.health) == ([TAVERN_COIN], [], 28)


def test_pyramad():
    assert stats(Tavern(shop=[dummy(2, 3), TAVERN_COIN], powers=[powers.PYRAMAD]).power().hand) == [(2, 6)]


def test_maiev():
    tavern = Tavern(shop=[dummy()], powers=[powers.MAIEV]).power(shop(0))
    assert [tavern.can("play"), tavern.end_turn().can("play"), tavern.end_turn().can("play")] == [False, False, True]


def test_togwaggle():
    tavern = Tavern(powers=[powers.TOGWAGGLE], turn=10).end_turn(2)
    assert tavern.power().gold == 1
    assert (tavern.shop, tavern.hero_powers[0].cost) == ([], 11) and len(tavern.hand) in (2, 4)
