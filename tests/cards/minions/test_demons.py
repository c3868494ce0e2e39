from sim.cards.core import BLOOD_GEM
from sim.cards.minions import demons as c
from tests.cards.sandbox import Tavern, dummy, facts, fight, gold, killer, m, stats, types, wall

DEMON = dummy(1, 1, "demon")
SHINY_RING = "BG28_168"  # It costs 2


def hurt(*board, times=1, **setting):
    """A Wrath Weaver at the right end deals 1 damage to the hero, `times` times."""
    tavern = Tavern([*board, c.WRATH_WEAVER], hand=[DEMON] * times, **setting)
    for _ in range(times):
        tavern.play()
    return tavern


def shop_bonus(tavern):
    return tavern.counter("shop_attack"), tavern.counter("shop_health")


def test_ominous_seer():
    tavern = Tavern(hand=[c.OMINOUS_SEER], shop=[SHINY_RING] * 2).play()
    assert (tavern.buy().gold, tavern.buy().gold) == (9, 7)
    assert Tavern(hand=[gold(c.OMINOUS_SEER)], shop=[SHINY_RING]).play().buy().gold == 10


def test_wrath_weaver():
    tavern = Tavern([c.WRATH_WEAVER], hand=[DEMON, dummy()]).play().play()
    assert (tavern.stats[0], tavern.health) == ((3, 5), 29)
    tavern = Tavern([gold(c.WRATH_WEAVER)], hand=[DEMON]).play()
    assert (tavern.stats[0], tavern.health) == ((6, 10), 28)


def test_mind_muck():
    for card, fed in ((c.MIND_MUCK, (3, 4)), (gold(c.MIND_MUCK), (5, 7))):
        tavern = Tavern([DEMON], hand=[card], shop=[dummy(2, 3)]).play(0, 0)
        assert (tavern.stats[0], tavern.shop) == (fed, [])


def test_soul_rewinder():
    tavern = hurt(c.SOUL_REWINDER)
    assert (tavern.stats[0], tavern.health) == ((4, 4), 30)


def test_laboratory_assistant():
    assert Tavern(hand=[c.LABORATORY_ASSISTANT]).play().refresh(4).stats == [(9, 10)]
    assert Tavern(hand=[gold(c.LABORATORY_ASSISTANT)]).play().refresh(4).stats == [(18, 20)]


def test_malchezaar_prince_of_dance():
    tavern = Tavern([c.MALCHEZAAR_PRINCE_OF_DANCE]).refresh(3)
    assert (tavern.health, tavern.gold) == (28, 9)
    assert tavern.end_turn().refresh().health == 27
    assert Tavern([gold(c.MALCHEZAAR_PRINCE_OF_DANCE)]).refresh(5).health == 26


def test_malchezaar_prince_of_dance__spends_one_charge_at_a_time():
    tavern = Tavern([c.MALCHEZAAR_PRINCE_OF_DANCE] * 2).refresh(5)
    assert (tavern.health, tavern.gold) == (26, 9)


def test_devout_hellcaller():
    assert fight([DEMON, dummy(), c.DEVOUT_HELLCALLER], [wall(3)]).tavern.stats[2] == (6, 6)
    assert hurt(c.DEVOUT_HELLCALLER).stats[0] == (6, 6)


def test_trapped_clapper():
    assert fight([c.TRAPPED_CLAPPER], [killer()]).tavern.refresh(3).stats == [(8, 8)]
    assert fight([gold(c.TRAPPED_CLAPPER)], [killer()]).tavern.refresh(3).stats == [(16, 16)]


def test_imposing_percussionist():
    tavern = Tavern(hand=[c.IMPOSING_PERCUSSIONIST], tier=5).play()
    assert ["demon" in types(card) for card in tavern.options] == [True] * 3
    assert tavern.choose().health == 30 - facts(tavern.hand[0]).tier
    assert Tavern(hand=[gold(c.IMPOSING_PERCUSSIONIST)]).play().choose().choose().health == 28


