from sim.cards.core import BLOOD_GEM
from sim.cards.minions.beasts import LURKING_LEVIATHAN, SEWER_RAT
from sim.cards.minions.retired import MANASABER
from sim.cards.patch_37_2 import beasts as c
from tests.cards.forms import forms
from tests.cards.sandbox import Tavern, dummy, facts, fight, killer, m, stats, wall

_BEAST = dummy(1, 1, "beast")


def test_alleycat():
    for card, k in forms(c.ALLEYCAT):
        assert Tavern(hand=[card]).play().stats == [(k, k)] * 2


def test_young_mukla():
    for card, k in forms(c.YOUNG_MUKLA):
        assert Tavern(hand=[card]).play().held["Tavern Dish Banana"] == 2 * k


def test_flying_monkey():
    for card, k in forms(c.FLYING_MONKEY):
        assert fight([card], [killer()]).tavern.held == {"Tavern Dish Banana": 2 * k}


def test_great_wolf_cub():
    for card, k in forms(c.GREAT_WOLF_CUB):
        assert Tavern(hand=[card]).play().held["Goldrinn's Blessing"] == k


def test_monstrous_macaw():
    for card, k in forms(c.MONSTROUS_MACAW):
        assert fight([card, c.FLYING_MONKEY, SEWER_RAT], [wall(1)]).tavern.held == {"Tavern Dish Banana": 2 * k}


def test_treasure_parrot_37_2():
    for card, k in forms(c.TREASURE_PARROT_37_2):
        tavern = fight([m(card, 20)], [wall(20)]).tavern
        assert tavern.hand == [] and tavern.board[0].numbers[1] == 15
        assert tavern.end_turn(3).held == {"Golden Touch": k}


def test_cunning_chameleon():
    for card, k in forms(c.CUNNING_CHAMELEON):
        tavern = Tavern([card], tier=1, tribes=["undead"], enemy=[killer()]).activate()
        for _ in range(k):
            tavern.choose("BG28_300")
        assert tavern.hand == [] and tavern.gold == 8
        assert tavern.fight().summoned == [("Skeleton", 1, 1)] * 2 * k
        assert tavern.fight().summoned == []


def test_great_direwolf():
    for card, k in forms(c.GREAT_DIREWOLF):
        assert fight([card], [wall(1)]).tavern.held == {"Goldrinn's Blessing": k}


def test_ucha_the_mighty():
    for card, k in forms(c.UCHA_THE_MIGHTY):
        counters = {"tavern_spells_cast": 3, "beast_game_attack": 10}
        assert fight([card], [killer()], counters=counters).summoned == [("Monkey", 10 + 8 * k, 8 * k)]


def test_loti_devilsaur_form():
    for card, k in forms(c.LOTI_DEVILSAUR_FORM):
        tavern = fight([m(card, 40)], [wall(40)]).tavern
        assert tavern.hand == [] and [facts(one).tier for one in tavern.end_turn(3).hand] == [7] * k


def test_ribbiting_magician():
    for card, k in forms(c.RIBBITING_MAGICIAN):
        tavern = fight([*[dummy(0, 1, "taunt")] * 5, m(card, 0)], [killer()]).tavern
        assert (tavern.counter("spell_attack"), tavern.counter("spell_health")) == (k, 2 * k)


def test_elder_moonbeast():
    for card, k in forms(c.ELDER_MOONBEAST):
        tavern = Tavern([card, dummy()], hand=[BLOOD_GEM, BLOOD_GEM, c.ALLEYCAT]).play(0, 0).play(0, 1)
        assert stats(tavern.end_turn().hand) == [(1 + 2 * k, 1 + 2 * k)] and tavern.stats[1] == (2, 2)


def test_goldrinn_the_great_wolf_37_2():
    for card, k in forms(c.GOLDRINN_THE_GREAT_WOLF_37_2):
        assert stats(fight([card], [killer()], hand=[c.ALLEYCAT]).tavern.hand) == [(1 + 5 * k, 1 + 5 * k)]


def test_lurking_leviathan__in_season_15():
    for card, k in forms(LURKING_LEVIATHAN):
        assert Tavern([card], hand=[_BEAST] * 2).play().play().stats[1:] == [(1 + 2 * k, 1), (1 + 4 * k, 1)]


def test_manasaber__in_season_15():
    for card, k in forms(MANASABER):
        cubs = fight([card], [killer()]).after(1)
        assert stats(cubs) == [(0, k)] * 2 and "taunt" in cubs[0].keywords


def test_sewer_rat__in_season_15():
    for card, k in forms(SEWER_RAT):
        turtles = fight([card], [killer()]).after(1)
        assert stats(turtles) == [(2 * k, 3 * k)] and "taunt" in turtles[0].keywords
