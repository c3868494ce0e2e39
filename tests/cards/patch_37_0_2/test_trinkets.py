from sim.cards.patch_37_0_2 import trinkets
from tests.cards.sandbox import Tavern, dummy, facts, fight, ids, stats, types, wall
from tests.cards.trinkets.owning import BANANA, COIN, got_after_deaths, owning, picked


def test_bob_blehead_37_0_2():
    tavern = picked(trinkets.BOB_BLEHEAD_37_0_2, tier=4)
    assert tavern.gold == 13
    assert {facts(card).tier for _ in range(10) for card in tavern.refresh().shop} == {3, 4}


def test_jar_o_gems_37_0_2():
    board = [dummy(), dummy(1, 1, "quilboar"), dummy(1, 1, "quilboar")]
    battle = fight(board, [wall()], trinkets=[trinkets.JAR_O_GEMS_37_0_2])
    assert [stats(battle.after(attacks)) for attacks in (1, 2, 3)] == [[(1, 1), *[(k, k)] * 2] for k in (1, 2, 3)]


def test_nerglish_phrasebook_lesser_37_0_2():
    tavern = owning(trinkets.NERGLISH_PHRASEBOOK_LESSER_37_0_2, hand=[dummy()] * 3).play()
    assert stats(tavern.hand) == [(6, 6), (1, 1)]


def test_nerglish_phrasebook_greater_37_0_2():
    tavern = owning(trinkets.NERGLISH_PHRASEBOOK_GREATER_37_0_2, hand=[dummy()] * 3).play()
    assert stats(tavern.hand) == [(11, 11), (1, 1)]


def test_portable_factory_greater_37_0_2():
    tavern = picked(trinkets.PORTABLE_FACTORY_GREATER_37_0_2)
    assert [(facts(card).tier, bool(types(card))) for card in tavern.options] == [(6, True)] * 3
    [pick] = ids(tavern.choose().hand)
    assert ids(tavern.end_turn().hand) == [pick] * 2


def test_reusable_batteries_37_0_2():
    tavern = owning(trinkets.REUSABLE_BATTERIES_37_0_2, shop=[dummy(k, k) for k in (2, 3, 4)]).buy().buy().buy()
    assert stats(tavern.hand) == [(2, 2), (2, 2), (3, 3), (3, 3), (4, 4)]


def test_secret_schematic_37_0_2():
    for seed in range(10):
        tavern = owning(trinkets.SECRET_SCHEMATIC_37_0_2, shop=[dummy(), dummy(1, 1, "mech")], tier=4, seed=seed)
        [spell] = tavern.buy().buy().hand[2:]
        assert facts(spell).type == 42 and facts(spell).cost >= 2


def test_wand_of_divination_37_0_2():
    tavern = owning(trinkets.WAND_OF_DIVINATION_37_0_2, [dummy()], hand=[COIN, *[BANANA] * 4], gold=0).play()
    assert [tavern.play(0, 0).gold for _ in range(4)] == [1, 2, 2, 3]


def test_lucky_tabby__has_a_new_count():
    assert ["beast" in types(card) for card in got_after_deaths("BG30_MagicItem_931", 6)] == [True]


def test_miniature_ship__has_new_numbers():
    assert owning("BG35_MagicItem_710", [dummy(1, 1, "pirate")], hand=[COIN]).play().stats == [(5, 5)]


def test_weighted_gauntlet__has_new_numbers():
    assert Tavern([dummy()], trinkets=["BG36_MagicItem_414"]).end_turn(2).stats == [(22, 22)]
