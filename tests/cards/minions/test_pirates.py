from sim.cards.core import BLOOD_GEM, LOCKBOX
from sim.cards.families import BOUNTIES, TAVERN_COIN
from sim.cards.minions.pirates import (
    AUREATE_LAUREATE,
    AZSHARAN_CUTLASSIER,
    BIGWIG_BANDIT,
    BILGEWATER_BREAKOUT,
    BLADE_COLLECTOR,
    CAPTAIN_SANDERS,
    CLEVER_CASTAWAY,
    ELITE_NAVIGATOR,
    ENTERPRISING_ESCAPEE,
    GREEDY_CONNIVER,
    GUNPOWDER_COURIER,
    HOOKTUSK_MASTER_MARAUDER,
    LOCKED_UP_MUTINEER,
    LOVESICK_BALLADIST,
    MARITIME_EXTORTIONIST,
    PROUD_PRIVATEER,
    SHIP_MASTER_EUDORA,
    SHIPWRECKED_RASCAL,
    SILENT_DELIVERER,
    SKY_ADMIRAL_ROGERS,
    SOUTHSEA_BUSKER,
    SURFING_SYLVAR,
    TIMECAPN_HOOKTAIL,
    TREASURE_PARROT,
)
from tests.cards.sandbox import Tavern, dummy, facts, fight, gold, ids, killer, m, stats, wall

RISEN_RIDER = "BG25_001"


def pirate(attack=1, health=1):
    return dummy(attack, health, "pirate")


def bounties(tavern):
    return sum(card in BOUNTIES for card in ids(tavern.hand))


def lockbox_turns(tavern):
    return [
        card.numbers[0] if card.numbers else facts(card).numbers[0] for card in tavern.hand if card.card == LOCKBOX.id
    ]


def goldens(tavern):
    return [facts(card).is_golden for card in tavern.board]


def test_aureate_laureate():
    tavern = Tavern([AUREATE_LAUREATE] * 2, shop=[AUREATE_LAUREATE]).buy().play()
    assert (tavern.stats, tavern.hand, tavern.counter("goldens_played")) == ([(2, 2)] * 3, [], 1)


def test_southsea_busker():
    assert Tavern(hand=[SOUTHSEA_BUSKER, gold(SOUTHSEA_BUSKER)]).play().play().end_turn().gold == 4 + 3


def test_bilgewater_breakout():
    tavern = Tavern(hand=[BILGEWATER_BREAKOUT, BILGEWATER_BREAKOUT, gold(BILGEWATER_BREAKOUT)])
    assert [lockbox_turns(tavern.play()) for _ in range(3)] == [[5], [4], [2]]


def test_clever_castaway():
    tavern = Tavern([CLEVER_CASTAWAY]).activate()
    assert [card.health for card in tavern.options] == [None] * 3
    assert (len(tavern.choose().hand), tavern.gold, tavern.choice) == (1, 8, None)
    assert len(Tavern([gold(CLEVER_CASTAWAY)]).activate().choose().choose().hand) == 2


def test_surfing_sylvar():
    tavern = Tavern([dummy(), SURFING_SYLVAR, dummy(), gold(RISEN_RIDER)]).end_turn()
    assert tavern.stats == [(3, 1), (1, 2), (3, 1), (4, 2)]


def test_azsharan_cutlassier():
    assert Tavern(hand=[AZSHARAN_CUTLASSIER, gold(AZSHARAN_CUTLASSIER)]).play().play().counter("spell_attack") == 3


def test_greedy_conniver():
    tavern = Tavern([GREEDY_CONNIVER, gold(GREEDY_CONNIVER)]).sell()
    assert tavern.choice is None
    assert [facts(card).tier for card in tavern.sell().options] == [7, 7, 7]


def test_locked_up_mutineer():
    # The second hastens it by a turn, and then a turn begins.
    assert lockbox_turns(fight([LOCKED_UP_MUTINEER] * 2, [killer()]).tavern) == [3]


def test_timecapn_hooktail():
    assert Tavern([TIMECAPN_HOOKTAIL, dummy()], hand=[TAVERN_COIN, BLOOD_GEM]).play().play(0, 0).stats == [
        (3, 5),
        (2, 1),
    ]
    assert Tavern([gold(TIMECAPN_HOOKTAIL)], hand=[TAVERN_COIN]).play().stats == [(4, 8)]


def test_treasure_parrot():
    tavern = Tavern([m(TREASURE_PARROT, 20)], enemy=[wall(1)])
    assert [tavern.end_turn().held.get("Golden Touch", 0) for _ in range(4)] == [0, 1, 1, 1]
    assert fight([m(gold(TREASURE_PARROT), 80)], [wall(1)]).tavern.held == {"Golden Touch": 2}


