"""The night checks derived definitions against matches of a game in which two cards do not do what they say."""

from functools import cache

from msgspec.structs import replace

from daemon.replay import load_case
from daemon.rulings import decide_rulings, deciding
from daemon.rulings.derived import derived_evidence, weigh_matches, withdrawals
from sim import Card, Rules, Scene, Side, rules_at
from tests.daemon.played import log_of_fights, record

# Retired minions whose Deathrattles summon one, two and three minions.
HONEST, IDLE, STINGY = "BG_AV_309", "BG_DMF_533", "BG_BOT_312"
BACK = f'pool.add = ["{HONEST}", "{IDLE}", "{STINGY}"]'
LIES = f"""cards.{IDLE}.definition = ''\ncards.{STINGY}.definition = 'on.deathrattle(do.summon("BG_BOT_312t"))'"""
WALL = Side(board=(Card(card="BG30_MagicItem_442t", attack=9, health=60),))


@cache
def game():
    return Rules(rulings=[BACK, LIES])


def play(ledger, seed, card):
    return record(ledger, log_of_fights(seed, Scene(us=Side(board=(Card(card=card),)), them=WALL), game()))[0]


def test_a_contradicted_definition_is_withdrawn_and_a_confirmed_one_is_counted(ledger, monkeypatch):
    monkeypatch.setattr(deciding, "_MOST_SETTINGS", 0)
    (ledger.home / "overlay.toml").write_text(BACK)
    for seed, card in enumerate((IDLE, HONEST, IDLE)):
        play(ledger, seed, card)
    (ruling,) = decide_rulings(ledger)
    assert ruling.subject == f"cards.{IDLE}.derived" and len(ruling.matches) == 2
    assert ruling.evidence.startswith("4 steps of 2 matches contradict")
    assert [rules_at(ledger.home).fidelity(card) for card in (HONEST, IDLE)] == ["derived", "unmodelled"]
    evidence = derived_evidence(ledger)[HONEST]
    assert (evidence.confirmed, evidence.contradicted) == (2, 0)


def test_a_card_that_the_log_shows_acting_is_blamed_but_one_match_is_too_few(ledger):
    rules, case = Rules(rulings=[BACK]), load_case(ledger, play(ledger, 0, STINGY))
    # A real log has a block for each ability that goes off, and a simulated one has none.
    fights = [replace(fight, actors=((), (STINGY,), ())) for fight in case.recording.fights]
    case.recording = replace(case.recording, fights=fights)
    found = weigh_matches([case], rules, lambda: None)
    assert len(found[STINGY].divergences) == 2 and list(withdrawals(found, rules, 0)) == []
