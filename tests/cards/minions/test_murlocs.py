from sim.cards.core import BLOOD_GEM
from sim.cards.families import TAVERN_COIN
from sim.cards.minions.murlocs import (
    BILE_SPITTER,
    BREAM_COUNTER,
    BUBBLE_GUNNER,
    CHORAL_MRRRGLR,
    COSTUME_ENTHUSIAST,
    DIREMUCK_FORAGER,
    EXPERT_AVIATOR,
    FLIGHTY_SCOUT,
    FUTUREFIN,
    GEARFIN,
    GORMLING_GOURMET,
    HACKERFIN,
    KELP_KEEPER,
    MAGICFIN_APPRENTICE,
    MAGICFIN_MYCOLOGIST,
    PRIMALFIN_LOOKOUT,
    SEWER_ESCAPEE,
    SHAMANIC_TIDECALLER,
    SHOALFIN_MYSTIC,
    TAD,
    TWILIGHT_TIDEHUNTER,
    VERY_HUNGRY_WINTERFINNER,
    YOUNG_MURK_EYE,
)
from tests.cards.sandbox import Tavern, dummy, facts, fight, gold, killer, m, stats, wall

CONFLAGRATION, ARCANE_ABSORPTION = "BG35_910", "BG35_911"
GEOMANCER = "BG20_100"  # Battlecry: Get 2 Blood Gems


def murloc(attack=1, health=1, *flags):
    return dummy(attack, health, "murloc", *flags)


def apprentice(spell):
    return m(MAGICFIN_APPRENTICE, numbers=(facts(spell).dbf, 0, 0, 0, 0, 0))


def summoned_stats(battle):
    return [summon[1:] for summon in battle.summoned]


def test_magicfin_apprentice():
    tavern = Tavern([dummy(), dummy()], hand=[apprentice(CONFLAGRATION)]).play(0, 1)
    assert (tavern.stats, tavern.counter("tavern_spells_cast")) == ([(1, 1), (5, 5), (1, 1)], 0)


def test_magicfin_apprentice__finds_a_target_that_the_spell_takes():
    tavern = Tavern([dummy(), dummy(1, 1, "elemental")], hand=[apprentice(ARCANE_ABSORPTION)], shop=[dummy(4, 4)])
    assert tavern.play(0, 0).stats[:2] == [(1, 1), (3, 3)]


def test_magicfin_apprentice__never_triples():
    assert len(Tavern([MAGICFIN_APPRENTICE] * 2, hand=[apprentice(TAVERN_COIN)]).play(0, 0).board) == 3


def test_bubble_gunner():
    tavern = Tavern(hand=[BUBBLE_GUNNER, gold(BUBBLE_GUNNER)]).play().play()
    assert [len(card.keywords) for card in tavern.board] == [1, 2]


def test_flighty_scout():
    battle = fight([FLIGHTY_SCOUT], [killer()], hand=[m(FLIGHTY_SCOUT, 5, 4), gold(FLIGHTY_SCOUT)])
    assert stats(battle.start) == [(3, 3), (5, 4), (12, 12)]


def test_expert_aviator():
    hand = [murloc(2, 9), dummy(9, 9), murloc(5, 1), murloc(1, 1)]
    battle = fight([EXPERT_AVIATOR, wall(1)], [killer()], hand=hand)
    assert (summoned_stats(battle), len(battle.tavern.hand), len(battle.tavern.board)) == ([(5, 1)], 4, 2)
    assert summoned_stats(fight([gold(EXPERT_AVIATOR), wall(1)], [killer()], hand=hand)) == [(5, 1), (2, 9)]


def test_tad():
    for tad, count in ((TAD, 1), (gold(TAD), 2)):
        assert ["murloc" in facts(card).tribes for card in Tavern([tad]).sell().hand] == [True] * count


def test_very_hungry_winterfinner():
    assert stats(fight([VERY_HUNGRY_WINTERFINNER], [killer(3)], hand=[dummy()]).tavern.hand) == [(5, 3)]
    assert stats(fight([gold(VERY_HUNGRY_WINTERFINNER), wall(1)], [killer()], hand=[dummy()]).tavern.hand) == [(5, 3)]


def test_diremuck_forager():
    battle = fight([DIREMUCK_FORAGER], [killer()], hand=[murloc(2, 9), dummy(9, 9), murloc(5, 1)])
    assert (stats(battle.start), len(battle.summoned)) == ([(4, 5), (5, 1)], 1)


def test_diremuck_forager__golden_waits_for_space():
    board = [dummy()] * 3 + [wall(1, "taunt")] * 3 + [gold(DIREMUCK_FORAGER)]
    battle = fight(board, [killer()], hand=[murloc(2, 9), murloc(5, 1), murloc()])
    assert summoned_stats(battle) == [(5, 1), (2, 9)]


def test_diremuck_forager__its_own_death_makes_space():
    battle = fight([gold(DIREMUCK_FORAGER), *[wall(1)] * 6], [killer()], hand=[murloc(2, 9), murloc(5, 1), murloc()])
    assert summoned_stats(battle) == [(5, 1), (2, 9)]


def test_diremuck_forager__waits_for_one_fight_only():
    tavern = fight([DIREMUCK_FORAGER, *[wall()] * 6], [wall(1)], hand=[murloc()]).tavern
    assert tavern.sell().fight().summoned == []


