from sim.cards.patch_37_2 import timewarp_minor_combat as c
from sim.cards.timewarp import minor_combat as older
from tests.cards.forms import forms
from tests.cards.patch_37_2.timewarp_scenes import BANANA, BUSKER, CTHUN, gained
from tests.cards.sandbox import Tavern, dummy, fight, ids, killer, m, types


def test_timewarped_assistant():
    for card, times in forms(c.TIMEWARPED_ASSISTANT):
        tavern = Tavern(hand=[card]).play()
        assert [gained(tavern.refresh().board[0])[0] // (2 * times) for _ in range(4)] == [1, 2, 3, 3]
        assert gained(fight([card, dummy(0, 1)], [dummy(0, 1)]).tavern.refresh().board[0]) == (2 * times, 2 * times)


def test_timewarped_breakout():
    for card, times in forms(c.TIMEWARPED_BREAKOUT):
        tavern = Tavern([dummy(0, 1)], hand=[card], enemy=[killer()]).play()
        assert tavern.held["Lockbox"] == 1
        box = m(tavern.hand[0].card, numbers=(9,))
        # Its Rally, its Deathrattle and the new turn.
        assert fight([card, dummy(0, 1)], [killer()], hand=[box]).tavern.hand[0].numbers[0] == 9 - 2 * times - 1


def test_timewarped_contortionist():
    for card, times in forms(c.TIMEWARPED_CONTORTIONIST):
        tavern = fight([card, dummy()], [dummy(0, 1)], hand=[BANANA]).tavern
        assert tavern.play(0, 1).stats[1] == (3 + times, 3 + times)


def test_timewarped_vaelastrasz():
    for card, times in forms(c.TIMEWARPED_VAELASTRASZ):
        held = fight([card], [dummy(0, 1)], tier=4).tavern.hand
        assert len(held) == times and all("dragon" in types(one) for one in held)


def test_timewarped_cub():
    for card, times in forms(c.TIMEWARPED_CUB):
        assert fight([card], [killer()]).tavern.held == {"Goldrinn's Blessing": times}


def test_timewarped_rylak():
    for card, times in forms(c.TIMEWARPED_RYLAK):
        busker = m(BUSKER, 0, 1, memory={"no_triple": 1})
        assert fight([busker, card, busker, busker], [killer()]).tavern.gold == 4 + 2 * times


def test_timewarped_scrapsmith():
    for card, times in forms(c.TIMEWARPED_SCRAPSMITH):
        tavern = Tavern(hand=[m(card, memory={"no_reward": 1})], enemy=[killer()]).play()
        assert tavern.held == {"Blood Gem": times} and tavern.end_turn().held == {"Blood Gem": 2 * times}
        assert set(ids(tavern.hand)) <= {"BG20_GEM_Taunt", "BG20_GEM_DivineShield", "BG20_GEM_Reborn"}


def test_timewarped_geomancer_37_2():
    for card, times in forms(c.TIMEWARPED_GEOMANCER_37_2):
        tavern = fight([*[dummy(0, 1, "taunt")] * 5, m(card, 0)], [killer()]).tavern
        assert tavern.held == {"Blood Gem": times}
        assert (tavern.counter("gem_attack"), tavern.counter("gem_health")) == (times, times)


def test_timewarped_soldier():
    for card, times in forms(c.TIMEWARPED_SOLDIER):
        tavern = Tavern([card, dummy()], hand=[BANANA, BANANA], deity=CTHUN).play(0, 0).play(0, 1)
        assert gained(tavern.deity) == (2 * times, 2 * times)


# Older definitions with new numbers


def test_timewarped_busker__season_15():
    for card, times in forms(older.TIMEWARPED_BUSKER):
        assert Tavern(hand=[card], enemy=[killer()]).play().end_turn().gold == 4 + 2 * times


def test_timewarped_hyena__season_15():
    for card, times in forms(older.TIMEWARPED_HYENA):
        tavern = fight([dummy(1, 1, "beast", "taunt"), card], [dummy(1, 1)]).tavern
        assert gained(tavern.board[1]) == (2 * times, 3 * times)


def test_timewarped_saurolisk__season_15():
    for card, times in forms(older.TIMEWARPED_SAUROLISK):
        tavern = fight([m(c.TIMEWARPED_CUB, 1, 1, "taunt"), card], [dummy(1, 1)]).tavern
        assert gained(tavern.board[1]) == (4 * times, 3 * times)
