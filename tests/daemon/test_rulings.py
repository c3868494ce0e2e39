from collections import Counter
from functools import cache

import pytest

from controller.steps import Recording, Sighting
from daemon.night import run_night
from daemon.replay import Case, latest_replays, load_case, replay_case, replay_matches
from daemon.rulings import decide_rulings, reverse_ruling, rulings, try_patch, write_rulings
from daemon.rulings.pool import pool_proposals
from ledger import Ledger
from ledger.model_events import GateJudged
from ledger.night_events import OddsScored
from ledger.replay_events import MatchReplayed
from sim import Card, Rules, Scene, Side, TapsterError, catalog, default_rules, rules_at
from sim.replay import PrintedCard
from tests.daemon.nights import make_ruling
from tests.daemon.played import log_of, log_of_fights, record

RIDER, GNOLL = "BG25_001", "BG25_013"
# The game that writes the logs is a patch ahead of the simulator.
PATCH = (
    "settings.upgrade_prices = [5,6,8,11,11,12]",
    "settings.damage_caps = [[1,2],[4,10],[8,15]]",
    f"cards.{RIDER}.attack = 5\ncards.{RIDER}_G.attack = 10",
    f'pool.add = ["{GNOLL}"]',
)
GOLEM = Card(card="BG30_MagicItem_442t", attack=1, health=20)
# The Harvest Golem dies after its neighbour has attacked, and before the third minion has.
LATE_SUMMON = Scene(
    us=Side(board=(Card(card="BG_EX1_556", keywords=("taunt",)), GOLEM, GOLEM)), them=Side(board=(GOLEM,))
)


@cache
def patched():
    return Rules(rulings=PATCH)


@cache
def logs(**how):
    return [log_of(seed, patched(), **how) for seed in range(10)]


def test_one_night_finds_planted_wrong_rules_and_then_replays_cleanly(ledger, tmp_path):
    # A hero may keep state that no log shows. Such matches are not this test's subject.
    with Ledger(tmp_path / "all") as scratch:
        cases = [load_case(scratch, match) for match in record(scratch, *logs())]
    record(
        ledger,
        *(log for log, case in zip(logs(), cases, strict=True) if not replay_case(case, patched()).divergences()),
    )
    assert len(ledger.matches()) >= 7
    record(ledger, *(log_of_fights(seed, LATE_SUMMON, patched()) for seed in range(2)))
    wrong = "settings.late_summons_wait"
    make_ruling(ledger, subject=wrong, overlay=f"{wrong} = false", by="night", evidence="planted")

    night = {report.stage: report for report in run_night(ledger, 0.02, lambda _: None)}
    assert {night[stage].status for stage in ("replay", "rule", "anchor", "train", "gate")} == {"ok"}, night
    assert [event.gate for event in ledger.read(GateJudged)][:3] == ["G1", "G2", "G3"], night["gate"]
    assert ledger.read(OddsScored)[0].rules == patched().fingerprint

    found = [one for replayed in ledger.read(MatchReplayed) for one in replayed.divergences]
    assert {"upgrade cost", "attack order", "the result and its damage"} <= {one.rule for one in found}
    assert RIDER in {card for one in found for card in one.cards}
    in_force = [one.made for one in rulings(ledger) if one.status == "in force"]
    assert {one.overlay for one in in_force} == {*PATCH, f"{wrong} = true"}
    assert all(len(one.matches) >= 2 for one in in_force)
    assert [one for replayed in latest_replays(ledger).values() for one in replayed.divergences] == []
    assert rules_at(ledger.home).fingerprint == patched().fingerprint
    assert decide_rulings(ledger) == []


@pytest.mark.parametrize("how", [{"real": False}, {"build": 200_000}])
def test_simulated_matches_and_old_builds_rule_on_no_number(ledger, how):
    record(ledger, *logs(**how)[:8])
    assert decide_rulings(ledger) == []


def test_one_match_decides_nothing(ledger):
    record(ledger, logs()[0])
    assert any(replayed.divergences for replayed in replay_matches(ledger))
    assert decide_rulings(ledger) == []


@pytest.mark.parametrize(("higher_first", "turns", "ruled"), [(True, 6, True), (True, 4, False), (False, 6, False)])
def test_a_fixed_rule_replaces_chance_only_after_many_fights_agree(ledger, higher_first, turns, ruled):
    overlay = "settings.higher_tier_attacks_first = true"
    scene = Scene(us=Side(board=(GOLEM,)), them=Side(board=(GOLEM,), tier=2))
    played = Rules(rulings=[overlay] * higher_first)
    record(ledger, *(log_of_fights(seed, scene, played, turns) for seed in (0, 100)))
    assert not any(replayed.divergences for replayed in replay_matches(ledger))
    assert [one.overlay for one in decide_rulings(ledger)] == [overlay] * ruled


