from sim.cards.core import BLOOD_GEM
from sim.cards.families import TAVERN_COIN
from sim.cards.minions.demons import DEVILISH_DISTRACTOR, FELFIRE_CONJURER
from sim.cards.patch_37_2 import demons as c
from tests.cards.forms import forms
from tests.cards.sandbox import Tavern, dummy, facts, fight, killer, m, stats

_DEMON = dummy(1, 1, "demon")


def test_hardy_felhound():
    assert stats(fight([m("Hardy Felhound", 0)], [dummy(5, 5)]).after(1)) == [(0, 1)]


def test_imp_erial():
    for card, k in forms(c.IMP_ERIAL):
        tavern = fight([m(card, 0, 3)], [dummy(1, 5)], tier=3).tavern
        assert tavern.hand == [] and tavern.board[0].numbers[1] == 2
        got = [facts(one) for one in tavern.end_turn(3).hand]
        assert [one.is_golden and "demon" in one.tribes for one in got] == [True] * k


def test_pain_promoter():
    for card, k in forms(c.PAIN_PROMOTER):
        tavern = Tavern([c.DREAM_INQUISITOR], hand=[TAVERN_COIN, TAVERN_COIN, card]).play().play()
        assert stats(tavern.hand) == [(8 * k, 7 * k)]


def test_shadowdancer():
    for card, k in forms(c.SHADOWDANCER):
        assert fight([card], [killer()]).tavern.held == {"Staff of Enrichment": k}


def test_dream_inquisitor():
    for card, k in forms(c.DREAM_INQUISITOR):
        tavern = Tavern([card, _DEMON, dummy()], hand=[TAVERN_COIN, BLOOD_GEM], health=30).play().play(0, 0)
        assert tavern.health == 30 - k and tavern.stats[1:] == [(1 + k, 1 + k), (1, 1)]


def test_nonchalant_napper():
    for card, k in forms(c.NONCHALANT_NAPPER):
        tavern = fight([m(card, 0, 2)], [dummy(2, 5)]).tavern
        assert [facts(one).type for one in tavern.hand] == [facts(TAVERN_COIN).type] * 2 * k


def test_void_pup_trainer():
    for card, k in forms(c.VOID_PUP_TRAINER):
        tavern = Tavern(hand=[card], shop=[c.IMP_ERIAL, c.SHADOWDANCER]).play()
        assert stats(tavern.shop) == [(4 + 3 * k, 6 + 3 * k), (4, 3)]


def test_batty_terrorguard():
    for card, k in forms(c.BATTY_TERRORGUARD):
        tavern = Tavern([card, _DEMON], hand=[TAVERN_COIN], shop=[dummy(3, 4)]).play()
        assert tavern.shop == [] and tavern.stats == [(6 * k, 2 * k), (1 + 3 * k, 1 + 4 * k)]


def test_tichondrius_37_2():
    for card, k in forms(c.TICHONDRIUS_37_2):
        tavern = Tavern([card, c.DREAM_INQUISITOR, _DEMON], hand=[TAVERN_COIN] * 2).play()
        assert tavern.stats[2] == (2 + 2 * k, 2 + 2 * k)
        assert tavern.end_turn().play().stats[2] == (3 + 6 * k, 3 + 6 * k)


def test_devilish_distractor__in_season_15():
    for card, k in forms(DEVILISH_DISTRACTOR):
        assert stats(Tavern([card], hand=[BLOOD_GEM], shop=[dummy()]).play(0, 0).shop) == [(1 + k, 1 + k)]


def test_felfire_conjurer__in_season_15():
    for card, k in forms(FELFIRE_CONJURER):
        tavern = Tavern([card]).end_turn()
        assert (tavern.counter("spell_attack"), tavern.counter("spell_health")) == (k, k)
