"""Research on the simulator: rules and card definitions, judged by logs."""

import pytest
from msgspec.structs import replace

from daemon.replay import replay_matches
from daemon.research import answer, open_questions, planning, research_for
from daemon.rulings import reverse_ruling, rulings
from ledger.research import ResearchMemory
from ledger.research_events import Design
from policy.llm import LlmClient
from sim import Card, Rules, Scene, Side, TapsterError, catalog, rules_at
from sim.rules import ruleset
from tests.daemon.nights import add_match
from tests.daemon.played import log_of_fights, record
from tests.daemon.researching import iterate, only, outcomes, watched
from tests.daemon.test_rulings import GOLEM, LATE_SUMMON
from tests.mock_llm import MockLlm
from tui.research_memory import PARTS

PUP, RIGHT = "BG36_207", "on.rally(do.buff(who.OTHERS, n(0), n(1)))"
PACK = Scene(us=Side(board=(Card(card=PUP), GOLEM)), them=Side(board=(GOLEM,)))
NO_WAIT = Design("rule", "late_summons_wait", False)


def fights(scene, overlay=None):
    return [log_of_fights(seed, scene, Rules(rulings=[overlay]) if overlay else None) for seed in range(2)]


@pytest.fixture(autouse=True)
def unwatched(ledger):
    watched(ledger)


@pytest.fixture
def without_the_pup(ledger, monkeypatch):
    record(ledger, *fights(PACK))
    remaining = [one for one in ruleset.definitions() if one.id != PUP]
    monkeypatch.setattr(ruleset, "definitions", lambda: remaining)
    # As if the grammar could not read it either.
    (ledger.home / "overlay.toml").write_text(f"[cards.{PUP}]\nderived = false")
    monkeypatch.setattr(planning, "KNOBS", {})
    monkeypatch.setattr(planning, "DISPUTES", {})
    assert rules_at(ledger.home).fidelity(PUP) == "unmodelled"


def proposing(*definitions):
    left = list(definitions)

    def reply(body):
        return {"definition": left.pop(0)} if "CardDefinition" in str(body["response_format"]) else "no idea"

    return MockLlm(reply)


def test_a_wrong_definition_is_refused_once_and_for_all_and_a_right_one_is_adopted(ledger, without_the_pup):
    wrong = RIGHT.replace("n(0)", "n(0) + 1")
    assert not iterate(ledger).planned
    with proposing(wrong, wrong, RIGHT) as mock:
        memory = iterate(ledger, LlmClient(mock.settings))
        assert (outcomes(memory), memory.findings, rulings(ledger)) == (["refused"], [], [])
        assert iterate(ledger, LlmClient(mock.settings)).ended[2].result == "lesson 1 forbids it"
        memory = iterate(ledger, LlmClient(mock.settings))
    asked = mock.requests[-1]["messages"][0]["content"]
    assert all(words in asked for words in (catalog().name(PUP), "rally(", "real steps diverge with it"))
    assert RIGHT not in asked.partition("The card:")[2]
    (ruling,), (finding,) = rulings(ledger), memory.findings
    assert RIGHT in ruling.made.overlay and (ruling.made.by, ruling.made.build) == ("research", catalog().build)
    assert (finding.verdict, finding.gates, len(memory.lessons)) == ("right", ("G1", "G5"), 1)
    assert [(one.fights_exact, one.divergences) for one in replay_matches(ledger)] == [(2, ())] * 2


def test_a_teachers_words_are_never_run_and_an_idle_definition_is_not_adopted(ledger, without_the_pup, tmp_path):
    code, table = f"open({str(tmp_path / 'ran')!r}, 'w')", '"\n[settings]\nround_robin = false #'
    with proposing(code, table, "") as mock:
        for _ in range(4):
            memory = iterate(ledger, LlmClient(mock.settings))
    assert outcomes(memory)[:2] == ["refused", "refused"] and len(memory.planned) == 3
    assert not (tmp_path / "ran").exists() and not rulings(ledger) and not memory.findings


