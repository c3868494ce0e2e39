from sim.cards.patch_37_2 import neutrals
from tests.cards.forms import forms
from tests.cards.sandbox import Tavern, dummy, facts, fight, gold, ids, killer, m, stats, types, wall

COIN = "BG28_810"
JUNK_JOUSTER = "BG34_175"  # 5/5 Mech
MANASABER = "BG26_800"  # Deathrattle: summon two Cubs


def test_patron_gatherer():
    for gatherer, times in forms(neutrals.PATRON_GATHERER):
        tavern = Tavern([m(gatherer, 1, 1), *[dummy()] * 4], hand=[dummy()] * 3)
        assert tavern.play().stats == [(1, 1)] * 6
        assert tavern.play().stats == [(1 + 2 * times, 1 + times)] * 7
        assert tavern.sell(6).play().stats == [(1 + 2 * times, 1 + times)] * 6 + [(1, 1)]


def test_patron_gatherer__fills_the_warband_itself_and_only_once():
    tavern = Tavern([dummy()] * 6, hand=[neutrals.PATRON_GATHERER, dummy()]).play()
    assert tavern.stats[0] == (3, 2) and tavern.sell(1).play().stats[0] == (3, 2)


def test_patron_gatherer__in_combat():
    tavern = fight([MANASABER, neutrals.PATRON_GATHERER, *[dummy()] * 4], [killer()]).tavern
    assert tavern.stats[2:] == [(3, 2)] * 4 == tavern.end_turn().stats[2:]


def test_free_travel_winner():
    for winner, times in forms(neutrals.FREE_TRAVEL_WINNER):
        tavern = Tavern([m(winner, 2, 2, "reborn")], enemy=[dummy(2, 1)], hand=["BG28_897"])
        assert tavern.end_turn().held == {"Tavern Dish Banana": 1}
        assert tavern.play(0, 0).end_turn().held == {"Triple Reward": times}
        assert tavern.end_turn().held == {"Triple Reward": times} and len(tavern.board) == 1


def test_obsessive_artisan():
    for artisan, times in forms(neutrals.OBSESSIVE_ARTISAN):
        tavern = Tavern([artisan], shop=[COIN] * 6).buy().buy().buy().buy()
        assert tavern.choice is None
        tavern.buy()
        for _ in range(times):
            tavern.choose()
        assert [facts(card).tier for card in tavern.hand[5:]] == [4] * times and tavern.buy().choice is None


def test_intrepid_botanist_37_2():
    for botanist, times in forms(neutrals.INTREPID_BOTANIST_37_2):
        taverns = [Tavern(hand=[botanist]).play(option=option) for option in (0, 1)]
        bonuses = [(tavern.counter("spell_attack"), tavern.counter("spell_health")) for tavern in taverns]
        assert bonuses == [(2 * times, 0), (0, 2 * times)]


def test_reef_explorer():
    for explorer, times in forms(neutrals.REEF_EXPLORER):
        board = [dummy(1, 1, "beast", "demon"), dummy(1, 1, "mech", "murloc")]
        tavern = Tavern(board, hand=[explorer], tribes=["beast", "demon", "mech", "murloc", "pirate"], tier=4).play()
        for _ in range(times):
            assert ["pirate" in types(card) for card in tavern.options] == [True] * 3
            tavern.choose()
        assert tavern.choice is None


def test_sindorei_straight_shot_37_2():
    for archer, _ in forms(neutrals.SINDOREI_STRAIGHT_SHOT_37_2):
        target = wall(100, "taunt", "divine_shield", "reborn", "venomous", "windfury", "resilient")
        [hit] = fight([m(archer, 10, 10), wall()], [target]).after(1, theirs=True)
        assert (hit.health, hit.keywords) == (90, ())


def test_temple_keeper():
    for keeper, times in forms(neutrals.TEMPLE_KEEPER):
        tavern = Tavern([keeper, dummy()]).activate(0, 1)
        assert len(tavern.board[1].keywords) == 2 * times and tavern.end_turn().board[1].keywords == ()


def test_eclectic_musician():
    for musician, times in forms(neutrals.ECLECTIC_MUSICIAN):
        tavern = Tavern([dummy(1, 1, "beast"), dummy(1, 1, "mech"), m(musician, 1, 1)])
        assert tavern.end_turn().stats == [(1 + 3 * times, 1 + 3 * times)] * 2 + [(1, 1)]
        assert tavern.end_turn().stats[0] == (1 + 9 * times, 1 + 9 * times)


def test_hog_watcher():
    for watcher, times in forms(neutrals.HOG_WATCHER):
        assert ids(Tavern(hand=[watcher]).play().hand).count("BG20_GEM_DivineShield") == times


def test_kangors_apprentice():
    for apprentice, times in forms(neutrals.KANGORS_APPRENTICE):
        mechs = [m(JUNK_JOUSTER, 9, 9, "taunt"), m(gold(JUNK_JOUSTER), 1, 1, "taunt")]
        assert sorted(fight([*mechs, apprentice], [killer()]).summoned) == [
            ("Junk Jouster", 5, 5),
            ("Junk Jouster", 10, 10),
        ]
        board = [*[m(gold(JUNK_JOUSTER), 1, 1, "taunt")] * 5, dummy(1, 1, "taunt"), m(apprentice, 0, 1)]
        assert len(fight(board, [killer()]).summoned) == 2 * times


def test_mantid_queen():
    for queen, times in forms(neutrals.MANTID_QUEEN):
        battle = fight([m(queen, 1, 1), dummy(1, 1, "beast"), dummy(1, 1, "mech"), dummy(1, 1, "mech")], [wall()])
        assert stats(battle.start)[0] == (1 + 10 * times, 1 + 10 * times)
        assert len(battle.start[0].keywords) == 1 + 2 * times
