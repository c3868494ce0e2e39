"""Minions that a fight summons from where the screen does not look."""

import msgspec
import pytest

from sim import odds

SCOUT, RIDER, LOCK_AND_LOAD, RAGE = "BG32_330", "BG25_001", "BG22_HERO_000p_Alt", "TB_BaconShop_HP_103"


def summon(log, source, card, ours=False, **tags):
    with log.block("TRIGGER", source):
        return log.minion(card, 1, ours=ours, CREATOR=source, **tags)


def test_a_hand_card_joins_the_scene_once_the_screen_has_shown_its_copy(log, ledger):
    with log.setting_up():
        log.screen("TURN", 2)
        scout = log.minion(SCOUT, 1, "HAND", ours=False)
        log.minion("BG_IN_HAND", 2, "HAND", ours=False)
    copy = summon(log, scout, SCOUT)
    log.strike(False, 3)
    log.leave_fight()
    assert odds(log.view().fight, 20).tie == 1
    assert SCOUT.encode() not in msgspec.json.encode(log.view())
    log.say("DebugPrintPower", f"FULL_ENTITY - Updating {log.describe(copy)} CardID={SCOUT}", logger="PowerTaskList")
    assert odds(log.view().fight, 20).loss == 1
    ledger.append(*log.events())
    assert [fight.scene for fight in ledger.match(ledger.matches()[0].id).fights] == [log.view().fight]
    assert b"BG_IN_HAND" not in msgspec.json.encode([log.view(), log.events()])


def test_a_card_that_a_minion_summons_from_the_hand_joins_it_too(log):
    with log.setting_up():
        summoner = log.minion("BG34_140", 1, ours=False)
        scout = log.minion("BG22_202", 1, "HAND", ours=False, ATK=9)
    summon(log, summoner, "BG22_202", COPIED_FROM_ENTITY_ID=scout)
    assert [(card.card, card.attack) for card in log.view().fight.them.hand] == [("BG22_202", 9)]


def test_lock_and_load_holds_what_it_fired(log):
    log.minion(RIDER, 1)
    with log.setting_up():
        power = log.create(LOCK_AND_LOAD, "HERO_POWER", log.bob_id)
    assert log.view().fight.them.uncertain == (LOCK_AND_LOAD,)
    summon(log, power, RIDER, ATK=30, HEALTH=30)
    fight = log.view().fight
    assert (fight.them.board, fight.them.uncertain, odds(fight, 20).loss) == ((), (), 1)


@pytest.mark.parametrize("ours", [True, False])
def test_a_random_summon_replaces_the_power_that_made_it(log, ours):
    with log.setting_up():
        power = log.create(RAGE, "HERO_POWER", log.our_id if ours else log.bob_id, BACON_HERO_POWER_ACTIVATED=1)
    summon(log, power, RIDER, ours)
    side = log.view().fight.us if ours else log.view().fight.them
    assert ([card.card for card in side.board], side.hero_powers[0].used) == ([RIDER], False)


def test_what_the_scene_foresees_changes_nothing(log):
    with log.setting_up():
        rider = log.minion(RIDER, 1, ours=False)
    summon(log, rider, RIDER, COPIED_FROM_ENTITY_ID=rider)
    assert log.events("fight_revised") == []