def test_diremuck_forager__not_when_summoned_in_combat():
    assert summoned_stats(fight([DIREMUCK_FORAGER], [killer()], hand=[DIREMUCK_FORAGER, murloc()])) == [(4, 5)]


def test_shoalfin_mystic():
    assert Tavern([SHOALFIN_MYSTIC, dummy()], hand=[CONFLAGRATION]).sell().play(0, 0).stats == [(6, 6)]


def test_bream_counter():
    tavern = Tavern([BREAM_COUNTER], hand=[murloc(), dummy(), BREAM_COUNTER]).play().play()
    assert (tavern.stats[0], stats(tavern.hand)) == ((6, 6), [(12, 12)])


def test_gearfin():
    assert [facts(card).cost for card in Tavern([GEARFIN], tier=4).end_turn().hand] == [1, 1]
    assert len(Tavern([gold(GEARFIN)], tier=4).end_turn().hand) == 4


def test_gormling_gourmet():
    assert Tavern(hand=[GORMLING_GOURMET], enemy=[killer()]).play().end_turn().held == {"Seafood Stew": 2}
    assert Tavern(hand=[gold(GORMLING_GOURMET)]).play().held["Seafood Stew"] == 2


def test_kelp_keeper():
    assert Tavern([KELP_KEEPER, GEOMANCER]).activate(0, 1).held == {"Blood Gem": 2}
    assert Tavern([gold(KELP_KEEPER), GEOMANCER]).activate(0, 1).held == {"Blood Gem": 4}


def test_twilight_tidehunter():
    tavern = Tavern([TWILIGHT_TIDEHUNTER, dummy()], hand=[BLOOD_GEM, BLOOD_GEM, dummy(), dummy()])
    assert stats(tavern.play(0, 0).play(0, 1).hand) == [(9, 9), (1, 1)]


def test_bile_spitter():
    for spitter, count in ((BILE_SPITTER, 1), (gold(BILE_SPITTER), 2)):
        after = fight([spitter, dummy(), murloc(), murloc(), murloc()], [wall()]).after(1)
        assert "venomous" not in after[1].keywords
        assert sum("venomous" in card.keywords for card in after[2:]) == count


def test_costume_enthusiast():
    battle = fight([COSTUME_ENTHUSIAST, gold(COSTUME_ENTHUSIAST)], [wall(1)], hand=[dummy(3, 20), dummy(7, 1)])
    assert stats(battle.start) == [(11, 5), (22, 10)]


def test_hackerfin():
    tavern = Tavern([dummy(1, 1, "taunt", "reborn"), dummy(1, 1, "taunt")], hand=[HACKERFIN])
    assert tavern.play().stats == [(10, 7), (10, 7), (5, 3)]


def test_primalfin_lookout():
    assert Tavern([dummy()], hand=[PRIMALFIN_LOOKOUT], tier=5).play().choice is None
    tavern = Tavern([murloc()], hand=[PRIMALFIN_LOOKOUT], tier=5).play()
    assert ["murloc" in facts(card).tribes for card in tavern.options] == [True] * 3
    assert tavern.choose().choice is None
    assert Tavern([murloc()], hand=[gold(PRIMALFIN_LOOKOUT)], tier=5).play().choose().choice


def test_sewer_escapee():
    target = Tavern([SEWER_ESCAPEE, murloc()]).activate(0, 1).board[1]
    assert (target.attack, target.health, len(target.keywords)) == (8, 8, 1)
    assert not Tavern([SEWER_ESCAPEE, dummy()]).can("activate")


def test_shamanic_tidecaller():
    tavern = Tavern([SHAMANIC_TIDECALLER, dummy()], hand=[BLOOD_GEM, BLOOD_GEM, murloc(), dummy()])
    assert tavern.play(0, 0).play(0, 1).stats == [(9, 11), (2, 2)]
    assert stats(tavern.hand) == [(4, 4), (1, 1)]


def test_choral_mrrrglr():
    battle = fight([CHORAL_MRRRGLR, gold(CHORAL_MRRRGLR)], [wall(1)], hand=[dummy(1, 2), dummy(3, 4)])
    assert stats(battle.start) == [(10, 12), (20, 24)]


def test_magicfin_mycologist():
    tavern = Tavern([MAGICFIN_MYCOLOGIST], shop=[dummy(), CONFLAGRATION, TAVERN_COIN]).buy().buy().buy()
    assert tavern.held["Magicfin Apprentice"] == 1
    assert tavern.play(2, 0).stats == [(8, 12), (1, 1)]
    tavern = Tavern([gold(MAGICFIN_MYCOLOGIST)], shop=[TAVERN_COIN] * 3).buy().buy().buy()
    assert tavern.held["Magicfin Apprentice"] == 2


def test_young_murk_eye():
    assert Tavern([GEOMANCER, YOUNG_MURK_EYE, GEOMANCER]).end_turn().held == {"Blood Gem": 4}
    assert Tavern([gold(YOUNG_MURK_EYE), GEOMANCER, GEOMANCER]).end_turn().held == {"Blood Gem": 4}


def test_futurefin():
    assert stats(Tavern([FUTUREFIN], hand=[dummy(), dummy()]).end_turn().hand) == [(8, 14), (1, 1)]
    assert stats(Tavern([gold(FUTUREFIN)], hand=[dummy()]).end_turn().hand) == [(29, 53)]
