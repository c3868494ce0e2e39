from sim.cards.core import BLOOD_GEM
from sim.cards.families import CHROMADRAKES, TAVERN_COIN
from sim.cards.patch_37_2 import dragons as c
from sim.cards.patch_37_2.tavern_spells import ECHOING_ROAR
from tests.cards.forms import forms
from tests.cards.sandbox import Tavern, dummy, facts, fight, ids, killer, m, stats, wall

_DRAGON = dummy(1, 1, "dragon")


def test_emerald_proto_whelp():
    for card, k in forms(c.EMERALD_PROTO_WHELP):
        assert Tavern([card]).end_turn(2).stats == [(2 * k, 5 * k)]


def test_scarlet_survivor_37_2():
    for card, _ in forms(c.SCARLET_SURVIVOR_37_2):
        tavern = Tavern([m(card, 4)], hand=[BLOOD_GEM] * 2)
        assert "divine_shield" not in tavern.play(0, 0).board[0].keywords
        assert "divine_shield" in tavern.play(0, 0).board[0].keywords


def test_scarlet_survivor_37_2__keeps_a_shield_won_in_combat():
    kept = fight([m(c.SCARLET_SURVIVOR_37_2, 4), c.FIRE_FORGED_EVOKER], [killer()]).tavern.board[0]
    assert kept.attack == 4 and "divine_shield" in kept.keywords


def test_future_fighter():
    for card, k in forms(c.FUTURE_FIGHTER):
        waiting = Tavern([card]).end_turn().effects
        tavern = Tavern(shop=[dummy(), "Young Mukla", "Great Wolf Cub", c.REVERBER_DRAKE], gold=20, effects=waiting)
        assert [tavern.buy().gold for _ in range(4)] == [17, 15, 11 + k, 8 + k]


def test_reverber_drake():
    for card, k in forms(c.REVERBER_DRAKE):
        assert Tavern([_DRAGON], hand=[card]).play(0, 0).end_turn().stats[0] == (1 + 3 * k, 1 + 3 * k)


def test_timeless_mount():
    for card, k in forms(c.TIMELESS_MOUNT):
        assert fight([card], [wall(1)]).tavern.held == {"Echoing Roar": k}
        assert fight([m(card, 0)], [killer()]).tavern.held == {"Echoing Roar": k}


def test_twilight_traverser():
    for card, k in forms(c.TWILIGHT_TRAVERSER):
        assert [one in CHROMADRAKES for one in ids(Tavern([card]).end_turn().hand)] == [True] * k


def test_efficient_engineer():
    for card, k in forms(c.EFFICIENT_ENGINEER):
        tavern = Tavern([card, c.EMERALD_PROTO_WHELP]).activate(0, 1)
        assert tavern.stats[1] == (k, 3 + k) and tavern.gold == 9


def test_efficient_engineer__triggers_a_granted_text():
    assert Tavern([c.EFFICIENT_ENGINEER, dummy()], hand=[ECHOING_ROAR]).play(0, 1).activate(0, 1).stats[1] == (4, 4)


def test_ignition_specialist():
    for card, k in forms(c.IGNITION_SPECIALIST):
        assert [facts(one).type for one in Tavern([card]).end_turn().hand] == [facts(TAVERN_COIN).type] * 2 * k


def test_nether_drake():
    for card, k in forms(c.NETHER_DRAKE):
        assert Tavern([card, _DRAGON, dummy()]).end_turn(2).stats[1:] == [(1 + 6 * k, 1 + 6 * k), (1, 1)]


def test_fire_forged_evoker():
    for card, k in forms(c.FIRE_FORGED_EVOKER):
        tavern = Tavern([card, _DRAGON, dummy()], hand=[TAVERN_COIN], enemy=[wall(1)]).play()
        assert stats(tavern.fight().start)[1:] == [(1 + 4 * k, 1 + 4 * k), (1, 1)] and tavern.stats[1] == (1, 1)


def test_scaled_sovereign():
    for card, k in forms(c.SCALED_SOVEREIGN):
        tavern = Tavern([card], hand=[dummy(), _DRAGON]).activate()
        assert not tavern.play().can("activate")
        assert tavern.play().activate().end_turn().stats == [(9 * k, 11 * k), (1, 1), (1 + 2 * k, 1 + 2 * k)]
