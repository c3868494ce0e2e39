from sim.cards.deities import CTHUN
from sim.cards.trinkets.aberrations import (
    CONVERTER_PORTRAIT,
    CORRUPTED_BATON_GREATER,
    CORRUPTED_BATON_LESSER,
    CORRUPTED_COIN_PORTRAIT,
    EVIL_EXPERIMENT,
    HAMMER_OF_TWILIGHT_GREATER,
    HAMMER_OF_TWILIGHT_LESSER,
    MAKESHIFT_MASTER,
    MAKESHIFT_MASTER_SPELL,
    MASK_OF_ANCIENT_ONES,
    MINDSLASHER_PORTRAIT,
    SHATHYAR_SHRINE,
    SLUDGE_PORTRAIT,
    TOME_OF_THE_ANCIENTS,
    WILLBREAKER_STICKER,
    WRITHING_TENTACLES,
)
from tests.cards.sandbox import Tavern, dummy, gold, hand, killer, m, stats
from tests.cards.trinkets.owning import BANANA, COIN, ROTTER, crafts, having, of_type, owning, picked, tavern_spells

_MARTYRS = [dummy(1, 1, "aberration")] * 4


def test_corrupted_baton_lesser():
    assert stats([owning(CORRUPTED_BATON_LESSER, hand=[COIN], deity=CTHUN).play().deity]) == [(5, 5)]


def test_corrupted_baton_greater():
    assert stats([owning(CORRUPTED_BATON_GREATER, hand=[COIN], deity=CTHUN).play().deity]) == [(11, 11)]


def test_evil_experiment():
    battle = owning(EVIL_EXPERIMENT, _MARTYRS, enemy=[killer()], deity=m(CTHUN, 9, 9)).fight()
    assert battle.summoned == [("C'Thun", 9, 9), ("C'Thun", 9, 1)]


def test_mask_of_ancient_ones():
    assert picked(MASK_OF_ANCIENT_ONES, deity=CTHUN).deity.card == gold(CTHUN)


def test_makeshift_master_spell():
    tavern = Tavern([dummy(), dummy()], hand=[MAKESHIFT_MASTER_SPELL, *[BANANA] * 3], deity=CTHUN)
    assert stats([tavern.play(0, 0).play(0, 0).play(0, 1).end_turn().play(0, 0).deity]) == [(3, 3)]


def test_makeshift_master():
    crafts(MAKESHIFT_MASTER, MAKESHIFT_MASTER_SPELL)


def test_hammer_of_twilight_lesser():
    assert picked(HAMMER_OF_TWILIGHT_LESSER, [dummy()], counters={"discards": 2}).stats == [(4, 1)]


def test_hammer_of_twilight_greater():
    assert picked(HAMMER_OF_TWILIGHT_GREATER, [dummy(), ROTTER], hand=[COIN]).activate(1, hand(0)).stats[0] == (5, 3)


def test_shathyar_shrine():
    tavern = owning(SHATHYAR_SHRINE, [ROTTER, gold(ROTTER)], hand=[dummy(), COIN])
    assert of_type(tavern.activate(0, hand(0)).activate(1, hand(0)).hand, "aberration") == [True]


def test_tome_of_the_ancients():
    tavern = owning(TOME_OF_THE_ANCIENTS, [gold(ROTTER)] * 3, hand=[COIN] * 3)
    assert [tavern.activate(index, hand(0)).counter("spell_attack") for index in range(3)] == [0, 0, 1]
    assert tavern.counter("spell_health") == 1


def test_willbreaker_sticker():
    tavern = picked(WILLBREAKER_STICKER, [dummy()], shop=[dummy()])
    assert tavern_spells(tavern.end_turn().hand) == [True] * 4
    tavern.game.step(0, next(action for action in tavern.legal if action.kind == "play"))
    assert tavern.counter("discards") == 1


def test_writhing_tentacles():
    tavern = owning(WRITHING_TENTACLES, [ROTTER, ROTTER], hand=[dummy(2, 3), dummy()])
    assert stats(tavern.activate(0, hand(0)).activate(1, hand(0)).hand) == [(4, 6)]


def test_converter_portrait():
    assert having("reborn", picked(CONVERTER_PORTRAIT, [dummy()]).play().fight().start) == [False, True]


def test_corrupted_coin_portrait():
    assert picked(CORRUPTED_COIN_PORTRAIT).held == {"Corrupted Coin": 2}


def test_mindslasher_portrait():
    tavern = picked(MINDSLASHER_PORTRAIT, [dummy()] * 3, hand=[COIN]).play(1, position=1).play()
    assert tavern.stats == [(2, 3), (2, 4), (2, 3), (1, 1)]


def test_sludge_portrait():
    assert picked(SLUDGE_PORTRAIT, [ROTTER], hand=[COIN]).activate(0, hand(0)).held == {"Sludge Corrosion": 2}
