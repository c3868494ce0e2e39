import msgspec
import pytest
from msgspec.structs import replace

from controller import LogReader
from sim import Card
from tests.controller.log_builder import HERO, RIVAL_HERO, Log


def results(log):
    return [(event.turn, event.result, event.damage) for event in log.events("fight_ended")]


def test_the_scene_is_taken_after_set_up_and_before_start_of_combat(log):
    ours = log.minion("BG20_100", 1)
    with log.setting_up():
        log.minion("BG25_001", 0, "SETASIDE")
        log.minion("BG25_001", 1, ours=False, ATK=9, HEALTH=8, REBORN=1)
        log.create("TB_BaconShop_HP_024", "HERO_POWER", log.bob_id)
        log.create("BG30_MagicItem_303", "BATTLEGROUND_TRINKET", log.bob_id)
    log.set(ours, ATK=50)
    (started,) = log.events("fight_started")
    us, them = started.scene.us, started.scene.them
    assert (started.turn, started.opponent, started.scene.alive, us.started) == (1, 4, 8, False)
    assert [card.attack for card in us.board] == [2]
    assert [(card.attack, card.health, card.keywords) for card in them.board] == [(9, 8, ("reborn",))]
    assert (them.hero, them.tier, len(them.hero_powers), len(them.trinkets)) == (RIVAL_HERO, 2, 1, 1)
    view = log.view()
    assert (view.phase, view.fight, view.shop, view.legal) == ("combat", started.scene, (), ())


def test_a_power_that_was_armed_for_the_fight_is_used(log):
    with log.setting_up():
        log.create("TB_BaconShop_HP_103", "HERO_POWER", log.bob_id, BACON_HERO_POWER_ACTIVATED=1)
    assert log.view().fight.them.hero_powers[0].used


def test_the_enemy_hand_and_secrets_stay_hidden(log):
    log.create("TB_Bacon_Secrets_12", "SPELL", log.our_id, "SECRET", SECRET=1)
    with log.setting_up():
        log.minion("BG_IN_HAND", 1, "HAND", ours=False)
        log.set(log.create("BG_SECRET", "SPELL", log.our_id, "SECRET", SECRET=1), CONTROLLER=log.bob_id)
        log.create("BG24_Quest_114", "SPELL", log.bob_id, "SECRET", QUEST=1)
    fight = log.view().fight
    assert [card.card for card in fight.us.effects + fight.them.effects] == ["TB_Bacon_Secrets_12", "BG24_Quest_114"]
    told = msgspec.json.encode([log.view(), log.events()])
    assert b"BG_IN_HAND" not in told
    assert b"BG_SECRET" not in told


def test_enemy_counters_prefer_the_transfer_enchantment(log):
    log.set(log.bob, _1844=9, _4768=2, _3989=4)
    with log.setting_up():
        log.enchant(log.bob, "Bacon_TagTransferPlayerE", _1844=3, _3989=1)
    assert log.view().fight.them.counters == {"gem_attack": 3, "discards": 2, "spell_attack": 4}


def test_the_game_tag_alone_makes_no_deity(log):
    assert (log.view().us.deity, log.view().tribes) == (None, ())


def test_each_side_has_its_own_sigil(log):
    log.create("BG_OldGod", "SPELL", log.our_id, "SECRET")
    log.set(log.us, BACON_OLD_GOD_ATTACK=5, BACON_OLD_GOD_HEALTH=6)
    with log.setting_up():
        log.create("BG_OldGod", "SPELL", log.bob_id, "SECRET", SECRET=1, NUM_1=4, NUM_2=72, NUM_3=56, NUM_6=132532)
    fight = log.view().fight
    assert fight.us.deity == Card(card="BGFYM_000", attack=5, health=6)
    assert fight.them.deity == Card(card="BGFYM_011", attack=72, health=56)
    assert fight.us.effects == fight.them.effects == ()


def test_results_and_damage_include_armor_and_exclude_the_shop(log):
    log.fight(True, 4)
    log.set(log.hero, PREDAMAGE=1, DAMAGE=1)
    log.fight(False, 9)
    with log.setting_up():
        pass
    log.leave_fight()
    assert results(log) == [(1, "win", 4), (2, "loss", 9), (3, "tie", 0)]


def test_a_hit_stopped_by_ice_block_is_still_a_loss(log):
    with log.setting_up():
        pass
    log.strike(False, 40, lands=False)
    assert results(log) == [(1, "loss", 40)]


def test_a_win_with_no_blow_is_told_by_its_flag(log):
    with log.setting_up():
        pass
    log.set(log.us, _1422=1)
    log.next_turn()
    assert results(log) == [(1, "win", None)]


