from tests.cards.sandbox import Tavern, dummy


def test_misplaced_tea_set__has_new_numbers():
    assert Tavern([dummy(1, 1, "beast"), dummy()], hand=["BG28_888"]).play().stats == [(4, 4), (1, 1)]


def test_natural_blessing__has_new_numbers():
    assert Tavern([dummy(1, 1, "beast")] * 2, hand=["BG28_845"]).play(0, 0).stats == [(3, 3)] * 2


def test_wave_of_gold__has_new_numbers():
    assert Tavern([dummy(), dummy(golden=True)], hand=["BG34_990"]).play().stats == [(4, 4), (7, 7)]
