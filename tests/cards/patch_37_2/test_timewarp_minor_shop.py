from sim.cards.patch_37_2 import timewarp_minor_shop as c
from sim.cards.timewarp import minor_shop as older
from tests.cards.forms import forms
from tests.cards.patch_37_2.timewarp_scenes import BANANA, BLOOD_GEM, BUSKER, COIN, gained, is_gifted, offers, tiers
from tests.cards.sandbox import Tavern, dummy, facts, gold, hand, ids, killer, m, names, shop, stats, types

SATELLITE = "BG31_171t"


def test_timewarped_avalanche_caller():
    for card, times in forms(c.TIMEWARPED_AVALANCHE_CALLER):
        tavern = Tavern([card, dummy(3, 5, "resilient")]).activate(0, 1)
        (caller,) = tavern.board
        assert (gained(caller), list(caller.keywords), tavern.gold) == ((3 * times, 5 * times), ["resilient"], 11)


def test_timewarped_clan_trainer():
    for card, times in forms(c.TIMEWARPED_CLAN_TRAINER):
        tavern = Tavern([card, dummy(1, 5), dummy(3, 1), dummy(2, 2)]).activate()
        assert tavern.stats[1:] == [(1 + times, 5 + 5 * times), (3, 1), (2 + 2 * times, 2 + 2 * times)]
        assert tavern.gold == 8


def test_timewarped_devourer_37_2():
    for card, times in forms(c.TIMEWARPED_DEVOURER_37_2):
        tavern = Tavern([card, dummy(3, 4)], gold=0).activate(0, 1)
        assert (list(map(gained, tavern.board)), tavern.gold) == ([(3 * times, 4 * times)], 3 * times)


def test_timewarped_graverobber():
    for card, times in forms(c.TIMEWARPED_GRAVEROBBER):
        for victim in (BUSKER, gold(BUSKER)):
            tavern = Tavern([card, m(victim, 50, 50)], enemy=[killer()]).activate(0, 1)
            printed = facts(victim)
            assert len(tavern.board) == 1
            assert tavern.fight().summoned == [(printed.name, printed.attack, printed.health)] * times
            assert tavern.fight().summoned == []


def test_timewarped_necromancer():
    for card, times in forms(c.TIMEWARPED_NECROMANCER):
        board = [dummy(), dummy(1, 1, "aberration"), dummy(1, 1, "aberration"), card]
        tavern = Tavern(board, hand=[COIN]).activate(3, hand(0))
        assert ["reborn" in one.keywords for one in tavern.board] == [False, True, times == 2, True]
        assert not tavern.hand


def test_timewarped_picky_eater():
    for card, times in forms(c.TIMEWARPED_PICKY_EATER):
        tavern = Tavern([card], shop=[dummy(), dummy(4, 6, "taunt")]).activate(0, shop(1))
        assert gained(tavern.board[0]) == (4 * times, 6 * times) and "taunt" in tavern.board[0].keywords
        assert stats(tavern.shop) == [(1, 1)]


def test_timewarped_reverber_drake():
    for card, times in forms(c.TIMEWARPED_REVERBER_DRAKE):
        tavern = Tavern([card, dummy(), dummy()]).activate(0, 2).end_turn()
        assert gained(tavern.board[0]) == (3 * times, 3 * times)
        assert tavern.stats[1:] == [(1, 1), (1 + 3 * times, 1 + 3 * times)]


def test_timewarped_amalgam_of_the_deep():
    for card, times in forms(c.TIMEWARPED_AMALGAM_OF_THE_DEEP):
        shown = offers(Tavern([card, dummy(1, 1, "demon")], tier=4).activate(0, 1))
        assert len(shown) == times and all("demon" in types(one) for options in shown for one in options)


def test_timewarped_fruit_vendor():
    for card, times in forms(c.TIMEWARPED_FRUIT_VENDOR):
        assert Tavern([card]).activate().held == {"Tavern Dish Banana": 3 * times}


