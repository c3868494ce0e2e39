from sim.cards.patch_37_2 import elementals
from tests.cards.forms import forms
from tests.cards.sandbox import Tavern, dummy, fight, killer, m, names, stats, types, wall

COIN = "BG28_810"
SACRED_GIFT = "BG28_507"  # A Tavern spell: give a minion Divine Shield
TAUNT_GEM = "BG20_GEM_Taunt"  # +1/+1, and Taunt to a Quilboar


def are_invocations(cards):
    return [name.startswith("Invocation of") for name in names(cards)]


def test_driftaway_djinni():
    for djinni, times in forms(elementals.DRIFTAWAY_DJINNI):
        tavern = Tavern([m(djinni, 1, 1), dummy()], hand=[SACRED_GIFT] * 2).play(0, 1)
        assert tavern.stats[0] == (1 + 3 * times, 1 + 4 * times)
        assert tavern.play(0, 1).stats[0] == (1 + 3 * times, 1 + 4 * times)


def test_tsunami_surfer():
    for surfer, times in forms(elementals.TSUNAMI_SURFER):
        assert are_invocations(Tavern([surfer]).end_turn().hand) == [True] * times


def test_crafty_cookfire():
    for cookfire, times in forms(elementals.CRAFTY_COOKFIRE):
        tavern = Tavern([cookfire, *[dummy(1, 1, "quilboar")] * 5], hand=[SACRED_GIFT] * 5 + [TAUNT_GEM] * 4)
        for target in (1, 2, 3, 4, 5, 1, 2):
            tavern.play(0, target)
        assert tavern.held == {"Blood Gem": 2}
        assert tavern.play(0, 3).play(0, 4).held == {"Elemental of Surprise": times}


def test_effusive_dancer():
    for dancer, times in forms(elementals.EFFUSIVE_DANCER):
        tavern = Tavern(hand=[m(dancer, memory={"no_reward": 1})], enemy=[killer()]).play()
        assert are_invocations(tavern.hand) == [True] * times
        assert are_invocations(tavern.end_turn().hand) == [True] * 2 * times


def test_gentle_djinni():
    for djinni, times in forms(elementals.GENTLE_DJINNI):
        tavern = Tavern(hand=[m(djinni, memory={"no_reward": 1})], enemy=[killer()], tier=5).play()
        assert tavern.hand == []
        assert ["elemental" in types(card) for card in tavern.end_turn().hand] == [True] * times


def test_thunder_knight():
    for knight, times in forms(elementals.THUNDER_KNIGHT):
        assert Tavern([knight]).sell().held == {"Command the Elements": times}


def test_wave_watcher():
    for watcher, times in forms(elementals.WAVE_WATCHER):
        tavern = Tavern([watcher, dummy(1, 1, "elemental", "taunt"), dummy(1, 1, "taunt", "resilient")]).end_turn()
        assert tavern.stats[1:] == [(1 + 9 * times, 1 + 9 * times), (1, 1)]


def test_desert_duelist():
    for duelist, times in forms(elementals.DESERT_DUELIST):
        tavern = Tavern([m(duelist, 1, 1), dummy()], hand=[SACRED_GIFT]).play(0, 1)
        assert tavern.stats == [(1 + 6 * times, 1 + 6 * times)] * 2


def test_land_upheaver():
    for upheaver, times in forms(elementals.LAND_UPHEAVER):
        battle = fight([upheaver, wall(1, "elemental"), wall(1)], [killer()], counters={"elementals_played": 4})
        assert stats(battle.after(1)) == [(10 * times, 1 + 10 * times), (0, 1)]


def test_stone_age_slab_37_2():
    for slab, times in forms(elementals.STONE_AGE_SLAB_37_2):
        tavern = Tavern([slab], shop=[dummy(), COIN, dummy(), dummy()]).buy().activate().sell().buy().buy().buy()
        assert stats(tavern.hand[:1] + tavern.hand[2:]) == [(1, 1), (21 * (times + 1),) * 2, (1, 1)]


def test_stone_age_slab_37_2__waits_only_this_turn():
    tavern = Tavern([elementals.STONE_AGE_SLAB_37_2], shop=[dummy()]).activate().freeze().end_turn().buy()
    assert stats(tavern.hand) == [(1, 1)]
