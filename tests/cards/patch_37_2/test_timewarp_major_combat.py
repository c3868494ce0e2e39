from sim.cards.patch_37_2 import timewarp_major_combat as c
from sim.cards.timewarp import major_combat as older
from tests.cards.forms import forms
from tests.cards.patch_37_2.timewarp_scenes import BANANA, BLOOD_GEM, BUSKER, COIN, CTHUN, gained
from tests.cards.sandbox import Tavern, dummy, fight, gold, ids, killer, m, stats, wall


def _shielded(card):
    return "divine_shield" in card.keywords


def test_timewarped_bubblebot():
    for card, times in forms(c.TIMEWARPED_BUBBLEBOT):
        battle = fight([dummy(0, 1, "divine_shield", "taunt"), m(card, 0), dummy(0, 1), dummy(0, 1)], [killer()])
        assert list(map(_shielded, battle.start)) == [True, False, True, False]
        assert [step.card for step in battle.seen("shield")].count(dummy().card) == (2 + times) + 1


def test_timewarped_eye_of_gorath():
    for card, times in forms(c.TIMEWARPED_EYE_OF_GORATH):
        assert gained(fight([card], [killer()], deity=m(CTHUN, 20, 30)).start[0]) == (20 * times, 30 * times)


def test_timewarped_cage_gnawer():
    for card, times in forms(c.TIMEWARPED_CAGE_GNAWER):
        tavern = fight([card, dummy(), dummy(1, 1, "beast")], [wall(1 + 4 * times + 1)]).tavern
        assert tavern.stats[1:] == [(1, 1), (1 + times, 1 + times)]


def test_timewarped_collector_37_2():
    for card, _ in forms(c.TIMEWARPED_COLLECTOR_37_2):
        enemy = [dummy(0, 1), wall(1000, "taunt"), dummy(0, 1)]
        for friend, shielded in ((BUSKER, False), (gold(BUSKER), True)):
            battle = fight([card, friend, wall(), wall()], enemy)
            assert _shielded(battle.after(1)[0]) == shielded and len(battle.after(1, theirs=True)) == 1


def test_timewarped_hardlight():
    for card, times in forms(c.TIMEWARPED_HARDLIGHT):
        battle = fight([dummy(1, 1, "divine_shield"), card], [dummy(9, 1)])
        assert gained(battle.end[1]) == (9 * times, 0)


def test_timewarped_mecherel():
    for card, _ in forms(c.TIMEWARPED_MECHEREL):
        battle = fight([card, dummy(1, 1, "divine_shield", "taunt")], [dummy(1, 1000)])
        assert [_shielded(battle.after(attacks)[0]) for attacks in range(3)] == [True, False, True]


def test_timewarped_bronze_gatekeeper():
    tavern = Tavern([dummy(1, 1, "mech")], hand=["Timewarped Bronze Gatekeeper"]).play(0, 0)
    assert tavern.stats == [(2, 21)] and "resilient" in tavern.board[0].keywords


def test_timewarped_amalgadon():
    for card, times in forms(c.TIMEWARPED_AMALGADON):
        battle = fight([card], [killer(), killer(), killer()])
        assert set(battle.start[0].keywords) == {"divine_shield", "taunt", "windfury", "venomous"}
        assert battle.summoned == [("Plant", 1, 1)] * 2 * times


def test_timewarped_nightmare():
    for card, times in forms(c.TIMEWARPED_NIGHTMARE):
        battle = fight([m(card, 1, 1, "taunt"), dummy(0, 1, "undead"), dummy(0, 1)], [killer()])
        assert battle.summoned == [("Timewarped Nightmare", 8 * times, 5 * times)]
        assert fight([card, card], [killer()]).summoned == []


def test_timewarped_replicator():
    for card, times in forms(c.TIMEWARPED_REPLICATOR):
        battle = fight([card], [killer()], hand=[BANANA, COIN, COIN, COIN, COIN])
        assert battle.summoned == [("Timewarped Replicator", 12 * times, 4 * times)] * 2
        assert ids(battle.tavern.hand) == [BANANA]


def test_timewarped_converter():
    for card, times in forms(c.TIMEWARPED_CONVERTER):
        tavern = fight([card], [killer()], deity=CTHUN, counters={"discards": 2}).tavern
        assert gained(tavern.deity) == (12 * times, 12 * times)


def test_timewarped_goldrinn_37_2():
    for card, times in forms(c.TIMEWARPED_GOLDRINN_37_2):
        tavern = fight([card], [killer()], hand=[dummy(1, 1, "beast")]).tavern
        assert stats(tavern.hand) == [(1 + 2 * times, 1 + 2 * times)]


def test_timewarped_phalanx():
    for card, times in forms(c.TIMEWARPED_PHALANX):
        cards = [dummy(0, 1, "beast"), dummy(0, 1), COIN]
        tavern = Tavern([m(card, 1, 1, "taunt")], hand=cards, enemy=[killer()]).play().play().play().end_turn()
        assert tavern.stats[1:] == [(4 * times, 1 + 4 * times), (0, 1)]


def test_timewarped_sergeant():
    for card, times in forms(c.TIMEWARPED_SERGEANT):
        tavern = Tavern([card, dummy()], hand=[BLOOD_GEM, BLOOD_GEM], enemy=[killer()]).play(0, 0).play(0, 1)
        assert stats(tavern.fight().after(1)) == [(2, 2 + 6 * times)]


def test_timewarped_spawn_of_nzoth():
    for card, times in forms(c.TIMEWARPED_SPAWN_OF_NZOTH):
        assert gained(fight([m(card, 10, 20)], [killer()], deity=CTHUN).tavern.deity) == (10 * times, 20 * times)


def _held_after_play_and_fight(card, name):
    tavern = Tavern(hand=[card, dummy(0, 1)], enemy=[killer()]).play().play()
    return [tavern.held[name], tavern.end_turn().held[name]]


def test_timewarped_mount():
    for card, times in forms(c.TIMEWARPED_MOUNT):
        assert _held_after_play_and_fight(card, "Dragonstorm") == [times, 3 * times]


def test_timewarped_sweet_tooth():
    for card, times in forms(c.TIMEWARPED_SWEET_TOOTH):
        assert _held_after_play_and_fight(card, "Corrupted Coin") == [times, 2 * times]


def test_timewarped_thunder_knight():
    for card, times in forms(c.TIMEWARPED_THUNDER_KNIGHT):
        assert _held_after_play_and_fight(card, "Command the Elements") == [times, 2 * times]


def test_timewarped_sabercat():
    for card, times in forms(c.TIMEWARPED_SABERCAT):
        tavern = fight([m("Timewarped Cub", 1, 1, "taunt"), dummy(1, 1, "taunt"), m(card, 0)], [killer()]).tavern
        assert (tavern.counter("spell_attack"), tavern.counter("spell_health")) == (times, 0)


# Older definitions with new numbers


def test_timewarped_caretaker__season_15():
    for card, times in forms(older.TIMEWARPED_CARETAKER):
        assert fight([card, *[wall()] * 4], [killer()]).tavern.counter("undead_attack") == 5 * times - 3


def test_timewarped_lil_quilboar__season_15():
    for card, times in forms(older.TIMEWARPED_LIL_QUILBOAR):
        assert stats(fight([card, dummy(1, 1, "quilboar")], [killer()]).after(1))[1] == (1 + 3 * times, 1 + 3 * times)
