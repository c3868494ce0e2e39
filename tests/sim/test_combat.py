import pytest

import sim
from sim import Scene
from tests.cards.sandbox import Tavern, dummy, killer, m, side, stats, wall

BONEHEAD = "BG28_300"  # Deathrattle: Summon two 1/1 Skeletons.
BUSKER = "BG26_135"
CORD_PULLER, MICROBOT = "BG29_611", "BG_BOT_312t"
FLIGHTY_SCOUT = "BG32_330"
STITCHED_SALVAGER = "BG31_999"
TITUS = "BG25_354"  # Tier 5


def scene(us, them, **fields):
    return Scene(us=us if isinstance(us, sim.Side) else side(us), them=side(them), **fields)


def attacks(us, them, rules=None, seed=0):
    return [step for step in sim.watch(scene(us, them), seed, rules).steps if step.kind == "attack"]


def boards(us, them, rules=None):
    return [tuple(map(stats, step.boards)) for step in sim.watch(scene(us, them), 0, rules).steps if step.boards]


def test_the_larger_side_attacks_first_and_a_tie_is_a_coin():
    assert {attacks([dummy(), dummy()], [dummy()], seed=seed)[0].seat for seed in range(20)} == {0}
    assert {attacks([dummy()], [dummy()], seed=seed)[0].seat for seed in range(20)} == {0, 1}


def leaders(us, rules=None):
    return {attacks(us, [dummy()], rules, seed)[0].seat for seed in range(20)}


def test_start_of_combat_summons_and_kills_count_towards_the_first_attack():
    assert leaders(side(powers=[m("TB_BaconShop_HP_103", used=True)])) == {0, 1}
    assert leaders(side([dummy()], powers=[m("TB_BaconShop_HP_103", used=True)])) == {0}
    assert leaders(side([dummy()], hand=[FLIGHTY_SCOUT])) == {0}
    assert leaders([dummy(), STITCHED_SALVAGER]) == {0, 1}


def test_before_patch_33_6_only_a_powers_summons_counted(patched_rules):
    rules = patched_rules("[settings]\nrecount_only_power_summons = true")
    assert leaders(side([dummy()], powers=[m("TB_BaconShop_HP_103", used=True)]), rules=rules) == {0}
    assert leaders(side([dummy()], hand=[FLIGHTY_SCOUT]), rules=rules) == {0, 1}
    assert leaders([dummy(), STITCHED_SALVAGER], rules=rules) == {0}


def test_a_reborn_minion_keeps_its_maximum_health():
    paradox = m("BG36_360t9", 10, 2, "reborn")  # Deathrattle: Summon a Golem with this minion's maximum stats.
    assert sim.odds(scene([paradox], [dummy(1, 60)]), runs=50).win == 1


def test_a_minion_does_not_hear_its_own_reborn():
    assert boards([m("BG36_514", 8, 8, "reborn")], [killer()])[1][0] == [(8, 1)]


def test_a_minion_that_its_own_side_destroys_has_no_killer():
    assert boards(["BG23_318", m(STITCHED_SALVAGER, 20, 20)], [wall()])[0][0] == [(20, 20)]


def test_three_unknown_cards_are_no_triple():
    strangers = [sim.Card(card=f"BG99_00{n}", attack=1, health=1) for n in range(3)]
    assert len(Tavern(strangers).refresh().board) == 3


def test_attackers_go_left_to_right_and_skip_those_without_attack():
    theirs = [board for _, board in boards([dummy(1, 9), wall(9), dummy(10, 9)], [wall(30)])]
    assert theirs[:5] == [[(0, 30)], [(0, 29)], [(0, 19)], [(0, 18)], [(0, 8)]]


def test_taunt_is_attacked_first_and_stealth_not_at_all():
    theirs = [wall(1), wall(2, "taunt"), wall(3, "taunt", "stealth")]
    assert boards([dummy(5, 5)] * 4, theirs)[1][1] == [(0, 1), (0, 3)]


def test_divine_shield_takes_one_hit_and_spares_venom():
    steps = boards([dummy(1, 9, "venomous"), wall()], [wall(50, "divine_shield", "taunt")])
    assert [theirs for _, theirs in steps] == [[(0, 50)], [(0, 50)], []]


def test_venomous_kills_once_and_poisonous_always():
    assert sim.odds(scene([dummy(1, 9, "venomous")], [dummy(1, 50), dummy(1, 50)])).loss == 1
    assert sim.odds(scene([dummy(1, 9, "poisonous")], [dummy(1, 50), dummy(1, 50)])).win == 1


def test_windfury_attacks_twice():
    assert [step.seat for step in attacks([dummy(1, 9, "windfury"), wall()], [dummy(1, 9)])[:3]] == [0, 0, 1]


def test_reborn_comes_after_the_deathrattle_with_printed_attack_and_one_health():
    assert boards([m(BONEHEAD, 9, 9, "reborn")], [killer()])[1][0] == [(1, 1), (1, 1), (1, 1)]
    summoned = [
        step.card for step in sim.watch(scene([m(BONEHEAD, 9, 9, "reborn")], [killer()])).steps if step.kind == "summon"
    ]
    assert summoned[2] == BONEHEAD


def test_summons_beyond_seven_are_lost():
    assert len(boards([m(BONEHEAD, 1, 1, "taunt"), *[wall()] * 6], [killer()])[1][0]) == 7


def test_boards_that_cannot_attack_tie():
    assert sim.odds(scene([wall()], [wall()])).tie == 1