def test_timewarped_holmes():
    for card, times in forms(c.TIMEWARPED_HOLMES):
        right, wrong = (Tavern([card], enemy=[BUSKER], turn=2).activate() for _ in range(2))
        assert ids(right.choose(BUSKER).hand) == [BUSKER] * times
        assert wrong.choose(1 - ids(wrong.options).index(BUSKER)).held == {}


def test_timewarped_morchie():
    for card, times in forms(c.TIMEWARPED_MORCHIE):
        tavern = Tavern([card]).activate()
        shown = [facts(one) for options in offers(tavern) for one in options]
        assert len(shown) == 3 * times and tavern.gold == 6
        assert all(one.name.startswith("Timewarped") and (one.tier, one.cost) == (3, 2) and one.health for one in shown)


def test_timewarped_morchie__does_not_find_herself():
    found = {name for seed in range(60) for name in names(Tavern([c.TIMEWARPED_MORCHIE], seed=seed).activate().options)}
    assert len(found) > 10 and "Timewarped Morchie" not in found


def test_timewarped_mycologist():
    for card, times in forms(c.TIMEWARPED_MYCOLOGIST):
        tavern = Tavern([card]).activate()
        taught = [facts(options[0]).dbf for options in offers(tavern)]
        assert tavern.held == {"Magicfin Apprentice": times} and stats(tavern.hand) == [(1, 1)] * times
        assert [pupil.numbers[0] for pupil in tavern.hand] == taught


def test_timewarped_tipper_37_2():
    for card, times in forms(c.TIMEWARPED_TIPPER_37_2):
        tavern = Tavern([card]).activate()
        assert tavern.gold == 9 and tavern.end_turn().gold == 4 + times


def _cast_any(tavern):
    tavern.game.step(0, next(action for action in tavern.legal if action.kind == "play"))
    offers(tavern)
    return tavern.counter("discards")


def test_timewarped_willbreaker():
    tavern = Tavern([c.TIMEWARPED_WILLBREAKER], shop=[dummy()]).activate()
    assert len(tavern.hand) == 3 and _cast_any(tavern) == 2
    tavern = Tavern([gold(c.TIMEWARPED_WILLBREAKER)], shop=[dummy()]).activate()
    assert len(tavern.hand) == 6 and [_cast_any(tavern), _cast_any(tavern)] == [0, 4]


def test_timewarped_outpourer():
    for card, times in forms(c.TIMEWARPED_OUTPOURER):
        tavern = Tavern([card], hand=[dummy(), dummy(1, 1, "elemental")]).play().play()
        assert tavern.stats[1] == (1, 1) and 3 * times < tavern.board[2].attack <= 1 + 6 * times
        assert tavern.board[2].keywords and tavern.counter("tavern_spells_cast") == times


def test_timewarped_prophet_of_the_boar():
    for card, times in forms(c.TIMEWARPED_PROPHET_OF_THE_BOAR):
        tavern = Tavern([card], hand=[dummy(), dummy(1, 1, "quilboar")]).play().play()
        assert tavern.held == {"Blood Gem": times} and gained(tavern.board[0]) == (times, times)


def test_timewarped_reflector():
    for card, times in forms(c.TIMEWARPED_REFLECTOR):
        tavern = Tavern([dummy(), dummy(), dummy(), card], hand=[BANANA, BLOOD_GEM]).play(0, 2).play(0, 2)
        assert tavern.stats[:3] == [(1, 1), (1 + 2 * times, 1 + 2 * times), (4, 4)]


def test_timewarped_rot():
    for card, times in forms(c.TIMEWARPED_ROT):
        tavern = Tavern([card, dummy()], hand=[BLOOD_GEM] * 5).play(0, 1)
        assert "Growing Ooze" not in tavern.held
        assert tavern.play(0, 0).play(0, 0).play(0, 0).held["Growing Ooze"] == 2 * times
        assert tavern.end_turn().play(0, 0).held["Growing Ooze"] == 3 * times