def test_ashen_corruptor():
    tavern = hurt(c.ASHEN_CORRUPTOR, shop=[dummy()])
    assert (stats(tavern.shop), tavern.health) == ([(3, 3)], 30)
    assert stats(tavern.freeze().end_turn().shop)[0] == (1, 1)


def test_flaming_enforcer():
    assert Tavern([c.FLAMING_ENFORCER], shop=[dummy(9, 1), dummy(2, 3)]).end_turn().stats == [(6, 8)]
    assert Tavern([gold(c.FLAMING_ENFORCER)], shop=[dummy(2, 3)]).end_turn().stats == [(12, 16)]


def test_sacrificial_wrathguard():
    tavern = fight([c.SACRIFICIAL_WRATHGUARD], [killer()]).tavern
    assert shop_bonus(tavern) == (2, 2)
    assert shop_bonus(tavern.activate().end_turn()) == (6, 6)


def test_soulkeeping_jailer():
    tavern = Tavern([c.SOULKEEPING_JAILER, DEMON, dummy()], shop=[dummy(2, 3)] * 3).activate()
    assert (tavern.stats, len(tavern.shop)) == ([(5, 8), (3, 4), (1, 1)], 1)
    assert Tavern([gold(c.SOULKEEPING_JAILER)], shop=[dummy(2, 3)]).activate().stats == [(10, 16)]


def test_imp_lusionist():
    assert fight([c.IMP_LUSIONIST], [killer()]).tavern.held == {"Methodical Madness": 1}


def test_insatiable_urzul():
    for card, fed in ((c.INSATIABLE_URZUL, (6, 9)), (gold(c.INSATIABLE_URZUL), (12, 18))):
        assert Tavern([card], hand=[DEMON, dummy()], shop=[dummy(2, 3)] * 2).play().play().stats[0] == fed


def test_tichondrius():
    assert hurt(c.TICHONDRIUS, dummy()).stats == [(8, 8), (1, 1), (7, 9), (5, 5)]


def test_felfire_conjurer():
    tavern = Tavern([c.FELFIRE_CONJURER]).end_turn(2)
    assert (tavern.counter("spell_attack"), tavern.counter("spell_health")) == (2, 2)


def test_deft_deserter():
    offered = Tavern([c.DEFT_DESERTER], shop=[dummy(), dummy(1, 1, "taunt", "windfury")]).activate().shop
    assert stats(offered) == [(9, 9)] * 2
    assert offered[0].keywords in [("taunt",), ("divine_shield",), ("windfury",)]
    assert set(offered[1].keywords) == {"taunt", "divine_shield", "windfury"}


def test_devilish_distractor():
    assert shop_bonus(Tavern([c.DEVILISH_DISTRACTOR, dummy()], hand=[BLOOD_GEM] * 2).play(0, 0).play(0, 1)) == (1, 2)


def test_devilish_distractor__acts_before_the_spell():
    tavern = Tavern([c.DEVILISH_DISTRACTOR], hand=["BG36_880"], shop=[dummy(), dummy()])
    attack, health = tavern.stats[0]
    assert tavern.play(0, 0).stats == [(attack + 2 * 2, health + 2 * 3)]


def test_twisted_wrathguard():
    assert Tavern([dummy(), dummy(), c.TWISTED_WRATHGUARD]).sell().sell().refresh().stats == [(12, 12)]
    assert Tavern([dummy(), gold(c.TWISTED_WRATHGUARD)]).sell().refresh(2).stats == [(20, 20)]


def test_eredar_escapist():
    assert hurt(c.EREDAR_ESCAPIST, times=3).held == {}
    assert hurt(c.EREDAR_ESCAPIST, times=4).held == {"Corrupted Cupcakes": 1}
    assert hurt(m(gold(c.EREDAR_ESCAPIST), numbers=(1, 4, 0, 0, 0, 0))).held == {"Corrupted Cupcakes": 2}


def test_champion_of_sargeras():
    tavern = Tavern(hand=[c.CHAMPION_OF_SARGERAS], shop=[dummy()], enemy=[killer()]).play()
    assert stats(tavern.shop) == [(9, 9)]
    assert shop_bonus(tavern.end_turn()) == (16, 16)
