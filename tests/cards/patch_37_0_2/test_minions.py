from sim.cards.patch_37_0_2 import minions
from tests.cards.forms import forms
from tests.cards.sandbox import Tavern, dummy, fight, killer, m, stats, wall

BANANA = "BG28_897"  # A Tavern spell: give a minion +2/+2
MANASABER = "BG26_800"  # Deathrattle: summon two 0/1 Cubs


def test_murcules():
    for murcules, times in forms(minions.MURCULES):
        battle = fight([murcules, dummy()], [wall(1), wall(1)], hand=[dummy()])
        assert stats(battle.tavern.hand) == [(1 + 2 * times, 1 + 2 * times)]


def test_stalwart_kodo_37_0_2():
    for kodo, times in forms(minions.STALWART_KODO_37_0_2):
        battle = fight([m(MANASABER, 1, 1, "taunt")] * 2 + [m(kodo, 0, 10)], [killer()])
        assert [buff.values[1] for buff in battle.seen("buff")] == [10 * (times + 1)] * 3


def test_stalwart_kodo_37_0_2__passes_over_another_kodo():
    kodo = minions.STALWART_KODO_37_0_2
    battle = fight([m(kodo, 1, 1, "reborn"), m(kodo, 0, 10)], [killer()])
    assert stats(battle.after(1)) == [(15, 1), (0, 10)]


def test_the_last_one_standing_37_0_2():
    for last, times in forms(minions.THE_LAST_ONE_STANDING_37_0_2):
        tavern = Tavern([m(last, 1, 1), dummy(1, 1, "beast"), dummy()], enemy=[wall(1)])
        first, second = {1: (11, 31), 2: (31, 101)}[times]
        assert tavern.end_turn().stats == [(first, first)] * 2 + [(1, 1)]
        assert tavern.end_turn().stats[1] == (second, second)


def test_gunpowder_courier__has_new_numbers():
    assert Tavern(["BG26_810"]).refresh(5).stats == [(5, 6)]


def test_shamanic_tidecaller__has_new_numbers():
    assert Tavern(["BG36_704"], hand=[BANANA]).play(0, 0).stats == [(11, 15)]


def test_champion_of_sargeras__has_new_numbers():
    assert stats(Tavern(hand=["BG27_016"], shop=[dummy()]).play().shop) == [(13, 13)]


def test_living_azerite__has_new_numbers():
    tavern = Tavern(["BG28_707"], hand=[BANANA], shop=[dummy(1, 1, "elemental")]).play(0, 0)
    assert stats(tavern.shop) == [(4, 4)]
