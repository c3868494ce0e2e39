from sim.cards.core import BLOOD_GEM
from sim.cards.minions.undead import HARMLESS_BONEHEAD
from sim.cards.patch_37_2 import undead as c
from tests.cards.forms import forms
from tests.cards.sandbox import Tavern, dummy, fight, killer, m, stats, wall

_UNDEAD = dummy(1, 1, "undead")


def _overflow(card):
    """One Skeleton finds room, and one does not."""
    return fight([m(HARMLESS_BONEHEAD, 1, 1), card, *[wall(50)] * 5], [dummy(1, 1)])


def test_patrolling_gargoyle():
    for card, k in forms(c.PATROLLING_GARGOYLE):
        assert Tavern(hand=[card]).play().held["Unholy Ritual"] == k


def test_crypt_crawler():
    for card, k in forms(c.CRYPT_CRAWLER):
        tavern = Tavern([*[dummy(0, 1, "taunt")] * 6, m(card, 0)], enemy=[killer()], armor=100)
        assert tavern.end_turn(2).counter("undead_attack") == 0 and tavern.board[6].numbers[2] == 6
        assert tavern.end_turn().counter("undead_attack") == 10 * k
        assert tavern.end_turn().counter("undead_attack") == 10 * k


def test_graveyard_skulker():
    for card, k in forms(c.GRAVEYARD_SKULKER):
        tavern = Tavern([card, _UNDEAD], gold=0).activate(0, 1)
        assert len(tavern.board) == 1 and tavern.gold == 2 * k


def test_ossifier():
    for card, k in forms(c.OSSIFIER):
        tavern = Tavern([card], hand=[BLOOD_GEM] * 5).play(0, 0)
        assert tavern.stats[1:] == [(1, 1)] * k
        for _ in range(3):
            while len(tavern.board) > 1:
                tavern.sell(1)
            tavern.play(0, 0)
        assert len(tavern.board) == 1 and len(tavern.end_turn().play(0, 0).board) == 1 + k


def test_saronite_colossus():
    for card, k in forms(c.SARONITE_COLOSSUS):
        assert stats(_overflow(m(card, 1, 99)).after(1))[1] == (1 + 10 * k, 99 + 10 * k)


def test_scaretaker():
    for card, k in forms(c.SCARETAKER):
        tavern = Tavern([card, _UNDEAD], enemy=[killer()]).activate(0, 1)
        assert tavern.gold == 9 and tavern.fight().summoned == [("Skeleton", 1, 1)] * 2 * k


def test_shackled_shade():
    for card, k in forms(c.SHACKLED_SHADE):
        board = [m("Flying Monkey", 0, 1, "taunt"), dummy(0, 1, "taunt"), m(card, 0)]
        assert fight(board, [killer()]).tavern.counter("undead_attack") == 2 * k


def test_thundering_abomination():
    for card, k in forms(c.THUNDERING_ABOMINATION):
        assert Tavern([card], hand=[_UNDEAD, dummy()]).play().play().stats[0] == (4 * k, 8 * k)
        assert _overflow(card).tavern.stats[1] == (10 * k, 14 * k)


def test_wintergrasp_ghoul():
    for card, k in forms(c.WINTERGRASP_GHOUL):
        assert fight([card], [killer()]).tavern.held == {"Tomb Turning": k}


def test_catacomb_crasher():
    for card, k in forms(c.CATACOMB_CRASHER):
        assert _overflow(card).tavern.stats[1:3] == [(6 * k, 12 * k), (2 * k, 50 + 2 * k)]
