from sim.cards.core import BLOOD_GEM
from sim.cards.deities import CTHUN
from sim.cards.minions.aberrations import BRAIN_ROTTER, HARBINGER_APHLASS
from sim.cards.patch_37_2 import aberrations as c
from tests.cards.forms import forms
from tests.cards.sandbox import Tavern, dummy, fight, hand, killer, m, names, stats, wall

_MARTYR = dummy(0, 1, "taunt")


def deity(tavern):
    return tavern.deity.attack, tavern.deity.health


def test_growing_ooze():
    for card, k in forms(c.GROWING_OOZE):
        tavern = Tavern([c.FACELESS_NECROMANCER] * 2, hand=[card] * 2, deity=CTHUN).activate(0, hand(0))
        assert tavern.stats == [(5 + 2 * k, 1 + k)] * 2 and deity(tavern) == (1 + 2 * k, 1 + k)
        assert deity(tavern.activate(1, hand(0))) == (1 + 6 * k, 1 + 3 * k)


def test_growing_ooze__makes_no_triple():
    assert Tavern(hand=[c.GROWING_OOZE] * 3).refresh().held == {"Growing Ooze": 3}


def test_zoatroid_37_2():
    for card, k in forms(c.ZOATROID_37_2):
        tavern = Tavern([card]).sell()
        assert tavern.held == {"Tentacle": k} and stats(tavern.hand) == [(1, 1)] * k
        assert "taunt" not in tavern.hand[0].keywords


def test_wandering_willbreaker_37_2():
    for card, k in forms(c.WANDERING_WILLBREAKER_37_2):
        tavern = Tavern([card, dummy()], shop=[dummy()]).sell()
        assert len(tavern.hand) == 2 * k
        for _ in range(k):
            move = next(move for move in tavern.legal if move.kind == "play" and move.index == 0)
            tavern.play(0, move.target, option=move.option)
            if tavern.choice:
                tavern.choose()
        assert tavern.counter("discards") == k


def test_wandering_willbreaker_37_2__reads_its_count():
    assert len(Tavern([m(c.WANDERING_WILLBREAKER_37_2, numbers=(3,))]).sell().hand) == 3


def test_underrot_spawn_37_2():
    for card, k in forms(c.UNDERROT_SPAWN_37_2):
        assert stats(fight([card], [killer()]).after(1)) == [(1 + k, 1)] * k


def test_drifting_sacrifice_37_2():
    for card, k in forms(c.DRIFTING_SACRIFICE_37_2):
        battle = fight([card], [killer()], deity=CTHUN)
        assert deity(battle.tavern) == (1 + 4 * k, 1 + 2 * k) and "taunt" in battle.start[0].keywords


def test_erupting_eyestalk():
    for card, k in forms(c.ERUPTING_EYESTALK):
        tavern = Tavern([card], hand=[dummy(1, 1, "aberration"), dummy()], deity=CTHUN).play().play()
        assert tavern.stats[0] == (3 * k, 7 * k) and deity(tavern) == (1 + 2 * k, 1 + k)


def test_faceless_necromancer():
    for card, k in forms(c.FACELESS_NECROMANCER):
        tavern = Tavern([dummy(), *[dummy(1, 1, "aberration")] * 2, card], hand=[BLOOD_GEM]).activate(3, hand(0))
        assert ["reborn" in one.keywords for one in tavern.board] == [False, True, k == 2, True]
        assert tavern.counter("discards") == 1 and "reborn" not in tavern.end_turn().board[1].keywords


def test_sickly_ooze():
    for card, k in forms(c.SICKLY_OOZE):
        assert fight([card], [wall(1)]).tavern.held == {"Growing Ooze": k}


def test_underrot_infestor():
    for card, k in forms(c.UNDERROT_INFESTOR):
        assert fight([m(card, 20)], [killer()]).summoned == [("Tentacle", 21, 1)] * 2 * k


def test_vindictive_preacher():
    for card, k in forms(c.VINDICTIVE_PREACHER):
        battle = fight([*[_MARTYR] * 5, m(card, 0)], [killer()], deity=CTHUN)
        assert deity(battle.tavern) == (1 + 7 * k, 1 + 7 * k)


def test_ominous_ooze():
    for card, k in forms(c.OMINOUS_OOZE):
        tavern = Tavern(hand=[card], enemy=[killer()]).play()
        assert tavern.held["Growing Ooze"] == k and tavern.end_turn().held["Growing Ooze"] == 2 * k


def test_shambling_shadowfiend():
    for card, k in forms(c.SHAMBLING_SHADOWFIEND):
        cards = [dummy(size) for size in range(1, 6)]
        tavern = Tavern([card], hand=cards, gold=0).activate(0, hand(2))
        assert stats(tavern.hand) == [(1, 1), (5, 1)] and tavern.gold == 3 * k and tavern.counter("discards") == 3
        assert Tavern([card], hand=cards, gold=0).activate(0, hand(0)).gold == 2 * k


def test_tainted_tormentor():
    for card, k in forms(c.TAINTED_TORMENTOR):
        tavern = Tavern([card], hand=[dummy(1, 1, "aberration"), dummy()], counters={"discards": 2}).play().play()
        assert tavern.stats[1:] == [(1 + 9 * k, 1), (1, 1)]


def test_merciless_warden():
    for card, k in forms(c.MERCILESS_WARDEN):
        battle = fight([*[dummy(1, 1, "taunt")] * 4, m(card, 7)], [dummy(9, 500, "taunt"), wall(1000)])
        assert names(battle.after(4)) == ["Merciless Warden"]
        assert battle.after(3, theirs=True)[1].health == 1000
        assert battle.after(4, theirs=True)[1].health == 1000 - 7 * k


def test_harbinger_aphlass__in_season_15():
    for card, k in forms(HARBINGER_APHLASS):
        tavern = Tavern([card, BRAIN_ROTTER, BRAIN_ROTTER], hand=[BLOOD_GEM] * 2, deity=CTHUN)
        assert deity(tavern.activate(1, hand(0)).activate(2, hand(0))) == (5 + 3 * k, 5 + 3 * k)