@pytest.mark.parametrize(("turn", "alive", "damage"), [(3, 8, 5), (4, 8, 10), (8, 5, 15), (3, 4, 21)])
def test_damage_is_the_tier_and_the_survivors_tiers_up_to_the_cap(turn, alive, damage):
    odds = sim.odds(scene(side([TITUS] * 3, tier=6), [], turn=turn, alive=alive), 10)
    assert (odds.damage_dealt, odds.lethal_dealt) == (damage, 0)


def test_lethal_counts_armor():
    def lethal(armor):
        return sim.odds(Scene(us=side([], health=1, armor=armor), them=side([dummy()])), 10).lethal_taken

    assert (lethal(1), lethal(2)) == (1, 0)


def test_odds_are_those_worked_out_by_hand():
    # Our 5/1 dies on whichever it meets. If that is their 5/5, our 1/3 beats the 1/1; if not, it loses to the 5/5.
    odds = sim.odds(scene([dummy(5, 1), dummy(1, 3), wall(1, "stealth")], [dummy(5, 5), dummy(1, 1)]), 20_000)
    assert (odds.win, odds.tie) == (pytest.approx(0.5, abs=0.015), 0)


def test_stats_in_the_billions_do_not_overflow():
    giant = dummy(9 * 10**14, 9 * 10**14, attached=["BG36_MidGameEffect_000t81"])  # Triples its stats
    assert sim.watch(scene([giant], [dummy(5 * 10**9, 5 * 10**9)])).steps[-1].boards[0][0].attack == 10**15
    assert sim.odds(scene([dummy(5 * 10**9, 6 * 10**9)], [dummy(5 * 10**9, 5 * 10**9)]), 10).win == 1


def test_an_endless_loop_ends_in_a_tie(patched_rules):
    rules = patched_rules(
        f"""[cards.{BONEHEAD}]\ndefinition = 'on.deathrattle(do.summon("{BONEHEAD}", then=do.destroy(who.IT)))'"""
    )
    assert sim.odds(scene([BONEHEAD, wall()], [killer()]), 3, rules=rules).tie == 1


def test_a_pick_that_opens_another_is_asked_for_only_a_hundred_times(patched_rules):
    again = "do.discover(new.minion(), keep=False)"
    rules = patched_rules(f"[cards.{BONEHEAD}]\ndefinition = 'on.refreshed({again}), on.discovered({again})'")
    game, refresh = sim.Game.from_view(Tavern([BONEHEAD]).view, 0, rules), sim.Action(kind="refresh")
    for _ in range(2):
        game.step(0, refresh)
        picks = 0
        while game.view(0).choice and picks < 200:
            game.step(0, sim.Action(kind="choose", index=0))
            picks += 1
        assert picks == 100


def test_a_setting_changes_the_rule(patched_rules):
    rules = patched_rules("[settings]\nhigher_tier_attacks_first = true")
    assert {attacks(side([dummy()], tier=2), [dummy()], rules, seed)[0].seat for seed in range(20)} == {0}


def test_odds_repeat_and_do_not_depend_on_threads():
    mixed = scene([BONEHEAD, dummy(3, 3), dummy(1, 4)], [dummy(2, 2), dummy(4, 2), dummy(2, 5)])
    odds = sim.odds(mixed, 3001, threads=1, seed=5)
    assert 0 < odds.win < 1
    assert odds == sim.odds(mixed, 3001, threads=3, seed=5) != sim.odds(mixed, 3001, seed=6)


def test_arrange_puts_the_shield_breaker_before_the_big_hitter():
    best = sim.arrange(
        scene([dummy(50, 1), dummy(1, 1, "divine_shield"), wall(1, "taunt")], [dummy(5, 50, "divine_shield")])
    )
    assert best.order.index(1) < best.order.index(0)
    assert best.odds.win == 1


def test_arrange_keeps_the_order_when_none_is_better():
    assert sim.arrange(scene([dummy(3), dummy(2), dummy(1)], [])).order == (0, 1, 2)
    assert sim.arrange(scene([], [dummy()])).order == ()


def test_an_unknown_card_fights_as_its_stats_and_is_named():
    stranger = sim.Card(card="BG99_001", attack=9, health=9, keywords=("divine_shield",))
    odds = sim.odds(scene([stranger], [dummy(20, 9)]), 10)
    assert (odds.win, odds.unmodelled) == (1, ("BG99_001",))


def attackers(us, them, rules=None, seed=0):
    """Our attackers' cards, in order."""
    return [step.card for step in attacks(us, them, rules, seed) if step.seat == 0]


def test_a_summon_waits_if_the_turn_has_passed_its_place_to_a_minion_that_died():
    # The Puller attacks, its neighbour attacks and dies, and then the Puller is killed.
    us = [sim.Card(card=CORD_PULLER, attack=1, health=3, keywords=("taunt",)), m(BUSKER, 1, 1), m(TITUS, 1, 50)]
    assert attackers(us, [dummy(1, 100)])[:4] == [CORD_PULLER, BUSKER, TITUS, MICROBOT]


def test_after_wingmen_the_other_side_attacks(patched_rules):
    illidan = side([dummy(1, 9)] * 3, powers=["TB_BaconShop_HP_069"])
    assert [step.seat for step in attacks(illidan, [dummy(1, 99)])][:4] == [0, 0, 1, 0]
    rules = patched_rules("[settings]\nwingmen_use_first_attack = false")
    assert [step.seat for step in attacks(illidan, [dummy(1, 99)], rules)][:4] == [0, 0, 0, 1]