def test_the_player_has_the_last_word(ledger):
    record(ledger, *logs())
    (ledger.home / "overlay.toml").write_text('[cards."Risen Rider"]\nattack = 3')
    make_ruling(ledger, subject="mine", overlay=f'pool.remove = ["{GNOLL}"]', by="player", evidence="")
    made = decide_rulings(ledger)
    assert {one.subject for one in made} == {"settings.upgrade_prices", "settings.damage_caps"}
    for one in made:
        reverse_ruling(ledger, one.ruling)
    assert decide_rulings(ledger) == []
    rules = rules_at(ledger.home)
    assert (rules.facts(RIDER).attack, rules.settings) == (3, default_rules().settings)


def test_rulings_replace_lapse_and_lie_under_the_overlay(ledger):
    def rule(key, value, **more):
        subject = f"cards.{RIDER}.{key}"
        return make_ruling(ledger, subject=subject, overlay=f"{subject} = {value}", by="night", evidence="", **more)

    def stats():
        facts = rules_at(ledger.home).facts(RIDER)
        return facts.attack, facts.health, facts.tier

    rule("attack", 7), rule("health", 8), rule("tier", 3, build=catalog().build - 1)
    later = rule("attack", 9)
    assert [one.status for one in rulings(ledger)] == ["replaced", "in force", "lapsed", "in force"]
    assert stats() == (9, 8, 1)
    reverse_ruling(ledger, later.ruling)
    (ledger.home / "overlay.toml").write_text(f"cards.{RIDER}.health = 2")
    assert stats() == (7, 2, 1)
    (ledger.home / "rulings.json").write_text("[")
    with pytest.raises(TapsterError, match="tapster rebuild"):
        stats()
    write_rulings(ledger)
    assert stats() == (7, 2, 1)


def test_a_proposed_definition_is_tried_on_the_matches(ledger):
    true, false = (f'cards.{RIDER}.definition = "on.combat_start(do.buff(who.ME, {n}, 0))"' for n in (1, 2))
    played = Rules(rulings=[true])
    cases = [load_case(ledger, match) for match in record(ledger, *(log_of(seed, played, 3) for seed in range(8)))]
    right = try_patch(cases, default_rules(), true)
    assert right.mended and not right.spoiled
    assert not try_patch(cases, default_rules(), false).mended
    assert try_patch(cases, played, false).spoiled == right.mended


def lobby(number, types, without=(), rounds=1):
    """A match whose shops at tier 6 dealt every minion of those types."""

    class Match:
        id = str(number)

    rules = default_rules()
    dealt = [
        facts
        for facts in Rules(rulings=[f"pool.types = {[*rules.types, 'naga']}"]).minions(types)
        if facts.id not in without
    ]
    prints = [PrintedCard(card=facts.id, minion=True, tier=facts.tier) for facts in dealt if facts.tier <= 6] * rounds
    return Case(
        Match, Recording(sightings=[Sighting(printed=p, numbers=None, dealt_at=6, flagged=True) for p in prints])
    )


def test_a_card_leaves_the_pool_only_once_it_is_long_overdue():
    def proposed(cases):
        return [one.overlay for one in pool_proposals(cases, default_rules(), 1)]

    with_undead, without = (
        ("undead", "beast", "mech", "demon", "pirate"),
        ("murloc", "beast", "mech", "demon", "pirate"),
    )
    missing = lobby(0, with_undead, [RIDER], rounds=4)
    assert proposed([missing]) == []
    assert proposed([missing] * 4) == [f'pool.remove = ["{RIDER}"]']
    assert proposed([missing] * 4 + [lobby(1, with_undead)]) == []
    assert proposed([lobby(2, without, rounds=4)] * 4) == []


def test_types_rotate_as_the_lobbies_show():
    lobbies = [
        lobby(0, ("naga", "beast", "mech", "demon", "pirate")),
        lobby(1, ("murloc", "dragon", "undead", "quilboar", "elemental")),
    ]
    assert list(pool_proposals(lobbies, default_rules(), 1)) == []
    for rounds, gone in ((2, set()), (7, {"aberration"})):
        (proposal,) = pool_proposals(lobbies * rounds, default_rules(), 1)
        assert Counter(Rules(rulings=[proposal.overlay]).types) == Counter({*default_rules().types, "naga"} - gone)