def test_a_silent_teacher_costs_one_experiment(ledger, without_the_pup):
    with MockLlm(500) as mock:
        iterate(ledger, LlmClient(mock.settings))
        memory = iterate(ledger, LlmClient(mock.settings))
    assert outcomes(memory) == ["unanswered"] and "HTTP 500" in memory.hand_offs[-1].note


def test_a_divergence_leads_to_a_ruling_and_its_reversal_to_a_correction(ledger):
    record(ledger, *fights(LATE_SUMMON, "settings.late_summons_wait = false"))
    while not (memory := iterate(ledger)).findings:
        assert "attack order" in memory.current.why and len(memory.planned) < 8
    assert (memory.findings[0].design, memory.findings[0].verdict) == (NO_WAIT, "right")
    assert not rules_at(ledger.home).settings.late_summons_wait
    assert [(one.step, one.sender) for one in memory.hand_offs[-8:]] == [
        ("observe", "environment"),
        ("diagnose", "lead"),
        ("plan", "lead"),
        ("implement", "environment"),
        ("train", "training"),
        ("evaluate", "audit"),
        ("deploy", "deployment"),
        ("reflect", "lead"),
    ]
    reverse_ruling(ledger, 1)
    memory = iterate(ledger, until="observe")
    assert [(memory.standing(one), one.corrects) for one in memory.findings] == [("corrected", None), ("stands", 1)]
    assert memory.forbidding(str(NO_WAIT))


def test_a_finding_expires_with_its_patch_and_is_then_tried_again(ledger, monkeypatch):
    record(ledger, *fights(LATE_SUMMON))
    only(monkeypatch, NO_WAIT)
    iterate(ledger)
    memory = iterate(ledger)
    assert [one.verdict for one in memory.that_stand()] == ["wrong"] and len(memory.planned) == 1
    add_match(ledger, build=catalog().build + 1)
    memory = iterate(ledger)
    assert memory.standing(memory.findings[0]) == "expired" and outcomes(memory) == ["wrong", "undecided"]


def test_fights_that_diverge_later_still_refute_a_rule(ledger, monkeypatch):
    lopsided = Scene(us=Side(board=(GOLEM,)), them=Side(board=(replace(GOLEM, attack=5),), tier=2))
    capped = Rules(rulings=["settings.damage_caps = [[1,1]]"])
    record(ledger, *(log_of_fights(seed, lopsided, capped, 4) for seed in (0, 100)))
    only(monkeypatch, Design("rule", "higher_tier_attacks_first", True))
    assert [one.fights_exact for one in replay_matches(ledger)] == [0, 0]
    assert outcomes(iterate(ledger)) == ["wrong"]


def test_a_rule_that_the_matches_leave_open_is_put_to_the_player(ledger, monkeypatch):
    record(ledger, fights(LATE_SUMMON, "settings.late_summons_wait = false")[0])
    only(monkeypatch, NO_WAIT)
    assert research_for(ledger, 1e5).endswith("experiments ended: 1; questions for you: 1")
    memory = ResearchMemory(ledger)
    assert not memory.findings and [one.setting for one in open_questions(memory)] == [NO_WAIT.name]
    assert "Tried with no: it mends 2 real steps in 1 match" in next(PARTS["questions"](memory)).details[1]
    for number, typed, cause in ((2, "no", "no question 2"), (1, "perhaps", "yes, no")):
        with pytest.raises(TapsterError, match=cause):
            answer(ledger, number, typed)
    assert answer(ledger, 1, " Yes").overlay == "settings.late_summons_wait = true"
    record(ledger, fights(LATE_SUMMON, "settings.late_summons_wait = false")[1])
    assert not open_questions(ResearchMemory(ledger)) and len(iterate(ledger).planned) == 1
