from sim.cards.deities import CTHUN, NZOTH_DEITY, YSHAARJ_37_2
from sim.cards.heroes.discovery import SYLVANAS
from sim.cards.patch_37_2.aberrations import TAINTED_TORMENTOR
from tests.cards.forms import forms
from tests.cards.sandbox import Tavern, dummy, fight, killer, m, names, wall

_MARTYR = dummy(0, 1, "aberration", "taunt")
_FOLLOWER = dummy(0, 1, "aberration")
_HIDDEN = wall(1, "stealth")


def test_cthun__awakens_where_the_last_aberration_died():
    battle = fight([_HIDDEN, *[_MARTYR] * 4, _HIDDEN], [killer()], deity=CTHUN)
    awake = next(board for board in map(battle.after, range(9)) if "C'Thun" in names(board))
    assert names(awake) == ["Blood Golem", "C'Thun", "Blood Golem"]


def test_cthun__splits_what_its_summoning_gave_it():
    battle = fight([*[_MARTYR] * 4, m(TAINTED_TORMENTOR, 0, 1)], [killer()], deity=CTHUN)
    assert [tuple(step.values) for step in battle.seen("buff")] == [(3, 0), (4, 1)]


def test_yshaarj_37_2():
    for card, k in forms(YSHAARJ_37_2):
        battle = fight([dummy(0, 7, "aberration")] * 4, [killer()], deity=card)
        assert battle.summoned == [("Y'Shaarj", k, k)] + [("Blood Golem", 0, 7)] * 2 * k
        assert fight([_FOLLOWER] * 3, [killer()], deity=card).summoned == []


def test_sylvanas_does_not_find_a_fallen_nzoth():
    tavern = Tavern([m("N'Zoth", 1, 1), "Young Mukla"], enemy=[killer()], powers=[SYLVANAS], turn=3).end_turn()
    assert names(tavern.power().options) == ["Young Mukla"]


def test_nzoth_deity():
    for card, _ in forms(NZOTH_DEITY):
        for followers, awakenings in ((2, 0), (3, 1), (5, 1), (6, 2)):
            battle = fight([_FOLLOWER] * followers, [killer()], deity=m(card, 0, 9))
            assert battle.summoned == [("N'Zoth", 0, 9)] * awakenings


def test_nzoth_deity__has_taunt():
    assert "taunt" in fight([_FOLLOWER] * 3, [killer()], deity=m(NZOTH_DEITY, 0, 9)).after(3)[0].keywords


def test_nzoth_deity__stays_one_while_it_lives():
    titan = m(NZOTH_DEITY, 0, 10**6, "stealth")
    assert len(fight([_FOLLOWER] * 7, [killer()], deity=titan).summoned) == 1


def test_nzoth_deity__returns_once_however_often_its_deathrattle_triggers():
    titus = m("BG25_354", 0, 1, "stealth")
    assert len(fight([*[_FOLLOWER] * 6, titus], [killer()], deity=m(NZOTH_DEITY, 0, 9)).summoned) == 2


def test_nzoth_deity__starts_each_fight_afresh():
    titan = m(NZOTH_DEITY, 0, 9)
    tavern = fight([_FOLLOWER] * 4, [killer()], deity=titan).tavern
    assert tavern.deity.memory == fight([], [], deity=titan).tavern.deity.memory
    assert len(tavern.fight().summoned) == 1