def test_treasure_parrot__a_triple_keeps_the_furthest_count():
    parrots = [m(TREASURE_PARROT, numbers=(left, 35, 0, 0, 0, 0)) for left in (15, 10)]
    assert Tavern(parrots, shop=[TREASURE_PARROT]).buy().play().board[0].numbers[0] == 10


def test_bigwig_bandit():
    assert bounties(fight([BIGWIG_BANDIT], [wall(1)]).tavern) == 1
    assert bounties(fight([gold(BIGWIG_BANDIT)], [wall(1)]).tavern) == 2


def test_blade_collector():
    battle = fight([BLADE_COLLECTOR], [wall(9), wall(9, "taunt"), wall(9), wall(9)])
    assert [card.health for card in battle.after(1, theirs=True)] == [6, 6, 6, 9]


def test_gunpowder_courier():
    tavern = Tavern([GUNPOWDER_COURIER, dummy()])
    assert tavern.refresh(4).stats == [(2, 5), (1, 1)]
    assert tavern.refresh().stats == [(5, 6), (1, 1)]
    assert tavern.refresh(5).stats == [(8, 7), (1, 1)]
    assert Tavern([gold(GUNPOWDER_COURIER)]).refresh(5).stats == [(10, 12)]


def test_lovesick_balladist():
    assert Tavern([pirate()], shop=[LOVESICK_BALLADIST]).buy().play(0, 0).stats[0] == (1, 9)
    assert Tavern([pirate()], hand=[gold(LOVESICK_BALLADIST)]).play(0, 0).stats[0] == (1, 5)


def test_maritime_extortionist():
    tavern = Tavern(hand=[gold(RISEN_RIDER), MARITIME_EXTORTIONIST], counters={"goldens_played": 1}).play()
    assert stats(tavern.hand)[0] == (21, 21)


def test_elite_navigator():
    board = [BLADE_COLLECTOR, BIGWIG_BANDIT, PROUD_PRIVATEER, RISEN_RIDER]
    assert goldens(Tavern(board, hand=[ELITE_NAVIGATOR]).play(0, 1)) == [False, True, False, False, False]
    assert goldens(Tavern(board, hand=[gold(ELITE_NAVIGATOR)]).play(0, 1)) == [True, True, False, False, True]


def test_enterprising_escapee():
    tavern = Tavern([ENTERPRISING_ESCAPEE], gold=12)
    assert [lockbox_turns(tavern.refresh(times)) for times in (5, 1, 6)] == [[], [5], [4]]


def test_proud_privateer():
    for privateer, casts in ((PROUD_PRIVATEER, 2), (gold(PROUD_PRIVATEER), 3)):
        tavern = Tavern([privateer], hand=["BG33_815", TAVERN_COIN]).play().play()
        assert tavern.counter("tavern_spells_cast") == casts + 1


def test_proud_privateer__cast_by_a_card():
    apprentice = m("BG33_890t", numbers=(facts("BG33_815").dbf, 0, 0, 0, 0, 0))
    assert Tavern([PROUD_PRIVATEER], hand=[apprentice], gold=0).play(0, 0).gold == 2


def test_ship_master_eudora():
    battle = fight([SHIP_MASTER_EUDORA, dummy(), gold(RISEN_RIDER)], [killer()])
    assert (stats(battle.after(1)), battle.tavern.stats[1:]) == ([(7, 7), (10, 8)], [(1, 1), (10, 8)])
    assert stats(fight([gold(SHIP_MASTER_EUDORA), dummy()], [killer()]).after(1)) == [(13, 13)]


def test_shipwrecked_rascal():
    assert bounties(Tavern(hand=[SHIPWRECKED_RASCAL], enemy=[killer()]).play().end_turn()) == 2


def test_hooktusk_master_marauder():
    tavern = Tavern([HOOKTUSK_MASTER_MARAUDER, CLEVER_CASTAWAY, dummy()], counters={"goldens_played": 2})
    assert tavern.activate(1).choose().stats == [(4, 4), (5, 6), (1, 1)]


def test_silent_deliverer():
    [gift] = Tavern(hand=[SILENT_DELIVERER]).play().hand
    assert (facts(gift).is_golden, facts(gift).tier, gift.memory["no_reward"]) == (True, 4, 1)
    assert [facts(card).tier for card in Tavern(hand=[gold(SILENT_DELIVERER)]).play().hand[:2]] == [4, 4]


def test_sky_admiral_rogers():
    tavern = Tavern([SKY_ADMIRAL_ROGERS])
    assert [bounties(tavern.refresh(times)) for times in (8, 1)] == [0, 1]


def test_captain_sanders():
    board = [SKY_ADMIRAL_ROGERS, RISEN_RIDER, CAPTAIN_SANDERS]
    assert goldens(Tavern(board, hand=[CAPTAIN_SANDERS]).play(0, 0)) == [True, False, False, False]
    assert goldens(Tavern(board, hand=[gold(CAPTAIN_SANDERS)]).play(0, 0)) == [True, True, False, True]