def test_timewarped_cutlassier():
    for card, times in forms(c.TIMEWARPED_CUTLASSIER):
        tavern = Tavern([m(card, numbers=(15, 5 * times, 5 * times, 2))], shop=[dummy()] * 3)
        assert [tavern.buy().counter("spell_attack") for _ in range(3)] == [0, 5 * times, 5 * times]
        assert tavern.counter("spell_health") == 5 * times


def test_timewarped_muscle_o_tron():
    for card, times in forms(c.TIMEWARPED_MUSCLE_O_TRON):
        magnet = m(SATELLITE, 1, 1, memory={"no_triple": 1})
        tavern = Tavern([m(card, 4, 4), dummy(1, 1, "mech")], hand=[magnet] * 5).play(0, 1)
        done = 7 * (1 + times)
        assert [tavern.play(0, 0).stats[0] for _ in range(4)] == [(5, 5), (6, 6), (done, done), (done + 1, done + 1)]


def test_timewarped_recyclebot():
    for card, times in forms(c.TIMEWARPED_RECYCLEBOT):
        tavern = Tavern([m(card, 30, 40, "windfury"), dummy(1, 1, "mech")]).sell()
        assert tavern.held == {"Satellite": times}
        assert tavern.play(0, 0).stats == [(31, 41)] and "windfury" in tavern.board[0].keywords


def test_timewarped_sr_scout():
    for card, times in forms(c.TIMEWARPED_SR_SCOUT):
        for turns, tier in ((0, 2), (1, 3), (5, 6)):
            shown = [one for options in offers(Tavern([card], turn=10).end_turn(turns).sell()) for one in options]
            assert len(shown) == 3 * times and tiers(shown) == {tier} and all(map(is_gifted, shown))


def test_timewarped_duke():
    for card, times in forms(c.TIMEWARPED_DUKE):
        tavern = Tavern([c.TIMEWARPED_NECROMANCER], hand=[card, COIN, COIN]).activate(0, hand(1))
        assert gained(tavern.end_turn().activate(0, hand(1)).hand[0]) == (8 * times, 8 * times)


def test_timewarped_tumor():
    for card, times in forms(c.TIMEWARPED_TUMOR):
        tumor = Tavern([c.TIMEWARPED_NECROMANCER, card], hand=[dummy(3, 4, "taunt")]).activate(0, hand(0)).board[1]
        assert gained(tumor) == (3 * times, 4 * times) and "taunt" in tumor.keywords


def test_timewarped_sensei_37_2():
    for card, times in forms(c.TIMEWARPED_SENSEI_37_2):
        tavern = Tavern([dummy(1, 1, "mech"), card, dummy(), dummy(1, 1, "mech")], counters={"spell_attack": 1})
        left, _, *others = tavern.end_turn().stats
        assert (left, others) == ((1 + 5 * times, 1 + 8 * times), [(1, 1), (1, 1)])


def test_timewarped_traverser():
    for card, times in forms(c.TIMEWARPED_TRAVERSER):
        tavern = Tavern([card]).end_turn()
        assert sum("Chromadrake" in name for name in names(tavern.hand)) == times == tavern.counter("battlecries")


def test_timewarped_lubber_37_2():
    for card, times in forms(c.TIMEWARPED_LUBBER_37_2):
        tavern = Tavern([card, dummy()], hand=[BANANA], tier=3).play(0, 1).refresh()
        assert tavern.stats[1] == (3 + 2 * times, 3 + 2 * times)
        assert sum(not facts(one).health for one in tavern.shop) == 1 + times


# Older definitions with new numbers


def test_timewarped_rewinder__season_15():
    for card, times in forms(older.TIMEWARPED_REWINDER):
        tavern = Tavern([card], shop=[m(COIN, costs_health=True)])
        assert tavern.health == tavern.buy().health and gained(tavern.board[0]) == (0, 2 * times)


def test_timewarped_whelp_smuggler__season_15():
    for card, times in forms(older.TIMEWARPED_WHELP_SMUGGLER):
        assert Tavern([card, dummy()], hand=[BLOOD_GEM]).play(0, 1).stats[1] == (2, 2 + 3 * times)