def test_a_fight_cut_short_or_conceded_has_no_result(log):
    with log.setting_up():
        pass
    assert results(log) == []
    log.set(log.us, PLAYSTATE="CONCEDED")
    log.set(log.hero, DAMAGE=30)
    assert log.view().phase == "over"
    assert results(log.end(8)) == []


def test_a_ghost_is_the_dead_player(log):
    log.set(log.rivals[2], DAMAGE=33, ARMOR=0)
    log.set(log.hero, BACON_ODD_PLAYER_OUT=1)
    with log.setting_up(2, "TB_BaconShop_HERO_KelThuzad"):
        pass
    (started,) = log.events("fight_started")
    assert (started.opponent, started.scene.alive) == (1, 7)
    assert (started.scene.them.hero, started.scene.them.health) == (RIVAL_HERO, 0)


def test_boards_are_remembered_by_seat_though_heroes_look_alike(log):
    log.fight(True, 2, rival=5).fight(True, 2, rival=7)
    log.set(log.us, NEXT_OPPONENT_PLAYER_ID=7)
    view = log.view()
    assert {rival.seat: rival.last_seen_turn for rival in view.rivals if rival.last_seen} == {4: 1, 6: 2}
    assert (view.next_opponent, view.turn) == (6, 3)


def test_in_duos_the_teammate_does_not_become_our_hero():
    log = Log().start("GT_BATTLEGROUNDS_DUO")
    with log.setting_up():
        log.set(log.us, HERO_ENTITY=log.create("BG22_HERO_000", "HERO", log.our_id, PLAYER_ID=4))
    log.strike(True, 6)
    log.leave_fight()
    assert (log.view().us.hero, results(log), log.events("fight_started")) == (HERO, [(1, "win", 6)], [])


def test_the_result_waits_for_the_screen(log):
    log.screen("TURN", 1)
    log.fight(False, 12)
    log.minion("BG20_100", 1, ours=False)
    log.options()
    view = log.view()
    assert (view.phase, view.turn, view.fight, view.shop, view.us.health) == ("combat", 1, None, (), 30)
    log.screen("TURN", 2)
    view = log.view()
    assert (view.phase, len(view.fight.them.board), view.us.health) == ("combat", 1, 30)
    log.screen("TURN", 3)
    view = log.view()
    assert (view.phase, view.turn, view.fight, len(view.shop), view.us.health) == ("recruit", 2, None, 1, 23)


def test_a_move_proves_that_the_screen_has_caught_up(log):
    log.screen("TURN", 1)
    log.fight(False, 12).send_option()
    assert log.view().phase == "recruit"


def test_our_death_waits_for_the_screen(log):
    with log.setting_up():
        log.screen("TURN", 2)
    log.strike(False, 45)
    log.end(8)
    assert (log.view().phase, log.view().place, results(log)) == ("combat", None, [(1, "loss", 45)])
    log.screen("STATE", "COMPLETE")
    assert (log.view().phase, log.view().place) == ("over", 8)


def test_the_place_is_our_own_heros_at_the_end(log):
    log.set(log.hero, PLAYER_LEADERBOARD_PLACE=6)
    log.create(HERO, "HERO", log.our_id, "SETASIDE", PLAYER_ID=log.our_id, PLAYER_LEADERBOARD_PLACE=3)
    log.end(7)
    log.set(log.hero, PLAYER_LEADERBOARD_PLACE=2)
    assert [event.place for event in log.events("placed")] == [6, 7]
    assert [event.place for event in log.events("completed")] == [7]
    assert {rival.place for rival in log.view().rivals} == {1}


def test_a_rival_dying_and_the_timer_change_nothing_for_us(log):
    before = log.view()
    log.set(log.bob, PLAYSTATE="LOSING")
    log.set(log.us, TIMEOUT=75)
    assert (log.view(), log.events("placed")) == (replace(before, turn_seconds=75), [])


@pytest.mark.parametrize("seed", [4711, 0])
def test_a_reconnect_continues_the_match_and_invents_no_fight(seed):
    first = Log(seed=seed).start().fight(True, 2)
    reader = LogReader()
    events = reader.feed(first.bytes() + first.reconnect(turn=5).bytes())
    view = reader.view()
    assert (view.turn, view.phase, view.gold, view.us.tier, view.us.health) == (3, "recruit", 5, 3, 26)
    assert view.rivals[0].last_seen_turn == 1
    assert events == first.events()


def test_a_reconnect_into_a_fight_records_its_blow_but_no_scene(log):
    second = log.reconnect(turn=4)
    second.enemy = second.create(RIVAL_HERO, "HERO", second.bob_id)
    second.strike(False, 7)
    assert (results(second), second.events("fight_started")) == ([(2, "loss", 7)], [])
