"""The order of events and the places of summons in a fight, as docs/rules.md has them."""

import pytest

import sim
from sim import Scene
from tests.cards.sandbox import Tavern, dummy, fight, ids, killer, m, names, side, stats, wall

ALAKIR, ONYXIA, VANNDAR, WINGMEN = "TB_BaconShop_HP_086", "BG22_HERO_305p", "BG22_HERO_003p", "TB_BaconShop_HP_069"
BEETLE_BAND, EVIL_EXPERIMENT, SOUL_FERMENTER = "BG32_MagicItem_860", "BG36_MagicItem_416", "BG35_MagicItem_732"
BOOM_IN_A_BOX = "BG36_620"  # Start of Combat: Deal 3 damage to all other minions.
BUSKER = "BG26_135"
CTHUN, DRIFTING_SACRIFICE = "BGFYM_000", "BG36_113"
DOPPELGANGER = "BG36_MidGameEffect_000t90"
SCARLET_SURVIVOR, ROARING_RECRUITER = "BG35_814", "BG29_816"
BOOM = m(BOOM_IN_A_BOX, 0, 1000)
ABERRATION = dummy(1, 1, "aberration")


def steps(us, them, seed=0):
    return sim.watch(Scene(us=us, them=them, turn=7), seed).steps


def attackers(us, them, seed=0):
    return [(step.seat, step.card) for step in steps(us, them, seed) if step.kind == "attack"]


def leaders(us, them):
    return {attackers(us, them, seed)[0][0] for seed in range(20)}


def opening(us, them, seed=0):
    return next(tuple(map(stats, step.boards)) for step in steps(us, them, seed) if step.boards)


@pytest.mark.parametrize("seed", range(8))
def test_wingmen_attack_after_other_powers_and_their_summons(seed):
    illidan = side([dummy(1, 9)], powers=[WINGMEN])
    assert opening(illidan, side([wall(9)], powers=[ALAKIR]), seed)[1] == [(0, 9)]
    assert sorted(opening(illidan, side([wall(9)], powers=[VANNDAR]), seed)[1]) == [(0, 6), (0, 9)]


def test_a_minion_with_windfury_attacks_twice_when_it_attacks_immediately():
    illidan = side([dummy(1, 9, "windfury"), dummy(2, 9)], powers=[WINGMEN])
    assert opening(illidan, side([wall(100)]))[1] == [(0, 100 - 3 - 3 - 4)]


def test_a_minion_loses_its_turn_while_every_enemy_has_stealth():
    us = side([dummy(1, 9), m(BUSKER, 1, 9)])
    assert attackers(us, side([dummy(1, 9, "stealth")]))[1] == (0, BUSKER)


def test_whenever_a_minion_attacks_comes_before_its_rally():
    hyena, gnawer = m("BG36_210", 5, 50), m("BG36_211", 1, 50)
    assert stats(fight([hyena, gnawer], [wall()]).after(1)) == [(7, 51), (2, 1), (3, 51)]


def test_soul_fermenter_and_doppelganger_have_no_bearing_on_the_first_attack():
    assert leaders(side([dummy(1, 9)] * 5, trinkets=[SOUL_FERMENTER]), side([dummy(1, 9)] * 4)) == {0}
    assert leaders(side([m(BUSKER, attached=[DOPPELGANGER])]), side([dummy(1, 9)] * 2)) == {1}


def test_soul_fermenter_does_not_wait_for_reborn():
    us = [dummy(2, 2), dummy(3, 3), dummy(4, 4, "reborn")]
    assert stats(fight(us, [wall()], trinkets=[SOUL_FERMENTER]).start)[:3] == stats(us)


def test_an_exact_copy_of_a_damaged_minion_is_damaged():
    us = side([m(BUSKER, 1, 9, attached=[DOPPELGANGER])])
    assert {tuple(opening(us, side([BOOM]), seed)[0]) for seed in range(10)} == {((1, 6), (1, 6))}


def test_beetle_bands_beetle_comes_at_the_left_end():
    battle = fight([m(BUSKER, 1, 9), *[dummy()] * 5], [BOOM], trinkets=[BEETLE_BAND])
    assert names(battle.start) == ["Beetle", "Southsea Busker"]


def test_onyxias_whelp_takes_the_dead_minions_place_and_attacks_before_reborn():
    battle = fight([dummy(), dummy(), dummy(), dummy(1, 1, "reborn"), m(BUSKER, 1, 9)], [BOOM], powers=[ONYXIA])
    order = [step.kind for step in battle.steps if step.kind in ("summon", "attack")]
    assert order[:3] == ["summon", "attack", "summon"]
    assert names(battle.start)[::2] == ["Onyxian Whelp", "Southsea Busker"]


def test_onyxias_whelp_attacks_before_the_deity_awakens():
    us = side([ABERRATION] * 4, powers=[ONYXIA], deity=m(CTHUN, 10, 10))
    assert opening(us, side([BOOM]))[1] == [(0, 999)]


def test_a_deity_awakens_to_the_right_of_the_living_only():
    us = [*[ABERRATION] * 3, m(BUSKER, 1, 9), m("BG36_098", 1, 1, "reborn")]
    assert ids(fight(us, [BOOM], deity=CTHUN).start) == [BUSKER, CTHUN, "BG36_098"]


def test_what_your_deity_is_given_reaches_the_awakened_one_too():
    battle = fight([*[ABERRATION] * 4, m(DRIFTING_SACRIFICE, 1, 9)], [m(BOOM_IN_A_BOX, 100, 1000)], deity=CTHUN)
    assert stats(battle.after(1))[-1] == (3, 2)


def test_a_reborn_deity_keeps_the_deitys_attack():
    battle = fight([ABERRATION] * 4, [m(BOOM_IN_A_BOX, 100, 1000)], deity=m(CTHUN, 10, 10), trinkets=[EVIL_EXPERIMENT])
    assert battle.summoned == [("C'Thun", 10, 10), ("C'Thun", 10, 1)]


def test_a_scarlet_survivor_that_starts_past_its_goal_gains_one_shield():
    survivor = sim.Card(card=SCARLET_SURVIVOR, attack=9, health=50, keywords=())
    battle = fight([survivor, m(ROARING_RECRUITER, 0, 500)], [dummy(1, 200)])
    assert [step.card for step in battle.seen("shield")] == [SCARLET_SURVIVOR]


def test_diremuck_forager_waits_for_a_murloc_to_reach_the_hand():
    tad, funeral_wreath = m("BG22_202", 1, 1, "reborn", "taunt"), "BG36_MagicItem_217"
    battle = fight([tad, m("BG27_556", 0, 9)], [killer(1)], trinkets=[funeral_wreath])
    assert battle.summoned[:2] == [("Tad", 2, 1), ("Tad", 2, 2)]


def test_auras_follow_a_summon_that_waited_for_space():
    dire_wolf_alpha = m("EX1_162", 2, 9)
    assert opening(side([dire_wolf_alpha], powers=[VANNDAR]), side([wall()]))[0] == [(3, 9), (3, 9)]


def test_replica_cathedral_repeats_a_spell_that_a_minion_has_you_cast():
    arcanist = m("BG36_245", 2, 4)  # Start of Combat: Cast Shiny Ring twice.
    assert stats(Tavern([arcanist], enemy=[wall()], trinkets=["BG30_MagicItem_434"]).fight().start) == [(5, 7)]
