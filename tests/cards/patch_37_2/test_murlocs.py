from sim.cards.patch_37_2 import murlocs
from tests.cards.forms import forms
from tests.cards.sandbox import Tavern, dummy, facts, fight, gold, hand, killer, m, stats, wall

BANANA = "BG28_897"  # A Tier 1 Tavern spell: give a minion +2/+2
BLOOD_GEM = "BG20_GEM"
BUBBLE_GUNNER = "BG31_149"
COIN = "BG28_810"
SHOALFIN_MYSTIC = "BG32_860"
TIER_4_MINION = "BG25_016"
RESERVES = [dummy(5, 5, "murloc"), dummy(9, 9), dummy(7, 7, "murloc")]


def test_diremuck_forager_37_2():
    for forager, times in forms(murlocs.DIREMUCK_FORAGER_37_2):
        battle = fight([forager], [killer()], hand=RESERVES)
        assert [summon[1] for summon in battle.summoned] == [7, 5][:times]
        assert len(battle.start) == 1 + times and len(battle.tavern.board) == 1
        assert len(battle.tavern.fight().summoned) == times


def test_diremuck_forager_37_2__waits_for_start_of_combat_effects():
    queen = "BG22_402"  # Start of Combat: +5/+5 for each of your minion types
    battle = fight([murlocs.DIREMUCK_FORAGER_37_2, queen], [killer()], hand=[dummy(7, 7, "murloc", "beast")])
    assert stats(battle.start) == [(4, 5), (7, 7), (10, 10)]


def test_diremuck_forager_37_2__golden_waits_for_a_second_space():
    battle = fight([dummy(), gold(murlocs.DIREMUCK_FORAGER_37_2), *[dummy()] * 4], [killer()], hand=RESERVES)
    assert (5, 5) not in stats(battle.start) and (5, 5) in stats(battle.after(1))


def test_greymist_infiltrator():
    for infiltrator, times in forms(murlocs.GREYMIST_INFILTRATOR):
        tavern = Tavern([m(infiltrator, 1, 100)], enemy=[dummy(12, 1)])
        assert tavern.end_turn().hand == []
        assert tavern.end_turn().held == {"Big Brann Play": times}
        assert tavern.end_turn(2).held == {"Big Brann Play": times}


def test_squirky():
    for squirky, times in forms(murlocs.SQUIRKY):
        assert not Tavern([squirky], hand=[COIN, BLOOD_GEM]).can("activate")
        tavern = Tavern([squirky, dummy()], hand=[BANANA] * 2).activate(0, hand(1))
        assert tavern.play(0, 1).stats[1] == (3, 3)
        assert tavern.play(0, 1).stats[1] == (5 + 3 * times, 5 + 3 * times)


def test_ambitious_recruit():
    for recruit, times in forms(murlocs.AMBITIOUS_RECRUIT):
        tavern = Tavern(hand=[COIN, recruit, dummy()]).play().play()
        assert stats(tavern.hand)[0] == (1 + 12 * times, 1 + 12 * times)


def test_apprentice_of_sefin():
    for apprentice, times in forms(murlocs.APPRENTICE_OF_SEFIN):
        [grown] = Tavern([apprentice]).end_turn().board
        assert (grown.attack, grown.health, len(grown.keywords)) == (6 * times, 6 * times, times)


def test_deepwater_chieftain():
    for chieftain, times in forms(murlocs.DEEPWATER_CHIEFTAIN):
        tavern = Tavern(hand=[chieftain], enemy=[killer()]).play()
        assert tavern.held["Deepwater Clan"] == times and tavern.end_turn().held["Deepwater Clan"] == 2 * times


def test_bloodfin_scholar():
    for scholar, times in forms(murlocs.BLOODFIN_SCHOLAR):
        tavern = Tavern([dummy(), m(scholar, 1, 1)], hand=[BLOOD_GEM, BANANA, COIN]).end_turn()
        assert tavern.stats == [(1, 1), (1 + 2 * times, 1 + 2 * times)] and len(tavern.hand) == 3


def test_bloodfin_scholar__copies_what_squirky_added():
    tavern = Tavern([m(murlocs.BLOODFIN_SCHOLAR, 1, 1), murlocs.SQUIRKY], hand=[BANANA]).activate(1, hand(0))
    assert tavern.end_turn().stats[0] == (6, 6)


def test_gorloc_gardener():
    for gardener, times in forms(murlocs.GORLOC_GARDENER):
        tavern = Tavern([gardener], hand=[COIN, *[dummy()] * 3]).play().play().play()
        assert len(tavern.hand) == 1
        assert [(facts(card).type, facts(card).tier) for card in tavern.play().hand] == [(42, 3)] * times


def test_hackerfin_37_2():
    for hackerfin, times in forms(murlocs.HACKERFIN_37_2):
        tavern = Tavern([dummy(1, 1, "taunt", "resilient"), wall(1, "taunt")], hand=[hackerfin]).play()
        assert tavern.stats == [(1 + 9 * times, 1 + 6 * times), (9 * times, 1 + 6 * times), (5 * times, 3 * times)]


def test_primitive_painter():
    for painter, times in forms(murlocs.PRIMITIVE_PAINTER):
        tavern = Tavern([m(painter, 1, 1), dummy()], hand=[TIER_4_MINION, BLOOD_GEM, COIN, dummy()])
        assert tavern.play().play(0, 1).stats[0] == (1, 1)
        assert tavern.play().play().stats[:2] == [(1 + 8 * times, 1 + 8 * times), (2, 2)]


def test_bubble_gunner__has_new_stats_and_never_gains_stealth():
    played = [Tavern(hand=[BUBBLE_GUNNER], seed=seed).play().board[0] for seed in range(40)]
    gained = {keyword for card in played for keyword in card.keywords}
    assert set(stats(played)) == {(2, 2)} and "resilient" in gained and "stealth" not in gained


def test_shoalfin_mystic__has_new_numbers():
    for mystic, times in forms(SHOALFIN_MYSTIC):
        assert Tavern([mystic, dummy()], hand=[BANANA]).sell().play(0, 0).stats == [(3 + times, 3 + times)]
